// Reads the ledger evidence about one adapter's chats. The amount read is bounded, however large the ledger is.

import { groupBy, maxBy } from "@/lib/base/collections";
import { DAY, HOUR } from "@/lib/base/durations";
import { excerpt } from "@/lib/base/text";
import type { LedgerChatMessage, LedgerEvidence, RecentToolCall } from "@/lib/diagnosis/evidence";
import { flawInAnswer } from "@/lib/diagnosis/outcomes/request";
import { lastReceivedLinePerSender } from "@/lib/diagnosis/received";
import { adapterForConversation, adapterNamed } from "@/lib/hermit/adapters";
import { homePathFromArtifactUri } from "@/lib/hermit/artifacts";
import { buildExchangeLogContext, type Exchange, type ExchangeLogContext, readExchanges } from "@/lib/hermit/exchanges";
import {
  getChatKinds,
  getIncomingMessagesInPeriod,
  getOutputTokens,
  type IncomingMessageRow,
} from "@/lib/hermit/ledger/conversations";
import { getSchemaVersion, type Ledger } from "@/lib/hermit/ledger/open";
import {
  getLastWebhookTaskIds,
  getLatestIncomingMessages,
  getMessagesThatStartedNoTask,
  getTaskIdsPerRedeliveredMessage,
} from "@/lib/hermit/ledger/owed";
import { getFirstTaskRowSince } from "@/lib/hermit/ledger/periods";
import { getNewestArtifact } from "@/lib/hermit/ledger/records";
import type { TaskRow } from "@/lib/hermit/ledger/tasks";
import {
  getTaskCreationTimes,
  getTaskPage,
  getTasksById,
  getTasksUpdatedSince,
  type TaskFilter,
} from "@/lib/hermit/ledger/tasks";
import { getLogMarks, type Log } from "@/lib/hermit/logs/log";
import type { LogMark } from "@/lib/hermit/logs/marks";
import { extractPlatformMessageId, withoutMarkup } from "@/lib/hermit/markup";
import { countLastToolCallRepeats, readLastCalls } from "./last-calls";
import { readPossiblyUnansweredRequests, UNANSWERED_REQUEST_SEARCH_LIMITS } from "./owed";

const LEDGER_EVIDENCE_ROW_LIMITS = {
  recent: 12,
  failures: 500,
  unfinished: 30,
  routes: 50,
  endings: 5,
  repeats: 20,
  busiest: 32,
  forReply: 2000,
  messages: 20,
  activity: 500,
};

/**
 * The diagnosis looks for unanswered messages only this far back, counting from the newest request in any chat. A chat
 * that has been silent for longer is not reported as waiting.
 */
const UNANSWERED_LOOKBACK_MS = 7 * DAY;
const MESSAGE_EXCERPT_LENGTH = 200;
const JOB_TOOL_CALL_READ_LIMITS = { within: 3 * HOUR, runs: 8, ofARun: 3 };

const incomingRowToMessage = ({ at, conversationId, taskId, prompt, text }: IncomingMessageRow): LedgerChatMessage => ({
  at,
  conversationId,
  taskId,
  messageId: extractPlatformMessageId(prompt) ?? extractPlatformMessageId(text),
  text: excerpt(withoutMarkup(text), MESSAGE_EXCERPT_LENGTH).text,
});

/**
 * Lists the messages that users sent, newest first. They come from each task's request, and from Hermit's `ingresses`
 * table, which has a row for each incoming message.
 */
export function listMessages(exchanges: Exchange[], ingresses: IncomingMessageRow[]): LedgerChatMessage[] {
  // Take messages from the tasks too, because ledgers older than schema 5 have no table of incoming messages.
  const requests = exchanges.map(({ askedAt, conversationId, taskId, messageId, request }) => ({
    at: askedAt,
    conversationId,
    taskId,
    messageId,
    text: excerpt(request.text, MESSAGE_EXCERPT_LENGTH).text,
  }));
  return [...requests, ...ingresses.map(incomingRowToMessage)].sort((a, b) => b.at - a.at);
}

const mayHaveReachedUser = ({ answer }: Exchange): boolean =>
  answer !== null && answer.delivery.state !== "undelivered";

/**
 * Whether the diagnosis must read older tasks than `recent`. It reads on until it has both a reply that may have
 * reached the user and a task that did not fail.
 */
