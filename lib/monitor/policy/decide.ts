// Decides which faults and recoveries to announce, and when. Webhooks, browser notifications and the `watch` command
// all use these decisions. The code is pure: it reads no file and no clock.
import { groupBy } from "@/lib/base/collections";
import { isChatJobOrWebhook } from "@/lib/diagnosis/problems/problem";
import type {
  Announcement,
  LastSentNotice,
  NoticePolicyInput,
  NoticePolicyMemory,
  NoticeTopic,
  OpenProblem,
  TopicAnnouncement,
  TrackedProblem,
} from "./state";
import { FOLLOW_UP_NOTICE_INTERVALS, valueAtIndexOrLast } from "./timing";
import {
  forgetOldTopicsAndProblems,
  recoveryNoticeDelay,
  topicDisappearedAt,
  topicNameFor,
  topicResolvedAt,
  updatePolicyMemory,
  wasLastNoticeAboutFault,
} from "./track";

/**
 * If `hermit serve` dies up to this many times in quick succession, each death gets its own notice. Further deaths are
 * reported together, as a crash loop.
 */
const MAX_CRASHES_ANNOUNCED_SEPARATELY = 2;

interface TopicWithOpenProblems {
  topic: NoticeTopic;
  /**
   * The unresolved problems in this topic (a group with one cause). It leaves out problems that the user dismissed, and
   * those that will be mentioned in the notice about whatever caused them.
   */
  open: OpenProblem[];
}

/**
 * Whether another notice is still expected about this topic (a group of problems with one cause). If so, the problems
 * that it caused need no notices of their own, because that notice will list who was affected.
 */
const isFurtherNoticeExpected = (topic: NoticeTopic): boolean =>
  wasLastNoticeAboutFault(topic) || topic.death !== null || topicDisappearedAt(topic) === null;

function findTopicForProblemCause(memory: NoticePolicyMemory, { cause }: OpenProblem): NoticeTopic | undefined {
  return cause === null ? undefined : memory.topics[topicNameFor(memory, { key: cause, topic: cause })];
}

/**
 * Lists every topic (a group of problems with one cause) with its unresolved problems. The topics that have such
 * problems come first, most severe first.
 */
function listTopicsWithOpenProblems(
  memory: NoticePolicyMemory,
  { problems }: NoticePolicyInput,
): TopicWithOpenProblems[] {
  const own = problems.filter((problem) => {
    const cause = findTopicForProblemCause(memory, problem);
    return !problem.dismissed && !(cause && isFurtherNoticeExpected(cause));
  });
  const open = groupBy(own, (problem) => topicNameFor(memory, problem));
  const names = new Set([...open.keys(), ...Object.keys(memory.topics)]);
  return [...names].map((name) => ({ topic: memory.topics[name] as NoticeTopic, open: open.get(name) ?? [] }));
}

function isFaultNoticeDue({ topic, open }: TopicWithOpenProblems, now: number, holdsRisks: boolean): boolean {
  const nextUpdate =
    topic.told && wasLastNoticeAboutFault(topic)
      ? topic.told.at + valueAtIndexOrLast(FOLLOW_UP_NOTICE_INTERVALS, topic.followUps)
      : 0;
  return open.some(({ key, severity, subject }) => {
    const isHeld = (holdsRisks && severity === "risk") || (isChatJobOrWebhook(subject) && now < nextUpdate);
    return !isHeld && now >= (topic.problems[key]?.dueAt ?? Infinity);
  });
}

function chooseAnnouncementKind(
  candidate: TopicWithOpenProblems,
  now: number,
  holdsRisks: boolean,
): TopicAnnouncement["kind"] | null {
  const { topic, open } = candidate;
  const { death, deaths, times, told } = topic;
  const closed = topicResolvedAt(topic);
  const isDeathDue = death !== null && now >= death.dueAt;
  if (isDeathDue && closed !== null && deaths <= MAX_CRASHES_ANNOUNCED_SEPARATELY) return "restarted";
  if (isDeathDue || isFaultNoticeDue(candidate, now, holdsRisks)) {
    const isUpdate = wasLastNoticeAboutFault(topic) && open.some(({ subject }) => isChatJobOrWebhook(subject));
    return (times > 1 || deaths > 1) && told?.state !== "repeating" && !isUpdate ? "repeating" : "opened";
  }
  if (death || !wasLastNoticeAboutFault(topic) || closed === null || now - closed < recoveryNoticeDelay(topic))
    return null;
  return told?.state === "repeating" ? "steady" : "recovered";
}

/**
 * Updates a topic to record that its problems, or a death of `hermit serve`, were announced. Returns a record of the
 * notice.
 */
