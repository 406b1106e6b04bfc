import { and, desc, eq, gte, inArray, lt, ne, notInArray, type SQL, sql } from "drizzle-orm";
import { type Page, toPage } from "@/lib/base/collections";
import { inTimeRange } from "@/lib/base/sqlite";
import { ADAPTERS, DEFAULT_ADAPTER } from "../adapters";
import { inConversationGroup, isNotJobRun } from "./folded";
import type { Ledger } from "./open";
import { approvals, events, tasks } from "./tables";

export const MAX_TASK_TEXT_LENGTH = 100_000;
export const FINISHED_STATUSES = ["completed", "failed", "cancelled"];
/**
 * The kinds of first step that show that a person asked for a task. Hermit's own tasks, such as saving memories, have
 * others.
 */
const USER_REQUEST_STEP_KINDS = ["respond", "plan"];

/** Hermit labels a chat of any platform `feishu` or `chat`, so the conversation's id says which it is. */
export const taskChannelSql = sql<string>`case when ${tasks.channel} not in ('chat', ${DEFAULT_ADAPTER}) then ${tasks.channel} ${sql.join(
  ADAPTERS.map(({ idPrefix, name }) => sql`when ${tasks.conversationId} glob ${`${idPrefix}*`} then ${name} `),
)} else ${tasks.channel} end`;

/**
 * A subquery for `value` in the oldest or newest of a task's events that meets a condition. It uses the index on task
 * id.
 */
export function taskEventSubquery<T>(value: SQL, condition: SQL, order: "asc" | "desc"): SQL<T> {
  // Drizzle leaves out table names in a query on one table, so the outer one is spelled out.
  return sql<T>`(select ${value} from ${events} where "events"."task_id" = "tasks"."task_id" and ${condition}
    order by ${events.seq} ${sql.raw(order)} limit 1)`;
}

export const isUserRequestedSql = sql`coalesce(${taskEventSubquery(
  sql`case when json_valid(${events.payload}) then json_extract(${events.payload}, '$.kind') end`,
  sql`${events.type} = 'step.started'`,
  "asc",
)}, 'respond') in ${USER_REQUEST_STEP_KINDS}`;

const taskRowColumns = {
  row: tasks.row,
  id: tasks.id,
  conversationId: tasks.conversationId,
  goal: sql<string>`substr(${tasks.goal}, 1, ${MAX_TASK_TEXT_LENGTH + 1})`,
  status: tasks.status,
  channel: taskChannelSql,
  askedFor: isUserRequestedSql.mapWith(Boolean),
  policyProfile: tasks.policyProfile,
  createdAt: tasks.createdAt,
};

export interface TaskRow {
  row: number;
  id: string;
  conversationId: string;
  goal: string;
  status: string;
  channel: string;
  askedFor: boolean;
  policyProfile: string | null;
  createdAt: number;
}

export interface TaskFilter {
  ids?: string[];
  status?: string;
  channel?: string;
  /** Any of these channels. */
  channels?: string[];
  conversationId?: string;
  /** A chat with the conversations of all its members, or a job or a webhook's route with all its runs. */
  chat?: string;
  /** Leaves out this conversation. */
  outside?: string;
  /** Any of these conversations. */
  conversationIds?: string[];
  /**
   * Only tasks whose goal ends with this text, ignoring case. The start is not compared, as Hermit may prepend tags.
   */
  endingIn?: string;
  /** Only tasks that have not changed since this time. */
  updatedBy?: number;
  from?: number;
  to?: number;
  /** Only tasks that a person asked for. */
  askedFor?: boolean;
  unfinished?: boolean;
  finished?: boolean;
  awaitingApproval?: boolean;
  before?: number;
  /** From `getFirstTaskRowSince`. With it, a filter by time need not scan all earlier tasks. */
  firstRow?: number;
  /** Skips job runs by index, which speeds up a filter that few tasks pass. */
  withoutJobRuns?: boolean;
}

export function taskFilterSql(filter: TaskFilter): SQL | undefined {
  return and(
    filter.ids && sql`${tasks.id} in (select value from json_each(${JSON.stringify(filter.ids)}))`,
    filter.withoutJobRuns
      ? sql`${tasks.row} in (select "row" from ${tasks} where ${isNotJobRun(tasks.conversationId)})`
      : undefined,
    filter.status ? eq(tasks.status, filter.status) : undefined,
    filter.unfinished ? notInArray(tasks.status, FINISHED_STATUSES) : undefined,
    filter.finished ? inArray(tasks.status, FINISHED_STATUSES) : undefined,
    filter.awaitingApproval
      ? sql`${tasks.id} in (select task_id from ${approvals} where "approvals"."status" = 'pending')`
      : undefined,
    filter.conversationId ? eq(tasks.conversationId, filter.conversationId) : undefined,
    filter.outside ? ne(tasks.conversationId, filter.outside) : undefined,
    filter.conversationIds &&
      sql`${tasks.conversationId} in (select value from json_each(${JSON.stringify(filter.conversationIds)}))`,
    filter.endingIn
      ? sql`substr(${tasks.goal}, -length(${filter.endingIn})) = ${filter.endingIn} collate nocase`
      : undefined,
    inTimeRange(tasks.createdAt, filter),
    filter.chat ? inConversationGroup(tasks.conversationId, filter.chat) : undefined,
    inTimeRange(tasks.updatedAt, { to: filter.updatedBy }),
    filter.firstRow === undefined ? undefined : gte(tasks.row, filter.firstRow),
    filter.before === undefined ? undefined : lt(tasks.row, filter.before),
    filter.channel ? eq(taskChannelSql, filter.channel) : undefined,
    filter.channels && inArray(taskChannelSql, filter.channels),
    filter.askedFor ? isUserRequestedSql : undefined,
  );
}

