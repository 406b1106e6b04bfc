import type { ReactNode } from "react";
import type { TranslatedIncident } from "@/lib/incidents/format/incident";
import { incidentTitle } from "@/lib/incidents/heading";
import { describeWithheldContent } from "@/lib/incidents/shared-sentences";
import { PageHeading } from "../kit/layout";
import { Notice } from "../kit/notice";
import { IncidentEvidence } from "./evidence";
import { createIncidentView } from "./frozen-view";
import { ROW_BUTTON_CLASSES } from "./row";
import { IncidentStatusLine, IncidentSummary, PinnedEvidencePanel } from "./summary";

/**
 * Renders an incident for the people it is shared with. `served` is true when the console serves the page through a
 * share link, where the reader can switch language, and false for an exported HTML file.
 */
export function SharedIncident({ incident, served }: { incident: TranslatedIncident; served: boolean }): ReactNode {
  const view = createIncidentView(incident, (anchor) => (
    <a
      href={`#${anchor}`}
      className={ROW_BUTTON_CLASSES}
      aria-label={view.t("incidents.linkRow")}
      title={view.t("incidents.linkRow")}
    >
      #
    </a>
  ));
  const { t } = view;
  const other = t.locale === "en" ? { locale: "zh-CN", name: "中文" } : { locale: "en", name: "English" };
  return (
    <>
      <header className="border-b bg-surface">
        <div className="mx-auto flex max-w-6xl items-baseline justify-between gap-x-6 px-4 py-2.5 text-sm sm:px-6">
          <p className="text-muted">{t(`incidents.intro.${incident.kind}`)}</p>
          {served && (
            <a href={`?lang=${other.locale}`} lang={other.locale} hrefLang={other.locale} className="link shrink-0">
              {other.name}
            </a>
          )}
        </div>
      </header>
      <main className="mx-auto max-w-6xl space-y-4 px-4 py-5 sm:px-6">
        <PageHeading title={incidentTitle(incident, t)}>
          <IncidentStatusLine view={view} incident={incident} />
        </PageHeading>
        {incident.demo && <Notice tone="warn">{t("incidents.demo")}</Notice>}
        <IncidentSummary view={view} incident={incident} />
        <PinnedEvidencePanel view={view} incident={incident} />
        <IncidentEvidence view={view} incident={incident} />
      </main>
      <footer className="mx-auto max-w-6xl px-4 pb-6 text-xs text-muted sm:px-6">
        hermit-console · {describeWithheldContent(incident, t)}
      </footer>
    </>
  );
}
