import type { ReactNode } from "react";
import { OutcomeBadge } from "@/components/exchange/badges";
import { SaveIncidentButtons } from "@/components/incidents/keep-and-share";
import { DoubleSubmitGuard } from "@/components/incidents/once";
import { IncidentStateBadge } from "@/components/incidents/state";
import { Badge } from "@/components/kit/badge";
import { Pager } from "@/components/kit/filters";
import { PageHeading, Panel, Table } from "@/components/kit/layout";
import { Link } from "@/components/kit/link";
import { EmptyState } from "@/components/kit/notice";
import { api, links } from "@/lib/base/links";
import { translateVerdictName } from "@/lib/incidents/heading";
import { formatProblemDuration } from "@/lib/incidents/summary";
import { definePage, type PageProps } from "../define-page";

const COLUMNS = ["incident", "state", "length", "began", "source", "links"] as const;

function IncidentsPage({ data, view, query }: PageProps<"/incidents">): ReactNode {
  const { t } = view;
  return (
    <>
      <PageHeading title={t("nav.incidents")} actions={<SaveIncidentButtons view={view} />}>
        {t("incidents.about")}
      </PageHeading>
      <Panel flush>
        {data.rows.length === 0 ? (
          <EmptyState>{t("incidents.none")}</EmptyState>
        ) : (
          <Table stacked label={t("nav.incidents")} columns={COLUMNS.map((column) => t(`incidents.column.${column}`))}>
            {data.rows.map((row) => (
              <tr key={row.id} data-row>
                <td className="wide py-1.5! whitespace-normal! wrap-anywhere">
                  <Link view={view} to={links.incident(row.id)} primary className="hover:underline">
                    {row.title || row.problem || row.headline || row.id}
                  </Link>
                  {row.title && row.problem && <p className="text-xs text-muted">{row.problem}</p>}
                </td>
                <td>
                  <IncidentStateBadge view={view} state={row.state} />
                  {row.outcome && <OutcomeBadge view={view} outcome={row.outcome} />}
                  {!row.state && !row.outcome && <Badge>{translateVerdictName(row, t)}</Badge>}
                </td>
                {/* An imported incident's duration ends at its capture, since the console cannot see what happened
                    later. */}
                <td className="tabular-nums">
                  {formatProblemDuration(row, row.imported ? row.capturedAt : view.now, t)}
                </td>
                <td className="text-muted tabular-nums">{t.moment(row.since ?? row.capturedAt, view.now)}</td>
                <td className="text-muted">
                  {row.source} {row.automatic && <Badge>{t("incidents.automatic.short")}</Badge>}{" "}
                  {row.imported && <Badge tone="accent">{t("incidents.imported")}</Badge>}{" "}
                  {row.demo && <Badge tone="warn">{t("incidents.demo.short")}</Badge>}
                </td>
                <td>
                  <Link view={view} to={`${links.incident(row.id)}/share`}>
                    {t("incidents.openLinks", { count: row.openLinks })}
                  </Link>
                </td>
              </tr>
            ))}
          </Table>
        )}
      </Panel>
      <Pager view={view} path={links.incidents} query={query} next={data.next} />
      <Panel title={t("incidents.import.title")}>
        <form
          method="post"
          action={view.href(api.importIncident)}
          encType="multipart/form-data"
          className="flex flex-wrap items-center gap-3"
        >
          <DoubleSubmitGuard />
          <label className="flex min-w-0 flex-wrap items-center gap-3 text-sm text-muted">
            {t("incidents.import.file")}
            <input
              type="file"
              name="file"
              accept=".json"
              required
              className="max-w-full text-ink file:mr-3 file:h-8 file:cursor-pointer file:rounded-md file:border file:border-edge file:px-3 file:font-medium"
            />
          </label>
          <button type="submit" className="button">
            {t("incidents.import")}
          </button>
        </form>
      </Panel>
    </>
  );
}

export default definePage("/incidents", IncidentsPage);
