import { links } from "@/lib/base/links";
import type { Home } from "@/lib/hermit/homes";
import { groupMemberId } from "@/lib/hermit/markup";
import type { ServiceScope } from "@/lib/hermit/scope";
import { foldForSearch } from "@/lib/search-index/fold";
import {
  formatHitCountSummary,
  formatIndexingProgress,
  hitHref,
  hitLabel,
  splitAtMatches,
} from "@/lib/search-index/format-results";
import type { Hit, SearchResults, SortableSearchHit } from "@/lib/search-index/hit";
import type { HitKind } from "@/lib/search-index/kinds";
import { containsAllTerms, findSnippet, parseTerms } from "@/lib/search-index/matching";
import { type SearchQuery, search } from "@/lib/search-index/search";
import { extractId } from "@/lib/search-index/search-ids";
import { readChatNames } from "@/lib/store/chat-names";
import { createChatAndPersonLabels } from "./chat-names";

const MAX_SUGGESTIONS = 8;
const LEADING_HERMIT_ID_PATTERN = /^[a-z_]+_[0-9a-f]{12}/i;

interface SearchPage extends SearchResults {
  kind: HitKind | null;
  /** Matches in other homes, when the query is an id that this home does not have. */
  elsewhere: { home: string; hit: Hit }[];
}

/**
 * Finds the chats and people whose names match the query. A chat with no name is shown under a generated label, such as
 * "Group …68d". Those labels are searched only if the query contains "…".
 */
function searchChatAndPersonNames({ home, t }: ServiceScope, text: string): SortableSearchHit[] {
  const terms = parseTerms(text);
  const isMatch = (name: string): boolean => containsAllTerms(foldForSearch(name), terms);
  const isLabel = text.includes("…");
  if (!isLabel && ![...readChatNames().values()].some(isMatch)) return [];
  const labels = createChatAndPersonLabels(home, t);
  const { chats, members } = labels.known();
  return [...chats, ...members].flatMap((id) => {
    const member = groupMemberId(id);
    if (!(isLabel || labels.isNamed(id)) || !isMatch(member ? labels.person(member) : labels.chat(id))) return [];
    const hit = { taskId: null, kind: "name" as const, href: links.conversation(id), at: null, source: null };
    const at = Number.MAX_SAFE_INTEGER - 1;
    return { at, key: id, kind: hit.kind, hit: () => ({ ...hit, ...findSnippet(labels.chat(id), terms) }) };
  });
}

export const searchIndexAndChatNames = (scope: ServiceScope, query: SearchQuery): SearchResults =>
  search(scope.home, query, scope.t, searchChatAndPersonNames(scope, query.text));

export function searchHome(scope: ServiceScope, query: SearchQuery, homes: Home[] = []): SearchPage {
  const { home, t } = scope;
  const { text, kind } = query;
  const results = searchIndexAndChatNames(scope, query);
  const others =
    LEADING_HERMIT_ID_PATTERN.test(extractId(text) ?? "") && !results.counts.id
      ? homes.filter((other) => other !== home)
      : [];
  const elsewhere = others.flatMap((other) =>
    search(other, { text, kind: "id", limit: 1 }, t).hits.map((hit) => ({ home: other.name, hit })),
  );
  return { ...results, kind: kind ?? null, elsewhere };
}

/** Search results for the command palette, in the user's language. */
export interface SearchSuggestions {
  hits: { label: string; pieces: string[]; time: string | null; href: string }[];
  summary: string;
}

export function suggestSearchHits(
  scope: ServiceScope,
  text: string,
  href: (path: string) => string,
): SearchSuggestions {
  const { t, now } = scope;
  const results = searchIndexAndChatNames(scope, { text, perExchange: 1, limit: MAX_SUGGESTIONS });
  return {
    hits: results.hits.map((hit) => ({
      label: hit.outdated ? t("search.outdated") : hitLabel(t, hit),
      // Lines in the command palette are short, so trim the text before the first match.
      pieces: splitAtMatches(hit).map((piece, n) =>
        n === 0 && hit.marks.length > 0 ? piece.replace(/^.{2,}(.{20})$/u, "…$1") : piece,
      ),
      time: hit.at === null ? null : t.moment(hit.at, now),
      href: href(hitHref(hit, text)),
    })),
    summary: results.lag ? formatIndexingProgress(t, results.lag) : formatHitCountSummary(t, results),
  };
}
