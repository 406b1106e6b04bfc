import type { ReactNode } from "react";
import { quote } from "shell-quote";
import {
  ChainHeadHash,
  INTEGRITY_STATE_TONES,
  IntegrityCoverage,
  IntegrityProblemList,
} from "@/components/integrity/result";
import { TONE_TEXT_CLASSES } from "@/components/kit/badge";
import { CopyableCommand } from "@/components/kit/code";
import { LabelValueList, PageHeading, Panel } from "@/components/kit/layout";
import { Link } from "@/components/kit/link";
import { Notice } from "@/components/kit/notice";
import { RefreshOnVersionChange } from "@/components/live/refresh";
import type { View } from "@/components/view";
import { api, links, withQuery } from "@/lib/base/links";
import { definePage, type PageProps } from "../define-page";

type IntegrityPageData = PageProps<"/integrity">["data"];
type IntegrityCheckProps<State> = { view: View; check: Extract<IntegrityPageData["check"], { state: State }> };

const CHECKED_EVIDENCE_KINDS = ["events", "rows", "files", "bundles"] as const;

function StartCheckButton({ view, data }: { view: View; data: IntegrityPageData }): ReactNode {
  const first = data.check.state === "idle";
  const label = !first ? "integrity.again" : data.taskId ? "integrity.checkAll" : "integrity.start";
  return (
    <form method="post" action={view.href(withQuery(links.integrity, { task: data.taskId }))}>
      <button type="submit" className={first ? "button button-primary" : "button"}>
        {view.t(label)}
      </button>
    </form>
  );
}

function StartCheckPanel({ view, data }: { view: View; data: IntegrityPageData }): ReactNode {
  const { t } = view;
  return (
    <Panel>
      <h2 className="text-lg font-semibold">{t("integrity.question")}</h2>
      <p className="max-w-3xl text-muted">
        {data.taskId ? t("integrity.inviteTask") : t("integrity.invite", { n: data.events })}
      </p>
      <StartCheckButton view={view} data={data} />
      <div className="border-t pt-3">
        <LabelValueList
          rows={CHECKED_EVIDENCE_KINDS.map((name) => [t(`integrity.subject.${name}`), t(`integrity.finds.${name}`)])}
        />
      </div>
    </Panel>
  );
}

function IntegrityCheckProgress({ view, check: { share, waiting } }: IntegrityCheckProps<"running">): ReactNode {
  const { t } = view;
  const label = waiting ? t("integrity.waiting") : t("integrity.progress", { share });
  return (
    <Panel>
      <RefreshOnVersionChange address={view.href(api.live)} />
      <h2 className="text-lg font-semibold tabular-nums">{label}</h2>
      <div
        role="progressbar"
        aria-label={t("integrity.title")}
        aria-valuenow={Math.round(share * 100)}
        className="h-1.5 rounded-full bg-sunken"
      >
        <div
          className="h-full min-w-2 rounded-full bg-accent transition-[width] duration-500"
          style={{ width: `${share * 100}%` }}
        />
      </div>
      <p className="text-sm text-muted">{t("integrity.background")}</p>
    </Panel>
  );
}

function IntegrityCheckResultView({
  view,
  check,
  wholeHome,
}: IntegrityCheckProps<"done"> & { wholeHome: boolean }): ReactNode {
  const { t } = view;
  const { result } = check;
  return (
    <>
      <Panel>
        <p className={`text-sm font-semibold ${TONE_TEXT_CLASSES[INTEGRITY_STATE_TONES[result.state]]}`}>
          {t(`integrity.state.${result.state}`)}
        </p>
        <h2 className="text-lg font-semibold">{result.summary}</h2>
        <p className="text-sm text-muted">
          {t("integrity.finished", { time: t.moment(check.at, view.now), took: t.duration(check.took) })}
        </p>
        {check.outdated && <Notice tone="warn">{t("integrity.outdated")}</Notice>}
      </Panel>
      {result.problems.length > 0 && (
        <Panel title={t("integrity.problems")} count={result.problems.length + result.omitted}>
          <IntegrityProblemList view={view} result={result} withTasks={wholeHome} />
        </Panel>
      )}
      <Panel title={t("integrity.details")}>
        <IntegrityCoverage view={view} result={result} />
        {check.head && <ChainHeadHash view={view} result={result} head={check.head} />}
        {wholeHome && (
          <Link view={view} to={api.heads} className="link text-sm">
            {t("integrity.heads")}
          </Link>
        )}
      </Panel>
    </>
  );
}

function IntegrityPage({ data, view }: PageProps<"/integrity">): ReactNode {
  const { t } = view;
  const { check, taskId } = data;
  const ended = check.state === "done" || check.state === "failed";
  const command = quote(["hermit-console", "verify", "--home", data.home, ...(taskId ? ["--task", taskId] : [])]);
  return (
    <>
      <PageHeading title={t("integrity.title")} actions={ended && <StartCheckButton view={view} data={data} />}>
        {taskId && (
          <>
            <Link view={view} to={links.task(taskId)}>
              {t("integrity.ofTask")}
            </Link>
            <Link view={view} to={links.integrity}>
              {t("integrity.wholeHome")}
            </Link>
          </>
        )}
      </PageHeading>
      {check.state === "idle" && <StartCheckPanel view={view} data={data} />}
      {check.state === "running" && <IntegrityCheckProgress view={view} check={check} />}
      {check.state === "failed" && <Notice tone="bad">{t("integrity.failed", { cause: check.cause })}</Notice>}
      {check.state === "done" && <IntegrityCheckResultView view={view} check={check} wholeHome={!taskId} />}
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1 text-sm">
        <span className="text-muted">{t("integrity.terminal")}</span>
        <CopyableCommand view={view} command={command} />
      </div>
    </>
  );
}

export default definePage("/integrity", IntegrityPage);
