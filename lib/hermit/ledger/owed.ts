// Queries that find requests which may have gone unanswered. Each one cheaply picks a few candidates from many chats,
// so that only those have to be read in full.

import { and, desc, eq, gt, gte, inArray, isNull, max, ne, type SQL, sql } from "drizzle-orm";
import { adapterNamed } from "../adapters";
import type { Adapter } from "../adapters/adapter";
import type { IncomingMessageRow } from "./conversations";
import { isNotJobRun } from "./folded";
import { IS_TASK_END_EVENT, PAYLOAD_HAS_ANSWER_SQL } from "./milestones";
import { type Ledger, memoizePerLedger } from "./open";
import { conversations, events, ingresses, tasks } from "./tables";
import { TASK_RAN_IN_BACKGROUND_SQL, taskEventSubquery, taskFilterSql } from "./tasks";

/** How many of the newest rows are scanned when searching for recent chat messages and tool calls. */
const SCAN_ROW_LIMITS = { ingresses: 5000, repeats: 1000, events: 2000 };

const ANSWER_TEXT_SQL = sql`case when json_valid(${events.payload}) then json_extract(${events.payload}, '$.result_text') end`;

/** An SQL condition for tasks whose answer is missing or unusable. Always false if the ledger stores no answers. */
export const lacksUsableAnswer = ({ generation }: Ledger): SQL =>
  generation.keepsAnswers
    ? sql`coalesce(${taskEventSubquery(sql`is_flawed(${ANSWER_TEXT_SQL})`, sql`${IS_TASK_END_EVENT} and ${PAYLOAD_HAS_ANSWER_SQL}`, "desc")}, 1)`
    : sql`0`;

/** Returns the ids of the tasks whose answer the adapter has recorded as not sent. */
export function getTaskIdsWithUnsentAnswer({ db, generation }: Ledger, { topics }: Adapter): string[] {
  if (!topics) return [];
  const { metadata } = conversations;
  const field = (name: string) => sql`json_extract(topic.value, ${`$.${name}`})`;
  const onCard = generation.deliversUnrecorded ? sql`coalesce(${field(topics.cardField)}, '') <> ''` : sql`0`;
  const rows = db.all<{ id: string }>(sql`select topic.key as id from ${conversations},
    json_each(case when instr(${metadata}, 'false') and json_valid(${metadata}) then ${metadata} end, ${`$.${topics.key}`}) as topic
    where ${isNotJobRun(conversations.id)} and topic.type = 'object' and ${field(topics.sentField)} = 0 and not ${onCard}`);
  return rows.map(({ id }) => id);
}

/**
 * Looks at the newest request in each conversation, and returns the task ids of those that may have gone unanswered,
 * newest first.
 */
export function getMaybeUnansweredLastTaskIds(
  ledger: Ledger,
  filter: { channel: string; from: number },
  unsent: string[],
  limit: number,
): string[] {
  const { db } = ledger;
  // First select the conversations that have a recent task. SQLite can do that from an index, without reading rows.
  const active = sql`select distinct conversation_id as id from ${tasks} where ${isNotJobRun(tasks.conversationId)} and ${taskFilterSql({ from: filter.from })}`;
  const newest = sql`select (select "row" from ${tasks} where "tasks"."conversation_id" = chat.id and ${taskFilterSql({ ...filter, askedFor: true })}
    order by ${tasks.createdAt} desc limit 1) from (${active}) as chat`;
  const late = adapterNamed(filter.channel)?.sendsOnlyAtOnce ? TASK_RAN_IN_BACKGROUND_SQL : sql`0`;
  const doubtful = sql`(${tasks.status} <> 'completed' or ${lacksUsableAnswer(ledger)} or ${late} or ${taskFilterSql({ ids: unsent })})`;
  const rows = db
    .select({ id: tasks.id })
    .from(tasks)
    .where(and(sql`${tasks.row} in (${newest})`, doubtful));
  return rows
    .orderBy(desc(tasks.row))
    .limit(limit)
    .all()
    .map(({ id }) => id);
}

/**
 * Returns the incoming messages that started no task, and that no later task or message in their conversation has
 * followed. The newest comes first.
 */
