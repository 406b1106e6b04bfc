import { DAY, MINUTE, SECOND } from "@/lib/base/durations";
import type { NextStep } from "@/lib/base/findings";
import { findSettingChangesBeforeProblem } from "@/lib/diagnosis/changes/coincidence";
import { summarizeError } from "@/lib/diagnosis/errors";
import { faultIdentityForProblem } from "@/lib/diagnosis/kept-faults";
import { isChatJobOrWebhook } from "@/lib/diagnosis/problems/problem";
import { crashRootCauseText } from "@/lib/diagnosis/records";
import { outOfMemoryCheckStep, remedyForPersistentError } from "@/lib/diagnosis/remedies";
import { describeWhenRunDied } from "@/lib/diagnosis/runs";
import { type Sentences, say, timePhraseValue } from "@/lib/i18n/phrase";
import type { Translator } from "@/lib/i18n/translator";
import { type PhraseTranslationContext, translatePhrase } from "@/lib/i18n/word";
import { createWordingContextForHome } from "@/lib/queries/chat-names";
import { formatNextStep, formatProblemTitle } from "@/lib/queries/diagnosis/word-diagnosis";
import { readProblemOccurrences } from "@/lib/queries/problems/history";
import type { HomeState, ServiceState } from "../home";
import type { Announcement, MuteEndedAnnouncement, TopicAnnouncement } from "../policy/state";
import { recoveryNoticeDelay, topicResolvedAt } from "../policy/track";
import type { UnresolvedProblemItem } from "../reading";

const MAX_ITEMS_LISTED_IN_NOTICE = { names: 3, problems: 10 };
const DAYS_PER_WEEK = 7;

type OptionalLine = string | null | undefined | false;

export interface NoticeText<L = string> {
  headline: string;
  lines: L[];
}

/**
 * What is needed to write a notice's text. `items` are the home's attention items, in which quotations from the
 * evidence are hidden if `reader.quote` is set.
 */
export interface NoticeContext {
  state: HomeState;
  items: UnresolvedProblemItem[];
  reader: PhraseTranslationContext;
}

export function createNoticeContext(state: HomeState, { t, now, quote }: PhraseTranslationContext): NoticeContext {
  const items = state.services.flatMap((service) => service.reword(quote).items);
  return { state, items, reader: { ...createWordingContextForHome(state.home, { t, now }), quote } };
}

/**
 * Returns the announcement that a notice should lead with, which is normally `news` itself. If `news` reports the end
 * of a mute, returns the announcement of the most severe problem that remains, if any.
 */
export const getLeadingAnnouncement = (news: Announcement): TopicAnnouncement | undefined =>
  news.kind === "unmuted" ? news.open[0] : news;

export const isFaultAnnouncement = ({ kind }: TopicAnnouncement): boolean => kind === "opened" || kind === "repeating";

export const findServiceForAnnouncement = ({ topic }: TopicAnnouncement, { services }: HomeState): ServiceState =>
  services.find(({ adapter }) => adapter === topic.told.item.adapter) ?? (services[0] as ServiceState);

/**
 * Returns a short label for a notice, without quoting any evidence. For a problem with a service, the label is the
 * verdict's name. Otherwise it is the kind of thing affected, such as a chat or a job.
 */
export function noticeLabelWithoutEvidence({ topic: { told } }: TopicAnnouncement, t: Translator): string {
  const { kind } = told.item.subject;
  return kind === "service" ? t.word("verdict", told.verdict) : t(`notice.subject.${kind}`);
}

/** Returns "HOME/ADAPTER" if the announcement concerns one service, and otherwise just the home's name. */
export function homeAndAdapterLabel(news: Announcement, { home }: HomeState): string {
  const item = news.kind !== "unmuted" && news.topic.told.item;
  return item && ["service", "part", "chat"].includes(item.subject.kind) ? `${home.name}/${item.adapter}` : home.name;
}

