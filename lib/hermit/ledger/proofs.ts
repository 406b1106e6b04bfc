// Queries for the integrity checks. They return events in the form that Hermit hashed, and rows exactly as stored.

import { and, between, count, desc, eq, gt, isNotNull, isNull, lt, max, min, or, type SQL, sql } from "drizzle-orm";
import { alias, type SQLiteColumn, union } from "drizzle-orm/sqlite-core";
import { sumBy } from "es-toolkit";
import { type JsonObject, parseJsonObject } from "@/lib/base/json";
import { formatPythonFloat } from "@/lib/base/python-json";
import type { SeqRange } from "./events";
import { type Ledger, memoizePerLedger } from "./open";
import type { ArtifactRow } from "./records";
import { approvals, artifacts, eventHashes, events, receipts, sequences, tasks } from "./tables";

const rangeStartPlaceholder = sql.placeholder("first");
const rangeEndPlaceholder = sql.placeholder("last");
const taskIdParam = sql.placeholder("taskId");
const seqParam = sql.placeholder("seq");

const asText = (column: SQLiteColumn): SQL<string | null> => sql`cast(${column} as text)`;

/** The fields of an event that Hermit includes in its hash, in the order in which Hermit serialises them. */
const HASHED_COLUMNS = {
  actor: asText(events.actor),
  causation_id: asText(events.causationId),
  correlation_id: asText(events.correlationId),
  entity_id: asText(events.entityId),
  entity_type: asText(events.entityType),
  event_id: asText(events.id),
  event_type: asText(events.type),
  occurred_at: sql<number | null>`cast(${events.at} as real)`,
  payload: asText(events.payload),
  prev_event_hash: sql<string>`coalesce(${asText(events.previousHash)}, '')`,
  step_id: asText(events.stepId),
  task_id: asText(events.taskId),
};

const eventTimeAsPythonJsonSql = sql`json(python_float(${HASHED_COLUMNS.occurred_at}))`;
const reconstructedHashInputSql = sql`cast(json_object(${sql.join(
  Object.entries({ ...HASHED_COLUMNS, occurred_at: eventTimeAsPythonJsonSql }).map(
    ([key, value]) => sql`${sql.raw(`'${key}'`)}, ${value}`,
  ),
  sql`, `,
)}) as blob)`;

/**
 * An event as read for a hash check. `likelyText` rebuilds the text that Hermit hashed, and is exact if the stored
 * payload is canonical JSON. The query builds it, because SQLite does so twice as fast as JavaScript.
 */
export type EventForHashCheck = [seq: number, hash: string | null, previousHash: string | null, likelyText: Buffer];

/** How many events to read per query. Reading one at a time is slower, and a whole task may not fit in memory. */
const EVENT_BATCH_SIZE = 100;

const hashedEventsQuery = memoizePerLedger((db) => {
  db.$client.function("python_float", (seconds) => formatPythonFloat(Number(seconds)));
  return db
    .select({
      seq: events.seq,
      hash: events.hash,
      previousHash: events.previousHash,
      likelyText: reconstructedHashInputSql,
    })
    .from(events)
    .where(
      and(sql`${events.taskId} is ${taskIdParam}`, between(events.seq, rangeStartPlaceholder, rangeEndPlaceholder)),
    )
    .orderBy(events.seq)
    .limit(EVENT_BATCH_SIZE)
    .prepare();
});

/**
 * Yields a task's events for a hash check, oldest first. If `task` is null, yields the events that belong to no task.
 */
export function* iterateEventsForHashCheck(
  ledger: Ledger,
  task: string | null,
  range: SeqRange,
): Iterable<EventForHashCheck> {
  for (let from: number | undefined = range.first; from !== undefined; ) {
    const batch = hashedEventsQuery(ledger).values({
      taskId: task,
      first: from,
      last: range.last,
    }) as EventForHashCheck[];
    yield* batch;
    const end: number | undefined = batch[EVENT_BATCH_SIZE - 1]?.[0];
    from = end && end + 1;
  }
}

export type HashedFields = { [Key in keyof typeof HASHED_COLUMNS]: (typeof HASHED_COLUMNS)[Key]["_"]["type"] };

const hashedFieldsBySeqQuery = memoizePerLedger((db) =>
  db
    .select({ hashed: HASHED_COLUMNS, algorithm: events.algorithm })
    .from(events)
    .where(eq(events.seq, seqParam))
    .prepare(),
);
const eventIdBySeqQuery = memoizePerLedger((db) =>
  db.select({ id: events.id }).from(events).where(eq(events.seq, seqParam)).prepare(),
);

