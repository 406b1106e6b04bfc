import type { ReactNode } from "react";
import { EventSentence } from "@/components/events/sentence";
import { CodeBlock, TruncationMark } from "@/components/kit/code";
import { LabelValueList, PageHeading, Panel } from "@/components/kit/layout";
import { IdLink, Link, PreviousNextLinks, TextWithLinkedIds, TimeLink } from "@/components/kit/link";
import { Notice } from "@/components/kit/notice";
import { linkById, links } from "@/lib/base/links";
import { definePage, type PageProps } from "../../define-page";

function EventPage({ data: event, view }: PageProps<"/events/:id">): ReactNode {
  const { t } = view;
  return (
    <>
      <PageHeading
        title={t("event.title", { seq: String(event.seq) })}
        actions={<PreviousNextLinks view={view} kind="event" ids={event} />}
        trail={
          <Link view={view} to={links.events}>
            {t("nav.events")}
          </Link>
        }
      >
        <TimeLink view={view} at={event.at} />
        {event.taskId && (
          <Link view={view} to={links.task(event.taskId)}>
            {t("cite.task")}
          </Link>
        )}
      </PageHeading>
      {event.altered && <Notice tone="bad">{t("event.altered")}</Notice>}
      <Panel>
        <p className="wrap-anywhere">
          <EventSentence says={t.word("event.says", event.type)} event={event} />
        </p>
      </Panel>
      <Panel title={t("event.payload")}>
        <CodeBlock whole>
          <TextWithLinkedIds view={view} text={event.payload} taskId={event.taskId} />
          {event.payloadCut && <TruncationMark view={view} />}
        </CodeBlock>
      </Panel>
      <Panel title={t("event.ids")}>
        <LabelValueList
          rows={[
            ["ID", <code key="id">{event.id}</code>],
            [t("event.kind"), <code key="type">{event.type}</code>],
            [t("event.step"), event.stepId && <IdLink view={view} id={event.stepId} />],
            [t("events.entity"), <IdLink key="entity" view={view} id={event.entityId} to={linkById} />],
            [t("event.actor"), event.actor && <TextWithLinkedIds view={view} text={event.actor} />],
            [t("event.hash"), event.hash && <code>{event.hash}</code>],
            [t("event.previousHash"), event.previousHash && <code>{event.previousHash}</code>],
          ]}
        />
      </Panel>
    </>
  );
}

export default definePage("/events/:id", EventPage);
