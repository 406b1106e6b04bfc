// Parses Python tracebacks in a log, both in Python's plain format and in the boxes that the Rich library prints.
import { ADAPTERS } from "../adapters";
import { isTimeoutWithoutMessage, stripExceptionModule } from "../traceback";
import type { LogLine } from "./marks";
import { STRUCTLOG_PREFIX } from "./patterns";

const TRACEBACK_START = /^(?:Traceback \(most recent call last\):|╭─+ Traceback|\s*\+ Exception Group Traceback)/;
const CHAINED_EXCEPTION_LINE =
  /^(?:The above exception was the direct cause of|During handling of the above exception)/;
const TRACEBACK_BODY_LINE = /^[\s│╭╰]/;
const EXCEPTION_LINE = /^[\w.]+(?::|$)/;
/**
 * Matches one exception of a Python `ExceptionGroup`, which is printed after a vertical bar. Stack frames are indented
 * further after the bar, and do not match.
 */
const EXCEPTION_GROUP_MEMBER_LINE = /^ {4,}\| (?![\w.]*ExceptionGroup\b)([\w.]+(?::.*)?)$/;
const SUB_EXCEPTION_BOX_HEADING = /^╭─+ Sub-exception #/;
/** Matches the lines such as `task: <Task …>` that asyncio prints between an error message and its traceback. */
const ASYNCIO_CONTEXT_LINE = /^(?:task|future|handle|protocol|transport|socket|asyncgen): </;
/** Matches the heading of a Pydantic validation error. The next two lines give the first bad field and its fault. */
const PYDANTIC_ERROR_HEADING = /\d validation errors? for \w+$/;
/** The column at which Rich, the Python library that prints Hermit's tracebacks, wraps a long error message. */
const RICH_TRACEBACK_WRAP_COLUMNS = 80;
/** The width, in characters, of the borders and padding of a box that Python's Rich draws around an exception. */
const BOX_BORDER_COLUMNS = 4;
/** How many lines of an exception's message to search for the start of a chained traceback. */
const MAX_MESSAGE_LINES = 30;

export interface Traceback {
  /** The index of the first log line after the traceback. */
  end: number;
  /**
   * The root cause (the first exception of a chain, or the innermost of a group) and the index of its line. Null if the
   * log ends before that line.
   */
  root: { error: string; index: number } | null;
}

/** Extracts the chat platform's explanation of an error from a line that its SDK logged, if there is one. */
export const extractPlatformErrorReason = (line: LogLine | undefined): string | undefined =>
  ADAPTERS.map(({ reasonLine }) => reasonLine?.exec(line?.text ?? "")?.[1]).find(Boolean);

function parseExceptionMessageAt(lines: LogLine[], start: number, width: number): { error: string; end: number } {
  const text = (index: number): string => lines[index]?.text ?? "";
  const reason = extractPlatformErrorReason(lines[start + 1]);
  if (reason) return { error: `${stripExceptionModule(text(start)).split(":")[0]}: ${reason}`, end: start + 2 };
  let end = start + 1;
  const wraps = (): boolean => text(end - 1).length + 1 + (text(end).split(" ")[0]?.length ?? 0) > width;
  while (text(end) !== "" && !STRUCTLOG_PREFIX.test(text(end)) && text(end - 1).length <= width && wraps()) end++;
  if (PYDANTIC_ERROR_HEADING.test(text(end - 1))) end = Math.min(end + 2, lines.length);
  const pieces = lines.slice(start, end).map((line) => line.text.trim());
  // Remove a doubled prefix such as "Conflict: Conflict: ", since Telegram's message may repeat the exception's name.
  return { error: stripExceptionModule(pieces.join(" ")).replace(/^(\w+: )\1/, "$1"), end };
}

const isHandledByAdapter = (error: string): boolean => ADAPTERS.some(({ handledError }) => handledError?.test(error));

/**
 * Returns the index of the line that chains the next traceback, such as "During handling of the above exception", or
 * -1. The search begins at `start`, which may still be inside the previous exception's message.
 */
