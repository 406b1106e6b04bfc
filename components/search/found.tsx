import type { ReactNode } from "react";
import type { Query, View } from "@/components/view";
import { splitAtMatches } from "@/lib/search-index/format-results";
import { MAX_QUERY_LENGTH } from "@/lib/search-index/kinds";
import { findMatchRanges, parseTerms, type SearchTerms } from "@/lib/search-index/matching";
import { Markdown } from "../kit/markdown";
import { HighlightedExcerpt } from "./marked";

const MAX_HIGHLIGHTS = 500;

/** Adds the search terms in the `q` parameter to a view, so that a page opened from a search can highlight them. */
export const withSearchTerms = (view: View, { q }: Query): View =>
  q ? { ...view, found: parseTerms(q.slice(0, MAX_QUERY_LENGTH)) } : view;

/**
 * Text with the searched phrase highlighted. If the whole phrase does not occur, its separate words are highlighted.
 */
export function HighlightedText({ terms, text }: { terms: SearchTerms | undefined; text: string }): ReactNode {
  if (!terms?.phrase) return text;
  const whole = findMatchRanges(text, { ...terms, words: [terms.phrase] });
  const marks = whole.length > 0 ? whole : findMatchRanges(text, terms);
  return <HighlightedExcerpt pieces={splitAtMatches({ excerpt: text, marks: marks.slice(0, MAX_HIGHLIGHTS) })} />;
}

/** Renders Markdown, unless it contains a search match: then its source is shown, with the match highlighted. */
export function HighlightedMarkdown({ view: { found }, text }: { view: View; text: string }): ReactNode {
  if (!found || findMatchRanges(text, found).length === 0) return <Markdown text={text} />;
  return (
    <p className="whitespace-pre-wrap wrap-anywhere">
      <HighlightedText terms={found} text={text} />
    </p>
  );
}
