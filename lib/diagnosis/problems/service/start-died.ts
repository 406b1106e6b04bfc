import { findFailedStartLogLine } from "../../log-story";
import {
  cite,
  describeErrorBeyondSummary,
  quotedText,
  type Rule,
  remedyForPersistentError,
  say,
  summarizeError,
} from "../rule";

/**
 * Reports an attempt to start the service that died before it could update the status file, for example because a
 * Python module is missing. Only the log shows such an attempt.
 */
export const diedDuringStartup: Rule = (c) => {
  const mark = c.state !== "running" && findFailedStartLogLine(c, c.latest);
  if (!mark) return null;
  const error = mark.cause ?? mark.text;
  return {
    ...{ code: "start-died", severity: "down", role: "explanation", certainty: "inferred", facts: [mark] },
    title: say("start-died.title", { error: summarizeError(error) }),
    detail: [describeErrorBeyondSummary(error)],
    error: quotedText(error, 2000),
    evidence: [cite.line(mark)],
    steps: [remedyForPersistentError(error) ?? { text: say("step.startDied") }],
  };
};
