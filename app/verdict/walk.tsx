import type { ReactNode } from "react";
import { ActionBadges } from "@/components/actions/badges";
import { OutcomeBadge } from "@/components/exchange/badges";
import { ChatLink } from "@/components/exchange/chat-link";
import { Panel } from "@/components/kit/layout";
import { Link, Time } from "@/components/kit/link";
import { Empty } from "@/components/kit/notice";
import { isWorthLog } from "@/components/trace/surroundings";
import type { View } from "@/components/view";
import { links } from "@/lib/base/links";
import type { WalkedTask } from "@/lib/queries/overview";

interface RowProps {
  view: View;
  at: number;
  kind: string;
  to: string;
  aside?: ReactNode;
  strong?: boolean;
  children: ReactNode;
}

function Row({ view, at, kind, to, aside, strong, children }: RowProps): ReactNode {
  return (
    <li
      data-row
      className={`flex min-h-8 flex-wrap items-center gap-x-3 gap-y-0.5 px-4 py-1 text-sm ${strong ? "shadow-[inset_3px_0_var(--color-accent)]" : ""}`}
    >
      <Time view={view} at={at} clock />
      <span className={`w-20 shrink-0 max-sm:grow ${strong ? "font-semibold text-accent" : "text-muted"}`}>{kind}</span>
      <Link
        view={view}
        to={to}
        primary
        className="w-0 grow truncate hover:underline max-sm:order-last max-sm:basis-full"
      >
        {children}
      </Link>
      {aside}
    </li>
  );
}

const KINDS = { ran: "walk.ran", unknown: "walk.started", "not-run": "walk.requested" } as const;

function Task({ view, task, isLastReply }: { view: View; task: WalkedTask; isLastReply: boolean }): ReactNode {
  const { t } = view;
  const { exchange, actions, earlierActions } = task;
  const { answer, taskId, conversationId, lastEvent, askedAt, stage, outcome } = exchange;
  const badges = (
    <span className="flex items-center gap-1">
      {isWorthLog(exchange) && (
        <Link view={view} to={`${links.task(taskId)}#log`} className="link mr-1 text-xs">
          {t("trace.logLink")}
        </Link>
      )}
      <OutcomeBadge view={view} outcome={exchange.outcome} answer={exchange.answer} />
    </span>
  );
  const chat = (
    <ChatLink view={view} id={conversationId} otherwise={t("walk.chat")} anchor="#latest" className="link text-xs" />
  );
  return (
    <ol className="py-1">
      <Row
        view={view}
        at={answer?.at ?? lastEvent?.at ?? askedAt}
        kind={t(isLastReply ? "walk.lastReply" : answer ? "walk.reply" : "exchange.noAnswer")}
        to={links.task(taskId)}
        aside={badges}
        strong={isLastReply}
      >
        {answer?.text?.text.replace(/\*\*|`/g, "") ?? (
          <span className="text-muted">
            {answer
              ? t("exchange.notKept")
              : stage
                ? t("exchange.where", { where: t(`where.${stage}`) })
                : t(`outcome.${outcome}`)}
          </span>
        )}
      </Row>
      {actions.map((action) => (
        <Row
          key={action.id}
          view={view}
          at={action.endedAt ?? action.at}
          kind={t(KINDS[action.outcome])}
          to={action.receiptId ? links.receipt(action.receiptId) : links.action(action.id)}
          aside={<ActionBadges view={view} action={action} />}
        >
          <code>{action.subject}</code>
        </Row>
      ))}
      {earlierActions !== 0 && (
        <li className="px-4 py-1 text-xs">
          <Link view={view} to={links.task(taskId)}>
            {earlierActions === null ? t("walk.manyEarlier") : t("walk.earlier", { count: earlierActions })}
          </Link>
        </li>
      )}
      <Row view={view} at={askedAt} kind={t("walk.asked")} to={links.task(taskId)} aside={chat}>
        {exchange.request.text || taskId}
      </Row>
    </ol>
  );
}

export function Walk({
  view,
  walk,
  lastReplyId,
  unread,
}: {
  view: View;
  walk: WalkedTask[];
  lastReplyId: string | null;
  unread: string;
}): ReactNode {
  const { t, now } = view;
  const dates = walk.map(({ exchange }) => t.date(exchange.askedAt));
  return (
    <Panel
      title={t("walk.title")}
      flush
      aside={
        <Link view={view} to="/tasks">
          {t("walk.all")}
        </Link>
      }
    >
      {walk.length === 0 && <Empty>{unread}</Empty>}
      <div className="divide-y">
        {walk.map((task, index) => (
          <div key={task.exchange.taskId}>
            {dates[index] !== (dates[index - 1] ?? t.date(now)) && (
              <p className="bg-sunken px-4 py-0.5 text-xs text-muted tabular-nums">{dates[index]}</p>
            )}
            <Task view={view} task={task} isLastReply={task.exchange.taskId === lastReplyId} />
          </div>
        ))}
      </div>
    </Panel>
  );
}
