// Formats search results as text and links, for both the pages and the command line.
import { withQuery } from "@/lib/base/links";
import type { Translator } from "@/lib/i18n/translator";
import type { Hit, SearchResults } from "./hit";
import type { HitKind, IndexLag } from "./kinds";

export const formatIndexingProgress = (t: Translator, { percent, problem }: IndexLag): string =>
  problem ? t("search.lag.stuck", { percent, problem }) : t("search.lag.building", { percent });

/**
 * Returns the label shown on a search hit. This is normally the hit's kind. If the hit matched an id, it is the type of
 * thing that has the id, such as a task or a receipt.
 */
export const hitLabel = (t: Translator, { kind, source }: Hit): string =>
  kind === "id" && source ? t.word("search.subject", source) : t(`search.kind.${kind}`);

export const countHits = ({ counts }: Pick<SearchResults, "counts">, kind?: HitKind): number =>
  kind ? (counts[kind] ?? 0) : Object.values(counts).reduce((sum, count) => sum + count, 0);

/** Splits an excerpt into alternating unmatched and matched text: elements 1, 3, 5… are the matches to highlight. */
export function splitAtMatches({ excerpt, marks }: Pick<Hit, "excerpt" | "marks">): string[] {
  const edges = [0, ...marks.flat()];
  return edges.map((start, n) => excerpt.slice(start, edges[n + 1]));
}

/** Formats the number of hits, and says that it is provisional if anything could not be searched. */
export const formatHitCountSummary = (t: Translator, results: SearchResults, kind?: HitKind): string =>
  t(results.lag || results.gaps.length > 0 ? "search.foundSoFar" : "search.found", {
    count: countHits(results, kind),
    query: results.query,
  });

/** Builds a hit's link, with the query to highlight and the part of the task to select. */
export function hitHref({ kind, href }: Hit, q: string): string {
  if (["id", "name", "exit", "log"].includes(kind)) return href;
  const part = kind === "message" || kind === "title" ? "asked" : "answer";
  return withQuery(href, { call: href.startsWith("/tasks/") ? part : null, q });
}
