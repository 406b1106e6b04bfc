// Scheduled jobs and their runs, as plain values.

import { MINUTE } from "@/lib/base/durations";
import type { DeliveryBasis } from "../delivery";
import type { LedgerGeneration } from "../ledger/generations";

/** Hermit evaluates a cron expression in UTC, whatever the machine's zone. */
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
  /** The task whose tool call created it. Null for a job from the command line, or if the ledger does not say. */
  createdBy: string | null;
  /** When the scheduler last started the job. */
  lastRunAt: number | null;
  nextRunAt: number | null;
  /** The Feishu chat that gets its results. Without one, Hermit uses the default in its settings, if any. */
  chatId: string | null;
}

/** A row of `schedule_history`, without its texts. */
export interface JobHistoryEntry {
  id: number;
  jobId: string;
  startedAt: number;
  finishedAt: number;
  success: boolean;
  emptyResult: boolean;
  /** Whether the result's text is unusable as an answer, such as a provider's error. */
  flawedResult: boolean;
  /** Null if there was no chat to post to, and always before schema 7. */
  posted: boolean | null;
  /** The chat that it was posted to, or that refused it. */
  chatId: string | null;
}

export interface JobHistoryEntryWithText extends JobHistoryEntry {
  jobName: string;
  result: string;
  error: string | null;
  deliveryError: string | null;
}

/** The fields of a run's task that are needed to find its history row. An `Exchange` satisfies this type. */
export interface JobTask {
  conversationId: string;
  state: string;
  askedAt: number;
  answer: { at: number } | null;
  lastEvent: { at: number } | null;
}

/** Between a task's end and its history row, Hermit may call the model to extract memories, and then posts. */
export const POSTING_GRACE_PERIOD = 2 * MINUTE;

export const JOB_CONVERSATION_PREFIX = "schedule-";

/**
 * Each run has a new conversation, `schedule-JOB-RANDOM`, and lists fold them into `schedule-JOB`.
 * Before schema 5 it is `schedule-RANDOM`, which names no job.
 */
export const toJobId = (conversationId: string): string | null =>
  /^schedule-(?![0-9a-f]{8}$)(.+?)(?:-[0-9a-f]{8})?$/.exec(conversationId)?.[1] ?? null;

export const isJobRun = (conversationId: string): boolean => conversationId.startsWith(JOB_CONVERSATION_PREFIX);

export const taskEndTime = ({ answer, lastEvent, askedAt }: JobTask): number => answer?.at ?? lastEvent?.at ?? askedAt;

/** What a run's history row, or the lack of one, says of the posting of its result. `findJob` is called only if needed. */
export function deliveryBasisFromHistory(
  entry: JobHistoryEntry | undefined,
  findJob: () => Pick<Job, "chatId" | "createdBy"> | undefined,
  { recordsJobDelivery }: LedgerGeneration,
): DeliveryBasis {
  if (!recordsJobDelivery) return "no-record";
  if (entry?.posted) return entry.emptyResult ? "empty" : "job-posted";
  if (entry?.posted === false) return "job-refused";
  const job = findJob();
  if (!job?.chatId && !job?.createdBy) return "job-silent";
  return entry ? "job-no-chat" : "job-not-posted";
}