const needsOlderTasks = (recent: Exchange[]): boolean =>
  !recent.some(mayHaveReachedUser) || recent.every(({ state }) => state === "failed");

/**
 * For each chat from which the log shows a received message, reads that chat's newest rows in the ledger's table of
 * incoming messages (`ingresses`).
 */
function readMessagesOfChatsInLog(ledger: Ledger, marks: LogMark[]): IncomingMessageRow[] {
  return lastReceivedLinePerSender(marks).flatMap(({ chat, sender }) =>
    [`${chat}`, `${chat}:${sender}`].flatMap((id) =>
      getLatestIncomingMessages(ledger, id, UNANSWERED_REQUEST_SEARCH_LIMITS.ofAChat),
    ),
  );
}

function readFinishedTasks(ledger: Ledger, context: ExchangeLogContext): Exchange[] {
  const newest = (count: number): Exchange[] =>
    readExchanges(ledger, getTaskPage(ledger, { askedFor: true, finished: true }, count).rows, context);
  const isUsable = (task: Exchange): boolean => task.state === "completed" && flawInAnswer(task) === null;
  const few = newest(LEDGER_EVIDENCE_ROW_LIMITS.recent);
  return few.length < LEDGER_EVIDENCE_ROW_LIMITS.recent || few.some(isUsable)
    ? few
    : newest(LEDGER_EVIDENCE_ROW_LIMITS.failures);
}

function readRedeliveredMessages(
  ledger: Ledger,
  channel: string,
  from: number,
  context: ExchangeLogContext,
): LedgerEvidence["repeats"] {
  const adapter = adapterNamed(channel);
  return (adapter ? getTaskIdsPerRedeliveredMessage(ledger, adapter, from) : [])
    .slice(0, LEDGER_EVIDENCE_ROW_LIMITS.repeats)
    .map((ids) => {
      const tasks = readExchanges(ledger, getTasksById(ledger, ids), context);
      return { tasks, calls: readLastCalls(ledger, tasks[0]?.taskId ?? "") };
    });
}

/**
 * Reads more tasks from any chat that sent at least half of the newest requests. Such a chat may be stuck in a loop,
 * which the diagnosis needs a longer history to recognise.
 */
function readBusiestChatTasks(ledger: Ledger, recent: Exchange[], asked: TaskFilter): TaskRow[][] {
  const busy = [...groupBy(recent.slice(0, LEDGER_EVIDENCE_ROW_LIMITS.recent), ({ conversationId }) => conversationId)];
  return busy
    .filter(([, own]) => own.length >= LEDGER_EVIDENCE_ROW_LIMITS.recent / 2)
    .map(
      ([conversationId]) => getTaskPage(ledger, { ...asked, conversationId }, LEDGER_EVIDENCE_ROW_LIMITS.busiest).rows,
    );
}

/**
 * Reads the newest tool calls, plus the last few calls of each recent job run. A scheduled job may be what keeps
 * stopping the service, and in a busy home its calls would not be among the newest.
 */
function readNewestCalls(ledger: Ledger, newestTaskAt: number): RecentToolCall[] {
  const newest = readLastCalls(ledger);
  const from = newestTaskAt - JOB_TOOL_CALL_READ_LIMITS.within;
  const runs = { channel: "scheduler", askedFor: true, from, firstRow: getFirstTaskRowSince(ledger, from) };
  const earlier = getTaskPage(ledger, runs, JOB_TOOL_CALL_READ_LIMITS.runs)
    .rows.flatMap(({ id }) => readLastCalls(ledger, id, JOB_TOOL_CALL_READ_LIMITS.ofARun))
    .filter(({ at }) => at < (newest.at(-1)?.at ?? Infinity));
  return [...newest, ...earlier];
}

