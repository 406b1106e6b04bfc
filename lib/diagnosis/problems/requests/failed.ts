import { takeWhile } from "@/lib/base/collections";
import type { Exchange } from "@/lib/hermit/exchanges";
import type { LogMark } from "@/lib/hermit/logs/marks";
import { modelCauseOf } from "../../causes";
import { errorFingerprint, failureIsMessage } from "../../errors";
import { isAnswered } from "../../outcomes/request";
import { modelRemedy } from "../../remedies";
import { beyondGist, type Case, cite, errorGist, lastingRemedy, quoted, readableError, say } from "../rule";
import { askAgain, type Describe, exceptionAfter, newSession, requester } from "./request";

/** The log's copies of a task's error: its own, and that of the call which Hermit then makes to see what to remember. */
const loggedCopies = (c: Case, error: string): LogMark[] =>
  c.marks.filter((mark) => {
    const logged = mark.kind === "model-error" ? mark.detail : mark.cause;
    return logged !== null && errorFingerprint(logged) === errorFingerprint(error);
  });

const AGAIN_AND_AGAIN = 3;

/** Whether a conversation has failed several times in a row, up to this task, while another was answered. */
export function failsAlone(c: Case, { taskId, conversationId }: Exchange): boolean {
  const stretch = c.ledger?.chats.find(([last]) => last?.taskId === taskId) ?? [];
  const failures = takeWhile(stretch, ({ state }) => state === "failed");
  const othersWork = [...c.tasks, ...(c.ledger?.finished ?? [])].some(
    (task) =>
      task.conversationId !== conversationId &&
      task.askedAt > (failures.at(-1)?.askedAt ?? 0) &&
      isAnswered(c.judge(task).outcome),
  );
  return failures.length >= AGAIN_AND_AGAIN && othersWork;
}

export const failed: Describe = (request, c) => {
  const { subject, answer, cited } = request;
  const line = request.reason ? undefined : exceptionAfter(c, request);
  const error = request.reason ?? line?.cause;
  const cause = modelCauseOf(request);
  const origin = { isMessage: failureIsMessage(request) };
  const told = say("failed.told", { delivery: answer?.delivery.state ?? "none" });
  if (!error)
    return {
      code: "failed",
      title: say("failed.noReason", requester(subject)),
      detail: told,
      steps: [askAgain(request)],
    };
  const common = {
    code: "failed",
    facts: [line, ...loggedCopies(c, error)],
    error: { ...quoted(error, 2000), ...origin },
  };
  if ((cause === "overload" || cause === "other") && failsAlone(c, request)) {
    return {
      ...{ ...common, certainty: "inferred", findingCode: "chat-keeps-failing" },
      title: say("keeps-failing.title", requester(subject)),
      detail: [say("keeps-failing.detail"), say("problem.error", { error: { ...readableError(error), ...origin } })],
      steps: [newSession(request)],
    };
  }
  // Each run of a job is a new conversation, so there a prompt that is too long is the job's own.
  const outgrown = cause === "context" && subject.kind === "chat";
  const remedy =
    cause === "context"
      ? [outgrown ? newSession(request) : { text: say("step.shorten") }]
      : cause
        ? modelRemedy(c, cause)
        : [lastingRemedy(error)];
  return {
    ...common,
    findingCode: outgrown ? "chat-over-context" : undefined,
    title: say(outgrown ? "over-context.title" : "failed.title", {
      ...requester(subject),
      error: { ...errorGist(error), ...origin },
    }),
    detail: [
      outgrown ? say("over-context.detail", { error: readableError(error) }) : beyondGist(error, origin.isMessage),
      told,
    ],
    evidence: [cited, line && cite.line(line)],
    steps: [...remedy, askAgain(request)],
    follows: (other) => other.subject.kind === "model" && cause !== null && cause !== "context",
  };
};
