// Finds the log lines that the console recognises, and attaches each traceback to the line above it.
import { DAY, MINUTE, SECOND } from "@/lib/base/durations";
import { ADAPTERS } from "../adapters";
import type { Adapter } from "../adapters/adapter";
import { isErrorMark, type LineMark, type LogLine, type LogMark, type MarkKind } from "./marks";
import {
  CONNECTING_MCP_SERVER_PATTERN,
  combineLineStartPatterns,
  HARMLESS_ERROR_PATTERN,
  HERMIT_LINES,
  INFO_EVENTS,
  looksLikeError,
  parseTimeOfDay,
  STRUCTLOG_PREFIX,
} from "./patterns";
import { LazyInfoOrDebugLine } from "./routine-lines";
import { applyStartupLine, type LoggedServiceStart } from "./starts";
import { extractPlatformErrorReason, parseTracebackAfterLine, parseTracebackAtLine } from "./tracebacks";

/**
 * The patterns for all recognised log lines, in the order in which they are tried. The adapters' patterns come first,
 * because their `received` lines quote a user's message, which could match any other pattern.
 */
const MARK_PATTERNS = [...ADAPTERS, undefined].flatMap((adapter) =>
  Object.entries(adapter?.logLines ?? HERMIT_LINES).map(([kind, pattern]) => ({
    kind: kind as MarkKind,
    pattern,
    adapter,
  })),
);
const ANY_MARK_PATTERN = combineLineStartPatterns(MARK_PATTERNS.map(({ pattern }) => pattern));
const RECOGNISED_INFO_LINE_PATTERN = new RegExp(String.raw`^.{9}\[info *\] ${INFO_EVENTS}`);
const CHAT_ID_PATTERN = new RegExp(String.raw`\b(?:${ADAPTERS.map(({ idPrefix }) => idPrefix).join("|")})[\w-]+`);
/** The longest delay assumed between the log line that ends a task and the sending of the task's answer. */
const MAX_TASK_END_TO_SEND_DELAY_MS = 2 * SECOND;
const GENERIC_ERROR_KINDS: MarkKind[] = ["error", "tool-error", "background-failed"];

interface MarkMatch {
  kind: MarkKind;
  groups: Record<string, string | undefined>;
  adapter?: Adapter;
}

function matchMarkPattern(text: string): MarkMatch | null {
  if (!ANY_MARK_PATTERN.test(text)) return null;
  for (const { kind, pattern, adapter } of MARK_PATTERNS) {
    const found = pattern.exec(text);
    if (found) return { kind, groups: found.groups ?? {}, adapter };
  }
  return null;
}

const isHarmlessErrorLine = (text: string): boolean =>
  HARMLESS_ERROR_PATTERN.test(text) || ADAPTERS.some(({ harmless }) => harmless?.test(text));

/**
 * If an error was caused by the platform refusing the bot's access token, returns the fields that turn its mark into a
 * `send-failed` mark. Such an error usually kills the timer thread that sends answers, which Hermit then replaces.
 * `chat` is cleared, because a refused token affects every chat.
 */
function markOverridesForRefusedToken({ kind, id, cause }: LineMark): Partial<LineMark> | undefined {
  const isSending =
    kind === "error" || kind === "send-trouble" || (kind === "thread-died" && id?.startsWith("Thread-"));
  const refusal = isSending && cause && ADAPTERS.map(({ tokenRefused }) => tokenRefused?.exec(cause)).find(Boolean);
  return refusal ? { kind: "send-failed", chat: null, ...refusal.groups } : undefined;
}

/** Extracts why Hermit refused to start, from the log lines that follow the line announcing the refusal. */
function parseStartRefusalReasons(kind: MarkKind, following: LogLine[]): string | undefined {
  const texts = following.map(({ text }) => text);
  if (kind === "usage-error") return texts.map((text) => /^(?:│|Error:) +(.*?)[ │]*$/.exec(text)?.[1]).find(Boolean);
  const end = texts.findIndex((text) => !/^\s*- /.test(text));
  return texts
    .slice(0, end === -1 ? undefined : end)
    .map((text) => text.replace(/^\s*- /, ""))
    .join(" ");
}

/**
 * Counts how many of the following lines are part of the `Received` log entry at `index`. The entry quotes up to 80
 * characters of a user's message, which may include line breaks.
 */
function countContinuationLines(lines: LogLine[], index: number): number {
  for (let n = 0; n <= 80; n++) {
    const text = lines[index + n]?.text;
    if (text === undefined || (n > 0 && text.startsWith("Received "))) break;
    if (/ images=\d+$/.test(text)) return n;
  }
  return 0;
}

