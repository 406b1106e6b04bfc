import type { ReactNode } from "react";
import type { TranslatedHermitEvidence } from "@/lib/incidents/format/incident";
import { anchors, withOriginalIndexes } from "@/lib/incidents/rows";
import { OutcomeBadge } from "../exchange/badges";
import { Panel } from "../kit/layout";
import { Link, TimeLink } from "../kit/link";
import { type IncidentView, LinkableEvidenceRow } from "./row";

export function IncidentJobs({
  view,
  evidence: { jobs, tasks },
}: {
  view: IncidentView;
  evidence: TranslatedHermitEvidence;
}): ReactNode {
  const { t, now } = view;
  const rows = new Map(
    withOriginalIndexes(tasks).map(([{ exchange }, index]) => [exchange.taskId, `#${anchors.task(index)}`]),
  );
  return withOriginalIndexes(jobs).map(([{ name, nextRunAt, runs }, index]) => (
    <Panel
      key={index}
      title={`${t("incidents.row.job")} · ${name}`}
      aside={nextRunAt !== null && `${t("job.next")} ${t.moment(nextRunAt, now)}`}
      flush
    >
      <LinkableEvidenceRow view={view} anchor={anchors.job(index)}>
        <ul className="space-y-2 py-2.5 pl-4 text-sm wrap-anywhere">
          {runs.length === 0 && <li className="text-muted">{t("incidents.job.noRuns")}</li>}
          {runs.map(({ at, outcome, taskId, error, result }, place) => (
            <li key={place} className="flex flex-wrap items-baseline gap-x-3 gap-y-1">
              <TimeLink view={view} at={at} />
              <OutcomeBadge view={view} outcome={outcome} />
              <span className="min-w-0 grow basis-64">{error ?? result ?? ""}</span>
              {taskId && (
                <Link view={view} to={rows.get(taskId) ?? ""} className="link font-mono text-xs">
                  {taskId}
                </Link>
              )}
            </li>
          ))}
        </ul>
      </LinkableEvidenceRow>
    </Panel>
  ));
}