export const getHashedFields = (
  ledger: Ledger,
  at: number,
): { hashed: HashedFields; algorithm: string | null } | undefined => hashedFieldsBySeqQuery(ledger).get({ seq: at });

export const getEventId = (ledger: Ledger, at: number): string | undefined =>
  eventIdBySeqQuery(ledger).get({ seq: at })?.id;

export interface EventForRowCheck {
  seq: number;
  id: string;
  type: string;
  entityType: string;
  entityId: string;
  payload: JsonObject;
}

const eventsForRowChecksQuery = memoizePerLedger((db) =>
  db
    .select({
      seq: events.seq,
      id: events.id,
      type: events.type,
      entityType: events.entityType,
      entityId: events.entityId,
      payload: asText(events.payload),
    })
    .from(events)
    .where(
      and(
        eq(events.taskId, taskIdParam),
        sql`(${events.entityType} in ('receipt', 'approval', 'task')
          or ${events.type} in ('action.requested', 'policy.evaluated', 'witness.captured', 'ingress.bound',
            'step_attempt.claimed'))`,
      ),
    )
    .orderBy(events.seq)
    .prepare(),
);

/** Returns the events against which the integrity checks compare a task's rows, receipts, approvals and artifacts. */
export const getEventsForRowChecks = (ledger: Ledger, task: string): EventForRowCheck[] =>
  (
    eventsForRowChecksQuery(ledger).values({ taskId: task }) as [
      number,
      string,
      string,
      string,
      string,
      string | null,
    ][]
  ).map(([at, id, type, entityType, entityId, payload]) => ({
    seq: at,
    id,
    type,
    entityType,
    entityId,
    payload: parseJsonObject(payload),
  }));

/**
 * Counts a task's events and the bytes of their payloads, to estimate the cost of hashing them. Stops at `limit`
 * events.
 */
export function getTaskEventCountAndBytes(
  { db }: Ledger,
  task: string,
  limit: number,
): { events: number; bytes: number } {
  const rows = db
    .select({ size: sql<number>`octet_length(${events.payload})` })
    .from(events)
    .where(eq(events.taskId, task))
    .limit(limit)
    .all();
  return { events: rows.length, bytes: sumBy(rows, ({ size }) => size) };
}

const taskStatusQuery = memoizePerLedger((db) =>
  db.select({ status: tasks.status }).from(tasks).where(eq(tasks.id, taskIdParam)).prepare(),
);
const taskReceiptIdsQuery = memoizePerLedger((db) =>
  db.select({ id: receipts.id }).from(receipts).where(eq(receipts.taskId, taskIdParam)).prepare(),
);

export const getTaskStatus = (ledger: Ledger, task: string): string | undefined =>
  taskStatusQuery(ledger).get({ taskId: task })?.status;

export const getReceiptIds = (ledger: Ledger, task: string): string[] =>
  taskReceiptIdsQuery(ledger)
    .all({ taskId: task })
    .map(({ id }) => id);

/** Lists the approvals of one task, or of all tasks. This scans the table, which has no index on the task id. */
export const getApprovalIds = ({ db }: Ledger, task?: string): { id: string; taskId: string }[] =>
  db
    .select({ id: approvals.id, taskId: approvals.taskId })
    .from(approvals)
    .where(task === undefined ? undefined : eq(approvals.taskId, task))
    .all();

const wholeRowQuery = (table: string, key: string) =>
  memoizePerLedger((db) => {
    const exists = db.$client.prepare("select 1 from main.sqlite_schema where name = ?").get(table);
    return exists ? db.$client.prepare<[string], JsonObject>(`select * from main.${table} where ${key} = ?`) : null;
  });
const WHOLE_ROW_QUERIES = {
  receipt: wholeRowQuery("receipts", "receipt_id"),
  approval: wholeRowQuery("approvals", "approval_id"),
  ingress: wholeRowQuery("ingresses", "ingress_id"),
};

/**
 * Returns a receipt, approval or incoming message with all of its stored columns. The columns keep Hermit's names, so
 * that they can be compared with the same keys in event payloads.
 */
export const getStoredRow = (
  ledger: Ledger,
  kind: keyof typeof WHOLE_ROW_QUERIES,
  id: string,
): JsonObject | undefined => WHOLE_ROW_QUERIES[kind](ledger)?.get(id);

