import { isPresent, toPage } from "@/lib/base/collections";
import { valueOr } from "@/lib/base/source";
import type { Home } from "@/lib/hermit/homes";
import { readLedgerOrThrow } from "@/lib/hermit/ledger/open";
import type { Translator } from "@/lib/i18n/translator";
import { readProblemNotes } from "@/lib/store/problem-notes";
import { getTaskIdsInChat } from "./chat-filter";
import { formatCursor, mergeRowsAfterCursor, parseCursor } from "./cursor";
import { type Index, withIndex } from "./file";
import type { Hit, SearchResults, SortableSearchHit } from "./hit";
import { DOCUMENT_KINDS, type HitKind } from "./kinds";
import { parseTerms } from "./matching";
import { tryReadAfterIndexCatchUp } from "./read";
import { recheckDocuments } from "./recheck";
import { countDocuments, countIncompleteDocuments, findDocuments, findHitsGroupedByTask } from "./search-documents";
import { describeUnsearchedFiles, readLogAndExitFilesForSearch, searchLogAndExitFiles } from "./search-files";
import { buildIdSearchHits, extractId, findMatchingIdsInLedger, MAX_ID_MATCHES } from "./search-ids";
import { findMemories } from "./search-memory";
import { searchProblemNotes } from "./search-notes";
import { countUnreadableArtifacts } from "./unread";

/** The number of matches at which a search switches to scanning newest first (see `DocumentFilter.isCommon`). */
const MIN_MATCHES_FOR_NEWEST_FIRST_SCAN = 2000;

export interface SearchQuery {
  text: string;
  kind?: HitKind;
  from?: number;
  to?: number;
  /** Limits the search to one chat, group member, job or webhook route. */
  chat?: string;
  taskId?: string;
  /** If set, hits are grouped by task, and each group shows up to this many matches. */
  perExchange?: number;
  /** The paging cursor: the `next` value from the previous page of results. */
  before?: string;
  limit: number;
}

/**
 * Searches a home. Matches on ids come first, along with `names`, the caller's matches on names of chats and people.
 * The time, chat and task filters do not apply to either. Other hits follow, newest first, with undated log lines last.
 */
export function search(home: Home, asked: SearchQuery, t: Translator, names: SortableSearchHit[] = []): SearchResults {
  const { text, kind, from, to, chat, taskId, perExchange, before, limit } = asked;
  const terms = parseTerms(text);
  const cursor = parseCursor(before);
  const query = text.trim();
  if (terms.words.length === 0) return { query, hits: [], requests: {}, counts: {}, next: null, lag: null, gaps: [] };

  const id = extractId(query);
  const { value, lag, gaps } = tryReadAfterIndexCatchUp(home, t, () => {
    const { inLedger, memories, taskIds } = readLedgerOrThrow(
      home,
      (ledger) => ({
        inLedger: id ? findMatchingIdsInLedger(ledger, id) : [],
        memories: findMemories(ledger, terms),
        taskIds: taskId ? [taskId] : chat ? getTaskIdsInChat(ledger, chat) : undefined,
      }),
      { inLedger: [], memories: [], taskIds: undefined },
    );
    const filter = { terms, kind, from, to, taskIds, chat: taskId ? undefined : chat };
    const find = (index: Index, isCommon: boolean): SortableSearchHit[] =>
      perExchange
        ? findHitsGroupedByTask(index, { ...filter, isCommon }, cursor, { limit: limit + 1, shown: perExchange })
        : findDocuments(index, { ...filter, isCommon }, cursor, limit + 1);
    return withIndex(home, (index) => {
      const counted = countDocuments(index, filter);
      const wanted = DOCUMENT_KINDS.reduce(
        (sum, name) => sum + (name === (kind ?? name) ? (counted[name] ?? 0) : 0),
        0,
      );
      return {
        ids: id ? buildIdSearchHits(index, id, inLedger) : [],
        documents: wanted > 0 ? find(index, wanted >= MIN_MATCHES_FOR_NEWEST_FIRST_SCAN) : [],
        counted,
        memories: taskIds ? memories.filter(({ hit }) => taskIds.includes(hit().taskId ?? "")) : memories,
        unread: countUnreadableArtifacts(index, "call") + countUnreadableArtifacts(index, "plan"),
        cut: countIncompleteDocuments(index, "cut"),
        lost: countIncompleteDocuments(index, "lost"),
      };
    });
  });
  const { ids = [], documents = [], counted = {}, memories = [], cut = 0, lost = 0, unread = 0 } = value ?? {};
  const files = chat || taskId ? [] : readLogAndExitFilesForSearch(home);
  const notes = readProblemNotes(home);
  const fixes = chat || taskId ? [] : searchProblemNotes(valueOr(notes, []), terms);
  const unindexed = [...memories, ...fixes, ...searchLogAndExitFiles(files, terms)];
  const hasRange = from !== undefined || to !== undefined;
  const undated = hasRange ? unindexed.filter((one) => one.kind === "log").length : 0;
  const isInRange = (one: SortableSearchHit): boolean =>
    one.kind !== "log" && one.at >= (from ?? 0) && one.at <= (to ?? Infinity);
  const others = [...ids.slice(0, MAX_ID_MATCHES), ...names, ...(hasRange ? unindexed.filter(isInRange) : unindexed)];

  const counts: SearchResults["counts"] = { ...counted };
  for (const { kind } of others) counts[kind] = (counts[kind] ?? 0) + 1;
  const wanted = others.filter((other) => !kind || other.kind === kind);
  const { rows, next } = toPage(
    mergeRowsAfterCursor<SortableSearchHit>([...documents, ...wanted], cursor),
    limit,
    formatCursor,
  );
  const { outdated, requests } = recheckDocuments(
    home,
    rows.flatMap((row) => [row, ...(row.exchange?.others ?? [])]).flatMap(({ documentId }) => documentId ?? []),
  );
  const toHit = ({ hit, documentId = -1, exchange }: SortableSearchHit): Hit => ({
    ...hit(),
    ...(outdated.has(documentId) && { outdated: true }),
    ...(exchange && { exchange: { others: exchange.others.map(toHit), more: exchange.more } }),
  });
  return {
    query,
    hits: rows.map(toHit),
    requests,
    counts,
    next,
    lag,
    gaps: [
      ...gaps,
      outdated.size > 0 && t("search.gap.outdated", { count: outdated.size }),
      ids.length > MAX_ID_MATCHES && t("search.gap.ids", { limit: MAX_ID_MATCHES }),
      undated > 0 && t("search.gap.undated", { count: undated }),
      cut > 0 && t("search.gap.texts", { count: cut }),
      lost > 0 && t("search.gap.answers", { count: lost }),
      unread > 0 && t("search.gap.artifacts", { count: unread }),
      notes.state === "unreadable" && t("source.unreadable", { file: "console.db", cause: notes.cause }),
      ...describeUnsearchedFiles(files, t),
    ].filter(isPresent),
  };
}
