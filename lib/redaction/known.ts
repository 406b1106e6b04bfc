// Searches a text for a set of known strings, whole or truncated. Search time does not grow with the size of the set.
import { type Range, replaceRanges, TRUNCATION_PATTERN } from "./spans";
import { isEverydayWord } from "./words";

/** The fewest characters that count as a match. A shorter string is too likely to occur by chance. */
const MIN_MATCH_LENGTH = 6;
/**
 * If a text has at least this many leading characters of a secret, followed by a space or a quote, they count as a
 * truncated copy of the secret. A shorter prefix counts only if a sign of truncation, such as `…`, follows it.
 */
const MIN_PREFIX_LENGTH_AT_WORD_END = 12;
/** If a text has at least this many leading characters of a secret, they count as a match whatever follows them. */
const MIN_PREFIX_LENGTH_ANYWHERE = 24;
/**
 * The strings to search for are indexed by their prefixes. Each prefix lists at most this many, to keep searches fast.
 */
const MAX_TEXTS_PER_PREFIX = 16;

const STICKY_TRUNCATION_PATTERN = new RegExp(TRUNCATION_PATTERN, "y");
const REST_OF_WORD = /[\w+/=-]*/y;

export function isTruncatedAt(text: string, at: number): boolean {
  STICKY_TRUNCATION_PATTERN.lastIndex = at;
  return STICKY_TRUNCATION_PATTERN.test(text);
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

/**
 * Whether the match from `start` to `end` is not just part of a longer word or number. A match of only letters must
 * have no letter beside it, and a match of only digits no digit. Any other match passes.
 */
function isWholeWordMatch(text: string, start: number, end: number): boolean {
  const plain = [/^[a-z]+$/i, /^\d+$/].find((pattern) => pattern.test(text.slice(start, end)));
  const before = text[start - 2] === "\\" ? "" : text.charAt(start - 1);
  return !plain?.test(before) && !plain?.test(text.charAt(end));
}

/** Lists the forms in which a text may appear: unchanged, JSON-escaped and URL-encoded. */
export const listEscapedForms = (text: string): string[] => {
  const json = JSON.stringify(text).slice(1, -1);
  const ascii = json.replace(/[^\0-~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  return [...new Set([text, json, ascii, encodeURIComponent(text.toWellFormed())])];
};

/**
 * Hashes three of the characters that start at offset `at`. A search uses this to rule out most offsets cheaply,
 * without allocating a substring.
 */
const hashPrefixAt = (text: string, at: number): number =>
  (text.charCodeAt(at) * 1543 + text.charCodeAt(at + 2) * 97 + text.charCodeAt(at + MIN_MATCH_LENGTH - 1)) & 0xffff;

export class KnownStringMatcher {
  private readonly hasHead = new Uint8Array(0x10000);
  private readonly whole = new Set<string>();
  private readonly byHead = new Map<string, string[]>();
  /**
   * Maps the part of a secret after a shell operator to the whole secret. For example, a shell splits the unquoted
   * password `tea&cake22` at `&`, so `cake22` is recorded as a command by itself, and must be masked too.
   */
  private readonly byPiece = new Map<string, string>();

  add(known: string): void {
    if (this.whole.has(known)) return;
    this.whole.add(known);
    this.hasHead[hashPrefixAt(known, 0)] = 1;
    for (const piece of /^[!-~]+$/.test(known) ? known.split(/[&;|<>()]/).slice(1) : []) {
      if (!isEverydayWord(piece)) this.byPiece.set(piece, known);
    }
    for (let length = MIN_MATCH_LENGTH; length <= Math.min(known.length, MIN_PREFIX_LENGTH_ANYWHERE); length++) {
      const candidates = this.byHead.get(known.slice(0, length));
      if (!candidates) this.byHead.set(known.slice(0, length), [known]);
      else if (candidates.length < MAX_TEXTS_PER_PREFIX) candidates.push(known);
    }
  }

  /**
   * Returns the full string, among those passed to `add`, that begins with `head`. Returns `head` unchanged if no
   * string does, or if several different ones do.
   */
  complete(head: string): string {
    const fuller = (this.byHead.get(head.slice(0, MIN_PREFIX_LENGTH_ANYWHERE)) ?? []).filter((known) =>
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
      if (head.length === MIN_PREFIX_LENGTH_ANYWHERE) {
        const shared = start + Math.max(...candidates.map((known) => commonPrefixLength(known, text, start)));
        return this.whole.has(text.slice(start, shared)) ? shared : endOfWord(text, shared);
      }
      // The end of a text normally counts as a truncation. Make an exception if the text ends in a common word, which
      // may equal the start of a secret by chance.
      const isLastWord = end === text.length && isEverydayWord(head);
      const cut =
        (isTruncatedAt(text, end) && !isLastWord) ||
        (head.length >= MIN_PREFIX_LENGTH_AT_WORD_END && /[\s"']/.test(text.charAt(end)));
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
