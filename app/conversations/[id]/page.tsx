import type { ReactNode } from "react";
import { ExchangeChat, UserMessage } from "@/components/exchange/chat";
import { Pager } from "@/components/kit/filters";
import { PageHeading, Panel } from "@/components/kit/layout";
import { Link } from "@/components/kit/link";
import { Empty } from "@/components/kit/notice";
import { CHAT_NAME_LIMIT } from "@/lib/base/ids";
import { links, withQuery } from "@/lib/base/links";
import { definePage, type PageProps } from "../../define-page";

/** Hermit records only ids, so the operator gives the names. */
function NameForm({ data, view }: Omit<PageProps<"/conversations/:id">, "query">): ReactNode {
  const { t } = view;
  const label = t(data.group ? "chatName.member" : data.isGroup ? "chatName.group" : "chatName.chat");
  const action = view.href(`/api${links.conversation(data.id)}/name`);
  return (
    <form method="post" action={action} autoComplete="off" className="flex flex-wrap gap-2">
      <input
        name="name"
        aria-label={label}
        placeholder={label}
        defaultValue={data.givenName ?? ""}
        maxLength={CHAT_NAME_LIMIT}
        className="input w-56"
      />
      <button type="submit" className="button">
        {t("chatName.save")}
      </button>
    </form>
  );
}

function Conversation({ data, view, query }: PageProps<"/conversations/:id">): ReactNode {
  const { t } = view;
  const name = view.chatName?.(data.id);
  const senderOf = (id: string): ReactNode =>
    id in data.senders && (
      <Link view={view} to={links.conversation(id)} title={id} className="hover:underline">
        {data.senders[id]}
      </Link>
    );
  const entries = [
    ...data.rows.toReversed().map((exchange) => ({
      key: exchange.taskId,
      at: exchange.askedAt,
      node: <ExchangeChat view={view} exchange={exchange} linked sender={senderOf(exchange.conversationId)} />,
    })),
    ...data.looseMessages.map(({ at, text }) => ({
      key: String(at),
      at,
      node: <UserMessage view={view} at={at} text={text} aside={t("exchange.loose")} />,
    })),
  ].sort((a, b) => a.at - b.at);
  const actions = (
    <>
      {data.group && (
        <Link view={view} to={links.conversation(data.group)} className="button">
          {t("conversation.group")}
        </Link>
      )}
      {data.jobId && name && (
        <Link view={view} to={links.job(data.jobId)} className="button">
          {t("conversation.job")}
        </Link>
      )}
      <Link view={view} to={withQuery("/tasks", { conversation: data.id })} className="button">
        {t("conversation.tasks")}
      </Link>
      {entries.length > 3 && (
        <a href="#latest" className="button">
          {t("conversation.latest")}
        </a>
      )}
    </>
  );
  return (
    <div className="mx-auto max-w-4xl space-y-4">
      <PageHeading
        title={name ?? data.id}
        actions={actions}
        trail={
          <Link view={view} to="/conversations">
            {t("nav.conversations")}
          </Link>
        }
      >
        {name && <code className="mr-3 text-xs wrap-anywhere">{data.id}</code>}
        {data.tokens && t("conversation.tokens", data.tokens)}
      </PageHeading>
      {!data.jobId && <NameForm data={data} view={view} />}
      <Pager view={view} path={links.conversation(data.id)} query={query} next={data.next} />
      <Panel>
        {entries.length === 0 && <Empty>{t("conversation.none")}</Empty>}
        {entries.map(({ key, node }, index) => (
          <div key={key} id={index === entries.length - 1 ? "latest" : undefined} className="py-1.5">
            {node}
          </div>
        ))}
      </Panel>
    </div>
  );
}

export default definePage("/conversations/:id", Conversation);
