import type { Hit, SearchResults } from "@/lib/index/hit";
import { HIT_KINDS, type HitKind } from "@/lib/index/kinds";
import { search } from "@/lib/index/search";
import { hitLabel, lagText, piecesOf, summaryText } from "@/lib/index/wording";
import type { Context, Endpoints, Pages } from "../context";
import { choiceParam } from "../params";

const HITS_PER_PAGE = 40;
const SUGGESTED = 8;
const HERMIT_ID = /^\W*[a-z_]+_[0-9a-f]{12}/i;

interface SearchPage extends SearchResults {
  kind: HitKind | null;
  /** The other homes that have an id which this one lacks. */
  elsewhere: { home: string; hit: Hit }[];
}

function loadSearch({ home, query, settings, t }: Context): SearchPage {
  const text = query.q ?? "";
  const kind = choiceParam(query, "kind", HIT_KINDS);
  const results = search(home, { text, kind, before: query.before, limit: HITS_PER_PAGE }, t);
  const others = HERMIT_ID.test(text) && !results.counts.id ? settings.homes.filter((other) => other !== home) : [];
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

function suggest({ home, query, view, t, now }: Context): Suggestions {
  const results = search(home, { text: query.q ?? "", limit: SUGGESTED }, t);
  return {
    hits: results.hits.map((hit) => ({
      label: hitLabel(t, hit),
      pieces: piecesOf(hit),
      time: hit.at === null ? null : t.moment(hit.at, now),
      href: view.href(hit.href),
    })),
    summary: results.lag ? lagText(t, results.lag) : summaryText(t, results),
  };
}

export const pages = { "/search": loadSearch } satisfies Pages;

export const endpoints = {
  "GET /api/search/suggestions": (context) => Response.json(suggest(context)),
} satisfies Endpoints;
