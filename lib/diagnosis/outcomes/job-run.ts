// Works out the outcome of a job run from its task or, if it has no task, from its row in the job history.
import { deliveryFromReason } from "@/lib/hermit/delivery";
import type { Exchange } from "@/lib/hermit/exchanges";
import type { LedgerGeneration } from "@/lib/hermit/ledger/generations";
import type { LogMark } from "@/lib/hermit/logs/marks";
import {
  classifyDeliveryFromJobHistory,
  type Job,
  type JobHistoryEntry,
  type JobHistoryEntryWithText,
} from "@/lib/hermit/schedules/job";
import type { JobRun } from "@/lib/hermit/schedules/runs";
import type { Run } from "../runs";
import { deliveryOutcome, type JudgedTask, judgeTask, type Outcome } from "./request";

/** One run of a scheduled job, with its outcome. It has a task's fields, so the same rules work for chats and jobs. */
export interface JudgedJobRun extends JudgedTask {
  /** False if only the run's history row was found. `taskId` is then a placeholder. */
  hasTask: boolean;
  record: JobHistoryEntryWithText | null;
}

export const outcomeFromJobHistory = (
  entry: JobHistoryEntry,
  job: Job | undefined,
  generation: LedgerGeneration,
): Outcome =>
  !entry.success
    ? "failed"
    : entry.flawedResult
      ? "unusable"
      : deliveryOutcome(classifyDeliveryFromJobHistory(entry, () => job, generation));

function taskFromJobHistory(record: JobHistoryEntryWithText, job: Job, generation: LedgerGeneration): Exchange {
  const { id, startedAt, finishedAt, success, result } = record;
  const delivery = deliveryFromReason(classifyDeliveryFromJobHistory(record, () => job, generation));
  const state = success ? "completed" : "failed";
  return {
    ...{ row: 0, taskId: `run ${id}`, conversationId: "", channel: "scheduler", status: state, state },
    ...{ askedAt: startedAt, request: { text: job.prompt, cut: false }, followUps: [] },
    answer: { text: result ? { text: result, cut: false } : null, at: finishedAt, eventId: "", delivery },
    ...{ policyProfile: null, stage: null, messageId: null, answerSeq: null, secondAnswer: null, turnLimit: null },
    ...{ reason: success ? null : result, interruption: null, pendingApproval: null, lastEvent: null },
  };
}

export interface JobRunJudgingContext {
  now: number;
  generation: LedgerGeneration;
  services(): Run[][];
  /** Maps a job history row id to the log line that says why that run's result was not posted. */
  refusals?: Map<number, LogMark>;
}

export function judgeJobRun({ task, record }: JobRun, job: Job, context: JobRunJudgingContext): JudgedJobRun {
  const { now, services, generation, refusals } = context;
  const judged = judgeTask(
    task ?? taskFromJobHistory(record as JobHistoryEntryWithText, job, generation),
    now,
    services,
  );
  const { answer, reason } = judged;
  const refusal = (record && refusals?.get(record.id)) ?? null;
  return {
    ...judged,
    hasTask: task !== null,
    record,
    answer: answer && { ...answer, delivery: { ...answer.delivery, refusal } },
    reason: judged.outcome === "failed" ? record?.error || reason || record?.result || null : reason,
  };
}
