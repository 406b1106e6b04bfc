import type { ReactNode } from "react";
import { type FilterField, FilterForm, timeRangeFilterFields } from "@/components/kit/filters";
import { PageHeading, Panel } from "@/components/kit/layout";
import { links } from "@/lib/base/links";
import { definePage, type PageProps } from "../define-page";
import { EventList } from "./event-list";

function EventsPage({ data, view, query }: PageProps<"/events">): ReactNode {
  const { t } = view;
  const fields: FilterField[] = [
    { name: "type", label: t("events.type"), placeholder: "approval." },
    { name: "task", label: t("column.task"), placeholder: "task_…" },
    { name: "entity", label: t("events.entity") },
    ...timeRangeFilterFields(view),
    {
      name: "order",
      label: t("events.order"),
      placeholder: t("events.newest"),
      choices: [["oldest", t("events.oldest")]],
    },
  ];
  return (
    <>
      <PageHeading title={t("nav.events")}>{t("events.about")}</PageHeading>
      <FilterForm view={view} path={links.events} query={query} fields={fields} shownAt={data.rows[0]?.at} />
      <Panel flush>
        <EventList view={view} page={data} filter={query} />
      </Panel>
    </>
  );
}

export default definePage("/events", EventsPage);
