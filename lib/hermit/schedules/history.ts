// Reads `schedule_history`, which has no index and no task ids. Hermit only appends to the table, so a summary of each
// block of rows is cached in memory, and a block's rows are loaded when first needed.
import { between, inArray, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { createCache } from "@/lib/base/cache";
import { SECOND } from "@/lib/base/durations";
import { type Ledger, memoizePerLedger } from "../ledger/open";
import { scheduleHistory as history } from "../ledger/tables";
import { type JobHistoryEntry, type JobHistoryEntryWithText, type JobTask, taskEndTime, toJobId } from "./job";

export const MAX_JOB_RESULT_LENGTH = 2000;
const HISTORY_ROWS_PER_BLOCK = 256;

interface HistoryRowBlockSummary {
  firstId: number;
  lastId: number;
  size: number;
  /** The earliest start time and the latest finish time of the job runs in this block of rows. */
  from: number;
  to: number;
  /** The ids of the jobs with a successful run in this block, and (in `failed`) of those with an unsuccessful run. */
  succeeded: Set<string>;
  failed: Set<string>;
  entries?: JobHistoryEntry[];
}

const epochSecondsOrZeroSql = (column: SQLWrapper): SQL =>
  sql`case when abs(${column}) < 1e12 then cast(${column} as real) else 0 end`;

/**
 * The SQL that encodes one history row as a JSON array. A result that starts with "[API Error]" is reported as a
 * failure, because before ledger schema 5 Hermit recorded such a run as a success.
 */
const ENTRY_JSON_SQL = sql`json_array(
  ${history.id}, cast(${history.jobId} as text), ${epochSecondsOrZeroSql(history.startedAt)}, ${epochSecondsOrZeroSql(history.finishedAt)},
  ${history.success} and ${history.result} not glob '[[]API Error]*',
  ${history.result} not glob '*[^' || char(32, 9, 10, 13) || ']*', is_flawed(${history.result}),
  ${history.deliveryStatus} = 'success', nullif(cast(${history.deliveryTarget} as text), ''))`;

type HistoryEntryTuple = [number, string, number, number, number, number, number, number | null, string | null];

/** Reads a range of rows as one JSON array, which is several times faster than fetching the rows separately. */
const historyRowsInIdRangeQuery = memoizePerLedger((db) =>
  db
    .select({ all: sql<string>`json_group_array(${ENTRY_JSON_SQL})` })
    .from(history)
    .where(between(history.id, sql.placeholder("firstId"), sql.placeholder("lastId")))
    .prepare(),
);

function readEntries(ledger: Ledger, firstId: number, lastId: number): JobHistoryEntry[] {
  const json = historyRowsInIdRangeQuery(ledger).get({ firstId, lastId })?.all ?? "[]";
  return (JSON.parse(json) as HistoryEntryTuple[]).map(
    ([id, jobId, started, finished, success, emptyResult, flawed, posted, chatId]) => ({
      id,
      jobId,
      startedAt: started * SECOND,
      finishedAt: finished * SECOND,
      success: success === 1,
      emptyResult: emptyResult === 1,
      flawedResult: flawed === 1 && emptyResult === 0,
      posted: posted === null ? null : posted === 1,
      chatId,
    }),
  );
}

function loadBlockEntries(ledger: Ledger, block: HistoryRowBlockSummary): JobHistoryEntry[] {
  block.entries ??= readEntries(ledger, block.firstId, block.lastId);
  return block.entries;
}

const historyBlocksAfterIdQuery = memoizePerLedger((db) => {
  const { id, jobId, startedAt, finishedAt, success, deliveryStatus } = history;
  const isSuccess = sql`coalesce(${success} and coalesce(${deliveryStatus} = 'success', 1), 0)`;
  const jobsWhere = (condition: SQL): SQL<Set<string>> =>
    sql`json_group_array(cast(${jobId} as text)) filter (where ${condition})`.mapWith(
      (json: string) => new Set<string>(JSON.parse(json)),
    );
  const first = sql`(select min(${id}) from ${history} where ${id} > ${sql.placeholder("after")})`;
  return db
    .select({
      firstId: sql<number>`min(${id})`,
      lastId: sql<number>`max(${id})`,
      size: sql<number>`count(*)`,
      from: sql<number>`${epochSecondsOrZeroSql(sql`min(${startedAt})`)} * ${SECOND}`,
      to: sql<number>`coalesce(max(${finishedAt}) filter (where ${finishedAt} < 1e12), 0) * ${SECOND}`,
      succeeded: jobsWhere(isSuccess),
      failed: jobsWhere(sql`not ${isSuccess}`),
    })
    .from(history)
    .where(sql`${id} >= ${first} and ${id} < ${first} + ${HISTORY_ROWS_PER_BLOCK}`)
    .prepare();
});

interface HistoryBlockIndex {
  blocks: HistoryRowBlockSummary[];
  jobIds: Set<string>;
  /** The newest row that was read. If the table no longer has this row, the table has been replaced. */
  newest?: JobHistoryEntry;
}

const historyBlockIndexCache = createCache<HistoryBlockIndex>();

const getHistoryBlockIndex = memoizePerLedger((_, ledger): HistoryBlockIndex => {
  const isSameTable = ({ newest }: HistoryBlockIndex): boolean =>
    !newest || readEntries(ledger, newest.id, newest.id)[0]?.finishedAt === newest.finishedAt;
  const outline = historyBlockIndexCache(ledger.home.path, "", () => ({ blocks: [], jobIds: new Set() }), isSameTable);
  const { blocks, jobIds } = outline;
  const readAfter = (block: HistoryRowBlockSummary | undefined): HistoryRowBlockSummary =>
    historyBlocksAfterIdQuery(ledger).get({ after: block?.lastId ?? 0 }) as HistoryRowBlockSummary;
  if (readAfter(blocks.at(-1)).size === 0) return outline;
  if (blocks.at(-1)?.size !== HISTORY_ROWS_PER_BLOCK) blocks.pop();
  for (let block = readAfter(blocks.at(-1)); block.size > 0; block = readAfter(block)) {
    blocks.push(block);
    for (const ids of [block.succeeded, block.failed]) for (const id of ids) jobIds.add(id);
  }
  outline.newest = loadBlockEntries(ledger, blocks.at(-1) as HistoryRowBlockSummary).at(-1);
  return outline;
});

const byFinishTime = (a: JobHistoryEntry, b: JobHistoryEntry): number => a.finishedAt - b.finishedAt;

/** Returns the id of every job that has a run in the history. */
export const getHistoryJobIds = (ledger: Ledger): string[] => [...getHistoryBlockIndex(ledger).jobIds];

/** Returns the job runs that overlap the period between `from` and `to`, ordered by finish time. */
export function getJobHistoryInPeriod(ledger: Ledger, from: number, to: number): JobHistoryEntry[] {
  const found: JobHistoryEntry[] = [];
  for (const block of getHistoryBlockIndex(ledger).blocks) {
    if (block.to < from || block.from > to) continue;
    for (const entry of loadBlockEntries(ledger, block)) {
      if (entry.finishedAt >= from && entry.startedAt <= to) found.push(entry);
    }
  }
  return found.sort(byFinishTime);
}

/** Returns a job's latest `limit` runs that finished before the time `before`, newest first. */
export function getLatestJobHistoryEntries(
  ledger: Ledger,
  jobId: string,
  limit: number,
  before = Infinity,
): JobHistoryEntry[] {
  const found: JobHistoryEntry[] = [];
  for (const block of limit > 0 ? getHistoryBlockIndex(ledger).blocks.toReversed() : []) {
    if (block.from >= before || !(block.succeeded.has(jobId) || block.failed.has(jobId))) continue;
    found.push(
      ...loadBlockEntries(ledger, block).filter((entry) => entry.jobId === jobId && entry.finishedAt < before),
    );
    if (found.length >= limit) break;
  }
  return found.sort(byFinishTime).reverse().slice(0, limit);
}

/** Returns when the job last finished with a usable result, ignoring runs whose result failed to post to the chat. */
export function getLastSuccessTime(ledger: Ledger, jobId: string): number | null {
  const isSuccess = (entry: JobHistoryEntry): boolean =>
    entry.jobId === jobId && entry.success && entry.posted !== false && !entry.flawedResult;
  const block = getHistoryBlockIndex(ledger).blocks.findLast(
    (one) => one.succeeded.has(jobId) && loadBlockEntries(ledger, one).some(isSuccess),
  );
  return block?.entries?.findLast(isSuccess)?.finishedAt ?? null;
}

/** Finds the history row for a job's task: the first row that started before the task ended and finished after it. */
export function findHistoryEntryForTask(ledger: Ledger, task: JobTask): JobHistoryEntry | undefined {
  if (task.state === "open" || task.state === "awaiting-approval") return undefined;
  const [jobId, end] = [toJobId(task.conversationId), taskEndTime(task)];
  // A job's task is queued before its history row starts, so ignore rows that started earlier. Skip that check if
  // `jobId` is null, which means a ledger before schema 5: there the row starts before the task is created.
  return getJobHistoryInPeriod(ledger, end, end).find(
    (entry) => !jobId || (entry.jobId === jobId && entry.startedAt >= task.askedAt - SECOND),
  );
}

/** Returns the id of every chat to which the scheduler tried to post a job's result, successfully or not. */
export function getJobDeliveryChatIds({ db }: Ledger): string[] {
  const chat = sql<string>`cast(${history.deliveryTarget} as text)`;
  const rows = db.selectDistinct({ chat }).from(history).where(sql`${history.deliveryTarget} <> ''`).all();
  return rows.map((row) => row.chat);
}

export function getHistoryEntriesWithText(
  { db }: Ledger,
  entries: JobHistoryEntry[],
): Map<number, JobHistoryEntryWithText> {
  const byId = new Map(entries.map((entry) => [entry.id, entry]));
  const texts = db
    .select({
      id: history.id,
      jobName: history.jobName,
      result: sql<string>`coalesce(substr(${history.result}, 1, ${MAX_JOB_RESULT_LENGTH}), '')`,
      error: sql<string | null>`substr(${history.error}, 1, ${MAX_JOB_RESULT_LENGTH})`,
      deliveryError: history.deliveryError,
    })
    .from(history)
    .where(inArray(history.id, [...byId.keys()]))
    .all();
  return new Map(texts.map((row) => [row.id, { ...(byId.get(row.id) as JobHistoryEntry), ...row }]));
}
