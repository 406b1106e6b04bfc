import { and, count, desc, eq, inArray, min, not, notInArray, or, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { sumBy, uniq } from "es-toolkit";
import { groupBy } from "@/lib/base/collections";
import { links } from "@/lib/base/links";
import { inTimeRange } from "@/lib/base/sqlite";
import { type CursorPosition, olderThanCursorSql } from "./cursor";
import type { Index } from "./file";
import type { SortableSearchHit } from "./hit";
import { DOCUMENT_KINDS, type DocumentKind } from "./kinds";
import { buildSnippet, type SearchTerms, SNIPPET_CHARACTER_LIMITS, snippetWindowLength } from "./matching";
import { documents } from "./tables";
import { valuesSubquery } from "./write-step";

/** The most trigrams used in one search. Using more would hardly narrow the candidates further. */
const MAX_TRIGRAMS = 24;
/**
 * How many matches to fetch for each task wanted on a page. Most tasks have fewer matches than this, so one query
 * usually finds enough different tasks to fill the page.
 */
const MATCHES_TO_FETCH_PER_TASK = 6;
/** The kinds of document, most informative first, for choosing which of a task's matches to show. */
const KINDS_BY_RELEVANCE: DocumentKind[] = ["message", "answer", "error", "command", "output", "plan", "title"];

function splitIntoTrigrams(word: string): string[] {
  const characters = [...word];
  return characters.slice(2).map((_, at) => characters.slice(at, at + 3).join(""));
}

const wordConditionsSql = ({ words }: SearchTerms): SQL[] =>
  words.map((word) => sql`instr(${documents.folded}, ${word})`);

/**
 * Builds the SQL condition for the search terms. The trigram index finds candidates, and `instr` confirms them. Words
 * shorter than three characters have no trigrams, so they need a scan.
 */
function containsTermsSql(terms: SearchTerms): SQL | undefined {
  const all = uniq(terms.words.flatMap(splitIntoTrigrams));
  const spread = all.filter((_, n) => n % Math.ceil(all.length / MAX_TRIGRAMS) === 0);
  const match = spread.map((trigram) => `"${trigram.replaceAll('"', '""')}"`).join(" ");
  return and(
    match ? sql`${documents.id} in (select rowid from trigrams where trigrams match ${match})` : undefined,
    ...wordConditionsSql(terms),
  );
}

export interface DocumentFilter {
  terms: SearchTerms;
  kind?: string;
  from?: number;
  to?: number;
  /** If set, only the documents of these tasks match, along with any messages in `chat` that belong to no task. */
  taskIds?: string[];
  chat?: string;
  /**
   * True if the query has so many matches that scanning newest first is faster than sorting all the trigram candidates.
   */
  isCommon?: boolean;
}

/** Builds the SQL condition for every part of the filter except the search terms: kind, time range, tasks and chat. */
function nonTextFilterSql({ kind, taskIds, chat, ...range }: DocumentFilter): SQL | undefined {
  const page = chat && links.conversation(chat);
  return and(
    kind ? sql`${documents.kind} = ${kind}` : undefined,
    inTimeRange(documents.at, range),
    taskIds &&
      or(
        // The unary + stops SQLite from choosing the index on `owner` over the trigram or time index.
        sql`+${documents.owner} in ${valuesSubquery(taskIds)}`,
        page ? sql`(${documents.href} = ${page} or instr(${documents.href}, ${`${page}%3A`}) = 1)` : undefined,
      ),
  );
}

const documentFilterSql = (filter: DocumentFilter): SQL | undefined =>
  and(
    nonTextFilterSql(filter),
    ...(filter.isCommon ? wordConditionsSql(filter.terms) : [containsTermsSql(filter.terms)]),
  );

/** Counts the matching documents of each kind. It uses one column per kind, since GROUP BY would sort every match. */
export function countDocuments(index: Index, filter: DocumentFilter): Partial<Record<DocumentKind, number>> {
  const columns = DOCUMENT_KINDS.map((kind) => [kind, sql`count(*) filter (where ${documents.kind} = ${kind})`]);
  const ofAnyKind = documentFilterSql({ ...filter, kind: undefined });
  const counts = index.select(Object.fromEntries(columns)).from(documents).where(ofAnyKind).get();
  return Object.fromEntries(Object.entries(counts ?? {}).filter(([, count]) => count));
}

export const countIncompleteDocuments = (index: Index, lack: "cut" | "lost"): number =>
  index.select({ count: count() }).from(documents).where(eq(documents.lack, lack)).get()?.count ?? 0;

function readHitsWithExcerpts(index: Index, terms: SearchTerms, ids: number[] | SQLWrapper): SortableSearchHit[] {
  const { id, at, key, taskId, href, folded, text } = documents;
  const found = sql`coalesce(nullif(instr(${folded}, ${terms.phrase}), 0), instr(${folded}, ${terms.words[0]}))`;
  const start = sql<number>`max(1, ${found} - ${SNIPPET_CHARACTER_LIMITS.before})`;
  const window = sql<string>`substr(${text}, ${start}, ${snippetWindowLength(terms)})`;
  return index
    .select({ id, at, key, taskId, href, kind: documents.kind, start, window })
    .from(documents)
    .where(inArray(id, ids))
    .all()
    .map(({ id, at, key, taskId, kind, href, start, window }) => ({
      documentId: id,
      at,
      key,
      kind,
      hit: () => ({
        taskId,
        kind,
        ...buildSnippet(window, start === 1, terms, kind === "answer" || kind === "plan"),
        href,
        at,
        source: null,
      }),
    }));
}

/** Returns a page of the matching documents, newest first. */
export function findDocuments(
  index: Index,
  filter: DocumentFilter,
  cursor: CursorPosition | undefined,
  limit: number,
): SortableSearchHit[] {
  const { id, at, key } = documents;
  const newest = index
    .select({ id })
    .from(documents)
    .where(and(olderThanCursorSql(documents, cursor), documentFilterSql(filter)))
    .orderBy(desc(at), desc(key))
    .limit(limit);
  return readHitsWithExcerpts(index, filter.terms, newest);
}

/**
 * Returns the time and key of the newest match in each task, treating a message without a task as a task of its own.
 * Tasks that were listed on earlier pages, before `cursor`, are skipped.
 */
function newestMatchPerTaskOrMessage(
  index: Index,
  filter: DocumentFilter,
  cursor: CursorPosition | undefined,
  limit: number,
) {
  const { owner, at, key } = documents;
  const older = olderThanCursorSql(documents, cursor);
  const listed =
    older &&
    index
      .select({ owner })
      .from(documents)
      .where(and(not(older), documentFilterSql(filter)));
  const newest = new Map<string, CursorPosition>();
  for (let after = cursor; ; ) {
    const isNew = and(listed && notInArray(owner, listed), notInArray(owner, valuesSubquery(newest.keys())));
    const matches = index
      .select({ owner, at, key })
      .from(documents)
      .where(and(olderThanCursorSql(documents, after), isNew, documentFilterSql(filter)))
      .orderBy(desc(at), desc(key))
      .limit(limit * MATCHES_TO_FETCH_PER_TASK)
      .all();
    for (const match of matches) if (newest.size < limit && !newest.has(match.owner)) newest.set(match.owner, match);
    if (newest.size === limit || matches.length < limit * MATCHES_TO_FETCH_PER_TASK) return newest;
    after = matches.at(-1);
  }
}

/**
 * Returns one result per task, ordered by the task's newest match. A result holds the first match from each kind of
 * document, most relevant kind first. `shown` is the most matches that one result may hold.
 */
export function findHitsGroupedByTask(
  index: Index,
  filter: DocumentFilter,
  cursor: CursorPosition | undefined,
  { limit, shown }: { limit: number; shown: number },
): SortableSearchHit[] {
  const { owner, kind, id } = documents;
  const newest = newestMatchPerTaskOrMessage(index, filter, cursor, limit);
  const kinds = index
    .select({ owner, kind, first: min(id).mapWith(Number), matches: count() })
    .from(documents)
    .where(
      and(inArray(owner, valuesSubquery(newest.keys())), nonTextFilterSql(filter), ...wordConditionsSql(filter.terms)),
    )
    .groupBy(owner, kind)
    .all()
    .sort((a, b) => KINDS_BY_RELEVANCE.indexOf(a.kind) - KINDS_BY_RELEVANCE.indexOf(b.kind));
  const owners = [...groupBy(kinds, (row) => row.owner)].map(([name, own]) => ({
    place: newest.get(name) as CursorPosition,
    ids: own.slice(0, shown).map(({ first }) => first),
    matches: sumBy(own, ({ matches }) => matches),
  }));
  const found = readHitsWithExcerpts(
    index,
    filter.terms,
    owners.flatMap(({ ids }) => ids),
  );
  return owners.flatMap(({ place, ids, matches }) => {
    const [best, ...others] = ids.flatMap((wanted) => found.filter(({ documentId }) => documentId === wanted));
    return best ? { ...best, at: place.at, key: place.key, exchange: { others, more: matches - ids.length } } : [];
  });
}
