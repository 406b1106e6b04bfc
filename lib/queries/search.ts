import type { Home } from "@/lib/hermit/homes";
import type { Scope } from "@/lib/hermit/scope";
import type { Hit, SearchResults } from "@/lib/search-index/hit";
import type { HitKind } from "@/lib/search-index/kinds";
import { type SearchQuery, search } from "@/lib/search-index/search";
import { idIn } from "@/lib/search-index/search-ids";
import { hitHref, hitLabel, lagText, piecesOf, summaryText } from "@/lib/search-index/wording";

const SUGGESTED = 8;
const HERMIT_ID = /^[a-z_]+_[0-9a-f]{12}/i;

interface SearchPage extends SearchResults {
  kind: HitKind | null;
  /** The other homes that have an id which this one lacks. */
  elsewhere: { home: string; hit: Hit }[];
}

export function searchHome({ home, t }: Scope, query: SearchQuery, homes: Home[] = []): SearchPage {
  const { text, kind } = query;
  const results = search(home, query, t);
  const others = HERMIT_ID.test(idIn(text) ?? "") && !results.counts.id ? homes.filter((other) => other !== home) : [];
  const elsewhere = others.flatMap((other) =>
    search(other, { text, kind: "id", limit: 1 }, t).hits.map((hit) => ({ home: other.name, hit })),
  );
  return { ...results, kind: kind ?? null, elsewhere };
}

/** What the palette shows, in the reader's words. */
export interface Suggestions {
  hits: { label: string; pieces: string[]; time: string | null; href: string }[];
  summary: string;
}

export function suggest({ home, t, now }: Scope, text: string, href: (path: string) => string): Suggestions {
  const results = search(home, { text, limit: SUGGESTED }, t);
  return {
    hits: results.hits.map((hit) => ({
      label: hit.outdated ? t("search.outdated") : hitLabel(t, hit),
      // A line of the palette is short, so the match comes early in it.
      pieces: piecesOf(hit).map((piece, n) =>
        n === 0 && hit.marks.length > 0 ? piece.replace(/^.{2,}(.{20})$/u, "…$1") : piece,
      ),
      time: hit.at === null ? null : t.moment(hit.at, now),
      href: href(hitHref(hit, text)),
    })),
    summary: results.lag ? lagText(t, results.lag) : summaryText(t, results),
  };
}
