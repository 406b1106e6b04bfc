import type { ReactNode } from "react";
import { EmptyState } from "@/components/kit/notice";
import type { Query, View } from "@/components/view";
import { withQuery } from "@/lib/base/links";
import type { EventList as EventPage } from "@/lib/queries/events";
import { InfiniteScrollEventList } from "./scrolling-events";

/**
 * Renders a list of events, meant for a `Panel` with `flush` set (no padding). `page` is the first page that
 * `/api/events` returns for `filter`; later pages load on scroll. To list one task's events, oldest first, pass the
 * filter `{ task: id, order: "oldest" }`.
 */
export function EventList({ view, page, filter }: { view: View; page: EventPage; filter: Query }): ReactNode {
  const { t } = view;
  if (page.rows.length === 0 && page.next === null) return <EmptyState>{t("events.none")}</EmptyState>;
  const query = view.href(withQuery("/", { ...filter, before: null, after: null })).slice(1);
  const labels = {
    more: t("events.more"),
    further: t("events.further"),
    loading: t("kit.loading"),
    failed: t("events.failed"),
    end: t("events.end"),
  };
  return (
    <InfiniteScrollEventList
      key={query}
      first={page}
      query={query}
      carried={view.href("/").slice(1)}
      cursor={filter.order?.toLowerCase() === "oldest" ? "after" : "before"}
      showTask={!filter.task}
      zone={t.zone}
      altered={t("actions.flag.eventAltered")}
      labels={labels}
    />
  );
}