/** Newest first, in the order of creation, which no clock step can disturb. */
export function getTaskPage({ db }: Ledger, filter: TaskFilter, size: number): Page<TaskRow> {
  const fetched = db
    .select(taskRowColumns)
    .from(tasks)
    .where(taskFilterSql(filter))
    .orderBy(desc(tasks.row))
    .limit(size + 1)
    .all();
  return toPage(fetched, size, ({ row }) => row);
}

/** The tasks that match and lie nearest to a row, up to `limit` on either side of it. Newest first. */
export function getTasksAroundRow(ledger: Ledger, filter: TaskFilter, row: number, limit: number): TaskRow[] {
  const where = taskFilterSql({ ...filter, firstRow: row + 1 });
  const later = ledger.db.select(taskRowColumns).from(tasks).where(where).orderBy(tasks.row).limit(limit).all();
  return [...later.reverse(), ...getTaskPage(ledger, { ...filter, before: row }, limit).rows];
}

export function getTasksById({ db }: Ledger, ids: string[]): TaskRow[] {
  return db.select(taskRowColumns).from(tasks).where(inArray(tasks.id, ids)).orderBy(desc(tasks.row)).all();
}

export const isUserRequestedTask = ({ db }: Ledger, id: string): boolean =>
  db
    .select({ id: tasks.id })
    .from(tasks)
    .where(and(eq(tasks.id, id), isUserRequestedSql))
    .get() !== undefined;

/** Oldest first. */
export function getTaskIds({ db }: Ledger, filter: TaskFilter = {}): string[] {
  const rows = db.select({ id: tasks.id }).from(tasks).where(taskFilterSql(filter)).orderBy(tasks.row).all();
  return rows.map(({ id }) => id);
}

/** A channel's tasks that have changed since a time. An old task can be approved, and answered, days later. */
export function getTasksUpdatedSince({ db }: Ledger, filter: TaskFilter, since: number, limit: number): TaskRow[] {
  const where = and(gte(tasks.updatedAt, since), taskFilterSql(filter));
  return db.select(taskRowColumns).from(tasks).where(where).orderBy(desc(tasks.row)).limit(limit).all();
}

/** When the newest tasks began, oldest first. */
export function getTaskCreationTimes({ db }: Ledger, filter: TaskFilter, limit: number): number[] {
  const rows = db
    .select({ at: tasks.createdAt })
    .from(tasks)
    .where(taskFilterSql(filter))
    .orderBy(desc(tasks.row))
    .limit(limit)
    .all();
  return rows.map(({ at }) => at).sort((a, b) => a - b);
}

export const getTaskCreationTime = ({ db }: Ledger, row: number): number | undefined =>
  db.select({ at: tasks.createdAt }).from(tasks).where(eq(tasks.row, row)).get()?.at;

export const hasTasksInChat = ({ db }: Ledger, chat: string): boolean =>
  db.select({ id: tasks.id }).from(tasks).where(taskFilterSql({ chat })).limit(1).get() !== undefined;

/** When the first task that matches began. */
export const getFirstTaskTime = ({ db }: Ledger, filter: TaskFilter): number | undefined =>
  db.select({ at: tasks.createdAt }).from(tasks).where(taskFilterSql(filter)).orderBy(tasks.row).limit(1).get()?.at;

/** The statuses and channels that occur, for a filter to offer. */
export function getTaskFacets({ db }: Ledger): { status: string; channel: string }[] {
  return db.selectDistinct({ status: tasks.status, channel: taskChannelSql }).from(tasks).all();
}

function filterTaskIdsWhere({ db }: Ledger, ids: string[], condition: SQL): Set<string> {
  const rows =
    ids.length === 0
      ? []
      : db
          .select({ id: tasks.id })
          .from(tasks)
          .where(and(inArray(tasks.id, ids), condition))
          .all();
  return new Set(rows.map(({ id }) => id));
}

/**
 * Of the given tasks, those approved with `hermit task approve`, which runs the rest itself and so never queues the
 * task.
 */
export function getTaskIdsApprovedElsewhere(ledger: Ledger, ids: string[]): Set<string> {
  const last = taskEventSubquery(
    sql`${events.type}`,
    sql`${events.type} in ('approval.granted', 'task.queued')`,
    "desc",
  );
  return filterTaskIdsWhere(ledger, ids, sql`${last} = 'approval.granted'`);
}

/** A background worker took the task on, as after a command that ran for over 30 seconds. */
export const RAN_IN_BACKGROUND = sql`${taskEventSubquery(sql`1`, sql`${events.type} = 'step_attempt.claimed'`, "desc")} is not null`;

export const getBackgroundTaskIds = (ledger: Ledger, ids: string[]): Set<string> =>
  filterTaskIdsWhere(ledger, ids, RAN_IN_BACKGROUND);
