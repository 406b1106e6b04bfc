// One short read of the ledger: what it has gained since the index's position, up to a bound.

import { uniq } from "es-toolkit";
import { present } from "@/lib/base/collections";
import { statOrNull } from "@/lib/base/files";
import { links } from "@/lib/base/links";
import { ledgerFile } from "@/lib/hermit/homes";
import {
  getAnchor,
  getAnchorAhead,
  getArtifactSpans,
  getIngressesById,
  getSubjects,
  getTasksEndingBy,
  getTasksWithoutEvents,
} from "@/lib/hermit/ledger/changes";
import { type EventBlock, getEventBlocks } from "@/lib/hermit/ledger/events";
import { getSchemaVersion, type Ledger } from "@/lib/hermit/ledger/open";
import { messageIdIn } from "@/lib/hermit/markup";
import type { ReadBudget } from "./allowance";
import type { Bookmark, Reading } from "./entries";
import { readMessageWithoutTask, readTasks } from "./read-owners";
import type { artifactSpans, Position, subjects } from "./tables";

/** A backlog is measured in portions, each of at most this many rows of each table. */
const PORTION = { events: 3000, artifacts: 3000, tasks: 300 };
/** A step is one read of the ledger. */
const PORTIONS_PER_STEP = 3;
const TABLES = ["events", "artifacts", "tasks"] as const;
/** A step also ends once it holds this many characters. */
const TEXT_BUDGET = 8_000_000;
/**
 * In a ledger with no schema version, an answer is saved after its task's last event, so this many events are reread.
 */
const REREAD = 50;

export interface Step {
  /** The index position at which this step starts. Undefined for an empty index. */
  from: Position | undefined;
  position: Position;
  subjects: (typeof subjects.$inferSelect)[];
  spans: (typeof artifactSpans.$inferSelect)[];
  eventBlocks: EventBlock[];
  owners: Map<string, Reading>;
}

const ledgerIdentity = (ledger: Ledger): string =>
  `${statOrNull(ledgerFile(ledger.home))?.ino} ${getSchemaVersion(ledger)}`;

export function startPosition(ledger: Ledger): Position {
  const none = { row: 0, id: "" };
  return { ledger: ledgerIdentity(ledger), version: null, events: none, artifacts: none, tasks: none };
}

/** Whether the ledger is still the one that was read up to this position. */
export const continues = (ledger: Ledger, position: Position): boolean =>
  position.ledger === ledgerIdentity(ledger) &&
  TABLES.every((table) => getAnchor(ledger, table, position[table].row).id === position[table].id);

export interface Backlog {
  events: number;
  percent: number;
  portions: number;
}

export function countBacklog(ledger: Ledger, position: Position, version: string): Backlog {
  const left = (table: (typeof TABLES)[number]): number => getAnchor(ledger, table).row - position[table].row;
  const events = left("events");
  const reread = !ledger.generation.keepsAnswers && position.version !== version;
  const portions = Math.max(Number(reread), ...TABLES.map((table) => Math.ceil(left(table) / PORTION[table])));
  return {
    events,
    portions,
    percent: Math.min(99, Math.floor((100 * position.events.row) / (position.events.row + events || 1))),
  };
}

const PAGES = new Map([
  ["task", links.task],
  ["conversation", links.conversation],
  ["receipt", links.receipt],
  ["memory_record", links.memory],
]);

/** Returns the furthest position that one step may read to. */
function endOfStep(ledger: Ledger, from: Position, version: string): Position {
  const [events, artifacts, tasks] = TABLES.map((table) =>
    getAnchorAhead(ledger, table, from[table].row, PORTIONS_PER_STEP * PORTION[table]),
  );
  return { ...from, events, artifacts, tasks, version } as Position;
}

interface StepOptions {
  /** The version of the ledger's files, taken before they were opened. */
  version: string;
  allowance: ReadBudget;
  bookmarksOf(taskIds: string[]): Map<string, Bookmark>;
}

/** `stored` is missing for an index that has read nothing. */
export function readStep(
  ledger: Ledger,
  stored: Position | undefined,
  { version, allowance, bookmarksOf }: StepOptions,
): Step {
  const from = stored ?? startPosition(ledger);
  const position = endOfStep(ledger, from, version);
  const first = from.events.row + 1 - (ledger.generation.keepsAnswers ? 0 : REREAD);
  const met = getSubjects(ledger, first, position.events.row);
  const step: Step = {
    from: stored,
    position,
    subjects: met.map(({ id, type, taskId, at, eventId }) => ({
      id,
      type,
      taskId,
      at,
      href: PAGES.get(type)?.(id) ?? links.event(eventId),
    })),
    spans: getArtifactSpans(ledger, from.artifacts.row + 1, position.artifacts.row),
    eventBlocks: [],
    owners: new Map(),
  };

  // Hermit routes a short message twice under one message id. The later routing replaces the earlier.
  const ingressIds = met.filter(({ type }) => type === "ingress").map(({ id }) => id);
  for (const ingress of getIngressesById(ledger, ingressIds)) {
    const messageId = messageIdIn(ingress.prompt) ?? messageIdIn(ingress.text);
    step.owners.set(messageId ?? ingress.id, readMessageWithoutTask(ledger, ingress));
  }

  // A task is always read to its end, so it is read only in the step that reaches its newest event.
  const touched = uniq(met.map(({ taskId }) => taskId).filter(present));
  const ending = getTasksEndingBy(ledger, touched, position.events.row);
  const bare = getTasksWithoutEvents(ledger, from.tasks.row + 1, position.tasks.row);
  const ids = [...bare, ...ending.map(({ id }) => id)];
  let characters = 0;
  for (const [taskId, reading] of readTasks(ledger, ids, { bookmarks: bookmarksOf(touched), allowance })) {
    step.owners.set(taskId, reading);
    for (const { text } of [...reading.settled.documents, ...reading.open.documents]) characters += text.length;
    const last = ending.find(({ id }) => id === taskId)?.last ?? 0;
    if (characters > TEXT_BUDGET && last > from.events.row) {
      position.events = getAnchor(ledger, "events", last);
      break;
    }
  }
  step.eventBlocks = getEventBlocks(ledger, { first: from.events.row + 1, last: position.events.row });
  return step;
}
