// Chooses which lines of each log an incident stores: the last lines, recognised lines, cited lines, and the lines
// around each cited one.

import { type Source, valueOr } from "@/lib/base/source";
import type { RepeatedLine } from "@/lib/hermit/logs/lines";
import type { Log } from "@/lib/hermit/logs/log";
import type { MarkKind } from "@/lib/hermit/logs/marks";
import { readLogWindow } from "@/lib/hermit/logs/window";
import type { FrozenLog } from "./format/incident";

const CAPTURED_LINE_LIMITS = { tail: 80, marks: 40, cited: 20, around: 3 };

/** Matches the lines of the box in which a traceback prints local variables, which may hold prompts and settings. */
const TRACEBACK_LOCAL_VARIABLES_LINE = /^│ +[│╭╰]|^[│ ]*$/;

/**
 * Maps a mark's kind to the kind stored with its line in an incident; unlisted kinds are stored as `known`. A generic
 * error may quote a user, so it is stored as `other`, which is dropped when messages are withheld.
 */
const LINE_KIND_BY_MARK: Partial<Record<MarkKind, FrozenLog["lines"][number]["kind"]>> = {
  received: "received",
  error: "other",
  raised: "other",
};

export const toReadState = (source: Source<unknown>): Pick<FrozenLog, "state" | "cause"> => ({
  state: source.state,
  cause: source.state === "unreadable" ? source.cause : null,
});

/**
 * Selects the lines of a log to store in an incident. `cited` holds the byte offsets of the lines that the diagnosis
 * cites. All text that is read is appended to `context`, which redaction searches for secrets.
 */
export function captureLog(log: Log, cited: number[], context: string[]): FrozenLog {
  const marks = valueOr(log.content, null)?.marks ?? [];
  const kinds = new Map(marks.map(({ offset, kind }) => [offset, LINE_KIND_BY_MARK[kind] ?? "known"]));
  const kept = new Map<number, RepeatedLine>();
  const previous = new Map<number, number>();
  function read(around?: number): RepeatedLine[] {
    const lines = valueOr(readLogWindow(log, around), null)?.lines ?? [];
    context.push(lines.map(({ text }) => text).join("\n"));
    const written = lines.filter(({ text }) => text !== "");
    for (const [index, { offset }] of written.entries()) previous.set(offset, written[index - 1]?.offset ?? -1);
    return written.filter(({ text }) => !TRACEBACK_LOCAL_VARIABLES_LINE.test(text));
  }
  const keep = (lines: RepeatedLine[]): void => {
    for (const line of lines) if (!kept.has(line.offset)) kept.set(line.offset, line);
  };

  const tail = read();
  keep(tail.slice(-CAPTURED_LINE_LIMITS.tail));
  for (const offset of cited.slice(0, CAPTURED_LINE_LIMITS.cited).filter((at) => !kept.has(at))) {
    const lines = read(offset);
    const index = lines.findIndex((line) => line.offset === offset);
    if (index !== -1)
      keep(lines.slice(Math.max(0, index - CAPTURED_LINE_LIMITS.around), index + CAPTURED_LINE_LIMITS.around + 1));
  }
  // Add the recognised lines. Take recent ones from `tail`, where repeats are merged, and older ones from `marks`.
  const before = marks.filter(({ offset }) => offset < (tail[0]?.offset ?? 0)).map((mark) => ({ ...mark, count: 1 }));
  keep([...before, ...tail.filter(({ offset }) => kinds.has(offset))].slice(-CAPTURED_LINE_LIMITS.marks));

  const lines = [...kept.values()].sort((a, b) => a.offset - b.offset);
  return {
    file: log.file,
    ...toReadState(log.content),
    lines: lines.map(({ offset, number, text, count }, index) => ({
      offset,
      number,
      text,
      repeats: count,
      kind: kinds.get(offset) ?? "other",
      gap: offset > 0 && previous.get(offset) !== (lines[index - 1]?.offset ?? -2),
    })),
  };
}
