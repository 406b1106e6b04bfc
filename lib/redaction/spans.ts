export type SecretKind = "key" | "token" | "password" | "secret" | "private-key" | "url" | "ticket" | "custom";

export interface Range {
  start: number;
  end: number;
}

export interface SecretSpan extends Range {
  kind: SecretKind;
  /** The name of the setting, header, option or column whose value is this secret, if any. */
  name?: string;
}

/** Matches a redactor's placeholder, `[masked-1a2b3c4d]`, and the plain `[masked]` that the log readers write. */
export const MASK_PLACEHOLDER_PATTERN = String.raw`\[masked(?:-[0-9a-f]{8})?\]`;

/** Replaces placeholders with NUL characters of the same length, so that no search matches inside one. */
export const blankOutMaskPlaceholders = (text: string): string =>
  text.replace(new RegExp(MASK_PLACEHOLDER_PATTERN, "g"), ({ length }) => "\0".repeat(length));

/**
 * Matches the signs that the preceding text may have been truncated: an ellipsis, the ` images=N` that follows a
 * shortened message in Hermit's log, or the end of the text.
 */
export const TRUNCATION_PATTERN = String.raw`…|\.\.\.| \[…\]| images=\d|$`;

export const textAt = (text: string, { start, end }: Range): string => text.slice(start, end);

export function shiftRange<T extends Range>(range: T, by: number): T {
  return { ...range, start: range.start + by, end: range.end + by };
}

/** Sorts ranges and merges those that overlap. A merged range keeps the other fields of the first. */
export function mergeOverlappingRanges<T extends Range>(ranges: T[]): T[] {
  const merged: T[] = [];
  for (const range of ranges.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const last = merged.at(-1);
    if (last && range.start < last.end) last.end = Math.max(last.end, range.end);
    else merged.push({ ...range });
  }
  return merged;
}

export function replaceRanges<T extends Range>(text: string, ranges: T[], standIn: (range: T) => string): string {
  let [result, position] = ["", 0];
  for (const range of mergeOverlappingRanges(ranges)) {
    result += text.slice(position, range.start) + standIn(range);
    position = range.end;
  }
  return result + text.slice(position);
}
