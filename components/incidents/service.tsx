import type { ReactNode } from "react";
import type { FrozenExitRecord, FrozenLog, TranslatedHermitEvidence } from "@/lib/incidents/format/incident";
import { anchors, describeExitRecord } from "@/lib/incidents/rows";
import { explainMissingFileContent, formatLogName } from "@/lib/incidents/shared-sentences";
import { Badge } from "../kit/badge";
import { Panel } from "../kit/layout";
import { TimeLink } from "../kit/link";
import { EmptyState } from "../kit/notice";
import { Traceback } from "../service/traceback";
import { type IncidentView, LinkableEvidenceRow } from "./row";

function ServiceLifecycleRow({
  view,
  anchor,
  record,
}: {
  view: IncidentView;
  anchor: string;
  record: FrozenExitRecord;
}): ReactNode {
  const { at, pid, detail, startedAt, exception } = record;
  const since = startedAt !== null && view.t("incidents.started", { time: view.t.moment(startedAt, view.now) });
  return (
    <LinkableEvidenceRow view={view} anchor={anchor}>
      <div className="space-y-1 px-4 py-2.5 text-sm wrap-anywhere">
        <p className="flex flex-wrap gap-x-3">
          <TimeLink view={view} at={at} />
          <strong className="font-medium">{describeExitRecord(record)}</strong>
          <span className="text-muted">{[pid !== null && `PID ${pid}`, since].filter(Boolean).join(" · ")}</span>
        </p>
        {detail && <p className="text-muted">{detail}</p>}
        {exception && (
          <details open={anchor === anchors.status} className="space-y-2">
            <summary>{exception.message || exception.type}</summary>
            <Traceback view={view} traceback={exception.traceback} />
          </details>
        )}
      </div>
    </LinkableEvidenceRow>
  );
}

export function ServiceLifecycleRecordList({
  view,
  evidence: { status, exits },
}: {
  view: IncidentView;
  evidence: TranslatedHermitEvidence;
}): ReactNode {
  const { t } = view;
  return (
    <div className={`grid gap-4 ${status.record?.exception ? "" : "lg:grid-cols-2"}`}>
      <Panel id={status.record ? undefined : anchors.status} title={t("incidents.status")} flush>
        {status.record ? (
          <ServiceLifecycleRow view={view} anchor={anchors.status} record={status.record} />
        ) : (
          <EmptyState>{explainMissingFileContent(status, t)}</EmptyState>
        )}
      </Panel>
      <Panel id={anchors.exits} title={t("incidents.exits")} flush>
        <div className="divide-y">
          {exits.records.length === 0 && <EmptyState>{explainMissingFileContent(exits, t)}</EmptyState>}
          {exits.records.map((record, index) => (
            <ServiceLifecycleRow key={index} view={view} anchor={anchors.exit(index)} record={record} />
          ))}
          {exits.earlier > 0 && (
            <p className="px-4 py-2 text-sm text-muted">{t("incidents.earlierExits", { count: exits.earlier })}</p>
          )}
        </div>
      </Panel>
    </div>
  );
}

export function LogExcerpt({ view, log, index }: { view: IncidentView; log: FrozenLog; index: number }): ReactNode {
  const { t } = view;
  return (
    <Panel id={anchors.log(index)} title={<code>{formatLogName(log, t)}</code>} flush>
      {log.lines.length === 0 ? (
        <EmptyState>{explainMissingFileContent(log, t)}</EmptyState>
      ) : (
        <div className="py-2 font-mono text-xs leading-6">
          {log.lines.map(({ offset, number, text, repeats, kind, gap }, place) => (
            <div key={place}>
              {gap && <p className="bg-sunken px-4 font-sans text-muted">{t("incidents.skipped")}</p>}
              <LinkableEvidenceRow view={view} anchor={anchors.line(index, offset)} dense>
                <p className={`flex gap-3 pl-4 ${kind === "other" ? "text-muted" : ""}`}>
                  {number !== null && <span className="w-8 shrink-0 text-right text-muted select-none">{number}</span>}
                  <span className="min-w-0 whitespace-pre-wrap wrap-anywhere">
                    {text} {repeats > 1 && <Badge>×{repeats}</Badge>}
                  </span>
                </p>
              </LinkableEvidenceRow>
            </div>
          ))}
        </div>
      )}
    </Panel>
  );
}
