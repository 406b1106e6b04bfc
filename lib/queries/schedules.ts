// Lists the scheduled jobs and their runs.

import cronstrue from "cronstrue";
import { formatProblemTitleAndDetail } from "./diagnosis/word-diagnosis";
import "cronstrue/locales/zh_CN";
import { type Page, toPage } from "@/lib/base/collections";
import { DAY, HOUR, MINUTE, SECOND } from "@/lib/base/durations";
import type { Citation } from "@/lib/base/findings";
import { buildHomeCases, type Case } from "@/lib/diagnosis/case";
import { cite } from "@/lib/diagnosis/cite";
import { findMissedJobRuns } from "@/lib/diagnosis/jobs/due";
import { type JobState, type JudgedJob, judgeJobs } from "@/lib/diagnosis/jobs/judge";
import type { JudgedJobRun } from "@/lib/diagnosis/outcomes/job-run";
import type { Outcome } from "@/lib/diagnosis/outcomes/request";
import { findProblems, withProblemDefaults } from "@/lib/diagnosis/problems/find";
import { needsAttention, type Problem } from "@/lib/diagnosis/problems/problem";
import { jobRunToRequest } from "@/lib/diagnosis/problems/requests/request";
import { describeRequest } from "@/lib/diagnosis/problems/requests/requests";
import { buildExchangeLogContext } from "@/lib/hermit/exchanges";
import { readLedgerOrThrow } from "@/lib/hermit/ledger/open";
import { toCommonCronSyntax } from "@/lib/hermit/schedules/cron";
import type { Job, JobSchedule } from "@/lib/hermit/schedules/job";
import { getRuns } from "@/lib/hermit/schedules/runs";
import type { ServiceScope } from "@/lib/hermit/scope";
import { Failure } from "@/lib/i18n/failure";
import type { Translator } from "@/lib/i18n/translator";
import type { PhraseTranslationContext } from "@/lib/i18n/word";
import { createWordingContextForHome } from "./chat-names";
import { type WordedProblem, wordProblem } from "./diagnosis/problems";
import { readEvidence } from "./diagnosis/read-evidence";
import { formatCitations } from "./diagnosis/word-diagnosis";
import { MAX_TEXT_LENGTH_IN_LIST, ROWS_PER_PAGE } from "./exchanges";

export interface ListedJobRun {
  at: number;
  finishedAt: number | null;
  outcome: Outcome;
  taskId: string | null;
  /** The beginning of the run's result text, if there is one. */
  result: string | null;
  /** The chat to which Hermit tried to post the result. */
  chatId: string | null;
  /** What went wrong, if anything did. */
  why: string;
  evidence: Citation[];
}

export interface JobRow extends Job {
  ruleInWords: string;
  state: JobState;
  lastRun: ListedJobRun | null;
  lastSuccessAt: number | null;
  /** The problem that explains why the job's result has not arrived or will not arrive. */
  problem: WordedProblem | null;
}

/** Formats an interval in the largest unit that divides it exactly. */
function intervalInWords(every: number, t: Translator): string {
  const units = [
    ["days", DAY],
    ["hours", HOUR],
    ["minutes", MINUTE],
  ] as const;
  const [unit, length] = units.find(([, length]) => every % length === 0) ?? ["seconds", SECOND];
  return t(`job.rule.${unit}`, { n: every / length });
}

function describeJobSchedule(rule: JobSchedule, t: Translator): string {
  if (rule.kind === "once") return t("job.rule.once", { at: t.dateTime(rule.at) });
  if (rule.kind === "interval") return intervalInWords(rule.every, t);
  if (rule.kind === "unknown") return t("job.rule.unknown");
  const [, minute, hour] = /^([0-5]?\d) ([01]?\d|2[0-3]) \* \* \*$/.exec(toCommonCronSyntax(rule.expression)) ?? [];
  if (minute && hour) return t("job.rule.daily", { time: `${hour.padStart(2, "0")}:${minute.padStart(2, "0")}` });
  const options = { locale: t.locale.replace("-", "_"), use24HourTimeFormat: true, logicalAndDayFields: false };
  const anyHour = /^\S+\s+\*\s+\*\s+\*\s+\*(\s|$)/.test(rule.expression.trim());
  try {
    const words = cronstrue.toString(toCommonCronSyntax(rule.expression), options);
    return anyHour ? words : t("job.rule.cron", { words });
  } catch {
    return t("job.rule.cron", { words: rule.expression });
  }
}

function toListedJobRun(run: JudgedJobRun, job: JudgedJob, c: Case, reader: PhraseTranslationContext): ListedJobRun {
  const { askedAt, outcome, record, answer, hasTask, taskId } = run;
  const found = describeRequest(jobRunToRequest(run, job), c);
  const problem = found && withProblemDefaults(found, c);
  const cited = problem?.evidence.filter(({ kind }) => kind !== "job") ?? (hasTask ? [cite.task(run)] : []);
  return {
    ...{ at: askedAt, outcome, taskId: hasTask ? taskId : null, chatId: record?.chatId ?? null },
    finishedAt: record?.finishedAt ?? answer?.at ?? null,
    result: (outcome !== "failed" && (record?.result || answer?.text?.text)) || null,
    why: problem ? formatProblemTitleAndDetail(problem, reader) : "",
    evidence: formatCitations(cited, reader),
  };
}