const messageReceivedEventsQuery = (condition: SQL | undefined) =>
  memoizePerLedger((db) =>
    db
      .select({ seq: events.seq, id: events.entityId, eventId: events.id, payload: asText(events.payload) })
      .from(events)
      .where(
        and(
          isNull(events.taskId),
          between(events.seq, rangeStartPlaceholder, rangeEndPlaceholder),
          eq(events.type, "ingress.received"),
          condition,
        ),
      )
      .orderBy(desc(events.seq))
      .prepare(),
  );
const [allArrivals, arrivalOf] = [
  messageReceivedEventsQuery(undefined),
  messageReceivedEventsQuery(eq(events.entityId, sql.placeholder("id"))),
];

export interface MessageReceivedEvent {
  seq: number;
  /** The id of the incoming message's row in `ingresses`. */
  id: string;
  eventId: string;
  payload: string | null;
}

export const getMessageReceivedEvents = (ledger: Ledger, range: SeqRange): MessageReceivedEvent[] =>
  allArrivals(ledger)
    .all({ ...range })
    .reverse();

/**
 * How many events to search backwards for a message's arrival, starting where Hermit assigned it to a task. That is
 * enough, because Hermit assigns a message within moments.
 */
const MAX_EVENTS_SEARCHED_FOR_ARRIVAL = 20_000;

/**
 * Finds the `ingress.received` event of the incoming message `id`, searching backwards from the sequence number `at`.
 */
export const findMessageReceivedEventBefore = (
  ledger: Ledger,
  id: string,
  at: number,
): MessageReceivedEvent | undefined =>
  arrivalOf(ledger).get({ id, first: at - MAX_EVENTS_SEARCHED_FOR_ARRIVAL, last: at });

export type StoredArtifact = Pick<ArtifactRow, "id" | "taskId" | "hash" | "uri">;
const artifactColumns = { id: artifacts.id, taskId: artifacts.taskId, hash: artifacts.hash, uri: artifacts.uri };

const storedArtifactByIdQuery = memoizePerLedger((db) =>
  db
    .select(artifactColumns)
    .from(artifacts)
    .where(eq(artifacts.id, sql.placeholder("id")))
    .prepare(),
);

export const getStoredArtifact = (ledger: Ledger, id: string): StoredArtifact | undefined =>
  storedArtifactByIdQuery(ledger).get({ id });

const artifactIdsWithoutRowQuery = memoizePerLedger((db) =>
  db
    .select({ id: sql<string>`value` })
    .from(sql`json_each(${sql.placeholder("ids")})`)
    .where(sql`not exists (select 1 from ${artifacts} where ${artifacts.id} = value)`)
    .prepare(),
);

/** Returns the given artifact ids that have no row in the ledger. The query reads only the primary key's index. */
export const findArtifactIdsWithoutRow = (ledger: Ledger, ids: string[]): string[] =>
  artifactIdsWithoutRowQuery(ledger)
    .all({ ids: JSON.stringify(ids) })
    .map(({ id }) => id);

export const getArtifactRows = ({ db }: Ledger, range: SeqRange, task?: string): StoredArtifact[] =>
  db
    .select(artifactColumns)
    .from(artifacts)
    .where(
      and(between(artifacts.row, range.first, range.last), task === undefined ? undefined : eq(artifacts.taskId, task)),
    )
    .all();

export const getLastArtifactRowNumber = ({ db }: Ledger): number =>
  db.select({ row: artifacts.row }).from(artifacts).orderBy(desc(artifacts.row)).limit(1).get()?.row ?? 0;

/** Returns the row number of the nth artifact after `row`, where n is `places`. Undefined if fewer artifacts follow. */
export const getArtifactRowNumberAfter = ({ db }: Ledger, row: number, places: number): number | undefined =>
  db
    .select({ row: artifacts.row })
    .from(artifacts)
    .where(gt(artifacts.row, row))
    .orderBy(artifacts.row)
    .limit(1)
    .offset(places - 1)
    .get()?.row;

const hashMismatchSeqsQuery = memoizePerLedger((db) =>
  db
    .select({ seq: events.seq })
    .from(events)
    .leftJoin(eventHashes, eq(eventHashes.seq, events.seq))
    .where(
      and(
        sql`${events.taskId} is ${taskIdParam}`,
        between(events.seq, rangeStartPlaceholder, rangeEndPlaceholder),
        or(
          sql`${eventHashes.hash} is not ${events.hash}`,
          sql`coalesce(${eventHashes.previousHash}, '') != coalesce(${events.previousHash}, '')`,
          sql`coalesce(${eventHashes.taskId}, '') != coalesce(${events.taskId}, '')`,
        ),
      ),
    )
    .orderBy(events.seq)
    .prepare(),
);
const orphanHashSeqsQuery = memoizePerLedger((db) =>
  db
    .select({ seq: eventHashes.seq })
    .from(eventHashes)
    .leftJoin(events, eq(events.seq, eventHashes.seq))
    .where(and(sql`${eventHashes.taskId} is ${taskIdParam}`, isNull(events.seq)))
    .orderBy(eventHashes.seq)
    .prepare(),
);

