// Builds the summary at the top of an incident. The page and the Markdown report both show it.
import { isPresent } from "@/lib/base/collections";
import { DAY, MINUTE } from "@/lib/base/durations";
import { oneLine } from "@/lib/base/text";
import { colliePageAnchors as collieAnchors } from "@/lib/collie/links";
import { toChatId } from "@/lib/hermit/markup";
import { utcOffsetAt } from "@/lib/i18n/clock";
import type { Translator } from "@/lib/i18n/translator";
import type {
  CollieEvidence,
  TranslatedHermitEvidence,
  TranslatedIncident,
  TranslatedStoredTask,
} from "./format/incident";
import type { WithTranslatedPhrases } from "./format/phrase";
import { getProblemStatus, incidentTitle, type ProblemStatus } from "./heading";
import { anchors, withOriginalIndexes } from "./rows";
import { SERVICE_DOWN_KINDS } from "./tracking";

/** The most tasks, process exits and Collie events that the timeline in an incident's summary shows. */
const TIMELINE_LIMITS = { tasks: 4, exits: 2, collie: 6 };

export interface TimelineEntry {
  at: number;
  text: string;
  /** The HTML id of the row, further down the incident's page, that holds the evidence for this entry. */
  anchor?: string;
  outcome?: TranslatedStoredTask["exchange"]["outcome"];
  tone?: "bad" | "good";
}

type HeadlineStatement = Pick<TranslatedHermitEvidence["verdict"], "headline" | "detail" | "certainty" | "evidence">;

export interface IncidentSummaryData {
  /**
   * The diagnosis of what happened. Null if the incident holds only tasks and no diagnosis. Its `headline` is empty if
   * it would only repeat the incident's title.
   */
  happened: HeadlineStatement | null;
  /** Who and what was affected. Empty if unknown. */
  impact: string;
  /** The incident's timeline, oldest entry first. */
  chronology: TimelineEntry[];
}

/** Formats the incident's time zone, as in "Asia/Shanghai (UTC+08:00)". */
export function formatTimeZoneName(
  { zone, evidence }: Pick<TranslatedIncident, "zone" | "evidence">,
  t: Translator,
): string {
  if (zone === "UTC") return zone;
  if (/^[+-]/.test(zone)) return `UTC${zone}`;
  const minutes = utcOffsetAt(zone, evidence.now) || 0;
  const offset = `${minutes < 0 ? "-" : "+"}${new Date(Math.abs(minutes) * MINUTE).toISOString().slice(11, 16)}`;
  return t("incidents.zone", { zone, offset });
}

/** Formats how long the problem lasted. An open problem is measured up to `now`. */
export function formatProblemDuration(
  { state, since, until, mayBeShorter }: ProblemStatus,
  now: number,
  t: Translator,
): string | null {
  if (since === null || state === "unknown") return null;
  return t("incidents.length", { length: t.duration((until ?? now) - since), mayBeShorter });
}

/**
 * Returns a sentence that says how long the problem lasted. An unresolved problem is measured up to the capture, not up
 * to the current time, so that the sentence stays true in an exported file.
 */
export function describeDuration(incident: TranslatedIncident, t: Translator): string {
  const course = getProblemStatus(incident);
  const length = formatProblemDuration(course, incident.evidence.now, t);
  if (!length || !course.state || course.state === "unknown") return "";
  return t(`incidents.course.${course.state}`, { length });
}

const findChatName = ({ chatNames }: TranslatedHermitEvidence, id: string): string | undefined =>
  chatNames.findLast((chat) => chat.id === toChatId(id))?.name;

function findHeadlineStatement({
  tasksOnly,
  problem,
  verdict,
  attention,
}: TranslatedHermitEvidence): HeadlineStatement | null {
  if (tasksOnly) return null;
  if (!problem || problem.isVerdict) return verdict;
  const item = attention.find(({ isMain }) => isMain);
  const { text: detail = "", evidence = [], certainty = "recorded" } = item ?? {};
  return { headline: problem.title, detail, evidence, certainty };
}

function describeIncidentImpact(evidence: TranslatedHermitEvidence, requestsAtEnd: number, t: Translator): string {
  const { problem, tasks, tasksOnly, adapter } = evidence;
  const join = (names: string[]): string => new Intl.ListFormat(t.locale).format(new Set(names));
  if (tasksOnly) {
    const names = tasks.map(({ exchange }) => findChatName(evidence, exchange.conversationId)).filter(isPresent);
    return names.length > 0 ? t("incidents.impact.askedIn", { names: join(names) }) : "";
  }
  if (!problem?.severity) return "";
  const { severity, affected, affectedCount } = problem;
  const requests = Math.max(problem.requests, requestsAtEnd);
  const others = affectedCount - affected.length;
  const names = [
    ...affected.map(({ kind, name }) => t("incidents.impact.name", { kind, name })),
    ...(others > 0 ? [t("incidents.impact.others", { others })] : []),
  ];
  const platform = t("platform", { adapter: problem.adapter ?? adapter });
  return t.sentences(
    severity === "down" && t("incidents.impact.down", { platform, isAll: !problem.adapter }),
    severity === "risk" && requests + names.length === 0 && t("incidents.impact.risk"),
    names.length > 0 && t("incidents.impact.names", { names: join(names) }),
    requests > 0 && t("incidents.impact.requests", { requests }),
    severity === "down" &&
      !!problem.adapter &&
      (requests === 0 || SERVICE_DOWN_KINDS.includes(evidence.verdict.code)) &&
      t("incidents.impact.missed"),
  );
}

