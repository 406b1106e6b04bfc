import { findRefusedStart } from "../../log-story";
import { exitOutcome } from "../../outcomes/run";
import {
  type Case,
  cite,
  describeErrorBeyondSummary,
  type FoundProblem,
  quotedText,
  type Rule,
  restartStep,
  say,
  summarizeError,
  timeValue,
} from "../rule";
import { serviceStateProblem } from "./state";

/**
 * A refused start that only the log shows. Such a start writes no status, so the status file describes the previous
 * run.
 */
function refusedStartInLog(c: Case): FoundProblem | null {
  const { latest, process } = c;
  const refusal = findRefusedStart(c, latest);
  if (!refusal) return null;
  const { mark, count, log } = refusal;
  const tookForRunning = mark.kind === "already-running";
  // An "already running" refusal is a fault only if another program has reused the recorded PID, or if the operator
  // stated the process's state, so that the PID could not be checked.
  if (tookForRunning && process.recycledBy === null && process.basis !== "stated") return null;
  const error = mark.detail ?? mark.text;
  return serviceStateProblem(c, "start-refused", {
    // For a log that is appended to, only its modification time shows that the refusal came after the status.
    certainty: !tookForRunning && (log.launcher === "script" || !latest) ? "recorded" : "inferred",
    title: tookForRunning ? say("start-refused.running") : say("start-refused.title", { error: summarizeError(error) }),
    detail: [
      tookForRunning
        ? !process.recycledBy && say("start-refused.either", { pid: mark.id })
        : describeErrorBeyondSummary(error),
      count > 1 && say("start-refused.loop", { count }),
    ],
    ...{ error: quotedText(error), since: null, facts: [mark] },
    evidence: [cite.line(mark), cite.process(c)],
    steps: [!process.recycledBy && { text: say("step.refused") }, restartStep(c)],
  });
}

function startRefusedByLedger(c: Case): FoundProblem | null {
  const { latest } = c;
  if (!latest?.exception || exitOutcome(latest) !== "refused") return null;
  const error = quotedText(latest.exception.message);
  return serviceStateProblem(c, "start-refused", {
    title: say("start-refused.schema"),
    detail: say("start-refused.schema.detail", { time: timeValue(latest.at), error }),
    error,
    steps: [{ text: say("step.schema") }, restartStep(c)],
  });
}

export const startRefused: Rule = (c) => c.state === "down" && (refusedStartInLog(c) ?? startRefusedByLedger(c));
