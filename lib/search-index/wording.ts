// How pages and the command line word a search.
import { withQuery } from "@/lib/base/links";
import type { Translator } from "@/lib/i18n/translator";
import type { Hit, SearchResults } from "./hit";
import type { HitKind, Lag } from "./kinds";

export const lagText = (t: Translator, { percent, problem }: Lag): string =>
  problem ? t("search.lag.stuck", { percent, problem }) : t("search.lag.building", { percent });

/** For an id, what it names. */
export const hitLabel = (t: Translator, { kind, source }: Hit): string =>
  kind === "id" && source ? t.word("search.subject", source) : t(`search.kind.${kind}`);

export const totalOf = ({ counts }: Pick<SearchResults, "counts">, kind?: HitKind): number =>
  kind ? (counts[kind] ?? 0) : Object.values(counts).reduce((sum, count) => sum + count, 0);

/** An excerpt in pieces. The odd ones are matches. */
export function piecesOf({ excerpt, marks }: Pick<Hit, "excerpt" | "marks">): string[] {
  const edges = [0, ...marks.flat()];
  return edges.map((start, n) => excerpt.slice(start, edges[n + 1]));
}

/** “Nothing matches” is said plainly only if everything was searched. */
export const summaryText = (t: Translator, results: SearchResults, kind?: HitKind): string =>
  t(results.lag || results.gaps.length > 0 ? "search.foundSoFar" : "search.found", {
    count: totalOf(results, kind),
    query: results.query,
  });

/** Where a hit leads, with the words to mark there and the part of a task to open on. */
export function hitHref({ kind, href }: Hit, q: string): string {
  if (["id", "name", "exit", "log"].includes(kind)) return href;
  const part = kind === "message" || kind === "title" ? "asked" : "answer";
  return withQuery(href, { call: href.startsWith("/tasks/") ? part : null, q });
}
