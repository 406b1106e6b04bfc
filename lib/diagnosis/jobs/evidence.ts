import type { LedgerGeneration } from "@/lib/hermit/ledger/generations";
import type { Job } from "@/lib/hermit/schedules/job";
import type { JobRun } from "@/lib/hermit/schedules/runs";

export interface JobEvidence extends Job {
  /** Newest first: at least the newest, and those back to one that is not still running. */
  runs: JobRun[];
  /** When it last finished without an error or a refused post. */
  lastSuccessAt: number | null;
}

export interface ScheduledJobsEvidence {
  jobs: JobEvidence[];
  /** There are more jobs than were read. */
  cut: boolean;
  generation: LedgerGeneration;
}
