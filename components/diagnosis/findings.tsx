import type { ReactNode } from "react";
import type { View } from "@/components/view";
import type { Certainty, Citation, Finding, NextStep, Severity } from "@/lib/base/findings";
import type { Tone } from "../kit/badge";
import { CopyableCommand } from "../kit/code";
import { Link } from "../kit/link";
import { ToneIcon } from "../kit/notice";
import { TextWithNoWrapPhrases } from "./prose";

export const SEVERITY_TONES: Record<Severity, Tone> = { error: "bad", warning: "warn", info: "neutral" };

/**
 * Renders links to the evidence for a finding or verdict. A label before them says whether the evidence records the
 * claim directly or the console inferred it.
 */
export function EvidenceLinks({
  view,
  certainty,
  evidence,
}: {
  view: View;
  certainty: Certainty;
  evidence: Citation[];
}): ReactNode {
  const { t } = view;
  if (evidence.length === 0 && certainty === "recorded") return null;
  return (
    <p className="flex flex-wrap gap-x-2.5 gap-y-1 text-xs text-muted">
      <span title={t(`certainty.${certainty}.meaning`)}>
        {t(evidence.length > 0 ? `cite.basis.${certainty}` : `certainty.${certainty}`)}
      </span>
      {evidence.map(({ label, name, href }, index) => (
        <Link key={index} view={view} to={href} title={name && label} className="link wrap-anywhere">
          {name ?? label}
        </Link>
      ))}
    </p>
  );
}

export function FindingItem({ view, finding }: { view: View; finding: Finding }): ReactNode {
  return (
    <div className="flex gap-2.5 px-4 py-2.5">
      <ToneIcon tone={SEVERITY_TONES[finding.severity]} label={view.t(`severity.${finding.severity}`)} />
      <div className="min-w-0 space-y-1">
        <p className="text-sm leading-5 wrap-anywhere">
          <TextWithNoWrapPhrases text={finding.text} />
        </p>
        <EvidenceLinks view={view} certainty={finding.certainty} evidence={finding.evidence} />
      </div>
    </div>
  );
}

/** Renders a list of a diagnosis's findings. Put the list in a `<Panel flush>`, which has no padding of its own. */
export function FindingList({ view, findings }: { view: View; findings: Finding[] }): ReactNode {
  return (
    <ul className="divide-y">
      {findings.map((finding, index) => (
        <li key={index} data-row data-finding={finding.code}>
          <FindingItem view={view} finding={finding} />
        </li>
      ))}
    </ul>
  );
}

/**
 * Lists the steps that the operator should take next, each with its shell command if it has one. If `first` is given,
 * that element is rendered in place of the first step's command.
 */
export function NextSteps({ view, steps, first }: { view: View; steps: NextStep[]; first?: ReactNode }): ReactNode {
  return (
    <ol className="space-y-1.5">
      {steps.map(({ text, command, href }, index) => {
        const control = (index === 0 && first) || (command && <CopyableCommand view={view} command={command} />);
        return (
          <li key={index} className="flex items-baseline gap-2 text-sm">
            {steps.length > 1 && (
              <span aria-hidden className="w-4 shrink-0 text-muted tabular-nums">
                {index + 1}.
              </span>
            )}
            <div className="flex min-w-0 flex-wrap items-start gap-x-3">
              <p className={`leading-5 wrap-anywhere ${control ? "py-1" : ""}`}>
                {href && !(index === 0 && first) && !view.frozen ? (
                  <Link view={view} to={href} className="hover:underline">
                    {text}
                    <span aria-hidden className="ml-1.5 whitespace-nowrap text-accent">
                      {view.t("step.open")}
                      <i aria-hidden className="icon-[ArrowRight] ml-0.5 inline-block size-3.5 align-[-2px]" />
                    </span>
                  </Link>
                ) : (
                  text
                )}
              </p>
              {control}
            </div>
          </li>
        );
      })}
    </ol>
  );
}
