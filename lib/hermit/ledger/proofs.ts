// What the integrity checks read: events as they were hashed, and rows as they are stored.
import { and, between, count, desc, eq, gt, isNotNull, isNull, lt, max, or, type SQL, sql } from "drizzle-orm";
import { alias, type SQLiteColumn, union } from "drizzle-orm/sqlite-core";
import type { Fields } from "@/lib/values/json";
import { type Ledger, prepared } from "./open";
import type { ArtifactRow } from "./records";
import { approvals, artifacts, eventHashes, events, receipts, sequences, tasks } from "./tables";

const EVENTS_PER_READ = 250;
const taskId = sql.placeholder("taskId");
const seq = sql.placeholder("seq");

/** A value as JSON. SQLite escapes a string as Python does, and is much quicker at it than JavaScript. */
const quoted = (value: SQLiteColumn | SQL): SQL => sql`json_quote(cast(${value} as text))`;

/** The text that Hermit hashes comes in two halves, because only JavaScript prints the time between them right. */
const beforeTime = sql`concat('{"actor":', ${quoted(events.actor)}, ',"causation_id":', ${quoted(events.causationId)},
  ',"correlation_id":', ${quoted(events.correlationId)}, ',"entity_id":', ${quoted(events.entityId)},
  ',"entity_type":', ${quoted(events.entityType)}, ',"event_id":', ${quoted(events.id)},
  ',"event_type":', ${quoted(events.type)}, ',"occurred_at":')`;
const afterTime = (payload: SQLiteColumn | SQL): SQL<Buffer> => sql`cast(concat(',"payload":', ${quoted(payload)},
  ',"prev_event_hash":', ${quoted(sql`coalesce(${events.previousHash}, '')`)},
  ',"step_id":', ${quoted(events.stepId)}, ',"task_id":', ${quoted(events.taskId)}, '}') as blob)`;

export type SealedEvent = [
  seq: number,
  hash: string | null,
  previousHash: string | null,
  beforeTime: string,
  seconds: unknown,
  afterTime: Buffer,
];

const sealedEvents = prepared((db) =>
  db
    .select({
      seq: events.seq,
      hash: events.hash,
      previousHash: events.previousHash,
      beforeTime,
      seconds: events.at,
      afterTime: afterTime(events.payload),
    })
    .from(events)
    .where(and(sql`${events.taskId} is ${taskId}`, gt(events.seq, seq)))
    .orderBy(events.seq)
    .limit(EVENTS_PER_READ)
    .prepare(),
);

/** A task's events, or those with no task, oldest first. They come as arrays, since there may be millions. */
export function* getSealedEvents(ledger: Ledger, task: string | null, after = -Infinity): Generator<SealedEvent> {
  for (let from = after; ; ) {
    const rows = sealedEvents(ledger).values({ taskId: task, seq: from }) as SealedEvent[];
    yield* rows;
    const last = rows[EVENTS_PER_READ - 1];
    if (!last) return;
    from = last[0];
  }
}

const storedPayload = sql<string>`coalesce(cast(${events.payload} as text), '')`;
const eventAt = prepared((db) =>
  db
    .select({ id: events.id, algorithm: events.algorithm, payload: storedPayload })
    .from(events)
    .where(eq(events.seq, seq))
    .prepare(),
);
const withPayload = prepared((db) =>
  db
    .select({ text: afterTime(sql`${sql.placeholder("payload")}`) })
    .from(events)
    .where(eq(events.seq, seq))
    .prepare(),
);

export interface StoredEvent {
  id: string;
  algorithm: string | null;
  payload: string;
}

export const getEventAt = (ledger: Ledger, at: number): StoredEvent | undefined => eventAt(ledger).get({ seq: at });

/** The second half of an event's hashed text, with another spelling of its payload. */
export const getAfterTime = (ledger: Ledger, at: number, payload: string): Buffer =>
  withPayload(ledger).get({ seq: at, payload })?.text ?? Buffer.alloc(0);

