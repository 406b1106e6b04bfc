// Repeats the checks that the `collie doctor` command makes on durable agents. The checks have the same ids, order and
// statuses as Collie's own, and are skipped in the same cases.
import { type Phrase, say, timePhraseValue } from "@/lib/i18n/phrase";
import type { MessageKey } from "@/lib/i18n/translator";
import type { AgentEvidence, CollieEvidence } from "./evidence";
import type { UntranslatedRemedyStep, UntranslatedText } from "./findings/finding";
import type { CollieFolders } from "./folders";
import { createFault, type Fault } from "./reasons";
import { chmodStep, collieCommandStep, createRemedyStep, remedyStepsForFault } from "./remedies";

/** The result of one doctor check, translated into the user's language. */
export interface DoctorRow {
  check: string;
  status: "ok" | "warn" | "error" | "skipped";
  detail: string;
  remedy: string | null;
  code?: string;
}

/** The result of one doctor check, before translation. */
export interface UntranslatedDoctorRow extends Pick<DoctorRow, "check" | "status" | "code"> {
  detail: UntranslatedText;
  remedy: UntranslatedRemedyStep[];
  /**
   * A short text for the report to show in place of `detail` and `remedy`, if one of the report's findings already
   * explains the same fault.
   */
  summary?: UntranslatedText;
}

type CheckResult = Omit<UntranslatedDoctorRow, "check">;

/** The first Collie release that can show an agent's questions in a crew, which is a group of linked Collie servers. */
export const MIN_RELEASE_FOR_LINKED_SERVERS = "1.21.0";

export function isTooOldForLinkedServers(release: string | null): boolean {
  const core = /^v?(\d+\.\d+\.\d+)/.exec(release ?? "")?.[1];
  return core !== undefined && core.localeCompare(MIN_RELEASE_FOR_LINKED_SERVERS, "en", { numeric: true }) < 0;
}

const okResult = (detail: UntranslatedText): CheckResult => ({ status: "ok", detail, remedy: [] });

const skippedResult = (detail: MessageKey, remedy: MessageKey = "collie.skip.nothing"): CheckResult => ({
  status: "skipped",
  detail: say(detail),
  remedy: [createRemedyStep(remedy)],
});

export function runAgentDoctorChecks(agent: AgentEvidence, folders: CollieFolders): UntranslatedDoctorRow[] {
  const { transport, pathCheck, answer } = agent;
  const failed = (found: Fault, status: "error" | "warn" = "error"): CheckResult => {
    const { code, detail } = found;
    return {
      status,
      code,
      detail,
      remedy: remedyStepsForFault(found, agent, folders),
      summary: say(`collie.reason.${code}`),
    };
  };
  const okUnless = (found: Fault | null, detail: Phrase): CheckResult => (found ? failed(found) : okResult(detail));
  const blocked = skippedResult("collie.skip.blocked", "collie.skip.first");

  function checkSettings(): Record<"env" | "socket" | "url" | "token", CheckResult> {
    const [noSocket, noUrl] = [skippedResult("collie.skip.noSocket"), skippedResult("collie.skip.noUrl")];
    if (transport.kind === "none") {
      const socket = transport.fault.code === "socket-unsupported" ? noSocket : blocked;
      return { env: failed(transport.fault), socket, url: blocked, token: blocked };
    }
    if (transport.kind === "socket") {
      const env = okUnless(transport.fault, say("collie.ok.socketEnv", { path: transport.path }));
      const socket = pathCheck ? okUnless(pathCheck.fault, say("collie.ok.socket")) : blocked;
      return { env, socket, url: noUrl, token: noUrl };
    }
    const url = okUnless(transport.urlFault, say("collie.ok.url", { url: transport.base }));
    const token = okUnless(transport.tokenFault, say("collie.ok.token", { bytes: transport.tokenBytes }));
    return { env: okResult(say("collie.ok.urlEnv")), socket: noSocket, url, token };
  }

  function checkReply(): Record<"hello" | "ready", CheckResult> {
    if (!answer) {
      const why = agent.closedUntil === null ? "collie.state.not-asked" : "collie.skip.justAsked";
      const notAsked = { ...skippedResult(why, "collie.step.ask"), code: "not-asked", summary: say(why) };
      return { hello: notAsked, ready: notAsked };
    }
    const hello =
      "fault" in answer ? failed(answer.fault) : okResult(say("collie.ok.hello", { range: answer.hello.range }));
    if (transport.kind === "url") {
      const time = timePhraseValue(answer.at);
      hello.detail = [hello.detail, say("collie.askedAt", { time })];
      if ("fault" in answer)
        hello.summary = say("collie.asOf", { what: say(`collie.reason.${answer.fault.code}`), time });
    }
    if ("fault" in answer) return { hello, ready: blocked };
    const { ready, host, epoch } = answer.hello;
    const detail = say("collie.ok.ready", { named: host !== null, host, epoch });
    return { hello, ready: ready ? okResult(detail) : failed(createFault("starting"), "warn") };
  }

  const settings = checkSettings();
  const isBlocked = Object.values(settings).some(({ status }) => status === "error");
  const all = { ...settings, ...(isBlocked ? { hello: blocked, ready: blocked } : checkReply()) };
  const suffix = agent.durableOnly ? "" : `:${agent.name}`;
  return Object.entries(all).map(([name, result]) => ({ check: `durable-${name}${suffix}`, ...result }));
}

