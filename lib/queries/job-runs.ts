// The outcome of every run of every job in a stretch of time, for the report and the timeline.
import { historyOutcome, type JudgedRun, judgeJobRun } from "@/lib/diagnosis/outcomes/job-run";
import type { Outcome } from "@/lib/diagnosis/outcomes/request";
import { readExchanges } from "@/lib/hermit/exchanges";
import type { Ledger } from "@/lib/hermit/ledger/open";
import { getTasksById } from "@/lib/hermit/ledger/tasks";
import { findHistoryEntryForTask, getEntriesDuring } from "@/lib/hermit/schedules/history";
import { type Job, type JobHistoryEntry, toJobId } from "@/lib/hermit/schedules/job";
import { getJobs } from "@/lib/hermit/schedules/jobs";
import { getRunTasks } from "@/lib/hermit/schedules/runs";
import { isLoggedNearTaskEnd } from "@/lib/hermit/turn-limit";
import type { OutcomeJudge } from "./outcomes";

export interface JobRunSummary {
  job: Job | undefined;
  jobId: string;
  at: number;
  outcome: Outcome;
  /** Its row in the job history. A run that waits for an approval, or was cut off, has none. */
  entry: JobHistoryEntry | undefined;
  /** Its task, if the history row alone does not give the outcome. */
  run?: JudgedRun;
}

/** Runs with no history row are looked for among the tasks from `firstRow` on. */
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
  const doubtful = getRunTasks(ledger, firstRow).filter(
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
  const recorded = getEntriesDuring(ledger, range.from, range.to + 1)
    .filter((entry) => isInRange(entry.startedAt) && !replaced.has(entry))
    .map((entry): JobRunSummary => {
      const job = jobs.get(entry.jobId);
      return { job, jobId: entry.jobId, at: entry.startedAt, outcome: historyOutcome(entry, job, generation), entry };
    });
  return [...recorded, ...read];
}
