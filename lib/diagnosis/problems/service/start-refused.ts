import { findRefusedStart } from "../../log-story";
import { exitOutcome } from "../../outcomes/run";
import {
  type Case,
  cite,
  describeErrorRemainder,
  type Found,
  quoted,
  type Rule,
  restart,
  say,
  summarizeError,
  when,
} from "../rule";
import { serviceState } from "./state";

/**
 * A refused start that only the log shows. Such a start writes no status, so the status file describes the previous
 * run.
 */
function inLog(c: Case): Found | null {
  const { latest, process } = c;
  const refusal = findRefusedStart(c, latest);
  if (!refusal) return null;
  const { mark, count, log } = refusal;
  const tookForRunning = mark.kind === "already-running";
  // "Already running" was no fault, unless the recorded PID now belongs to another program.
  if (tookForRunning && process.recycledBy === null && process.basis !== "stated") return null;
  const error = mark.detail ?? mark.text;
  return serviceState(c, "start-refused", {
    // For a log that is appended to, only its modification time shows that the refusal came after the status.
    certainty: !tookForRunning && (log.launcher === "script" || !latest) ? "recorded" : "inferred",
    title: tookForRunning ? say("start-refused.running") : say("start-refused.title", { error: summarizeError(error) }),
    detail: [
      tookForRunning
        ? !process.recycledBy && say("start-refused.either", { pid: mark.id })
        : describeErrorRemainder(error),
      count > 1 && say("start-refused.loop", { count }),
    ],
    ...{ error: quoted(error), since: null, facts: [mark] },
    evidence: [cite.line(mark), cite.process(c)],
    steps: [!process.recycledBy && { text: say("step.refused") }, restart(c)],
  });
}

function byLedger(c: Case): Found | null {
  const { latest } = c;
  if (!latest?.exception || exitOutcome(latest) !== "refused") return null;
  const error = quoted(latest.exception.message);
  return serviceState(c, "start-refused", {
    title: say("start-refused.schema"),
    detail: say("start-refused.schema.detail", { time: when(latest.at), error }),
    error,
    steps: [{ text: say("step.schema") }, restart(c)],
  });
}

export const startRefused: Rule = (c) => c.state === "down" && (inLog(c) ?? byLedger(c));
