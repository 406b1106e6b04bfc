import { Fragment, type ReactNode } from "react";
import type { HermitEvidence, Incident } from "@/lib/incidents/format/incident";
import { countListedCalls } from "@/lib/incidents/listed-calls";
import { anchors, pinnedRows, withPlaces } from "@/lib/incidents/rows";
import { sourceWords } from "@/lib/incidents/wording";
import { CollieDiagnosis } from "../collie/report";
import { FindingItem, NextSteps } from "../diagnosis/findings";
import { ProblemPanel } from "../diagnosis/problems";
import { Perspectives, VerdictText } from "../diagnosis/verdict";
import { Badge } from "../kit/badge";
import { Panel } from "../kit/layout";
import { Time } from "../kit/link";
import { Notice } from "../kit/notice";
import { Jobs } from "./job";
import { type Reader, Row } from "./row";
import { Lifecycle, LogExcerpt } from "./service";
import { Task } from "./task";

interface Props {
  view: Reader;
  evidence: HermitEvidence;
}

/** What a statement cites is a link where the incident holds it. */
const linkedToRows = <T extends Pick<HermitEvidence["verdict"], "evidence">>({ evidence, ...statement }: T) => ({
  ...statement,
  evidence: evidence.map(({ label, row }) => ({ label, href: row ? `#${row}` : "" })),
});

function Verdict({ view, evidence: { verdict, readings, nextSteps } }: Props): ReactNode {
  const { t } = view;
  return (
    <Panel flush>
      <Row view={view} anchor={anchors.verdict}>
        <div className="space-y-2 py-4 pl-4">
          <VerdictText view={view} verdict={linkedToRows(verdict)} />
          {readings &&
            (["dead", "alive"] as const).map((state) => (
              <Notice key={state}>
                <strong className="font-medium">{t(`incidents.if.${state}`)}</strong>{" "}
                {t.sentences(readings[state].headline, readings[state].detail)}
              </Notice>
            ))}
        </div>
      </Row>
      {nextSteps.length > 0 && (
        <div className="space-y-2 border-t p-4">
          <h3 className="eyebrow">{t("incidents.next")}</h3>
          <NextSteps view={view} steps={nextSteps} />
        </div>
      )}
    </Panel>
  );
}

function Findings({ view, evidence: { findings } }: Props): ReactNode {
  return (
    <Panel title={view.t("incidents.findings")} count={findings.length} flush>
      <div className="divide-y">
        {withPlaces(findings).map(([finding, index]) => (
          <Row key={index} view={view} anchor={anchors.finding(index)}>
            <FindingItem view={view} finding={linkedToRows(finding)} />
          </Row>
        ))}
      </div>
    </Panel>
  );
}

function OpenItems({ view, evidence: { attention, adapter, verdict } }: Props): ReactNode {
  const { t } = view;
  const problems = attention.flatMap(({ since, under, subject, title, text, ...item }, index) =>
    // An earlier incident also lists the problem that its verdict tells.
    subject.id === adapter && item.code === verdict.code
      ? []
      : {
          ...{ ...linkedToRows(item), id: String(index), detail: text },
          title: title ?? `${t(`attention.kind.${subject.kind}`)}: ${subject.name ?? subject.id}`,
          since: since === null ? null : new Date(since).toISOString(),
          under: under === null ? null : String(under),
        },
  );
  return <ProblemPanel view={view} problems={problems} />;
}

function Tasks({ view, evidence: { tasks, addedTasks } }: Props): ReactNode {
  const listed = countListedCalls(tasks);
  const added = new Map(addedTasks.map(({ index, at }) => [index, view.t.dateTime(at)]));
  return withPlaces(tasks).map(([task, place], index) => (
    <Fragment key={place}>
      {added.has(place) && <Notice>{view.t("incidents.added", { time: added.get(place) ?? "" })}</Notice>}
      <Task view={view} task={task} index={place} listed={listed[index] ?? 0} />
    </Fragment>
  ));
}

function Hermit({ view, evidence }: Props): ReactNode {
  const { tasksOnly, perspectives, findings, ledger, logs } = evidence;
  if (tasksOnly) return <Tasks view={view} evidence={evidence} />;
  return (
    <>
      <Verdict view={view} evidence={evidence} />
      <OpenItems view={view} evidence={evidence} />
      <div id={anchors.process}>
        <Perspectives view={view} perspectives={perspectives} />
      </div>
      {findings.length > 0 && <Findings view={view} evidence={evidence} />}
      {ledger.state !== "ok" && (
        <Notice tone={ledger.state === "absent" ? "neutral" : "bad"}>
          <code>kernel/state.db</code> · {sourceWords(ledger, view.t)}
        </Notice>
      )}
      <Jobs view={view} evidence={evidence} />
      <Tasks view={view} evidence={evidence} />
      <Lifecycle view={view} evidence={evidence} />
      {logs.map((log, index) => (
        <LogExcerpt key={index} view={view} log={log} index={index} />
      ))}
    </>
  );
}

/** The rows that the owner has pinned. `children` is the owner's way of adding one. */
export function KeyEvidence({
  view,
  incident,
  children,
}: {
  view: Reader;
  incident: Incident;
  children?: ReactNode;
}): ReactNode {
  const { t } = view;
  const rows = pinnedRows(incident, t);
  if (rows.length === 0 && !children) return null;
  return (
    <Panel title={t("incidents.keyEvidence")} count={rows.length} flush>
      <ul className="divide-y">
        {rows.map(({ anchor, kind, at, text }) => (
          <li
            key={anchor}
            data-row
            className="group/row flex flex-wrap items-baseline gap-x-3 py-1.5 pr-2 pl-4 text-sm"
          >
            <Badge tone="accent">{t(`incidents.row.${kind}`)}</Badge>
            {at !== null && <Time view={view} at={at} />}
            <a href={`#${anchor}`} className="min-w-0 grow basis-48 wrap-anywhere hover:underline">
              {text}
            </a>
            <span className="flex shrink-0 self-start">{view.tools(anchor)}</span>
          </li>
        ))}
      </ul>
      {children}
    </Panel>
  );
}

export function Evidence({ view, incident }: { view: Reader; incident: Incident }): ReactNode {
  if (incident.kind === "collie") return <CollieDiagnosis view={view} report={incident.evidence} />;
  return <Hermit view={view} evidence={incident.evidence} />;
}
