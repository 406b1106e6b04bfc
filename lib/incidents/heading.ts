import { oneLine } from "@/lib/base/text";
import { verdictLabel } from "@/lib/diagnosis/verdict";
import type { Translator } from "@/lib/i18n/translator";
import type { HermitEvidence, Incident, TranslatedStoredTask } from "./format/incident";
import { mapPhraseTextAndQuotations, type StoredPhrase, WITHHELD_PLACEHOLDERS } from "./format/phrase";
import { translateStoredPhrase } from "./in-language";

/** Whether an incident's problem is still open, and when it began and ended. */
export interface ProblemStatus {
  /** `unknown` means that there was a fault, but the console cannot track its end. Null if there was no fault. */
  state: "open" | "resolved" | "unknown" | null;
  since: number | null;
  until: number | null;
  /** True if the problem may have begun after `since` or ended before `until`. */
  mayBeShorter: boolean;
}

/**
 * The summary that the list of incidents shows. It has its own database column, so the list parses no full incident.
 */
export interface IncidentHeading
  extends ProblemStatus,
    Pick<Incident, "kind" | "capturedAt" | "title" | "demo" | "imported" | "tracking"> {
  /**
   * The verdict's code, or the severity if the incident is a Collie fault. `headline`, below, is the verdict's first
   * sentence, or the task's request if the incident holds only tasks.
   */
  code: string;
  headline: StoredPhrase;
  /** The title of the incident's main problem. */
  problem: StoredPhrase | null;
  /** The outcome of the first task, if the incident holds only tasks. */
  outcome: TranslatedStoredTask["exchange"]["outcome"] | null;
  /** Where the incident came from: the names of the home and adapter, or the name of Collie's service unit. */
  source: string;
}

/** The placeholder verdict code of an incident that holds only chosen tasks, and so has no real verdict. */
export const TASKS_ONLY_VERDICT_CODE = "task";

export function getProblemStatus({ kind, evidence, ending }: Incident): ProblemStatus {
  const problem = kind === "hermit" ? evidence.problem : null;
  const hasFault = kind === "hermit" ? problem !== null : evidence.verdict.severity !== "info";
  return {
    state: ending ? "resolved" : problem?.severity ? "open" : hasFault ? "unknown" : null,
    since: ending?.since ?? problem?.since ?? null,
    until: ending?.at ?? null,
    mayBeShorter: (ending ?? problem)?.mayBeShorter ?? false,
  };
}

type HeadingLabels = Pick<IncidentHeading, "code" | "headline" | "problem" | "outcome" | "source">;

function hermitHeadingLabels({ tasksOnly, tasks, verdict, problem, home, adapter }: HermitEvidence): HeadingLabels {
  const task = tasksOnly ? tasks[0]?.exchange : undefined;
  return {
    code: tasksOnly ? TASKS_ONLY_VERDICT_CODE : verdictLabel(verdict),
    headline: task?.request.text ?? verdict.headline,
    problem: problem?.title ?? null,
    outcome: task?.outcome ?? null,
    source: `${home.split("/").at(-1)} · ${task?.channel ?? adapter}`,
  };
}

function incidentHeadingLabels({ kind, evidence }: Incident): HeadingLabels {
  if (kind === "hermit") return hermitHeadingLabels(evidence);
  const { severity, code, text: headline } = evidence.verdict;
  const source = evidence.folders.unit;
  return { code: severity === "info" ? code : severity, headline, problem: null, outcome: null, source };
}

const shortenPhrase = (phrase: StoredPhrase): StoredPhrase =>
  typeof phrase === "string"
    ? oneLine(phrase, 300)
    : mapPhraseTextAndQuotations(phrase, String, ({ kind, text }) => ({ kind, text }));

export function toListHeading(incident: Incident): IncidentHeading {
  const { kind, capturedAt, title, demo, imported, tracking } = incident;
  const { headline, problem, ...named } = incidentHeadingLabels(incident);
  return {
    ...{ kind, capturedAt, demo, imported, tracking, ...named, ...getProblemStatus(incident) },
    ...{ title: oneLine(title, 300), headline: shortenPhrase(headline), problem: problem && shortenPhrase(problem) },
  };
}

export const translateVerdictName = ({ kind, code }: Pick<IncidentHeading, "kind" | "code">, t: Translator): string =>
  code === TASKS_ONLY_VERDICT_CODE ? t("column.task") : t.word(kind === "hermit" ? "verdict" : "collie.headline", code);

export function incidentTitle(incident: Incident, t: Translator): string {
  const { kind, evidence, title } = incident;
  const { code, headline, source } = incidentHeadingLabels(incident);
  const isRequest =
    code === TASKS_ONLY_VERDICT_CODE &&
    headline !== WITHHELD_PLACEHOLDERS.leftOut &&
    headline !== t("incidents.leftOut");
  const problem = kind === "hermit" && evidence.problem?.severity ? evidence.problem.title : "";
  return (
    oneLine(title, 300) ||
    (isRequest ? oneLine(translateStoredPhrase(headline, t), 80) : oneLine(translateStoredPhrase(problem, t), 200)) ||
    `${translateVerdictName({ kind, code }, t)} · ${source} · ${t.date(evidence.now)}`
  );
}
