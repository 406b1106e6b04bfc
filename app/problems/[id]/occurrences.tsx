import type { ReactNode } from "react";
import { AffectedChatAndJobLinks, ProblemStatusBadge } from "@/components/history/parts";
import { Collapsible } from "@/components/kit/fold";
import { Link, TimeLink } from "@/components/kit/link";
import type { View } from "@/components/view";
import { links } from "@/lib/base/links";
import type { ListedOccurrence } from "@/lib/queries/problems/problem";

const MAX_TASKS_PER_OCCURRENCE = 3;

function OccurrenceTasks({ view, tasks }: { view: View; tasks: ListedOccurrence["tasks"] }): ReactNode {
  return (
    <ul className="space-y-1">
      {tasks.map(({ id, at, request }) => (
        <li key={id} className="flex items-baseline gap-x-3">
          {at !== null && <TimeLink view={view} at={at} />}
          <Link view={view} to={links.task(id)} className="link min-w-0 truncate">
            {request || id}
          </Link>
        </li>
      ))}
    </ul>
  );
}

function occurrenceDurationText({ t, now }: View, { status, since, until, mayBeShorter }: ListedOccurrence): string {
  if (status === "unresolved") return t("history.neverEnded");
  const values = { length: t.duration((until ?? now) - since), mayBeShorter };
  return t(until === null ? "history.openFor" : "history.lasted", values);
}

/** One occurrence of a problem. Its title is shown only if it differs from `problemTitle`. */
export function OccurrenceListItem({
  view,
  one,
  problemTitle,
}: {
  view: View;
  one: ListedOccurrence;
  problemTitle: string;
}): ReactNode {
  const { t } = view;
  const { since, status, title, error, tasks, taskCount, incidentId } = one;
  return (
    <li id={`at-${Math.floor(since)}`} data-row className="space-y-2 px-4 py-3">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <Link view={view} to={links.around(since)} primary className="font-semibold tabular-nums hover:underline">
          {t.dateTime(since)}
        </Link>
        <ProblemStatusBadge view={view} status={status} />
        <span className="grow text-muted">
          {[occurrenceDurationText(view, one), taskCount > 0 && t("history.requests", { count: taskCount })]
            .filter(Boolean)
            .join(" · ")}
        </span>
        {incidentId && (
          <Link view={view} to={links.incident(incidentId)}>
            {t("history.incident")}
          </Link>
        )}
      </div>
      {title !== problemTitle && <p className="wrap-anywhere">{title}</p>}
      {error && <p className="font-mono text-xs text-muted wrap-anywhere">{error}</p>}
      {one.affectedCount > 0 && (
        <p className="text-muted wrap-anywhere">
          {t("history.affected.label")} <AffectedChatAndJobLinks view={view} of={one} />
        </p>
      )}
      {tasks.length > 0 && <OccurrenceTasks view={view} tasks={tasks.slice(0, MAX_TASKS_PER_OCCURRENCE)} />}
      {tasks.length > MAX_TASKS_PER_OCCURRENCE && (
        <Collapsible title={t("history.olderTasks", { count: taskCount - MAX_TASKS_PER_OCCURRENCE })}>
          <OccurrenceTasks view={view} tasks={tasks.slice(MAX_TASKS_PER_OCCURRENCE)} />
          {taskCount > tasks.length && (
            <p className="pt-1 text-muted">{t("history.more", { count: taskCount - tasks.length })}</p>
          )}
        </Collapsible>
      )}
    </li>
  );
}
