import { oneLine } from "@/lib/base/text";
import { labelOf } from "@/lib/diagnosis/verdict";
import type { Translator } from "@/lib/i18n/translator";
import type { HermitEvidence, Incident } from "./format/incident";

/** Enough of an incident to tell it from the others. It is stored beside the incident, for the list. */
export interface Heading {
  kind: Incident["kind"];
  capturedAt: number;
  title: string;
  /** The verdict's code, or for a fault of Collie's its severity, as on `/collie`. Then its first sentence, or a task's request. */
  code: string;
  headline: string;
  /** The home and adapter, or Collie's unit. */
  source: string;
  /** Missing in a heading that an earlier release stored. */
  demo?: boolean;
}

/** The code of an incident that was captured for its tasks, and has no verdict. */
export const TASK_CODE = "task";

function hermitHeading({ tasksOnly, tasks, verdict, home, adapter }: HermitEvidence): string[] {
  const source = (channel: string): string => `${home.split("/").at(-1)} · ${channel}`;
  if (!tasksOnly) return [labelOf(verdict), verdict.headline, source(adapter)];
  const first = tasks[0]?.exchange;
  return [TASK_CODE, first?.request.text ?? "", source(first?.channel ?? adapter)];
}

export function headingOf({ kind, evidence, capturedAt, title, demo }: Incident): Heading {
  const [code = "", headline = "", source = ""] =
    kind === "hermit"
      ? hermitHeading(evidence)
      : [
          evidence.verdict.severity === "info" ? evidence.verdict.code : evidence.verdict.severity,
          evidence.verdict.text,
          evidence.folders.unit,
        ];
  return { kind, capturedAt, title: oneLine(title, 300), code, headline: oneLine(headline, 300), source, demo };
}

export const verdictName = ({ kind, code }: Pick<Heading, "kind" | "code">, t: Translator): string =>
  code === TASK_CODE ? t("column.task") : t.word(kind === "hermit" ? "verdict" : "collie.headline", code);

export function titleOf(incident: Incident, t: Translator): string {
  const heading = headingOf(incident);
  const isRequest = heading.code === TASK_CODE && heading.headline !== t("incidents.leftOut");
  return (
    heading.title ||
    (isRequest && oneLine(heading.headline, 80)) ||
    `${verdictName(heading, t)} · ${heading.source} · ${t.date(incident.evidence.now)}`
  );
}
