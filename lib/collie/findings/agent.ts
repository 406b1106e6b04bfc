// Produces the findings (diagnosed faults, each with its evidence and next steps) about one of Collie's agents.
import { isPresent } from "@/lib/base/collections";
import { SECOND } from "@/lib/base/durations";
import { durationPhraseValue, quotedMessage, say, timePhraseValue } from "@/lib/i18n/phrase";
import { runAgentDoctorChecks } from "../doctor";
import type { AgentEvidence, CollieEvidence } from "../evidence";
import { collieLinks, colliePageAnchors } from "../links";
import { createFault, type Fault } from "../reasons";
import { collieCommandStep, createRemedyStep, editSettingsSteps, remedyStepsForFault } from "../remedies";
import { listConnectionSettingFaults } from "../transport";
import { citeAgent, citeDoctorCheck, citeLogLine, createFinding, type UntranslatedFinding } from "./finding";

/** An agent that has reported "not ready" for less than this time may simply be starting. */
const SLOW_START_THRESHOLD_MS = 10 * SECOND;
const MAX_REPEATED_QUESTIONS_SHOWN = 3;

/** The first reason why Collie cannot use the agent, or null if there is none. */
export function findFirstAgentFault({ transport, pathCheck, answer }: AgentEvidence): Fault | null {
  const replyFault = answer && ("fault" in answer ? answer.fault : !answer.hello.ready && createFault("starting"));
  return [...listConnectionSettingFaults(transport), pathCheck?.fault, replyFault].find(isPresent) ?? null;
}

/** Yields one finding for each `collie doctor` check that the agent failed. */
function* failedCheckFindings(agent: AgentEvidence, { folders }: CollieEvidence): Iterable<UntranslatedFinding> {
  const { name, answer, notReadySince, transport } = agent;
  const notReadyFor = answer && notReadySince !== null ? answer.at - notReadySince : 0;
  for (const { check, status, code, detail, remedy } of runAgentDoctorChecks(agent, folders)) {
    if (!code || status === "skipped") continue;
    const opening = say(code === "starting" ? "collie.finding.starting" : "collie.finding.unreachable", { name });
    const severity = status === "warn" ? "warning" : "error";
    const found = createFinding(code, [severity, "recorded"], [opening, detail], [citeDoctorCheck(check)], ...remedy);
    if (code === "connection-refused" && transport.kind === "socket") {
      const text = [opening, say("collie.finding.stale", { path: transport.path })];
      yield { ...found, code: "stale-socket", text, steps: [createRemedyStep("collie.step.stale")] };
    } else if (notReadyFor >= SLOW_START_THRESHOLD_MS) {
      const text = say("collie.finding.staysStarting", { name, duration: durationPhraseValue(notReadyFor) });
      yield { ...found, code: "stays-starting", text, steps: [createRemedyStep("collie.case.stays-starting.look")] };
    } else yield found;
  }
}

/** Findings on why Collie's server (the bridge) may not reach an agent that the console can reach. */
function* settingsNotLoadedFindings(
  agent: AgentEvidence,
  { log, folders }: CollieEvidence,
): Iterable<UntranslatedFinding> {
  const { name, loaded, transport } = agent;
  const [line, restart] = [citeLogLine(loaded.line), collieCommandStep("restart", folders)];
  if (loaded.state === "not-loaded") {
    yield createFinding("not-loaded", ["error", "inferred"], say("collie.finding.notLoaded", { name }), line, restart);
  } else if (loaded.state === "changed") {
    yield createFinding(
      "settings-changed",
      ["warning", "inferred"],
      say("collie.finding.changed", { name }),
      line,
      restart,
    );
  }
  if (log.source?.kind === "journal" && transport.kind === "socket" && /^(\/var)?\/tmp\//.test(transport.path)) {
    const text = say("collie.finding.privateTmp", { name, path: transport.path });
    const steps = editSettingsSteps(say("collie.step.move"), agent, folders);
    yield createFinding("private-tmp", ["warning", "inferred"], text, [citeAgent(name)], ...steps);
  }
}

function* conversationFindings(agent: AgentEvidence, { folders }: CollieEvidence): Iterable<UntranslatedFinding> {
  const { name, transport, failed, discarded, returned, restartedUnread } = agent;
  const chats = [{ label: say("collie.conversations"), href: collieLinks.at(colliePageAnchors.chat(name)) }];
  if (failed) {
    const askedAt = transport.kind === "url" && say("collie.askedAt", { time: timePhraseValue(failed.at) });
    const text = [say("collie.finding.readFailed", { name }), failed.fault.detail, askedAt];
    yield createFinding(
      failed.fault.code,
      ["warning", "recorded"],
      text,
      chats,
      ...remedyStepsForFault(failed.fault, agent, folders),
    );
  }
  if (discarded[0]) {
    const text = say("collie.finding.discarded", {
      name,
      title: quotedMessage(discarded[0]),
      others: discarded.length - 1,
    });
    yield createFinding(
      "pane-discarded",
      ["warning", "inferred"],
      text,
      chats,
      createRemedyStep("collie.step.discarded"),
    );
  }
  for (const { conversation, title } of returned.slice(0, MAX_REPEATED_QUESTIONS_SHOWN)) {
    const text = say("collie.finding.returned", { name, title: quotedMessage(title) });
    const chat = { label: conversation, href: collieLinks.conversation(name, conversation) };
    yield createFinding(
      "question-returned",
      ["info", "recorded"],
      text,
      [chat],
      createRemedyStep("collie.step.returned"),
    );
  }
  if (restartedUnread)
    yield createFinding("restarted", ["info", "inferred"], say("collie.finding.restarted", { name }), chats);
}

export const agentFindings = (agent: AgentEvidence, evidence: CollieEvidence): UntranslatedFinding[] =>
  [failedCheckFindings, settingsNotLoadedFindings, conversationFindings].flatMap((rule) => [...rule(agent, evidence)]);
