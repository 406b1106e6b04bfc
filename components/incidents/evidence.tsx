// An incident's evidence, in collapsed sections. The browser expands the section that holds a link's target row.
import type { ReactNode } from "react";
import { oneLine } from "@/lib/base/text";
import { listEnvironmentFacts } from "@/lib/incidents/environment";
import type { TranslatedHermitEvidence, TranslatedIncident } from "@/lib/incidents/format/incident";
import { countCallsShownAsListRows } from "@/lib/incidents/listed-calls";
import { anchors, withOriginalIndexes } from "@/lib/incidents/rows";
import { explainMissingFileContent } from "@/lib/incidents/shared-sentences";
import { CollieDiagnosis } from "../collie/report";
import { FindingItem } from "../diagnosis/findings";
import { ProblemPanel } from "../diagnosis/problems";
import { ServiceStatusColumns, VerdictText } from "../diagnosis/verdict";
import { LabelValueList, Panel } from "../kit/layout";
import { Notice } from "../kit/notice";
import { IncidentJobs } from "./job";
import { type IncidentView, LinkableEvidenceRow, linkCitationsToRows } from "./row";
import { LogExcerpt, ServiceLifecycleRecordList } from "./service";
import { IncidentTask } from "./task";

interface Props {
  view: IncidentView;
  evidence: TranslatedHermitEvidence;
}

interface CollapsibleEvidenceSectionProps {
  title: string;
  /** A short summary of the section's contents, shown beside its title. */
  aside?: string;
  open?: boolean;
  children: ReactNode;
}

function CollapsibleEvidenceSection({ title, aside, open, children }: CollapsibleEvidenceSectionProps): ReactNode {
  return (
    <details open={open} className="[&[open]>summary>i]:rotate-90">
      <summary className="flex list-none items-baseline gap-2 px-4 py-2.5 text-sm -outline-offset-2 hover:bg-sunken">
        <i aria-hidden className="icon-[ChevronRight] size-3.5 shrink-0 translate-y-0.5 text-muted" />
        <span className="shrink-0 font-medium">{title}</span>
        {aside && <span className="min-w-0 truncate text-muted">{aside}</span>}
      </summary>
      <div className="space-y-3 border-t bg-canvas p-2 sm:p-3">{children}</div>
    </details>
  );
}

function DiagnosisEvidence({ view, evidence }: Props): ReactNode {
  const { t } = view;
  const { problem, verdict, readings, perspectives, findings, ledger } = evidence;
  return (
    <CollapsibleEvidenceSection title={t("incidents.diagnosis")} open={readings !== null}>
      {problem?.isVerdict === false && (
        <Panel>
          <VerdictText view={view} verdict={linkCitationsToRows(verdict)} />
        </Panel>
      )}
      {readings &&
        (["dead", "alive"] as const).map((state) => (
          <Notice key={state}>
            <strong className="font-medium">{t(`incidents.if.${state}`)}</strong>{" "}
            {t.sentences(readings[state].headline, readings[state].detail)}
          </Notice>
        ))}
      <div id={anchors.process}>
        <ServiceStatusColumns view={view} perspectives={perspectives} />
      </div>
      {ledger.state !== "ok" && (
        <Notice tone={ledger.state === "absent" ? "neutral" : "bad"}>
          <code>kernel/state.db</code> · {explainMissingFileContent(ledger, t)}
        </Notice>
      )}
      {findings.length > 0 && (
        <Panel title={t("incidents.findings")} count={findings.length} flush>
          <div className="divide-y">
            {withOriginalIndexes(findings).map(([finding, index]) => (
              <LinkableEvidenceRow key={index} view={view} anchor={anchors.finding(index)}>
                <FindingItem view={view} finding={linkCitationsToRows(finding)} />
              </LinkableEvidenceRow>
            ))}
          </div>
        </Panel>
      )}
    </CollapsibleEvidenceSection>
  );
}

