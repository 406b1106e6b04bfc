// Defines the HTML anchors of an incident's evidence rows, which users can pin or link to. An anchor is built from the
// row's position, as in "task-2", which is safe because captured evidence never changes.
import { resultLabel } from "@/lib/actions/labels";
import { oneLine } from "@/lib/base/text";
import { colliePageAnchors as collieAnchors } from "@/lib/collie/links";
import type { Translator } from "@/lib/i18n/translator";
import type { CollieEvidence, FrozenExitRecord, TranslatedHermitEvidence, TranslatedIncident } from "./format/incident";
import type { WithTranslatedPhrases } from "./format/phrase";

export const anchors = {
  verdict: "verdict",
  process: "process",
  status: "status",
  exits: "exits",
  finding: (index: number): string => `finding-${index + 1}`,
  task: (index: number): string => `task-${index + 1}`,
  job: (index: number): string => `job-${index + 1}`,
  call: (task: number, index: number): string => `task-${task + 1}-call-${index + 1}`,
  exit: (index: number): string => `exit-${index + 1}`,
  log: (index: number): string => `log-${index + 1}`,
  line: (log: number, offset: number): string => `log-${log + 1}-at-${offset}`,
};

/**
 * Pairs each row with the index that it had before any rows were left out (`place`, if set). Anchors are built from
 * that index, so they stay the same in a shared copy.
 */
export const withOriginalIndexes = <T extends { place?: number }>(rows: T[]): [row: T, place: number][] =>
  rows.map((one, index) => [one, one.place ?? index]);

export interface IncidentRow {
  anchor: string;
  kind: "verdict" | "finding" | "task" | "job" | "call" | "status" | "exit" | "line" | "check" | "tap";
  at: number | null;
  text: string;
}

const createIncidentRow = (
  anchor: string,
  kind: IncidentRow["kind"],
  text: string,
  at: number | null = null,
): IncidentRow => ({
  anchor,
  kind,
  at,
  text: oneLine(text, 240),
});

export const describeExitRecord = ({ phase, reason, signal, exception }: FrozenExitRecord): string =>
  [phase, signal ?? exception?.type ?? reason].filter(Boolean).join(" · ");

function listHermitEvidenceRows(evidence: TranslatedHermitEvidence, t: Translator): IncidentRow[] {
  const { tasksOnly, problem, verdict, findings, jobs, tasks, status, exits, logs } = evidence;
  return [
    ...(tasksOnly
      ? []
      : [
          createIncidentRow(
            anchors.verdict,
            "verdict",
            problem?.isVerdict === false ? problem.title : verdict.headline,
          ),
        ]),
    ...withOriginalIndexes(findings).map(([{ text }, place]) =>
      createIncidentRow(anchors.finding(place), "finding", text),
    ),
    ...withOriginalIndexes(jobs).map(([{ name, runs }, place]) =>
      createIncidentRow(anchors.job(place), "job", name, runs[0]?.at),
    ),
    ...withOriginalIndexes(tasks).flatMap(([{ exchange, calls }, task]) => [
      createIncidentRow(anchors.task(task), "task", exchange.request.text || exchange.taskId, exchange.askedAt),
      ...calls.map(({ action }, index) =>
        createIncidentRow(
          anchors.call(task, index),
          "call",
          `${action.subject} · ${resultLabel(action, t).text}`,
          action.at,
        ),
      ),
    ]),
    ...(status.record
      ? [createIncidentRow(anchors.status, "status", describeExitRecord(status.record), status.record.at)]
      : []),
    ...exits.records.map((record, index) =>
      createIncidentRow(anchors.exit(index), "exit", describeExitRecord(record), record.at),
    ),
    ...logs.flatMap(({ lines }, log) =>
      lines.map(({ offset, text }) => createIncidentRow(anchors.line(log, offset), "line", text)),
    ),
  ];
}

const listCollieEvidenceRows = ({ rows, taps, log }: WithTranslatedPhrases<CollieEvidence>): IncidentRow[] => [
  ...rows.map(({ check, detail }) => createIncidentRow(collieAnchors.check(check), "check", `${check}: ${detail}`)),
  ...taps.map(({ requestId, act, what, at }) =>
    createIncidentRow(collieAnchors.tap(requestId), "tap", `${act} ${what ?? ""}`, at),
  ),
  ...log.lines.map(({ index, text, at }) => createIncidentRow(collieAnchors.line(index), "line", text, at)),
];

export const listIncidentRows = ({ kind, evidence }: TranslatedIncident, t: Translator): IncidentRow[] =>
  kind === "hermit" ? listHermitEvidenceRows(evidence, t) : listCollieEvidenceRows(evidence);

export function listPinnedRows(incident: TranslatedIncident, t: Translator): IncidentRow[] {
  const pins = new Set(incident.pins);
  return pins.size === 0 ? [] : listIncidentRows(incident, t).filter(({ anchor }) => pins.has(anchor));
}
