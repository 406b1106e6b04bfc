import type { ReactNode } from "react";
import { Link } from "@/components/kit/link";
import type { View } from "@/components/view";
import { figureHref } from "@/lib/queries/report/format-report";
import { listHeadlineFigures } from "@/lib/queries/report/headlines";
import type { Report } from "@/lib/queries/report/model";

export function KeyMetricsSummary({ view, report }: { view: View; report: Report }): ReactNode {
  return (
    <ul className="grid grid-cols-2 gap-3 md:grid-cols-3 xl:grid-cols-5">
      {listHeadlineFigures(report, view.t).map(({ name, text, isBad, change, notes }) => (
        <li key={name} data-headline={name} className="max-xl:first:col-span-2">
          <Link
            view={view}
            to={figureHref(name, report)}
            className="block h-full rounded-lg border bg-surface px-4 py-3 hover:border-edge"
          >
            <p className="text-xs text-muted">{view.t(`report.headline.${name}`)}</p>
            <p className={`text-2xl font-semibold tabular-nums ${isBad ? "text-bad" : ""}`}>{text}</p>
            <p className="text-sm">{change}</p>
            <p className="text-xs text-muted">{notes.join(" · ")}</p>
          </Link>
        </li>
      ))}
    </ul>
  );
}