export interface Statement {
  seq: number;
  id: string;
  type: string;
  entityType: string;
  entityId: string;
  payload: string;
}

const statements = prepared((db) =>
  db
    .select({
      seq: events.seq,
      id: events.id,
      type: events.type,
      entityType: events.entityType,
      entityId: events.entityId,
      payload: storedPayload,
    })
    .from(events)
    .where(
      and(
        eq(events.taskId, taskId),
        sql`(${events.entityType} in ('receipt', 'approval', 'task')
          or ${events.type} in ('action.requested', 'policy.evaluated', 'witness.captured'))`,
      ),
    )
    .orderBy(events.seq)
    .prepare(),
);

/** The events that say what a task's rows should hold, and which artifacts it has. */
export const getStatements = (ledger: Ledger, task: string): Statement[] => statements(ledger).all({ taskId: task });

/** How much there is to hash in a task, counted no further than `limit` events. */
export function getTaskWeight({ db }: Ledger, task: string, limit: number): { events: number; bytes: number } {
  const rows = db
    .select({ size: sql<number>`octet_length(${events.payload})` })
    .from(events)
    .where(eq(events.taskId, task))
    .limit(limit)
    .all();
  return { events: rows.length, bytes: rows.reduce((sum, { size }) => sum + size, 0) };
}

const statusOfTask = prepared((db) =>
  db.select({ status: tasks.status }).from(tasks).where(eq(tasks.id, taskId)).prepare(),
);
const receiptIds = prepared((db) =>
  db.select({ id: receipts.id }).from(receipts).where(eq(receipts.taskId, taskId)).prepare(),
);

export const getTaskStatus = (ledger: Ledger, task: string): string | undefined =>
  statusOfTask(ledger).get({ taskId: task })?.status;

export const getReceiptIds = (ledger: Ledger, task: string): string[] =>
  receiptIds(ledger)
    .all({ taskId: task })
    .map(({ id }) => id);

/** Scans the table, which has no index on its task. */
export const getApprovalIds = ({ db }: Ledger, task?: string): { id: string; taskId: string }[] =>
  db
    .select({ id: approvals.id, taskId: approvals.taskId })
    .from(approvals)
    .where(task === undefined ? undefined : eq(approvals.taskId, task))
    .all();

const rowExists = (table: typeof receipts | typeof approvals) =>
  prepared((db) =>
    db
      .select({ id: table.id })
      .from(table)
      .where(eq(table.id, sql.placeholder("id")))
      .prepare(),
  );
const EXISTS = { receipt: rowExists(receipts), approval: rowExists(approvals) };

/** A row with every column that this ledger has, under the names that its events use too. */
export function getStoredRow(ledger: Ledger, kind: "receipt" | "approval", id: string): Fields | undefined {
  // The view answers even where the table itself is gone.
  if (!EXISTS[kind](ledger).get({ id })) return undefined;
  return ledger.db.get(sql`select * from ${sql.raw(`main.${kind}s where ${kind}_id`)} = ${id}`);
}

export type StoredArtifact = Pick<ArtifactRow, "id" | "taskId" | "hash" | "uri">;
const artifactColumns = { id: artifacts.id, taskId: artifacts.taskId, hash: artifacts.hash, uri: artifacts.uri };

const artifactById = prepared((db) =>
  db
    .select(artifactColumns)
    .from(artifacts)
    .where(eq(artifacts.id, sql.placeholder("id")))
    .prepare(),
);

export const getStoredArtifact = (ledger: Ledger, id: string): StoredArtifact | undefined =>
  artifactById(ledger).get({ id });

export const getArtifactRows = ({ db }: Ledger, first: number, last: number, task?: string): StoredArtifact[] =>
  db
    .select(artifactColumns)
    .from(artifacts)
    .where(and(between(artifacts.row, first, last), task === undefined ? undefined : eq(artifacts.taskId, task)))
    .all();

