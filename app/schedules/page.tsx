import type { ReactNode } from "react";
import { OutcomeBadge } from "@/components/exchange/badges";
import { PageHeading, Panel, Table } from "@/components/kit/layout";
import { Link, TimeLink } from "@/components/kit/link";
import { EmptyState, Notice } from "@/components/kit/notice";
import type { View } from "@/components/view";
import { links } from "@/lib/base/links";
import type { JobRow } from "@/lib/queries/schedules";
import { definePage, type PageProps } from "../define-page";
import { JobChatLink, JobNextRunLabel } from "./parts";

/** How many jobs are listed at first. Jobs with a problem come first, and are listed even beyond this limit. */
const MAX_JOBS_SHOWN_BY_DEFAULT = 40;

/** A table cell that shows its column's name before its content on phones, where the table has no header row. */
const LabelledCell = ({ label, children }: { label: string; children: ReactNode }): ReactNode => (
  <td className="space-x-2 max-md:basis-full">
    <span aria-hidden className="inline-block w-18 text-muted md:hidden">
      {label}
    </span>
    {children}
  </td>
);

function JobTableRow({ view, job }: { view: View; job: JobRow }): ReactNode {
  const { t } = view;
  const { lastRun, problem } = job;
  const isTold = problem && (problem.severity !== "note" || job.state === "not-loaded");
  return (
    <>
      <tr data-row className={isTold ? "border-b-0" : undefined}>
        <td className="wide">
          <Link view={view} to={links.job(job.id)} primary className="link font-medium">
            {job.name}
          </Link>
        </td>
        <LabelledCell label={t("job.last")}>
          {lastRun && <TimeLink view={view} at={lastRun.at} />}
          {lastRun && <OutcomeBadge view={view} outcome={lastRun.outcome} quiet />}
          {!lastRun && <span className="text-muted">{t("job.neverRan")}</span>}
        </LabelledCell>
        <LabelledCell label={t("job.next")}>
          <JobNextRunLabel view={view} job={job} />
        </LabelledCell>
        <LabelledCell label={t("job.rule")}>
          <span title={job.ruleInWords} className="md:inline-block md:max-w-56 md:truncate md:align-bottom">
            {job.ruleInWords}
          </span>
        </LabelledCell>
        <LabelledCell label={t("job.chat")}>
          <JobChatLink view={view} job={job} />
        </LabelledCell>
      </tr>
      {isTold && (
        <tr className="pt-0!">
          <td colSpan={5} className="h-auto! border-t-0! pb-2 whitespace-normal! text-bad wrap-anywhere">
            {problem.code === `job-${lastRun?.outcome}` ? lastRun?.why : problem.text}
          </td>
        </tr>
      )}
    </>
  );
}

function SchedulesPage({ data: { jobs, cut }, view, query }: PageProps<"/schedules">): ReactNode {
  const { t } = view;
  const columns = (["job.name", "job.last", "job.next", "job.rule", "job.chat"] as const).map((key) => t(key));
  const troubled = jobs.filter(({ problem }) => problem && problem.severity !== "note").length;
  const listed = query.all ? jobs : jobs.slice(0, Math.max(MAX_JOBS_SHOWN_BY_DEFAULT, troubled));
  return (
    <>
      <PageHeading title={t("nav.schedules")}>
        {jobs.length > 0 && t("jobs.count", { count: jobs.length, troubled })}
      </PageHeading>
      {cut && <Notice tone="warn">{t("jobs.cut", { count: jobs.length })}</Notice>}
      <Panel flush>
        {jobs.length === 0 ? (
          <EmptyState>{t("jobs.none")}</EmptyState>
        ) : (
          <Table stacked label={t("nav.schedules")} columns={columns}>
            {listed.map((job) => (
              <JobTableRow key={job.id} view={view} job={job} />
            ))}
          </Table>
        )}
      </Panel>
      {listed.length < jobs.length && (
        <p className="text-center">
          <Link view={view} to={links.allSchedules} className="button">
            {t("jobs.all", { count: jobs.length })}
          </Link>
        </p>
      )}
    </>
  );
}

export default definePage("/schedules", SchedulesPage);
