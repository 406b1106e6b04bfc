// Reads a task for indexing, either in full or from its bookmark (a saved resume point), so that a very long task is
// not reread each time it grows.

import { readCalls, readCallsFrom, type TaskCalls } from "@/lib/actions/calls";
import { traceSecrets, traceSecretsInMessage } from "@/lib/actions/secrets";
import { readCallTexts } from "@/lib/actions/texts";
import { asString, parseJsonObject } from "@/lib/base/json";
import { buildExchangeLogContext, type Exchange, readExchanges } from "@/lib/hermit/exchanges";
import type { IncomingMessageRow } from "@/lib/hermit/ledger/conversations";
import type { LedgerEvent } from "@/lib/hermit/ledger/events";
import type { Ledger } from "@/lib/hermit/ledger/open";
import { getTasksById, type TaskRow } from "@/lib/hermit/ledger/tasks";
import type { ReadBudget } from "./allowance";
import { auditEntriesForCall, buildSecretExposureRows } from "./audit-entries";
import { type IndexRowsByTable, mergeIndexRows, type TaskOrMessageIndexRows, type TaskResumeBookmark } from "./entries";
import {
  buildPlanAndMemoryIndexRows,
  buildRequestAndAnswerIndexRows,
  buildTasklessMessageIndexRows,
  buildToolCallIndexRows,
} from "./task-entries";

const TASKS_PER_READ_BATCH = 50;
/**
 * A resume point (bookmark) is saved for a task only if it would let the next read skip at least this many tool calls.
 */
const MIN_CALLS_FOR_BOOKMARK = 3;

/**
 * Whether an event is about the task's plan or the context given to the model. `buildPlanAndMemoryIndexRows` needs all such events
 * together, so a new one forces the task to be reread from its start.
 */
const isPlanOrContextEvent = ({ type }: LedgerEvent): boolean =>
  type.startsWith("plan.") || type === "context.pack.compiled";

/** Returns the task's title. Returns null if the request's text (`goal`) already contains the title, which is usual. */
export function findTitleIfDistinctFromRequest(events: LedgerEvent[], goal: string): string | null {
  const title = asString(parseJsonObject(events.find(({ type }) => type === "task.created")?.payload ?? null).title);
  return title && !goal.includes(title) ? title : null;
}

/** Removes duplicate timeline rows, which arise when two calls share one approval. */
function dropDuplicateTimelineRows(entries: IndexRowsByTable, listed: Set<string>): IndexRowsByTable {
  return { ...entries, timelineRows: entries.timelineRows.filter(({ key }) => !listed.has(key) && listed.add(key)) };
}

export interface TaskBookmarksAndReadBudget {
  bookmarks: Map<string, TaskResumeBookmark>;
  allowance: ReadBudget;
}

/**
 * Reads only the tool calls after a task's saved resume point (its bookmark). Returns null if the task must be read in
 * full instead, because it has no bookmark or its earlier rows may have changed.
 */
function readCallsSinceResumePoint(
  ledger: Ledger,
  taskId: string,
  { bookmarks, allowance }: TaskBookmarksAndReadBudget,
): TaskCalls | null {
  const bookmark = bookmarks.get(taskId);
  if (!bookmark) return null;
  allowance.spendOnEvents(ledger, taskId, bookmark.seq);
  const read = readCallsFrom(ledger, taskId, bookmark);
  return read?.events.some(isPlanOrContextEvent) ? null : read;
}

function readTaskIndexEntries(
  ledger: Ledger,
  task: TaskRow,
  exchange: Exchange,
  upkeep: TaskBookmarksAndReadBudget,
): TaskOrMessageIndexRows {
  const { id, goal, askedFor } = task;
  const onwards = readCallsSinceResumePoint(ledger, id, upkeep);
  const resumed = onwards !== null;
  if (!resumed) upkeep.allowance.spendOnEvents(ledger, id);
  const { events, calls, freshStart } = onwards ?? readCalls(ledger, id, "telling");
  const title = resumed ? (upkeep.bookmarks.get(id)?.title ?? null) : findTitleIfDistinctFromRequest(events, goal);
  const read = calls.map((call) => {
    const texts = readCallTexts(ledger, id, call);
    const part = buildToolCallIndexRows(ledger, id, call, texts);
    upkeep.allowance.spendOnText(part);
    return { call, texts, part };
  });
  const secrets = traceSecrets(
    ledger,
    exchange,
    read.map(({ texts }) => texts),
  );
  // To find where a secret went, later calls must be searched for its value, and the index never stores that value. So
  // a task that contains a secret is always read from its start.
  const hasSecrets = secrets.exposures.length > 0;
  if (resumed && hasSecrets) return readTaskIndexEntries(ledger, task, exchange, { ...upkeep, bookmarks: new Map() });
  const parts = read.map(({ call, texts, part }) =>
    askedFor ? { ...part, ...auditEntriesForCall(ledger, call, texts.action, secrets.mask) } : part,
  );
  const own = {
    ...buildRequestAndAnswerIndexRows(exchange, { title, askedFor }),
    ...(askedFor && buildSecretExposureRows(secrets.exposures)),
  };
  const before = freshStart?.callsBefore ?? 0;
  const listed = new Set<string>();
  const context = resumed ? [] : [buildPlanAndMemoryIndexRows(ledger, id, events)];
  return {
    resumed,
    settled: dropDuplicateTimelineRows(mergeIndexRows([...context, ...parts.slice(0, before)]), listed),
    open: dropDuplicateTimelineRows(mergeIndexRows([own, ...parts.slice(before)]), listed),
    bookmark:
      freshStart && !hasSecrets && (resumed || before >= MIN_CALLS_FOR_BOOKMARK)
        ? { seq: freshStart.seq, at: freshStart.at, title }
        : null,
  };
}

/** Lazily yields the index entries of each task, in the order of `ids`. */
export function* readIndexEntriesByTask(
  ledger: Ledger,
  ids: string[],
  upkeep: TaskBookmarksAndReadBudget,
): Generator<[taskId: string, TaskOrMessageIndexRows]> {
  for (let start = 0; start < ids.length; start += TASKS_PER_READ_BATCH) {
    const some = ids.slice(start, start + TASKS_PER_READ_BATCH);
    const tasks = getTasksById(ledger, some).sort((a, b) => some.indexOf(a.id) - some.indexOf(b.id));
    // The index does not store whether an answer was delivered, since that can change without a ledger event. Queries
    // work it out when they need it.
    const exchanges = readExchanges(ledger, tasks, buildExchangeLogContext(Date.now()));
    for (const [n, task] of tasks.entries())
      yield [task.id, readTaskIndexEntries(ledger, task, exchanges[n] as Exchange, upkeep)];
  }
}

export const readIndexRowsForTasklessMessage = (
  ledger: Ledger,
  ingress: IncomingMessageRow,
): TaskOrMessageIndexRows => ({
  resumed: false,
  settled: mergeIndexRows([]),
  open: mergeIndexRows(
    ingress.taskId
      ? []
      : [buildTasklessMessageIndexRows(ingress), buildSecretExposureRows(traceSecretsInMessage(ledger, ingress))],
  ),
  bookmark: null,
});
