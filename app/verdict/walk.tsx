import type { ReactNode } from "react";
import { OutcomeBadge } from "@/components/exchange/badges";
import { ChatLink } from "@/components/exchange/chat-link";
import { Badge } from "@/components/kit/badge";
import { Panel } from "@/components/kit/layout";
import { Link, TimeLink } from "@/components/kit/link";
import { EmptyState } from "@/components/kit/notice";
import type { View } from "@/components/view";
import type { Action } from "@/lib/actions/action";
import { actionFlagLabels, resultLabel } from "@/lib/actions/labels";
import { links } from "@/lib/base/links";
import { withoutMarkdown } from "@/lib/base/text";
import { summarizeError } from "@/lib/diagnosis/errors";
import { displayedStage, isAnswered, OUTCOME_TONES } from "@/lib/diagnosis/outcomes/request";
import type { Overview, RecentTask } from "@/lib/queries/overview";
import { UptimeAndTasksChart } from "./strip";

interface ActivityRowProps {
  view: View;
  at: number;
  kind: string;
  to: string;
  aside?: ReactNode;
  strong?: boolean;
  children: ReactNode;
}

function ActivityRow({ view, at, kind, to, aside, strong, children }: ActivityRowProps): ReactNode {
  return (
    <li
      data-row
      className={`flex min-h-7 flex-wrap items-center gap-x-3 gap-y-0.5 px-4 py-1 text-sm ${strong ? "bg-accent-tint/60" : ""}`}
      data-last-reply={strong || undefined}
    >
      <TimeLink view={view} at={at} clock />
      <span className={`w-20 shrink-0 max-sm:grow ${strong ? "font-semibold text-accent" : "text-muted"}`}>{kind}</span>
      <Link
        view={view}
        to={to}
        primary
        className="w-0 min-w-32 grow truncate hover:underline max-sm:order-last max-sm:basis-full"
      >
        {children}
      </Link>
      {aside}
    </li>
  );
}

const MESSAGE_KEY_BY_CALL_OUTCOME = { ran: "walk.ran", unknown: "walk.started", "not-run": "walk.requested" } as const;

/** The most tasks to list from after the bot's last reply. A longer list would push that reply off the screen. */
const MAX_TASKS_SHOWN_AFTER_LAST_REPLY = 3;

function CallActivityRow({ view, action }: { view: View; action: Action }): ReactNode {
  const { t } = view;
  const result = resultLabel(action, t);
  const labels = [...actionFlagLabels(action, t), ...(result.tone === "bad" || result.tone === "warn" ? [result] : [])];
  return (
    <ActivityRow
      view={view}
      at={action.endedAt ?? action.at}
      kind={t(MESSAGE_KEY_BY_CALL_OUTCOME[action.outcome])}
      to={action.receiptId ? links.receipt(action.receiptId) : links.action(action.id)}
      aside={labels.map(({ text, tone }) => (
        <Badge key={text} tone={tone === "good" ? "neutral" : tone}>
          {text}
        </Badge>
      ))}
    >
      <code>{action.subject}</code>
    </ActivityRow>
  );
}

interface RecentTaskRowsProps {
  view: View;
  task: RecentTask;
  isLastReply: boolean;
  /** How much of the task to show: `whole` lists its calls, `brief` only the last call, and `line` only the request. */
  size: "whole" | "brief" | "line";
}

