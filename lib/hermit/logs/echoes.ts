// An SDK with a log handler of its own writes each line twice: with its prefix, and again through Python's root logger.
import { ADAPTERS } from "../adapters";
import { getLogMarks, type Log } from "./log";

const SDK_LOG_PREFIXES = ADAPTERS.flatMap(({ sdkPrefix }) => sdkPrefix ?? []);
/** A long line is cut at another place when it has a prefix, so only the starts are compared. */
const COMPARED_CHARACTERS = 1000;

/**
 * Removes the duplicate of each SDK line, keeping the one with the date. Under launchd the two are in different files.
 */
export function withoutSdkDuplicates(logs: Log[]): Log[] {
  const echoes = new Set<string>();
  for (const { text } of logs.flatMap(getLogMarks)) {
    const prefix = SDK_LOG_PREFIXES.find((pattern) => pattern.test(text));
    if (prefix) echoes.add(text.replace(prefix, "").slice(0, COMPARED_CHARACTERS));
  }
  return logs.map((log) => {
    if (log.content.state !== "ok") return log;
    const marks = log.content.value.marks.filter(({ text }) => !echoes.has(text.slice(0, COMPARED_CHARACTERS)));
    return { ...log, content: { state: "ok", value: { ...log.content.value, marks } } };
  });
}