/**
 * Returns the sequence numbers of the events whose entry in `event_hashes`, Hermit's second copy of each hash, is
 * missing or disagrees with the event.
 */
export const getHashMismatchSeqs = (ledger: Ledger, task: string | null, range: SeqRange): number[] =>
  hashMismatchSeqsQuery(ledger)
    .all({ taskId: task, ...range })
    .map((row) => row.seq);

export const getSeqsWithHashButNoEvent = (ledger: Ledger, task: string | null): number[] =>
  orphanHashSeqsQuery(ledger)
    .all({ taskId: task })
    .map((row) => row.seq);

/**
 * Returns the highest sequence number ever given to an event, even if that event was deleted. The oldest ledgers do not
 * record this, so for them it is the highest number that still exists.
 */
export function getHighestIssuedSeq({ db, generation }: Ledger): number {
  const kept = db.select({ seq: events.seq }).from(events).orderBy(desc(events.seq)).limit(1).get()?.seq ?? 0;
  if (!generation.countsEvents) return kept;
  const issued = db
    .select({ seq: max(sequences.seq) })
    .from(sequences)
    .where(eq(sequences.name, "events"))
    .get();
  return Math.max(kept, Number(issued?.seq) || 0);
}

export interface EventSeqGap extends SeqRange {
  /**
   * The id of the event just before the gap. For a gap at the start of the ledger, the id of the event just after it.
   */
  besideId: string | null;
}

/** Finds the gaps in the events' sequence numbers, up to the highest number issued. */
export function getEventSeqGaps(ledger: Ledger, issued: number, limit: number): EventSeqGap[] {
  const { db } = ledger;
  if (db.select({ n: count() }).from(events).get()?.n === issued) return [];
  const next = alias(events, "next");
  const following = (after: SQL | SQLiteColumn): SQL<number> =>
    sql`coalesce((select min(${next.seq}) from ${events} ${next} where ${next.seq} > ${after}), ${issued + 1})`;
  const inner = db
    .select({
      first: sql<number>`${events.seq} + 1`,
      last: sql<number>`${following(events.seq)} - 1`,
      besideId: events.id,
    })
    .from(events)
    .leftJoin(next, sql`${next.seq} = ${events.seq} + 1`)
    .where(and(isNull(next.seq), lt(events.seq, issued)))
    .orderBy(events.seq)
    .limit(limit)
    .all();
  const oldest = db.select({ seq: events.seq, id: events.id }).from(events).orderBy(events.seq).limit(1).get();
  const leading = { first: 1, last: (oldest?.seq ?? issued + 1) - 1, besideId: oldest?.id ?? null };
  return leading.last > 0 ? [leading, ...inner] : inner;
}

/**
 * Maps each task id found in any table to its number of events, in the order of the tasks' first events. Events that
 * belong to no task are counted under the key null.
 */
export function getEventCountsByTask({ db }: Ledger): Map<string | null, number> {
  const named = union(
    db.select({ id: tasks.id }).from(tasks),
    db.select({ id: receipts.taskId }).from(receipts),
    db.select({ id: approvals.taskId }).from(approvals),
    db
      .select({ id: sql<string>`${eventHashes.taskId}` })
      .from(eventHashes)
      .where(isNotNull(eventHashes.taskId)),
  ).all();
  const counted = db
    .select({ id: events.taskId, size: count() })
    .from(events)
    .groupBy(events.taskId)
    .orderBy(min(events.seq))
    .all();
  const sizes = new Map(counted.map(({ id, size }) => [id, size]));
  for (const { id } of named) if (!sizes.has(id)) sizes.set(id, 0);
  return sizes;
}

/** Returns the sequence numbers of the events that belong to no task. */
export const getEventSeqsWithoutTask = ({ db }: Ledger): number[] =>
  db
    .select({ seq: events.seq })
    .from(events)
    .where(isNull(events.taskId))
    .orderBy(events.seq)
    .values()
    .map(([at]) => at as number);
