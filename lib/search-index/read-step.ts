// The index is built in short steps. This file does the reading half of a step: it reads a limited number of ledger
// rows that are not indexed yet. `write-step.ts` then stores the result.

import { uniq } from "es-toolkit";
import { isPresent } from "@/lib/base/collections";
import { statOrNull } from "@/lib/base/files";
import { links } from "@/lib/base/links";
import { ledgerFile } from "@/lib/hermit/homes";
import {
  getArtifactRowRangesByTask,
  getEventEntitiesInSeqRange,
  getIngressesById,
  getLastRowBookmark,
  getNextBatchEndBookmark,
  getTasksWithLastSeqUpTo,
  getTasksWithoutEvents,
} from "@/lib/hermit/ledger/changes";
import { type EventBlock, getEventBlocks } from "@/lib/hermit/ledger/events";
import { getSchemaVersion, type Ledger } from "@/lib/hermit/ledger/open";
import { extractPlatformMessageId } from "@/lib/hermit/markup";
import type { ReadBudget } from "./allowance";
import type { TaskOrMessageIndexRows, TaskResumeBookmark } from "./entries";
import { readIndexEntriesByTask, readIndexRowsForTasklessMessage } from "./read-task-entries";
import type { artifactSpans, IndexPosition, subjects } from "./tables";

/**
 * The most rows of each ledger table in one batch. The work left to index is counted in these batches, which `IndexingBacklog`
 * calls `portions`.
 */
const ROWS_PER_BATCH = { events: 3000, artifacts: 3000, tasks: 300 };
/** How many batches of `ROWS_PER_BATCH` rows one indexing step reads. Each step opens the ledger once. */
const BATCHES_PER_STEP = 3;
const INDEXED_LEDGER_TABLES = ["events", "artifacts", "tasks"] as const;
/** An indexing step ends early once the text that it has read exceeds this many characters. */
const MAX_CHARACTERS_PER_STEP = 8_000_000;
/**
 * How many already indexed events each step reads again, if the ledger is from an old Hermit with no schema version.
 * That Hermit saves an answer after the task's last event, so the previous step may have missed the answer.
 */
const EVENTS_TO_REREAD_IN_OLD_LEDGERS = 50;

export interface IndexingStepResult {
  /** How far the ledger had been indexed before this step. Undefined if the index was empty. */
  from: IndexPosition | undefined;
  position: IndexPosition;
  subjects: (typeof subjects.$inferSelect)[];
  spans: (typeof artifactSpans.$inferSelect)[];
  eventBlocks: EventBlock[];
  owners: Map<string, TaskOrMessageIndexRows>;
}

const ledgerIdentity = (ledger: Ledger): string =>
  `${statOrNull(ledgerFile(ledger.home))?.ino} ${getSchemaVersion(ledger)}`;

export function emptyIndexPosition(ledger: Ledger): IndexPosition {
  const none = { row: 0, id: "" };
  return { ledger: ledgerIdentity(ledger), version: null, events: none, artifacts: none, tasks: none };
}

/**
 * Whether this is still the ledger that the index was built from. It is not if the file or its schema version has
 * changed, or if the last indexed row of a table now has a different id.
 */
export const isSameLedger = (ledger: Ledger, position: IndexPosition): boolean =>
  position.ledger === ledgerIdentity(ledger) &&
  INDEXED_LEDGER_TABLES.every(
    (table) => getLastRowBookmark(ledger, table, position[table].row).id === position[table].id,
  );

export interface IndexingBacklog {
  events: number;
  percent: number;
  portions: number;
}

export function measureIndexingBacklog(ledger: Ledger, position: IndexPosition, version: string): IndexingBacklog {
  const left = (table: (typeof INDEXED_LEDGER_TABLES)[number]): number =>
    getLastRowBookmark(ledger, table).row - position[table].row;
  const events = left("events");
  const reread = !ledger.generation.keepsAnswers && position.version !== version;
  const portions = Math.max(
    Number(reread),
    ...INDEXED_LEDGER_TABLES.map((table) => Math.ceil(left(table) / ROWS_PER_BATCH[table])),
  );
  return {
    events,
    portions,
    percent: Math.min(99, Math.floor((100 * position.events.row) / (position.events.row + events || 1))),
  };
}

