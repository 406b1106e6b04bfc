// An exchange is a task from its user's point of view: the request, its progress, and whether the answer was delivered.

import { uniq } from "es-toolkit";
import { groupBy, isPresent } from "@/lib/base/collections";
import { asJsonObject, asString, parseJsonObject } from "@/lib/base/json";
import { type Excerpt, excerpt } from "@/lib/base/text";
import { adapterNamed } from "./adapters";
import type { TaskDeliveryRecord } from "./adapters/adapter";
import { type Delivery, EMPTY_DELIVERY_RECORD, groupMarksByChatMessage, judgeDelivery } from "./delivery";
import { getIncomingMessagesForTasks, getTranscript, type IncomingMessageRow } from "./ledger/conversations";
import { getEventsBySeq, type LedgerEvent } from "./ledger/events";
import type { LedgerGeneration } from "./ledger/generations";
import { getTaskMilestoneSeqs, type TaskMilestoneSeqs } from "./ledger/milestones";
import type { Ledger } from "./ledger/open";
import { type ApprovalRow, getPendingApprovals, getStepAttemptsById, type StepAttemptRow } from "./ledger/records";
import {
  getBackgroundTaskIds,
  getTaskIdsApprovedAtCommandLine,
  MAX_TASK_TEXT_LENGTH,
  type TaskRow,
} from "./ledger/tasks";
import { getTaskDeliveryRecords } from "./ledger/topics";
import { getLogMarks, type Log } from "./logs/log";
import type { LogMark } from "./logs/marks";
import { extractPlatformMessageId, toChatId, withoutMarkup } from "./markup";
import { readSendRefusalsByTask } from "./refusals";
import { isRestartMarker } from "./restart-markers";
import { withJobDeliveries } from "./schedules/delivery";
import { answersByRequestText } from "./transcript";
import { findTurnLimitMark } from "./turn-limit";
import { findRefusedWebhookPost, selectWebhookPostMarks } from "./webhook-posts";

/** A task's state according to the ledger. `lib/diagnosis/outcomes/` works out what that state means for the user. */
type ExchangeState = "completed" | "failed" | "cancelled" | "denied" | "awaiting-approval" | "open";

/**
 * What an unfinished task is waiting for: a worker to pick it up (`unclaimed`), the model, a tool, either of those two
 * if the ledger cannot tell which, or something else (`blocked`).
 */
export type TaskStage = "unclaimed" | "model" | "tool" | "model-or-tool" | "blocked";

export interface ExchangeAnswer {
  /** The answer's text. Null when Hermit did not store the text. */
  text: Excerpt | null;
  at: number;
  eventId: string;
  delivery: Delivery;
}

export interface PendingApproval {
  id: string;
  at: number;
  /** What is to be approved: the shell command if there is one, otherwise the tool's name. */
  subject: string;
  cardPosted: boolean;
}

export interface Exchange {
  row: number;
  taskId: string;
  conversationId: string;
  channel: string;
  policyProfile: string | null;
  /** The task's status as Hermit stores it. It can mislead, so prefer `state`. */
  status: string;
  state: ExchangeState;
  stage: TaskStage | null;
  askedAt: number;
  /** The chat platform's id for the user's message. Log lines refer to the request by this id. */
  messageId: string | null;
  request: Excerpt;
  /** Later messages that Hermit added to this task instead of starting a new one. */
  followUps: { at: number; text: Excerpt }[];
  answer: ExchangeAnswer | null;
  /**
   * The sequence number of the answer's event. Unlike a time, it orders answers correctly if the clock was set back.
   */
  answerSeq: number | null;
  /** The later answer of a task that ran twice, as can happen after a reload. Hermit records it but never sends it. */
  secondAnswer: { at: number; text: Excerpt } | null;
  /** The log line which says that the task reached its limit of model turns. */
  turnLimit: Pick<LogMark, "file" | "number" | "offset" | "origin" | "id"> | null;
  /** Why the task failed, or what is blocking it. */
  reason: string | null;
  /** The marker that Hermit's restart recovery left on the task, such as `worker_interrupted`. */
  interruption: string | null;
  pendingApproval: PendingApproval | null;
  /** The newest ledger event that shows the task making progress. */
  lastEvent: { id: string; at: number } | null;
}

export interface ExchangeLogContext {
  now: number;
  /** The log lines that concern each chat message, by message id or chat id, as built by `groupMarksByChatMessage`. */
  logMarks: Map<string, LogMark[]>;
  turnLimits: LogMark[];
  webhookPosts: LogMark[];
}