export const getLastArtifactRow = ({ db }: Ledger): number =>
  db.select({ row: artifacts.row }).from(artifacts).orderBy(desc(artifacts.row)).limit(1).get()?.row ?? 0;

/** The rows at which each run of `size` artifacts ends. */
export const getArtifactBatchEnds = ({ db }: Ledger, size: number): number[] => {
  const numbered = db
    .select({ row: artifacts.row, place: sql<number>`row_number() over (order by ${artifacts.row})`.as("place") })
    .from(artifacts)
    .as("numbered");
  return db
    .select({ row: numbered.row })
    .from(numbered)
    .where(sql`${numbered.place} % ${sql.raw(String(size))} = 0`)
    .all()
    .map(({ row }) => row);
};

const hashesOfEvents = prepared((db) =>
  db
    .select({ seq: events.seq, id: events.id })
    .from(events)
    .leftJoin(eventHashes, eq(eventHashes.seq, events.seq))
    .where(
      and(
        sql`${events.taskId} is ${taskId}`,
        between(events.seq, sql.placeholder("first"), sql.placeholder("last")),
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
const hashesWithoutEvents = prepared((db) =>
  db
    .select({ seq: eventHashes.seq })
    .from(eventHashes)
    .leftJoin(events, eq(events.seq, eventHashes.seq))
    .where(and(sql`${eventHashes.taskId} is ${taskId}`, isNull(events.seq)))
    .orderBy(eventHashes.seq)
    .prepare(),
);

/** The events in a range whose row in the second table of hashes differs, or is gone. */
export const getHashDisagreements = (
  ledger: Ledger,
  task: string | null,
  first: number,
  last: number,
): { seq: number; id: string }[] => hashesOfEvents(ledger).all({ taskId: task, first, last });

export const getOrphanHashes = (ledger: Ledger, task: string | null): number[] =>
  hashesWithoutEvents(ledger)
    .all({ taskId: task })
    .map((row) => row.seq);

/** The highest number that was ever given to an event. An unversioned ledger does not keep it. */
export function getIssuedSeq({ db, generation }: Ledger): number {
  const kept = db.select({ seq: events.seq }).from(events).orderBy(desc(events.seq)).limit(1).get()?.seq ?? 0;
  if (!generation.countsEvents) return kept;
  const issued = db
    .select({ seq: max(sequences.seq) })
    .from(sequences)
    .where(eq(sequences.name, "events"))
    .get();
  return Math.max(kept, Number(issued?.seq) || 0);
}

export interface Gap {
  first: number;
  last: number;
  /** The event before the gap, or after it if there is none before. */
  besideId: string | null;
}

/** The runs of numbers up to `issued` that no event has. */
export function getGaps(ledger: Ledger, issued: number, limit: number): Gap[] {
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

/** Every task that any table names, with the number of its events. Events with no task come under null. */
export function getTaskSizes({ db }: Ledger): Map<string | null, number> {
  const named = union(
    db.select({ id: tasks.id }).from(tasks),
    db.select({ id: receipts.taskId }).from(receipts),
    db.select({ id: approvals.taskId }).from(approvals),
    db
      .select({ id: sql<string>`${eventHashes.taskId}` })
      .from(eventHashes)
      .where(isNotNull(eventHashes.taskId)),
  ).all();
  const counted = db.select({ id: events.taskId, size: count() }).from(events).groupBy(events.taskId).all();
  return new Map([...named.map(({ id }) => [id, 0] as const), ...counted.map(({ id, size }) => [id, size] as const)]);
}

/** The numbers of the events that have no task. */
export const getTasklessSeqs = ({ db }: Ledger): number[] =>
  db
    .select({ seq: events.seq })
    .from(events)
    .where(isNull(events.taskId))
    .orderBy(events.seq)
    .values()
    .map(([at]) => at as number);
