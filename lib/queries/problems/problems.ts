// Lists a period's problems, one per fingerprint, for the `problems` command, `/problems`, a problem's page and the
// report.

import { groupBy, maxBy } from "@/lib/base/collections";
import { DAY } from "@/lib/base/durations";
import { links, withQuery } from "@/lib/base/links";
import { valueOr } from "@/lib/base/source";
import { buildHomeCases } from "@/lib/diagnosis/case";
import { type Occurrence, uniqueSubjects } from "@/lib/diagnosis/history/occurrence";
import type { CurrentHomeState } from "@/lib/diagnosis/history/present";
import { findProblems } from "@/lib/diagnosis/problems/find";
import { type ProblemSeverity, type ProblemSubject, SEVERITIES } from "@/lib/diagnosis/problems/problem";
import type { ServiceScope } from "@/lib/hermit/scope";
import { Failure } from "@/lib/i18n/failure";
import { type Phrase, type PhraseValue, say } from "@/lib/i18n/phrase";
import { type PhraseTranslationContext, translatePhrase } from "@/lib/i18n/word";
import { readMutes } from "@/lib/store/mutes";
import { type ProblemNote, readProblemNotes } from "@/lib/store/problem-notes";
import { createWordingContextForHome } from "../chat-names";
import { readEvidence } from "../diagnosis/read-evidence";
import { splitIntoPeriods } from "../timeline/periods";
import { DEFAULT_HISTORY_DAYS, formatStoredProblemTitle, readProblemOccurrences, type TimeRange } from "./history";

/**
 * The statuses of a problem, in display order. `unresolved` means that the problem no longer needs attention, but no
 * evidence shows that it ended.
 */
export const PROBLEM_STATUSES = ["returned", "open", "dismissed", "unresolved", "resolved"] as const;
export type ProblemHistoryStatus = (typeof PROBLEM_STATUSES)[number];

const COARSE_STATE_BY_PROBLEM_STATUS = {
  returned: "open",
  open: "open",
  dismissed: "muted",
  unresolved: "open",
  resolved: "resolved",
} as const;
const CHART_BAR_COUNT = 32;
const MAX_AFFECTED_NAMES_SHOWN = 5;

export interface ProblemSummary {
  id: string;
  code: string;
  title: string;
  severity: ProblemSeverity;
  /**
   * A coarser form of `status`. An ongoing problem is `muted` if the operator dismissed it or muted the home's notices.
   */
  state: (typeof COARSE_STATE_BY_PROBLEM_STATUS)[ProblemHistoryStatus];
  status: ProblemHistoryStatus;
  /** How many times the problem occurred in the period. */
  count: number;
  firstSeen: string;
  lastSeen: string;
  href: string;
  /**
   * The adapter whose service has the problem. Null if the problem is about something else, such as a chat or a job.
   */
  adapter: string | null;
  /** How many requests the problem affected. `taskId` is the newest of them. */
  requests: number;
  taskId: string | null;
  /** The first few chats, jobs and webhooks that the problem affected. `affectedCount` is their total number. */
  affected: (ProblemSubject & { name: string })[];
  affectedCount: number;
  /** The number of occurrences in each time slice of the period, for the bar chart. */
  bars: number[];
  /** The operator's note on what fixed the problem. */
  fix: string | null;
}

export interface ProblemChartPeriod {
  from: string;
  to: string;
  /** The period is divided into time slices for a bar chart. These are the slices' labels, in order. */
  slices: string[];
  gaps: string[];
}

export interface PeriodQuery extends Partial<TimeRange> {
  days?: number;
}

export const statusOfOccurrence = ({ state, until }: Occurrence): Exclude<ProblemHistoryStatus, "returned"> =>
  state ?? (until === null ? "unresolved" : "resolved");

function statusOfProblem(occurrences: Occurrence[]): ProblemHistoryStatus {
  const open = occurrences.find(({ state }) => state === "open");
  if (open) return occurrences.some(({ until }) => until !== null && until <= open.since) ? "returned" : "open";
  return statusOfOccurrence(occurrences.find(({ state }) => state) ?? (occurrences.at(-1) as Occurrence));
}

