import { and, asc, between, desc, eq, gt, gte, inArray, lt, max, min, type SQL, sql } from "drizzle-orm";
import { type Page, toPage } from "@/lib/base/collections";
import { inTimeRange } from "@/lib/base/sqlite";
import { type Ledger, memoizePerLedger } from "./open";
import { events } from "./tables";

const MAX_PAYLOAD_LENGTH = 1_000_000;
const MAX_LISTED_PAYLOAD_LENGTH = 20_000;
const EVENTS_PER_PAGE = 100;
/** The most events to scan for one page of results when the filter cannot use an index. */
const MAX_EVENTS_SCANNED_PER_PAGE = 25_000;
/**
 * Events are divided into blocks of this many, so that a search by time can skip the blocks whose time range does not
 * overlap it. The time column has no index, and is not always in order because the system clock can jump.
 */
const EVENTS_PER_BLOCK = 1000;

const eventColumnsWithoutPayload = {
  seq: events.seq,
  id: events.id,
  type: events.type,
  taskId: events.taskId,
  entityId: events.entityId,
  actor: events.actor,
  at: events.at,
};
const truncatedPayloadSql = (limit: number): SQL<string> =>
  sql`substr(cast(${events.payload} as text), 1, ${sql.raw(String(limit))})`;

export interface LedgerEvent {
  seq: number;
  id: string;
  type: string;
  taskId: string | null;
  entityId: string;
  actor: string | null;
  at: number;
  /** The event's payload as JSON text. A very long payload is truncated, and is then not valid JSON. */
  payload: string;
}

export interface EventFilter {
  taskId?: string;
  /** Selects events whose type equals or begins with this text, such as `approval.`. */
  type?: string;
  entityId?: string;
  from?: number;
  to?: number;
  /** Exclusive bounds on the sequence number. */
  after?: number;
  before?: number;
  order: "oldest" | "newest";
}

export function getLedgerEventSeqRange({ db }: Ledger): { first: number; last: number } {
  const end = (order: typeof asc): number | undefined =>
    db.select({ seq: events.seq }).from(events).orderBy(order(events.seq)).limit(1).get()?.seq;
  return { first: end(asc) ?? 1, last: end(desc) ?? 0 };
}

const eventTimeAtSeqQuery = memoizePerLedger((db) =>
  db
    .select({ at: events.at })
    .from(events)
    .where(gte(events.seq, sql.placeholder("seq")))
    .orderBy(events.seq)
    .limit(1)
    .prepare(),
);

/** Consecutive events, with the earliest and the latest of their times. */
export interface EventBlock extends SeqRange {
  earliest: number;
  latest: number;
}

export const firstSeqOfEventBlock = (seq: number): number => seq - (seq % EVENTS_PER_BLOCK);

/**
 * Divides a range of events into blocks, and finds the earliest and latest event time in each. This reads every event
 * in the range, so only the search indexer should call it.
 */
export function getEventBlocks({ db }: Ledger, { first, last }: SeqRange): EventBlock[] {
  const block = db
    .select({ earliest: min(events.at), latest: max(events.at) })
    .from(events)
    .where(between(events.seq, sql.placeholder("first"), sql.placeholder("last")))
    .prepare();
  return splitIntoBlocks({ first, last }).flatMap((range) => {
    const { earliest = null, latest = null } = block.get(range) ?? {};
    return earliest === null || latest === null ? [] : [{ ...range, earliest, latest }];
  });
}

/**
 * Splits a range of sequence numbers into blocks aligned to the block size. A very wide range gets larger blocks, to
 * limit their number.
 */
function splitIntoBlocks({ first, last }: SeqRange): SeqRange[] {
  const size = EVENTS_PER_BLOCK * Math.max(1, Math.ceil((last - first) / EVENTS_PER_BLOCK / 10_000));
  const ranges: SeqRange[] = [];
  for (let start = first; start <= last; start += size - (start % size)) {
    ranges.push({ first: start, last: Math.min(last, start + size - (start % size) - 1) });
  }
  return ranges;
}

/**
 * Estimates the time range of each block of events that the search index has not covered yet, by reading only the
 * events at the blocks' boundaries. If the time goes backwards across a block, the block may contain any time.
 */
function estimateEventBlocks(ledger: Ledger, range: SeqRange): EventBlock[] {
  const anyTime = { earliest: -Infinity, latest: Infinity };
  if (range.last - range.first < MAX_EVENTS_SCANNED_PER_PAGE) return [{ ...range, ...anyTime }];
  const blocks = splitIntoBlocks(range);
  const times = [...blocks.map(({ first }) => first), range.last].map(
    (seq) => eventTimeAtSeqQuery(ledger).get({ seq })?.at ?? 0,
  );
  return blocks.map((block, n) => {
    const [earliest = 0, latest = 0] = times.slice(n, n + 2);
    return earliest <= latest ? { ...block, earliest, latest } : { ...block, ...anyTime };
  });
}

