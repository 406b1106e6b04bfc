import type { ReactNode } from "react";
import { PageHeading, Panel } from "@/components/kit/layout";
import { Link } from "@/components/kit/link";
import { RefreshOnVersionChange } from "@/components/live/refresh";
import { links } from "@/lib/base/links";
import { definePage, type PageProps } from "../../../define-page";
import { incidentEndpointUrl } from "../endpoint";
import { IncludedChatsPanel, RedactionOptionsPanel, SuspectedSecretsPanel } from "./choices";
import { CopyFileButton } from "./copy-file";
import { ShareLinksPanel } from "./links";
import { MaskedTextPanel } from "./masks";

type Props = PageProps<"/incidents/:id/share">;

function ExportFilesPanel(props: Props): ReactNode {
  const { t } = props.view;
  const file = (format: "html" | "md" | "json"): ReactNode => (
    <a href={incidentEndpointUrl(props, `export?format=${format}`)} className="button">
      <i aria-hidden className="icon-[Download] size-3.5" />
      {t(`incidents.file.${format}`)}
    </a>
  );
  return (
    <Panel title={t("incidents.file")}>
      <p className="text-sm text-muted">{t("incidents.file.about")}</p>
      <div className="flex flex-wrap gap-2">
        {file("html")}
        <CopyFileButton
          address={incidentEndpointUrl(props, "export?format=md")}
          labels={{
            copy: t("incidents.copyMarkdown"),
            copied: t("kit.copied"),
            failed: t("incidents.copyMarkdown.failed"),
          }}
        />
        {file("md")}
        {file("json")}
      </div>
    </Panel>
  );
}

function SharePage(props: Props): ReactNode {
  const { view, data } = props;
  const { t } = view;
  const trail = (
    <>
      <Link view={view} to={links.incidents}>
        {t("nav.incidents")}
      </Link>
      /
      <Link view={view} to={links.incident(data.id)} className="link wrap-anywhere">
        {data.title}
      </Link>
    </>
  );
  return (
    <>
      <RefreshOnVersionChange address={incidentEndpointUrl(props, "version")} version={data.version} />
      <PageHeading title={t("incidents.share.title")} trail={trail} />
      <div className="grid items-start gap-4 lg:grid-cols-[23rem_minmax(0,1fr)]">
        <div className="min-w-0 space-y-4">
          <IncludedChatsPanel {...props} />
          <ShareLinksPanel {...props} />
          <ExportFilesPanel {...props} />
          <RedactionOptionsPanel {...props} />
          <SuspectedSecretsPanel {...props} />
          <MaskedTextPanel {...props} />
        </div>
        <div className="min-w-0 lg:sticky lg:top-24">
          <Panel title={t("incidents.preview")} aside={t("incidents.preview.about")} flush>
            <iframe
              key={data.copyVersion}
              title={t("incidents.preview")}
              src={incidentEndpointUrl(props, data.row ? `preview#${data.row.anchor}` : "preview")}
              className="block h-[calc(100vh-10rem)] min-h-96 w-full"
            />
          </Panel>
        </div>
      </div>
    </>
  );
}

export default definePage("/incidents/:id/share", SharePage);
