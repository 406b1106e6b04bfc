// Finds the requests and job runs in a time range that may have gone wrong, for the history of problems.
import { createCache } from "@/lib/base/cache";
import { groupBy, isPresent } from "@/lib/base/collections";
import type { Source } from "@/lib/base/source";
import type { Case } from "@/lib/diagnosis/case";
import type { PastTasksAndJobRuns } from "@/lib/diagnosis/history/past-requests";
import { outcomeFromJobHistory } from "@/lib/diagnosis/outcomes/job-run";
import { isAnswered } from "@/lib/diagnosis/outcomes/request";
import { buildExchangeLogContext, readExchanges } from "@/lib/hermit/exchanges";
import { type Home, hasNoRecentWrite, homeFilesChangeStamp } from "@/lib/hermit/homes";
import { type Ledger, readLedger } from "@/lib/hermit/ledger/open";
import { getTaskSummaries, type TaskSummary } from "@/lib/hermit/ledger/task-summaries";
import { getTasksById } from "@/lib/hermit/ledger/tasks";
import { toChatId, toWebhookRoute } from "@/lib/hermit/markup";
import {
  findHistoryEntryForTask,
  getHistoryEntriesWithText,
  getJobHistoryInPeriod,
} from "@/lib/hermit/schedules/history";
import { isJobRunConversation, type JobHistoryEntry, toJobId } from "@/lib/hermit/schedules/job";
import { isLoggedNearTaskEnd } from "@/lib/hermit/turn-limit";

export interface TaskReadLimits {
  /** How many of the period's newest tasks are scanned. At most `inFull` of them are then read in detail. */
  tasks: number;
  inFull: number;
}

type Range = { from: number; to: number };
type ServiceCases = [Case, ...Case[]];

const taskSourceId = ({ conversationId: id }: TaskSummary): string =>
  isJobRunConversation(id) ? (toJobId(id) ?? "job") : id.startsWith("webhook-") ? toWebhookRoute(id) : toChatId(id);

/**
 * Picks up to `count` tasks, newest first, from each chat, job and webhook in turn, so that one busy source cannot
 * crowd out the rest.
 */
const takeRoundRobin = (tasks: TaskSummary[], count: number): TaskSummary[] =>
  [...groupBy(tasks.toReversed(), taskSourceId).values()]
    .flatMap((own) => own.map((task, turn) => ({ task, turn })))
    .sort((a, b) => a.turn - b.turn)
    .slice(0, count)
    .map(({ task }) => task);

function readPastTasksAndJobRunsUncached(
  ledger: Ledger,
  cases: ServiceCases,
  range: Range,
  limits: TaskReadLimits,
): PastTasksAndJobRuns {
  const [{ now, jobs }] = cases;
  const context = buildExchangeLogContext(
    now,
    cases.flatMap(({ logs }) => logs),
  );
  const jobsById = new Map(jobs.map((job) => [job.id, job]));
  const wentWrong = (entry: JobHistoryEntry | undefined): boolean =>
    !entry || !isAnswered(outcomeFromJobHistory(entry, jobsById.get(entry.jobId), ledger.generation));
  const summaries = getTaskSummaries(ledger, range, limits.tasks);
  const entries = new Map(
    summaries.rows
      .filter(({ conversationId }) => isJobRunConversation(conversationId))
      .map(({ id, conversationId, status, createdAt, updatedAt }) => {
        const state = status === "completed" || status === "failed" ? status : "open";
        const task = { conversationId, state, askedAt: createdAt, answer: { at: updatedAt }, lastEvent: null };
        return [id, findHistoryEntryForTask(ledger, task)];
      }),
  );
  // When a chat platform rejects an answer, only the log may show it. The diagnosis has already read the log, so use
  // its outcomes to find those tasks.
  const known = cases.flatMap((c) => [...c.tasks, ...(c.ledger?.webhooks ?? []).map(c.judge)]);
  const troubled = new Set(known.flatMap(({ taskId, outcome }) => (isAnswered(outcome) ? [] : taskId)));
  const rows = summaries.rows.map((row) => {
    const isDoubtful =
      row.isDoubtful ||
      troubled.has(row.id) ||
      (entries.has(row.id) && wentWrong(entries.get(row.id))) ||
      context.turnLimits.some((line) => isLoggedNearTaskEnd(line, row.createdAt, row.updatedAt));
    return { ...row, isDoubtful };
  });
  const doubtful = rows.filter(({ isDoubtful }) => isDoubtful);
  const ids = takeRoundRobin(doubtful, limits.inFull).map(({ id }) => id);
  const exchanges = readExchanges(ledger, getTasksById(ledger, ids), context);
  const byId = new Map(exchanges.map((exchange) => [exchange.taskId, exchange]));

  const from = summaries.cut ? (rows[0]?.createdAt ?? range.from) : range.from;
  const inRange = getJobHistoryInPeriod(ledger, from, range.to).filter(({ finishedAt }) => finishedAt < range.to);
  const withTasks = exchanges
    .filter(({ conversationId }) => isJobRunConversation(conversationId))
    .map((task) => ({ at: task.askedAt, task, entry: findHistoryEntryForTask(ledger, task) }));
  const paired = new Set([...entries.values(), ...withTasks.map(({ entry }) => entry)]);
  const withoutTasks = inRange.filter((entry) => !paired.has(entry) && entry.startedAt >= from && wentWrong(entry));
  const runs = [
    ...withTasks,
    ...withoutTasks.slice(-limits.inFull).map((entry) => ({ at: entry.startedAt, task: null, entry })),
  ];
  const records = getHistoryEntriesWithText(ledger, runs.map(({ entry }) => entry).filter(isPresent));
  return {
    tasks: rows.map((row) => ({ ...row, exchange: byId.get(row.id) })),
    jobRuns: runs
      .sort((a, b) => b.at - a.at)
      .map(({ at, task, entry }) => ({
        ...{ at, task, record: records.get(entry?.id ?? -1) ?? null },
        jobId: entry?.jobId ?? toJobId(task?.conversationId ?? "") ?? "",
      })),
    jobHistory: groupBy(inRange, ({ jobId }) => jobId),
    cut: summaries.cut || Math.max(doubtful.length, withoutTasks.length) > limits.inFull,
  };
}

const pastTasksAndJobRunsCache = createCache<Source<PastTasksAndJobRuns>>();

/**
 * Whether the tasks can be cached. They cannot while an answer is still being sent, because that task's outcome changes
 * with time even if no file does.
 */
const isCacheable = ({ tasks }: PastTasksAndJobRuns): boolean =>
  tasks.every(({ exchange }) => exchange?.answer?.delivery.basis !== "sending");

/** Reads a period's requests and job runs. The result is cached until the home or the period changes. */
export function readPastTasksAndJobRuns(
  home: Home,
  cases: ServiceCases,
  range: Range,
  limits: TaskReadLimits,
): Source<PastTasksAndJobRuns> {
  const version = homeFilesChangeStamp(home);
  const settled = hasNoRecentWrite(version);
  return pastTasksAndJobRunsCache(
    `${limits.tasks} ${home.path}`,
    `${range.from} ${range.to} ${version}`,
    () => readLedger(home, (ledger) => readPastTasksAndJobRunsUncached(ledger, cases, range, limits)),
    (work) => settled && work.state === "ok" && isCacheable(work.value),
  );
}