function formatSubjectNames(
  items: Pick<UnresolvedProblemItem, "subject">[],
  { t, chatName }: PhraseTranslationContext,
): string {
  const subjects = [...new Map(items.map(({ subject }) => [subject.id, subject])).values()];
  const names = subjects
    .slice(0, MAX_ITEMS_LISTED_IN_NOTICE.names)
    .map(({ kind, id, name }) =>
      kind === "chat" ? (chatName?.(id) ?? id) : t("notice.name", { kind, name: name ?? id }),
    );
  return t("notice.names", { names: names.join(t("notice.comma")), more: subjects.length - names.length });
}

/**
 * Builds the line of a notice that names the chats, jobs and webhooks still waiting for an answer. If `under` is given,
 * it names only those whose problem was caused by the problem with that id. Otherwise it names all of them, except
 * other adapters' chats, which count only if the notice is about the model.
 */
function formatUnansweredRequestsLine(
  { topic }: TopicAnnouncement,
  { items, reader }: NoticeContext,
  under?: string,
): OptionalLine {
  const { subject, adapter } = topic.told.item;
  const isServed = (item: UnresolvedProblemItem): boolean =>
    subject.kind === "model" || item.subject.kind !== "chat" || item.adapter === adapter;
  const owed = items
    .filter((item) => isChatJobOrWebhook(item.subject) && item.severity !== "risk" && !item.dismissed)
    .filter((item) => (under ? item.under === under : isServed(item)));
  return (
    !isChatJobOrWebhook(subject) &&
    owed.length > 0 &&
    reader.t("notice.owed", { names: formatSubjectNames(owed, reader) })
  );
}

/**
 * Formats the first two suggested next steps as lines of a notice. If the first step has a command, only it is shown.
 */
function formatNextStepLines(steps: NextStep[], t: Translator): OptionalLine[] {
  return steps
    .slice(0, steps[0]?.command ? 1 : 2)
    .flatMap(({ text, command }, index) => [t(index === 0 ? "notice.next" : "notice.then", { step: text }), command]);
}

interface ProblemDescription {
  title: string;
  detail: string;
  steps: NextStep[];
}

/** Replaces each sentence that quotes a request with one that gives only the request's time. */
const withoutQuotedRequest = (sentences: Sentences): Sentences =>
  sentences.map((part) =>
    Array.isArray(part)
      ? withoutQuotedRequest(part)
      : part && part.key === "request.asked"
        ? say("notice.askedAt", part.values)
        : part,
  );

function describeProblemForNotice(
  { title, detail, nextSteps, problem }: UnresolvedProblemItem,
  { reader }: NoticeContext,
): ProblemDescription {
  return {
    title,
    steps: nextSteps,
    detail: reader.quote && problem ? translatePhrase(withoutQuotedRequest(problem.detail), reader) : detail,
  };
}

/**
 * Describes a crash or kill of `hermit serve` that no current problem reports, because the service has been restarted.
 */
function describeProcessDeath(
  news: TopicAnnouncement,
  { state, reader }: NoticeContext,
): ProblemDescription & { error: OptionalLine } {
  const { code, pid, at = news.at } = news.death ?? {};
  const isKill = code === "killed";
  const c = findServiceForAnnouncement(news, state).found?.present.cases[0];
  const exit = c?.exits.findLast((record) => record.pid === pid && record.at === at && record.phase === "crashed");
  const run = isKill && c?.runs.findLast(({ end, upUntil }) => end.kind === "unrecorded" && upUntil >= at);
  const error = exit && crashRootCauseText(exit);
  const title = error ? say("crashed.title", { error: summarizeError(error) }) : say("notice.death", { isKill });
  const time = isKill
    ? say("killed.window.open", { from: timePhraseValue(at) })
    : say("crashed.detail", { last: timePhraseValue(at) });
  const step = error
    ? (remedyForPersistentError(error) ?? { text: say("step.cause") })
    : c && isKill && outOfMemoryCheckStep(c, at);
  return {
    title: formatProblemTitle({ title }, reader),
    detail: translatePhrase(run ? describeWhenRunDied(reader.now, run) : time, reader),
    error: error && translatePhrase(say("problem.error", { error: summarizeError(error) }), reader),
    steps: step ? [formatNextStep(step, reader)] : [],
  };
}

