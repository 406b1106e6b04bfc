// Types and pure helpers for Hermit's scheduled jobs and their runs.

import { MINUTE } from "@/lib/base/durations";
import type { DeliveryStateReason } from "../delivery";
import type { LedgerGeneration } from "../ledger/generations";

/** When a job runs. Hermit evaluates a cron expression in UTC, whatever the machine's time zone is. */
export type JobSchedule =
  | { kind: "cron"; expression: string }
  | { kind: "interval"; every: number }
  | { kind: "once"; at: number }
  | { kind: "unknown" };

export interface Job {
  id: string;
  name: string;
  prompt: string;
  rule: JobSchedule;
  enabled: boolean;
  /** True if the job was deleted, and only its history is left. */
  removed: boolean;
  createdAt: number | null;
  /** The id of the task that created the job. Null if the job was made on the command line, or the task is unknown. */
  createdBy: string | null;
  /** When the scheduler last started the job. */
  lastRunAt: number | null;
  nextRunAt: number | null;
  /**
   * The Feishu chat to which the job's results are posted. If null, Hermit uses its configured default chat, if any.
   */
  chatId: string | null;
}

/** One finished run of a job: a row of the `schedule_history` table, without the job name, result and error texts. */
export interface JobHistoryEntry {
  id: number;
  jobId: string;
  startedAt: number;
  finishedAt: number;
  success: boolean;
  emptyResult: boolean;
  /** Whether the result's text is unusable as an answer, such as a provider's error. */
  flawedResult: boolean;
  /** Whether the result was posted to a chat. Null if there was no chat to post to, or the ledger predates schema 7. */
  posted: boolean | null;
  /** The chat to which Hermit tried to post the result, whether or not the post succeeded. */
  chatId: string | null;
}

export interface JobHistoryEntryWithText extends JobHistoryEntry {
  jobName: string;
  result: string;
  error: string | null;
  deliveryError: string | null;
}

/** The fields of a task that are needed to find the task's row in the `schedule_history` table. */
export interface JobTask {
  conversationId: string;
  state: string;
  askedAt: number;
  answer: { at: number } | null;
  lastEvent: { at: number } | null;
}

/**
 * How long after a job's task ends its result still counts as being sent, if there is no history row yet. Before
 * writing that row, Hermit may call the model to extract memories, and then posts the result.
 */
export const POSTING_GRACE_PERIOD = 2 * MINUTE;

export const JOB_CONVERSATION_PREFIX = "schedule-";

/**
 * Extracts the job id from a conversation id. Each run of a job has its own conversation, `schedule-JOB-RANDOM`, which
 * the console's lists group under `schedule-JOB`; both forms are accepted. Returns null for `schedule-RANDOM`, the form
 * used before ledger schema 5.
 */
export const toJobId = (conversationId: string): string | null =>
  /^schedule-(?![0-9a-f]{8}$)(.+?)(?:-[0-9a-f]{8})?$/.exec(conversationId)?.[1] ?? null;

export const isJobRunConversation = (conversationId: string): boolean =>
  conversationId.startsWith(JOB_CONVERSATION_PREFIX);

export const taskEndTime = ({ answer, lastEvent, askedAt }: JobTask): number => answer?.at ?? lastEvent?.at ?? askedAt;

/**
 * Works out whether a job run's result was posted to a chat, and if not, why. `entry` is the run's history row, if it
 * has one. `findJob` is called only if that row does not answer the question.
 */
export function classifyDeliveryFromJobHistory(
  entry: JobHistoryEntry | undefined,
  findJob: () => Pick<Job, "chatId" | "createdBy"> | undefined,
  { recordsJobDelivery }: LedgerGeneration,
): DeliveryStateReason {
  if (!recordsJobDelivery) return "no-record";
  if (entry?.posted) return entry.emptyResult ? "empty" : "job-posted";
  if (entry?.posted === false) return "job-refused";
  const job = findJob();
  if (!job?.chatId && !job?.createdBy) return "job-silent";
  return entry ? "job-no-chat" : "job-not-posted";
}
