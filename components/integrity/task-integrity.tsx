import type { ReactNode } from "react";
import { Panel } from "@/components/kit/layout";
import type { View } from "@/components/view";
import type { TaskIntegrityReport } from "@/lib/integrity/result";
import {
  ChainHeadHash,
  type DisplayedIntegrity,
  IntegrityBadge,
  IntegrityCoverage,
  IntegrityProblemList,
} from "./result";

type Props = { view: View; integrity: DisplayedIntegrity & Partial<Pick<TaskIntegrityReport, "head" | "fullCheck">> };

/** Shows whether a task's records passed their hash checks (`verifyTask`), on the task's page or in an incident. */
export function TaskIntegrityPanel({ view, integrity }: Props): ReactNode {
  const { t } = view;
  return (
    <Panel
      id={view.frozen ? undefined : "integrity"}
      title={t("integrity.title")}
      aside={<IntegrityBadge view={view} result={integrity} />}
    >
      <p className="text-sm">{integrity.summary}</p>
      {integrity.problems.length > 0 && <IntegrityProblemList view={view} result={integrity} />}
      {integrity.state !== "deferred" && (
        <details className="space-y-3">
          <summary className="text-sm text-muted hover:text-ink">{t("integrity.details")}</summary>
          <IntegrityCoverage view={view} result={integrity} />
          {integrity.head && <ChainHeadHash view={view} result={integrity} head={integrity.head} />}
        </details>
      )}
      {integrity.fullCheck && !view.frozen && (
        <form method="post" action={view.href(integrity.fullCheck)}>
          <button type="submit" className="button">
            {t("integrity.checkAll")}
          </button>
        </form>
      )}
    </Panel>
  );
}
