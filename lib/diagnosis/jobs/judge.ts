// Works out each scheduled job's state and the outcomes of its runs.
import { isPresent } from "@/lib/base/collections";
import type { Job } from "@/lib/hermit/schedules/job";
import { type JudgedJobRun, judgeJobRun } from "../outcomes/job-run";
import type { Service } from "../service";
import { findOverdueRun, isJobNotLoaded, type OverdueRun, type SchedulerContext } from "./due";
import type { ScheduledJobsEvidence } from "./evidence";
import { findPostFailureLinesByRow } from "./refusals";

export type JobState = "scheduled" | "overdue" | "not-loaded" | "done" | "disabled" | "removed";

export interface JudgedJob extends Job {
  state: JobState;
  overdue: OverdueRun | null;
  lastSuccessAt: number | null;
  /** Newest first. */
  runs: JudgedJobRun[];
}

function jobState(job: Job, overdue: OverdueRun | null, schedulers: SchedulerContext): JobState {
  if (job.removed) return "removed";
  if (overdue) return "overdue";
  if (job.rule.kind === "once" && job.lastRunAt !== null && job.nextRunAt === null) return "done";
  if (!job.enabled) return "disabled";
  return isJobNotLoaded(job, schedulers) ? "not-loaded" : "scheduled";
}

/** Works out the state and run outcomes of each job. `services` must include every service of the home. */
export function judgeJobs(
  { jobs, generation }: Omit<ScheduledJobsEvidence, "cut">,
  services: Service[],
  now: number,
): JudgedJob[] {
  const schedulers = { services, generation, now };
  const records = jobs.flatMap(({ runs }) => runs.map(({ record }) => record).filter(isPresent));
  const refusals = new Map(services.flatMap(({ logs }) => [...findPostFailureLinesByRow(logs, records)]));
  const context = { now, generation, refusals, services: () => services.map(({ runs }) => runs) };
  return jobs.map((job) => {
    const overdue = findOverdueRun(job, schedulers);
    const runs = job.runs.map((run) => judgeJobRun(run, job, context));
    return { ...job, overdue, runs, state: jobState(job, overdue, schedulers) };
  });
}
