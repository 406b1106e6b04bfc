import { Fragment, type ReactNode } from "react";
import { OutcomeBadge } from "@/components/exchange/badges";
import { PageHeading, Panel, Table } from "@/components/kit/layout";
import { Link, Time } from "@/components/kit/link";
import { Empty, Notice } from "@/components/kit/notice";
import { JobChat, NextRun } from "@/components/schedules/parts";
import { links } from "@/lib/base/links";
import { definePage, type PageProps } from "../define-page";

/** Jobs with a problem come first, and are all listed. */
const LISTED = 40;

function Schedules({ data: { jobs, cut }, view, query }: PageProps<"/schedules">): ReactNode {
  const { t } = view;
  const columns = (["job.name", "job.rule", "job.chat", "job.next", "job.last"] as const).map((key) => t(key));
  const troubled = jobs.filter(({ problem }) => problem && problem.severity !== "note").length;
  const listed = query.all ? jobs : jobs.slice(0, Math.max(LISTED, troubled));
  return (
    <>
      <PageHeading title={t("nav.schedules")}>
        {jobs.length > 0 && t("jobs.count", { count: jobs.length, troubled })}
      </PageHeading>
      {cut && <Notice tone="warn">{t("jobs.cut", { count: jobs.length })}</Notice>}
      <Panel flush>
        {jobs.length === 0 ? (
          <Empty>{t("jobs.none")}</Empty>
        ) : (
          <Table label={t("nav.schedules")} columns={columns}>
            {listed.map((job) => (
              <Fragment key={job.id}>
                <tr data-row>
                  <td className="max-w-72 truncate">
                    <Link view={view} to={links.job(job.id)} primary className="link font-medium">
                      {job.name}
                    </Link>
                  </td>
                  <td className="wide" title={job.ruleInWords}>
                    {job.ruleInWords}
                  </td>
                  <td className="max-w-48 truncate">
                    <JobChat view={view} job={job} />
                  </td>
                  <td>
                    <NextRun view={view} job={job} />
                  </td>
                  <td className="space-x-2">
                    {job.lastRun && <Time view={view} at={job.lastRun.at} />}
                    {job.lastRun && <OutcomeBadge view={view} outcome={job.lastRun.outcome} />}
                    {!job.lastRun && <span className="text-muted">{t("job.neverRan")}</span>}
                  </td>
                </tr>
                {job.problem && (job.problem.severity !== "note" || job.state === "not-loaded") && (
                  <tr>
                    <td
                      colSpan={columns.length}
                      className="h-auto! border-t-0! pb-2 whitespace-normal! text-muted wrap-anywhere"
                    >
                      {job.problem.code === `job-${job.lastRun?.outcome}` ? job.lastRun?.why : job.problem.text}
                    </td>
                  </tr>
                )}
              </Fragment>
            ))}
          </Table>
        )}
      </Panel>
      {listed.length < jobs.length && (
        <p className="text-center">
          <Link view={view} to="/schedules?all=1" className="button">
            {t("jobs.all", { count: jobs.length })}
          </Link>
        </p>
      )}
    </>
  );
}

export default definePage("/schedules", Schedules);
