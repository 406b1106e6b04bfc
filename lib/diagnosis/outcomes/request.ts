// Works out the outcome of a request, which is a chat message, a job run or a webhook call. All pages and commands use
// this code, so they always agree on an outcome.

import { MINUTE } from "@/lib/base/durations";
import type { Tone } from "@/lib/base/findings";
import { type AnswerFlaw, answerFlaw } from "@/lib/hermit/answer-flaw";
import { type DeliveryStateReason, deliveryFromReason } from "@/lib/hermit/delivery";
import type { Exchange } from "@/lib/hermit/exchanges";
import type { Run } from "../runs";
import { findProcessEndStatus } from "./run";

/** A task that has made no progress for this long is stuck. A model call may take nearly as long. */
export const TASK_STALL_THRESHOLD_MS = 10 * MINUTE;

export const OUTCOME_TONES = {
  answered: "good",
  /** A job's result was posted. */
  delivered: "good",
  /** The request was answered, but Hermit does not record whether the answer arrived. */
  unconfirmed: "neutral",
  /** The task completed, and no chat expected an answer. */
  finished: "neutral",
  denied: "neutral",
  cancelled: "neutral",
  working: "accent",
  /** The task is waiting for an approval, or for its plan to be confirmed. */
  waiting: "warn",
  /** The task is unfinished, and the console cannot check whether its process is alive. */
  unknown: "warn",
  lost: "bad",
  empty: "bad",
  /** The answer is only a provider's error, or a tool call as text. */
  unusable: "bad",
  "turn-limit": "bad",
  failed: "bad",
  "cut-off": "bad",
  stalled: "bad",
  /** A job was due, and never began. */
  missed: "bad",
} as const satisfies Record<string, Tone>;

export type Outcome = keyof typeof OUTCOME_TONES;

export const OUTCOMES = Object.keys(OUTCOME_TONES) as Outcome[];

export interface JudgedTask extends Exchange {
  outcome: Outcome;
  /** For a task that is cut off: the last sign of life of the process that ran it. */
  cutOffAt: number | null;
}

export const isAnswered = (outcome: Outcome): boolean =>
  ["answered", "delivered", "unconfirmed", "finished"].includes(outcome);

/** Whether a request with this outcome may still be answered. */
export const isUnderWay = (outcome: Outcome): boolean => ["working", "waiting", "stalled", "unknown"].includes(outcome);

export const lastProgressAt = ({ lastEvent, askedAt }: Pick<Exchange, "lastEvent" | "askedAt">): number =>
  lastEvent?.at ?? askedAt;

/** When the task reached its current outcome. */
export const outcomeTime = (task: Exchange): number =>
  task.pendingApproval?.at ?? task.answer?.at ?? lastProgressAt(task);

/** Whether Hermit holds a task until someone confirms its plan. The task's outcome is then `waiting`. */
export const awaitsPlanConfirmation = ({ stage, reason }: { stage?: unknown; reason?: unknown }): boolean =>
  stage === "blocked" && reason === "awaiting_plan_confirmation";

/**
 * Returns the stage to show for an unfinished task, or `plan` if the task is waiting for its plan to be confirmed. This
 * checks `outcome` and not the task's `reason`, because a redacted incident may have masked or removed `reason`.
 */
export const displayedStage = ({
  stage,
  outcome,
}: Pick<JudgedTask, "stage" | "outcome">): Exchange["stage"] | "plan" =>
  stage === "blocked" && outcome === "waiting" ? "plan" : stage;

const OUTCOME_BY_DELIVERY_BASIS: Partial<Record<DeliveryStateReason, Outcome>> = {
  "job-posted": "delivered",
  "job-silent": "finished",
  "not-a-chat": "finished",
  sending: "working",
  empty: "empty",
};

const OUTCOME_BY_DELIVERY = { confirmed: "answered", undelivered: "lost", unknown: "unconfirmed" } as const;

/** Returns the outcome of a completed task, given the evidence of whether its answer was delivered. */
export const deliveryOutcome = (basis: DeliveryStateReason): Outcome =>
  OUTCOME_BY_DELIVERY_BASIS[basis] ?? OUTCOME_BY_DELIVERY[deliveryFromReason(basis).state];

/** What makes a completed task's answer unusable: "nothing" if it has no text. Null if the answer is usable. */
export function flawInAnswer({ state, answer, request }: Exchange): AnswerFlaw | null {
  if (state !== "completed" || !answer) return null;
  return answer.delivery.basis === "empty" ? "nothing" : answer.text && answerFlaw(answer.text.text, request.text);
}

function outcomeForCompletedTask(task: Exchange): Outcome {
  const flaw = flawInAnswer(task);
  if (task.turnLimit) return "turn-limit";
  return flaw === "nothing" ? "empty" : flaw ? "unusable" : deliveryOutcome(task.answer?.delivery.basis ?? "no-record");
}

/**
 * Works out a task's outcome. `services` returns the runs of each service that may have run it, and is called only for
 * an unfinished task.
 */
export function judgeTask(task: Exchange, now: number, services: () => Run[][]): JudgedTask {
  const { state, stage, interruption } = task;
  const as = (outcome: Outcome, cutOffAt: number | null = null): JudgedTask => ({ ...task, outcome, cutOffAt });
  if (state === "completed") return as(outcomeForCompletedTask(task));
  if (state === "awaiting-approval" || awaitsPlanConfirmation(task)) return as("waiting");
  if (interruption && (state !== "open" || stage === "blocked")) return as("cut-off");
  if (state !== "open") return as(state);

  const progress = lastProgressAt(task);
  // No process is working on a queued or blocked task, so a restart does not cut it off.
  const fate = stage === "unclaimed" || stage === "blocked" ? null : findProcessEndStatus(services(), progress);
  if (fate?.state === "ended") return as("cut-off", fate.endedAt);
  return as(
    fate?.state === "unverified" ? "unknown" : now - progress < TASK_STALL_THRESHOLD_MS ? "working" : "stalled",
  );
}

/** Returns the services that could have run a task from `channel`. The result is empty for a command-line task. */
export const servicesForChannel = <T extends { adapter: string }>(services: T[], channel: string): T[] =>
  /^(scheduler|webhook)/.test(channel) ? services : services.filter(({ adapter }) => adapter === channel);
