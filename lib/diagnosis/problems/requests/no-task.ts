// Messages that reached Hermit, and never became a task that could answer them.
import { groupBy } from "@/lib/base/collections";
import { MINUTE, SECOND } from "@/lib/base/durations";
import { adapterForConversation } from "@/lib/hermit/adapters";
import { hasLaterChatSession } from "@/lib/hermit/delivery";
import { getLogMarks } from "@/lib/hermit/logs/log";
import { isErrorMark, type LogMark } from "@/lib/hermit/logs/marks";
import { toChatId } from "@/lib/hermit/markup";
import { requestsAfterLogLine } from "../../case";
import { lastProgressAt } from "../../outcomes/request";
import { findLedgerMessageForLogLine, lastReceivedLinePerSender } from "../../received";
import {
  type Case,
  cite,
  describeErrorBeyondSummary,
  type FoundProblem,
  formatErrorForDisplay,
  quotedMessage,
  quotedText,
  type Rule,
  remedyForPersistentError,
  restartStep,
  say,
  summarizeError,
} from "../rule";
import { describeSendRefusal } from "./refusal";
import { requesterPhraseValues } from "./request";

/** The longest time that Hermit takes to write a received chat message to the ledger. */
const MAX_MESSAGE_TO_LEDGER_DELAY = 30 * SECOND;
const MAX_CHATS_PER_LOG = 200;

const chatSubject = (id: string): FoundProblem["subject"] & {} => ({ kind: "chat", id: toChatId(id), name: null });

/** The fields shared by problems in which a log line shows that a chat's message got no answer. */
export const chatProblemFieldsFromLogLine = (mark: LogMark, chat = mark.chat ?? "") =>
  ({
    ...{ severity: "owed", subject: chatSubject(chat), facts: [mark], lastAt: mark.before, closes: "answered" },
    evidence: [cite.line(mark), cite.chat(chat)],
    revision: `${mark.file} ${mark.origin.offset} ${mark.id}`,
    findingCode: "chat-waiting",
  }) satisfies Partial<FoundProblem>;

function resendSteps(c: Case, error: string | null | undefined): FoundProblem["steps"] {
  const remedy = remedyForPersistentError(error);
  return [remedy, remedy && restartStep(c), { text: say("step.resend", { inChat: true }) }];
}

/** Whether the log line's chat has sent a later request that is no longer being worked on. */
export function hasLaterHandledRequest(c: Case, mark: LogMark): boolean {
  // Some platforms encode the send time in the message id. That time is more exact than an undated log line's.
  const sentAt = mark.id === null ? undefined : adapterForConversation(mark.chat ?? "")?.sentAt?.(mark.id);
  const later = requestsAfterLogLine(
    c,
    sentAt ? { ...mark, before: Math.min(mark.before, sentAt + MAX_MESSAGE_TO_LEDGER_DELAY) } : mark,
  );
  return later.some((task) => toChatId(task.conversationId) === mark.chat && task.outcome !== "working");
}

function describeChatErrorLine(c: Case, mark: LogMark): FoundProblem {
  const common = chatProblemFieldsFromLogLine(mark);
  const who = requesterPhraseValues(common.subject);
  const error = mark.cause ?? mark.text;
  const refusal = mark.kind === "send-failed" ? describeSendRefusal(c, c.adapter, mark) : null;
  // An error in the middle of a task leaves the task unfinished. Claim the task too, so it is not reported twice.
  const task = c.tasks.find(
    (one) =>
      one.stage && toChatId(one.conversationId) === mark.chat && Math.abs(lastProgressAt(one) - mark.before) < MINUTE,
  );
  return {
    ...{
      ...common,
      code: "chat-no-answer",
      facts: [mark, task],
      tasks: task && [task],
      error: quotedText(error, 2000),
    },
    title: say("problem.because", {
      title: say("no-answer.title", who),
      reason: refusal?.reason ?? summarizeError(error),
    }),
    detail: [refusal?.words ?? describeErrorBeyondSummary(error)],
    steps: refusal?.steps ?? resendSteps(c, error),
  };
}

/**
 * Reports each chat's last logged error, unless it is a refused answer (reported elsewhere) or the chat has worked
 * since.
 */
export const chatErrorLogProblems: Rule = (c) => {
  const refusals = new Set<unknown>(c.tasks.map(({ answer }) => answer?.delivery.refusal));
  return c.logs.map(getLogMarks).flatMap((marks) => {
    const errors = marks.filter(({ kind, chat }) => chat && ["handling-failed", "send-failed"].includes(kind));
    return [...groupBy(errors.reverse(), ({ chat }) => chat).values()]
      .slice(0, MAX_CHATS_PER_LOG)
      .map(
        ([last]) =>
          last &&
          !refusals.has(last) &&
          !hasLaterChatSession(last, marks) &&
          !hasLaterHandledRequest(c, last) &&
          describeChatErrorLine(c, last),
      );
  });
};

/**
 * Reports received messages that never became a task. Hermit logs no error for these, so only the ledger shows them.
 */
export const messagesWithoutTask: Rule = (c, isNew) => {
  const { ledger, marks, now } = c;
  // Skip ledgers older than schema 4. There, a message that Hermit appends to a running task leaves no row, and so
  // would wrongly look lost.
  if (!ledger?.generation.keepsAnswers) return null;
  const explained = new Set(
    marks.filter((mark) => mark.kind === "handling-failed" && !isNew(mark)).map(({ chat }) => chat),
  );
  const describe = (chat: string, text: string, error?: LogMark): Omit<FoundProblem, "severity" | "evidence"> => ({
    ...{
      code: "chat-no-task",
      findingCode: "message-not-in-ledger",
      certainty: "inferred",
      steps: resendSteps(c, error?.cause),
    },
    title: say("no-task.title", requesterPhraseValues(chatSubject(chat))),
    detail: [
      say("no-task.detail", { text: quotedMessage(text) }),
      !!error?.cause && say("problem.errorAfter", { error: formatErrorForDisplay(error.cause) }),
    ],
  });
  // If the ledger's schema does not store every message, only the newest logged message can be checked.
  const logged = lastReceivedLinePerSender(marks)
    .slice(0, ledger.generation.keepsMessages ? undefined : 1)
    .filter(
      (mark) =>
        (c.state !== "running" || Math.abs(now - mark.before) >= MAX_MESSAGE_TO_LEDGER_DELAY) &&
        !findLedgerMessageForLogLine(mark, ledger.messages),
    )
    .map((mark): FoundProblem => {
      const next = marks[marks.indexOf(mark) + 1];
      const error = next && isErrorMark(next) ? next : undefined;
      return {
        ...chatProblemFieldsFromLogLine(mark),
        ...describe(mark.chat ?? "", mark.detail ?? "", error),
        facts: [mark, error],
      };
    });
  const unbound = ledger.untasked
    .filter(({ at }) => now - at >= MAX_MESSAGE_TO_LEDGER_DELAY)
    .map(
      ({ conversationId, at, text }): FoundProblem => ({
        ...describe(conversationId, text),
        ...{ severity: "owed", subject: chatSubject(conversationId), since: at, lastAt: at, revision: String(at) },
        evidence: [cite.chat(conversationId)],
      }),
    );
  return [...logged, ...unbound].filter(({ subject }) => !explained.has(subject?.id ?? null));
};
