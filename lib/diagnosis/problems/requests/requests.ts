// Reports requests that went wrong. Each problem is open until the same chat, job or webhook has a successful request.

import { isUnderWay, type JudgedTask, type Outcome, outcomeTime } from "../../outcomes/request";
import { type Case, cite, type FoundProblem, quotedMessage, type Rule, say, timePhraseValue } from "../rule";
import { describeRepeatedCall } from "./call-loop";
import { describeCutOffRequest } from "./cut-off";
import { describeFailedRequest } from "./failed";
import { describeLostAnswer } from "./lost";
import { describeEmptyAnswer, describeTurnLimitHit, describeUnusableAnswer } from "./no-answer";
import type { DescribeRequestProblem, Request } from "./request";
import { jobRunToRequest, taskToChatRequest } from "./request";
import { describeStalledRequest } from "./stalled";
import { describeWaitingRequest } from "./waiting";

const DESCRIBERS_BY_OUTCOME: Partial<Record<Outcome, DescribeRequestProblem>> = {
  waiting: describeWaitingRequest,
  failed: describeFailedRequest,
  stalled: describeStalledRequest,
  lost: describeLostAnswer,
  empty: describeEmptyAnswer,
  unusable: describeUnusableAnswer,
  "cut-off": describeCutOffRequest,
  "turn-limit": describeTurnLimitHit,
};

/** Builds the problem for a request's outcome. Returns null if the request has gone well so far. */
export function describeRequest(request: Request, c: Case): FoundProblem | null {
  const found = DESCRIBERS_BY_OUTCOME[request.outcome]?.(request, c);
  if (!found) return null;
  const { subject, job, cited, askedAt, taskId, pendingApproval } = request;
  const code = `${subject.kind}-${found.code}`;
  const loop = describeRepeatedCall(c, taskId, request.outcome === "turn-limit" ? 1 : undefined);
  const since = job ? askedAt : outcomeTime(request);
  return {
    ...{ severity: "owed", subject, since, lastAt: since, tasks: cited.kind === "task" ? [request] : [] },
    revision: job ? `${code} ${since}` : `${taskId} ${pendingApproval?.id ?? ""}`,
    ...{ ...found, code, facts: [request, ...(found.facts ?? [])] },
    findingCode: subject.kind === "chat" ? (found.findingCode ?? (loop ? "call-loop" : "chat-waiting")) : code,
    detail: [
      found.detail,
      loop,
      subject.kind === "chat" &&
        say("request.asked", { time: timePhraseValue(askedAt), text: quotedMessage(request.request.text) }),
    ],
    evidence: [job && cite.job(job), ...(found.evidence ?? [cited]), subject.kind === "chat" && cite.chat(subject.id)],
  };
}

export const hasEndedWithoutProblem = ({ outcome }: JudgedTask): boolean =>
  !isUnderWay(outcome) && !(outcome in DESCRIBERS_BY_OUTCOME);

export const chatRequestProblems: Rule = (c) => {
  // Use `ledger.chats`, the only lists that are sure to include each chat's latest requests without gaps.
  const unresolved = new Set(
    (c.ledger?.chats ?? []).flatMap((stretch) => {
      const resolved = stretch.findIndex((task) => hasEndedWithoutProblem(c.judge(task)));
      return stretch.slice(0, resolved === -1 ? undefined : resolved).map(({ taskId }) => taskId);
    }),
  );
  return c.tasks.map((task, index) => {
    const found = describeRequest(taskToChatRequest(task), c);
    // A pending approval remains a problem until it is resolved, even if later requests were answered.
    if (!found || unresolved.has(task.taskId) || task.pendingApproval) return found;
    const next = c.tasks
      .slice(0, index)
      .findLast((later) => later.conversationId === task.conversationId && hasEndedWithoutProblem(later));
    const title = say("problem.earlier", { title: found.title });
    return { ...found, title, severity: "note", steps: [], follows: undefined, until: next && outcomeTime(next) };
  });
};

export const jobRunProblems: Rule = (c) =>
  c.jobs.map((job) => {
    const run = job.runs.find(({ outcome }) => outcome !== "working");
    // A job that had no chat to post to is fixed as soon as it is given one.
    const isMended = job.removed || (run?.answer?.delivery.basis === "job-no-chat" && job.chatId !== null);
    return run && !isMended && describeRequest(jobRunToRequest(run, job), c);
  });
