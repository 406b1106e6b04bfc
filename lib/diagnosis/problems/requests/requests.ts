// Turns each request's outcome into a problem. It is open until a later request of the same subject ends well.

import { isUnderWay, type JudgedTask, type Outcome, outcomeTime } from "../../outcomes/request";
import { type Case, cite, type Found, message, type Rule, say, when } from "../rule";
import { repeatedCall } from "./call-loop";
import { cutOff } from "./cut-off";
import { failed } from "./failed";
import { lost } from "./lost";
import { empty, turnLimit, unusable } from "./no-answer";
import type { Describe, Request } from "./request";
import { chatRequest, jobRequest } from "./request";
import { stalled } from "./stalled";
import { waiting } from "./waiting";

const BY_OUTCOME: Partial<Record<Outcome, Describe>> = {
  waiting,
  failed,
  stalled,
  lost,
  empty,
  unusable,
  "cut-off": cutOff,
  "turn-limit": turnLimit,
};

/** Null for a request that has gone well so far. */
export function describeRequest(request: Request, c: Case): Found | null {
  const found = BY_OUTCOME[request.outcome]?.(request, c);
  if (!found) return null;
  const { subject, job, cited, askedAt, taskId, pendingApproval } = request;
  const code = `${subject.kind}-${found.code}`;
  const loop = repeatedCall(c, taskId, request.outcome === "turn-limit" ? 1 : undefined);
  const since = job ? askedAt : outcomeTime(request);
  return {
    ...{ severity: "owed", subject, since, lastAt: since, tasks: cited.kind === "task" ? [request] : [] },
    revision: job ? `${code} ${since}` : `${taskId} ${pendingApproval?.id ?? ""}`,
    ...{ ...found, code, facts: [request, ...(found.facts ?? [])] },
    findingCode: subject.kind === "chat" ? (found.findingCode ?? (loop ? "call-loop" : "chat-waiting")) : code,
    detail: [
      found.detail,
      loop,
      subject.kind === "chat" && say("request.asked", { time: when(askedAt), text: message(request.request.text) }),
    ],
    evidence: [job && cite.job(job), ...(found.evidence ?? [cited]), subject.kind === "chat" && cite.chat(subject.id)],
  };
}

export const endedWell = ({ outcome }: JudgedTask): boolean => !isUnderWay(outcome) && !(outcome in BY_OUTCOME);

export const chatRequests: Rule = (c) => {
  // Use `ledger.chats`, the only lists that are sure to include each chat's latest requests without gaps.
  const unresolved = new Set(
    (c.ledger?.chats ?? []).flatMap((stretch) => {
      const resolved = stretch.findIndex((task) => endedWell(c.judge(task)));
      return stretch.slice(0, resolved === -1 ? undefined : resolved).map(({ taskId }) => taskId);
    }),
  );
  return c.tasks.map((task, index) => {
    const found = describeRequest(chatRequest(task), c);
    // An approval stays until it is resolved, whatever was answered since.
    if (!found || unresolved.has(task.taskId) || task.pendingApproval) return found;
    const next = c.tasks
      .slice(0, index)
      .findLast((later) => later.conversationId === task.conversationId && endedWell(later));
    const title = say("problem.earlier", { title: found.title });
    return { ...found, title, severity: "note", steps: [], follows: undefined, until: next && outcomeTime(next) };
  });
};

export const jobRuns: Rule = (c) =>
  c.jobs.map((job) => {
    const run = job.runs.find(({ outcome }) => outcome !== "working");
    // A job that had no chat to post to is fixed as soon as it is given one.
    const isMended = job.removed || (run?.answer?.delivery.basis === "job-no-chat" && job.chatId !== null);
    return run && !isMended && describeRequest(jobRequest(run, job), c);
  });