/**
 * Builds the line that says how many times `hermit serve` has died in the same way in the past week. Without it, quick
 * restarts by a process supervisor would hide that the deaths recur.
 */
function formatRecentCrashCountLine(news: TopicAnnouncement, { state, reader }: NoticeContext): OptionalLine {
  const { found, adapter } = findServiceForAnnouncement(news, state);
  if (!found || !news.death || news.topic.deaths > 1) return null;
  const week = { from: news.at - DAYS_PER_WEEK * DAY, to: news.at };
  const deaths = readProblemOccurrences(state.home, found.present, week, null).occurrences.filter(
    (one) => one.adapter === adapter && one.kind === news.death?.code && one.since >= week.from,
  );
  const count = deaths.filter(({ problemId }) => problemId === deaths.at(-1)?.problemId).length;
  return count > 1 && reader.t("recurrence.count", { count, kind: news.death.code, days: DAYS_PER_WEEK, isCut: false });
}

function formatFaultNotice(news: TopicAnnouncement, telling: NoticeContext): NoticeText<OptionalLine> {
  const { kind, topic, open, at } = news;
  const { state, items, reader } = telling;
  const { t } = reader;
  const lead = open.length > 0 ? items.find(({ id }) => id === topic.told.item.id) : undefined;
  const { title, detail, steps } = lead ? describeProblemForNotice(lead, telling) : describeProcessDeath(news, telling);
  const c = findServiceForAnnouncement(news, state).found?.present.cases[0];
  const isBack = topicResolvedAt(topic) !== null;
  const isLoading = lead?.problem?.role === "state" && c?.state === "down" && c.process.unlistedPids.length > 0;
  const isStarting = isLoading || (!lead && !isBack && c?.state === "running");
  const isRepeating = kind === "repeating";
  const isLoop = isRepeating && topic.deaths > 1 && lead?.code !== "crash-loop";
  // True if `hermit serve` died, was restarted, and now has a different fault.
  const isAfterDeath =
    news.death && c && lead?.problem && faultIdentityForProblem(lead.problem, c.services).name !== news.death.name;
  const coincidence = c && lead?.problem && findSettingChangesBeforeProblem(lead.problem, c);
  const counted = { title, count: isLoop ? topic.deaths : topic.times, since: t.moment(topic.since, at) };
  // If `hermit serve` is already starting, advise the user to try the bot, instead of advising them to start it.
  const next = isStarting && !isRepeating ? [{ text: t("notice.tryIt") }] : steps;
  return {
    headline: isLoop
      ? t("notice.keepsDying", counted)
      : isRepeating && topic.deaths <= 1
        ? t("notice.again", counted)
        : title,
    lines: [
      t.sentences(
        isLoop && translatePhrase(say(isAfterDeath ? "notice.now" : "notice.lastTime", { title }), reader),
        detail,
      ),
      coincidence && translatePhrase(coincidence.sentences, reader),
      isAfterDeath &&
        !isLoop &&
        translatePhrase(say("problem.also", { title: describeProcessDeath(news, telling).title }), reader),
      lead &&
        open.length > 1 &&
        t("notice.alike", { count: open.length, kind: lead.subject.kind, names: formatSubjectNames(open, reader) }),
      formatRecentCrashCountLine(news, telling),
      (isBack || isStarting) && t(isBack ? "notice.runningNow" : "notice.starting"),
      formatUnansweredRequestsLine(news, telling, lead?.id),
      ...formatNextStepLines(next, t),
      isRepeating && t("notice.quiet", { duration: t.duration(recoveryNoticeDelay(topic)) }),
    ],
  };
}

