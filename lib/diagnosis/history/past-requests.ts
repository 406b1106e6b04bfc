// Finds a period's failed requests and model outages, using the same rules as the live diagnosis.
import { groupBy, isPresent } from "@/lib/base/collections";
import { adapterNamed } from "@/lib/hermit/adapters";
import type { Exchange } from "@/lib/hermit/exchanges";
import type { TaskSummary } from "@/lib/hermit/ledger/task-summaries";
import { toWebhookRoute } from "@/lib/hermit/markup";
import { isJobRunConversation, type JobHistoryEntry } from "@/lib/hermit/schedules/job";
import type { JobRun } from "@/lib/hermit/schedules/runs";
import type { Case } from "../case";
import { findModelErrorCause } from "../causes";
import { cite } from "../cite";
import type { LedgerEvidence } from "../evidence";
import { findPostFailureLinesByRow } from "../jobs/refusals";
import { judgeJobRun, outcomeFromJobHistory } from "../outcomes/job-run";
import { flawInAnswer, isAnswered, outcomeTime } from "../outcomes/request";
import { withProblemDefaults } from "../problems/find";
import { modelGivesBadAnswers } from "../problems/model/bad-answers";
import { hadToolCallBlocked, modelFailing } from "../problems/model/failing";
import { needsAttention } from "../problems/problem";
import { jobRunToRequest, type Request, taskToChatRequest } from "../problems/requests/request";
import { describeRequest, hasEndedWithoutProblem } from "../problems/requests/requests";
import { type Occurrence, toOccurrence } from "./occurrence";

/** The tasks and job runs that the ledger holds for a period of time. */
export interface PastTasksAndJobRuns {
  /**
   * The period's tasks, oldest first. A task that may have gone wrong also has its full details in `exchange`, although
   * only a limited number of tasks get them.
   */
  tasks: (TaskSummary & { exchange?: Exchange })[];
  /** The runs of jobs that may have gone wrong, newest first. */
  jobRuns: (JobRun & { jobId: string })[];
  /** Each job's rows in the job history, oldest first. */
  jobHistory: Map<string, JobHistoryEntry[]>;
  /** True if the period has more requests than were read. */
  cut: boolean;
}

/** A copy of the case with only these finished tasks and no current state, so that rules can be run on the past. */
const caseWithOnlyTasks = (c: Case, finished: Exchange[]): Case => ({
  ...{ ...c, tasks: [], lastTask: undefined, services: [], jobs: [], marks: [] },
  ledger: { ...(c.ledger as LedgerEvidence), finished, chats: [] },
});

function requestToOccurrence(request: Request, cases: Case[], until: number | null): Occurrence | null {
  const c = cases.find(({ adapter }) => adapter === request.channel) ?? (cases[0] as Case);
  // If the ledger has no error for the request, let the rules look for one in the log. `c.marks` covers only the
  // service's latest run, so skip this for older requests.
  const marks = request.reason === null && request.askedAt >= (c.run?.upFrom ?? 0) ? c.marks : [];
  const found = describeRequest(request, { ...caseWithOnlyTasks(c, []), marks });
  if (!found || !needsAttention(found)) return null;
  const at = found.since ?? request.askedAt;
  const problem = withProblemDefaults(found, { ...c, now: at });
  return {
    ...toOccurrence(problem, at),
    until: request.pendingApproval || until === null ? null : Math.max(at, until),
  };
}

/**
 * Finds the period's chat and webhook problems. Each ends when a later request in the same conversation, or to the same
 * webhook route, succeeds.
 */
