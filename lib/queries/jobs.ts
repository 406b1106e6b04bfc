// Reads the evidence that the diagnosis rules for scheduled jobs use.

import { createCache } from "@/lib/base/cache";
import type { Source } from "@/lib/base/source";
import type { JobEvidence, ScheduledJobsEvidence } from "@/lib/diagnosis/jobs/evidence";
import { buildExchangeLogContext, type ExchangeLogContext } from "@/lib/hermit/exchanges";
import { type Home, hasNoRecentWrite, ledgerChangeStamp } from "@/lib/hermit/homes";
import { type Ledger, readLedger } from "@/lib/hermit/ledger/open";
import { readHomeLogs } from "@/lib/hermit/logs/files";
import { getLastSuccessTime } from "@/lib/hermit/schedules/history";
import type { Job } from "@/lib/hermit/schedules/job";
import { getJobs } from "@/lib/hermit/schedules/jobs";
import { getRuns, type JobRun } from "@/lib/hermit/schedules/runs";

/**
 * How many of a job's runs to read when its newest run is unfinished. An unfinished run counts as still running for ten
 * minutes, and a job can start every minute, so twelve runs reach back to one whose outcome is known.
 */
const RUNS_READ_WHEN_UNFINISHED = 12;

const mayBeUnfinished = (run: JobRun | undefined): boolean =>
  run !== undefined && !run.record && (run.task?.state === "open" || run.task?.state === "completed");

function readEvidenceForJobs(ledger: Ledger, jobs: Job[], context: ExchangeLogContext): JobEvidence[] {
  const ids = jobs.map(({ id }) => id);
  const newest = getRuns(ledger, ids, { limit: 1 }, context);
  const newestRuns = (id: string): JobRun[] => {
    const runs = newest.get(id) ?? [];
    return mayBeUnfinished(runs[0])
      ? (getRuns(ledger, [id], { limit: RUNS_READ_WHEN_UNFINISHED }, context).get(id) ?? [])
      : runs;
  };
  return jobs.map((job) => ({ ...job, runs: newestRuns(job.id), lastSuccessAt: getLastSuccessTime(ledger, job.id) }));
}

function getAllJobs(ledger: Ledger, now: number): ScheduledJobsEvidence {
  const { jobs, cut } = getJobs(ledger);
  return {
    jobs: readEvidenceForJobs(ledger, jobs, buildExchangeLogContext(now, readHomeLogs(ledger.home))),
    cut,
    generation: ledger.generation,
  };
}

/**
 * Whether Hermit is still sending the result of one of the job's runs. Evidence in that state must not be cached,
 * because after a while the result counts as unsent even though the ledger has not changed.
 */
const isSendingJobResult = ({ runs }: JobEvidence): boolean =>
  runs.some(({ task }) => task?.answer?.delivery.basis === "sending");

const jobsCache = createCache<Source<ScheduledJobsEvidence>>();

/** Reads every job with its newest run. The result is cached until the ledger changes. */
export function readJobs(home: Home, now: number): Source<ScheduledJobsEvidence> {
  const version = ledgerChangeStamp(home);
  const settled = hasNoRecentWrite(version);
  const read = (): Source<ScheduledJobsEvidence> => readLedger(home, (ledger) => getAllJobs(ledger, now));
  return jobsCache(
    home.path,
    version,
    read,
    (jobs) => settled && jobs.state === "ok" && !jobs.value.jobs.some(isSendingJobResult),
  );
}
