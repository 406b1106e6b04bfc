// Turns the evidence read from Collie into a report, by applying every rule. This code is pure: it does no I/O, does
// not read the clock, and leaves its text untranslated.
import { bySeverity } from "@/lib/base/findings";
import { quotedMessage, say, timePhraseValue } from "@/lib/i18n/phrase";
import type { ConversationListAndSelection } from "./conversations";
import { type DoctorRow, runAgentDoctorChecks, runDoctorChecks, type UntranslatedDoctorRow } from "./doctor";
import type { AgentEvidence, CollieEvidence } from "./evidence";
import { agentFindings, findFirstAgentFault } from "./findings/agent";
import { damagedFileFindings, linkedServerFindings, serverStartupFindings, settingsFindings } from "./findings/bridge";
import { type CollieFinding, citeAgent, citeFile, createFinding, type UntranslatedFinding } from "./findings/finding";
import { serverLogFindings } from "./findings/log";
import { phoneTapFindings } from "./findings/taps";
import type { CollieFolders } from "./folders";
import { collieLinks, colliePageAnchors } from "./links";
import type { AgentSettingsLoadState } from "./loaded";
import type { CollieServerLog } from "./log";
import type { FaultReason } from "./reasons";
import { createRemedyStep } from "./remedies";
import type { PathSegment } from "./socket-path";
import type { PhoneTap } from "./taps";

const MAX_PHONE_TAPS_IN_REPORT = 200;

export interface AgentReport {
  name: string;
  /** The ids of the six `collie doctor` checks that were made on this agent. */
  checks: string[];
  state: "ready" | "starting" | "unreachable" | "not-asked";
  reason: FaultReason | null;
  /** Whether the agent has a URL and valid settings, so that the user may ask to send it a request. */
  askable: boolean;
  /** The earliest time at which another request may be sent to the agent's URL. Null if one may be sent now. */
  closedUntil: number | null;
  /** Whether the agent supports listing its closed conversations. */
  history: boolean;
  path: PathSegment[];
  loaded: AgentSettingsLoadState;
  conversations: ConversationListAndSelection;
}

/**
 * The diagnosis of one Collie, as plain JSON with no bearer token in it. With the default type arguments, its text is
 * already translated into the user's language.
 */
export interface CollieReport<Finding = CollieFinding, Row = DoctorRow> {
  folders: CollieFolders;
  now: number;
  /** The most severe finding, or a summary if there is no fault. */
  verdict: Finding;
  /** The findings other than the verdict, most severe first. */
  findings: Finding[];
  rows: Row[];
  agents: AgentReport[];
  taps: PhoneTap[];
  tapCount: number;
  log: Pick<CollieServerLog, "source" | "lines">;
}

/** The report before translation, with message keys in place of sentences. */
export type UntranslatedCollieReport = CollieReport<UntranslatedFinding, UntranslatedDoctorRow>;

function buildAgentReport(agent: AgentEvidence, folders: CollieFolders): AgentReport {
  const { name, transport, pathCheck, answer, closedUntil, loaded, conversations } = agent;
  const reason = findFirstAgentFault(agent)?.code ?? null;
  const healthy = answer ? "ready" : "not-asked";
  return {
    name,
    checks: runAgentDoctorChecks(agent, folders).map(({ check }) => check),
    state: reason === null ? healthy : reason === "starting" ? reason : "unreachable",
    reason,
    askable: transport.kind === "url" && !transport.urlFault && !transport.tokenFault,
    closedUntil,
    history: answer !== null && "hello" in answer && answer.hello.history,
    path: pathCheck?.parts ?? [],
    loaded,
    conversations,
  };
}

function verdictWithoutFault(
  agents: AgentReport[],
  { sources, agents: read, now }: CollieEvidence,
): UntranslatedFinding {
  const unasked = agents.filter(({ state }) => state === "not-asked").map(({ name }) => name);
  const notAsked = unasked.length > 0 && say("collie.verdict.notAsked", { names: unasked.join(", ") });
  const [waiting, ...others] = agents.flatMap(({ name, conversations: { list } }) =>
    list.flatMap((conversation) => conversation.questions.map(({ title }) => ({ name, conversation, title }))),
  );
  if (waiting) {
    const { name, title, conversation } = waiting;
    const { from, at } = conversation.origin;
    const asOf = (from === "cache" || at < now) && say(`collie.verdict.asOf.${from}`, { time: timePhraseValue(at) });
    const question = say("collie.verdict.waiting", { name, title: quotedMessage(title, 256), others: others.length });
    const label = say("collie.cite.conversation", { title: quotedMessage(conversation.title) });
    const chat = { label, href: collieLinks.conversation(name, conversation.id) };
    const text = [question, asOf, notAsked];
    return createFinding(
      "awaiting-answer",
      ["info", asOf ? "inferred" : "recorded"],
      text,
      [chat],
      createRemedyStep("collie.step.answer"),
    );
  }
  if (notAsked)
    return createFinding(
      "not-asked",
      ["info", "unknown"],
      notAsked,
      unasked.map(citeAgent),
      createRemedyStep("collie.step.ask"),
    );
  if (agents.length === 0) {
    const text = say("collie.verdict.none", { file: sources.file });
    return createFinding("no-agents", ["info", "recorded"], text, [citeFile("sources.json")]);
  }
  const savedAt = read.flatMap(({ transport, answer, sent }) =>
    transport.kind === "url" && answer && !sent ? answer.at : [],
  );
  const text = [
    say("collie.verdict.fine", { count: agents.length }),
    savedAt.length > 0 && say("collie.verdict.remembered", { time: timePhraseValue(Math.min(...savedAt)) }),
    agents.some(({ loaded }) => loaded.state === "unknown") && say("collie.verdict.unsure"),
  ];
  const cited = agents.map(({ name }) => citeAgent(name));
  return createFinding("no-fault-found", ["info", "recorded"], text, cited);
}

export function judgeCollie(evidence: CollieEvidence): UntranslatedCollieReport {
  const { folders, now, taps, log } = evidence;
  const agents = evidence.agents.map((agent) => buildAgentReport(agent, folders));
  const all = [
    ...serverStartupFindings(evidence),
    ...evidence.agents.flatMap((agent) => agentFindings(agent, evidence)),
    ...[phoneTapFindings, settingsFindings, serverLogFindings, linkedServerFindings, damagedFileFindings].flatMap(
      (rule) => [...rule(evidence)],
    ),
  ].sort(bySeverity);
  const verdict = all.find(({ severity }) => severity !== "info") ?? verdictWithoutFault(agents, evidence);
  const cited = new Set(all.flatMap((found) => found.evidence.map(({ href }) => href)));
  return {
    folders,
    now,
    verdict,
    findings: all.filter((found) => found !== verdict),
    rows: runDoctorChecks(evidence),
    agents,
    taps: taps.filter(
      (tap, index) =>
        index < MAX_PHONE_TAPS_IN_REPORT || cited.has(collieLinks.at(colliePageAnchors.tap(tap.requestId))),
    ),
    tapCount: taps.length,
    log: { source: log.source, lines: log.lines },
  };
}
