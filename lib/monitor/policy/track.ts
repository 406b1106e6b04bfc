// Updates the notice policy's memory with the open problems, the confirmed recoveries and the deaths of `hermit serve`.
import { isChatJobOrWebhook } from "@/lib/diagnosis/problems/problem";
import type {
  NoticePolicyInput,
  NoticePolicyMemory,
  NoticePolicyService,
  NoticeTopic,
  OpenProblem,
  ProblemIdentity,
  TrackedProblem,
} from "./state";
import {
  FAULT_NOTICE_GRACE_PERIODS,
  FAULT_RECURRENCE_WINDOW_MS,
  GRACE_PERIOD_BACKOFF_FACTORS,
  INTERMITTENT_PROBLEM_CODES,
  RECOVERY_NOTICE_DELAYS,
  VANISHED_PROBLEM_TIMEOUTS,
  valueAtIndexOrLast,
} from "./timing";

/**
 * Limits what the notice policy remembers about problems that are no longer detected: at most this many topics (groups
 * of problems with one cause), and this many problems in each topic.
 */
export const MAX_PAST_PROBLEMS_REMEMBERED = 200;

const INITIAL_TOPIC_COUNTS = { times: 1, deaths: 0, cost: 0, relapses: 0, followUps: 0 };

const latestProblemTime = (topic: NoticeTopic, time: "goneAt" | "closedAt"): number | null => {
  const times = Object.values(topic.problems).map((problem) => problem[time]);
  return times.includes(null) ? null : Math.max(...(times as number[]));
};

/**
 * Returns when the last problem in a topic stopped being detected, or null if any of its problems is still detected.
 */
export const topicDisappearedAt = (topic: NoticeTopic): number | null => latestProblemTime(topic, "goneAt");

/** Returns when evidence confirmed the end of the last problem in a topic, or null if any is still unconfirmed. */
export const topicResolvedAt = (topic: NoticeTopic): number | null => latestProblemTime(topic, "closedAt");

/** Whether the last notice about the topic reported a fault, and not a recovery. */
export const wasLastNoticeAboutFault = ({ told }: NoticeTopic): boolean => told !== null && told.state !== "over";

/** Returns how many milliseconds a topic's problems must stay resolved before the recovery is announced. */
export const recoveryNoticeDelay = ({ relapses, told }: NoticeTopic): number =>
  valueAtIndexOrLast(
    RECOVERY_NOTICE_DELAYS,
    relapses + Number(INTERMITTENT_PROBLEM_CODES.includes(told?.item.code ?? "")),
  );

/**
 * Returns the name of the topic (a group of problems that share notices) that a problem belongs to. A problem stays in
 * the same topic until it is resolved, even if its error changes.
 */
export const topicNameFor = (
  { topics }: NoticePolicyMemory,
  { key, topic }: Pick<OpenProblem, "key" | "topic">,
): string => Object.keys(topics).find((name) => topics[name]?.problems[key]?.closedAt === null) ?? topic;

/**
 * Gets or creates the topic (a group of problems that share notices) for a problem that is happening now. If the
 * topic's earlier problems were resolved recently, the new problem is counted as a recurrence.
 */
function getOrCreateTopic(
  memory: NoticePolicyMemory,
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
  const isForgotten = topic.told ? now - gone >= FAULT_RECURRENCE_WINDOW_MS : wasClosed;
  if (isForgotten)
    Object.assign(topic, INITIAL_TOPIC_COUNTS, { since }, topic.told && { told: { ...topic.told, state: "open" } });
  else if (wasClosed) topic.times++;
  return Object.assign(topic, { previous });
}

/** Returns the time at which to announce a problem that begins now, which is after its grace period. */
function computeNoticeDueTime(
  topic: NoticeTopic,
  grace: number,
  subject: ProblemIdentity["subject"],
  now: number,
): number {
  return (
    now +
    grace *
      (wasLastNoticeAboutFault(topic) && !isChatJobOrWebhook(subject)
        ? valueAtIndexOrLast(GRACE_PERIOD_BACKOFF_FACTORS, topic.followUps)
        : 1)
  );
}

function trackProcessDeath(
  memory: NoticePolicyMemory,
  service: NoticePolicyService,
  { now, problems }: NoticePolicyInput,
): void {
  const { adapter, key, id } = service;
  const seen = memory.services[adapter]?.run;
  const death = seen && service.findEnd(seen);
  if (!death || typeof death === "string") return;
  const topic = getOrCreateTopic(memory, key, adapter, death.at, now);
  (memory.mute ?? topic).deaths++;
  if (!topic.death) topic.previous = memory.services[adapter]?.verdict ?? topic.previous;
  // Schedule a notice of this death, unless the user was already told that `hermit serve` keeps dying. After that
  // notice, they get another only if the service stays down.
  if (topic.told?.state !== "repeating" || topic.deaths <= 1)
    topic.death = { ...death, dueAt: topic.death?.dueAt ?? now + FAULT_NOTICE_GRACE_PERIODS.notRunning };
  const [was, open] = [topic.problems[key], problems.find((problem) => problem.key === key)];
  // Keep the existing entry if the same problem is still open, so that a crash loop counts as one problem.
  if (was?.goneAt === null && was.code === open?.code) return;
  const subject = { kind: "service" as const, id: adapter, name: null };
  topic.problems[key] = {
    ...{ id, subject, adapter, code: death.code, closes: "connected", revision: "", seenAt: death.at },
    ...{ dismissed: false, goneAt: null, closedAt: null },
    dueAt: computeNoticeDueTime(topic, FAULT_NOTICE_GRACE_PERIODS.notRunning, subject, now),
  };
}

