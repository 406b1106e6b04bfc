import { desc, eq, sql } from "drizzle-orm";
import { createCache } from "@/lib/base/cache";
import { MINUTE, SECOND } from "@/lib/base/durations";
import { oneLine } from "@/lib/base/text";
import { type Ledger, memoizePerLedger } from "../ledger/open";
import { receipts, scheduleSpecs } from "../ledger/tables";
import { getHistoryEntriesWithText, getHistoryJobIds, getLatestJobHistoryEntries } from "./history";
import type { Job, JobSchedule } from "./job";

const MAX_JOBS_LISTED = 1000;
const MAX_JOB_FIELD_LENGTH = 200;
const MAX_JOB_PROMPT_LENGTH = 2000;
/**
 * The longest delay between a job's creation and the receipt (the ledger's record) of the tool call that created it.
 * The two are matched by time.
 */
const MAX_JOB_CREATION_RECEIPT_DELAY = 5 * SECOND;

type ScheduleSpecRow = typeof scheduleSpecs.$inferSelect;

function parseJobSchedule({ type, cron, onceAt, intervalSeconds }: ScheduleSpecRow): JobSchedule {
  if (type === "cron" && cron) return { kind: "cron", expression: oneLine(String(cron), MAX_JOB_FIELD_LENGTH) };
  if (type === "interval" && Number(intervalSeconds) > 0) {
    return { kind: "interval", every: Number(intervalSeconds) * SECOND };
  }
  return type === "once" && onceAt !== null ? { kind: "once", at: onceAt } : { kind: "unknown" };
}

const jobCreatorTaskCache = createCache<Map<string, string>>();

/**
 * Maps each job's id to the id of the task that created the job. The query is slow, so the result is cached until the
 * set of jobs changes.
 */
function getCreatorTaskIdsByJob({ db, home }: Ledger, specs: ScheduleSpecRow[]): Map<string, string> {
  const read = (): Map<string, string> => {
    const calls = db
      .select({ taskId: receipts.taskId, at: receipts.at })
      .from(receipts)
      .where(eq(receipts.actionType, "scheduler_mutation"))
      .orderBy(desc(receipts.at))
      .limit(10 * MAX_JOBS_LISTED)
      .all();
    return new Map(
      specs.flatMap(({ id, createdAt }) => {
        const call = calls.findLast(({ at }) => at >= createdAt && at < createdAt + MAX_JOB_CREATION_RECEIPT_DELAY);
        return call ? [[id, call.taskId]] : [];
      }),
    );
  };
  const settled = specs.every(({ createdAt }) => Math.abs(Date.now() - createdAt) > MINUTE);
  return specs.length === 0
    ? new Map()
    : jobCreatorTaskCache(home.path, specs.map(({ id }) => id).join(), read, () => settled);
}

const placeholderForDeletedJob = (id: string, name: string): Job => ({
  id,
  name: oneLine(name, MAX_JOB_FIELD_LENGTH),
  prompt: "",
  rule: { kind: "unknown" },
  enabled: false,
  removed: true,
  createdAt: null,
  createdBy: null,
  lastRunAt: null,
  nextRunAt: null,
  chatId: null,
});

/**
 * Lists the enabled jobs, then disabled jobs, then deleted jobs that still have history. Each group is newest first.
 */
export const getJobs = memoizePerLedger((_, ledger): { jobs: Job[]; cut: boolean } => {
  const specs = ledger.db
    .select()
    .from(scheduleSpecs)
    .orderBy(desc(scheduleSpecs.enabled), desc(sql`coalesce(${scheduleSpecs.lastRunAt}, ${scheduleSpecs.createdAt})`))
    .limit(MAX_JOBS_LISTED + 1)
    .all();
  const creators = getCreatorTaskIdsByJob(
    ledger,
    specs.toSorted((a, b) => a.createdAt - b.createdAt),
  );
  const current = specs.map(
    (spec): Job => ({
      id: String(spec.id),
      name: oneLine(String(spec.name || spec.id), MAX_JOB_FIELD_LENGTH),
      prompt: oneLine(String(spec.prompt ?? ""), MAX_JOB_PROMPT_LENGTH),
      rule: parseJobSchedule(spec),
      enabled: Boolean(spec.enabled),
      removed: false,
      createdAt: spec.createdAt,
      createdBy: creators.get(spec.id) ?? null,
      lastRunAt: spec.lastRunAt,
      nextRunAt: spec.nextRunAt,
      chatId: spec.chatId || null,
    }),
  );
  const known = new Set(current.map(({ id }) => id));
  const lastOfRemoved = getHistoryJobIds(ledger)
    .flatMap((id) => (known.has(id) ? [] : getLatestJobHistoryEntries(ledger, id, 1)))
    .sort((a, b) => b.finishedAt - a.finishedAt)
    .slice(0, MAX_JOBS_LISTED + 1);
  const records = getHistoryEntriesWithText(ledger, lastOfRemoved);
  const removed = lastOfRemoved.map(({ id, jobId }) =>
    placeholderForDeletedJob(jobId, String(records.get(id)?.jobName || jobId)),
  );
  const jobs = [...current, ...removed];
  return { jobs: jobs.slice(0, MAX_JOBS_LISTED), cut: jobs.length > MAX_JOBS_LISTED };
});
