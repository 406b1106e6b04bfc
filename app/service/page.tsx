import type { ReactNode } from "react";
import { StatusLineList } from "@/components/diagnosis/verdict";
import { Badge, TONE_TEXT_CLASSES } from "@/components/kit/badge";
import { Pager } from "@/components/kit/filters";
import { LabelValueList, PageHeading, Panel } from "@/components/kit/layout";
import { TimeLink } from "@/components/kit/link";
import { EmptyState, Notice } from "@/components/kit/notice";
import type { View } from "@/components/view";
import { links } from "@/lib/base/links";
import type { ServicePageData } from "@/lib/queries/service";
import { definePage, type PageProps } from "../define-page";
import { LogViewer } from "./logs";
import { MonitorObservations } from "./observations";
import { ServiceRunList } from "./runs";
import { ServiceSettingsPanel } from "./settings";

const SOURCE_STATE_TONES = { ok: "neutral", absent: "neutral", empty: "warn", unreadable: "bad" } as const;

function StatusFileDetails({ view, status }: { view: View; status: ServicePageData["status"] }): ReactNode {
  const { t } = view;
  if (status.state !== "ok") {
    return (
      <Notice tone="warn">
        {t("lifecycle.noStatus", { state: status.state })}
        {status.state === "unreadable" && `: ${status.cause}`}
      </Notice>
    );
  }
  const { phase, reason, signal, detail, pid, startedAt, at } = status.value;
  return (
    <>
      <LabelValueList
        rows={[
          [
            t("service.phase"),
            <span key="phase">
              <code>{phase}</code>{" "}
              {reason && <span className="text-muted">({[reason, signal].filter(Boolean).join(", ")})</span>}
            </span>,
          ],
          [t("service.detail"), detail],
          [t("service.pid"), pid],
          [
            t("service.started"),
            startedAt && t.dateTime(startedAt) !== t.dateTime(at) ? (
              <TimeLink key="started" view={view} at={startedAt} />
            ) : null,
          ],
          [t("service.written"), <TimeLink key="written" view={view} at={at} />],
        ]}
      />
      {phase === "running" && <p className="text-xs text-muted">{t("service.noHeartbeat")}</p>}
    </>
  );
}

function ProcessPanel({ view, data }: { view: View; data: ServicePageData }): ReactNode {
  const { t } = view;
  const [answer, ...others] = data.statements;
  return (
    <Panel id="process" title={t("service.process")}>
      {answer && <p className={`text-lg font-semibold ${TONE_TEXT_CLASSES[answer.tone]}`}>{answer.text}</p>}
      {others.length > 0 && <StatusLineList view={view} lines={others} />}
    </Panel>
  );
}

function EvidenceSourcesPanel({ view: { t }, data }: { view: View; data: ServicePageData }): ReactNode {
  const { ledger, disk, sources } = data;
  return (
    <Panel id="sources" title={t("service.sources")}>
      <ul className="space-y-1.5 text-sm">
        {sources.map(({ file, state, cause }) => (
          <li key={file} className="flex flex-wrap items-center gap-x-3">
            <span className="w-20">
              <Badge tone={SOURCE_STATE_TONES[state]}>{t(`source.state.${state}`)}</Badge>
            </span>
            <code className="wrap-anywhere">{file}</code>
            {cause && <span className="text-muted wrap-anywhere">{cause}</span>}
          </li>
        ))}
      </ul>
      <LabelValueList
        rows={[
          [t("service.folder"), <code key="home">{data.home}</code>],
          [t("service.schema"), ledger && (ledger.schema ?? t("service.unversioned"))],
          [t("service.access"), ledger && t(`access.${ledger.access}`)],
          [t("service.disk"), disk && t.bytes(disk.freeBytes)],
        ]}
      />
    </Panel>
  );
}

function ServicePage({ data, view, query }: PageProps<"/service">): ReactNode {
  const { t } = view;
  return (
    <>
      <PageHeading title={t("nav.service")}>
        {t("service.about", { platform: t("platform", { adapter: data.adapter }) })}
        {data.copiedFrom && (
          <span className="wrap-anywhere">{t("service.copiedFrom", { folder: data.copiedFrom })}</span>
        )}
      </PageHeading>
      <div className="grid grid-cols-1 gap-4 md:grid-cols-2">
        <ProcessPanel view={view} data={data} />
        <div className="space-y-4 md:order-last md:col-span-2">
          <Panel id="exits" title={t("service.runs")} flush>
            {data.runs.rows.length === 0 ? (
              <EmptyState>{t("service.noRuns")}</EmptyState>
            ) : (
              <ServiceRunList view={view} runs={data.runs.rows} />
            )}
          </Panel>
          <Pager view={view} path={links.exits} query={query} next={data.runs.next} />
        </div>
        <Panel id="status" title={t("service.status")} aside={<code className="text-xs">{data.files.status}</code>}>
          <StatusFileDetails view={view} status={data.status} />
        </Panel>
      </div>
      <ServiceSettingsPanel view={view} settings={data.settings} />
      <LogViewer view={view} logs={data.logs} log={data.log} />
      <div className="grid items-start gap-4 lg:grid-cols-2">
        <MonitorObservations view={view} watchLog={data.watchLog} />
        <EvidenceSourcesPanel view={view} data={data} />
      </div>
    </>
  );
}

export default definePage("/service", ServicePage);