function findChatAndWebhookProblems({ tasks }: PastTasksAndJobRuns, cases: [Case, ...Case[]]): Occurrence[] {
  const nextSuccess = new Map<string, number>();
  return tasks.toReversed().flatMap(({ conversationId, channel, isDoubtful, updatedAt, exchange }) => {
    if (isJobRunConversation(conversationId)) return [];
    const route = conversationId.startsWith("webhook-") ? toWebhookRoute(conversationId) : null;
    const task = exchange && cases[0].judge(exchange);
    if (task ? hasEndedWithoutProblem(task) : !isDoubtful)
      nextSuccess.set(route ?? conversationId, task ? outcomeTime(task) : updatedAt);
    // For a command-line task, report only a failure. Its user sees an approval prompt or an empty answer at once, so
    // those outcomes leave nobody waiting.
    if (!task || (route === null && !adapterNamed(channel) && task.outcome !== "failed")) return [];
    const request: Request =
      route === null
        ? taskToChatRequest(task)
        : { ...task, subject: { kind: "webhook", id: route, name: route }, cited: cite.task(task) };
    return requestToOccurrence(request, cases, nextSuccess.get(route ?? conversationId) ?? null) ?? [];
  });
}

function findJobProblems({ jobRuns, jobHistory }: PastTasksAndJobRuns, cases: [Case, ...Case[]]): Occurrence[] {
  const [{ jobs, services, ledger, now }] = cases;
  const { generation } = ledger as LedgerEvidence;
  const records = jobRuns.map(({ record }) => record).filter(isPresent);
  const refusals = new Map(services.flatMap(({ logs }) => [...findPostFailureLinesByRow(logs, records)]));
  const context = { now, generation, refusals, services: () => services.map(({ runs }) => runs) };
  const byJob = groupBy(jobRuns, ({ jobId }) => jobId);
  return jobs.flatMap((job) => {
    if (!byJob.has(job.id)) return [];
    const runs = (byJob.get(job.id) ?? []).map((run) => judgeJobRun(run, job, context));
    const bad = new Set(runs.flatMap((run) => (hasEndedWithoutProblem(run) ? [] : run.record?.id)));
    const successes = (jobHistory.get(job.id) ?? []).filter(
      (entry) => !bad.has(entry.id) && isAnswered(outcomeFromJobHistory(entry, job, generation)),
    );
    return runs.flatMap((run) => {
      const until = successes.find(({ startedAt }) => startedAt > run.askedAt)?.finishedAt ?? null;
      return requestToOccurrence(jobRunToRequest(run, job), cases, until) ?? [];
    });
  });
}

/**
 * Finds past model outages by running the live rules on each series of consecutive tasks that failed in the same way.
 */
function findModelOutages({ tasks }: PastTasksAndJobRuns, c: Case): Occurrence[] {
  const stretches: { failure: string; finished: Exchange[]; until: number | null }[] = [];
  let [nextSuccess, last] = [null as number | null, null as string | null];
  for (const { exchange, isDoubtful, updatedAt } of tasks.toReversed()) {
    const failure = exchange && (findModelErrorCause(exchange) ?? flawInAnswer(exchange));
    if (exchange && failure) {
      if (failure !== last) stretches.push({ failure, finished: [], until: nextSuccess });
      stretches.at(-1)?.finished.push(exchange);
      last = failure;
    } else if (exchange ? exchange.state === "completed" || hadToolCallBlocked(exchange) : !isDoubtful)
      [nextSuccess, last] = [updatedAt, null];
  }
  return stretches.flatMap(({ finished, until }) => {
    const then = caseWithOnlyTasks(c, finished);
    const [found] = [modelFailing, modelGivesBadAnswers].flatMap((rule) => rule(then, () => true)).filter(isPresent);
    if (!found) return [];
    const occurrence = toOccurrence(withProblemDefaults(found, then), 0);
    const lastAt = outcomeTime(finished[0] as Exchange);
    return { ...occurrence, lastAt, until: until && Math.max(lastAt, until) };
  });
}

export const findPastRequestProblems = (work: PastTasksAndJobRuns, cases: [Case, ...Case[]]): Occurrence[] => [
  ...findModelOutages(work, cases[0]),
  ...findChatAndWebhookProblems(work, cases),
  ...findJobProblems(work, cases),
];
