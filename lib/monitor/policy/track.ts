// Updates the notice policy's memory with the open problems, the confirmed recoveries and the deaths of `hermit serve`.
import { isChatJobOrWebhook } from "@/lib/diagnosis/problems/problem";
import type {
  NoticeTopic,
  OpenProblem,
  PolicyInput,
  PolicyMemory,
  PolicyService,
  ProblemIdentity,
  TrackedProblem,
} from "./state";
import {
  GRACE_MULTIPLIERS,
  GRACE_PERIODS,
  INTERMITTENT_CODES,
  RECOVERY_HOLD_TIMES,
  RELAPSE_WINDOW,
  VANISHED_PROBLEM_TIMEOUTS,
  valueAtOrLast,
} from "./timing";

/** How many topics, and how many problems of each, are remembered once they are no longer found. */
export const PAST_ENTRY_LIMIT = 200;

const INITIAL_TOPIC_COUNTS = { times: 1, deaths: 0, cost: 0, relapses: 0, followUps: 0 };

const latestProblemTime = (topic: NoticeTopic, time: "goneAt" | "closedAt"): number | null => {
  const times = Object.values(topic.problems).map((problem) => problem[time]);
  return times.includes(null) ? null : Math.max(...(times as number[]));
};

/** When the last of a topic's problems disappeared. Null while any is still found. */
export const topicDisappearedAt = (topic: NoticeTopic): number | null => latestProblemTime(topic, "goneAt");

/** When the last of a topic's problems was confirmed over. Null until all are. */
export const topicResolvedAt = (topic: NoticeTopic): number | null => latestProblemTime(topic, "closedAt");

/** Whether the last notice about the topic reported a fault, and not a recovery. */
export const isAnnouncedAsOpen = ({ told }: NoticeTopic): boolean => told !== null && told.state !== "over";

/** How long the topic's recovery must hold before it is announced. */
export const recoveryHoldTime = ({ relapses, told }: NoticeTopic): number =>
  valueAtOrLast(RECOVERY_HOLD_TIMES, relapses + Number(INTERMITTENT_CODES.includes(told?.item.code ?? "")));

/** Returns the name of a problem's topic. A problem stays in one topic until it is over, even if its error changes. */
export const topicNameFor = ({ topics }: PolicyMemory, { key, topic }: Pick<OpenProblem, "key" | "topic">): string =>
  Object.keys(topics).find((name) => topics[name]?.problems[key]?.closedAt === null) ?? topic;

/** Gets or creates the topic for a current problem. If the topic had recovered, this counts as a recurrence. */
function getOrCreateTopic(
  memory: PolicyMemory,
  name: string,
  adapter: string,
  since: number,
  now: number,
): NoticeTopic {
  const previous = memory.services[adapter]?.verdict ?? "never-started";
  const topic = memory.topics[name] ?? {
    ...INITIAL_TOPIC_COUNTS,
    problems: {},
    death: null,
    told: null,
    since,
    previous,
  };
  if (!memory.topics[name]) {
    memory.topics[name] = topic;
    return topic;
  }
  const [gone, wasClosed] = [topicDisappearedAt(topic), topicResolvedAt(topic) !== null];
  if (gone === null || topic.death) return topic;
  const isForgotten = topic.told ? now - gone >= RELAPSE_WINDOW : wasClosed;
  if (isForgotten)
    Object.assign(topic, INITIAL_TOPIC_COUNTS, { since }, topic.told && { told: { ...topic.told, state: "open" } });
  else if (wasClosed) topic.times++;
  return Object.assign(topic, { previous });
}

/** When to announce a problem that begins now. */
function dueTime(topic: NoticeTopic, grace: number, subject: ProblemIdentity["subject"], now: number): number {
  return (
    now +
    grace *
      (isAnnouncedAsOpen(topic) && !isChatJobOrWebhook(subject) ? valueAtOrLast(GRACE_MULTIPLIERS, topic.followUps) : 1)
  );
}

function trackProcessDeath(memory: PolicyMemory, service: PolicyService, { now, problems }: PolicyInput): void {
  const { adapter, key, id } = service;
  const seen = memory.services[adapter]?.run;
  const death = seen && service.findEnd(seen);
  if (!death || typeof death === "string") return;
  const topic = getOrCreateTopic(memory, key, adapter, death.at, now);
  (memory.mute ?? topic).deaths++;
  if (!topic.death) topic.previous = memory.services[adapter]?.verdict ?? topic.previous;
  // After a "keeps dying" notice, further deaths are not announced unless serve stays down.
  if (topic.told?.state !== "repeating" || topic.deaths <= 1)
    topic.death = { ...death, dueAt: topic.death?.dueAt ?? now + GRACE_PERIODS.notRunning };
  const [was, open] = [topic.problems[key], problems.find((problem) => problem.key === key)];
  // Keep the existing entry if the same problem is still open, so that a crash loop counts as one problem.
  if (was?.goneAt === null && was.code === open?.code) return;
  const subject = { kind: "service" as const, id: adapter, name: null };
  topic.problems[key] = {
    ...{ id, subject, adapter, code: death.code, closes: "connected", revision: "", seenAt: death.at },
    ...{ dismissed: false, goneAt: null, closedAt: null },
    dueAt: dueTime(topic, GRACE_PERIODS.notRunning, subject, now),
  };
}

