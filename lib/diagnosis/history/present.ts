// Updates the stored problem history from the current diagnosis: adds new occurrences of problems, extends the ongoing
// ones, and ends those that are over.
import { groupBy, maxBy } from "@/lib/base/collections";
import type { Case } from "../case";
import { hasProblemRecovered } from "../problems/closing";
import { PROBLEM_EXPIRY_AGE } from "../problems/find";
import { isChatJobOrWebhook, needsAttention, type Problem } from "../problems/problem";
import { type Occurrence, toOccurrence, withAffectedTasksAndSubjects } from "./occurrence";

export interface CurrentHomeState {
  cases: [Case, ...Case[]];
  /** The problems that are open now, in the whole home. */
  problems: Problem[];
  /**
   * The time of the monitor's previous check of this home. Undefined if there was no recent check.
   */
  watchedAt?: number;
}

/**
 * The `Case` of the service that has a problem. For a problem of the whole home, a service that is not down is
 * preferred.
 */
export const findCaseForProblem = ({ adapter }: Pick<Problem, "adapter">, cases: CurrentHomeState["cases"]): Case =>
  cases.find((c) => (adapter === null ? c.state !== "down" : c.adapter === adapter)) ?? cases[0];

/** Estimates when a problem began, for one whose evidence has no time. */
function earliestProblemStartTime(
  problem: Problem,
  { cases, problems, watchedAt }: CurrentHomeState,
  seen: Occurrence[],
): number {
  const { run, state, now } = findCaseForProblem(problem, cases);
  const ends = seen.map(({ key, until }) => (key === problem.key && until) || 0);
  const byRun = state === "running" ? run?.upFrom : run?.upUntil;
  // A problem cannot have begun later than the problems that it caused.
  const effects = problem.since === null ? problems.filter(({ cause }) => cause === problem.key) : [];
  const start = Math.min(problem.lastAt ?? watchedAt ?? byRun ?? now, ...effects.map(({ since }) => since ?? now));
  return Math.min(now, Math.max(start, ...ends));
}

/**
 * Returns an occurrence for each ongoing problem. If one problem caused others, they are merged into its occurrence.
 */
function listOngoingOccurrences(present: CurrentHomeState, seen: Occurrence[]): Occurrence[] {
  const { now } = present.cases[0];
  const problems = present.problems.filter(needsAttention);
  const causes = new Set(problems.flatMap(({ key, cause }) => (cause ? [] : key)));
  const each = problems.flatMap((whole) =>
    (whole.merged ?? [whole]).map((problem) => {
      const occurrence = toOccurrence(problem, earliestProblemStartTime(problem, present, seen));
      const state = whole.dismissed ? ("dismissed" as const) : ("open" as const);
      return {
        ...{ ...occurrence, state, seenAt: now, lastAt: Math.min(now, occurrence.lastAt) },
        ...(problem.code === "killed" && { mayBeShorter: true }),
        cause: problem.code === whole.code && causes.has(whole.cause ?? "") ? whole.cause : null,
      };
    }),
  );
  const consequences = groupBy(each, ({ cause }) => cause);
  const alike = groupBy(consequences.get(null) ?? [], ({ key, problemId }) => `${key} ${problemId}`);
  return [...alike.values()].map((group) => {
    const { cause: _, ...newest } = maxBy(group, ({ lastAt }) => lastAt) as (typeof group)[number];
    const since = Math.min(...group.map((one) => one.since));
    return withAffectedTasksAndSubjects({ ...newest, since }, [...group, ...(consequences.get(newest.key) ?? [])]);
  });
}

/**
 * Whether the ongoing occurrence `open` is a continuation of `earlier`, and not a new occurrence. An outage of the
 * service or model continues even if its error changes. For a chat, a different error starts a new occurrence.
 */
function continuesOccurrence(open: Occurrence, earlier: Occurrence, wasWatched: boolean): boolean {
  if (earlier.until !== null || earlier.key !== open.key || earlier.kind !== open.kind) return false;
  const hasNoStart = open.mayBeShorter && open.kind !== "killed";
  const overlaps = hasNoStart || open.since <= (earlier.seenAt ?? 0);
  if (!isChatJobOrWebhook(open.subject)) return overlaps;
  const sharesTask = open.taskIds.some((id) => earlier.taskIds.includes(id));
  return sharesTask || (earlier.problemId === open.problemId && (overlaps || wasWatched));
}

function extendOccurrence(earlier: Occurrence, open: Occurrence): Occurrence {
  // Keep the earlier error if the latest diagnosis found none, as happens when the log has been emptied.
  const { problemId, title, error } = open.error || !earlier.error ? open : earlier;
  return {
    ...withAffectedTasksAndSubjects(earlier, [open]),
    ...{ problemId, title, error, code: open.code, severity: open.severity, seenAt: open.seenAt, state: open.state },
    since: Math.min(earlier.since, open.since),
    lastAt: Math.max(earlier.lastAt, open.lastAt),
  };
}

type ClosableOccurrence = Pick<
  Occurrence,
  "key" | "adapter" | "subject" | "closes" | "lastAt" | "until" | "mayBeShorter"
>;

/**
 * Sets the end time of an occurrence, if no rule reports its problem any more and the evidence shows a recovery. If a
 * chat's, job's or webhook's problem is merely too old to report, the occurrence is returned unchanged.
 */
export function closeOccurrenceIfOver<T extends ClosableOccurrence>(
  earlier: T,
  { cases, problems, watchedAt }: CurrentHomeState,
): T {
  const { key, subject, closes, lastAt, until } = earlier;
  const c = findCaseForProblem(earlier, cases);
  const hasLapsed = isChatJobOrWebhook(subject) && c.now - lastAt >= PROBLEM_EXPIRY_AGE;
  const isStillWrong = problems.some((problem) => problem.key === key && needsAttention(problem));
  const hasLostService = earlier.adapter !== null && earlier.adapter !== c.adapter;
  if (until !== null || hasLapsed || isStillWrong || hasLostService || !hasProblemRecovered(closes, c, lastAt))
    return earlier;
  return { ...earlier, until: c.now, mayBeShorter: earlier.mayBeShorter || watchedAt === undefined };
}

/**
 * Updates `seen` with the problems that are open now, and closes those that are over. An unchanged occurrence is
 * returned as the same object.
 */
export function updateOccurrences(seen: Occurrence[], present: CurrentHomeState): Occurrence[] {
  const waiting = groupBy(seen, ({ key }) => key);
  const open = listOngoingOccurrences(present, seen).map((one) => {
    const own = waiting.get(one.key) ?? [];
    const index = own.findLastIndex((earlier) => continuesOccurrence(one, earlier, present.watchedAt !== undefined));
    return index === -1 ? one : extendOccurrence(own.splice(index, 1)[0] as Occurrence, one);
  });
  return [...[...waiting.values()].flat().map((earlier) => closeOccurrenceIfOver(earlier, present)), ...open];
}