export function getMessagesThatStartedNoTask({ db }: Ledger, from: number, limit: number): IncomingMessageRow[] {
  const last =
    db
      .select({ row: max(ingresses.row) })
      .from(ingresses)
      .get()?.row ?? 0;
  const later = (table: string, since: string) =>
    sql.raw(
      `not exists (select 1 from ${table} as later where later.conversation_id = "ingresses"."conversation_id" and later.created_at ${since})`,
    );
  const where = and(
    gt(ingresses.row, last - SCAN_ROW_LIMITS.ingresses),
    gte(ingresses.at, from),
    isNull(sql`+${ingresses.taskId}`),
    // Skip a message that Hermit answered by asking the user which task it refers to.
    ne(ingresses.resolution, "pending_disambiguation"),
    later("tasks", `>= "ingresses"."created_at"`),
    later("ingresses", `> "ingresses"."created_at"`),
  );
  return db.select().from(ingresses).where(where).orderBy(desc(ingresses.row)).limit(limit).all();
}

/**
 * Finds recent chat messages that the platform delivered more than once, so that each started several tasks. Returns
 * one list of task ids per message.
 */
export function getTaskIdsPerRedeliveredMessage(
  { db, generation }: Ledger,
  { tags: [tag] }: Adapter,
  from: number,
): string[][] {
  if (!tag) return [];
  const [table, row, at, text, task] = generation.keepsMessages
    ? [ingresses, ingresses.row, ingresses.at, ingresses.prompt, ingresses.taskId]
    : [tasks, tasks.row, tasks.createdAt, tasks.goal, tasks.id];
  const [start, end] = [sql`instr(${text}, ${`<${tag}>`})`, sql`instr(${text}, ${`</${tag}>`})`];
  const rows = db.all<{ ids: string }>(sql`select json_group_array(distinct ${task}) as ids from ${table}
    where ${row} > (select max(${row}) from ${table}) - ${SCAN_ROW_LIMITS.repeats} and ${gte(at, from)} and ${task} is not null and ${start}
    group by substr(${text}, ${start}, ${end} - ${start}) having count(distinct ${task}) > 1 order by max(${row}) desc`);
  return rows.map(({ ids }) => JSON.parse(ids));
}

const latestIncomingMessagesQuery = memoizePerLedger((db) =>
  db
    .select()
    .from(ingresses)
    .where(eq(ingresses.conversationId, sql.placeholder("conversationId")))
    .orderBy(desc(ingresses.at))
    .limit(sql.placeholder("limit"))
    .prepare(),
);

/** Returns the last `limit` incoming messages of a conversation, newest first. */
export const getLatestIncomingMessages = (
  ledger: Ledger,
  conversationId: string,
  limit: number,
): IncomingMessageRow[] => latestIncomingMessagesQuery(ledger).all({ conversationId, limit });

/**
 * Returns the id of the newest task of each webhook route. The route is read from the conversation id, which is
 * `webhook-ROUTE-` followed by eight hex digits.
 */
export function getLastWebhookTaskIds({ db }: Ledger, limit: number): string[] {
  const id = tasks.conversationId;
  const rows = db
    // With `max()` in the select list, SQLite takes `id` from the same row: the route's newest task.
    .select({ id: tasks.id, row: max(tasks.row) })
    .from(tasks)
    .where(and(sql`${id} glob 'webhook-*'`, taskFilterSql({ askedFor: true })))
    .groupBy(sql`substr(${id}, 1, length(${id}) - 9)`);
  return rows
    .orderBy(desc(max(tasks.row)))
    .limit(limit)
    .all()
    .map(({ id }) => id);
}

export interface ToolRequestEvent {
  taskId: string | null;
  type: string;
  at: number;
  payload: string;
}

/**
 * Returns the latest events in which a tool call was requested, held for approval, or denied by policy, newest first.
 * If `taskId` is null, the recent events of all tasks are searched.
 */
export function getLastToolRequestEvents({ db }: Ledger, taskId: string | null, limit: number): ToolRequestEvent[] {
  const { seq, type, at, payload } = events;
  const among = taskId
    ? eq(events.taskId, taskId)
    : sql`${seq} > (select max(${seq}) from ${events}) - ${SCAN_ROW_LIMITS.events}`;
  return db
    .select({ taskId: events.taskId, type, at, payload })
    .from(events)
    .where(and(among, inArray(sql`+${type}`, ["action.requested", "approval.requested", "policy.denied"])))
    .orderBy(desc(seq))
    .limit(limit)
    .all();
}
