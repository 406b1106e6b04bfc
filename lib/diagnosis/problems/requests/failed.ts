import { takeWhile } from "es-toolkit";
import { groupBy } from "@/lib/base/collections";
import type { Exchange } from "@/lib/hermit/exchanges";
import type { LogMark } from "@/lib/hermit/logs/marks";
import { findModelErrorCause, isConversationHistoryError } from "../../causes";
import { errorFingerprint, isFailureReasonTheAnswer } from "../../errors";
import { isAnswered } from "../../outcomes/request";
import { remedyStepsForModelError } from "../../remedies";
import {
  type Case,
  cite,
  describeErrorBeyondSummary,
  formatErrorForDisplay,
  quotedText,
  remedyForPersistentError,
  say,
  summarizeError,
} from "../rule";
import {
  askAgainStep,
  type DescribeRequestProblem,
  findExceptionAfterTask,
  newSessionStep,
  requesterPhraseValues,
} from "./request";

const errorMarksCache = new WeakMap<Case, Map<string | null, LogMark[]>>();

/**
 * Finds the log lines that contain a task's error. The error can be logged twice: for the task, and for the model call
 * that Hermit makes afterwards to extract memories.
 */
function marksWithSameError(c: Case, error: string): LogMark[] {
  const byFingerprint =
    errorMarksCache.get(c) ??
    groupBy(c.marks, (mark) => {
      const logged = mark.kind === "model-error" ? mark.detail : mark.cause;
      return logged && errorFingerprint(logged);
    });
  errorMarksCache.set(c, byFingerprint);
  return byFingerprint.get(errorFingerprint(error)) ?? [];
}

const MIN_REPEATED_FAILURES = 3;

/**
 * Whether `task` is the latest of several consecutive model failures with the same cause in one conversation, while
 * other conversations still get answers.
 */
export function failsOnlyInThisChat(c: Case, task: Exchange): boolean {
  const stretch = c.ledger?.chats.find(([last]) => last?.taskId === task.taskId) ?? [];
  const cause = findModelErrorCause(task);
  const failures = takeWhile(stretch, (earlier) => findModelErrorCause(earlier) === cause);
  if (cause === null || cause === "context" || failures.length < MIN_REPEATED_FAILURES) return false;
  const newestOther = [...c.tasks, ...(c.ledger?.finished ?? [])]
    .sort((a, b) => b.askedAt - a.askedAt)
    .find(
      (other) =>
        other.conversationId !== task.conversationId &&
        (isAnswered(c.judge(other).outcome) || findModelErrorCause(other) === cause),
    );
  // Blame this chat only if another chat's request succeeded after the failures began. For a specific outside cause,
  // such as a rate limit, that request must have come after this chat's second failure.
  const since = failures.at(cause === "overload" || cause === "other" ? -1 : -2)?.askedAt ?? 0;
  return newestOther?.state === "completed" && newestOther.askedAt > since;
}

export const describeFailedRequest: DescribeRequestProblem = (request, c) => {
  const { subject, answer, cited } = request;
  const line = request.reason ? undefined : findExceptionAfterTask(c, request);
  const error = request.reason ?? line?.cause;
  const cause = findModelErrorCause(request);
  const origin = { isMessage: isFailureReasonTheAnswer(request) };
  const told = say("failed.told", { delivery: answer?.delivery.state ?? "none" });
  if (!error)
    return {
      code: "failed",
      title: say("failed.noReason", requesterPhraseValues(subject)),
      detail: told,
      steps: [askAgainStep(request)],
    };
  const common = {
    code: "failed",
    facts: [line, ...marksWithSameError(c, error)],
    error: { ...quotedText(error, 2000), ...origin },
  };
  if (failsOnlyInThisChat(c, request)) {
    return {
      ...{ ...common, certainty: "inferred", findingCode: "chat-keeps-failing" },
      title: say("keeps-failing.title", requesterPhraseValues(subject)),
      detail: [
        say("keeps-failing.detail"),
        say("problem.error", { error: { ...formatErrorForDisplay(error), ...origin } }),
      ],
      steps: [newSessionStep(request)],
    };
  }
  // A "prompt too long" error in a chat means that its history has outgrown the model's context window, which a new
  // conversation fixes. A job run has no history, so there the remedy is to shorten the prompt.
  const outgrown = cause === "context" && subject.kind === "chat";
  const remedy =
    outgrown || (cause === "other" && subject.kind === "chat" && isConversationHistoryError(error))
      ? [newSessionStep(request)]
      : cause === "context"
        ? [{ text: say("step.shorten") }]
        : cause
          ? remedyStepsForModelError(c, cause)
          : [remedyForPersistentError(error)];
  return {
    ...common,
    findingCode: outgrown ? "chat-over-context" : undefined,
    title: say(outgrown ? "over-context.title" : "failed.title", {
      ...requesterPhraseValues(subject),
      error: { ...summarizeError(error), ...origin },
    }),
    detail: [
      outgrown
        ? say("over-context.detail", { error: formatErrorForDisplay(error) })
        : describeErrorBeyondSummary(error, origin.isMessage),
      told,
    ],
    evidence: [cited, line && cite.line(line)],
    steps: [...remedy, askAgainStep(request)],
    follows: (other) => other.subject.kind === "model" && cause !== null && cause !== "context",
  };
};
