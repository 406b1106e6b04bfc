import type { LedgerGeneration } from "@/lib/hermit/ledger/generations";
import type { Job } from "@/lib/hermit/schedules/job";
import type { JobRun } from "@/lib/hermit/schedules/runs";

export interface JobEvidence extends Job {
  /** The job's latest runs, newest first, reaching back to the first run that is no longer in progress. */
  runs: JobRun[];
  /** When the job last finished with no error and without the chat platform refusing its result. */
  lastSuccessAt: number | null;
}

export interface ScheduledJobsEvidence {
  jobs: JobEvidence[];
  /** There are more jobs than were read. */
  cut: boolean;
  generation: LedgerGeneration;
}