/** A function that returns the blocks of events whose time ranges the search index has stored, oldest first. */
type EventBlockReader = (ledger: Ledger) => EventBlock[];

/** Returns the ranges of sequence numbers that may contain events matching the filter, in the filter's sort order. */
function rangesToScan(ledger: Ledger, filter: EventFilter, readIndexed: EventBlockReader): SeqRange[] {
  const { from = -Infinity, to = Infinity, after = -Infinity, before = Infinity } = filter;
  const whole = getLedgerEventSeqRange(ledger);
  const byTime =
    (filter.from ?? filter.to) !== undefined &&
    !filter.taskId &&
    whole.last - whole.first >= MAX_EVENTS_SCANNED_PER_PAGE;
  const indexed = byTime ? readIndexed(ledger) : [];
  const unindexed = { first: (indexed.at(-1)?.last ?? whole.first - 1) + 1, last: whole.last };
  const candidates = byTime
    ? [...indexed, ...estimateEventBlocks(ledger, unindexed)].filter(
        ({ earliest, latest }) => earliest <= to && latest >= from,
      )
    : [whole];
  const ranges = candidates
    .map(({ first, last }) => ({ first: Math.max(first, after + 1), last: Math.min(last, before - 1) }))
    .filter(({ first, last }) => first <= last);
  return filter.order === "newest" ? ranges.reverse() : ranges;
}

export interface EventPage extends Page<LedgerEvent> {
  /** True if the page ended early because it had scanned the maximum number of events. `next` says where to resume. */
  budgetSpent: boolean;
}

export function getEventPage(ledger: Ledger, filter: EventFilter, readIndexed: EventBlockReader): EventPage {
  const newestFirst = filter.order === "newest";
  const matching = and(
    filter.taskId ? eq(events.taskId, filter.taskId) : undefined,
    filter.entityId ? eq(events.entityId, filter.entityId) : undefined,
    filter.type ? sql`instr(${events.type}, ${filter.type}) = 1` : undefined,
    inTimeRange(events.at, filter),
  );
  const scan = ledger.db
    .select({ ...eventColumnsWithoutPayload, payload: truncatedPayloadSql(MAX_LISTED_PAYLOAD_LENGTH) })
    .from(events)
    .where(and(between(events.seq, sql.placeholder("first"), sql.placeholder("last")), matching))
    .orderBy(newestFirst ? desc(events.seq) : asc(events.seq))
    .limit(EVENTS_PER_PAGE + 1)
    .prepare();

  const fetched: LedgerEvent[] = [];
  let budget = filter.taskId ? Infinity : MAX_EVENTS_SCANNED_PER_PAGE;
  for (const { first, last } of rangesToScan(ledger, filter, readIndexed)) {
    const size = Math.min(budget, last - first + 1);
    const part = newestFirst ? { first: last - size + 1, last } : { first, last: first + size - 1 };
    fetched.push(...scan.all(part));
    budget -= size;
    if (fetched.length > EVENTS_PER_PAGE) break;
    if (size <= last - first) return { rows: fetched, next: newestFirst ? part.first : part.last, budgetSpent: true };
  }
  return { ...toPage(fetched, EVENTS_PER_PAGE, ({ seq }) => seq), budgetSpent: false };
}

export interface LedgerEventWithHashes extends LedgerEvent {
  stepId: string | null;
  hash: string | null;
  previousHash: string | null;
  payloadCut: boolean;
}

export function getEvent({ db }: Ledger, id: string): LedgerEventWithHashes | undefined {
  const payloadCut = sql`length(${events.payload}) > ${MAX_PAYLOAD_LENGTH}`.mapWith(Boolean);
  const chain = { stepId: events.stepId, hash: events.hash, previousHash: events.previousHash };
  return db
    .select({ ...eventColumnsWithoutPayload, ...chain, payload: truncatedPayloadSql(MAX_PAYLOAD_LENGTH), payloadCut })
    .from(events)
    .where(eq(events.id, id))
    .get();
}

/** Returns the ids of the previous and the next event. If `event` belongs to a task, only that task's events count. */
export function getAdjacentEventIds(
  { db }: Ledger,
  event: LedgerEvent,
): { previous: string | null; next: string | null } {
  const sameTask = event.taskId ? eq(events.taskId, event.taskId) : undefined;
  const nearest = (side: typeof lt, order: typeof asc): string | null =>
    db
      .select({ id: events.id })
      .from(events)
      .where(and(sameTask, side(events.seq, event.seq)))
      .orderBy(order(events.seq))
      .limit(1)
      .get()?.id ?? null;
  return { previous: nearest(lt, desc), next: nearest(gt, asc) };
}

