import type { ReactNode } from "react";
import { OutcomeBadge } from "@/components/exchange/badges";
import { ChatBubble } from "@/components/exchange/bubble";
import { DisplayNameForm } from "@/components/exchange/name-form";
import { TruncationMark } from "@/components/kit/code";
import { Pager } from "@/components/kit/filters";
import { PageHeading, Panel } from "@/components/kit/layout";
import { Link, TimeLink } from "@/components/kit/link";
import { EmptyState, Notice } from "@/components/kit/notice";
import { HighlightedMarkdown } from "@/components/search/found";
import type { View } from "@/components/view";
import { links, withQuery } from "@/lib/base/links";
import type { PostedJobResult } from "@/lib/queries/job-posts";
import { definePage, type PageProps } from "../../define-page";
import { RequestAndAnswerBubbles, UserMessage } from "./chat";

function ScheduledJobMessageBubble({ view, post }: { view: View; post: PostedJobResult }): ReactNode {
  const { at, startedAt, jobId, jobName, text, outcome } = post;
  const heading = (
    <>
      <span className="font-medium">{view.t("chat.job")}</span>
      <Link view={view} to={links.job(jobId, Math.floor(startedAt) + 1)}>
        {jobName}
      </Link>
      <TimeLink view={view} at={at} />
      <OutcomeBadge view={view} outcome={outcome} quiet />
    </>
  );
  return (
    <ChatBubble from="bot" heading={heading} hollow={outcome === "lost" || !text.text}>
      <HighlightedMarkdown view={view} text={text.text || view.t("tasks.noText")} />
      {text.cut && <TruncationMark view={view} />}
    </ChatBubble>
  );
}

function ConversationPage({ data, view, query }: PageProps<"/conversations/:id">): ReactNode {
  const { t } = view;
  const { id, tokens } = data;
  const sort = data.group ? "member" : data.isGroup ? "group" : "chat";
  const senderLink = (id: string): ReactNode =>
    id in data.senders && (
      <Link view={view} to={links.conversation(id)} className="hover:underline">
        {data.senders[id]}
      </Link>
    );
  const entries = [
    ...data.rows.toReversed().map((exchange) => ({
      key: exchange.taskId,
      at: exchange.askedAt,
      node: (
        <RequestAndAnswerBubbles view={view} exchange={exchange} linked sender={senderLink(exchange.conversationId)} />
      ),
    })),
    ...data.looseMessages.map(({ at, text }) => ({
      key: String(at),
      at,
      node: <UserMessage view={view} at={at} text={text} aside={t("exchange.loose")} />,
    })),
    ...data.posts.map((post) => ({
      key: `${post.jobId} ${post.at}`,
      at: post.at,
      node: <ScheduledJobMessageBubble view={view} post={post} />,
    })),
  ].sort((a, b) => a.at - b.at);
  const actions = (
    <>
      {data.group && (
        <Link view={view} to={links.conversation(data.group)} className="button">
          {t("conversation.group")}
        </Link>
      )}
      {data.jobId && (
        <Link view={view} to={links.job(data.jobId)} className="button">
          {t("conversation.job")}
        </Link>
      )}
      {data.rows.length > 0 && (
        <Link view={view} to={withQuery(links.tasks, { conversation: id })} className="button">
          {t("conversation.tasks")}
        </Link>
      )}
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
        title={view.chatName?.(id) ?? id}
        actions={actions}
        trail={
          <Link view={view} to={links.conversations}>
            {t("nav.conversations")}
          </Link>
        }
      >
        {tokens &&
          t("conversation.tokens", {
            input: tokens.inputTokens + tokens.cacheReadTokens + tokens.cacheCreationTokens,
            cached: tokens.cacheReadTokens,
            output: tokens.outputTokens,
          })}
        <code className="text-xs wrap-anywhere select-all">{id}</code>
      </PageHeading>
      {!data.jobId && (
        <DisplayNameForm
          view={view}
          path={links.conversation(id)}
          label={t(`chatName.${sort}`)}
          name={data.givenName}
        />
      )}
      {data.earlierPosts > 0 && <Notice>{t("conversation.earlierPosts", { count: data.earlierPosts })}</Notice>}
      <Pager view={view} path={links.conversation(data.id)} query={query} next={data.next} />
      <Panel>
        {entries.length === 0 && <EmptyState>{t("conversation.none")}</EmptyState>}
        {entries.map(({ key, node }, index) => (
          <div key={key} id={index === entries.length - 1 ? "latest" : undefined} className="py-1.5">
            {node}
          </div>
        ))}
      </Panel>
    </div>
  );
}

export default definePage("/conversations/:id", ConversationPage);