function needsAnnouncement(problem: OpenProblem, was: TrackedProblem | undefined, now: number): boolean {
  if (!was || was.closedAt !== null || now - (was.goneAt ?? now) >= VANISHED_PROBLEM_TIMEOUTS.news) return true;
  return was.code !== problem.code || (was.dismissed && !problem.dismissed);
}

function trackOpenProblem(memory: PolicyMemory, problem: OpenProblem, now: number): void {
  const { key, id, code, subject, adapter, closes, revision, dismissed, grace } = problem;
  const name = topicNameFor(memory, problem);
  const known = memory.topics[name];
  // Skip `getOrCreateTopic` if possible: it scans the topic's problems, and an outage can leave hundreds of jobs overdue.
  const topic =
    known?.problems[key]?.goneAt === null
      ? known
      : getOrCreateTopic(memory, name, adapter, Math.min(problem.since ?? now, now), now);
  const was = topic.problems[key];
  if (was?.goneAt === null && was.dueAt === null && was.code !== code)
    topic.previous = memory.services[adapter]?.verdict ?? topic.previous;
  const latest = grace === null ? null : dueTime(topic, grace, subject, now);
  // Time without the fault postpones the notice but does not reset it, so a mostly present fault is still announced.
  const waiting = was?.dueAt && latest ? Math.min(latest, was.dueAt + 2 * (now - (was.goneAt ?? now))) : null;
  const dueAt = waiting ?? (needsAnnouncement(problem, was, now) ? latest : null);
  const seenAt = was?.goneAt === null && was.revision === revision ? was.seenAt : problem.seenAt;
  topic.problems[key] = {
    ...{ id, code, subject, adapter, closes, revision, dismissed },
    ...{ seenAt, dueAt, goneAt: null, closedAt: null },
  };
  topic.cost = Math.max(topic.cost, problem.cost);
}

function trackGoneProblems(topic: NoticeTopic, found: Set<string>, { now, services }: PolicyInput): void {
  for (const [key, problem] of Object.entries(topic.problems)) {
    if (found.has(key) && problem.closedAt === null) continue;
    const service = services.find(({ adapter }) => adapter === problem.adapter) ?? services[0];
    const closed = problem.closedAt ?? service?.findRecovery(problem) ?? null;
    // Cap the stored times at `now`, since the system clock may have been set back.
    problem.goneAt = Math.min(problem.goneAt ?? now, now);
    problem.closedAt = closed === null ? null : Math.min(Math.max(closed, problem.seenAt), now);
  }
  if (topic.told) topic.told.at = Math.min(topic.told.at, now);
  if (topic.death) topic.death.dueAt = Math.min(topic.death.dueAt, now + GRACE_PERIODS.notRunning);
}

export function updatePolicyMemory(memory: PolicyMemory, look: PolicyInput): void {
  for (const service of look.services) trackProcessDeath(memory, service, look);
  for (const problem of look.problems) trackOpenProblem(memory, problem, look.now);
  const found = new Set(look.problems.map(({ key }) => key));
  for (const topic of Object.values(memory.topics)) trackGoneProblems(topic, found, look);
  for (const { adapter, verdict, run, findEnd } of look.services) {
    const was = memory.services[adapter];
    // If the home cannot be read, assume that the last seen run of `hermit serve` is still going.
    const stillRuns = was?.run && findEnd(was.run) === "running" ? was.run : null;
    memory.services[adapter] = { verdict: verdict ?? was?.verdict ?? "starting", run: run ?? stillRuns };
  }
}

/** Deletes the entries that are gone, except for the newest `PAST_ENTRY_LIMIT` that pass `isWorthIt`. */
function pruneGoneEntries<T>(
  all: Record<string, T>,
  gone: (one: T) => number | null,
  isWorthIt: (one: T) => boolean,
): void {
  const past = Object.entries(all).filter(([, one]) => gone(one) !== null);
  past.sort(([, a], [, b]) => (gone(b) ?? 0) - (gone(a) ?? 0));
  for (const [index, [key, one]] of past.entries()) if (index >= PAST_ENTRY_LIMIT || !isWorthIt(one)) delete all[key];
}

export function forgetOldEntries(memory: PolicyMemory, now: number): void {
  pruneGoneEntries(memory.topics, topicDisappearedAt, (topic) => {
    const age = now - (topicDisappearedAt(topic) ?? now);
    if (topic.death) return true;
    if (topic.told?.state === "over") return now - topic.told.at < RELAPSE_WINDOW;
    return topicResolvedAt(topic) === null
      ? age < VANISHED_PROBLEM_TIMEOUTS.all
      : topic.told !== null || age < GRACE_PERIODS.other;
  });
  for (const topic of Object.values(memory.topics)) {
    const isOpen = topicDisappearedAt(topic) === null;
    pruneGoneEntries(
      topic.problems,
      (problem) => problem.goneAt,
      (problem) =>
        !isOpen ||
        now - (problem.goneAt ?? now) <
          (problem.closedAt === null ? VANISHED_PROBLEM_TIMEOUTS.all : GRACE_PERIODS.other),
    );
  }
}
