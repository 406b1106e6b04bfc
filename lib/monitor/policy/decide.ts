// Decides which notices to give. Webhooks, the browser's notifications and `watch` all follow it. It is pure: it reads
// no file and no clock.
import { groupBy } from "@/lib/base/collections";
import { makesRequests } from "@/lib/diagnosis/problems/problem";
import type { Announcement, LastNotice, Look, Memory, OpenProblem, Topic, TopicNews, Tracked } from "./state";
import { stepAt, UPDATE_INTERVALS } from "./timing";
import { closedAt, forget, goneAt, isAnnouncedAsOpen, recoveryHoldTime, topicNameFor, track } from "./track";

/** This many quick restarts are reported one by one. More are reported as a crash loop. */
const DEATHS_BEFORE_LOOP = 2;

interface Candidate {
  topic: Topic;
  /** Its open problems, less those that are dismissed or that another topic accounts for. */
  open: OpenProblem[];
}

/** Whether a further notice about the topic is still to come. That notice will list who was affected. */
const isUnfinished = (topic: Topic): boolean =>
  isAnnouncedAsOpen(topic) || topic.death !== null || goneAt(topic) === null;

function causeFor(memory: Memory, { cause }: OpenProblem): Topic | undefined {
  return cause === null ? undefined : memory.topics[topicNameFor(memory, { key: cause, topic: cause })];
}

/** Lists every topic with its open problems. Topics with open problems come first, the most severe at the top. */
function listCandidates(memory: Memory, { problems }: Look): Candidate[] {
  const own = problems.filter((problem) => {
    const cause = causeFor(memory, problem);
    return !problem.dismissed && !(cause && isUnfinished(cause));
  });
  const open = groupBy(own, (problem) => topicNameFor(memory, problem));
  const names = new Set([...open.keys(), ...Object.keys(memory.topics)]);
  return [...names].map((name) => ({ topic: memory.topics[name] as Topic, open: open.get(name) ?? [] }));
}

function isFaultDue({ topic, open }: Candidate, now: number, holdsRisks: boolean): boolean {
  const nextUpdate =
    topic.told && isAnnouncedAsOpen(topic) ? topic.told.at + stepAt(UPDATE_INTERVALS, topic.followUps) : 0;
  return open.some(({ key, severity, subject }) => {
    const isHeld = (holdsRisks && severity === "risk") || (makesRequests(subject) && now < nextUpdate);
    return !isHeld && now >= (topic.problems[key]?.dueAt ?? Infinity);
  });
}

function chooseKind(candidate: Candidate, now: number, holdsRisks: boolean): TopicNews["kind"] | null {
  const { topic, open } = candidate;
  const { death, deaths, times, told } = topic;
  const closed = closedAt(topic);
  const isDeathDue = death !== null && now >= death.dueAt;
  if (isDeathDue && closed !== null && deaths <= DEATHS_BEFORE_LOOP) return "restarted";
  if (isDeathDue || isFaultDue(candidate, now, holdsRisks)) {
    const isUpdate = isAnnouncedAsOpen(topic) && open.some(({ subject }) => makesRequests(subject));
    return (times > 1 || deaths > 1) && told?.state !== "repeating" && !isUpdate ? "repeating" : "opened";
  }
  if (death || !isAnnouncedAsOpen(topic) || closed === null || now - closed < recoveryHoldTime(topic)) return null;
  return told?.state === "repeating" ? "steady" : "recovered";
}

