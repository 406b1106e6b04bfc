import type { ReactNode } from "react";
import { NextSteps } from "@/components/diagnosis/findings";
import { OutcomeBadge } from "@/components/exchange/badges";
import { Pager } from "@/components/kit/filters";
import { LabelValueList, PageHeading, Panel } from "@/components/kit/layout";
import { Link, TimeLink } from "@/components/kit/link";
import { EmptyState, Notice } from "@/components/kit/notice";
import type { View } from "@/components/view";
import { links } from "@/lib/base/links";
import type { JobRow, ListedJobRun } from "@/lib/queries/schedules";
import { definePage, type PageProps } from "../../define-page";
import { JobChatLink, JobNextRunLabel } from "../parts";

function JobProblemNotice({ view, problem }: { view: View; problem: NonNullable<JobRow["problem"]> }): ReactNode {
  return (
    <Notice tone={problem.severity === "note" ? "warn" : "bad"}>
      <p className="font-medium">{problem.text}</p>
      <div className="mt-2">
        <NextSteps view={view} steps={problem.nextSteps} />
      </div>
    </Notice>
  );
}

function JobRunRow({ view, run }: { view: View; run: ListedJobRun }): ReactNode {
  const { at, finishedAt, outcome, why, result, evidence } = run;
  return (
    <li data-row data-outcome={outcome} className="space-y-1 px-4 py-2 text-sm">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <TimeLink view={view} at={at} />
        <OutcomeBadge view={view} outcome={outcome} quiet />
        <span className="grow text-muted tabular-nums">{finishedAt !== null && view.t.duration(finishedAt - at)}</span>
        {evidence.map(({ label, name, href }, index) => (
          <Link
            key={href}
            view={view}
            to={href}
            title={label}
            primary={index === 0 || undefined}
            className="link text-xs"
          >
            {name ?? label}
          </Link>
        ))}
      </div>
      {why && <p className="wrap-anywhere">{why}</p>}
      {result && <p className="line-clamp-2 text-muted wrap-anywhere">{result}</p>}
    </li>
  );
}

function JobPage({
  data: { job, rows, next, missedRunsUnknown },
  view,
  query,
}: PageProps<"/schedules/:id">): ReactNode {
  const { t } = view;
  const trail = (
    <Link view={view} to={links.schedules}>
      {t("nav.schedules")}
    </Link>
  );
  const rule = (
    <>
      {job.ruleInWords}{" "}
      {job.rule.kind === "cron" && <code className="ml-2 text-xs text-muted">{job.rule.expression}</code>}
    </>
  );
  const created = job.createdAt !== null && (
    <span className="space-x-3">
      <TimeLink view={view} at={job.createdAt} />
      {job.createdBy && (
        <Link view={view} to={links.task(job.createdBy)}>
          {t("job.createdBy")}
        </Link>
      )}
    </span>
  );
  return (
    <div className="max-w-4xl space-y-4">
      <PageHeading title={job.name} trail={trail} />
      {job.problem && <JobProblemNotice view={view} problem={job.problem} />}
      <Panel>
        <LabelValueList
          rows={[
            [t("job.rule"), !job.removed && rule],
            [t("job.next"), <JobNextRunLabel key="next" view={view} job={job} />],
            [t("job.chat"), <JobChatLink key="chat" view={view} job={job} />],
            [t("job.lastSuccess"), job.lastSuccessAt !== null && <TimeLink view={view} at={job.lastSuccessAt} />],
            [t("job.prompt"), job.prompt || null],
            [t("job.created"), created],
            [
              "ID",
              <code key="id" className="text-xs text-muted select-all">
                {job.id}
              </code>,
            ],
          ]}
        />
      </Panel>
      {missedRunsUnknown && <Notice tone="warn">{t("job.missedUnknown")}</Notice>}
      <Panel flush id="runs" title={t("job.runs")}>
        {rows.length === 0 ? (
          <EmptyState>{t("job.noRuns")}</EmptyState>
        ) : (
          <ol className="divide-y">
            {rows.map((run) => (
              <JobRunRow key={`${run.at} ${run.taskId}`} view={view} run={run} />
            ))}
          </ol>
        )}
      </Panel>
      <Pager view={view} path={links.job(job.id)} query={query} next={next} />
    </div>
  );
}

export default definePage("/schedules/:id", JobPage);