interface HomeJobDiagnosis {
  c: Case;
  problems: Problem[];
  cut: boolean;
}

function diagnoseHomeJobs(scope: ServiceScope): HomeJobDiagnosis {
  const evidence = readEvidence(scope);
  // If the jobs could not be read, throw the ledger's error. An empty list would wrongly say that there are no jobs.
  if (!evidence.jobs) readLedgerOrThrow(scope.home, () => null, null);
  const cases = buildHomeCases(evidence);
  const problems = findProblems(cases, evidence.dismissals).filter(({ subject }) => subject.kind === "job");
  return { c: cases[0], problems, cut: evidence.jobs?.cut ?? false };
}

function toJobRow(
  judged: JudgedJob,
  { c, problems }: HomeJobDiagnosis,
  scope: ServiceScope,
  reader: PhraseTranslationContext,
): JobRow {
  const { runs, overdue: _, ...job } = judged;
  const problem = problems.find(({ subject }) => subject.id === job.id);
  const lastRun = runs[0] && toListedJobRun(runs[0], judged, c, reader);
  return {
    ...job,
    ruleInWords: describeJobSchedule(job.rule, reader.t),
    lastRun: lastRun
      ? { ...lastRun, result: lastRun.result?.slice(0, MAX_TEXT_LENGTH_IN_LIST).toWellFormed() ?? null }
      : null,
    problem: problem ? wordProblem(problem, scope.home, reader) : null,
  };
}

const JOB_STATE_SORT_ORDER: JobState[] = ["overdue", "not-loaded", "scheduled", "done", "disabled", "removed"];

export interface JobList {
  /** The jobs, with those that have a problem first, then those that are due soonest. */
  jobs: JobRow[];
  /** True if the ledger has more jobs than the read limit, so that `jobs` is incomplete. */
  cut: boolean;
}

export function listJobs(scope: ServiceScope): JobList {
  const judged = diagnoseHomeJobs(scope);
  const troubled = new Set(judged.problems.filter(needsAttention).map(({ subject }) => subject.id));
  const rank = ({ id, state }: JudgedJob): number => (troubled.has(id) ? -1 : JOB_STATE_SORT_ORDER.indexOf(state));
  const jobs = judged.c.jobs.toSorted((a, b) => rank(a) - rank(b) || (a.nextRunAt ?? 0) - (b.nextRunAt ?? 0));
  const reader = createWordingContextForHome(scope.home, scope);
  return { jobs: jobs.map((job) => toJobRow(job, judged, scope, reader)), cut: judged.cut };
}

export interface JobPage extends Page<ListedJobRun> {
  job: JobRow;
  /**
   * True if the console cannot work out when the job was due from its schedule. `rows` then lists no missed runs, even
   * if there were some.
   */
  missedRunsUnknown: boolean;
}

/** Reads a job and a page of its runs, newest first. With `before`, only runs before that time are listed. */
export function readJob(scope: ServiceScope, typedId: string, before?: number): JobPage {
  const { home, now, t } = scope;
  const judged = diagnoseHomeJobs(scope);
  const { c } = judged;
  const job = c.jobs.find(({ id }) => id.toLowerCase() === typedId.trim().toLowerCase());
  const context = buildExchangeLogContext(
    now,
    c.services.flatMap(({ logs }) => logs),
  );
  const read =
    job &&
    readLedgerOrThrow(
      home,
      (ledger) => ({
        runs: getRuns(ledger, [job.id], { limit: ROWS_PER_PAGE + 1, before }, context),
        generation: ledger.generation,
      }),
      null,
    );
  if (!job || !read) throw new Failure("not-found", "error.notFound", { id: typedId });
  const { generation } = read;
  const runs =
    judgeJobs({ jobs: [{ ...job, runs: read.runs.get(job.id) ?? [] }], generation }, c.services, now)[0]?.runs ?? [];
  const { rows, next } = toPage(runs, ROWS_PER_PAGE, ({ askedAt }) => Math.floor(askedAt));
  const reader = createWordingContextForHome(home, scope);
  // Missed runs are found in the gaps between actual runs. `runs` includes one run older than this page, so the gap
  // before the page's oldest run is checked too.
  const missed = findMissedJobRuns(
    job,
    runs.map(({ askedAt }) => askedAt),
    next === null,
    { services: c.services, generation, now },
  )?.map(
    ({ dueAt, nextAt, unsure }): ListedJobRun => ({
      ...{ at: dueAt, outcome: "missed", finishedAt: null, taskId: null, result: null, chatId: null },
      why: t("job.missed", { unsure, late: t.duration(nextAt - dueAt) }),
      evidence: formatCitations([cite.history(c)], reader),
    }),
  );
  const all = [...rows.map((run) => toListedJobRun(run, job, c, reader)), ...(missed ?? [])];
  return {
    job: toJobRow(job, judged, scope, reader),
    rows: all.sort((a, b) => b.at - a.at),
    next,
    missedRunsUnknown: !missed && !job.removed,
  };
}