function recordFaultAnnounced(
  { topic, open }: TopicWithOpenProblems,
  kind: TopicAnnouncement["kind"],
  { now, services }: NoticePolicyInput,
): LastSentNotice {
  const { death, told, problems } = topic;
  const lead = open.find(({ id }) => wasLastNoticeAboutFault(topic) && id === told?.item.id) ?? open[0];
  // If no problem is unresolved (`lead` is undefined), the notice is about a death of `hermit serve`. The topic then
  // tracks just one problem, the service's outage, so use that.
  const { id, code, subject, adapter } = lead ?? (Object.values(problems)[0] as TrackedProblem);
  const verdict = lead ? services.find((one) => one.adapter === adapter)?.verdict : death?.code;
  const isRepeating = kind === "repeating" || told?.state === "repeating";
  topic.followUps = wasLastNoticeAboutFault(topic) || kind === "repeating" ? topic.followUps + Number(!death) : 0;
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

function announceTopic(
  candidate: TopicWithOpenProblems,
  kind: TopicAnnouncement["kind"],
  look: NoticePolicyInput,
): TopicAnnouncement {
  const { topic, open } = candidate;
  const { death } = topic;
  const told: LastSentNotice =
    topic.told && (kind === "recovered" || kind === "steady")
      ? { ...topic.told, state: "over", at: look.now }
      : recordFaultAnnounced(candidate, kind, look);
  topic.told = told;
  return { kind, at: look.now, topic: structuredClone({ ...topic, told }), open, death };
}

const announceUnresolvedTopics = (memory: NoticePolicyMemory, look: NoticePolicyInput): TopicAnnouncement[] =>
  listTopicsWithOpenProblems(memory, look)
    .filter(({ open }) => open.length > 0)
    .map((candidate) => announceTopic(candidate, "opened", look));

function makeDueAnnouncements(
  memory: NoticePolicyMemory,
  look: NoticePolicyInput,
  holdsRisks: boolean,
): Announcement[] {
  const { now, muted } = look;
  if (muted) {
    // If `hermit serve` dies and recovers while notices are muted, assume that it was maintenance. The death is counted
    // but not announced.
    for (const topic of Object.values(memory.topics)) if (topicResolvedAt(topic) !== null) topic.death = null;
    return [];
  }
  const { mute } = memory;
  memory.mute = null;
  const stillOpen = mute ? announceUnresolvedTopics(memory, look) : [];
  const news = listTopicsWithOpenProblems(memory, look).flatMap((candidate) => {
    const kind = chooseAnnouncementKind(candidate, now, holdsRisks);
    return kind ? announceTopic(candidate, kind, look) : [];
  });
  return mute ? [...news, { kind: "unmuted", at: now, deaths: mute.deaths, open: stillOpen }] : news;
}

/** Cancels the pending notice of each problem whose cause has already been announced. */
function suppressConsequenceNotices(memory: NoticePolicyMemory, { problems, now }: NoticePolicyInput): void {
  for (const problem of problems) {
    const cause = findTopicForProblemCause(memory, problem);
    const tracked = memory.topics[topicNameFor(memory, problem)]?.problems[problem.key];
    if (tracked && cause && (wasLastNoticeAboutFault(cause) || cause.told?.at === now)) tracked.dueAt = null;
  }
}

/**
 * Returns the announcements that are due for one recipient, such as a webhook, and the updated record of what that
 * recipient has been told. On the first call (`before` is null), existing problems are recorded but not announced. If
 * `holdsRisks` is true, problems of severity `risk` are left for the daily report.
 */
export function decideAnnouncements(
  before: NoticePolicyMemory | null,
  look: NoticePolicyInput,
  holdsRisks = false,
): { memory: NoticePolicyMemory; announcements: Announcement[] } {
  const memory: NoticePolicyMemory = before ? structuredClone(before) : { services: {}, topics: {}, mute: null };
  if (look.muted) memory.mute ??= { deaths: 0 };
  updatePolicyMemory(memory, look);
  if (!before) announceUnresolvedTopics(memory, look);
  const announcements = makeDueAnnouncements(memory, look, holdsRisks);
  suppressConsequenceNotices(memory, look);
  forgetOldTopicsAndProblems(memory, look.now);
  return { memory, announcements };
}

/**
 * Lists the records of sent fault notices whose `title` is still null. The caller fills in each title, so that the
 * later recovery notice can name the problem.
 */
export const listNoticesMissingTitle = ({ topics }: NoticePolicyMemory): LastSentNotice[] =>
  Object.values(topics).flatMap((topic) =>
    topic.told?.title === null && topicDisappearedAt(topic) === null ? topic.told : [],
  );
