import type { ReactNode } from "react";
import { Panel } from "@/components/kit/layout";
import { TimeLink } from "@/components/kit/link";
import { EmptyState } from "@/components/kit/notice";
import type { View } from "@/components/view";
import type { MonitoringHistory } from "@/lib/base/observations";

export function MonitorObservations({
  view,
  watchLog: { observations, spans },
}: {
  view: View;
  watchLog: MonitoringHistory;
}): ReactNode {
  const { t, now } = view;
  const watched = spans.map(({ from, to }) => `${t.moment(from, now)} – ${t.moment(to, now)}`).join(", ");
  return (
    <Panel id="observations" title={t("service.observations")} flush>
      {observations.length === 0 ? (
        <EmptyState>{t("service.noObservations")}</EmptyState>
      ) : (
        <ol className="divide-y text-sm">
          {observations.map(({ id, at, since, subject, value, pid }) => (
            <li key={id} data-row className="flex flex-wrap items-baseline gap-x-3 px-4 py-2">
              <TimeLink view={view} at={at} />
              <span className="min-w-0 grow basis-48">
                {t(`service.saw.${subject}`, { value: subject === "verdict" ? t.word("verdict", value) : value })}
                <span className="block text-xs text-muted">
                  {since === null ? t("service.firstSight") : t("service.seenBefore", { time: t.moment(since, now) })}
                  {subject === "process" && pid && ` · ${t("run.pid", { pid: String(pid) })}`}
                </span>
              </span>
            </li>
          ))}
        </ol>
      )}
      {watched && <p className="border-t px-4 py-2 text-xs text-muted">{t("service.watched", { spans: watched })}</p>}
    </Panel>
  );
}
