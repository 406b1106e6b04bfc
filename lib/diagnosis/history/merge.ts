// Merges the occurrences that the console observed with those found in Hermit's records, counting each only once.
import { groupBy, maxBy } from "@/lib/base/collections";
import { MINUTE } from "@/lib/base/durations";
import { isChatJobOrWebhook } from "../problems/problem";
import { type Occurrence, wasBriefRoutineOutage, withAffectedTasksAndSubjects } from "./occurrence";

/** Requests that fail in the same way with gaps shorter than this form one occurrence, even across chats and jobs. */
const MAX_GAP_BETWEEN_MERGED_FAILURES = 30 * MINUTE;

const wasObservedLive = ({ seenAt }: Occurrence): boolean => seenAt !== undefined;

/**
 * The last time that the problem is known to have been open. `until` may be much later, if the console noticed the end
 * late.
 */
const lastKnownOngoingAt = ({ state, seenAt, until }: Occurrence): number =>
  state ? Infinity : (seenAt ?? until ?? Infinity);

/**
 * When a group of occurrences ended. Hermit's records are preferred, being exact; the console's observations are the
 * fallback.
 */
function findEndTimeOfOccurrences(group: Occurrence[], lastAt: number): Pick<Occurrence, "until" | "mayBeShorter"> {
  const ends = [group.filter((one) => !wasObservedLive(one)), group.filter(wasObservedLive)].flatMap(
    (source) => maxBy(source, ({ until }) => until ?? Infinity) ?? [],
  );
  const end = group.some(({ state }) => state)
    ? undefined
    : ends.find(({ until }) => until !== null && until >= lastAt);
  return { until: end?.until ?? null, mayBeShorter: (end ?? ends[0])?.mayBeShorter ?? false };
}

/**
 * Merges several occurrences of a problem into one. The title comes from the occurrence that is still ongoing, or else
 * from the newest occurrence that has an error.
 */
function combineOccurrences(group: Occurrence[]): Occurrence {
  if (group.length === 1) return group[0] as Occurrence;
  const weight = ({ state, error, lastAt }: Occurrence): number =>
    (state === "open" ? 4e15 : state ? 2e15 : 0) + (error ? 1e15 : 0) + lastAt;
  const leading = maxBy(group, weight) as Occurrence;
  const lastAt = group.reduce((latest, one) => Math.max(latest, one.lastAt), 0);
  const { taskIds, affected } = withAffectedTasksAndSubjects(group[0] as Occurrence, group);
  return {
    ...leading,
    taskIds,
    affected,
    lastAt,
    since: (group[0] as Occurrence).since,
    ...findEndTimeOfOccurrences(group, lastAt),
  };
}

/**
 * Merges occurrences that have the same `name` and overlap in time. `reach` returns the time until which an occurrence
 * can absorb a later one.
 */
function combineOverlappingOccurrences(
  all: Occurrence[],
  name: (one: Occurrence) => string,
  reach: (one: Occurrence) => number,
): Occurrence[] {
  return [...groupBy(all, name).values()].flatMap((alike) => {
    const groups: Occurrence[][] = [];
    let end = -Infinity;
    for (const one of alike.sort((a, b) => a.since - b.since)) {
      if (one.since < end || one.since === groups.at(-1)?.at(-1)?.since) groups.at(-1)?.push(one);
      else groups.push([one]);
      end = Math.max(end, reach(one));
    }
    return groups.map(combineOccurrences);
  });
}

/**
 * Gives past occurrences the title and error that the console recorded live, since the log with that error may be gone.
 */
function applyObservedTitles(past: Occurrence[], seen: Occurrence[]): Occurrence[] {
  const byKey = groupBy(seen, ({ key, kind }) => `${key} ${kind}`);
  return past.map((one) => {
    const same = byKey
      .get(`${one.key} ${one.kind}`)
      ?.find(
        ({ taskIds, since, lastAt, error }) =>
          taskIds.includes(one.taskIds[0] ?? "") || (error && !one.error && since <= one.since && one.since <= lastAt),
      );
    return same && same.problemId !== one.problemId && (same.error || same.state)
      ? { ...one, problemId: same.problemId, title: same.title, error: same.error }
      : one;
  });
}

/**
 * If a request failed because of an outage, a crash or a kill, merges the request's occurrence into the occurrence of
 * that cause, so that the history lists them as one entry.
 */
function mergeRequestFailuresIntoCauses(requests: Occurrence[], causes: Occurrence[]): Occurrence[] {
  const byTask = new Map(causes.flatMap((cause) => cause.taskIds.map((id) => [id, cause] as const)));
  const deaths = causes.filter(({ kind }) => kind === "killed" || kind === "crashed").sort((a, b) => a.since - b.since);
  function findCause(one: Occurrence): Occurrence | undefined {
    const { taskIds, kind, adapter, since, state } = one;
    const ownDeath = (death: Occurrence): boolean =>
      (adapter ?? death.adapter) === death.adapter &&
      since > death.since - 10 * MINUTE &&
      since <= (death.until ?? Infinity) + MINUTE;
    const cause = taskIds.every((id) => byTask.has(id)) ? byTask.get(taskIds[0] ?? "") : undefined;
    const found = cause ?? (kind.endsWith("-cut-off") ? deaths.find(ownDeath) : undefined);
    // If the request's problem is still ongoing but its cause is over, do not merge them: list the problem separately.
    return state && !found?.state ? undefined : found;
  }
  const byCause = groupBy(requests, findCause);
  return [
    ...(byCause.get(undefined) ?? []),
    ...causes.map((cause) => withAffectedTasksAndSubjects(cause, byCause.get(cause) ?? [])),
  ];
}

/** Merges the occurrences that the console observed (`seen`) with those in Hermit's records (`past`), oldest first. */
export function mergeOccurrences(seen: Occurrence[], past: Occurrence[]): Occurrence[] {
  const isRequest = ({ subject }: Occurrence): boolean => isChatJobOrWebhook(subject);
  const causes = combineOverlappingOccurrences(
    [...seen, ...past].filter((one) => !isRequest(one)),
    ({ key, kind }) => `${key} ${kind}`,
    lastKnownOngoingAt,
  );
  const all = mergeRequestFailuresIntoCauses(
    [...seen.filter(isRequest), ...applyObservedTitles(past.filter(isRequest), seen)],
    causes,
  );
  const bySubject = combineOverlappingOccurrences(
    all.filter(isRequest),
    ({ key, problemId }) => `${key} ${problemId}`,
    lastKnownOngoingAt,
  );
  const bursts = combineOverlappingOccurrences(
    bySubject.map(({ seenAt: _, ...one }) => one),
    ({ problemId }) => problemId,
    ({ lastAt, until }) => Math.min(lastAt + MAX_GAP_BETWEEN_MERGED_FAILURES, until ?? Infinity),
  );
  return [...all.filter((one) => !isRequest(one) && !wasBriefRoutineOutage(one)), ...bursts].sort(
    (a, b) => a.since - b.since,
  );
}
