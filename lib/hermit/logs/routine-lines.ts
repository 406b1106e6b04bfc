// Most of a log is routine: structlog lines at level `info` or `debug`, which matter only for their times.
import { HOUR } from "@/lib/base/durations";
import { decodeLine, skipNulBytes } from "./lines";
import type { LogLine } from "./marks";
import { INFO_EVENTS, parseTimeOfDay } from "./patterns";

const COLOURS = String.raw`(?:\x1b\[\d+m)*`;
const ROUTINE_LINE_START = new RegExp(
  String.raw`${COLOURS}(\d\d:\d\d:\d\d)${COLOURS} \[${COLOURS}(?:info|debug) *${COLOURS}\] ${COLOURS}(?!${INFO_EVENTS})[!-~]`,
  "y",
);

/** A routine line. Its text is decoded only on request, since decoding and masking are most of a line's cost. */
export class RoutineLine implements LogLine {
  constructor(
    readonly offset: number,
    readonly number: number,
    readonly timeOfDay: number,
    private readonly bytes: Buffer,
    private readonly start: number,
    private readonly end: number,
  ) {}

  get text(): string {
    return decodeLine(this.bytes, this.start, this.end);
  }
}

/**
 * Splits bytes into lines, and also returns the number of the next line. Of consecutive routine lines within one hour,
 * only the first and last are returned.
 */
export function splitLinesForScan(bytes: Buffer, offset: number, number: number): { lines: LogLine[]; next: number } {
  // In Latin-1 each byte is one character, so an index in the string is also one in the bytes.
  const characters = bytes.toString("latin1");
  const lines: LogLine[] = [];
  let [next, runHour, runLength] = [number, -1, 0];
  for (let at = 0; at < bytes.length; next++) {
    const newline = characters.indexOf("\n", at);
    const start = skipNulBytes(bytes, at);
    const end = newline === -1 ? bytes.length : newline;
    ROUTINE_LINE_START.lastIndex = at;
    const time = newline === -1 ? undefined : ROUTINE_LINE_START.exec(characters)?.[1];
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
    lines.push(new RoutineLine(offset + start, next, timeOfDay, bytes, start, end));
  }
  return { lines, next };
}
