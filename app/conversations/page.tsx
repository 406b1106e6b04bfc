import type { ReactNode } from "react";
import { OutcomeBadge } from "@/components/exchange/badges";
import { ChatLink } from "@/components/exchange/chat-link";
import { PagedTable } from "@/components/kit/filters";
import { PageHeading } from "@/components/kit/layout";
import { Link, Time } from "@/components/kit/link";
import { links } from "@/lib/base/links";
import { definePage, type PageProps } from "../define-page";

function Conversations({ data, view, query }: PageProps<"/conversations">): ReactNode {
  const { t } = view;
  const list = { view, query, path: "/conversations" };
  const columns = (
    [
      "column.asked",
      "column.conversation",
      "column.channel",
      "column.lastMessage",
      "column.state",
      "nav.tasks",
      "column.tokens",
    ] as const
  ).map((key) => t(key));
  return (
    <>
      <PageHeading title={t("nav.conversations")} />
      <PagedTable
        {...list}
        next={data.next}
        label={t("nav.conversations")}
        columns={columns}
        empty={t("conversations.none")}
      >
        {data.rows.map(({ id, jobId, name, members, last, taskCount, tokens }) => (
          <tr key={id} data-row>
            <td>
              <Time view={view} at={last.askedAt} />
            </td>
            <td className="max-w-64 truncate max-md:order-last">
              {jobId && name ? (
                <Link view={view} to={links.job(jobId)}>
                  {name}
                </Link>
              ) : (
                <ChatLink view={view} id={id} />
              )}
            </td>
            <td className="text-muted">
              {last.channel}
              {members > 0 && ` · ${t("conversations.members", { count: members })}`}
            </td>
            <td className="wide">
              <Link view={view} to={`${links.conversation(id)}#latest`} primary className="hover:underline">
                {last.request.text || last.taskId}
              </Link>
            </td>
            <td>
              <OutcomeBadge view={view} outcome={last.outcome} answer={last.answer} />
            </td>
            <td className="tabular-nums max-md:hidden">{taskCount}</td>
            <td className="text-muted tabular-nums max-md:hidden">
              {tokens &&
                [tokens.inputTokens, tokens.outputTokens]
                  .map((count) => Number(count).toLocaleString(t.locale))
                  .join(" / ")}
            </td>
          </tr>
        ))}
      </PagedTable>
    </>
  );
}

export default definePage("/conversations", Conversations);
