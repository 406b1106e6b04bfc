import type { ReactNode } from "react";
import { OutcomeBadge } from "@/components/exchange/badges";
import { AnswerLine, RequestAndAnswerPreview } from "@/components/exchange/lines";
import { PagedTable } from "@/components/kit/filters";
import { PageHeading } from "@/components/kit/layout";
import { Link, TimeLink } from "@/components/kit/link";
import type { View } from "@/components/view";
import { links } from "@/lib/base/links";
import { withoutMarkdown } from "@/lib/base/text";
import type { ConversationSummary } from "@/lib/queries/conversations";
import { definePage, type PageProps } from "../define-page";

const COLUMNS = ["conversation", "lastMessage", "state", "time"] as const;

function ConversationRow({ view, row }: { view: View; row: ConversationSummary }): ReactNode {
  const { t } = view;
  const { id, jobId, name, members, taskCount, at, last, lastPost } = row;
  const latest = `${links.conversation(id)}#latest`;
  const outcome = last?.outcome ?? lastPost?.outcome;
  const facts = [
    last && (jobId ? t("chat.job") : t.word("taskSource", last.channel)),
    members > 0 && t("conversations.members", { count: members }),
    last ? t("conversations.tasks", { count: taskCount }) : t("conversations.onlyPosts"),
  ];
  return (
    <tr data-row>
      <td className="max-md:-order-[10000] max-md:flex max-md:basis-full max-md:items-baseline max-md:gap-3 md:py-1.5">
        <Link
          view={view}
          to={jobId ? links.job(jobId) : links.conversation(id)}
          className="block max-w-64 truncate font-medium hover:underline"
        >
          {name}
        </Link>
        <p className="text-xs text-muted">{facts.filter(Boolean).join(" · ")}</p>
      </td>
      <td className="wide md:py-1.5">
        {last ? (
          <RequestAndAnswerPreview view={view} exchange={last} to={latest} />
        ) : (
          <>
            <Link view={view} to={latest} primary className="block truncate hover:underline">
              {lastPost?.jobName ?? t("conversations.noPost")}
            </Link>
            {lastPost?.text.text && <AnswerLine>{withoutMarkdown(lastPost.text.text)}</AnswerLine>}
          </>
        )}
      </td>
      <td>{outcome && <OutcomeBadge view={view} outcome={outcome} answer={last?.answer} quiet />}</td>
      <td>{outcome && <TimeLink view={view} at={at} />}</td>
    </tr>
  );
}

function ConversationsPage({ data, view, query }: PageProps<"/conversations">): ReactNode {
  const { t } = view;
  return (
    <>
      <PageHeading title={t("nav.conversations")}>{t("conversations.about")}</PageHeading>
      <PagedTable
        {...{ view, query, path: links.conversations }}
        next={data.next}
        label={t("nav.conversations")}
        columns={COLUMNS.map((column) => t(`column.${column}`))}
        empty={t("conversations.none")}
      >
        {data.rows.map((row) => (
          <ConversationRow key={row.id} view={view} row={row} />
        ))}
      </PagedTable>
    </>
  );
}

export default definePage("/conversations", ConversationsPage);