function listHermitTimelineEntries(
  evidence: TranslatedHermitEvidence,
  happened: HeadlineStatement | null,
  t: Translator,
): TimelineEntry[] {
  const { tasks, tasksOnly, status, exits, problem, now } = evidence;
  const cited = new Set(happened?.evidence.map(({ row }) => row));
  const requests = withOriginalIndexes(tasks)
    .map(([{ exchange }, place]) => ({ ...exchange, anchor: anchors.task(place) }))
    .sort((a, b) => Number(cited.has(b.anchor)) - Number(cited.has(a.anchor)) || b.askedAt - a.askedAt)
    .slice(0, TIMELINE_LIMITS.tasks);
  const from = (problem?.since ?? now) - DAY;
  const recent = requests.filter(
    ({ askedAt, anchor }, index) => tasksOnly || index === 0 || cited.has(anchor) || askedAt > from,
  );
  const startedAt = status.record?.startedAt;
  return [
    ...(startedAt ? [{ at: startedAt, text: t("incidents.event.started"), anchor: anchors.status }] : []),
    ...recent.flatMap((exchange): TimelineEntry[] => {
      const { askedAt, request, conversationId, answer, anchor, outcome } = exchange;
      const chat = tasksOnly ? undefined : findChatName(evidence, conversationId);
      const text = t("incidents.event.asked", { chat: chat ?? "none", text: oneLine(request.text, 100) });
      const endedAt = answer && (tasksOnly || answer.at - askedAt > MINUTE) ? answer.at : null;
      if (endedAt === null) return [{ at: askedAt, text, anchor, outcome }];
      return [
        { at: askedAt, text, anchor },
        { at: endedAt, text: t("incidents.event.finished"), anchor, outcome },
      ];
    }),
    ...exits.records.slice(0, TIMELINE_LIMITS.exits).flatMap(({ at, exception }, index) => {
      const text = t(exception ? "incidents.event.crashed" : "incidents.event.exited");
      return at >= from && at !== problem?.since ? { at, text, anchor: anchors.exit(index) } : [];
    }),
  ];
}

function summariseHermit(
  evidence: TranslatedHermitEvidence,
  requestsAtEnd: number,
  t: Translator,
): IncidentSummaryData {
  const happened = findHeadlineStatement(evidence);
  const chronology = listHermitTimelineEntries(evidence, happened, t);
  return { happened, impact: describeIncidentImpact(evidence, requestsAtEnd, t), chronology };
}

function summariseCollie(
  { verdict, agents, taps, log }: WithTranslatedPhrases<CollieEvidence>,
  t: Translator,
): IncidentSummaryData {
  const names = agents.filter(({ state }) => state === "unreachable").map(({ name }) => name);
  const questions = agents.flatMap(({ name, conversations }) =>
    conversations.list.flatMap((one) => one.questions.map((question) => ({ ...question, name }))),
  );
  const unlanded = taps.filter(({ outcome }) => outcome === "not-landed");
  const events = [
    ...log.lines
      .filter(({ mark }) => ["fatal", "boot", "stop", "poll"].includes(mark))
      .map(({ at, text, index }) => ({ at, text: oneLine(text, 140), anchor: collieAnchors.line(index) })),
    ...questions.map(({ raisedAt, name, title }) => ({
      at: raisedAt,
      text: t("incidents.event.question", { name, text: oneLine(title, 100) }),
      anchor: collieAnchors.agent(name),
    })),
    ...unlanded.map(({ at, requestId, agent }) => ({
      at,
      text: t("incidents.event.tap", { name: agent ?? "Collie" }),
      anchor: collieAnchors.tap(requestId),
    })),
  ];
  const evidence = verdict.evidence.map(({ label }) => ({ label, row: null }));
  return {
    happened: { headline: verdict.text, detail: "", certainty: verdict.certainty, evidence },
    impact: t.sentences(
      names.length > 0 && t("incidents.impact.agents", { names: new Intl.ListFormat(t.locale).format(names) }),
      questions.length > 0 && t("incidents.impact.questions", { count: questions.length }),
      unlanded.length > 0 && t("incidents.impact.taps", { count: unlanded.length }),
    ),
    chronology: events
      .flatMap(({ at, ...event }) => (at === null ? [] : { at, ...event }))
      .sort((a, b) => a.at - b.at)
      .slice(-TIMELINE_LIMITS.collie),
  };
}

export function summariseIncident(incident: TranslatedIncident, t: Translator): IncidentSummaryData {
  const { kind, evidence, ending } = incident;
  const summary =
    kind === "hermit" ? summariseHermit(evidence, ending?.requests ?? 0, t) : summariseCollie(evidence, t);
  const { since, mayBeShorter } = getProblemStatus(incident);
  const chronology: (TimelineEntry | null | false)[] = [
    ...summary.chronology,
    since !== null && { at: since, text: t("incidents.event.began", { mayBeShorter }), tone: "bad" },
    { at: evidence.now, text: t("incidents.event.kept") },
    ending && { at: ending.at, text: t(`incidents.event.ended.${ending.sign}`), tone: "good" },
  ];
  const title = incidentTitle(incident, t);
  const isTitle = summary.happened?.headline.replace(/[.。]$/, "") === title;
  const happened = summary.happened && { ...summary.happened, ...(isTitle && { headline: "" }) };
  return { ...summary, happened, chronology: chronology.filter(isPresent).sort((a, b) => a.at - b.at) };
}
