import type { ReactNode } from "react";
import type { View } from "@/components/view";
import { type CollieFinding, TROUBLESHOOTING_GUIDE_CASES } from "@/lib/collie/findings/finding";
import { FAULT_REASONS } from "@/lib/collie/reasons";
import { Badge } from "../kit/badge";
import { Panel } from "../kit/layout";
import { CollapsibleSection } from "./fold";

function DefinitionRow({ name, children }: { name: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="grid gap-x-6 gap-y-0.5 border-t px-4 py-2 text-sm md:grid-cols-[26rem_1fr]">
      <dt className="flex items-start justify-between gap-3">{name}</dt>
      <dd className="text-muted">{children}</dd>
    </div>
  );
}

function getKnownFaultDetectionStatus(
  code: string,
  findings: CollieFinding[],
): "found" | "possible" | "notSeen" | "invisible" {
  const found = findings.filter((finding) => finding.code === code);
  if (code === "descendant-check") return found.length > 0 ? "possible" : "invisible";
  if (found.length === 0) return "notSeen";
  return code === "caller-refused" && found.every(({ certainty }) => certainty === "unknown") ? "possible" : "found";
}

export function CollieTroubleshootingPanel({ view, findings }: { view: View; findings: CollieFinding[] }): ReactNode {
  const { t } = view;
  return (
    <Panel flush>
      <CollapsibleSection title={t("collie.cases")}>
        <dl>
          {TROUBLESHOOTING_GUIDE_CASES.map((code) => {
            const state = getKnownFaultDetectionStatus(code, findings);
            const tone = state === "found" || state === "possible" ? "warn" : "neutral";
            const name = (
              <>
                {t(`collie.case.${code}`)} <Badge tone={tone}>{t(`collie.case.${state}`)}</Badge>
              </>
            );
            return (
              <DefinitionRow key={code} name={name}>
                {t(`collie.case.${code}.look`)}
              </DefinitionRow>
            );
          })}
        </dl>
      </CollapsibleSection>
      <CollapsibleSection title={t("collie.reasons")}>
        <dl>
          {FAULT_REASONS.map((code) => (
            <DefinitionRow
              key={code}
              name={
                <>
                  {t(`collie.reason.${code}`)} <code className="whitespace-nowrap text-muted">{code}</code>
                </>
              }
            >
              {t(`collie.remedy.${code}`)}
            </DefinitionRow>
          ))}
        </dl>
      </CollapsibleSection>
    </Panel>
  );
}