const stripQuotes = (value: string | undefined): string | null => value?.replace(/^(["'])(.*)\1$/, "$2") || null;

/**
 * Converts a log line's time of day to milliseconds since the midnight before the file's first timestamp. `clock` is
 * that value for the previous line. Structlog lines have no date, so a day is added whenever the time goes backwards,
 * and whole days without a line go unnoticed.
 */
function timeOfDayToRunningClock(clock: number | null, timeOfDay: number): number {
  // Threads can log slightly out of order, so a step back of up to a minute is not treated as a new day.
  return clock === null ? timeOfDay : timeOfDay + Math.ceil((clock - MINUTE - timeOfDay) / DAY) * DAY;
}

interface ScannedMark extends LineMark {
  /**
   * The times of the nearest timestamped (structlog) lines above and below this mark, as computed by `timeOfDayToRunningClock`. If
   * the mark's own line has a timestamp, both are that time.
   */
  clockAbove: number | null;
  clockBelow: number | null;
  /**
   * True for a send failure whose nearest timestamped line above names the same chat. That line is taken as the end of
   * the task whose answer failed to send.
   */
  followsTask: boolean;
}

/** The state of a scan of one log file: the marks and service starts found so far, and the last timestamped line. */
export interface MarkScanState {
  marks: ScannedMark[];
  starts: LoggedServiceStart[];
  lastDated: { offset: number; text: string; clock: number } | null;
}

function buildMarkAtLine(
  lines: LogLine[],
  index: number,
  { kind, groups, adapter }: MarkMatch,
  cause: string | null,
): ScannedMark {
  const line = lines[index] as LogLine;
  const { chat, sender = null, clock, detail } = groups;
  const prefix = adapter && !chat?.startsWith(adapter.idPrefix) ? adapter.idPrefix : "";
  const refusesStart = kind === "preflight-failed" || kind === "usage-error";
  const said = refusesStart ? parseStartRefusalReasons(kind, lines.slice(index + 1, index + 200)) : detail;
  return {
    // Copy the line's fields one by one. Spreading `...line` makes an object that V8 reads many times more slowly.
    offset: line.offset,
    number: line.number,
    text: line.text,
    kind,
    sender,
    cause,
    id: stripQuotes(groups.id),
    chat: chat ? prefix + chat : (CHAT_ID_PATTERN.exec(line.text)?.[0] ?? null),
    detail:
      kind === "received"
        ? said || null
        : (extractPlatformErrorReason(lines[index + 1]) ?? stripQuotes(said?.replace(/ \[conn_id=.*/, "")) ?? cause),
    wallClock: (clock && Date.parse(`${clock.replace(" ", "T")}Z`)) || null,
    count: 1,
    clockAbove: null,
    clockBelow: null,
    followsTask: false,
  };
}

/**
 * Parses the log entry that begins at `index`, including any traceback. Returns its marks, and `end`, the index of the
 * first line after the entry.
 */
function parseMarksAtLine(
  lines: LogLine[],
  index: number,
  level: string | undefined,
): { marks: ScannedMark[]; end: number } {
  const { text } = lines[index] as LogLine;
  const isRoutine = level === "debug" || (level === "info" && !RECOGNISED_INFO_LINE_PATTERN.test(text));
  if (isRoutine || text === "" || text.startsWith("│")) return { marks: [], end: index + 1 };
  const bare = parseTracebackAtLine(lines, index);
  const known = bare ? null : matchMarkPattern(text);
  const mayHead = known ? isErrorMark(known) : level !== "info";
  const traceback = bare ?? (mayHead ? parseTracebackAfterLine(lines, index) : null);
  const end = traceback?.end ?? index + 1 + (known?.kind === "received" ? countContinuationLines(lines, index) : 0);
  if (!known && (!(traceback || looksLikeError(text)) || isHarmlessErrorLine(text))) return { marks: [], end };

  const root = traceback?.root;
  const found = known ?? { kind: bare ? "raised" : "error", groups: {} };
  const mark = buildMarkAtLine(lines, bare && root ? root.index : index, found, root?.error ?? null);
  if (!traceback) return { marks: [mark], end };
  const frames = (): string =>
    lines
      .slice(index, end)
      .map((line) => line.text)
      .join("\n");
  if (mark.kind === "handling-failed" && known?.adapter?.sendFrame?.test(frames())) mark.kind = "send-failed";
  if (mark.kind === "part-failed") mark.id ??= CONNECTING_MCP_SERVER_PATTERN.exec(frames())?.[1] ?? null;
  Object.assign(mark, markOverridesForRefusedToken(mark));
  const isDiskFull = root && matchMarkPattern(root.error)?.kind === "disk-full";
  return {
    marks: isDiskFull ? [buildMarkAtLine(lines, root.index, { kind: "disk-full", groups: {} }, null), mark] : [mark],
    end,
  };
}

/**
 * Scans log lines and adds their marks to `findings`. Stops before any entry, such as a traceback, that extends past
 * the first `limit` lines. Returns how many lines were consumed.
 */
export function scanLinesForMarks(findings: MarkScanState, lines: LogLine[], limit = lines.length): number {
  const { marks } = findings;
  let dated: Pick<LogLine, "offset" | "text"> | null = findings.lastDated;
  let clock = findings.lastDated?.clock ?? null;
  function moveClockTo(line: LogLine, timeOfDay: number): void {
    dated = line;
    clock = timeOfDayToRunningClock(clock, timeOfDay);
    for (let n = marks.length - 1; marks[n]?.clockBelow === null; n--) (marks[n] as ScannedMark).clockBelow = clock;
  }

  let index = 0;
  while (index < limit) {
    const line = lines[index] as LogLine;
    if (line instanceof LazyInfoOrDebugLine) {
      moveClockTo(line, line.timeOfDay);
      index++;
      continue;
    }
    const level = STRUCTLOG_PREFIX.exec(line.text)?.[4];
    const record = parseMarksAtLine(lines, index, level);
    if (record.end > limit) break;
    const timeOfDay = level ? parseTimeOfDay(line.text) : null;
    // Track the service's starts, but skip `received` lines: they quote a user, whose text could imitate a startup
    // line.
    if (record.marks[0]?.kind !== "received") findings.starts = applyStartupLine(findings.starts, line.text, timeOfDay);
    if (timeOfDay !== null) moveClockTo(line, timeOfDay);
    for (const mark of record.marks) {
      mark.clockAbove = clock;
      if (level) mark.clockBelow = clock;
      if (mark.kind === "send-failed" && mark.chat) mark.followsTask = !!dated?.text.includes(`=${mark.chat}`);
      marks.push(mark);
    }
    index = record.end;
  }
  if (dated && clock !== null) findings.lastDated = { offset: dated.offset, text: dated.text, clock };
  return index;
}

/**
 * Finishes a scan with the file's last lines, and returns all service starts and all marks with their times. It does
 * not modify `findings`, since the file may still grow.
 */
export function finalizeMarkScan(
  findings: MarkScanState,
  lastLines: LogLine[],
  { log, name, modifiedAt }: { log: string; name: string; modifiedAt: number },
): { marks: LogMark[]; starts: LoggedServiceStart[] } {
  const all = { ...findings, marks: findings.marks.map((mark) => (mark.clockBelow === null ? { ...mark } : mark)) };
  scanLinesForMarks(all, lastLines);
  const lastClock = all.lastDated?.clock ?? 0;
  const midnight = Math.floor((modifiedAt + MINUTE - lastClock) / DAY) * DAY;
  const latestTime = (clock: number | null): number => (clock === null ? modifiedAt : midnight + clock) + SECOND;
  const timeOfDay = (clock: number | null): number | null => (clock === null ? null : (clock + DAY) % DAY);
  const marks = all.marks.map((mark) => {
    const { offset, number, text, kind, id, chat, sender, detail, cause, wallClock, count } = mark;
    // If the log's last timestamped line is a generic error, another program with a different clock may have written
    // it. Use the file's modification time for that line instead.
    const mayBeForeign = GENERIC_ERROR_KINDS.includes(kind) && offset === all.lastDated?.offset;
    const next = latestTime(mayBeForeign ? null : mark.clockBelow);
    const before = mark.followsTask
      ? Math.min(next, latestTime(mark.clockAbove) + MAX_TASK_END_TO_SEND_DELAY_MS)
      : next;
    const [utcAbove, utcBelow] = [timeOfDay(mark.clockAbove), timeOfDay(mark.clockBelow)];
    const origin = { file: name, offset };
    return {
      offset,
      number,
      text,
      kind,
      file: log,
      origin,
      id,
      chat,
      sender,
      detail,
      cause,
      wallClock,
      count,
      before,
      utcAbove,
      utcBelow,
    };
  });
  return { marks, starts: all.starts };
}
