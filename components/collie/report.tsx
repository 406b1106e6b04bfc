import type { ReactNode } from "react";
import type { View } from "@/components/view";
import type { CollieFinding } from "@/lib/collie/findings/finding";
import { colliePageAnchors } from "@/lib/collie/links";
import type { CollieReport } from "@/lib/collie/report";
import { EvidenceLinks, FindingItem, NextSteps, SEVERITY_TONES } from "../diagnosis/findings";
import { NextStepsSection, VerdictLabel } from "../diagnosis/verdict";
import { TONE_TEXT_CLASSES } from "../kit/badge";
import { LabelValueList, Panel } from "../kit/layout";
import { AgentPanel, AgentTable } from "./agents";
import { DoctorCheckList } from "./doctor-rows";
import { TranscriptItemTime } from "./items";
import { CollieTroubleshootingPanel } from "./reference";
import { PhoneTapsPanel } from "./taps";

interface Props {
  view: View;
  report: CollieReport;
}

function CollieVerdictCard({ view, verdict }: { view: View; verdict: CollieFinding }): ReactNode {
  const { t } = view;
  const { code, severity, certainty, text, evidence, steps } = verdict;
  const calm = code === "no-fault-found" ? "good" : code === "awaiting-answer" ? "warn" : "neutral";
  const tone = severity === "info" ? calm : SEVERITY_TONES[severity];
  return (
    <section data-verdict={code} className="relative overflow-clip rounded-lg border bg-surface">
      <span className={`absolute inset-y-0 w-1 bg-current ${TONE_TEXT_CLASSES[tone]}`} />
      <div className="space-y-1.5 px-5 py-3.5">
        <div>
          <VerdictLabel tone={tone}>{t.word("collie.headline", severity === "info" ? code : severity)}</VerdictLabel>
          <h2 className="text-lg leading-7 font-semibold tracking-tight text-pretty wrap-anywhere">{text}</h2>
        </div>
        <EvidenceLinks view={view} certainty={certainty} evidence={evidence} />
      </div>
      <NextStepsSection view={view} steps={steps} />
    </section>
  );
}

function OtherFindings({ view, findings }: { view: View; findings: CollieFinding[] }): ReactNode {
  return (
    <Panel title={view.t("collie.findings")} count={findings.length} flush>
      <ul className="divide-y">
        {findings.map((finding, index) => (
          <li key={index} data-row data-finding={finding.code} className="grid lg:grid-cols-2">
            <FindingItem view={view} finding={finding} />
            {finding.steps.length > 0 && (
              <div className="px-4 pb-2.5 max-lg:pl-10 lg:pt-2.5">
                <NextSteps view={view} steps={finding.steps} />
              </div>
            )}
          </li>
        ))}
      </ul>
    </Panel>
  );
}

function CollieFoldersAndLogPanel({ view, report }: Props): ReactNode {
  const { t } = view;
  const { folders, log, rows } = report;
  const { source, lines } = log;
  const logName =
    source?.kind === "journal" ? t("collie.log.journal", { unit: source.unit }) : source && <code>{source.file}</code>;
  return (
    <Panel id="files" title={t("collie.files")} flush>
      <DoctorCheckList view={view} rows={rows.filter(({ check }) => check === "sources" || check === "durable-lead")} />
      <div className={`space-y-3 p-4 ${rows.length > 0 ? "border-t" : ""}`}>
        <LabelValueList
          rows={[
            [t("collie.folder.config"), <code key="config">{folders.config}</code>],
            [t("collie.folder.state"), <code key="state">{folders.state}</code>],
            [t("collie.folder.log"), logName ?? t("collie.log.none")],
          ]}
        />
        {source && <h3 className="eyebrow">{t("collie.log")}</h3>}
        {source && lines.length === 0 && <p className="text-sm text-muted">{t("collie.log.empty")}</p>}
        {lines.length > 0 && (
          <ol className="rounded-md bg-sunken py-2 font-mono text-xs leading-5">
            {lines.map(({ index, at, text }) => (
              <li key={index} id={colliePageAnchors.line(index)} className="px-3 wrap-anywhere target:bg-warn-tint">
                <TranscriptItemTime view={view} at={at} /> {text}
              </li>
            ))}
          </ol>
        )}
      </div>
    </Panel>
  );
}

/** The whole Collie report. `refused` names an agent that the user tried to contact too soon after the last request. */
export function CollieDiagnosis({ view, report, refused }: Props & { refused?: string }): ReactNode {
  const { verdict, findings, agents, rows, taps, tapCount } = report;
  return (
    <>
      {/* An incident already shows the verdict in its summary. */}
      {!view.frozen && <CollieVerdictCard view={view} verdict={verdict} />}
      {agents.length > 1 && <AgentTable view={view} agents={agents} rows={rows} />}
      {findings.length > 0 && <OtherFindings view={view} findings={findings} />}
      {agents.map((agent, index) => (
        <AgentPanel
          key={index}
          view={view}
          agent={agent}
          rows={rows.filter(({ check }) => agent.checks.includes(check))}
          refused={refused === agent.name}
        />
      ))}
      <PhoneTapsPanel view={view} taps={taps} count={tapCount} />
      <CollieFoldersAndLogPanel view={view} report={report} />
      {!view.frozen && <CollieTroubleshootingPanel view={view} findings={[verdict, ...findings]} />}
    </>
  );
}