/** Collects the log lines that `readExchanges` needs in addition to the ledger. */
export const buildExchangeLogContext = (now: number, logs: Log[] = []): ExchangeLogContext => ({
  now,
  logMarks: groupMarksByChatMessage(logs),
  turnLimits: logs.flatMap(getLogMarks).filter(({ kind }) => kind === "turn-limit"),
  webhookPosts: logs.map(getLogMarks).flatMap(selectWebhookPostMarks),
});

interface ExchangeSourceData {
  task: TaskRow;
  events: Record<keyof TaskMilestoneSeqs, LedgerEvent | undefined>;
  attempt: StepAttemptRow | undefined;
  pending: ApprovalRow | undefined;
  ingresses: IncomingMessageRow[];
  topic: TaskDeliveryRecord;
  transcriptAnswer: string | undefined;
  refusal: LogMark | undefined;
  approvedElsewhere: boolean;
  finishedLater: boolean;
  turnLimit: LogMark | undefined;
  refusedPost: Delivery | null;
}

const answerTextFromEvent = (event: LedgerEvent | undefined): string | null =>
  asString(parseJsonObject(event?.payload ?? null).result_text);

function exchangeState({ task, events, pending }: ExchangeSourceData, generation: LedgerGeneration): ExchangeState {
  if (task.status === "failed" || task.status === "cancelled") return task.status;
  if (pending) return "awaiting-approval";
  if (task.status === "completed") {
    const goesOn = generation.completesMidTask && task.askedFor && !events.answer && events.phaseChange !== events.end;
    return goesOn ? "open" : "completed";
  }
  return task.status === "blocked" && events.approval?.type === "approval.denied" ? "denied" : "open";
}

function deriveUnfinishedTaskStage(
  { task, events, attempt }: ExchangeSourceData,
  generation: LedgerGeneration,
): TaskStage {
  const status = attempt?.status ?? task.status;
  if (status === "ready" || task.status === "queued") return "unclaimed";
  // The oldest versions of Hermit leave a task's status as "blocked" while its approved command runs, so treat such a
  // task as working.
  if (!generation.keepsAnswers && task.status === "blocked" && events.approval?.type === "approval.granted") {
    return events.last === events.approval || status === "dispatching" ? "tool" : "model-or-tool";
  }
  // "observing" means that Hermit is polling a command that has run for over 30 seconds. The task's status is then
  // "blocked", but it is really waiting for the tool.
  if (status === "observing") return "tool";
  if (["blocked", "paused", "needs_attention"].includes(task.status)) return "blocked";
  if (["dispatching", "receipt_pending"].includes(status)) return "tool";
  return generation.recordsCallsFirst ? "model" : "model-or-tool";
}

function toPendingApproval({ pending, topic }: ExchangeSourceData): PendingApproval | null {
  if (!pending) return null;
  const action = parseJsonObject(pending.action);
  const subject = asString(asJsonObject(action.tool_input).command) ?? asString(action.tool_name) ?? pending.id;
  return { id: pending.id, at: pending.requestedAt, subject, cardPosted: topic.approvalCardPosted };
}

function toExchange(facts: ExchangeSourceData, generation: LedgerGeneration, context: ExchangeLogContext): Exchange {
  const { task, events, attempt, topic, ingresses } = facts;
  const state = exchangeState(facts, generation);
  const stage = state === "open" ? deriveUnfinishedTaskStage(facts, generation) : null;
  const messageId =
    topic.messageId ??
    extractPlatformMessageId(task.goal) ??
    extractPlatformMessageId(ingresses[0]?.prompt ?? ingresses[0]?.text ?? null);
  const marks = facts.refusal ? [facts.refusal] : (context.logMarks.get(messageId ?? "") ?? []);
  const stored = answerTextFromEvent(events.answer);
  const interruption = [answerTextFromEvent(events.statusChange), attempt?.waitingReason].find(isRestartMarker) ?? null;
  const text = stored && !isRestartMarker(stored) ? stored : (facts.transcriptAnswer ?? null);

  // If this version of Hermit stores answers and a failed task has none, the task produced no answer.
  const answered = state === "completed" || (state === "failed" && (text !== null || !generation.keepsAnswers));
  const end = answered ? (events.answer ?? events.end) : undefined;
  const answer = end && {
    text: text === null ? null : excerpt(text, MAX_TASK_TEXT_LENGTH),
    at: end.at,
    eventId: end.id,
    delivery:
      facts.refusedPost ??
      judgeDelivery({
        topic,
        marks,
        generation,
        inChat: task.askedFor && adapterNamed(task.channel) !== undefined,
        empty: generation.keepsAnswers && !text?.trim(),
        approvedElsewhere: facts.approvedElsewhere,
        finishedLater: facts.finishedLater,
        age: context.now - end.at,
      }),
  };
  const denial = asString(asJsonObject(parseJsonObject(events.denial?.payload ?? null).policy).reason);
  const modelError = marks.find(({ kind }) => kind === "model-error")?.detail;
  const failure = text ?? interruption ?? denial ?? modelError ?? attempt?.waitingReason;
  const progress = events.progress ?? events.last;
  const second = answerTextFromEvent(events.secondAnswer);
  const { turnLimit: limit } = facts;
  return {
    row: task.row,
    taskId: task.id,
    conversationId: task.conversationId,
    channel: task.channel,
    policyProfile: task.policyProfile,
    status: task.status,
    state,
    stage,
    askedAt: task.createdAt,
    messageId,
    request: excerpt(
      withoutMarkup(task.goal),
      task.goal.length > MAX_TASK_TEXT_LENGTH ? MAX_TASK_TEXT_LENGTH / 2 : MAX_TASK_TEXT_LENGTH,
    ),
    followUps: ingresses
      .filter(({ resolution }) => resolution === "append_note")
      .map(({ at, text }) => ({ at, text: excerpt(withoutMarkup(text), MAX_TASK_TEXT_LENGTH) })),
    answer: answer ?? null,
    answerSeq: end?.seq ?? null,
    secondAnswer:
      events.secondAnswer && second && second !== stored
        ? { at: events.secondAnswer.at, text: excerpt(second, MAX_TASK_TEXT_LENGTH) }
        : null,
    turnLimit: limit
      ? { file: limit.file, number: limit.number, offset: limit.offset, origin: limit.origin, id: limit.id }
      : null,
    reason:
      (state === "failed" ? failure : stage === "blocked" ? (interruption ?? attempt?.waitingReason) : null) ?? null,
    interruption,
    pendingApproval: state === "awaiting-approval" ? toPendingApproval(facts) : null,
    lastEvent: progress ? { id: progress.id, at: progress.at } : null,
  };
}

