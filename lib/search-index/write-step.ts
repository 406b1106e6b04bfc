import { getTableColumns, getTableName, gte, inArray, max, sql } from "drizzle-orm";
import type { SQLiteTable } from "drizzle-orm/sqlite-core";
import type { Home } from "@/lib/hermit/homes";
import { firstSeqOfEventBlock } from "@/lib/hermit/ledger/events";
import { saveGroupChatSecretLeaks } from "@/lib/store/secrets";
import type { IndexRowsByTable, TaskResumeBookmark } from "./entries";
import type { Index } from "./file";
import type { IndexingStepResult } from "./read-step";
import {
  actions,
  artifactSpans,
  auditedCalls,
  bookmarks,
  documents,
  eventTimes,
  exposures,
  fileChanges,
  type IndexPosition,
  progress,
  recalls,
  subjects,
  timelineRows,
  unread,
} from "./tables";

const INDEX_ENTRY_TABLES = { documents, timelineRows, actions, auditedCalls, fileChanges, exposures, recalls, unread };

export const readIndexedPosition = (index: Index): IndexPosition | undefined =>
  index.select().from(progress).get()?.position;

/**
 * Builds a subquery for use with `IN`, passing all the values as one JSON parameter. This avoids SQLite's limit on the
 * number of parameters in a statement.
 */
export const valuesSubquery = (values: Iterable<string>) =>
  sql`(select value from json_each(${JSON.stringify([...values])}))`;

/**
 * Inserts rows with raw SQL, because Drizzle takes longer to bind a row's parameters than SQLite takes to store the
 * row.
 */
function insertAll(index: Index, table: SQLiteTable, rows: Record<string, unknown>[]): void {
  const columns = Object.entries(getTableColumns(table));
  const insert = index.$client.prepare(
    `insert or ignore into ${getTableName(table)} values (${columns.map(() => "?")})`,
  );
  for (const row of rows) insert.run(columns.map(([name, column]) => column.mapToDriverValue(row[name] ?? null)));
}

export function getBookmarks(index: Index, taskIds: string[]): Map<string, TaskResumeBookmark> {
  const rows = index
    .select()
    .from(bookmarks)
    .where(inArray(bookmarks.owner, valuesSubquery(taskIds)))
    .all();
  return new Map(rows.map((row) => [row.owner, row]));
}

function removeOutdatedRows(index: Index, { owners }: IndexingStepResult): void {
  const whole = valuesSubquery([...owners].flatMap(([owner, { resumed }]) => (resumed ? [] : owner)));
  for (const outdated of [sql`owner in ${whole}`, sql`owner in ${valuesSubquery(owners.keys())} and settled = 0`]) {
    index.run(sql`delete from trigrams where rowid in (select id from ${documents} where ${outdated})`);
    for (const table of Object.values(INDEX_ENTRY_TABLES)) index.delete(table).where(outdated).run();
  }
  index
    .delete(bookmarks)
    .where(inArray(bookmarks.owner, valuesSubquery(owners.keys())))
    .run();
}

function insertIndexEntries(index: Index, { owners }: IndexingStepResult): void {
  const rowsForTable = (table: keyof IndexRowsByTable): Record<string, unknown>[] =>
    [...owners].flatMap(([owner, { settled, open }]) =>
      [settled, open].flatMap((entries) =>
        entries[table].map((row) => Object.assign(row, { owner, settled: entries === settled })),
      ),
    );
  const kept =
    index
      .select({ id: max(documents.id) })
      .from(documents)
      .get()?.id ?? 0;
  for (const [name, table] of Object.entries(INDEX_ENTRY_TABLES))
    insertAll(index, table, rowsForTable(name as keyof typeof INDEX_ENTRY_TABLES));
  insertAll(
    index,
    bookmarks,
    [...owners].flatMap(([owner, { bookmark }]) => (bookmark ? { ...bookmark, owner } : [])),
  );
  const redirected = [...owners.values()].flatMap(({ settled, open }) => [...settled.subjects, ...open.subjects]);
  index
    .delete(subjects)
    .where(inArray(subjects.id, valuesSubquery(redirected.map(({ id }) => id))))
    .run();
  insertAll(index, subjects, redirected);
  index.run(sql`insert into trigrams (rowid, folded) select id, folded from ${documents} where id > ${kept}`);
}

/**
 * Stores the earliest and latest time of each block of consecutive events that an indexing step read. A live ledger
 * grows by a few events at a time, so new events extend the last stored block until it is full.
 */
function saveEventBlockTimeRanges(index: Index, { eventBlocks }: IndexingStepResult): void {
  for (const block of eventBlocks) {
    const begun = index
      .select()
      .from(eventTimes)
      .where(gte(eventTimes.first, firstSeqOfEventBlock(block.first)))
      .get();
    const { first, earliest, latest } = begun ?? block;
    const joined = {
      first,
      last: block.last,
      earliest: Math.min(earliest, block.earliest),
      latest: Math.max(latest, block.latest),
    };
    index.insert(eventTimes).values(joined).onConflictDoUpdate({ target: eventTimes.first, set: joined }).run();
  }
}

/**
 * Stores the rows from one indexing step. It does nothing if another process has advanced the index since the step was
 * read.
 */
function storeStepRowsAndPosition(index: Index, step: IndexingStepResult): void {
  if (JSON.stringify(readIndexedPosition(index)) !== JSON.stringify(step.from)) return;
  removeOutdatedRows(index, step);
  insertIndexEntries(index, step);
  insertAll(index, subjects, step.subjects);
  saveEventBlockTimeRanges(index, step);
  if (step.spans.length > 0) {
    const extended = { target: artifactSpans.taskId, set: { last: sql`excluded.last` } };
    index.insert(artifactSpans).values(step.spans).onConflictDoUpdate(extended).run();
  }
  index.delete(progress).run();
  index.insert(progress).values({ position: step.position }).run();
}

/**
 * Writes the rows from one indexing step to the index. Returns false if the index still does not reach the end of the
 * step, because the index was deleted or another process first wrote a step that covered fewer rows.
 */
export function writeIndexingStep(home: Home, index: Index, step: IndexingStepResult): boolean {
  const readings = [...step.owners.values()];
  saveGroupChatSecretLeaks(
    home,
    readings.flatMap(({ open }) => open.exposures.map(({ exposure }) => exposure)),
  );
  // Use a larger page cache for writing, which revisits the same database pages many times.
  index.run(sql`pragma cache_size = -32000`);
  index.transaction(() => storeStepRowsAndPosition(index, step), { behavior: "immediate" });
  return step.position.events.row <= (readIndexedPosition(index)?.events.row ?? -1);
}
