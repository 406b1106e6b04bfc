// Parses the value in text such as `KEY=value` or `key: "value"`, as found in settings files, source code and shell
// commands. Evidence is often truncated or inside a JSON string, so closing quotes are optional and backslash escapes
// are allowed everywhere.
import type { Range } from "./spans";

export const QUOTE_CHAR_PATTERN = String.raw`\\{0,7}["'\x60]`;

/** Matches a quoted value. A quote followed by a space, `)`, `,` or `;` is skipped, since it ends an earlier string. */
const QUOTED_VALUE_PATTERN = String.raw`(?:SecretStr\()?[bfr]?(?<quote>${QUOTE_CHAR_PATTERN})(?![\s),;])(?<quoted>(?:(?!\k<quote>)(?:\\.|[^\n│…]))*)\k<quote>?`;
/** Matches an unquoted value, which ends at a space, an escaped line break or the next parameter, such as `&name=`. */
const UNQUOTED_VALUE_PATTERN = String.raw`(?<bare>(?:(?!\\{1,8}[nrt]|\\{0,7}["'\x60](?!\w)|[&;,][\w-]{1,40}=|</)[!-~])+|[^\s!-~│…，。][^\s│…，。]*)`;
const VALUE_PATTERN = new RegExp(`${QUOTED_VALUE_PATTERN}|${UNQUOTED_VALUE_PATTERN}`, "dy");

/**
 * Only this many characters of a value are read to decide whether it is a secret, so that a very long value that is no
 * secret costs little time.
 */
const VALUE_PREVIEW_LENGTH = 300;

export interface ParsedValue extends Range {
  /** The value's text, up to `VALUE_PREVIEW_LENGTH` characters. */
  text: string;
  quoted: boolean;
  /** The offset just after the value and any closing quote. */
  next: number;
}

function parseValueWithinLength(text: string, at: number, limit: number): ParsedValue | null {
  VALUE_PATTERN.lastIndex = 0;
  const match = VALUE_PATTERN.exec(text.slice(at, at + limit));
  const { quoted, bare } = match?.indices?.groups ?? {};
  const range = quoted ?? bare;
  if (!match || !range) return null;
  const start = at + range[0];
  let end = at + range[1];
  while (end > start && (bare ? /[,;:.)\]}]/ : /\s/).test(text.charAt(end - 1))) end--;
  return { start, end, text: text.slice(start, end), quoted: !bare, next: at + match[0].length };
}

/** Reads the value that starts at an offset, up to a few hundred characters. */
export const parseValueAt = (text: string, at: number): ParsedValue | null =>
  parseValueWithinLength(text, at, VALUE_PREVIEW_LENGTH);

/**
 * Returns a function that finds the end offset of a value, even one longer than `VALUE_PREVIEW_LENGTH`. If it is called
 * for values in left-to-right order, it scans no character twice.
 */
export function createValueEndFinder(text: string): (at: number, value: ParsedValue) => number {
  let reached = 0;
  return (at, { end, next }) => {
    if (next < at + VALUE_PREVIEW_LENGTH || next <= reached) return end;
    reached = parseValueWithinLength(text, at, text.length)?.end ?? end;
    return reached;
  };
}

/** Like `matchAll`, but faster on short texts, because it does not copy the pattern on each call. */
export function allMatches(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) matches.push(match);
  return matches;
}

/**
 * Replaces JSON's escaped line breaks and tabs (`\n`, `\t`) with the real characters. Each is padded with spaces to its
 * original length, so that offsets into the text stay valid.
 */
export const unescapeLineBreaks = (text: string): string =>
  text.replace(/\\{1,8}[nrt]|\r/g, (code) => (({ n: "\n", t: "\t" })[code.slice(-1)] ?? " ").padStart(code.length));
