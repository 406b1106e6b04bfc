import type { ReactNode } from "react";
import { Pager } from "@/components/kit/filters";
import { PageHeading, Panel } from "@/components/kit/layout";
import { Link } from "@/components/kit/link";
import { EmptyState } from "@/components/kit/notice";
import { Tabs } from "@/components/search/tabs";
import { isPresent } from "@/lib/base/collections";
import { links, withQuery } from "@/lib/base/links";
import { LANES, type Lane } from "@/lib/queries/timeline/model";
import { formatDurationBounds, laneStateLabel } from "@/lib/queries/timeline/row-labels";
import { definePage, type PageProps } from "../define-page";
import { IncompleteSearchNotice } from "../search/coverage";
import { TimelineCharts } from "./charts";
import { JumpToTimeForm, TimelineControls } from "./controls";
import { TimelineLanes } from "./lanes";
import { TimelineTable } from "./rows";

function TimelineRowsSection({ data, view, query }: PageProps<"/timeline">): ReactNode {
  const { t } = view;
  const { filter, counts, rows, around } = data;
  const ofLane = (lane?: Lane): string =>
    withQuery(links.timelineRows, { ...query, lane, state: null, longer: null, shorter: null, before: null });
  const total = Object.values(counts).reduce((sum, count) => sum + count, 0);
  const tabs = [undefined, ...LANES.filter((lane) => counts[lane] || lane === filter.lane)].map((lane) => ({
    name: t(lane ? `timeline.lane.${lane}` : "timeline.all"),
    to: ofLane(lane),
    count: lane ? (counts[lane] ?? 0) : total,
    current: lane === filter.lane,
  }));
  const narrowing = [
    filter.lane && filter.state ? laneStateLabel(t, filter.lane, filter.state) : null,
    (filter.longer ?? filter.shorter) !== undefined && formatDurationBounds(t, filter),
  ].filter(isPresent);
  // Check whether the highlighted time (`around`) falls within this page of rows. The `before` cursor is a string that
  // begins with the timestamp of the previous page's last row.
  const isOnPage =
    around !== null &&
    around < Number.parseInt(query.before ?? `${around + 1}`, 10) &&
    (data.next === null || rows.some(({ at }) => at <= around));
  const nothing = total > 0 ? "timeline.noMatch" : data.whole ? "timeline.noRows" : "timeline.none";
  return (
    <div className="min-w-0 space-y-4">
      <Panel id="rows" flush>
        <div className="space-y-1 border-b px-3 py-2">
          <h2 className="sr-only">{t("timeline.rows")}</h2>
          <Tabs view={view} label={t("timeline.lanes")} tabs={tabs} />
          {narrowing.length > 0 && (
            <p className="px-2 text-sm text-muted wrap-anywhere">
              {t("kit.showing", { filters: narrowing.join(" · ") })}{" "}
              <Link view={view} to={ofLane(filter.lane)}>
                {t("kit.clear")}
              </Link>
            </p>
          )}
        </div>
        {rows.length > 0 ? (
          <TimelineTable view={view} rows={rows} around={isOnPage ? around : null} />
        ) : (
          <EmptyState>{t(data.lag || data.gaps.length > 0 ? "timeline.unread" : nothing)}</EmptyState>
        )}
      </Panel>
      <Pager view={view} path={links.timelineRows} query={query} next={data.next} />
    </div>
  );
}

function TimelinePage(props: PageProps<"/timeline">): ReactNode {
  const { data, view } = props;
  const { t } = view;
  const { lag, gaps, kept } = data;
  return (
    <>
      <PageHeading title={t("nav.timeline")} actions={<JumpToTimeForm {...props} />}>
        {t("timeline.about")}
      </PageHeading>
      <IncompleteSearchNotice view={view} lag={lag} gaps={gaps} />
      <Panel flush>
        <TimelineControls {...props} />
        <TimelineLanes view={view} timeline={data} kept={kept} />
      </Panel>
      <div className="grid items-start gap-4 xl:grid-cols-[minmax(0,1fr)_19rem]">
        <TimelineRowsSection {...props} />
        <TimelineCharts view={view} charts={data.charts} kept={kept} />
      </div>
    </>
  );
}

export default definePage("/timeline", TimelinePage);
