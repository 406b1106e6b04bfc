// What nearly every rule needs, in one import.
export {
  byteSizePhraseValue,
  durationPhraseValue,
  quotedCommand,
  quotedMessage,
  quotedText,
  say,
  timePhraseValue,
} from "@/lib/i18n/phrase";
export { type Case, hasAnsweredSinceLogLine } from "../case";
export { cite } from "../cite";
export { describeErrorBeyondSummary, formatErrorForDisplay, formatLoggedError, summarizeError } from "../errors";
export { quoteForShell, remedyForPersistentError, restartStep } from "../remedies";
export type { FoundProblem, ProblemSubject, Rule } from "./problem";
