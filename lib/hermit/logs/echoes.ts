// Removes duplicate log lines. A chat platform's SDK that has its own log handler writes each line twice: once with its
// own prefix, and once without, through Python's root logger.
import { ADAPTERS } from "../adapters";
import { getLogMarks, type Log } from "./log";

const SDK_LOG_PREFIXES = ADAPTERS.flatMap(({ sdkPrefix }) => sdkPrefix ?? []);
/**
 * How many leading characters are compared to recognise a duplicate line. Whole lines cannot be compared, because long
 * lines are truncated, and the copy with a prefix loses more of its end.
 */
const DUPLICATE_MATCH_PREFIX_LENGTH = 1000;

/**
 * A platform's SDK logs each line twice, with and without a timestamp prefix. This removes the copy without the prefix.
 * It compares across all the logs, because under launchd the two copies go to different files.
 */
export function withoutSdkDuplicates(logs: Log[]): Log[] {
  const echoes = new Set<string>();
  for (const { text } of logs.flatMap(getLogMarks)) {
    const prefix = SDK_LOG_PREFIXES.find((pattern) => pattern.test(text));
    if (prefix) echoes.add(text.replace(prefix, "").slice(0, DUPLICATE_MATCH_PREFIX_LENGTH));
  }
  return logs.map((log) => {
    if (log.content.state !== "ok") return log;
    const marks = log.content.value.marks.filter(
      ({ text }) => !echoes.has(text.slice(0, DUPLICATE_MATCH_PREFIX_LENGTH)),
    );
    return { ...log, content: { state: "ok", value: { ...log.content.value, marks } } };
  });
}
