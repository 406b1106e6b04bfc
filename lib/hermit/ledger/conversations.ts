import { and, between, count, desc, eq, gte, inArray, lt, max, or, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { type Page, toPage } from "@/lib/base/collections";
import { inTimeRange } from "@/lib/base/sqlite";
import { ADAPTERS } from "../adapters";
import { toChatId } from "../markup";
import { conversationGroupId, inConversationGroup } from "./folded";
import { type Ledger, memoizePerLedger } from "./open";
import { conversationMessages, conversations, ingresses, tasks } from "./tables";

const MAX_TRANSCRIPT_MESSAGES = 2000;

export type ConversationRow = typeof conversations.$inferSelect;
export type IncomingMessageRow = typeof ingresses.$inferSelect;

export const getConversations = ({ db }: Ledger, ids: string[]): ConversationRow[] =>
  db.select().from(conversations).where(inArray(conversations.id, ids)).all();

export interface ConversationActivity {
  /** The id shared by related conversations, such as those of one group chat's members. See `conversationGroupId`. */
  id: string;
  taskCount: number;
  lastTaskId: string;
  lastRow: number;
}

/**
 * Returns a page of conversations, merging related ones such as those of one group chat's members. They are sorted by
 * their newest task, not by `updated_at`, which Hermit also changes when it shuts down.
 */
export function getConversationPage(
  { db }: Ledger,
  before: number | undefined,
  size: number,
): Page<ConversationActivity> {
  const id = conversationGroupId(tasks.conversationId).as("folded");
  const lastRow = max(tasks.row).mapWith(Number);
  const fetched = db
    .select({ id, taskCount: count(), lastRow })
    .from(tasks)
    .groupBy(sql`folded`)
    .having(before === undefined ? undefined : lt(lastRow, before))
    .orderBy(desc(lastRow))
    .limit(size + 1)
    .all();
  const lastRows = fetched.map((row) => row.lastRow);
  const last = db.select({ row: tasks.row, id: tasks.id }).from(tasks).where(inArray(tasks.row, lastRows)).all();
  const rows = fetched.map((chat) => ({ ...chat, lastTaskId: last.find(({ row }) => row === chat.lastRow)?.id ?? "" }));
  return toPage(rows, size, (row) => row.lastRow);
}

export type TokenTotals = Omit<ConversationRow, "id" | "metadata" | "createdAt" | "updatedAt">;

/** Counts the conversations that belong to one chat, scheduled job or webhook route, and sums their model tokens. */
export function getConversationGroupTotals({ db }: Ledger, id: string): { count: number; tokens: TokenTotals | null } {
  const total = (column: SQLWrapper): SQL<number> => sql`total(${column})`;
  const [row] = db
    .select({
      found: count(),
      inputTokens: total(conversations.inputTokens),
      outputTokens: total(conversations.outputTokens),
      cacheReadTokens: total(conversations.cacheReadTokens),
      cacheCreationTokens: total(conversations.cacheCreationTokens),
    })
    .from(conversations)
    .where(inConversationGroup(conversations.id, id))
    .all();
  if (!row?.found) return { count: 0, tokens: null };
  const { found, ...tokens } = row;
  return { count: found, tokens };
}

/**
 * Returns the messages exchanged with the model in a conversation, oldest first. Only the oldest ledgers, which have no
 * schema version, store these, and only until the chat session closes.
 */
export function getTranscript({ db }: Ledger, conversationId: string): { role: string; content: string }[] {
  const { role, content, id } = conversationMessages;
  const ofChat = eq(conversationMessages.conversationId, conversationId);
  return db
    .select({ role, content })
    .from(conversationMessages)
    .where(ofChat)
    .orderBy(desc(id))
    .limit(MAX_TRANSCRIPT_MESSAGES)
    .all()
    .reverse();
}

const incomingMessagesForTasksQuery = memoizePerLedger((db) =>
  db
    .select()
    .from(ingresses)
    .where(sql`${ingresses.taskId} in (select value from json_each(${sql.placeholder("ids")}))`)
    .orderBy(ingresses.at)
    .prepare(),
);

export const getIncomingMessagesForTasks = (ledger: Ledger, taskIds: string[]): IncomingMessageRow[] =>
  incomingMessagesForTasksQuery(ledger).all({ ids: JSON.stringify(taskIds) });

/** Returns the incoming messages (Hermit's "ingresses") that arrived in a period, newest first. */
export function getIncomingMessagesInPeriod(
  { db }: Ledger,
  filter: { from?: number; to?: number },
  limit: number,
): IncomingMessageRow[] {
  return db
    .select()
    .from(ingresses)
    .where(inTimeRange(ingresses.at, filter))
    .orderBy(desc(ingresses.row))
    .limit(limit)
    .all();
}

/** Returns a conversation's incoming messages that Hermit did not assign to any task, newest first. */
export function getIncomingMessagesWithoutTask(
  { db }: Ledger,
  conversationId: string,
  { from, beforeTaskRow }: { from?: number; beforeTaskRow?: number },
  limit: number,
): IncomingMessageRow[] {
  const until =
    beforeTaskRow && db.select({ at: tasks.createdAt }).from(tasks).where(eq(tasks.row, beforeTaskRow)).get()?.at;
  const where = and(
    inConversationGroup(ingresses.conversationId, conversationId),
    sql`+${ingresses.taskId} is null`,
    from === undefined ? undefined : gte(ingresses.at, from),
    until ? lt(ingresses.at, until) : undefined,
  );
  return db.select().from(ingresses).where(where).orderBy(desc(ingresses.at)).limit(limit).all();
}

/**
 * Returns the ids of all conversations on chat platforms. Hermit has one conversation for each direct chat, and one for
 * each group member who has written to the bot.
 */
export function getChatConversationIds({ db }: Ledger): string[] {
  const { id } = conversations;
  const isChat = or(...ADAPTERS.map(({ idPrefix }) => between(id, idPrefix, `${idPrefix}~`)));
  const rows = db.select({ id }).from(conversations).where(isChat).orderBy(id).all();
  return rows.map((row) => row.id);
}

/**
 * Maps each chat's id to whether it is a group or a direct chat. A direct chat's conversation has the chat's own id,
 * whereas a group has one conversation per member, each with a longer id.
 */
export const getChatKinds = (ledger: Ledger, ids = getChatConversationIds(ledger)): Map<string, "group" | "direct"> =>
  new Map(ids.map((id) => [toChatId(id), id === toChatId(id) ? "direct" : "group"]));

export function getOutputTokens({ db }: Ledger, ids: string[]): Map<string, number> {
  const { id, outputTokens } = conversations;
  const rows = db.select({ id, outputTokens }).from(conversations).where(inArray(id, ids)).all();
  return new Map(rows.map((row) => [row.id, row.outputTokens]));
}
