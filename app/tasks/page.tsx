import type { ReactNode } from "react";
import { OutcomeBadge } from "@/components/exchange/badges";
import { chatFilterField, personFilterFields } from "@/components/exchange/chat-field";
import { ChatLink } from "@/components/exchange/chat-link";
import { RequestAndAnswerPreview } from "@/components/exchange/lines";
import { DisplayNameForm } from "@/components/exchange/name-form";
import { PersonLink } from "@/components/exchange/person-link";
import { type FilterField, FilterForm, PagedTable, timeRangeFilterFields } from "@/components/kit/filters";
import { PageHeading } from "@/components/kit/layout";
import { Link, TimeLink } from "@/components/kit/link";
import type { View } from "@/components/view";
import { links, withQuery } from "@/lib/base/links";
import { toChatId } from "@/lib/hermit/markup";
import type { ListedTask } from "@/lib/queries/tasks";
import { definePage, type PageProps } from "../define-page";

const COLUMNS = ["asked", "conversation", "exchange", "state", "took"] as const;

function TaskRow({ view, exchange }: { view: View; exchange: ListedTask }): ReactNode {
  const { taskId, askedAt, answer, conversationId, askedFor, askedBy } = exchange;
  return (
    <tr data-row>
      <td>
        <TimeLink view={view} at={askedAt} />
      </td>
      <td className="md:py-1.5">
        {askedFor ? (
          <ChatLink
            view={view}
            id={askedBy ? toChatId(conversationId) : conversationId}
            className="block max-w-60 truncate hover:underline"
          />
        ) : (
          <span className="text-muted">{view.t("who.hermit")}</span>
        )}
        {askedBy && (
          <PersonLink view={view} id={askedBy} className="block max-w-60 truncate text-muted hover:underline" />
        )}
      </td>
      <td className={`wide md:py-1.5 ${askedFor ? "" : "text-muted"}`}>
        <RequestAndAnswerPreview
          view={view}
          exchange={askedFor ? exchange : { ...exchange, answer: null }}
          to={links.task(taskId)}
        />
      </td>
      <td>
        <OutcomeBadge view={view} outcome={exchange.outcome} answer={answer} quiet />
      </td>
      <td className="text-muted tabular-nums max-md:hidden">{answer && view.t.duration(answer.at - askedAt)}</td>
    </tr>
  );
}

function TasksPage({ data, view, query }: PageProps<"/tasks">): ReactNode {
  const { t } = view;
  const list = { view, query, path: links.tasks };
  const menu = (name: "status" | "channel", words: string, values: string[]): FilterField => ({
    name,
    label: t(`column.${name}`),
    choices: values.map((value) => [value, t.word(words, value)]),
  });
  const fields = [
    chatFilterField(view, data.chats),
    ...personFilterFields(view, data.people),
    ...(data.channels.length > 1 || query.channel ? [menu("channel", "taskSource", data.channels)] : []),
    menu("status", "taskStatus", data.statuses),
    ...timeRangeFilterFields(view),
  ];
  const shortcuts = (
    <>
      <Link view={view} to={withQuery(links.timeline, { lane: "task", state: "lost" })} className="button">
        {t("tasks.undelivered")}
      </Link>
      <Link view={view} to={withQuery(links.timeline, { lane: "task", state: "waiting" })} className="button">
        {t("tasks.awaiting")}
      </Link>
    </>
  );
  return (
    <>
      <PageHeading title={t("nav.tasks")} actions={shortcuts}>
        {t("tasks.about")}
      </PageHeading>
      <FilterForm {...list} fields={fields} shownAt={data.rows[0]?.askedAt} />
      {query.person && (
        <DisplayNameForm
          view={view}
          path={links.personForm(query.person)}
          label={t("chatName.member")}
          name={data.personName}
        />
      )}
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

export default definePage("/tasks", TasksPage);
