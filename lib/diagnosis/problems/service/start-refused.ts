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
  timePhraseValue,
} from "../rule";
import { serviceStateProblem } from "./state";

/**
 * Builds a problem if the log shows that Hermit refused to start. Hermit writes no status file in that case, so the
 * existing status file still describes the previous run.
 */
function findLoggedStartRefusalProblem(c: Case): FoundProblem | null {
  const { latest, process } = c;
  const refusal = findRefusedStart(c, latest);
  if (!refusal) return null;
  const { mark, count, log } = refusal;
  const tookForRunning = mark.kind === "already-running";
  // Refusing to start because the service is "already running" is normally correct, so it is not reported. The
  // exceptions: another program has reused the recorded PID, or the PID could not be checked because the user gave the
  // process's state with `--process`.
  if (tookForRunning && process.recycledBy === null && process.basis !== "stated") return null;
  const error = mark.detail ?? mark.text;
  return serviceStateProblem(c, "start-refused", {
    // Hermit's control script empties its log at each start, so a refusal there is surely the latest. Other logs are
    // appended to, and only their modification time suggests that the refusal is newer than the status file.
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

function findSchemaStartRefusalProblem(c: Case): FoundProblem | null {
  const { latest } = c;
  if (!latest?.exception || exitOutcome(latest) !== "refused") return null;
  const error = quotedText(latest.exception.message);
  return serviceStateProblem(c, "start-refused", {
    title: say("start-refused.schema"),
    detail: say("start-refused.schema.detail", { time: timePhraseValue(latest.at), error }),
    error,
    steps: [{ text: say("step.schema") }, restartStep(c)],
  });
}

export const startRefused: Rule = (c) =>
  c.state === "down" && (findLoggedStartRefusalProblem(c) ?? findSchemaStartRefusalProblem(c));
