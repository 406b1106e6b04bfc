import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { SECOND } from "@/lib/base/durations";
import type { Home } from "@/lib/hermit/homes";
import type { ServiceScope } from "@/lib/hermit/scope";
import { redactOutgoingValue } from "@/lib/queries/redacted";
import { isIndexBuilding } from "@/lib/queries/report/calls";
import { searchHome } from "@/lib/queries/search";
import { foldForSearch } from "@/lib/search-index/fold";
import { formatIndexingProgress } from "@/lib/search-index/format-results";
import type { Hit } from "@/lib/search-index/hit";
import { HIT_KINDS, MAX_QUERY_LENGTH } from "@/lib/search-index/kinds";
import { containsAllTerms, findSnippet, parseTerms } from "@/lib/search-index/matching";
import type { SearchQuery } from "@/lib/search-index/search";
import { readFullTextsForHit } from "@/lib/search-index/whole-texts";
import {
  attributeErrorsToArgument,
  CURSOR_DESCRIPTION,
  defineTool,
  HOME_ARGUMENT,
  LIMIT_ARGUMENT,
  parseRangeArguments,
  resolveServiceFromArguments,
  TIME_RANGE_ARGUMENTS,
  toIsoTime,
} from "../tool";

/**
 * The longest, in milliseconds, that an MCP call waits for indexing or goes on searching. MCP clients time out after
 * about a minute.
 */
const MAX_INDEX_WAIT = 20 * SECOND;

export async function waitForIndex(home: Home): Promise<void> {
  const until = Date.now() + MAX_INDEX_WAIT;
  while (isIndexBuilding(home) && Date.now() < until) await sleep(200);
}

interface SearchResultPage {
  hits: (Pick<Hit, "taskId" | "kind" | "source" | "href" | "excerpt" | "outdated"> & { at: string | null })[];
  next: string | null;
  gaps: string[];
  incomplete: string | null;
}

async function searchAndRedactPage(scope: ServiceScope, query: SearchQuery): Promise<SearchResultPage> {
  const { home, t } = scope;
  const found = attributeErrorsToArgument("before", () => searchHome(scope, query));
  // Redact the full text of each hit, and cut a new excerpt from the result. Redacting only the excerpt could miss a
  // secret whose label, such as `password=`, lies outside the excerpt.
  const wholes = await redactOutgoingValue(
    found.hits.map((hit) => ({ taskId: hit.taskId, texts: readFullTextsForHit(home, hit) })),
    [home],
  );
  const terms = parseTerms(query.text);
  const hits = found.hits.flatMap(({ taskId, kind, at, source, href, excerpt, outdated }, n) => {
    const whole = wholes[n]?.texts.find((candidate) => containsAllTerms(foldForSearch(candidate), terms));
    // Drop a hit that no longer matches after redaction, since it matched only inside a secret.
    if (kind !== "id" && whole === undefined) return [];
    const shown = whole === undefined ? excerpt : findSnippet(whole, terms).excerpt;
    return [{ taskId, kind, at: toIsoTime(at), source, href, excerpt: shown, outdated }];
  });
  return { hits, next: found.next, gaps: found.gaps, incomplete: found.lag && formatIndexingProgress(t, found.lag) };
}

export const tools = {
  search: defineTool(
    "Finds text or an id in messages, answers, commands, output, errors, exit records and logs. Every word must occur. Log lines have no date, so `from` and `to` leave them out.",
    {
      query: z.string().trim().min(1).max(MAX_QUERY_LENGTH),
      ...HOME_ARGUMENT,
      kind: z.enum(HIT_KINDS).optional(),
      ...TIME_RANGE_ARGUMENTS,
      ...LIMIT_ARGUMENT,
      before: z.string().optional().describe(CURSOR_DESCRIPTION),
    },
    async (input, session) => {
      const scope = resolveServiceFromArguments(session, input);
      const { query: text, kind, before, limit } = input;
      const query = { text, kind, limit, ...parseRangeArguments(session, input) };
      await waitForIndex(scope.home);
      let page = await searchAndRedactPage(scope, { ...query, before });
      // Skip pages whose hits were all dropped for matching only inside secrets. An empty page with a `next` cursor
      // would tell the client that a secret it guessed exists.
      for (const until = Date.now() + MAX_INDEX_WAIT; page.hits.length === 0 && page.next && Date.now() < until; ) {
        page = await searchAndRedactPage(scope, { ...query, before: page.next });
      }
      return page;
    },
  ),
};
