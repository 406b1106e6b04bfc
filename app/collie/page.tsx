import type { ReactNode } from "react";
import { CollieDiagnosis } from "@/components/collie/report";
import { SaveIncidentButtons } from "@/components/incidents/keep-and-share";
import { PageHeading } from "@/components/kit/layout";
import { Link } from "@/components/kit/link";
import { api, links, withQuery } from "@/lib/base/links";
import { definePage, type PageProps } from "../define-page";

function ColliePage({ data, view, query }: PageProps<"/collie">): ReactNode {
  const { t } = view;
  const chosen = { agent: query.agent, conversation: query.conversation };
  const actions = (
    <>
      <Link view={view} to={withQuery(links.collie, chosen)} className="button">
        <i aria-hidden className="icon-[RefreshCw] size-3.5" />
        {t("collie.again")}
      </Link>
      <SaveIncidentButtons view={view} action={withQuery(api.collieIncidents, chosen)} />
    </>
  );
  return (
    <>
      <PageHeading title={t("collie.title")} actions={actions}>
        {t("collie.checkedAt", { time: t.time(data.now) })}
      </PageHeading>
      <CollieDiagnosis view={{ ...view, now: data.now }} report={data} refused={query.refused} />
    </>
  );
}

export default definePage("/collie", ColliePage);