function RecentTaskRows({
  view,
  task: { exchange, actions, earlierActions },
  isLastReply,
  size,
}: RecentTaskRowsProps): ReactNode {
  const { t } = view;
  const { answer, taskId, conversationId, lastEvent, askedAt, outcome } = exchange;
  const stage = displayedStage(exchange);
  const to = links.task(taskId);
  const calls = actions.slice(0, { whole: Infinity, brief: 1, line: 0 }[size]);
  const isToldByCall = calls.some(({ approval }) => approval === (outcome === "waiting" ? "pending" : outcome));
  const badge = (isLastReply || !isAnswered(outcome)) && !isToldByCall && (
    <OutcomeBadge view={view} outcome={outcome} answer={answer} />
  );
  const hasReply = size !== "line" && (answer || stage);
  const chat = (
    <ChatLink
      view={view}
      id={conversationId}
      anchor="#latest"
      className="max-w-56 truncate text-xs text-muted hover:underline"
    />
  );
  const missing = answer
    ? t(outcome === "empty" ? "walk.empty" : "exchange.notKept")
    : stage && t("exchange.where", { where: t(`where.${stage}`) });
  const text = answer?.text?.text;
  const isError = outcome === "failed" || outcome === "unusable";
  const reply = text && (isError ? summarizeError(text).quote : withoutMarkdown(text));
  return (
    <ol className="py-1">
      {hasReply && (
        <ActivityRow
          view={view}
          at={answer?.at ?? lastEvent?.at ?? askedAt}
          kind={t(isLastReply ? "walk.lastReply" : answer ? "walk.reply" : "walk.noReply")}
          to={to}
          aside={
            <>
              {OUTCOME_TONES[outcome] === "bad" && (
                <Link view={view} to={`${to}#log`} className="link text-xs">
                  {t("trace.logLink")}
                </Link>
              )}
              {badge}
            </>
          }
          strong={isLastReply}
        >
          {reply || <span className="text-muted">{missing}</span>}
        </ActivityRow>
      )}
      {calls.map((action) => (
        <CallActivityRow key={action.id} view={view} action={action} />
      ))}
      {size === "whole" && earlierActions !== 0 && (
        <li className="px-4 py-1 text-xs">
          <Link view={view} to={to}>
            {earlierActions === null ? t("walk.manyEarlier") : t("walk.earlier", { count: earlierActions })}
          </Link>
        </li>
      )}
      <ActivityRow
        view={view}
        at={askedAt}
        kind={t("walk.asked")}
        to={to}
        aside={
          <>
            {chat}
            {!hasReply && badge}
          </>
        }
      >
        {exchange.request.text || <span className="text-muted">{t("walk.noText")}</span>}
      </ActivityRow>
    </ol>
  );
}

/**
 * Shows a chart of the last day's activity, followed by the most recent tasks. Each task's rows are ordered newest
 * first: its reply, then its tool calls, then the user's request.
 */
export function RecentActivityPanel({ view, overview }: { view: View; overview: Overview }): ReactNode {
  const { t, now } = view;
  const { walk, strip, lastDeliveredId } = overview;
  const replyIndex = walk.findIndex(({ exchange }) => exchange.taskId === lastDeliveredId);
  const shown = walk.filter((_, index) => index < MAX_TASKS_SHOWN_AFTER_LAST_REPLY || index >= replyIndex);
  const days = shown.map(({ exchange }) => t.day(exchange.askedAt, now));
  const allTasks = (
    <Link view={view} to={links.tasks}>
      {t(replyIndex > MAX_TASKS_SHOWN_AFTER_LAST_REPLY ? "walk.allSince" : "walk.all", {
        count: MAX_TASKS_SHOWN_AFTER_LAST_REPLY,
      })}
    </Link>
  );
  return (
    <Panel id="walk" title={t(lastDeliveredId ? "walk.title" : "walk.requests")} aside={allTasks} flush>
      {strip && <UptimeAndTasksChart view={view} strip={strip} />}
      {walk.length === 0 && <EmptyState>{t("walk.none")}</EmptyState>}
      <div className="divide-y">
        {shown.map((task, index) => {
          const isSince = walk.indexOf(task) < replyIndex;
          return (
            <div key={task.exchange.taskId}>
              {days[index] !== (days[index - 1] ?? t.day(now, now)) && (
                <p className="bg-sunken px-4 py-0.5 text-xs text-muted">{days[index]}</p>
              )}
              <RecentTaskRows
                view={view}
                task={task}
                isLastReply={task.exchange.taskId === lastDeliveredId}
                size={!isSince ? "whole" : index === 0 ? "brief" : "line"}
              />
            </div>
          );
        })}
      </div>
    </Panel>
  );
}