function needsAnnouncement(problem: OpenProblem, was: TrackedProblem | undefined, now: number): boolean {
  if (!was || was.closedAt !== null || now - (was.goneAt ?? now) >= VANISHED_PROBLEM_TIMEOUTS.news) return true;
  return was.code !== problem.code || (was.dismissed && !problem.dismissed);
}

function trackOpenProblem(memory: NoticePolicyMemory, problem: OpenProblem, now: number): void {
  const { key, id, code, subject, adapter, closes, revision, dismissed, grace } = problem;
  const name = topicNameFor(memory, problem);
  const known = memory.topics[name];
  // Avoid calling `getOrCreateTopic` for a problem that is already tracked. That function scans all of the topic's
  // problems, and after an outage there can be hundreds, one for each overdue job.
  const topic =
    known?.problems[key]?.goneAt === null
      ? known
      : getOrCreateTopic(memory, name, adapter, Math.min(problem.since ?? now, now), now);
  const was = topic.problems[key];
  if (was?.goneAt === null && was.dueAt === null && was.code !== code)
    topic.previous = memory.services[adapter]?.verdict ?? topic.previous;
  const latest = grace === null ? null : computeNoticeDueTime(topic, grace, subject, now);
  // If the fault went away and came back before it was announced, postpone its notice by twice the gap instead of
  // restarting the wait. That way a fault that is present most of the time is still announced.
  const waiting = was?.dueAt && latest ? Math.min(latest, was.dueAt + 2 * (now - (was.goneAt ?? now))) : null;
  const dueAt = waiting ?? (needsAnnouncement(problem, was, now) ? latest : null);
  const seenAt = was?.goneAt === null && was.revision === revision ? was.seenAt : problem.seenAt;
  topic.problems[key] = {
    ...{ id, code, subject, adapter, closes, revision, dismissed },
    ...{ seenAt, dueAt, goneAt: null, closedAt: null },
  };
  topic.cost = Math.max(topic.cost, problem.cost);
}

function trackVanishedProblems(topic: NoticeTopic, found: Set<string>, { now, services }: NoticePolicyInput): void {
  for (const [key, problem] of Object.entries(topic.problems)) {
    if (found.has(key) && problem.closedAt === null) continue;
    const service = services.find(({ adapter }) => adapter === problem.adapter) ?? services[0];
    const closed = problem.closedAt ?? service?.findRecovery(problem) ?? null;
    // Cap the stored times at `now`, since the system clock may have been set back.
    problem.goneAt = Math.min(problem.goneAt ?? now, now);
    problem.closedAt = closed === null ? null : Math.min(Math.max(closed, problem.seenAt), now);
  }
  if (topic.told) topic.told.at = Math.min(topic.told.at, now);
  if (topic.death) topic.death.dueAt = Math.min(topic.death.dueAt, now + FAULT_NOTICE_GRACE_PERIODS.notRunning);
}

export function updatePolicyMemory(memory: NoticePolicyMemory, look: NoticePolicyInput): void {
  for (const service of look.services) trackProcessDeath(memory, service, look);
  for (const problem of look.problems) trackOpenProblem(memory, problem, look.now);
  const found = new Set(look.problems.map(({ key }) => key));
  for (const topic of Object.values(memory.topics)) trackVanishedProblems(topic, found, look);
  for (const { adapter, verdict, run, findEnd } of look.services) {
    const was = memory.services[adapter];
    // If the home cannot be read, assume that the last seen run of `hermit serve` is still going.
    const stillRuns = was?.run && findEnd(was.run) === "running" ? was.run : null;
    memory.services[adapter] = { verdict: verdict ?? was?.verdict ?? "starting", run: run ?? stillRuns };
  }
}

/**
 * Deletes past entries (those for which `gone` returns a time) from `all`. An entry is spared only if it is among the
 * newest `MAX_PAST_PROBLEMS_REMEMBERED` of them, and `isWorthIt` returns true for it.
 */
function pruneVanishedEntries<T>(
  all: Record<string, T>,
  gone: (one: T) => number | null,
  isWorthIt: (one: T) => boolean,
): void {
  const past = Object.entries(all).filter(([, one]) => gone(one) !== null);
  past.sort(([, a], [, b]) => (gone(b) ?? 0) - (gone(a) ?? 0));
  for (const [index, [key, one]] of past.entries())
    if (index >= MAX_PAST_PROBLEMS_REMEMBERED || !isWorthIt(one)) delete all[key];
}

export function forgetOldTopicsAndProblems(memory: NoticePolicyMemory, now: number): void {
  pruneVanishedEntries(memory.topics, topicDisappearedAt, (topic) => {
    const age = now - (topicDisappearedAt(topic) ?? now);
    if (topic.death) return true;
    if (topic.told?.state === "over") return now - topic.told.at < FAULT_RECURRENCE_WINDOW_MS;
    return topicResolvedAt(topic) === null
      ? age < VANISHED_PROBLEM_TIMEOUTS.all
      : topic.told !== null || age < FAULT_NOTICE_GRACE_PERIODS.other;
  });
  for (const topic of Object.values(memory.topics)) {
    const isOpen = topicDisappearedAt(topic) === null;
    pruneVanishedEntries(
      topic.problems,
      (problem) => problem.goneAt,
      (problem) =>
        !isOpen ||
        now - (problem.goneAt ?? now) <
          (problem.closedAt === null ? VANISHED_PROBLEM_TIMEOUTS.all : FAULT_NOTICE_GRACE_PERIODS.other),
    );
  }
}
