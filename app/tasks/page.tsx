import type { ReactNode } from "react";
import { OutcomeBadge } from "@/components/exchange/badges";
import { ChatLink } from "@/components/exchange/chat-link";
import { type Field, Filters, PagedTable, timeFields } from "@/components/kit/filters";
import { PageHeading } from "@/components/kit/layout";
import { Id, Link, Time } from "@/components/kit/link";
import type { View } from "@/components/view";
import { links } from "@/lib/base/links";
import type { JudgedTask } from "@/lib/diagnosis/outcomes/request";
import { definePage, type PageProps } from "../define-page";

const COLUMNS = ["asked", "request", "state", "took", "channel", "task"] as const;

function TaskRow({ view, exchange }: { view: View; exchange: JudgedTask }): ReactNode {
  const { taskId, askedAt, request, answer, channel, conversationId } = exchange;
  return (
    <tr data-row>
      <td>
        <Time view={view} at={askedAt} />
      </td>
      <td className="wide">
        <Link view={view} to={links.task(taskId)} primary className="hover:underline">
          {request.text || taskId}
        </Link>
      </td>
      <td>
        <OutcomeBadge view={view} outcome={exchange.outcome} answer={exchange.answer} />
      </td>
      <td className="text-muted tabular-nums">{answer && view.t.duration(answer.at - askedAt)}</td>
      <td>
        <ChatLink
          view={view}
          id={conversationId}
          otherwise={channel}
          className="block max-w-48 truncate text-muted hover:underline"
        />
      </td>
      <td className="max-md:hidden">
        <Id view={view} id={taskId} to={links.task} />
      </td>
    </tr>
  );
}

function Tasks({ data, view, query }: PageProps<"/tasks">): ReactNode {
  const { t } = view;
  const list = { view, query, path: "/tasks" };
  const fields: Field[] = [
    { name: "status", label: t("column.status"), choices: data.statuses.map((status) => [status, status]) },
    { name: "channel", label: t("column.channel"), choices: data.channels.map((channel) => [channel, channel]) },
    ...(query.conversation ? [{ name: "conversation", label: t("column.conversation") }] : []),
    ...timeFields(view),
  ];
  return (
    <>
      <PageHeading title={t("nav.tasks")}>
        <Link view={view} to="/timeline?lane=task&state=lost">
          {t("tasks.undelivered")}
        </Link>
        <Link view={view} to="/timeline?lane=task&state=waiting">
          {t("tasks.awaiting")}
        </Link>
      </PageHeading>
      <Filters {...list} fields={fields} shownAt={data.rows[0]?.askedAt} />
      <PagedTable
        {...list}
        next={data.next}
        label={t("nav.tasks")}
        columns={COLUMNS.map((column) => t(`column.${column}`))}
        empty={t("tasks.none")}
      >
        {data.rows.map((exchange) => (
          <TaskRow key={exchange.taskId} view={view} exchange={exchange} />
        ))}
      </PagedTable>
    </>
  );
}

export default definePage("/tasks", Tasks);
