// Reads recent messages and answers in groups and jobs, more cheaply than reading whole exchanges.
import { and, desc, gt, or, sql } from "drizzle-orm";
import { ADAPTERS } from "../adapters";
import { JOB_CONVERSATION } from "../schedules/job";
import { getAnchor } from "./changes";
import { ENDS, HAS_ANSWER } from "./milestones";
import type { Ledger } from "./open";
import { events, tasks } from "./tables";
import { askedFor, taskEventSubquery } from "./tasks";

const TEXT_READ = 20_000;

/** The request and the answer of each group's or job's task among the newest `count` tasks, newest first. */
export function getGroupTalk(
  ledger: Ledger,
  count: number,
): { id: string; at: number; request: string; answer: string | null }[] {
  const patterns = [...ADAPTERS.map(({ idPrefix }) => `${idPrefix}*:*`), `${JOB_CONVERSATION}*`];
  const answer = sql`case when json_valid(${events.payload})
    then substr(json_extract(${events.payload}, '$.result_text'), 1, ${TEXT_READ}) end`;
  return ledger.db
    .select({
      id: tasks.id,
      at: tasks.createdAt,
      request: sql<string>`substr(${tasks.goal}, 1, ${TEXT_READ})`,
      answer: sql<string | null>`case when ${tasks.status} in ('completed', 'failed')
        then ${taskEventSubquery(answer, sql`${ENDS} and ${HAS_ANSWER}`, "desc")} end`,
    })
    .from(tasks)
    .where(
      and(
        gt(tasks.row, getAnchor(ledger, "tasks").row - count),
        or(...patterns.map((pattern) => sql`${tasks.conversationId} glob ${pattern}`)),
        askedFor,
      ),
    )
    .orderBy(desc(tasks.row))
    .all();
}