/** Updates the topic to record that its open problems, or serve's death, have been announced. */
function noteFault({ topic, open }: Candidate, kind: TopicNews["kind"], { now, services }: Look): LastNotice {
  const { death, told, problems } = topic;
  const lead = open.find(({ id }) => isAnnouncedAsOpen(topic) && id === told?.item.id) ?? open[0];
  // With no open problem, the notice is about a death, and the topic's only problem is the service's.
  const { id, code, subject, adapter } = lead ?? (Object.values(problems)[0] as Tracked);
  const verdict = lead ? services.find((one) => one.adapter === adapter)?.verdict : death?.code;
  const isRepeating = kind === "repeating" || told?.state === "repeating";
  topic.followUps = isAnnouncedAsOpen(topic) || kind === "repeating" ? topic.followUps + Number(!death) : 0;
  topic.relapses += Number(kind === "repeating");
  topic.death = null;
  for (const [key, problem] of Object.entries(problems)) {
    problem.dueAt = null;
    // Drop problems that vanished without a confirmed recovery, or they would block this topic's recovery notice.
    if (lead && problem.goneAt !== null) delete problems[key];
  }
  return {
    state: kind === "restarted" ? "over" : isRepeating ? "repeating" : "open",
    item: { id, subject, adapter, code: lead ? code : (death?.code ?? code) },
    ...{ at: now, title: null, verdict: verdict ?? code, count: Math.max(1, open.length) },
  };
}

function tell(candidate: Candidate, kind: TopicNews["kind"], look: Look): TopicNews {
  const { topic, open } = candidate;
  const { death } = topic;
  const told: LastNotice =
    topic.told && (kind === "recovered" || kind === "steady")
      ? { ...topic.told, state: "over", at: look.now }
      : noteFault(candidate, kind, look);
  topic.told = told;
  return { kind, at: look.now, topic: structuredClone({ ...topic, told }), open, death };
}

const announceAllOpen = (memory: Memory, look: Look): TopicNews[] =>
  listCandidates(memory, look)
    .filter(({ open }) => open.length > 0)
    .map((candidate) => tell(candidate, "opened", look));

function announce(memory: Memory, look: Look, holdsRisks: boolean): Announcement[] {
  const { now, muted } = look;
  if (muted) {
    // A death and recovery during a mute is taken to be maintenance, so it is counted but not announced.
    for (const topic of Object.values(memory.topics)) if (closedAt(topic) !== null) topic.death = null;
    return [];
  }
  const { mute } = memory;
  memory.mute = null;
  const stillOpen = mute ? announceAllOpen(memory, look) : [];
  const news = listCandidates(memory, look).flatMap((candidate) => {
    const kind = chooseKind(candidate, now, holdsRisks);
    return kind ? tell(candidate, kind, look) : [];
  });
  return mute ? [...news, { kind: "unmuted", at: now, deaths: mute.deaths, open: stillOpen }] : news;
}

/** A problem needs no notice of its own once that of its cause has been given. */
function noteConsequences(memory: Memory, { problems, now }: Look): void {
  for (const problem of problems) {
    const cause = causeFor(memory, problem);
    const tracked = memory.topics[topicNameFor(memory, problem)]?.problems[problem.key];
    if (tracked && cause && (isAnnouncedAsOpen(cause) || cause.told?.at === now)) tracked.dueAt = null;
  }
}

/**
 * Returns the announcements due for one listener, such as a webhook, and its updated memory. On the first call, open
 * problems are taken as known and not announced. With `holdsRisks`, risks are left to the daily report.
 */
export function decide(
  before: Memory | null,
  look: Look,
  holdsRisks = false,
): { memory: Memory; announcements: Announcement[] } {
  const memory: Memory = before ? structuredClone(before) : { services: {}, topics: {}, mute: null };
  if (look.muted) memory.mute ??= { deaths: 0 };
  track(memory, look);
  if (!before) announceAllOpen(memory, look);
  const announcements = announce(memory, look, holdsRisks);
  noteConsequences(memory, look);
  forget(memory, look.now);
  return { memory, announcements };
}

/** The announced faults whose title is not yet saved. The caller saves it, for use in the later recovery notice. */
export const listUntitled = ({ topics }: Memory): LastNotice[] =>
  Object.values(topics).flatMap((topic) => (topic.told?.title === null && goneAt(topic) === null ? topic.told : []));
