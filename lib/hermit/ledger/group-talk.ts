// Reads the text of recent requests and answers in group chats and scheduled jobs. This is cheaper than
// `readExchanges`.
import { and, desc, gt, or, sql } from "drizzle-orm";
import { ADAPTERS } from "../adapters";
import { JOB_CONVERSATION_PREFIX } from "../schedules/job";
import { getLastRowBookmark } from "./changes";
import { IS_TASK_END_EVENT, PAYLOAD_HAS_ANSWER_SQL } from "./milestones";
import type { Ledger } from "./open";
import { events, tasks } from "./tables";
import { isUserRequestedSql, taskEventSubquery } from "./tasks";

const MAX_TEXT_LENGTH = 20_000;

/**
 * Looks at the newest `count` tasks, and returns the request and answer of those that came from a group chat or a
 * scheduled job, newest first.
 */
export function getGroupAndJobMessages(
  ledger: Ledger,
  count: number,
): { id: string; at: number; request: string; answer: string | null }[] {
  const patterns = [...ADAPTERS.map(({ idPrefix }) => `${idPrefix}*:*`), `${JOB_CONVERSATION_PREFIX}*`];
  const answer = sql`case when json_valid(${events.payload})
    then substr(json_extract(${events.payload}, '$.result_text'), 1, ${MAX_TEXT_LENGTH}) end`;
  return ledger.db
    .select({
      id: tasks.id,
      at: tasks.createdAt,
      request: sql<string>`substr(${tasks.goal}, 1, ${MAX_TEXT_LENGTH})`,
      answer: sql<string | null>`case when ${tasks.status} in ('completed', 'failed')
        then ${taskEventSubquery(answer, sql`${IS_TASK_END_EVENT} and ${PAYLOAD_HAS_ANSWER_SQL}`, "desc")} end`,
    })
    .from(tasks)
    .where(
      and(
        gt(tasks.row, getLastRowBookmark(ledger, "tasks").row - count),
        or(...patterns.map((pattern) => sql`${tasks.conversationId} glob ${pattern}`)),
        isUserRequestedSql,
      ),
    )
    .orderBy(desc(tasks.row))
    .all();
}
