// What nearly every rule needs, in one import.
export { bytesValue, durationValue, quotedCommand, quotedMessage, quotedText, say, timeValue } from "@/lib/i18n/phrase";
export { answeredSince, type Case } from "../case";
export { cite } from "../cite";
export { describeErrorRemainder, loggedError, readableError, summarizeError } from "../errors";
export { quoteForShell, remedyForPersistentError, restartStep } from "../remedies";
export type { FoundProblem, ProblemSubject, Rule } from "./problem";
