// Queries for the use of model tokens. Hermit keeps one running total per conversation, and adds to it when a task ends
// or pauses.
import { and, desc, eq, gt, gte, inArray, lt, lte, max, min, not, or, type SQL, sql } from "drizzle-orm";
import { ADAPTERS } from "../adapters";
import { JOB_CONVERSATION_PREFIX } from "../schedules/job";
import { type Ledger, memoizePerLedger } from "./open";
import { conversations, tasks } from "./tables";

/** Counts of model tokens. `input` includes cache reads and cache writes, which Hermit counts separately. */
export interface TokenCount {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

export interface ConversationTokens extends TokenCount {
  id: string;
  createdAt: number;
  /** When the conversation last changed. Hermit also updates this time when it closes an idle session. */
  updatedAt: number;
}

export interface TimeSpan {
  from: number;
  to: number;
}

const { id, inputTokens, outputTokens, cacheReadTokens, cacheCreationTokens, createdAt, updatedAt } = conversations;
const totalInputTokensSql = sql<number>`${inputTokens} + ${cacheReadTokens} + ${cacheCreationTokens}`;
const hasUsedTokensSql = sql`${totalInputTokensSql} + ${outputTokens} > 0`;

const selectConversationTokens = ({ db }: Ledger, where: SQL | undefined) =>
  db
    .select({
      id,
      input: totalInputTokensSql,
      output: outputTokens,
      cacheRead: cacheReadTokens,
      cacheWrite: cacheCreationTokens,
      createdAt,
      updatedAt,
    })
    .from(conversations)
    .where(and(where, hasUsedTokensSql));

const conversationIdStartsWith = (prefix: string): SQL => sql`${id} between ${prefix} and ${`${prefix}~`}`;

/** Whether a conversation was created for a single run of a scheduled job, or for a single call of a webhook. */
export const isSingleRunConversation = (conversationId: string): boolean =>
  conversationId.startsWith(JOB_CONVERSATION_PREFIX) || conversationId.startsWith("webhook-");

/** The token totals of conversations that have changed since a time, except job runs and webhook calls. */
export const getTokenTotalsChangedSince = (ledger: Ledger, since: number): ConversationTokens[] =>
  selectConversationTokens(
    ledger,
    and(
      not(conversationIdStartsWith(JOB_CONVERSATION_PREFIX)),
      not(conversationIdStartsWith("webhook-")),
      gte(updatedAt, since),
    ),
  ).all();

/** Returns the conversations that have used the most model tokens over all time. */
export const getTopConversationsByTokens = (ledger: Ledger, limit: number): ConversationTokens[] =>
  selectConversationTokens(ledger, undefined)
    .orderBy(desc(sql`${totalInputTokensSql} + ${outputTokens}`))
    .limit(limit)
    .all();

/** Returns the creation time and last update time of each task that was in progress during a period. */
export const getTaskTimeSpans = ({ db }: Ledger, { from, to }: TimeSpan): (TimeSpan & { conversationId: string })[] =>
  db
    .select({ conversationId: tasks.conversationId, from: tasks.createdAt, to: tasks.updatedAt })
    .from(tasks)
    .where(and(gte(tasks.updatedAt, from), lte(tasks.createdAt, to)))
    .all();

/**
 * Returns the token totals of the given conversations. Some adapters count a task's tokens in the conversation of the
 * person who approved it, so the result also includes those adapters' conversations that were active in the period.
 */
export function getConversationTokens(ledger: Ledger, ids: string[], { from, to }: TimeSpan): ConversationTokens[] {
  const chargeApprover = ADAPTERS.filter(({ chargesApprover }) => chargesApprover);
  const changed = and(
    or(...chargeApprover.map(({ idPrefix }) => conversationIdStartsWith(idPrefix))),
    gte(updatedAt, from),
    lte(createdAt, to),
  );
  return selectConversationTokens(
    ledger,
    or(inArray(id, sql`(select value from json_each(${JSON.stringify(ids)}))`), changed),
  ).all();
}

/**
 * Two prepared queries, for a conversation's last task activity before `from` and its first after `to`. `sql.param`
 * converts those placeholders from milliseconds to the seconds that the columns hold.
 */
const activityAroundPeriodQueries = memoizePerLedger((db) => {
  const own = eq(tasks.conversationId, sql.placeholder("conversationId"));
  const before = db
    .select({ at: max(tasks.updatedAt) })
    .from(tasks)
    .where(and(own, lt(tasks.updatedAt, sql.param(sql.placeholder("from"), tasks.updatedAt))));
  const after = db
    .select({ at: min(tasks.createdAt) })
    .from(tasks)
    .where(and(own, gt(tasks.createdAt, sql.param(sql.placeholder("to"), tasks.createdAt))));
  return [before.prepare(), after.prepare()];
});

/** Returns up to two times: the conversation's last task activity before the period, and its first after the period. */
export const getActivityTimesAroundPeriod = (ledger: Ledger, conversationId: string, period: TimeSpan): number[] =>
  activityAroundPeriodQueries(ledger).flatMap((query) => query.get({ conversationId, ...period })?.at ?? []);