export const nameAffectedChatsAndJobs = (
  subjects: ProblemSubject[],
  { chatName }: PhraseTranslationContext,
): ProblemSummary["affected"] =>
  subjects.map((one) => ({ ...one, name: (one.kind === "chat" ? chatName?.(one.id) : one.name) ?? one.id }));

/** Returns how often a problem struck: the larger of its number of affected requests and its number of occurrences. */
export const countFailures = ({ requests, count }: ProblemSummary): number => Math.max(requests, count);

/**
 * Extends the chat name in a problem's title to say that `others` more chats were affected too. The title comes from a
 * single occurrence, so by itself it names only that occurrence's chat.
 */
function addOtherChatCount(title: Phrase, others: number): Phrase {
  function widen(value: PhraseValue): PhraseValue {
    if (value === null || typeof value !== "object") return value;
    if ("key" in value) return addOtherChatCount(value, others);
    return "chats" in value ? say("history.andOtherChats", { name: value, others }) : value;
  }
  return {
    ...title,
    values: Object.fromEntries(Object.entries(title.values).map(([name, value]) => [name, widen(value)])),
  };
}

/**
 * Formats a problem's title from its latest occurrence, adding the number of other chats affected. An ongoing problem's
 * title is in the present tense, so only chats where it is still ongoing are counted then.
 */
function wordProblemTitle(latest: Occurrence, all: Occurrence[], reader: PhraseTranslationContext): string {
  const told = all.filter(({ state }) => state || !latest.state);
  const others = uniqueSubjects(told.map(({ subject }) => subject)).filter(({ kind }) => kind === "chat").length - 1;
  return formatStoredProblemTitle(
    others > 0 ? { ...latest, title: addOtherChatCount(latest.title, others) } : latest,
    reader,
  );
}

const toIsoTime = (at: number): string => new Date(at).toISOString();

/** A period's occurrences grouped by problem, with the context needed to format them. */
export interface OccurrencesByProblem {
  period: ProblemChartPeriod;
  now: CurrentHomeState;
  /** The occurrences of each problem, oldest first. */
  byProblem: Map<string, Occurrence[]>;
  notes: ProblemNote[];
  reader: PhraseTranslationContext;
  summarise(occurrences: Occurrence[]): ProblemSummary;
}

/**
 * Chooses the time range. The default runs from 30 days before the home's last activity until now, since a copied home
 * may be months old.
 */
function chooseHistoryTimeRange(
  { from, to, days }: PeriodQuery,
  { cases }: CurrentHomeState,
  { now, t }: ServiceScope,
): TimeRange {
  const lastActive = Math.max(
    ...cases.flatMap(({ ledger, latest }) => [ledger?.newestTask?.createdAt ?? 0, latest?.at ?? 0]),
  );
  const end = to ?? (days === undefined ? Math.min(now, lastActive || now) : now);
  const range = { from: from ?? end - (days ?? DEFAULT_HISTORY_DAYS) * DAY, to: to ?? now };
  if (range.from > range.to)
    throw new Failure("bad-input", "error.range", { from: t.dateTime(range.from), to: t.dateTime(range.to) });
  return range;
}

