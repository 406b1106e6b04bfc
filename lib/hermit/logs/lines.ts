import { decodeUtf8, type FileSlice } from "@/lib/base/files";
import { excerpt } from "@/lib/base/text";
import { maskHostSecrets } from "./host-secrets";
import type { LogLine } from "./marks";

export const MAX_LOG_LINE_LENGTH = 4000;
/** The most bytes of one log line that are decoded. A UTF-8 character takes up to four bytes. */
export const MAX_LINE_BYTES = MAX_LOG_LINE_LENGTH * 4;

const NUL_BLOCK = Buffer.alloc(4096);

/**
 * Returns the offset of the first byte at or after `start` that is not NUL. A log contains a run of NUL bytes when it
 * was truncated while a process was still writing to it.
 */
export function skipNulBytes(bytes: Buffer, start: number): number {
  let at = start;
  while (bytes[at] === 0 && NUL_BLOCK.equals(bytes.subarray(at, at + NUL_BLOCK.length))) at += NUL_BLOCK.length;
  while (bytes[at] === 0) at++;
  return at;
}

/** The text of the line between two offsets, with secrets masked, and truncated if it is long. */
export function decodeLine(bytes: Buffer, start: number, end: number): string {
  const raw = decodeUtf8(bytes.subarray(start, Math.min(end, start + MAX_LINE_BYTES)));
  const { text, cut } = excerpt(maskHostSecrets(raw).trimEnd(), MAX_LOG_LINE_LENGTH);
  return cut || end - start > MAX_LINE_BYTES ? `${text} […]` : text;
}

/**
 * Splits a slice of a log into lines, truncating long ones. `firstNumber` is the first line's number. If it is null,
 * the slice is assumed to begin mid-line, and that partial line is dropped.
 */
export function splitLines(
  { bytes, offset }: Pick<FileSlice, "bytes" | "offset">,
  firstNumber: number | null = offset === 0 ? 1 : null,
): LogLine[] {
  const lines: LogLine[] = [];
  let start = firstNumber !== null || bytes[0] === 0 ? 0 : bytes.indexOf(10) + 1 || bytes.length;
  while (start < bytes.length) {
    const newline = bytes.indexOf(10, start);
    const end = newline === -1 ? bytes.length : newline;
    const first = skipNulBytes(bytes, start);
    lines.push({
      offset: offset + first,
      number: firstNumber === null ? null : firstNumber + lines.length,
      text: decodeLine(bytes, first, end),
    });
    start = end + 1;
  }
  return lines;
}

export interface RepeatedLine extends LogLine {
  count: number;
}

/**
 * Collapses consecutive repeats of a line, or of a cycle of up to four lines, into one copy with a count. A retry loop
 * can write thousands of them. The line at byte offset `keep` always stays visible, because a link points to it.
 */
export function collapseRepeats(lines: LogLine[], keep?: number): RepeatedLine[] {
  const collapsed: RepeatedLine[] = [];
  const repeats = (start: number, period: number): number => {
    let end = start + period;
    while (end < lines.length && lines[end]?.offset !== keep && lines[end]?.text === lines[end - period]?.text) end++;
    return Math.floor((end - start) / period);
  };
  for (let start = 0; start < lines.length; ) {
    const period = [1, 2, 3, 4].find((length) => repeats(start, length) > 1) ?? 1;
    const count = repeats(start, period);
    for (const line of lines.slice(start, start + period)) collapsed.push({ ...line, count });
    start += period * count;
  }
  return collapsed;
}
