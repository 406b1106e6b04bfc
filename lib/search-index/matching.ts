// Matches text against a search query, and builds excerpts. A text matches if it contains every word of the query as a
// substring. There are no operators or wildcards.
import { uniq } from "es-toolkit";
import { withoutMarkdown } from "@/lib/base/text";
import { Failure } from "@/lib/i18n/failure";
import { foldForSearch, toSearchableText } from "./fold";
import { MAX_QUERY_LENGTH } from "./kinds";

/** The size of an excerpt, in characters: `before` is the context shown before the match, and `size` is the total. */
export const SNIPPET_CHARACTER_LIMITS = { before: 60, size: 240 };

export interface SearchTerms {
  /** The whole query, normalised by `foldForSearch`. If a text contains it, the excerpt shows that match. */
  phrase: string;
  /** The query's separate words, longest first. */
  words: string[];
}

export function parseTerms(query: string): SearchTerms {
  if (query.length > MAX_QUERY_LENGTH) throw new Failure("too-large", "search.error.long", { limit: MAX_QUERY_LENGTH });
  const words = foldForSearch(toSearchableText(query)).split(/\s+/).filter(Boolean);
  return { phrase: words.join(" "), words: uniq(words).sort((a, b) => b.length - a.length) };
}

export const containsAllTerms = (folded: string, { words }: SearchTerms): boolean =>
  words.every((word) => folded.includes(word));

export interface Snippet {
  excerpt: string;
  /** The ranges of `excerpt` that match the query's words. They are in order, and adjacent ranges are merged. */
  marks: [start: number, end: number][];
}

export function findMatchRanges(text: string, { words }: SearchTerms): Snippet["marks"] {
  const folded = foldForSearch(text);
  const marked = new Array<boolean>(text.length).fill(false);
  for (const word of words) {
    for (let at = folded.indexOf(word); at >= 0; at = folded.indexOf(word, at + 1))
      marked.fill(true, at, at + word.length);
  }
  const starts = marked.flatMap((on, at) => (on && !marked[at - 1] ? [at] : []));
  return starts.map((start) => [start, marked.includes(false, start) ? marked.indexOf(false, start) : text.length]);
}

/**
 * Builds a one-line excerpt from `window`, a slice of the full text. The caller slices one character more than will be
 * shown, so that this function can tell whether to end the excerpt with an ellipsis.
 */
export function buildSnippet(window: string, atStart: boolean, terms: SearchTerms, isMarkdown = false): Snippet {
  const characters = [...window.toWellFormed()];
  const size = snippetWindowLength(terms) - 1;
  const raw = characters.slice(0, size).join("");
  const bare = isMarkdown ? withoutMarkdown(raw) : raw;
  // Keep the Markdown if stripping it would hide the match, as when the match is in a link's URL.
  const hidesMatch = terms.words.some(
    (word) => foldForSearch(raw).includes(word) && !foldForSearch(bare).includes(word),
  );
  const line = (hidesMatch ? raw : bare).replace(/\s+/g, " ").trim();
  const excerpt = `${atStart ? "" : "…"}${line}${characters.length > size ? "…" : ""}`;
  return { excerpt, marks: findMatchRanges(excerpt, terms) };
}

export const snippetWindowLength = ({ phrase }: SearchTerms): number =>
  Math.max(SNIPPET_CHARACTER_LIMITS.size, phrase.length + 2 * SNIPPET_CHARACTER_LIMITS.before) + 1;

/** Finds the search terms in a text, and returns an excerpt around the match. */
export function findSnippet(text: string, terms: SearchTerms): Snippet {
  const folded = foldForSearch(text);
  const found = folded.indexOf(folded.includes(terms.phrase) ? terms.phrase : (terms.words[0] ?? ""));
  const start = Math.max(0, found - SNIPPET_CHARACTER_LIMITS.before);
  const window = text.slice(start, start + 2 * snippetWindowLength(terms)).replace(/^[\udc00-\udfff]/, "");
  return buildSnippet(window, start === 0, terms);
}