export function getEventsBySeq({ db }: Ledger, seqs: number[]): Map<number, LedgerEvent> {
  const rows = db
    .select({ ...eventColumnsWithoutPayload, payload: truncatedPayloadSql(MAX_PAYLOAD_LENGTH) })
    .from(events)
    .where(inArray(events.seq, seqs))
    .all();
  return new Map(rows.map((event) => [event.seq, event]));
}

/** An SQL condition for bookkeeping events, which make up most of a task's bytes but are of no use to the operator. */
const IS_BOOKKEEPING_EVENT = sql`${events.type} in ('step_attempt.updated', 'step_attempt.started', 'step.updated')
  or (${events.entityType} in ('execution_contract', 'evidence_case', 'authorization_plan', 'workspace_lease')
    and ${events.type} != 'execution_contract.recorded')`;

/** A range of event sequence numbers that includes both `first` and `last`. */
export type SeqRange = { first: number; last: number };
export const FULL_SEQ_RANGE: SeqRange = { first: -Infinity, last: Infinity };

const taskAndSeqRangeCondition = and(
  eq(events.taskId, sql.placeholder("taskId")),
  between(events.seq, sql.placeholder("first"), sql.placeholder("last")),
);

const buildEventsQuery = (condition: SQL | undefined) =>
  memoizePerLedger((db) =>
    db
      .select({
        ...eventColumnsWithoutPayload,
        payload: sql<string>`case when ${IS_BOOKKEEPING_EVENT} then '{}' else ${truncatedPayloadSql(MAX_PAYLOAD_LENGTH)} end`,
      })
      .from(events)
      .where(condition)
      .orderBy(events.seq)
      .prepare(),
  );

const TASK_EVENT_QUERIES = {
  all: buildEventsQuery(taskAndSeqRangeCondition),
  /**
   * Leaves out bookkeeping events and phase changes. They are three quarters of all events, and say nothing about how a
   * tool call went.
   */
  telling: buildEventsQuery(
    and(
      taskAndSeqRangeCondition,
      sql`(${IS_BOOKKEEPING_EVENT} or ${events.type} = 'step_attempt.phase_changed') is not true`,
    ),
  ),
};
export type TaskEventSubset = keyof typeof TASK_EVENT_QUERIES;

/**
 * Returns a task's events, oldest first. Bookkeeping events, whose payloads are large and unhelpful, get `{}`
 * instead.
 */
export const getTaskEvents = (
  ledger: Ledger,
  taskId: string,
  range = FULL_SEQ_RANGE,
  choice: TaskEventSubset = "all",
): LedgerEvent[] => TASK_EVENT_QUERIES[choice](ledger).all({ taskId, ...range });

const taskEventSeqsQuery = memoizePerLedger((db) =>
  db.select({ seq: events.seq }).from(events).where(taskAndSeqRangeCondition).limit(sql.placeholder("limit")).prepare(),
);

/** How many events a task has in a range, counted no further than `limit`. */
export const countTaskEvents = (ledger: Ledger, taskId: string, range: SeqRange, limit: number): number =>
  taskEventSeqsQuery(ledger).values({ taskId, ...range, limit }).length;

const toolRequestSeqsQuery = (order: typeof asc) =>
  memoizePerLedger((db) =>
    db
      .select({ seq: events.seq })
      .from(events)
      .where(and(taskAndSeqRangeCondition, eq(events.type, "action.requested")))
      .orderBy(order(events.seq))
      .limit(sql.placeholder("limit"))
      .prepare(),
  );
const TOOL_REQUEST_SEQ_QUERIES = { oldest: toolRequestSeqsQuery(asc), newest: toolRequestSeqsQuery(desc) };

/**
 * Returns the sequence numbers of a task's first or last `limit` tool requests in a range, without reading the rest.
 */
export const getToolRequestSeqs = (
  ledger: Ledger,
  taskId: string,
  range: SeqRange,
  order: EventFilter["order"],
  limit: number,
): number[] =>
  TOOL_REQUEST_SEQ_QUERIES[order](ledger)
    .all({ taskId, ...range, limit })
    .map(({ seq }) => seq);

/** Returns the sequence number of the task's first event about the given entity, such as an approval or a receipt. */
export const getFirstSeqForEntity = ({ db }: Ledger, taskId: string, entityId: string): number | undefined =>
  db
    .select({ seq: events.seq })
    .from(events)
    .where(and(eq(events.taskId, taskId), eq(events.entityId, entityId)))
    .orderBy(events.seq)
    .get()?.seq;
