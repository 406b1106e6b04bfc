// What nearly every rule needs, in one import.
export { bytesValue, durationValue, quotedCommand, quotedMessage, quotedText, say, timeValue } from "@/lib/i18n/phrase";
export { type Case, hasAnsweredSinceLogLine } from "../case";
export { cite } from "../cite";
export { describeErrorBeyondSummary, loggedError, readableError, summarizeError } from "../errors";
export { quoteForShell, remedyForPersistentError, restartStep } from "../remedies";
export type { FoundProblem, ProblemSubject, Rule } from "./problem";