function formatRestartNotice(news: TopicAnnouncement, telling: NoticeContext): NoticeText<OptionalLine> {
  const { topic, death, at } = news;
  const { t } = telling.reader;
  const { detail, error } = describeProcessDeath(news, telling);
  // The notice says that the service was "back within" this duration, so round the duration up.
  const length = (topicResolvedAt(topic) ?? at) - (death?.at ?? at);
  const duration = t.duration(length + (length < MINUTE ? SECOND : MINUTE));
  return {
    headline: t("notice.restarted", { code: death?.code ?? null }),
    lines: [
      t.sentences(detail, error, t("notice.backWithin", { duration })),
      topic.deaths > 1 && t("notice.deaths", { count: topic.deaths, since: t.moment(topic.since, at) }),
      formatRecentCrashCountLine(news, telling),
      formatUnansweredRequestsLine(news, telling),
    ],
  };
}

function formatRecoveryNotice(news: TopicAnnouncement, telling: NoticeContext): NoticeText<OptionalLine> {
  const { kind, topic, at } = news;
  const { reader } = telling;
  const { t } = reader;
  const { since, times, deaths, cost, told } = topic;
  const { item, title, count } = told;
  if (item.code === "never-started") return { headline: t("notice.started"), lines: [] };
  const until = topicResolvedAt(topic) ?? at;
  const isModel = item.subject.kind === "model";
  const isService =
    item.subject.kind === "service" && Object.values(topic.problems).some(({ closes }) => closes === "connected");
  const span = { from: t.moment(since, at), to: t.moment(until, at) };
  const length =
    kind === "steady"
      ? t("notice.happened", {
          ...span,
          died: deaths > 1,
          count: Math.max(times, deaths),
          duration: t.duration(at - until),
        })
      : t("notice.lasted", {
          ...span,
          duration: t.duration(Math.max(SECOND, until - since)),
          isBound: item.code === "killed",
        });
  const resolved = title
    ? t("notice.resolved", { title })
    : t("notice.resolvedFor", { name: formatSubjectNames([item], reader) });
  return {
    headline: isModel || isService ? t(kind === "steady" ? "notice.steady" : "notice.back", { isModel }) : resolved,
    lines: [
      t.sentences(
        length,
        isModel && t("notice.cost", { count: Math.max(cost, times) }),
        count > 1 && t("notice.allResolved", { count }),
      ),
      (isModel || isService) && title && deaths <= 1 && translatePhrase(say("notice.was", { title }), reader),
      formatUnansweredRequestsLine(news, telling),
    ],
  };
}

/** Formats one line for each group of problems with the same cause, up to a limit, then a line that counts the rest. */
export function formatOpenProblemLines(causes: Pick<UnresolvedProblemItem, "title">[][], t: Translator): string[] {
  const lines = causes
    .slice(0, MAX_ITEMS_LISTED_IN_NOTICE.problems)
    .map((alike) => t("notice.listed", { title: alike[0]?.title ?? "", more: alike.length - 1 }));
  return causes.length > lines.length
    ? [...lines, t("notice.unlisted", { count: causes.length - lines.length })]
    : lines;
}

function formatMuteEndedNotice(
  { open, deaths }: MuteEndedAnnouncement,
  telling: NoticeContext,
): NoticeText<OptionalLine> {
  const { items, reader } = telling;
  const { t } = reader;
  const causes = open.map((news) => news.open.flatMap(({ id }) => items.find((item) => item.id === id) ?? []));
  const lead = causes[0]?.[0];
  return {
    headline: t("notice.unmuted", { count: causes.length }),
    lines: [
      ...formatOpenProblemLines(causes, t),
      deaths > 0 && t("notice.diedMeanwhile", { count: deaths }),
      open[0] && formatUnansweredRequestsLine(open[0], telling, lead?.id),
      ...formatNextStepLines(lead?.nextSteps ?? [], t),
    ],
  };
}

export function formatAnnouncement(news: Announcement, telling: NoticeContext): NoticeText {
  const { headline, lines } =
    news.kind === "unmuted"
      ? formatMuteEndedNotice(news, telling)
      : (isFaultAnnouncement(news)
          ? formatFaultNotice
          : news.kind === "restarted"
            ? formatRestartNotice
            : formatRecoveryNotice)(news, telling);
  return {
    headline: telling.reader.t("notice.headline", { place: homeAndAdapterLabel(news, telling.state), headline }),
    lines: lines.filter((line): line is string => !!line),
  };
}
