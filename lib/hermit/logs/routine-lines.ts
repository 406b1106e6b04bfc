// Splits a log into lines cheaply. Most lines are "routine": structlog lines at level `info` or `debug`, of which the
// scan needs only the time.
import { HOUR } from "@/lib/base/durations";
import { decodeLine, skipNulBytes } from "./lines";
import type { LogLine } from "./marks";
import { INFO_EVENTS, parseTimeOfDay } from "./patterns";

const ANSI_COLOUR_CODES = String.raw`(?:\x1b\[\d+m)*`;
const INFO_OR_DEBUG_LINE_START = new RegExp(
  String.raw`${ANSI_COLOUR_CODES}(\d\d:\d\d:\d\d)${ANSI_COLOUR_CODES} \[${ANSI_COLOUR_CODES}(?:info|debug) *${ANSI_COLOUR_CODES}\] ${ANSI_COLOUR_CODES}(?!${INFO_EVENTS})[!-~]`,
  "y",
);

/** An `info` or `debug` log line whose text is decoded lazily, because decoding and masking are slow. */
export class LazyInfoOrDebugLine implements LogLine {
  constructor(
    readonly offset: number,
    readonly number: number,
    readonly timeOfDay: number,
    /** The line's bytes, as Latin-1. Holding the buffer instead would keep whole chunks of the file in memory. */
    private readonly latin1: string,
  ) {}

  get text(): string {
    return decodeLine(Buffer.from(this.latin1, "latin1"), 0, this.latin1.length);
  }
}

/**
 * Splits bytes into log lines. `next` is the line number that follows the last line. To save work, a series of `info`
 * or `debug` lines from the same hour is reduced to its first and last line.
 */
export function splitLinesForScan(bytes: Buffer, offset: number, number: number): { lines: LogLine[]; next: number } {
  // Latin-1 decodes each byte to one character, so string indexes equal byte indexes.
  const characters = bytes.toString("latin1");
  const lines: LogLine[] = [];
  let [next, runHour, runLength] = [number, -1, 0];
  for (let at = 0; at < bytes.length; next++) {
    const newline = characters.indexOf("\n", at);
    const start = skipNulBytes(bytes, at);
    const end = newline === -1 ? bytes.length : newline;
    INFO_OR_DEBUG_LINE_START.lastIndex = at;
    const time = newline === -1 ? undefined : INFO_OR_DEBUG_LINE_START.exec(characters)?.[1];
    at = end + 1;
    if (!time) {
      lines.push({ offset: offset + start, number: next, text: decodeLine(bytes, start, end) });
      runLength = 0;
      continue;
    }
    const timeOfDay = parseTimeOfDay(time);
    const hour = Math.floor(timeOfDay / HOUR);
    runLength = hour === runHour ? runLength + 1 : 1;
    runHour = hour;
    if (runLength > 2) lines.pop();
    lines.push(new LazyInfoOrDebugLine(offset + start, next, timeOfDay, characters.slice(start, end)));
  }
  return { lines, next };
}
