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
 * A task counts as requested by a person if its first step is of one of these kinds. Hermit's internal tasks, such as
 * saving memories, begin with other kinds of step.
 */
const USER_REQUEST_STEP_KINDS = ["respond", "plan"];

/**
 * An SQL expression for where a task came from, such as `slack` or `scheduler`. Hermit stores `feishu` or `chat` for a
 * task from any chat platform, so the real platform is taken from the prefix of the conversation id.
 */
export const taskChannelSql = sql<string>`case when ${tasks.channel} not in ('chat', ${DEFAULT_ADAPTER}) then ${tasks.channel} ${sql.join(
  ADAPTERS.map(({ idPrefix, name }) => sql`when ${tasks.conversationId} glob ${`${idPrefix}*`} then ${name} `),
)} else ${tasks.channel} end`;

/**
 * Builds a subquery, for use in a query on `tasks`, that selects `value` from the task's oldest (`asc`) or newest
 * (`desc`) event that meets `condition`. It uses the events' index on the task id.
 */
export function taskEventSubquery<T>(value: SQL, condition: SQL, order: "asc" | "desc"): SQL<T> {
  // `"tasks"."task_id"` is written by hand, because Drizzle omits table names when the outer query has only one table.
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
  /** Only tasks that came from one of these sources, such as `slack` or `scheduler`. */
  channels?: string[];
  conversationId?: string;
  /**
   * Only tasks in this chat, whichever member asked. The id of a scheduled job or webhook route selects all its runs.
   */
  chat?: string;
  /** Only tasks that are not in the conversation with this id. */
  outside?: string;
  /** Only tasks in one of these conversations. */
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
  /**
   * Only tasks from this row number on. Pass the result of `getFirstTaskRowSince`, so that a filter by time does not
   * have to scan all earlier tasks.
   */
  firstRow?: number;
  /** Leaves out the tasks of scheduled jobs. This uses an index, so it speeds up a filter that few tasks match. */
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

/**
 * Returns a page of the matching tasks, newest first. They are sorted by row number, which stays correct even if the
 * system clock jumps.
 */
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

/** Returns up to `limit` matching tasks before the row number `row`, and up to `limit` after it, newest first. */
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

/** Returns the ids of the matching tasks, oldest first. */
export function getTaskIds({ db }: Ledger, filter: TaskFilter = {}): string[] {
  const rows = db.select({ id: tasks.id }).from(tasks).where(taskFilterSql(filter)).orderBy(tasks.row).all();
  return rows.map(({ id }) => id);
}

/**
 * Returns the matching tasks that changed at or after `since`. This includes old tasks, which can be approved and
 * answered days after they were created.
 */
export function getTasksUpdatedSince({ db }: Ledger, filter: TaskFilter, since: number, limit: number): TaskRow[] {
  const where = and(gte(tasks.updatedAt, since), taskFilterSql(filter));
  return db.select(taskRowColumns).from(tasks).where(where).orderBy(desc(tasks.row)).limit(limit).all();
}

/** Returns the creation times of the newest `limit` matching tasks, in ascending order. */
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

/** Returns the creation time of the oldest task that matches the filter. */
export const getFirstTaskTime = ({ db }: Ledger, filter: TaskFilter): number | undefined =>
  db.select({ at: tasks.createdAt }).from(tasks).where(taskFilterSql(filter)).orderBy(tasks.row).limit(1).get()?.at;

/**
 * Returns each combination of status and channel that some task has, to fill the choices of the task list's filters.
 */
export function getDistinctStatusesAndChannels({ db }: Ledger): { status: string; channel: string }[] {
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
 * Returns those of the given tasks that were approved at the command line, with `hermit task approve`. That command
 * finishes the task itself, so these tasks have no `task.queued` event after their approval.
 */
export function getTaskIdsApprovedAtCommandLine(ledger: Ledger, ids: string[]): Set<string> {
  const last = taskEventSubquery(
    sql`${events.type}`,
    sql`${events.type} in ('approval.granted', 'task.queued')`,
    "desc",
  );
  return filterTaskIdsWhere(ledger, ids, sql`${last} = 'approval.granted'`);
}

/**
 * An SQL condition that is true if a background worker picked up the task, as happens when one of its commands runs for
 * over 30 seconds.
 */
export const TASK_RAN_IN_BACKGROUND_SQL = sql`${taskEventSubquery(sql`1`, sql`${events.type} = 'step_attempt.claimed'`, "desc")} is not null`;

export const getBackgroundTaskIds = (ledger: Ledger, ids: string[]): Set<string> =>
  filterTaskIdsWhere(ledger, ids, TASK_RAN_IN_BACKGROUND_SQL);