const PAGE_LINK_BY_ENTITY = new Map([
  ["task", links.task],
  ["conversation", links.conversation],
  ["receipt", links.receipt],
  ["memory_record", links.memory],
]);

/** The part of the ledger that one step covers. `from` is undefined for the first step of an empty index. */
export interface IndexingStepRange {
  from: IndexPosition | undefined;
  to: IndexPosition;
}

/**
 * Chooses the range of ledger rows for the next indexing step. `version` identifies the state of the ledger's files,
 * and the caller must obtain it before opening them.
 */
export function nextStepRange(ledger: Ledger, from: IndexPosition | undefined, version: string): IndexingStepRange {
  const start = from ?? emptyIndexPosition(ledger);
  const [events, artifacts, tasks] = INDEXED_LEDGER_TABLES.map((table) =>
    getNextBatchEndBookmark(ledger, table, start[table].row, BATCHES_PER_STEP * ROWS_PER_BATCH[table]),
  );
  return { from, to: { ...start, events, artifacts, tasks, version } as IndexPosition };
}

interface IndexingStepOptions {
  allowance: ReadBudget;
  readBookmarks(taskIds: string[]): Map<string, TaskResumeBookmark>;
}

/**
 * Reads a range of ledger rows, and builds their index rows. If the tasks in the range hold more than
 * `MAX_CHARACTERS_PER_STEP` characters, it stops early, and the result's `position` says where.
 */
export function readIndexStep(
  ledger: Ledger,
  range: IndexingStepRange,
  { allowance, readBookmarks }: IndexingStepOptions,
): IndexingStepResult {
  const from = range.from ?? emptyIndexPosition(ledger);
  const position = { ...range.to };
  const first = from.events.row + 1 - (ledger.generation.keepsAnswers ? 0 : EVENTS_TO_REREAD_IN_OLD_LEDGERS);
  const met = getEventEntitiesInSeqRange(ledger, first, position.events.row);
  const step: IndexingStepResult = {
    from: range.from,
    position,
    subjects: met.map(({ id, type, taskId, at, eventId }) => ({
      id,
      type,
      taskId,
      at,
      href: PAGE_LINK_BY_ENTITY.get(type)?.(id) ?? links.event(eventId),
    })),
    spans: getArtifactRowRangesByTask(ledger, from.artifacts.row + 1, position.artifacts.row),
    eventBlocks: [],
    owners: new Map(),
  };

  // Hermit can record two ingress rows (incoming messages) for one short chat message. Key the rows by the chat's
  // message id, so that the later row replaces the earlier one.
  const ingressIds = met.filter(({ type }) => type === "ingress").map(({ id }) => id);
  for (const ingress of getIngressesById(ledger, ingressIds)) {
    const messageId = extractPlatformMessageId(ingress.prompt) ?? extractPlatformMessageId(ingress.text);
    step.owners.set(messageId ?? ingress.id, readIndexRowsForTasklessMessage(ledger, ingress));
  }

  // Indexing a task reads all the way to its newest event. To avoid repeating that work, skip the tasks whose newest
  // event lies beyond this step: a later step reads them.
  const touched = uniq(met.map(({ taskId }) => taskId).filter(isPresent));
  const ending = getTasksWithLastSeqUpTo(ledger, touched, position.events.row);
  const bare = getTasksWithoutEvents(ledger, from.tasks.row + 1, position.tasks.row);
  const ids = [...bare, ...ending.map(({ id }) => id)];
  let characters = 0;
  for (const [taskId, reading] of readIndexEntriesByTask(ledger, ids, {
    bookmarks: readBookmarks(touched),
    allowance,
  })) {
    step.owners.set(taskId, reading);
    for (const { text } of [...reading.settled.documents, ...reading.open.documents]) characters += text.length;
    const last = ending.find(({ id }) => id === taskId)?.last ?? 0;
    if (characters > MAX_CHARACTERS_PER_STEP && last > from.events.row) {
      position.events = getLastRowBookmark(ledger, "events", last);
      break;
    }
  }
  step.eventBlocks = getEventBlocks(ledger, { first: from.events.row + 1, last: position.events.row });
  return step;
}
