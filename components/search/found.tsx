import type { ReactNode } from "react";
import type { Query, View } from "@/components/view";
import { QUERY_LIMIT } from "@/lib/search-index/kinds";
import { marksIn, type Terms, termsOf } from "@/lib/search-index/matching";
import { piecesOf } from "@/lib/search-index/wording";
import { Markdown } from "../kit/markdown";
import { Marked } from "./marked";

const MARK_LIMIT = 500;

/** Adds the search terms in the `q` parameter to a view, so that a page opened from a search can highlight them. */
export const withFound = (view: View, { q }: Query): View =>
  q ? { ...view, found: termsOf(q.slice(0, QUERY_LIMIT)) } : view;

/**
 * Text with the searched phrase highlighted. If the whole phrase does not occur, its separate words are highlighted.
 */
export function Found({ terms, text }: { terms: Terms | undefined; text: string }): ReactNode {
  if (!terms?.phrase) return text;
  const whole = marksIn(text, { ...terms, words: [terms.phrase] });
  const marks = whole.length > 0 ? whole : marksIn(text, terms);
  return <Marked pieces={piecesOf({ excerpt: text, marks: marks.slice(0, MARK_LIMIT) })} />;
}

/** Renders Markdown, unless it contains a search match: then its source is shown, with the match highlighted. */
export function FoundMarkdown({ view: { found }, text }: { view: View; text: string }): ReactNode {
  if (!found || marksIn(text, found).length === 0) return <Markdown text={text} />;
  return (
    <p className="whitespace-pre-wrap wrap-anywhere">
      <Found terms={found} text={text} />
    </p>
  );
}
