// Finds scheduled jobs that did not start when they were due, and works out why.
import { isPresent } from "@/lib/base/collections";
import { MINUTE, SECOND } from "@/lib/base/durations";
import type { LedgerGeneration } from "@/lib/hermit/ledger/generations";
import type { LogMark } from "@/lib/hermit/logs/marks";
import { parseCron } from "@/lib/hermit/schedules/cron";
import type { Job, JobSchedule } from "@/lib/hermit/schedules/job";
import { TASK_STALL_THRESHOLD_MS } from "../outcomes/request";
import { toUptimeStretches } from "../runs";
import type { Service } from "../service";

/**
 * The inputs for judging whether jobs ran on time. Each service of a home runs its own scheduler over the same jobs.
 */
export interface SchedulerContext {
  now: number;
  services: Service[];
  generation: LedgerGeneration;
}

/**
 * How long after its due time a job counts as late. Before schema 5, Hermit updates a job's next due time only after
 * the run ends, so the threshold is longer.
 */
const jobLatenessThresholdMs = ({ queuesJobs }: LedgerGeneration): number =>
  queuesJobs ? 2 * MINUTE : TASK_STALL_THRESHOLD_MS;

/** Returns a function that gives a job's next due time after a given time. Null if the rule cannot be evaluated. */
function parseScheduleRule(rule: JobSchedule): ((after: number) => number | null) | null {
  if (rule.kind === "interval") return (after) => after + rule.every;
  if (rule.kind === "once") return (after) => (rule.at > after ? rule.at : null);
  return rule.kind === "cron" ? parseCron(rule.expression) : null;
}

type NotStartedReason =
  | { cause: "serve-down" | "unverified" | "skipped"; service?: undefined; mark?: undefined }
  | { cause: "not-loaded" | "late"; service: Service; mark?: undefined }
  | { cause: "scheduler-off" | "scheduler-dead"; service: Service; mark: LogMark };

const runningServices = ({ services }: SchedulerContext): Service[] =>
  services.filter(({ state }) => state === "running");

/**
 * Returns when the service last loaded the jobs from the ledger, which it does at each start and reload. The time is
 * accurate only to the second.
 */
const jobsLoadedAt = ({ run, latest }: Service): number => latest?.startedAt ?? run?.upFrom ?? Infinity;

/**
 * Whether no running scheduler has loaded the job. Adding a job by command line or web interface only writes it to the
 * ledger.
 */
export function isJobNotLoaded(job: Job, schedulers: SchedulerContext): boolean {
  const alive = runningServices(schedulers);
  if (!job.enabled || alive.length === 0) return false;
  // The scheduler sets `nextRunAt` on every enabled job that it loads, but `hermit schedule enable` does not. So a
  // recurring job without `nextRunAt` has not been loaded.
  if (job.nextRunAt === null) return job.rule.kind === "cron" || job.rule.kind === "interval";
  const isKnown = job.lastRunAt !== null || job.createdBy !== null || job.chatId !== null;
  return !isKnown && alive.every((service) => (job.createdAt ?? 0) > jobsLoadedAt(service) + SECOND);
}

function findSchedulerFault(service: Service): NotStartedReason | null {
  const marks = service.allMarks;
  const died = marks.findLast(({ kind, id }) => kind === "thread-died" && id === "scheduler");
  if (died) return { cause: "scheduler-dead", service, mark: died };
  const off = marks.find(({ kind }) => kind === "scheduler-off");
  return off ? { cause: "scheduler-off", service, mark: off } : null;
}

function whyJobNotStarted(job: Job, schedulers: SchedulerContext): NotStartedReason {
  const alive = runningServices(schedulers);
  const [service] = alive;
  if (job.rule.kind === "once" && job.nextRunAt === null) return { cause: "skipped" };
  if (!service)
    return { cause: schedulers.services.some(({ state }) => state === "unverified") ? "unverified" : "serve-down" };
  const faults = alive.map(findSchedulerFault);
  if (faults[0] && faults.every(isPresent)) return faults[0];
  return { cause: isJobNotLoaded(job, schedulers) ? "not-loaded" : "late", service };
}

export type OverdueRun = NotStartedReason & { dueAt: number };

export function findOverdueRun(job: Job, schedulers: SchedulerContext): OverdueRun | null {
  const { rule, enabled, nextRunAt, lastRunAt, createdAt } = job;
  if (!enabled || (rule.kind === "once" && nextRunAt === null && lastRunAt !== null)) return null;
  const dueAt =
    nextRunAt ?? (rule.kind === "once" ? rule.at : parseScheduleRule(rule)?.(lastRunAt ?? createdAt ?? 0)) ?? null;
  if (dueAt === null || schedulers.now - dueAt < jobLatenessThresholdMs(schedulers.generation)) return null;
  return { ...whyJobNotStarted(job, schedulers), dueAt };
}

export interface MissedRun {
  dueAt: number;
  /** When the job's next actual run began. */
  nextAt: number;
  /** True if nothing shows whether the service was up at the time. False if it is known to have been down. */
  unsure: boolean;
}

/**
 * Lists the times at which a job was due but did not run, and no service is known to have been up. Due times while a
 * service was up are ignored, since the job may have been disabled or had another schedule then. `times` are the runs'
 * start times, newest first, and `complete` is true if they include the job's first run. Returns null if the job's
 * schedule cannot be evaluated.
 */
export function findMissedJobRuns(
  job: Job,
  times: number[],
  complete: boolean,
  schedulers: SchedulerContext,
): MissedRun[] | null {
  const nextTime = parseScheduleRule(job.rule);
  if (!nextTime) return null;
  const { services, now, generation } = schedulers;
  const stretches = services.flatMap((service) => toUptimeStretches(service.runs, now));
  return times.flatMap((nextAt, index) => {
    const previous = times[index + 1] ?? (complete ? job.createdAt : null);
    const dueAt = previous === null ? null : nextTime(previous);
    if (dueAt === null || nextAt - dueAt < jobLatenessThresholdMs(generation)) return [];
    const states = stretches.filter(({ from, to }) => from <= dueAt && dueAt < to).map(({ state }) => state);
    return states.length === 0 || states.includes("up") ? [] : { dueAt, nextAt, unsure: states.includes("unknown") };
  });
}
