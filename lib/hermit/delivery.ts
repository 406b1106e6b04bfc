// Works out whether an answer reached the chat. No ledger event records that, so this uses the adapter's "sent" flag in
// the conversation's metadata, and the send failures in the log.

import { groupBy } from "@/lib/base/collections";
import { SECOND } from "@/lib/base/durations";
import type { TaskDeliveryRecord } from "./adapters/adapter";
import type { LedgerGeneration } from "./ledger/generations";
import { getLogMarks, type Log } from "./logs/log";
import type { LogMark } from "./logs/marks";

/** How long an unsent answer counts as still being sent. Hermit looks for finished tasks every five seconds. */
export const SENDING_GRACE_PERIOD = 30 * SECOND;

const MAX_REFUSALS_PER_CHAT = 30;

const DELIVERY_STATE_BY_REASON = {
  /** The adapter set its "sent" flag, which means that the platform accepted the task's final message. */
  flag: "confirmed",
  /**
   * A card (an interactive message) was posted for the task. With schemas 7 to 10, Hermit then never sends the answer.
   */
  "card-posted": "undelivered",
  "not-sent": "undelivered",
  "send-refused": "undelivered",
  /** The task was resumed in the background, and the adapter cannot send answers produced there. */
  "finished-later": "undelivered",
  /** The task ended with no text, so there was nothing to send. */
  empty: "undelivered",
  sending: "unknown",
  "card-maybe-updated": "unknown",
  "no-record": "unknown",
  "not-a-chat": "unknown",
  "job-posted": "confirmed",
  "job-refused": "undelivered",
  "job-not-posted": "undelivered",
  "job-no-chat": "undelivered",
  /** The scheduled job was created at the command line, where no chat can be given, so no post is expected. */
  "job-silent": "unknown",
} as const;

export type DeliveryStateReason = keyof typeof DELIVERY_STATE_BY_REASON;

export interface Delivery {
  state: (typeof DELIVERY_STATE_BY_REASON)[DeliveryStateReason];
  basis: DeliveryStateReason;
  /** The log line in which the platform refused the answer. */
  refusal: Omit<LogMark, "sender" | "cause" | "before"> | null;
}

export const deliveryFromReason = (basis: DeliveryStateReason): Delivery => ({
  state: DELIVERY_STATE_BY_REASON[basis],
  basis,
  refusal: null,
});

export const EMPTY_DELIVERY_RECORD: TaskDeliveryRecord = {
  answerSent: null,
  cardPosted: false,
  approvalCardPosted: false,
  messageId: null,
};

/**
 * Maps each chat message's id to the log lines that follow its "Received" line, up to the next message or adapter
 * start. A send failure whose line names a chat, as on Slack and Telegram, is listed under that chat's id instead.
 */
export function groupMarksByChatMessage(logs: Log[]): Map<string, LogMark[]> {
  const following = new Map<string, LogMark[]>();
  for (const log of logs) {
    let current: LogMark[] = [];
    for (const mark of getLogMarks(log)) {
      if (mark.kind === "received" || mark.kind === "adapter-start") current = [];
      if (mark.kind === "received" && mark.id) following.set(mark.id, current);
      else if (!mark.chat || mark.kind !== "send-failed") current.push(mark);
    }
    for (const [chat, marks] of groupBy(getLogMarks(log), ({ chat }) => chat)) {
      if (!chat) continue;
      const refusals = marks.filter(({ kind }) => kind === "send-failed").slice(-MAX_REFUSALS_PER_CHAT);
      const datable = refusals.filter((refusal) => !hasLaterChatSession(refusal, marks));
      if (datable.length > 0) following.set(chat, datable);
    }
  }
  return following;
}

/**
 * Whether the error's chat closed two sessions after the error, so that a whole session began and ended since. In a log
 * without timestamps, that is the only proof that the error is old.
 */
export const hasLaterChatSession = (error: LogMark, marks: LogMark[]): boolean =>
  marks.filter(
    ({ kind, chat, offset, before }) =>
      kind === "session-closed" && chat === error.chat && offset > error.offset && before === error.before,
  ).length > 1;

export interface DeliveryEvidence {
  topic: TaskDeliveryRecord;
  /** The recognised log lines that follow the "Received" line of the task's message. */
  marks: LogMark[];
  inChat: boolean;
  empty?: boolean;
  /**
   * True if the task was approved and finished at Hermit's command line. The service then shows the answer by updating
   * the card (interactive message) that it had posted in the chat.
   */
  approvedElsewhere?: boolean;
  /** True if the task finished in the background and its adapter only sends answers that are ready immediately. */
  finishedLater?: boolean;
  age: number;
  generation: LedgerGeneration;
}

export function judgeDelivery(evidence: DeliveryEvidence): Delivery {
  const { topic, marks, inChat, empty, approvedElsewhere, age, generation } = evidence;
  // Look for a failed attempt to reply, since Hermit first sends an answer as a reply to the user's message. Skip lines
  // that begin with "send": those are standalone messages, which a scheduled job may have posted.
  const refusal = marks.find(({ kind, text }) => kind === "send-failed" && !text.startsWith("send")) ?? null;
  const basis = ((): DeliveryStateReason => {
    if (topic.answerSent) return "flag";
    if (!inChat) return "not-a-chat";
    if (empty && !generation.losesAnswerText) return "empty";
    if (refusal) return "send-refused";
    if (evidence.finishedLater) return "finished-later";
    if (topic.answerSent === null) return "no-record";
    if (age < SENDING_GRACE_PERIOD) return "sending";
    if (!topic.cardPosted) return empty ? "empty" : "not-sent";
    return generation.deliversUnrecorded || approvedElsewhere ? "card-maybe-updated" : "card-posted";
  })();
  return { state: DELIVERY_STATE_BY_REASON[basis], basis, refusal: basis === "send-refused" ? refusal : null };
}
