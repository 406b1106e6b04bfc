// Detects a model failure that will also hit the next request, judging by the newest tasks of all channels.
import { takeWhile } from "es-toolkit";
import { HOUR } from "@/lib/base/durations";
import { valueOr } from "@/lib/base/source";
import type { Exchange } from "@/lib/hermit/exchanges";
import { toWebhookRoute } from "@/lib/hermit/markup";
import { toJobId } from "@/lib/hermit/schedules/job";
import { causeOfModelError, findModelErrorCause } from "../../causes";
import { outcomeTime } from "../../outcomes/request";
import { remedyStepsForModelError } from "../../remedies";
import { failsOnlyInThisChat } from "../requests/failed";
import {
  type Case,
  cite,
  describeErrorBeyondSummary,
  formatErrorForDisplay,
  type ProblemSubject,
  quotedText,
  type Rule,
  say,
  summarizeError,
  timePhraseValue,
} from "../rule";

export const MODEL_SUBJECT: ProblemSubject = { kind: "model", id: "model", name: null };

export const PROBLEM_CODE_BY_MODEL_CAUSE = {
  login: "model-login-refused",
  credit: "model-credit-spent",
  region: "model-region-blocked",
  rate: "model-rate-limited",
  allowance: "model-rate-limited",
  network: "model-unreachable",
  address: "model-unreachable",
  name: "model-not-found",
  overload: "model-overloaded",
  other: "model-failing",
} as const;

/** An overload or unknown error counts as a model outage only after this many consecutive failures. */
const MIN_CONSECUTIVE_FAILURES = 3;

/** Causes that may go away without any action. */
const TRANSIENT_CAUSES = ["rate", "allowance", "overload", "network"];

export const hadToolCallBlocked = ({ state, reason }: Exchange): boolean =>
  state === "awaiting-approval" || state === "denied" || !!reason?.startsWith("[Policy Denied]");

/**
 * The tasks that finished since a tool call was last denied or held for approval, newest first. Such a call proves that
 * the model worked then.
 */
export function tasksSinceBlockedToolCall({ ledger, services, jobs }: Case): Exchange[] {
  const finished = ledger?.finished ?? [];
  const others = [
    ...services.flatMap(({ work }) => valueOr(work, null)?.exchanges ?? []),
    ...jobs.flatMap(({ runs }) => runs),
  ];
  const held = [...finished, ...others].filter(hadToolCallBlocked);
  const workedAt = Math.max(0, ...held.map(({ askedAt }) => askedAt));
  return takeWhile(finished, (task) => outcomeTime(task) > workedAt);
}

/**
 * Identifies who made a request. Jobs and webhooks get a new conversation for each run, so the job or route is used.
 */
const requesterId = ({ conversationId: id }: Exchange): string =>
  toJobId(id) ?? (id.startsWith("webhook-") ? toWebhookRoute(id) : id);

export const modelFailing: Rule = (c) => {
  const failures = takeWhile(tasksSinceBlockedToolCall(c), ({ state }) => state !== "completed").filter(
    (task) => findModelErrorCause(task) !== null,
  );
  const [newest] = failures;
  const cause = newest && findModelErrorCause(newest);
  if (!cause || cause === "context") return null;
  const tasks = takeWhile(failures, (task) => findModelErrorCause(task) === cause);
  if ((cause === "overload" || cause === "other") && tasks.length < MIN_CONSECUTIVE_FAILURES) return null;
  if (
    failsOnlyInThisChat(c, newest) ||
    (cause === "other" && tasks.every((task) => requesterId(task) === requesterId(newest)))
  )
    return null;
  const [error, since] = [newest.reason ?? "", (tasks.at(-1) as Exchange).askedAt];
  // Collect the log lines that this outage explains. They include failed background calls with the same cause, because
  // Hermit calls the model again after each task to extract memories.
  const lines = c.services
    .flatMap(({ marks }) => marks)
    .filter(
      ({ kind, cause: logged }) =>
        kind === "model-error" || (kind === "background-failed" && logged && causeOfModelError(logged) === cause),
    );
  const failedAt = outcomeTime(newest);
  const mayBeOver =
    (c.latest?.startedAt ?? 0) > failedAt || (TRANSIENT_CAUSES.includes(cause) && c.now - failedAt > HOUR);
  return {
    ...{
      code: PROBLEM_CODE_BY_MODEL_CAUSE[cause],
      severity: "down",
      subject: MODEL_SUBJECT,
      certainty: "inferred",
      since,
      tasks,
    },
    title: say(`model.${cause}`, { error: summarizeError(error) }),
    detail: [
      say("model.detail", { count: tasks.length, time: timePhraseValue(since) }),
      cause === "other"
        ? describeErrorBeyondSummary(error)
        : say("problem.error", { error: formatErrorForDisplay(error) }),
    ],
    error: quotedText(error, 2000),
    facts: ["model", ...lines],
    evidence: tasks.slice(0, 5).map(cite.task),
    steps: [mayBeOver && c.state === "running" && { text: say("step.sendOne") }, ...remedyStepsForModelError(c, cause)],
    revision: newest.taskId,
  };
};
