import { and, between, desc, eq, gte, inArray, lt, or, sql } from "drizzle-orm";
import { type CursorPosition, olderThanCursorSql } from "./cursor";
import type { Index } from "./file";
import type { TimelineLaneFromLedger } from "./kinds";
import { timelineRows } from "./tables";
import { valuesSubquery } from "./write-step";

export type TimelineRow = typeof timelineRows.$inferSelect;

export interface TimelineRowSeries {
  lane: TimelineLaneFromLedger;
  state: string;
  channel: string | null;
  times: number[];
  /** Each row's duration, in the same order as `times`. Filled only for tasks, answers and approvals. */
  lengths: (number | null)[];
  /** Each row's task id, in the same order as `times`. Filled only for tasks and answers. */
  taskIds: string[];
}

/**
 * Returns the time and duration of every timeline row, grouped into one series for each combination of lane, state and
 * channel. SQLite needs only one index scan for this.
 */
export function getTimelineRowSeries(index: Index): TimelineRowSeries[] {
  const { lane, state, channel, at, length, owner } = timelineRows;
  const times = sql`json_group_array(${at})`.mapWith(JSON.parse);
  const lengths = sql`json_group_array(${length}) filter (where ${lane} in ('task', 'answer', 'approval'))`.mapWith(
    JSON.parse,
  );
  const taskIds = sql`json_group_array(${owner}) filter (where ${lane} in ('task', 'answer'))`.mapWith(JSON.parse);
  return index
    .select({ lane, state, channel, times, lengths, taskIds })
    .from(timelineRows)
    .groupBy(lane, state, channel)
    .all();
}

export interface TimelineFilter {
  from: number;
  to: number;
  lane?: string;
  state?: string;
  /** Bounds on a row's duration in milliseconds: it must be at least `longer`, and less than `shorter`. */
  longer?: number;
  shorter?: number;
  taskIds?: string[];
}

/** Returns a page of the timeline rows that match, newest first. */
export function getTimelineRows(
  index: Index,
  filter: TimelineFilter,
  cursor: CursorPosition | undefined,
  limit: number,
): TimelineRow[] {
  const { from, to, lane, state, longer, shorter, taskIds } = filter;
  const where = and(
    between(timelineRows.at, from, to),
    olderThanCursorSql(timelineRows, cursor),
    // A unary plus stops SQLite from using its index on `lane`, so that it uses the time index, which is already
    // sorted. The plus is omitted for unfinished states, which are rare and so are found faster by the lane index.
    lane === undefined
      ? undefined
      : eq(sql`${sql.raw(UNFINISHED_STATES.includes(state ?? "") ? "" : "+")}${timelineRows.lane}`, lane),
    state === undefined ? undefined : eq(timelineRows.state, state),
    longer === undefined ? undefined : gte(timelineRows.length, longer),
    shorter === undefined ? undefined : lt(timelineRows.length, shorter),
    taskIds && inArray(timelineRows.owner, valuesSubquery(taskIds)),
  );
  return index
    .select()
    .from(timelineRows)
    .where(where)
    .orderBy(desc(timelineRows.at), desc(timelineRows.key))
    .limit(limit)
    .all();
}

/** The states of a task or an approval that had not ended when it was indexed. */
export const UNFINISHED_STATES = ["working", "waiting", "pending"];

/**
 * Returns the tasks, approvals and tool calls that were in progress at `time`. If there are more than `limit`, the
 * newest are chosen.
 */
export function getRowsOngoingAt(index: Index, time: number, limit: number): TimelineRow[] {
  const { lane, state, at, length } = timelineRows;
  // Select only the row ids first, so that SQLite can answer from the lane index without reading the table.
  const across = index
    .select({ row: sql`rowid` })
    .from(timelineRows)
    .where(
      and(
        inArray(lane, ["task", "approval", "action"]),
        lt(sql`+${at}`, time),
        or(inArray(state, UNFINISHED_STATES), gte(sql`${at} + ${length}`, time)),
      ),
    )
    .orderBy(desc(sql`+${at}`))
    .limit(limit);
  return index.select().from(timelineRows).where(inArray(sql`rowid`, across)).all();
}

/** Returns the ids of the tasks that answered the given chat messages. */
export const getTaskIdsAnsweringMessages = (index: Index, messageIds: string[]): string[] =>
  index
    .select({ owner: timelineRows.owner })
    .from(timelineRows)
    .where(inArray(timelineRows.messageId, valuesSubquery(messageIds)))
    .all()
    .map(({ owner }) => owner);