/**
 * Returns a description and a remedy for each possible fault of `sources.json`, or null for a fault that the file does
 * not have. The doctor's checks and the report's findings share these texts.
 */
export function findSourcesFileFaults({ sources: { file, off, broken, clash, openMode }, folders }: CollieEvidence) {
  const thenRestart = (key: MessageKey): UntranslatedRemedyStep[] => [
    createRemedyStep(key),
    collieCommandStep("restart", folders),
  ];
  const inFile = (fault: Phrase): Phrase => say("collie.rule", { file, fault });
  const makePrivate = chmodStep("collie.step.closeFile", "600", file);
  return {
    off: off ? { detail: say("collie.sources.off"), remedy: thenRestart("collie.step.switchOn") } : null,
    broken: broken && { detail: inFile(broken), remedy: thenRestart("collie.step.fixFile") },
    clash: clash && { detail: inFile(clash), remedy: thenRestart("collie.step.rename") },
    open: openMode ? { detail: say("collie.sources.mode", { file, mode: openMode }), remedy: [makePrivate] } : null,
  } satisfies Record<string, Pick<CheckResult, "detail" | "remedy"> | null>;
}

function checkSourcesFile(evidence: CollieEvidence): CheckResult | null {
  const { file, count } = evidence.sources;
  const { off, broken, clash, open } = findSourcesFileFaults(evidence);
  if (off) return { ...off, status: "skipped", code: "programs-off", summary: say("collie.summary.off") };
  if (broken) return { ...broken, status: "error", code: "sources-invalid", summary: say("collie.summary.broken") };
  if (open) {
    const detail = clash ? [open.detail, clash.detail] : open.detail;
    return { ...open, detail, status: "error", code: "sources-mode", summary: say("collie.summary.open") };
  }
  const listed = say("collie.sources.ok", { file, count });
  // If an agent has the same name as Collie's main session, `collie doctor` still reports ok, so this check does too. A
  // separate finding warns about the name.
  if (clash) return { ...okResult([listed, clash.detail]), code: "name-clash", summary: listed };
  return count > 0 ? okResult(listed) : null;
}

function checkLeadServerRelease({ crew: { mode, leadRelease: release } }: CollieEvidence): CheckResult {
  if (mode === "lead") return skippedResult("collie.skip.lead");
  if (mode !== "peer") return skippedResult("collie.skip.solo");
  if (!release) return skippedResult("collie.skip.noRelease");
  const values = { release, needed: MIN_RELEASE_FOR_LINKED_SERVERS };
  const summary = say("collie.ok.lead", values);
  if (!isTooOldForLinkedServers(release)) return okResult(summary);
  const remedy = [createRemedyStep("collie.step.updateLead", values)];
  return { status: "warn", code: "old-lead", detail: say("collie.finding.oldLead", values), remedy, summary };
}

export function runDoctorChecks(evidence: CollieEvidence): UntranslatedDoctorRow[] {
  const { agents, folders } = evidence;
  const fromSettings = agents
    .filter((agent) => agent.durableOnly)
    .flatMap((agent) => runAgentDoctorChecks(agent, folders));
  const fromFile = agents
    .filter((agent) => !agent.durableOnly)
    .flatMap((agent) => runAgentDoctorChecks(agent, folders));
  const sources = checkSourcesFile(evidence);
  const file = sources ? [{ check: "sources", ...sources }, ...fromFile] : [];
  const lead = { check: "durable-lead", ...checkLeadServerRelease(evidence) };
  if (fromSettings.length > 0) return [...fromSettings, lead, ...file];
  return fromFile.length > 0 ? [...file, lead] : file;
}
