import type { ReactNode } from "react";
import { Code, Cut } from "@/components/kit/code";
import { Facts, PageHeading, Panel } from "@/components/kit/layout";
import { Id, Link, Time } from "@/components/kit/link";
import { linkById, links } from "@/lib/values/links";
import type { View } from "@/lib/values/view";
import { definePage, type PageProps } from "../../define-page";

/** Splitting on it leaves the ids at the odd places. */
const QUOTED_ID = /(?<=")([a-z_]{3,20}_[0-9a-f]{12})(?=")/;
const IDS_LINKED = 500;

function withIdsLinked(view: View, json: string): ReactNode[] {
  return json
    .split(QUOTED_ID)
    .map((part, index) =>
      index % 2 === 1 && index < 2 * IDS_LINKED ? <Id key={index} view={view} id={part} to={linkById} /> : part,
    );
}

function EventPage({ data: event, view }: PageProps<"/events/:id">): ReactNode {
  const { t } = view;
  const steps = (["previous", "next"] as const).map((side) => {
    const id = event[side];
    return (
      id && (
        <Link key={side} view={view} to={links.event(id)} className="button">
          {t(`event.${side}`)}
        </Link>
      )
    );
  });
  return (
    <>
      <PageHeading
        title={event.type}
        actions={steps}
        trail={
          <Link view={view} to="/events">
            {t("nav.events")}
          </Link>
        }
      >
        <code>{event.id}</code>
      </PageHeading>
      <Panel>
        <Facts
          rows={[
            [t("event.time"), <Time key="time" view={view} at={event.at} />],
            [t("column.task"), event.taskId && <Id view={view} id={event.taskId} to={links.task} />],
            [t("event.step"), event.stepId && <Id view={view} id={event.stepId} />],
            [t("events.entity"), <Id key="entity" view={view} id={event.entityId} to={linkById} />],
            [t("event.actor"), event.actor],
            [t("event.seq"), event.seq],
            [t("event.hash"), event.hash && <code>{event.hash}</code>],
            [t("event.previousHash"), event.previousHash && <code>{event.previousHash}</code>],
          ]}
        />
      </Panel>
      <Panel title={t("event.payload")}>
        <Code whole>
          {withIdsLinked(view, event.payload)}
          {event.payloadCut && <Cut view={view} />}
        </Code>
      </Panel>
    </>
  );
}

export default definePage("/events/:id", EventPage);