export function readOccurrencesByProblem(
  scope: ServiceScope,
  query: PeriodQuery,
  reader = createWordingContextForHome(scope.home, scope),
  evidence = readEvidence(scope),
): OccurrencesByProblem {
  const cases = buildHomeCases(evidence);
  const now = { cases, problems: findProblems(cases, evidence.dismissals) };
  const range = chooseHistoryTimeRange(query, now, scope);
  const { occurrences, gaps } = readProblemOccurrences(scope.home, now, range);
  const slices = splitIntoPeriods(range, CHART_BAR_COUNT, scope.t);
  const notes = valueOr(readProblemNotes(scope.home), []);
  const isMuted = readMutes([scope.home], scope.now).length > 0;

  function summarise(own: Occurrence[]): ProblemSummary {
    const latest = maxBy(own, ({ state, lastAt }) => (state ? Infinity : lastAt)) as Occurrence;
    const { problemId: id, code, severity, subject } = latest;
    const status = statusOfProblem(own);
    const affected = uniqueSubjects(own.toReversed().flatMap((one) => one.affected));
    const taskIds = own.flatMap((one) => one.taskIds);
    const asked = { days: query.days, from: query.from && toIsoTime(query.from), to: query.to && toIsoTime(query.to) };
    return {
      ...{ id, code, title: wordProblemTitle(latest, own, reader), severity, status, count: own.length },
      state: isMuted && latest.state ? "muted" : COARSE_STATE_BY_PROBLEM_STATUS[status],
      firstSeen: toIsoTime((own[0] as Occurrence).since),
      lastSeen: toIsoTime(Math.max(...own.map(({ lastAt }) => lastAt))),
      href: withQuery(links.problem(id), asked),
      adapter: subject.kind === "service" ? subject.id : null,
      ...{ requests: new Set(taskIds).size, taskId: taskIds.at(-1) ?? null },
      ...{
        affected: nameAffectedChatsAndJobs(affected.slice(0, MAX_AFFECTED_NAMES_SHOWN), reader),
        affectedCount: affected.length,
      },
      bars: slices.map(({ from, to }) => own.filter(({ since, lastAt }) => since < to + 1 && lastAt >= from).length),
      fix: notes.find(({ problemId }) => problemId === id)?.text ?? null,
    };
  }
  const period = {
    from: toIsoTime(range.from),
    to: toIsoTime(range.to),
    slices: slices.map(({ label }) => label),
    gaps: gaps.map((gap) => translatePhrase(gap, reader)),
  };
  return { period, now, byProblem: groupBy(occurrences, ({ problemId }) => problemId), notes, reader, summarise };
}

export const PROBLEM_SORT_ORDERS = ["recent", "count"] as const;

export interface ProblemsQuery extends PeriodQuery {
  status?: ProblemHistoryStatus;
  /** The sort order. By default, open problems come first, the most severe at the top. */
  order?: (typeof PROBLEM_SORT_ORDERS)[number];
  skip?: number;
  limit?: number;
}

export interface ProblemList extends ProblemChartPeriod {
  problems: ProblemSummary[];
  /** The number of problems in each status, ignoring the `status` filter. */
  counts: Partial<Record<ProblemHistoryStatus, number>>;
  /** The `skip` value for the next page. Null on the last page. */
  next: number | null;
}

export function listProblemHistory(scope: ServiceScope, query: ProblemsQuery): ProblemList {
  const { period, byProblem, summarise } = readOccurrencesByProblem(scope, query);
  const { order, skip = 0, limit = Infinity } = query;
  const all = [...byProblem.values()].map((own) => {
    const status = statusOfProblem(own);
    const open = own.find(({ state }) => state === "open");
    const urgency = open ? SEVERITIES.indexOf(open.severity) : SEVERITIES.length;
    const rank = order === "count" ? -own.length : order === "recent" ? 0 : urgency;
    return { own, status, rank, lastAt: Math.max(...own.map(({ lastAt }) => lastAt)) };
  });
  // The `open` filter also matches problems that were resolved and have returned.
  const isWanted = (status: ProblemHistoryStatus): boolean =>
    status === (query.status ?? status) || (query.status === "open" && status === "returned");
  const wanted = all.filter(({ status }) => isWanted(status)).sort((a, b) => a.rank - b.rank || b.lastAt - a.lastAt);
  return {
    problems: wanted.slice(skip, skip + limit).map(({ own }) => summarise(own)),
    counts: Object.fromEntries(
      [...groupBy(all, ({ status }) => status)].map(([status, { length }]) => [status, length]),
    ),
    next: skip + limit < wanted.length ? skip + limit : null,
    ...period,
  };
}
