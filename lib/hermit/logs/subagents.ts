// Parses sub-agents' tool calls from the log, where Hermit prints them in a text box. The ledger does not record them.
import type { LogLine } from "./marks";

const MAX_SUBAGENT_CALLS = 50;

export interface SubagentRun {
  name: string;
  /** The sub-agent's request as logged: its first line, up to 80 characters. */
  request: string;
  offset: number;
  /** The sub-agent's tool calls. `call` and `result` are truncated, because Hermit logs only the start of each. */
  calls: { call: string; result: string; failed: boolean }[];
  /** The closing line that Hermit logged for the run, such as `done (3 turns, 2 tool calls)`. Null if it is missing. */
  ending: string | null;
}

const SUBAGENT_LINE_PATTERN =
  /^ {2}(?:┌─ subagent:(?<name>\S+)|│ {3}▸ (?<call>.*)|│ {3}→ ?(?<result>.*)|└─ (?<ending>.*)|│ (?<request>.*))/;

export function parseSubagentRuns(lines: LogLine[]): SubagentRun[] {
  const runs: SubagentRun[] = [];
  for (const { text, offset } of lines) {
    const { name, call, result, ending, request } = SUBAGENT_LINE_PATTERN.exec(text)?.groups ?? {};
    if (name) runs.push({ name, request: "", offset, calls: [], ending: null });
    const run = runs.at(-1);
    if (!run || run.ending !== null) continue;
    const last = run.calls.at(-1);
    if (request) run.request ||= request.replace(/\.{3}$/, "");
    if (call && run.calls.length < MAX_SUBAGENT_CALLS) run.calls.push({ call, result: "", failed: false });
    if (result && last?.result === "") Object.assign(last, { result, failed: /^Error\b/.test(result) });
    if (ending) run.ending = ending;
  }
  return runs;
}