function findChainContinuation(lines: LogLine[], start: number): number {
  const following = lines.slice(start, start + MAX_MESSAGE_LINES);
  const next = following.findIndex(
    ({ text }) => CHAINED_EXCEPTION_LINE.test(text) || TRACEBACK_START.test(text) || STRUCTLOG_PREFIX.test(text),
  );
  return CHAINED_EXCEPTION_LINE.test(following[next]?.text ?? "") ? start + next : -1;
}

/** Parses the "Sub-exception" boxes that Rich prints under an exception group. The first box gives the root cause. */
function parseSubExceptionBoxes(lines: LogLine[], start: number, width: number): Traceback {
  const text = (index: number): string => lines[index]?.text ?? "";
  const boxes: Traceback = { end: start, root: null };
  while (text(boxes.end) === "" && SUB_EXCEPTION_BOX_HEADING.test(text(boxes.end + 1))) {
    const first = boxes.end + 2;
    let last = first;
    while (text(last).startsWith("│")) last++;
    const inside = lines.slice(first, last).map((line) => ({ ...line, text: line.text.slice(2, -1).trimEnd() }));
    const { root } = parseExceptionChain(inside, 0, width - BOX_BORDER_COLUMNS);
    boxes.root ??= root && { error: root.error, index: first + root.index };
    boxes.end = text(last).startsWith("╰") ? last + 1 : last;
  }
  return boxes;
}

/** Parses a chain of exceptions. An exception that was never raised is printed without stack frames. */
function parseExceptionChain(lines: LogLine[], start: number, width: number): Traceback {
  const text = (index: number): string => lines[index]?.text ?? "";
  const rich = width < RICH_TRACEBACK_WRAP_COLUMNS || text(start).startsWith("╭");
  const traceback: Traceback = { end: start, root: null };
  let inGroup: Traceback["root"] = null;
  for (let at = start; ; ) {
    const isGroup = text(at).includes("+ Exception Group");
    if (TRACEBACK_START.test(text(at))) at++;
    for (; TRACEBACK_BODY_LINE.test(text(at)); at++) {
      const error = isGroup && EXCEPTION_GROUP_MEMBER_LINE.exec(text(at))?.[1];
      if (error) inGroup ??= { error: stripExceptionModule(error), index: at };
    }
    if (!isGroup && EXCEPTION_LINE.test(text(at)) && !STRUCTLOG_PREFIX.test(text(at))) {
      const { error, end } = parseExceptionMessageAt(lines, at, rich ? width : Infinity);
      if (!traceback.root || isHandledByAdapter(traceback.root.error) || isTimeoutWithoutMessage(traceback.root.error))
        traceback.root = { error, index: at };
      const boxes = parseSubExceptionBoxes(lines, end, width);
      inGroup ??= boxes.root;
      at = boxes.end;
    }
    traceback.end = at;
    const chain = findChainContinuation(lines, at);
    if (chain === -1 || !TRACEBACK_START.test(text(chain + 2)))
      return { ...traceback, root: inGroup ?? traceback.root };
    at = chain + 2;
  }
}

/** Parses the traceback that begins at `lines[start]`, with any chained tracebacks. Null if none begins there. */
export const parseTracebackAtLine = (lines: LogLine[], start: number): Traceback | null =>
  TRACEBACK_START.test(lines[start]?.text ?? "")
    ? parseExceptionChain(lines, start, RICH_TRACEBACK_WRAP_COLUMNS)
    : null;

/** Parses the traceback that follows the error message at `lines[index]`. Returns null if there is none. */
export function parseTracebackAfterLine(lines: LogLine[], index: number): Traceback | null {
  let start = index + (extractPlatformErrorReason(lines[index + 1]) ? 2 : 1);
  while (ASYNCIO_CONTEXT_LINE.test(lines[start]?.text ?? "")) start++;
  return parseTracebackAtLine(lines, start);
}
