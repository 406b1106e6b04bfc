// Reads the results that scheduled jobs posted to a chat, so that they can be shown among the chat's messages.
import { type Excerpt, excerpt } from "@/lib/base/text";
import { outcomeFromJobHistory } from "@/lib/diagnosis/outcomes/job-run";
import type { Outcome } from "@/lib/diagnosis/outcomes/request";
import type { Ledger } from "@/lib/hermit/ledger/open";
import { getHistoryEntriesWithText, MAX_JOB_RESULT_LENGTH } from "@/lib/hermit/schedules/history";
import type { Job, JobHistoryEntry } from "@/lib/hermit/schedules/job";

export interface PostedJobResult {
  at: number;
  startedAt: number;
  jobId: string;
  jobName: string;
  text: Excerpt;
  outcome: Outcome;
}

export function readPostedJobResults(ledger: Ledger, entries: JobHistoryEntry[], jobs: Job[]): PostedJobResult[] {
  const records = getHistoryEntriesWithText(ledger, entries);
  return entries.map((entry) => {
    const [job, record] = [jobs.find(({ id }) => id === entry.jobId), records.get(entry.id)];
    return {
      at: entry.finishedAt,
      startedAt: entry.startedAt,
      jobId: entry.jobId,
      jobName: job?.name ?? entry.jobId,
      text: excerpt(record?.result || record?.error || "", MAX_JOB_RESULT_LENGTH - 1),
      outcome: outcomeFromJobHistory(entry, job, ledger.generation),
    };
  });
}
