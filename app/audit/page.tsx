import type { ReactNode } from "react";
import { FilterForm, Pager, timeRangeFilterFields } from "@/components/kit/filters";
import { PageHeading, Panel, Table } from "@/components/kit/layout";
import { Link } from "@/components/kit/link";
import { EmptyState } from "@/components/kit/notice";
import { Tabs } from "@/components/search/tabs";
import { links, withQuery } from "@/lib/base/links";
import type { AuditList } from "@/lib/queries/audit/audit";
import { definePage, type PageProps } from "../define-page";
import { IncompleteSearchNotice } from "../search/coverage";
import { AuditedCallRow, CALL_COLUMNS, ChangedFileRow, FILE_COLUMNS } from "./rows";
import { SecretRow } from "./secrets";

const LISTS_SHOWN_ON_OVERVIEW = ["secrets", "files", "unasked"] as const;
const SIDE_EFFECT_LIST_NAMES = ["writes", "deletes", "network"] as const;

const auditListHref = ({ from, to }: PageProps<"/audit">["query"], show?: AuditList): string =>
  withQuery(links.audit, { show, from, to });

function AuditListRows({ list, data, view, query }: PageProps<"/audit"> & { list: AuditList }): ReactNode {
  const { t } = view;
  if (data[list].length === 0)
    return <EmptyState>{t(data.lag ? "search.actions.noneYet" : `audit.${list}.none`)}</EmptyState>;
  if (list === "secrets") {
    return (
      <ol className="divide-y">
        {data.secrets.map((secret) => (
          <SecretRow key={secret.id} view={view} secret={secret} query={query} />
        ))}
      </ol>
    );
  }
  const columns = (list === "files" ? FILE_COLUMNS : CALL_COLUMNS).map((column) => t(`audit.column.${column}`));
  return (
    <Table stacked label={t(`audit.${list}`)} columns={columns}>
      {list === "files"
        ? data.files.map((file) => <ChangedFileRow key={file.path} view={view} file={file} />)
        : data[list].map((call) => <AuditedCallRow key={call.id} view={view} call={call} />)}
    </Table>
  );
}

function AuditListPanel(props: PageProps<"/audit"> & { list: AuditList }): ReactNode {
  const { list, data, view, query } = props;
  const { t } = view;
  const { totals, show } = data;
  const aside = (
    <>
      <span className="text-xs">{t(`audit.${list}.about`)}</span>
      {!show && totals[list] > data[list].length && (
        <Link view={view} to={auditListHref(query, list)}>
          {t("audit.showAll", { count: totals[list] })}
        </Link>
      )}
    </>
  );
  return (
    <Panel flush id={list} title={t(`audit.${list}`)} aside={aside}>
      <AuditListRows {...props} />
      {list === "files" && totals.unjudged > 0 && (
        <p className="border-t px-4 py-2 text-sm text-muted">
          {t("audit.unjudged.count", { count: totals.unjudged })}{" "}
          <Link view={view} to={auditListHref(query, "unjudged")}>
            {t("search.actions.showUnjudged")}
          </Link>
        </p>
      )}
    </Panel>
  );
}

export default definePage("/audit", (props) => {
  const { data, view, query } = props;
  const { t } = view;
  const { show, totals } = data;
  const tabs = [
    { name: t("audit.overview"), to: auditListHref(query), current: !show },
    ...[...LISTS_SHOWN_ON_OVERVIEW, ...(show === "unjudged" ? [show] : [])].map((list) => ({
      ...{ name: t(`audit.${list}`), to: auditListHref(query, list) },
      ...{ count: totals[list], current: show === list },
    })),
  ];
  const effect = {
    name: "effect",
    label: t("search.actions.effect"),
    choices: SIDE_EFFECT_LIST_NAMES.map((value): [string, string] => [value, t(`actions.effect.${value}`)]),
  };
  const fields = [...(show === "unasked" ? [effect] : []), ...timeRangeFilterFields(view)];
  return (
    <>
      <PageHeading title={t("nav.audit")}>{t("audit.about")}</PageHeading>
      <div className="flex flex-wrap items-end justify-between gap-x-6 gap-y-3">
        <Tabs view={view} label={t("nav.audit")} tabs={tabs} />
        <FilterForm view={view} query={query} path={auditListHref({}, show ?? undefined)} fields={fields}>
          {show && <input type="hidden" name="show" value={show} />}
        </FilterForm>
      </div>
      <IncompleteSearchNotice view={view} lag={data.lag} gaps={data.gaps} />
      {(show ? [show] : LISTS_SHOWN_ON_OVERVIEW).map((list) => (
        <AuditListPanel key={list} list={list} {...props} />
      ))}
      {show && <Pager view={view} query={query} path={links.audit} next={data.next} />}
    </>
  );
});
