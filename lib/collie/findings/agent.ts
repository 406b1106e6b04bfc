// Produces the findings (diagnosed faults, each with its evidence and next steps) about one of Collie's agents.
import { isPresent } from "@/lib/base/collections";
import { SECOND } from "@/lib/base/durations";
import { durationValue, quotedMessage, say, timeValue } from "@/lib/i18n/phrase";
import { agentDoctorRows } from "../doctor";
import type { AgentEvidence, CollieEvidence } from "../evidence";
import { anchors, collieLinks } from "../links";
import { type Fault, fault } from "../reasons";
import { collieCommandStep, editSettingsSteps, faultSteps, step } from "../remedies";
import { settingFaults } from "../transport";
import { citeAgent, citeDoctorCheck, citeLine, finding, type UntranslatedFinding } from "./finding";

/** An agent that has reported "not ready" for less than this time may simply be starting. */
const SLOW_START_THRESHOLD_MS = 10 * SECOND;
const REPEATED_QUESTIONS_SHOWN = 3;

/** The first reason why Collie cannot use the agent, or null if there is none. */
export function firstFault({ transport, pathCheck, answer }: AgentEvidence): Fault | null {
  const replyFault = answer && ("fault" in answer ? answer.fault : !answer.hello.ready && fault("starting"));
  return [...settingFaults(transport), pathCheck?.fault, replyFault].find(isPresent) ?? null;
}

/** Yields one finding for each `collie doctor` check that the agent failed. */
function* failedCheckFindings(agent: AgentEvidence, { folders }: CollieEvidence): Iterable<UntranslatedFinding> {
  const { name, answer, notReadySince, transport } = agent;
  const notReadyFor = answer && notReadySince !== null ? answer.at - notReadySince : 0;
  for (const { check, status, code, detail, remedy } of agentDoctorRows(agent, folders)) {
    if (!code || status === "skipped") continue;
    const opening = say(code === "starting" ? "collie.finding.starting" : "collie.finding.unreachable", { name });
    const severity = status === "warn" ? "warning" : "error";
    const found = finding(code, [severity, "recorded"], [opening, detail], [citeDoctorCheck(check)], ...remedy);
    if (code === "connection-refused" && transport.kind === "socket") {
      const text = [opening, say("collie.finding.stale", { path: transport.path })];
      yield { ...found, code: "stale-socket", text, steps: [step("collie.step.stale")] };
    } else if (notReadyFor >= SLOW_START_THRESHOLD_MS) {
      const text = say("collie.finding.staysStarting", { name, duration: durationValue(notReadyFor) });
      yield { ...found, code: "stays-starting", text, steps: [step("collie.case.stays-starting.look")] };
    } else yield found;
  }
}

/** Findings on why Collie's server (the bridge) may not reach an agent that the console can reach. */
function* loadFindings(agent: AgentEvidence, { log, folders }: CollieEvidence): Iterable<UntranslatedFinding> {
  const { name, loaded, transport } = agent;
  const [line, restart] = [citeLine(loaded.line), collieCommandStep("restart", folders)];
  if (loaded.state === "not-loaded") {
    yield finding("not-loaded", ["error", "inferred"], say("collie.finding.notLoaded", { name }), line, restart);
  } else if (loaded.state === "changed") {
    yield finding("settings-changed", ["warning", "inferred"], say("collie.finding.changed", { name }), line, restart);
  }
  if (log.source?.kind === "journal" && transport.kind === "socket" && /^(\/var)?\/tmp\//.test(transport.path)) {
    const text = say("collie.finding.privateTmp", { name, path: transport.path });
    const steps = editSettingsSteps(say("collie.step.move"), agent, folders);
    yield finding("private-tmp", ["warning", "inferred"], text, [citeAgent(name)], ...steps);
  }
}

function* conversationFindings(agent: AgentEvidence, { folders }: CollieEvidence): Iterable<UntranslatedFinding> {
  const { name, transport, failed, discarded, returned, restartedUnread } = agent;
  const chats = [{ label: say("collie.conversations"), href: collieLinks.at(anchors.chat(name)) }];
  if (failed) {
    const askedAt = transport.kind === "url" && say("collie.askedAt", { time: timeValue(failed.at) });
    const text = [say("collie.finding.readFailed", { name }), failed.fault.detail, askedAt];
    yield finding(failed.fault.code, ["warning", "recorded"], text, chats, ...faultSteps(failed.fault, agent, folders));
  }
  if (discarded[0]) {
    const text = say("collie.finding.discarded", {
      name,
      title: quotedMessage(discarded[0]),
      others: discarded.length - 1,
    });
    yield finding("pane-discarded", ["warning", "inferred"], text, chats, step("collie.step.discarded"));
  }
  for (const { conversation, title } of returned.slice(0, REPEATED_QUESTIONS_SHOWN)) {
    const text = say("collie.finding.returned", { name, title: quotedMessage(title) });
    const chat = { label: conversation, href: collieLinks.conversation(name, conversation) };
    yield finding("question-returned", ["info", "recorded"], text, [chat], step("collie.step.returned"));
  }
  if (restartedUnread)
    yield finding("restarted", ["info", "inferred"], say("collie.finding.restarted", { name }), chats);
}

export const agentFindings = (agent: AgentEvidence, evidence: CollieEvidence): UntranslatedFinding[] =>
  [failedCheckFindings, loadFindings, conversationFindings].flatMap((rule) => [...rule(agent, evidence)]);
