// Components used by both the problem list page and the page of a single problem.
import { Fragment, type ReactNode } from "react";
import { Badge, TONE_TEXT_CLASSES, type Tone } from "@/components/kit/badge";
import { Link } from "@/components/kit/link";
import { Notice } from "@/components/kit/notice";
import { Tabs } from "@/components/search/tabs";
import type { Query, View } from "@/components/view";
import { DAY, HOUR, MINUTE } from "@/lib/base/durations";
import { links, withQuery } from "@/lib/base/links";
import type { ProblemChartPeriod, ProblemHistoryStatus, ProblemSummary } from "@/lib/queries/problems/problems";

const PROBLEM_STATUS_TONES: Record<ProblemHistoryStatus, Tone> = {
  returned: "bad",
  open: "bad",
  dismissed: "neutral",
  unresolved: "warn",
  resolved: "good",
};

export const ProblemStatusBadge = ({ view, status }: { view: View; status: ProblemHistoryStatus }): ReactNode => (
  <Badge tone={PROBLEM_STATUS_TONES[status]}>{view.t(`history.status.${status}`)}</Badge>
);

export function TimeAgo({ view: { t, now }, at }: { view: View; at: string }): ReactNode {
  const length = now - Date.parse(at);
  const unit = [DAY, HOUR].find((one) => length >= one) ?? MINUTE;
  return (
    <time dateTime={at} title={t.dateTime(Date.parse(at))} className="whitespace-nowrap tabular-nums">
      {length < MINUTE ? t("history.justNow") : t("history.ago", { length: t.duration(length - (length % unit)) })}
    </time>
  );
}

const BAR_DIMENSIONS = { step: 10, width: 8, tallest: 20, least: 5 };

/**
 * A small chart of a problem's occurrences, with a bar for each slice of the period. `labels` are the bars' tooltips.
 */
export function OccurrenceBars({
  view,
  problem,
  labels,
  className,
}: {
  view: View;
  problem: ProblemSummary;
  labels?: string[];
  className: string;
}): ReactNode {
  const { bars, status } = problem;
  const most = Math.max(2, ...bars);
  const heights = bars.map((count) =>
    count === 0 ? 0 : Math.max(BAR_DIMENSIONS.least, Math.round((count / most) * BAR_DIMENSIONS.tallest)),
  );
  const path = (height: number, n: number): string =>
    `M${n * BAR_DIMENSIONS.step} ${BAR_DIMENSIONS.tallest}h${BAR_DIMENSIONS.width}v-${height}h-${BAR_DIMENSIONS.width}z`;
  return (
    <svg
      role="img"
      aria-label={view.t("history.chart")}
      viewBox={`0 0 ${bars.length * BAR_DIMENSIONS.step} ${BAR_DIMENSIONS.tallest}`}
      preserveAspectRatio="none"
      className={`${className} ${TONE_TEXT_CLASSES[PROBLEM_STATUS_TONES[status] === "bad" ? "bad" : "neutral"]}`}
    >
      <path d={bars.map((_, n) => path(labels ? 0.4 : 1, n)).join("")} className="fill-edge" />
      {heights.map(
        (height, n) =>
          height > 0 && (
            <path key={n} d={path(height, n)} className="fill-current">
              {labels && <title>{`${labels[n]}: ${view.t("history.times", { count: bars[n] ?? 0 })}`}</title>}
            </path>
          ),
      )}
    </svg>
  );
}

const affectedChatOrJobHref = ({ kind, id }: ProblemSummary["affected"][number]): string =>
  kind === "job" ? links.job(id) : links.conversation(kind === "webhook" ? `webhook-${id}` : id);

export function AffectedChatAndJobLinks({
  view,
  of,
  className,
}: {
  view: View;
  of: Pick<ProblemSummary, "affected" | "affectedCount">;
  className?: string;
}): ReactNode {
  const more = of.affectedCount - of.affected.length;
  return (
    <>
      {of.affected.map((subject, n) => (
        <Fragment key={`${subject.kind} ${subject.id}`}>
          {n > 0 && view.t("notice.comma")}
          <Link view={view} to={affectedChatOrJobHref(subject)} className={className}>
            {subject.name}
          </Link>
        </Fragment>
      ))}
      {more > 0 && ` ${view.t("history.more", { count: more })}`}
    </>
  );
}

export const formatPeriodRange = ({ t }: View, { from, to }: ProblemChartPeriod): string =>
  t("history.range", { from: t.dateTime(Date.parse(from)).slice(0, -3), to: t.dateTime(Date.parse(to)).slice(0, -3) });

export function PeriodTabs({ view, path, query }: { view: View; path: string; query: Query }): ReactNode {
  const { status, order } = query;
  const chosen = query.from || query.to ? null : Number(query.days ?? 30);
  const tabs = [1, 7, 30, 90, 365].map((days) => ({
    name: view.t("history.days", { days }),
    to: withQuery(path, { status, order, days }),
    current: days === chosen,
  }));
  return <Tabs view={view} label={view.t("history.period")} tabs={tabs} />;
}

export const IncompleteHistoryNotices = ({ period }: { period: ProblemChartPeriod }): ReactNode =>
  period.gaps.map((gap) => (
    <Notice key={gap} tone="warn">
      {gap}
    </Notice>
  ));
