import type { ReactNode } from "react";
import { Link } from "@/components/kit/link";
import type { View } from "@/components/view";
import type { ProblemSummary } from "@/lib/queries/problems/problems";
import { AffectedChatAndJobLinks, OccurrenceBars, ProblemStatusBadge, TimeAgo } from "./parts";

const ROW_GRID_CLASSES = "gap-x-4 px-4 xl:grid xl:grid-cols-[minmax(0,1fr)_8rem_3rem_4rem_5rem_5rem] xl:items-center";

function ProblemHistoryRow({ view, problem }: { view: View; problem: ProblemSummary }): ReactNode {
  const { t } = view;
  const { code, title, href, status, adapter, count, requests, firstSeen, lastSeen, fix } = problem;
  const isInTitle = problem.affectedCount === 1 && problem.affected.every(({ name }) => title.includes(name));
  const label = (column: "first" | "last"): ReactNode => (
    <span className="sr-only">{t(`history.column.${column}`)} </span>
  );
  return (
    <li data-row data-problem={code} className={`flex flex-wrap items-center gap-y-1.5 py-2.5 ${ROW_GRID_CLASSES}`}>
      <div className="min-w-0 basis-full space-y-1">
        <Link view={view} to={href} primary className="block text-base font-semibold wrap-anywhere hover:underline">
          {title}
        </Link>
        <p className="flex flex-wrap items-center gap-x-2 gap-y-1 text-xs text-muted">
          <ProblemStatusBadge view={view} status={status} />
          <span className="min-w-0 wrap-anywhere">
            {adapter && `${t("platform", { adapter })}${problem.affectedCount > 0 && !isInTitle ? " · " : ""}`}
            {!isInTitle && <AffectedChatAndJobLinks view={view} of={problem} className="hover:underline" />}
          </span>
        </p>
        {fix && (
          <p className="flex items-center gap-1.5 text-xs text-muted">
            <i role="img" aria-label={t("history.note.title")} className="icon-[Wrench] size-3 shrink-0" />
            <span className="line-clamp-2 wrap-anywhere">{fix}</span>
          </p>
        )}
      </div>
      <OccurrenceBars view={view} problem={problem} className="h-5 w-24 xl:h-6 xl:w-32" />
      <p className="font-semibold tabular-nums xl:text-right">
        <span aria-hidden className="max-xl:hidden">
          {count.toLocaleString(t.locale)}
        </span>
        <span className="xl:sr-only">{t("history.times", { count })}</span>
      </p>
      <p className="tabular-nums xl:text-right">
        <span aria-hidden className="max-xl:hidden">
          {requests > 0 ? requests.toLocaleString(t.locale) : "–"}
        </span>
        {requests > 0 && <span className="xl:sr-only">{t("history.requests", { count: requests })}</span>}
      </p>
      <p className="text-muted max-xl:hidden xl:text-right">
        {label("first")}
        <TimeAgo view={view} at={firstSeen} />
      </p>
      <p className="max-xl:ml-auto xl:text-right">
        {label("last")}
        <TimeAgo view={view} at={lastSeen} />
      </p>
    </li>
  );
}

export function ProblemRows({ view, problems }: { view: View; problems: ProblemSummary[] }): ReactNode {
  return (
    <>
      <div aria-hidden className={`hidden h-8 border-b text-xs font-medium text-muted ${ROW_GRID_CLASSES}`}>
        {(["problem", "chart", "count", "requests", "first", "last"] as const).map((column, n) => (
          <span key={column} className={n > 1 ? "text-right" : undefined}>
            {view.t(`history.column.${column}`)}
          </span>
        ))}
      </div>
      <ul className="divide-y text-sm">
        {problems.map((problem) => (
          <ProblemHistoryRow key={problem.id} view={view} problem={problem} />
        ))}
      </ul>
    </>
  );
}
