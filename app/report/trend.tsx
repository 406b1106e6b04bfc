import type { ReactNode } from "react";
import { Panel } from "@/components/kit/layout";
import { EmptyState } from "@/components/kit/notice";
import type { View } from "@/components/view";
import { DAY, MINUTE, SECOND } from "@/lib/base/durations";
import { figureHref, formatFigureValue, formatReportRange } from "@/lib/queries/report/format-report";
import type { FigureName, Report } from "@/lib/queries/report/model";
import { LazyTrendChart } from "./lazy-trend";

type TrendTimeBucket = Report["trend"][number];

const SERIES_COLOURS = {
  requests: {
    answered: "good",
    unconfirmed: "muted",
    lost: "warn",
    failed: "bad",
    unanswered: "accent",
    calledOff: "edge",
  },
  speed: { answerMedian: "accent" },
  uptime: { up: "good", down: "bad", unknown: "edge" },
  jobs: { jobsDone: "good", jobsLost: "warn", jobsFailed: "bad", jobsOpen: "accent", jobsCalledOff: "edge" },
} satisfies Record<string, Partial<Record<FigureName, string>>>;

/**
 * Chooses the unit of a chart's vertical axis, such as percent or seconds. Returns the unit's label, and a function
 * `per` that gives the divisor for one point of the chart: the plotted number is `value / per(point)`.
 */
function chooseChartUnit(
  chart: keyof typeof SERIES_COLOURS,
  trend: TrendTimeBucket[],
  { t }: View,
): { unit: string; per(slice: TrendTimeBucket): number } {
  if (chart === "uptime") {
    return { unit: "%", per: ({ figures: { up, down, unknown } }) => ((up ?? 0) + (down ?? 0) + (unknown ?? 0)) / 100 };
  }
  if (chart !== "speed") return { unit: "", per: () => 1 };
  const slow = trend.some(({ figures }) => (figures.answerMedian ?? 0) > 5 * MINUTE);
  return { unit: t(slow ? "report.axis.minutes" : "report.axis.seconds"), per: () => (slow ? MINUTE : SECOND) };
}

/**
 * Draws a report's trend chart. It is hidden from screen readers, since the tables below it give the period's figures.
 */
export function ReportTrendChart({
  view,
  report,
  chart,
}: {
  view: View;
  report: Report;
  chart: keyof typeof SERIES_COLOURS;
}): ReactNode {
  const { t } = view;
  const { trend } = report;
  const title = t(`report.chart.${chart}`);
  const drawn = Object.entries(SERIES_COLOURS[chart]).filter(([name]) =>
    trend.some(({ figures }) => figures[name as FigureName]),
  );
  if (drawn.length === 0)
    return (
      <Panel title={title} flush>
        <EmptyState>{t("report.chart.empty")}</EmptyState>
      </Panel>
    );
  const names = drawn.map(([name]) => name as FigureName);
  const series = drawn.map(([name, colour]) => ({
    name: t.word("report.figure", name),
    colour: `var(--color-${colour})`,
  }));
  const { unit, per } = chooseChartUnit(chart, trend, view);
  const brief = report.to - report.from < 1.5 * DAY;
  const withinYear = report.to - report.from < 300 * DAY;
  const points = trend.map((slice) => ({
    label: brief ? slice.label.slice(-5) : withinYear ? slice.label.replace(/^\d{4}-/, "") : slice.label,
    title: formatReportRange(t, slice),
    values: names.map((name) => slice.figures[name] && slice.figures[name] / per(slice)),
    texts: names.map((name) => formatFigureValue(t, name, slice.figures[name])),
    hrefs: names.map((name) => view.href(figureHref(name, slice))),
  }));
  return (
    <Panel title={title} aside={t("report.bar", report.bar)} flush>
      <div aria-hidden data-chart={chart} className="space-y-1 px-2 pt-3 pb-2">
        <div className="h-40">
          <LazyTrendChart series={series} points={points} unit={unit} most={chart === "uptime" ? 100 : undefined} />
        </div>
        <p className="flex flex-wrap justify-center gap-x-4 text-xs text-muted">
          {series.map(({ name, colour }) => (
            <span key={name} className="flex items-center gap-1.5">
              <span className="size-2 rounded-xs" style={{ background: colour }} />
              {name}
            </span>
          ))}
        </p>
      </div>
    </Panel>
  );
}
