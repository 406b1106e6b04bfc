import type { Page } from "@/lib/base/collections";
import { SECOND } from "@/lib/base/durations";
import { type Excerpt, excerpt } from "@/lib/base/text";
import type { JudgedTask } from "@/lib/diagnosis/outcomes/request";
import { adapterOf } from "@/lib/hermit/adapters";
import {
  type ConversationActivity,
  getConversationPage,
  getFolded,
  getLooseIngresses,
  type IngressRow,
  type Tokens,
} from "@/lib/hermit/ledger/conversations";
import { requireLedger } from "@/lib/hermit/ledger/open";
import { getTaskPage, getTasksById } from "@/lib/hermit/ledger/tasks";
import { chatOf, withoutMarkup } from "@/lib/hermit/markup";
import { jobIdOf } from "@/lib/hermit/schedules/job";
import { isJobChat } from "@/lib/hermit/schedules/jobs";
import type { Scope } from "@/lib/hermit/scope";
import { readChatNames } from "@/lib/store/chat-names";
import { readById } from "./by-id";
import { chatLabels, unnamedMember } from "./chat-names";
import { abridged, LINE, ROWS_PER_PAGE } from "./exchanges";
import { createJudge } from "./outcomes";

const EXCHANGES_PER_PAGE = 20;
const LOOSE_MESSAGES = 100;
const CHAT_MESSAGE = 6000;

export interface ConversationSummary {
  /** A chat, a group, a job or a webhook's route. */
  id: string;
  name: string;
  /** Set if it is a job's runs. */
  jobId: string | null;
  /** How many members of a group have asked for something. Zero for anything else. */
  members: number;
  taskCount: number;
  tokens: Tokens | null;
  last: JudgedTask;
}

export function listConversations(scope: Scope, before?: number): Page<ConversationSummary> {
  const { rows, next } = requireLedger(
    scope.home,
    (ledger) => {
      const { rows, next } = getConversationPage(ledger, before, ROWS_PER_PAGE);
      const lastAsked = rows.flatMap(({ id, lastTaskId }) => {
        const asked = adapterOf(id) ? getTaskPage(ledger, { chat: id, askedFor: true }, 1).rows : [];
        return asked.length > 0 ? asked : getTasksById(ledger, [lastTaskId]);
      });
      const summaries = createJudge(scope)
        .tasks(ledger, lastAsked)
        .map((last, index) => {
          const { id, taskCount } = rows[index] as ConversationActivity;
          const { count, tokens } = getFolded(ledger, id);
          const members = adapterOf(id) && last.conversationId !== id ? count : 0;
          return { id, jobId: jobIdOf(id), members, taskCount, tokens, last: abridged(last, LINE) };
        });
      return { rows: summaries, next };
    },
    { rows: [], next: null },
  );
  const nameOf = chatLabels(scope.home, scope.t);
  return { rows: rows.map((row) => ({ ...row, name: nameOf(row.id) })), next };
}

export interface Conversation extends Page<JudgedTask> {
  id: string;
  /** The name that the operator gave this very id. */
  givenName: string | null;
  jobId: string | null;
  /** The group of which this is one member's conversation. */
  group: string | null;
  isGroup: boolean;
  /** In a group, who asked: a name for each member's conversation on this page. */
  senders: Record<string, string>;
  tokens: Tokens | null;
  /** Messages in this stretch that reached the ledger and became no task. */
  looseMessages: { at: number; text: Excerpt }[];
}

const ROUTED_AGAIN = 30 * SECOND;

/** Hermit routes a short message twice, and the first row names no task even when the second starts one. */
function withoutRepeats(ingresses: IngressRow[], exchanges: JudgedTask[]): Conversation["looseMessages"] {
  const shown = exchanges.flatMap(({ askedAt, request, followUps }) => [{ at: askedAt, text: request }, ...followUps]);
  const loose = ingresses.map(({ at, text }) => ({ at, text: excerpt(withoutMarkup(text), CHAT_MESSAGE) }));
  return loose.filter(
    ({ at, text }, index) =>
      ![...shown, ...loose.slice(0, index)].some(
        (other) => other.text.text === text.text && Math.abs(other.at - at) < ROUTED_AGAIN,
      ),
  );
}

export const readConversation = (scope: Scope, typedId: string, before?: number): Conversation =>
  readById(scope.home, typedId, (ledger, id) => {
    const { count, tokens } = getFolded(ledger, id);
    const { rows, next } = getTaskPage(ledger, { chat: id, askedFor: true, before }, EXCHANGES_PER_PAGE);
    if (count === 0 && rows.length === 0 && !isJobChat(ledger, id)) return undefined;
    const stretch = { from: next === null ? undefined : rows.at(-1)?.createdAt, beforeTaskRow: before };
    const exchanges = createJudge(scope)
      .tasks(ledger, rows)
      .map((exchange) => abridged(exchange, CHAT_MESSAGE));
    const looseMessages = withoutRepeats(getLooseIngresses(ledger, id, stretch, LOOSE_MESSAGES), exchanges);
    const names = readChatNames();
    const members = rows.map(({ conversationId }) => conversationId).filter((member) => chatOf(member) !== member);
    return {
      id,
      givenName: names.get(id) ?? null,
      jobId: jobIdOf(id),
      group: chatOf(id) === id ? null : chatOf(id),
      isGroup: members.some((member) => member !== id),
      senders: Object.fromEntries(
        members.map((member) => [member, names.get(member) ?? unnamedMember(member, scope.t)]),
      ),
      tokens,
      rows: exchanges,
      next,
      looseMessages,
    };
  });
