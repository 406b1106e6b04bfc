// What nearly every rule needs, in one import.
export { bytes, duration, message, quoted, quotedCommand, say, when } from "@/lib/i18n/phrase";
export { answeredSince, type Case } from "../case";
export { cite } from "../cite";
export { describeErrorRemainder, loggedError, readableError, summarizeError } from "../errors";
export { quoteForShell, remedyForPersistentError, restart } from "../remedies";
export type { Found, Rule, Subject } from "./problem";
