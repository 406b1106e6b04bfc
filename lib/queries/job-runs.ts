// Reads the runs of all scheduled jobs in a time range, with their outcomes, for the report and the timeline.
import { type JudgedJobRun, judgeJobRun, outcomeFromJobHistory } from "@/lib/diagnosis/outcomes/job-run";
import type { Outcome } from "@/lib/diagnosis/outcomes/request";
import { readExchanges } from "@/lib/hermit/exchanges";
import type { Ledger } from "@/lib/hermit/ledger/open";
import { getTasksById } from "@/lib/hermit/ledger/tasks";
import { findHistoryEntryForTask, getJobHistoryInPeriod } from "@/lib/hermit/schedules/history";
import { type Job, type JobHistoryEntry, toJobId } from "@/lib/hermit/schedules/job";
import { getJobs } from "@/lib/hermit/schedules/jobs";
import { getMainTasksForJobRuns } from "@/lib/hermit/schedules/runs";
import { isLoggedNearTaskEnd } from "@/lib/hermit/turn-limit";
import type { OutcomeJudge } from "./outcomes";

export interface JobRunSummary {
  job: Job | undefined;
  jobId: string;
  at: number;
  outcome: Outcome;
  /** The run's row in the job history. Undefined if the run is waiting for approval or was cut off. */
  entry: JobHistoryEntry | undefined;
  /** The run's task. It is read only if the history row alone does not give the outcome. */
  run?: JudgedJobRun;
}

/**
 * Reads the runs of all scheduled jobs in a time range. A run that has not finished has no row in Hermit's job history,
 * so this also scans the `tasks` table, starting at row number `firstRow`.
 */
export function readJobRuns(
  ledger: Ledger,
  judge: OutcomeJudge,
  range: { from: number; to: number },
  firstRow: number,
): JobRunSummary[] {
  const { generation } = ledger;
  const jobs = new Map(getJobs(ledger).jobs.map((job) => [job.id, job]));
  if (jobs.size === 0) return [];
  const isInRange = (at: number): boolean => at >= range.from && at < range.to + 1;
  const doubtful = getMainTasksForJobRuns(ledger, firstRow).filter(
    (task) =>
      isInRange(task.askedAt) &&
      ((findHistoryEntryForTask(ledger, task)?.flawedResult ?? true) ||
        judge.context.turnLimits.some((line) => isLoggedNearTaskEnd(line, task.askedAt, task.answer?.at ?? 0))),
  );
  const context = { now: judge.context.now, generation, services: () => judge.runs("scheduler") };
  const rows = getTasksById(
    ledger,
    doubtful.map(({ id }) => id),
  );
  const read = readExchanges(ledger, rows, judge.context).flatMap((task): JobRunSummary[] => {
    const entry = findHistoryEntryForTask(ledger, task);
    const job = jobs.get(toJobId(task.conversationId) ?? entry?.jobId ?? "");
    const run = job && judgeJobRun({ at: task.askedAt, task, record: null }, job, context);
    return run ? [{ job, jobId: job.id, at: task.askedAt, outcome: run.outcome, entry, run }] : [];
  });
  const replaced = new Set(read.map(({ entry }) => entry));
  const recorded = getJobHistoryInPeriod(ledger, range.from, range.to + 1)
    .filter((entry) => isInRange(entry.startedAt) && !replaced.has(entry))
    .map((entry): JobRunSummary => {
      const job = jobs.get(entry.jobId);
      return {
        job,
        jobId: entry.jobId,
        at: entry.startedAt,
        outcome: outcomeFromJobHistory(entry, job, generation),
        entry,
      };
    });
  return [...recorded, ...read];
}
