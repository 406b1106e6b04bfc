import type { ReactNode } from "react";
import { formatPeriodRange, IncompleteHistoryNotices, PeriodTabs } from "@/components/history/parts";
import { ProblemRows } from "@/components/history/problem-rows";
import { Pager } from "@/components/kit/filters";
import { PageHeading, Panel } from "@/components/kit/layout";
import { EmptyState } from "@/components/kit/notice";
import { Tabs } from "@/components/search/tabs";
import { links, withQuery } from "@/lib/base/links";
import { definePage, type PageProps } from "../define-page";

const STATUS_TABS = ["all", "open", "returned", "dismissed", "unresolved", "resolved"] as const;
const ORDER_TABS = ["urgent", "recent", "count"] as const;

function ProblemsPage({ data, view, query }: PageProps<"/problems">): ReactNode {
  const { t } = view;
  const { problems, counts } = data;
  const total = Object.values(counts).reduce((sum, count) => sum + count, 0);
  const counted = { ...counts, all: total, open: (counts.open ?? 0) + (counts.returned ?? 0) };
  const chosen = { status: query.status?.toLowerCase() ?? "all", order: query.order?.toLowerCase() ?? "urgent" };
  const statuses = STATUS_TABS.filter((status) => counted[status] !== undefined || status === chosen.status).map(
    (status) => ({
      name: t(`history.status.${status}`),
      to: withQuery(links.problems, { ...query, before: null, status: status === "all" ? null : status }),
      count: counted[status] ?? 0,
      current: status === chosen.status,
    }),
  );
  const orders = ORDER_TABS.map((order) => ({
    name: t(`history.order.${order}`),
    to: withQuery(links.problems, { ...query, before: null, order: order === "urgent" ? null : order }),
    current: order === chosen.order,
  }));
  return (
    <>
      <PageHeading title={t("nav.problems")} actions={<PeriodTabs view={view} path={links.problems} query={query} />}>
        {formatPeriodRange(view, data)}
      </PageHeading>
      <IncompleteHistoryNotices period={data} />
      <Panel flush>
        {total > 0 && (
          <div className="flex flex-wrap justify-between gap-x-6 gap-y-1 border-b px-2 py-1.5">
            <Tabs view={view} label={t("history.status")} tabs={statuses} />
            <Tabs view={view} label={t("history.order")} tabs={orders} />
          </div>
        )}
        {problems.length > 0 ? (
          <ProblemRows view={view} problems={problems} />
        ) : (
          <EmptyState>{t(total > 0 ? "history.noneOfStatus" : "history.none")}</EmptyState>
        )}
      </Panel>
      <Pager view={view} path={links.problems} query={query} next={data.next} />
      <p className="text-xs text-muted">{t("history.sources")}</p>
    </>
  );
}

export default definePage("/problems", ProblemsPage);