export function readLedgerEvidence(ledger: Ledger, adapter: string, logs: Log[], now: number): LedgerEvidence {
  const context = buildExchangeLogContext(now, logs);
  const marks = logs.flatMap(getLogMarks);
  const asked: TaskFilter = { channel: adapter, askedFor: true };
  let page = getTaskPage(ledger, asked, LEDGER_EVIDENCE_ROW_LIMITS.recent);
  const recent = readExchanges(ledger, page.rows, context);
  while (page.next !== null && recent.length < LEDGER_EVIDENCE_ROW_LIMITS.forReply && needsOlderTasks(recent)) {
    page = getTaskPage(ledger, { ...asked, before: page.next }, Math.min(recent.length, 250));
    recent.push(...readExchanges(ledger, page.rows, context));
  }

  const earlier = { ...asked, before: page.next ?? 0, withoutJobRuns: true };
  const unfinished = getTaskPage(ledger, { ...earlier, unfinished: true }, LEDGER_EVIDENCE_ROW_LIMITS.unfinished);
  const changed = getTasksUpdatedSince(ledger, earlier, recent.at(-1)?.askedAt ?? 0, LEDGER_EVIDENCE_ROW_LIMITS.recent);
  const from = (recent[0]?.askedAt ?? 0) - UNANSWERED_LOOKBACK_MS;
  const owed = readPossiblyUnansweredRequests(ledger, adapter, from, marks);
  const closer = [...owed.chats, ...readBusiestChatTasks(ledger, recent, asked)];
  const candidates = [...unfinished.rows, ...changed, ...owed.others, ...closer.flat()];
  const older = [...new Map(candidates.map((task) => [task.id, task])).values()]
    .filter(({ row }) => row < (recent.at(-1)?.row ?? 0))
    .sort((a, b) => b.row - a.row);
  const exchanges = [...recent, ...readExchanges(ledger, older, context)];
  const byId = new Map(exchanges.map((exchange) => [exchange.taskId, exchange]));
  const stretches = [
    ...groupBy(recent, ({ conversationId }) => conversationId).values(),
    ...closer.map((rows) => rows.flatMap(({ id }) => byId.get(id) ?? [])),
  ];
  const chats = [...groupBy(stretches, ([last]) => last?.conversationId).values()].flatMap((own) => [
    maxBy(own, ({ length }) => length) ?? [],
  ]);
  const unsettled = chats.flatMap(([last]) =>
    last && (last === recent[0] || !mayHaveReachedUser(last) || last.turnLimit) ? [last.taskId] : [],
  );
  const ingresses = [
    ...getIncomingMessagesInPeriod(ledger, {}, LEDGER_EVIDENCE_ROW_LIMITS.messages),
    ...readMessagesOfChatsInLog(ledger, marks),
  ];
  const [newest] = getTaskPage(ledger, {}, 1).rows;
  return {
    schema: getSchemaVersion(ledger),

    generation: ledger.generation,
    access: ledger.access,
    writtenUnder: homePathFromArtifactUri(getNewestArtifact(ledger)?.uri ?? ""),
    exchanges,
    consecutive: recent.length,
    chats,
    untasked: getMessagesThatStartedNoTask(ledger, from, UNANSWERED_REQUEST_SEARCH_LIMITS.chats)
      .filter(({ conversationId }) => adapterForConversation(conversationId)?.name === adapter)
      .map(incomingRowToMessage),
    finished: readFinishedTasks(ledger, context),
    repeats: readRedeliveredMessages(ledger, adapter, from, context),
    chatKinds: marks.some(({ kind }) => kind === "message-dropped") ? getChatKinds(ledger) : new Map(),
    outputTokens: getOutputTokens(
      ledger,
      recent.slice(0, LEDGER_EVIDENCE_ROW_LIMITS.recent).map(({ conversationId }) => conversationId),
    ),
    webhooks: readExchanges(
      ledger,
      getTasksById(ledger, getLastWebhookTaskIds(ledger, LEDGER_EVIDENCE_ROW_LIMITS.routes)),
      context,
    ),
    lastCalls: readNewestCalls(ledger, newest?.createdAt ?? 0),
    endings: new Map(
      unsettled.slice(0, LEDGER_EVIDENCE_ROW_LIMITS.endings).flatMap((id) => {
        const ending = countLastToolCallRepeats(ledger, id);
        return ending ? [[id, ending]] : [];
      }),
    ),
    cut: unfinished.next !== null || (page.next !== null && needsOlderTasks(recent)) || owed.cut,
    messages: listMessages(recent.slice(0, LEDGER_EVIDENCE_ROW_LIMITS.messages), ingresses),
    activity: getTaskCreationTimes(ledger, { channel: adapter }, LEDGER_EVIDENCE_ROW_LIMITS.activity),
    newestTask: newest ? { id: newest.id, channel: newest.channel, createdAt: newest.createdAt } : null,
  };
}
