// Searches a text for a set of known strings, whole or truncated. Search time does not grow with the size of the set.
import { type Range, replaceRanges, TRUNCATION_PATTERN } from "./spans";
import { isEverydayWord } from "./words";

/** The fewest characters that count as a match. A shorter string is too likely to occur by chance. */
const MIN_MATCH_LENGTH = 6;
/**
 * The start of a known string matches at the end of any word if it has at least this many characters. A shorter start
 * matches only before a sign of truncation, such as `…`.
 */
const DISTINCT_PREFIX_LENGTH = 12;
/** The start of a known string matches regardless of what follows, if it has at least this many characters. */
const CERTAIN_PREFIX_LENGTH = 24;
/** The most known texts that are indexed under one prefix. */
const MAX_TEXTS_PER_PREFIX = 16;

const TRUNCATION_AT_OFFSET = new RegExp(TRUNCATION_PATTERN, "y");
const REST_OF_WORD = /[\w+/=-]*/y;

export function isTruncatedAt(text: string, at: number): boolean {
  TRUNCATION_AT_OFFSET.lastIndex = at;
  return TRUNCATION_AT_OFFSET.test(text);
}

function endOfWord(text: string, at: number): number {
  REST_OF_WORD.lastIndex = at;
  REST_OF_WORD.test(text);
  return REST_OF_WORD.lastIndex;
}

function commonPrefixLength(known: string, text: string, at: number): number {
  let length = 0;
  while (length < known.length && known[length] === text[at + length]) length++;
  return length;
}

/** Whether a match stands alone. One of only letters, or only digits, must not be part of a longer word or number. */
function isWholeWordMatch(text: string, start: number, end: number): boolean {
  const plain = [/^[a-z]+$/i, /^\d+$/].find((pattern) => pattern.test(text.slice(start, end)));
  const before = text[start - 2] === "\\" ? "" : text.charAt(start - 1);
  return !plain?.test(before) && !plain?.test(text.charAt(end));
}

/** Lists the forms in which a text may appear: unchanged, JSON-escaped and URL-encoded. */
export const escapedSpellings = (text: string): string[] => {
  const json = JSON.stringify(text).slice(1, -1);
  const ascii = json.replace(/[^\0-~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  return [...new Set([text, json, ascii, encodeURIComponent(text.toWellFormed())])];
};

/** A cheap hash of the prefix at an offset. It rules out most offsets without allocating a substring. */
const hashPrefixAt = (text: string, at: number): number =>
  (text.charCodeAt(at) * 1543 + text.charCodeAt(at + 2) * 97 + text.charCodeAt(at + MIN_MATCH_LENGTH - 1)) & 0xffff;

export class TextMatcher {
  private readonly hasHead = new Uint8Array(0x10000);
  private readonly whole = new Set<string>();
  private readonly byHead = new Map<string, string[]>();
  /**
   * Maps a fragment to its known text. A shell splits an unquoted `tea&cake22`, so `cake22` appears alone as a command.
   */
  private readonly byPiece = new Map<string, string>();

  add(known: string): void {
    if (this.whole.has(known)) return;
    this.whole.add(known);
    this.hasHead[hashPrefixAt(known, 0)] = 1;
    for (const piece of /^[!-~]+$/.test(known) ? known.split(/[&;|<>()]/).slice(1) : []) {
      if (!isEverydayWord(piece)) this.byPiece.set(piece, known);
    }
    for (let length = MIN_MATCH_LENGTH; length <= Math.min(known.length, CERTAIN_PREFIX_LENGTH); length++) {
      const candidates = this.byHead.get(known.slice(0, length));
      if (!candidates) this.byHead.set(known.slice(0, length), [known]);
      else if (candidates.length < MAX_TEXTS_PER_PREFIX) candidates.push(known);
    }
  }

  /**
   * Completes a prefix to the known text that begins with it. Returns the prefix itself if there is none, or several.
   */
  complete(head: string): string {
    const fuller = (this.byHead.get(head.slice(0, CERTAIN_PREFIX_LENGTH)) ?? []).filter((known) =>
      known.startsWith(head),
    );
    const longest = fuller.reduce((a, b) => (b.length > a.length ? b : a), head);
    return fuller.every((known) => longest.startsWith(known)) ? (this.byPiece.get(head) ?? longest) : head;
  }

  private endOfMatch(text: string, start: number): number | null {
    let match: number | null = null;
    for (let end = start + MIN_MATCH_LENGTH; end <= text.length; end++) {
      const head = text.slice(start, end);
      const candidates = this.byHead.get(head);
      if (!candidates) break;
      if (head.length === CERTAIN_PREFIX_LENGTH) {
        const shared = start + Math.max(...candidates.map((known) => commonPrefixLength(known, text, start)));
        return this.whole.has(text.slice(start, shared)) ? shared : endOfWord(text, shared);
      }
      // An everyday word at the end of a text is not taken for the truncated start of a known text.
      const isLastWord = end === text.length && isEverydayWord(head);
      const cut =
        (isTruncatedAt(text, end) && !isLastWord) ||
        (head.length >= DISTINCT_PREFIX_LENGTH && /[\s"']/.test(text.charAt(end)));
      if ((this.whole.has(head) || cut) && isWholeWordMatch(text, start, end)) match = end;
    }
    return match;
  }

  find(text: string): Range[] {
    if (this.byPiece.has(text)) return [{ start: 0, end: text.length }];
    const found: Range[] = [];
    for (let start = 0; this.byHead.size > 0 && start + MIN_MATCH_LENGTH <= text.length; start++) {
      const end = this.hasHead[hashPrefixAt(text, start)] ? this.endOfMatch(text, start) : null;
      if (end === null) continue;
      found.push({ start, end });
      start = end - 1;
    }
    return found;
  }

  replace(text: string, standIn: string): string {
    return replaceRanges(text, this.find(text), () => standIn);
  }
}