/** Builds one `Exchange` for each task, in the same order. The tasks are read in batches, not with a query each. */
export function readExchanges(ledger: Ledger, tasks: TaskRow[], context: ExchangeLogContext): Exchange[] {
  if (tasks.length === 0) return [];
  const ids = tasks.map(({ id }) => id);
  const chats = uniq(tasks.map(({ conversationId }) => conversationId));
  const milestones = getTaskMilestoneSeqs(ledger, tasks);
  const events = getEventsBySeq(ledger, uniq([...milestones.values()].flatMap(Object.values).filter(isPresent)));
  const milestoneEvents = (id: string): ExchangeSourceData["events"] =>
    Object.fromEntries(
      Object.entries(milestones.get(id) ?? {}).map(([name, seq]) => [name, events.get(seq ?? -1)]),
    ) as ExchangeSourceData["events"];
  const attempts = getStepAttemptsById(
    ledger,
    ids.map((id) => milestoneEvents(id).attempt?.entityId).filter(isPresent),
  );
  const pending = getPendingApprovals(ledger, ids);
  const ingresses = groupBy(getIncomingMessagesForTasks(ledger, ids), ({ taskId }) => taskId);
  const topics = getTaskDeliveryRecords(ledger, tasks);
  const transcripts = new Map(
    ledger.generation.keepsAnswers ? [] : chats.map((id) => [id, answersByRequestText(getTranscript(ledger, id))]),
  );
  const refusals = readSendRefusalsByTask(ledger, uniq(chats.map(toChatId)), context.logMarks);
  const elsewhere = getTaskIdsApprovedAtCommandLine(
    ledger,
    ids.filter((id) => topics.get(id)?.cardPosted),
  );
  const inBackground = getBackgroundTaskIds(
    ledger,
    tasks.filter(({ channel }) => adapterNamed(channel)?.sendsOnlyAtOnce).map(({ id }) => id),
  );
  const exchanges = tasks.map((task) => {
    const own = milestoneEvents(task.id);
    const facts: ExchangeSourceData = {
      task,
      events: own,
      attempt: attempts.find(({ id }) => id === own.attempt?.entityId),
      pending: pending.findLast(({ taskId }) => taskId === task.id),
      ingresses: ingresses.get(task.id) ?? [],
      topic: topics.get(task.id) ?? EMPTY_DELIVERY_RECORD,
      refusal: refusals.get(task.id),
      approvedElsewhere: elsewhere.has(task.id),
      finishedLater: inBackground.has(task.id),
      refusedPost:
        own.end && task.conversationId.startsWith("webhook-")
          ? findRefusedWebhookPost(ledger, context.webhookPosts, task, own.end.at)
          : null,
      turnLimit: own.answer && findTurnLimitMark(ledger, context.turnLimits, task, own.answer.at),
      transcriptAnswer: transcripts.get(task.conversationId)?.get(task.goal),
    };
    return toExchange(facts, ledger.generation, context);
  });
  return withJobDeliveries(ledger, exchanges, context.now);
}
