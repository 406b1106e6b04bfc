import type { Page } from "@/lib/base/collections";
import { SECOND } from "@/lib/base/durations";
import { type Excerpt, excerpt } from "@/lib/base/text";
import type { JudgedTask } from "@/lib/diagnosis/outcomes/request";
import { adapterForConversation } from "@/lib/hermit/adapters";
import {
  type ConversationActivity,
  getConversationGroupTotals,
  getConversationPage,
  getIncomingMessagesWithoutTask,
  type IncomingMessageRow,
  type TokenTotals,
} from "@/lib/hermit/ledger/conversations";
import { type Ledger, readLedgerOrThrow } from "@/lib/hermit/ledger/open";
import { getTaskCreationTime, getTaskPage, getTasksById, hasTasksInChat } from "@/lib/hermit/ledger/tasks";
import { groupMemberId, toChatId, withoutMarkup } from "@/lib/hermit/markup";
import { toJobId } from "@/lib/hermit/schedules/job";
import { getJobs } from "@/lib/hermit/schedules/jobs";
import { getPostsByChat } from "@/lib/hermit/schedules/posts";
import type { ServiceScope } from "@/lib/hermit/scope";
import { readChatNames } from "@/lib/store/chat-names";
import { readById } from "./by-id";
import { createChatAndPersonLabels, createChatLabeller } from "./chat-names";
import { MAX_TEXT_LENGTH_IN_LIST, ROWS_PER_PAGE, truncateTaskTexts } from "./exchanges";
import { type PostedJobResult, readPostedJobResults } from "./job-posts";
import { createOutcomeJudge } from "./outcomes";

const EXCHANGES_PER_PAGE = 20;
const MAX_MESSAGES_WITHOUT_TASK = 100;
const MAX_MESSAGE_LENGTH = 6000;

export interface ConversationSummary {
  /** The id of the chat, group, scheduled job or webhook route that this conversation belongs to. */
  id: string;
  name: string;
  /** The job's id, if this conversation holds a scheduled job's runs. */
  jobId: string | null;
  /** For a group chat, how many of its members have sent the bot a request. Zero for any other conversation. */
  members: number;
  taskCount: number;
  at: number;
  /** The conversation's newest task. Null for a chat that only receives job results. */
  last: JudgedTask | null;
  /** The newest job result posted to this chat. Set only for a chat that receives job results and has no tasks. */
  lastPost: PostedJobResult | null;
}

/**
 * Returns a function that tests whether a time falls within the period covered by one page of tasks. `before` and
 * `next` are the row numbers that bound the page, so consecutive pages leave no gap in time.
 */
function createPageTimeFilter(
  ledger: Ledger,
  before: number | undefined,
  next: number | null,
): (at: number) => boolean {
  const [from = -Infinity, to = Infinity] = [next, before].map((row) =>
    row ? getTaskCreationTime(ledger, row) : undefined,
  );
  return (at) => at >= from && at < to;
}

/** Lists the chats that receive a scheduled job's results, but in which nobody has ever sent the bot a request. */
function listChatsWithOnlyJobPosts(
  ledger: Ledger,
  isCovered: (at: number) => boolean,
): Omit<ConversationSummary, "name">[] {
  const { jobs } = getJobs(ledger);
  return [...getPostsByChat(ledger, jobs)].flatMap(([id, entries]) => {
    const at = entries.at(-1)?.finishedAt ?? jobs.find(({ chatId }) => chatId === id)?.createdAt ?? 0;
    if (!isCovered(at) || hasTasksInChat(ledger, id)) return [];
    const [lastPost = null] = readPostedJobResults(ledger, entries.slice(-1), jobs);
    return { id, jobId: null, members: 0, taskCount: 0, at, last: null, lastPost };
  });
}

export function listConversations(scope: ServiceScope, before?: number): Page<ConversationSummary> {
  const { rows, next } = readLedgerOrThrow(
    scope.home,
    (ledger) => {
      const { rows, next } = getConversationPage(ledger, before, ROWS_PER_PAGE);
      const lastTasks = getTasksById(
        ledger,
        rows.map(({ lastTaskId }) => lastTaskId),
      );
      const lastAsked = rows.flatMap(({ id, lastTaskId }) => {
        const last = lastTasks.find((task) => task.id === lastTaskId);
        // If Hermit started a chat's newest task by itself, show the newest task that a person requested instead.
        const isInternal = adapterForConversation(id) && !last?.askedFor;
        return (isInternal && getTaskPage(ledger, { chat: id, askedFor: true }, 1).rows[0]) || (last ?? []);
      });
      const summaries = createOutcomeJudge(scope)
        .tasks(ledger, lastAsked)
        .map((last, index) => {
          const { id, taskCount } = rows[index] as ConversationActivity;
          const members =
            adapterForConversation(id) && last.conversationId !== id ? getConversationGroupTotals(ledger, id).count : 0;
          const at = last.askedAt;
          return {
            id,
            jobId: toJobId(id),
            members,
            taskCount,
            at,
            last: truncateTaskTexts(last, MAX_TEXT_LENGTH_IN_LIST),
            lastPost: null,
          };
        });
      const quiet = listChatsWithOnlyJobPosts(ledger, createPageTimeFilter(ledger, before, next));
      return { rows: [...summaries, ...quiet].sort((a, b) => b.at - a.at), next };
    },
    { rows: [], next: null },
  );
  const label = createChatLabeller(scope.home, scope.t);
  return { rows: rows.map((row) => ({ ...row, name: label(row.id) })), next };
}

