import type { ReactNode } from "react";
import { EmptyState } from "@/components/kit/notice";
import type { Query, View } from "@/components/view";
import { withQuery } from "@/lib/base/links";
import type { EventList as EventPage } from "@/lib/queries/events";
import { InfiniteScrollEventList } from "./scrolling-events";

/**
 * Renders a list of ledger events that loads more as the user scrolls. `page` holds the first events, as `/api/events`
 * returns them for `filter`. For example, the filter `{ task: id, order: "oldest" }` lists one task's events, oldest
 * first. Put the list in a `<Panel flush>`, which has no padding.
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
