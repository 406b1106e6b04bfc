import type { ReactNode } from "react";
import { ProblemRows } from "@/components/history/problem-rows";
import { FilterForm, Pager, timeRangeFilterFields } from "@/components/kit/filters";
import { PageHeading, Panel } from "@/components/kit/layout";
import { Link } from "@/components/kit/link";
import { EmptyState, Notice } from "@/components/kit/notice";
import { MINUTE } from "@/lib/base/durations";
import { links, withQuery } from "@/lib/base/links";
import { FIGURES_BY_SECTION, formatReportRange, rangeToQueryParams } from "@/lib/queries/report/format-report";
import { FIGURE_DEFINITIONS } from "@/lib/queries/report/model";
import { formatIndexingProgress } from "@/lib/search-index/format-results";
import { definePage, type PageProps } from "../define-page";
import { ReportEntryList } from "./entries";
import { buildMetricTableRows, buildUptimeRows, MetricComparisonTable } from "./figures";
import { KeyMetricsSummary } from "./headlines";
import { TokenUsagePanel } from "./tokens";
import { ReportTrendChart } from "./trend";

type Props = PageProps<"/report">;

/** The report links to the following period only if that period began at least this many milliseconds ago. */
const NEXT_PERIOD_LINK_DELAY_MS = 10 * MINUTE;

function PeriodNavigation({ data, view, query }: Props): ReactNode {
  const { t } = view;
  const rolling = !query.from && !query.to;
  const later = { from: data.to + 1, to: 2 * data.to - data.from + 1 };
  return (
    <>
      <Link view={view} to={withQuery(links.report, rangeToQueryParams(data.previous))} className="button">
        {t("report.earlier")}
      </Link>
      {view.now - data.to > NEXT_PERIOD_LINK_DELAY_MS && (
        <Link view={view} to={withQuery(links.report, rangeToQueryParams(later))} className="button">
          {t("report.later")}
        </Link>
      )}
      {(["day", "week"] as const).map((period) => (
        <Link
          key={period}
          view={view}
          to={withQuery(links.report, { period })}
          className={rolling && period === (data.asked.period ?? "day") ? "button button-primary" : "button"}
        >
          {t(`report.last.${period}`)}
        </Link>
      ))}
    </>
  );
}

function RecordsBehindMetricPanel({ data: { rows, asked, ...range }, view, query }: Props): ReactNode {
  if (!rows || !asked.rows) return null;
  const { t } = view;
  const { figure } = asked.rows;
  const title = `${t(`report.kind.${FIGURE_DEFINITIONS[figure].kind}`)} · ${t(`report.figure.${figure}`)}`;
  const close = (
    <Link view={view} to={withQuery(links.report, rangeToQueryParams(range))}>
      {t("report.close")}
    </Link>
  );
  return (
    <>
      <Panel id="rows" title={title} count={rows.total} aside={close} flush>
        {rows.total > 0 ? (
          <ReportEntryList view={view} entries={rows.rows} />
        ) : (
          <EmptyState>{t("report.noRows")}</EmptyState>
        )}
      </Panel>
      <Pager view={view} path={links.reportRows} query={query} next={rows.next} />
    </>
  );
}

function PeriodProblemsPanel({ data, view }: Props): ReactNode {
  if (data.problems.length === 0) return null;
  const all = (
    <Link view={view} to={withQuery(links.problems, rangeToQueryParams(data))}>
      {view.t("report.allProblems", { count: data.problemCount })}
    </Link>
  );
  return (
    <Panel title={view.t("nav.problems")} aside={all} flush>
      <ProblemRows view={view} problems={data.problems} />
    </Panel>
  );
}

function ReportSection({ data, view, name }: Props & { name: keyof typeof FIGURES_BY_SECTION | "uptime" }): ReactNode {
  const { t } = view;
  const lines =
    name === "uptime"
      ? [...buildUptimeRows(view, data), ...buildMetricTableRows(view, ["crashes", "kills"])]
      : buildMetricTableRows(view, FIGURES_BY_SECTION[name]);
  return (
    <Panel title={t(`report.section.${name}`)} flush>
      <MetricComparisonTable view={view} report={data} lines={lines} />
      {(name === "requests" || name === "uptime" || name === "files") && (
        <p className="border-t px-4 py-2 text-xs text-muted">{t(`report.note.${name}`)}</p>
      )}
    </Panel>
  );
}

function ReportPage(props: Props): ReactNode {
  const { data, view, query } = props;
  const { t } = view;
  const { lastActivity } = data;
  const chosen = query.from || query.to ? { from: t.dateTime(data.from), to: t.dateTime(data.to) } : {};
  return (
    <>
      <PageHeading title={t("nav.report")} actions={<PeriodNavigation {...props} />}>
        {t("report.covers", { range: formatReportRange(t, data) })}
      </PageHeading>
      <FilterForm view={view} path={links.report} query={chosen} fields={timeRangeFilterFields(view)} />
      {[...data.gaps, ...(data.lag ? [formatIndexingProgress(t, data.lag)] : [])].map((gap) => (
        <Notice key={gap} tone="warn">
          {gap}
        </Notice>
      ))}
      {lastActivity !== null && lastActivity < data.from && !query.rows && (
        <Notice>
          {t("report.quiet")}{" "}
          <Link view={view} to={withQuery(links.report, { to: t.date(lastActivity) })}>
            {t("report.lastActive", { date: t.date(lastActivity) })}
          </Link>
        </Notice>
      )}
      <KeyMetricsSummary view={view} report={data} />
      <RecordsBehindMetricPanel {...props} />
      <div className="grid gap-4 md:grid-cols-2">
        {(["requests", "uptime", "speed", "jobs"] as const).map((chart) => (
          <ReportTrendChart key={chart} view={view} report={data} chart={chart} />
        ))}
      </div>
      <PeriodProblemsPanel {...props} />
      <div className="grid items-start gap-4 lg:grid-cols-2">
        <div className="min-w-0 space-y-4">
          <ReportSection {...props} name="requests" />
          <ReportSection {...props} name="speed" />
          <ReportSection {...props} name="files" />
        </div>
        <div className="min-w-0 space-y-4">
          <ReportSection {...props} name="uptime" />
          <ReportSection {...props} name="jobs" />
          <ReportSection {...props} name="approvals" />
          <TokenUsagePanel view={view} tokens={data.tokens} />
        </div>
      </div>
    </>
  );
}

export default definePage("/report", ReportPage);