export interface Conversation extends Page<JudgedTask> {
  id: string;
  /** The name that the operator gave to this chat or, in a group member's conversation, to that member. */
  givenName: string | null;
  jobId: string | null;
  /** If this is a group member's conversation, the id of the group. Otherwise null. */
  group: string | null;
  isGroup: boolean;
  /**
   * For a group chat, maps the conversation id of each member who appears on this page to that member's display name.
   */
  senders: Record<string, string>;
  tokens: TokenTotals | null;
  /** Messages in this page's time range that reached the ledger but started no task. */
  looseMessages: { at: number; text: Excerpt }[];
  /** The newest results that jobs posted to this chat in this page's time range. */
  posts: PostedJobResult[];
  /** How many older job results are left out of `posts`. Each job's page lists them. */
  earlierPosts: number;
}

const DUPLICATE_MESSAGE_WINDOW = 30 * SECOND;

/**
 * Returns the messages in `ingresses` that repeat neither a task's message nor each other. Hermit records a short
 * message twice, and the first row has no task even if the second starts one, so it would otherwise be shown twice.
 */
function dropDuplicateMessages(
  ingresses: IncomingMessageRow[],
  exchanges: JudgedTask[],
): Conversation["looseMessages"] {
  const shown = exchanges.flatMap(({ askedAt, request, followUps }) => [{ at: askedAt, text: request }, ...followUps]);
  const loose = ingresses.map(({ at, text }) => ({ at, text: excerpt(withoutMarkup(text), MAX_MESSAGE_LENGTH) }));
  return loose.filter(
    ({ at, text }, index) =>
      ![...shown, ...loose.slice(0, index)].some(
        (other) => other.text.text === text.text && Math.abs(other.at - at) < DUPLICATE_MESSAGE_WINDOW,
      ),
  );
}

export const readConversation = (scope: ServiceScope, typedId: string, before?: number): Conversation =>
  readById(scope.home, typedId, (ledger, id) => {
    const { count, tokens } = getConversationGroupTotals(ledger, id);
    const { rows, next } = getTaskPage(ledger, { chat: id, askedFor: true, before }, EXCHANGES_PER_PAGE);
    const { jobs } = getJobs(ledger);
    const allPosts = getPostsByChat(ledger, jobs).get(id);
    if (count === 0 && rows.length === 0 && !allPosts) return undefined;
    const isCovered = createPageTimeFilter(ledger, before, next);
    const posts = (allPosts ?? []).filter(({ finishedAt }) => isCovered(finishedAt));
    const stretch = { from: next === null ? undefined : rows.at(-1)?.createdAt, beforeTaskRow: before };
    const exchanges = createOutcomeJudge(scope)
      .tasks(ledger, rows)
      .map((exchange) => truncateTaskTexts(exchange, MAX_MESSAGE_LENGTH));
    const looseMessages = dropDuplicateMessages(
      getIncomingMessagesWithoutTask(ledger, id, stretch, MAX_MESSAGES_WITHOUT_TASK),
      exchanges,
    );
    const labels = createChatAndPersonLabels(scope.home, scope.t);
    const members = rows.map(({ conversationId }) => conversationId).filter(groupMemberId);
    return {
      id,
      givenName: readChatNames().get(groupMemberId(id) ?? id) ?? null,
      jobId: toJobId(id),
      group: groupMemberId(id) && toChatId(id),
      isGroup: members.some((member) => member !== id),
      senders: Object.fromEntries(members.map((member) => [member, labels.person(groupMemberId(member) ?? "")])),
      posts: readPostedJobResults(ledger, posts.slice(-EXCHANGES_PER_PAGE), jobs),
      earlierPosts: Math.max(0, posts.length - EXCHANGES_PER_PAGE),
      tokens,
      rows: exchanges,
      next,
      looseMessages,
    };
  });
