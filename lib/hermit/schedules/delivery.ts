// Works out whether a scheduled job's result reached its chat. Hermit's scheduler posts the result, and records the
// outcome in the `schedule_history` table rather than in the task.
import { type Delivery, type DeliveryStateReason, deliveryFromReason } from "../delivery";
import { type Ledger, memoizePerLedger } from "../ledger/open";
import { findHistoryEntryForTask } from "./history";
import {
  classifyDeliveryFromJobHistory,
  isJobRunConversation,
  type JobTask,
  POSTING_GRACE_PERIOD,
  toJobId,
} from "./job";
import { getJobs } from "./jobs";

type JobTaskWithDelivery = JobTask & { answer: { at: number; delivery: Delivery } | null };

const jobsById = memoizePerLedger((_, ledger) => new Map(getJobs(ledger).jobs.map((job) => [job.id, job])));

function classifyJobResultDelivery(ledger: Ledger, task: JobTask, age: number): DeliveryStateReason {
  const entry = findHistoryEntryForTask(ledger, task);
  if (!entry && age < POSTING_GRACE_PERIOD) return "sending";
  const jobId = toJobId(task.conversationId) ?? entry?.jobId ?? "";
  return classifyDeliveryFromJobHistory(entry, () => jobsById(ledger).get(jobId), ledger.generation);
}

/**
 * Returns the chat to which a job run's result was posted, or null if it was not posted. If the ledger has no record of
 * the posting, returns the chat that the job is configured to post to.
 */
export function findJobResultChatId(ledger: Ledger, task: JobTask): string | null {
  const entry = findHistoryEntryForTask(ledger, task);
  if (entry && ledger.generation.recordsJobDelivery) return entry.posted ? entry.chatId : null;
  return jobsById(ledger).get(toJobId(task.conversationId) ?? entry?.jobId ?? "")?.chatId ?? null;
}

/** For each task that ran a scheduled job, replaces `answer.delivery` with what the scheduler's history shows. */
export const withJobDeliveries = <T extends JobTaskWithDelivery>(ledger: Ledger, exchanges: T[], now: number): T[] =>
  exchanges.map((task) => {
    const { answer, conversationId } = task;
    if (!answer || !isJobRunConversation(conversationId)) return task;
    return {
      ...task,
      answer: { ...answer, delivery: deliveryFromReason(classifyJobResultDelivery(ledger, task, now - answer.at)) },
    };
  });