function OtherProblems({ view, evidence: { attention } }: Props): ReactNode {
  const problems = attention.flatMap(({ since, under, text, isMain, ...item }, index) =>
    isMain
      ? []
      : {
          ...{ ...linkCitationsToRows(item), id: String(index), detail: text },
          since: since === null ? null : new Date(since).toISOString(),
          under: under === null ? null : String(under),
        },
  );
  return (
    problems.length > 0 && (
      <CollapsibleEvidenceSection title={view.t("incidents.otherProblems")} aside={String(problems.length)}>
        <ProblemPanel view={view} problems={problems} />
      </CollapsibleEvidenceSection>
    )
  );
}

function TaskEvidence({ view, evidence: { tasks, addedTasks, tasksOnly } }: Props): ReactNode {
  const { t, now } = view;
  const listed = countCallsShownAsListRows(tasks);
  const added = new Map(addedTasks.map(({ index, at }) => [index, t.dateTime(at)]));
  const isAlone = tasks.length === 1;
  const folds = withOriginalIndexes(tasks).map(([task, place], index) => (
    <CollapsibleEvidenceSection
      key={place}
      title={isAlone ? t("column.task") : t.moment(task.exchange.askedAt, now)}
      aside={isAlone ? undefined : oneLine(task.exchange.request.text, 100)}
      open={tasksOnly && index === 0}
    >
      {added.has(place) && <Notice>{t("incidents.added", { time: added.get(place) ?? "" })}</Notice>}
      <IncidentTask view={view} task={task} index={place} listed={listed[index] ?? 0} />
    </CollapsibleEvidenceSection>
  ));
  if (tasksOnly || tasks.length < 2) return folds;
  return (
    <CollapsibleEvidenceSection title={t("nav.tasks")} aside={String(tasks.length)}>
      <Panel flush>
        <div className="divide-y">{folds}</div>
      </Panel>
    </CollapsibleEvidenceSection>
  );
}

function HermitIncidentEvidence({ view, evidence }: Props): ReactNode {
  const { t } = view;
  const { tasksOnly, jobs, logs } = evidence;
  if (tasksOnly) return <TaskEvidence view={view} evidence={evidence} />;
  return (
    <>
      <DiagnosisEvidence view={view} evidence={evidence} />
      <OtherProblems view={view} evidence={evidence} />
      {jobs.length > 0 && (
        <CollapsibleEvidenceSection title={t("incidents.jobs")} aside={jobs.map(({ name }) => name).join(" · ")}>
          <IncidentJobs view={view} evidence={evidence} />
        </CollapsibleEvidenceSection>
      )}
      <TaskEvidence view={view} evidence={evidence} />
      <CollapsibleEvidenceSection title={t("incidents.lifecycle")}>
        <ServiceLifecycleRecordList view={view} evidence={evidence} />
      </CollapsibleEvidenceSection>
      {logs.length > 0 && (
        <CollapsibleEvidenceSection title={t("incidents.logs")} aside={String(logs.length)}>
          {logs.map((log, index) => (
            <LogExcerpt key={index} view={view} log={log} index={index} />
          ))}
        </CollapsibleEvidenceSection>
      )}
    </>
  );
}

/** An incident's evidence panel. `children` holds the controls with which the console's owner adds evidence. */
export function IncidentEvidence({
  view,
  incident,
  children,
}: {
  view: IncidentView;
  incident: TranslatedIncident;
  children?: ReactNode;
}): ReactNode {
  const { t } = view;
  return (
    <Panel title={t("incidents.evidence")} flush>
      <div className="divide-y">
        {incident.kind === "hermit" ? (
          <HermitIncidentEvidence view={view} evidence={incident.evidence} />
        ) : (
          <CollapsibleEvidenceSection title={t("incidents.collie")}>
            <CollieDiagnosis view={view} report={incident.evidence} />
          </CollapsibleEvidenceSection>
        )}
        <CollapsibleEvidenceSection title={t("incidents.env")}>
          <Panel>
            <LabelValueList rows={listEnvironmentFacts(incident, t)} />
          </Panel>
        </CollapsibleEvidenceSection>
        {children}
      </div>
    </Panel>
  );
}
