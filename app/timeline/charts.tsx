import type { ReactNode } from "react";
import { Link } from "@/components/kit/link";
import type { View } from "@/components/view";
import { type QueryParams, withQuery } from "@/lib/base/links";
import type { Chart } from "@/lib/queries/timeline/model";
import { toneColour } from "./marks";

/**
 * A bar chart in which each bar links to the timeline entries that it counts. On a touch screen only the bar's label is
 * a link, to avoid accidental taps.
 */
function TimelineBarChart({ view, chart, kept }: { view: View; chart: Chart; kept: QueryParams }): ReactNode {
  const most = Math.max(...chart.bars.map(({ value }) => value));
  return (
    <ul>
      {chart.bars.map(({ label, value, tone, href }) => (
        <li key={href}>
          <Link
            view={view}
            to={chart.name === "tokens" ? href : withQuery(href, { gaps: kept.gaps, around: kept.around })}
            className="-mx-1.5 flex min-h-6 items-center gap-2 rounded px-1.5 text-xs hover:bg-sunken pointer-coarse:pointer-events-none"
          >
            <span className="pointer-events-auto w-32 shrink-0 py-1 wrap-anywhere pointer-coarse:text-accent">
              {label}
            </span>
            <span className="grow">
              {value > 0 && (
                <span
                  data-bar
                  className="block h-2.5 min-w-0.5 rounded-xs"
                  style={{ width: `${(100 * value) / most}%`, background: toneColour(tone) }}
                />
              )}
            </span>{" "}
            <span className={`w-13 shrink-0 text-right tabular-nums ${value === 0 ? "text-muted" : ""}`}>
              {value.toLocaleString(view.t.locale)}
            </span>
          </Link>
        </li>
      ))}
    </ul>
  );
}

export function TimelineCharts({ view, charts, kept }: { view: View; charts: Chart[]; kept: QueryParams }): ReactNode {
  const { t } = view;
  return (
    <section aria-label={t("timeline.charts")} className="grid gap-3 sm:grid-cols-2 xl:grid-cols-1">
      {charts
        .filter(({ bars }) => bars.length > 0)
        .map((chart) => (
          <section
            key={chart.name}
            data-chart={chart.name}
            className="min-w-0 space-y-1.5 rounded-lg border bg-surface px-4 py-3"
          >
            <div className="flex flex-wrap items-baseline justify-between gap-x-3">
              <h2 className="text-sm font-semibold">{t(`timeline.chart.${chart.name}`)}</h2>
              <p className="text-xs text-muted">{chart.note}</p>
            </div>
            <TimelineBarChart view={view} chart={chart} kept={kept} />
          </section>
        ))}
    </section>
  );
}
