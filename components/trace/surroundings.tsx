// Panels shown around a task's list of steps: the background work that Hermit is waiting on, the related tasks, and the
// task's log lines.

import type { ReactNode } from "react";
import { links } from "@/lib/base/links";
import { OUTCOME_TONES } from "@/lib/diagnosis/outcomes/request";
import { Badge } from "../kit/badge";
import { Collapsible } from "../kit/fold";
import { Panel } from "../kit/layout";
import { Link } from "../kit/link";
import { Notice } from "../kit/notice";
import type { TaskProps, TaskWithToolCalls } from "./model";

export function PendingBackgroundWorkNotices({ view, task: { background } }: TaskProps): ReactNode {
  const { t, now } = view;
  return background.polls.map(({ id, subject, every, lastPolledAt, deadline }) => (
    <Notice key={id} tone="warn">
      {t.sentences(
        t("trace.poll", { subject }),
        every !== null && t("trace.poll.every", { every: t.duration(every) }),
        lastPolledAt === null ? t("trace.poll.never") : t("trace.poll.last", { time: t.moment(lastPolledAt, now) }),
        deadline === null ? t("trace.poll.noDeadline") : t("trace.poll.deadline", { time: t.moment(deadline, now) }),
      )}{" "}
      <Link view={view} to={links.id(id)}>
        {t("record.row")}
      </Link>
    </Notice>
  ));
}

export function RelatedTasks({ view, task: { background } }: TaskProps): ReactNode {
  const { t } = view;
  if (!background.relatives.length) return null;
  return (
    <Panel title={t("trace.related")}>
      {background.relatives.map(({ relation, id, request, status }) => (
        <p key={id} className="flex items-center gap-3 text-sm">
          <span className="shrink-0 text-muted" title={t("trace.parentHint")}>
            {t(`trace.${relation}`)}
          </span>
          <Link view={view} to={links.task(id)} className="link truncate">
            {request || t("task.noRequest")}
          </Link>
          {status === "failed" && <Badge tone="bad">{t("outcome.failed")}</Badge>}
        </p>
      ))}
    </Panel>
  );
}

/**
 * Whether the task ended badly. Such a task's log panel is shown even when it is empty, because it helps the operator
 * to know that nothing was logged.
 */
const hasBadOutcome = ({ outcome }: TaskWithToolCalls["exchange"]): boolean => OUTCOME_TONES[outcome] === "bad";

const LOG_LEVEL_CLASSES = { error: "bg-bad-tint text-bad", warning: "bg-warn-tint text-warn", info: "text-muted" };

export function TaskLog({ view, task: { background, exchange } }: TaskProps): ReactNode {
  const { t } = view;
  const { log, linesLeftOut } = background;
  if (log.length === 0 && (view.frozen || !hasBadOutcome(exchange))) return null;
  const panel = (
    <Panel
      id={view.frozen ? undefined : "log"}
      title={t("trace.log")}
      aside={<span className="text-xs">{t(log.length > 0 ? "trace.log.basis" : "trace.log.none")}</span>}
      flush
    >
      <ol className="py-1.5 font-mono text-xs leading-5 empty:hidden">
        {log.map(({ file, offset, text, level }, index) => (
          <li key={index}>
            <Link
              view={view}
              to={links.log(file, offset)}
              title={file}
              className={`block px-4 py-0.5 whitespace-pre-wrap wrap-anywhere hover:underline ${LOG_LEVEL_CLASSES[level]}`}
            >
              {text}
            </Link>
          </li>
        ))}
      </ol>
      {linesLeftOut > 0 && (
        <p className="border-t px-4 py-2 text-xs text-warn">{t("actions.notShown", { count: linesLeftOut })}</p>
      )}
    </Panel>
  );
  const isRoutine = log.length > 0 && log.every(({ level }) => level === "info");
  return isRoutine ? <Collapsible title={t("trace.log.routine")}>{panel}</Collapsible> : panel;
}
