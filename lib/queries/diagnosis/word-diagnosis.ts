// Translates a judgement into the user's language and adds links. The result is the JSON of `diagnose` and
// `/api/diagnosis`.

import type { Citation, Finding, NextStep } from "@/lib/base/findings";
import { links } from "@/lib/base/links";
import { oneLine } from "@/lib/base/text";
import type { DatedSettingChange } from "@/lib/diagnosis/changes/differences";
import type { EvidenceRef } from "@/lib/diagnosis/cite";
import type { BotReplySummary, UntranslatedDiagnosis } from "@/lib/diagnosis/judge";
import type { CitedStatement, EvidenceCategory } from "@/lib/diagnosis/perspectives";
import type { SentMessageFinding } from "@/lib/diagnosis/probe";
import type { Problem } from "@/lib/diagnosis/problems/problem";
import type { RemedyStep, UntranslatedVerdict } from "@/lib/diagnosis/verdict";
import { LEDGER_PATH } from "@/lib/hermit/layout";
import type { OperatorStatedProcessState } from "@/lib/hermit/processes/evidence";
import { say } from "@/lib/i18n/phrase";
import type { MessageKey } from "@/lib/i18n/translator";
import { type PhraseTranslationContext, translatePhrase, translatePhrasesInOrder } from "@/lib/i18n/word";

export interface Verdict extends Omit<UntranslatedVerdict, "headline" | "detail" | "evidence" | "lead"> {
  headline: string;
  detail: string;
  /** The headline and the detail together. */
  summary: string;
  evidence: Citation[];
}

export type StatementsByEvidenceCategory = Record<
  EvidenceCategory,
  (Pick<CitedStatement, "tone" | "certainty"> & { text: string; href: string })[]
>;

export interface WordedSettingChange extends Pick<DatedSettingChange, "what" | "from" | "to"> {
  at: string;
  text: string;
}

export interface Diagnosis extends Pick<UntranslatedDiagnosis, "home" | "adapter" | "process" | "socket" | "lastTask"> {
  now: string;
  verdict: Verdict;
  readings: Record<OperatorStatedProcessState, Verdict> | null;
  nextSteps: NextStep[];
  changes: WordedSettingChange[];
  lastReply: BotReplySummary | null;
  lastDeliveredReply: BotReplySummary | null;
  perspectives: StatementsByEvidenceCategory;
  findings: Finding[];
}

const citedFileLabelKey = (file: string): MessageKey =>
  file === LEDGER_PATH ? "cite.database" : /^logs\/$|\.(log|out)$/.test(file) ? "cite.logs" : "cite.files";

export function formatCitation(cited: EvidenceRef, { t, chatName }: PhraseTranslationContext): Citation {
  switch (cited.kind) {
    case "status":
    case "exits":
      return { label: cited.file, name: t(`cite.${cited.kind}`), href: links[cited.kind] };
    case "source":
      return { label: cited.file, name: t(citedFileLabelKey(cited.file)), href: links.sources };
    case "process":
      return { label: t(cited.stated ? "cite.stated" : "cite.processTable"), href: links.process };
    case "line":
      return {
        label: `logs/${cited.heldIn}${cited.number === null ? "" : `:${cited.number}`}`,
        name: t("cite.line", { number: String(cited.number ?? "none") }),
        href: links.log(cited.file, cited.offset),
      };
    case "task":
      return { label: cited.id, name: t("cite.task"), href: links.task(cited.id) };
    case "incident":
      return { label: cited.id, href: links.incident(cited.id) };
    case "chat":
      return { label: chatName?.(cited.id) ?? cited.id, href: `${links.conversation(cited.id)}#latest` };
    case "job":
      return { label: cited.name, href: links.job(cited.id) };
    case "timeline":
      return { label: t("cite.timeline"), href: links.around(cited.at) };
    case "observations":
      return { label: t("cite.observations"), href: links.observations };
    case "tasks":
      return { label: t("nav.tasks"), href: links.tasks };
    case "secrets":
      return { label: t("audit.secrets"), href: links.secrets };
    case "message-check":
      return { label: t("probe.title"), href: links.probe };
  }
}

/** Formats citations and removes duplicates. Different citations with the same name are numbered. */
export function formatCitations(cited: EvidenceRef[], reader: PhraseTranslationContext): Citation[] {
  const worded = cited.map((one) => formatCitation(one, reader));
  const distinct = [...new Map(worded.map((citation) => [citation.label, citation])).values()];
  return distinct.map((citation, index) => {
    const { name } = citation;
    const before = distinct.slice(0, index).filter((other) => other.name === name).length;
    if (!name || before === 0) return citation;
    const key = name === reader.t("cite.task") ? "cite.anotherTask" : "cite.another";
    return { ...citation, name: reader.t(key, { name, n: before + 1 }) };
  });
}

export function formatVerdict({ lead: _, ...ruling }: UntranslatedVerdict, reader: PhraseTranslationContext): Verdict {
  const [headline = "", detail = ""] = translatePhrasesInOrder([[ruling.headline], ruling.detail], reader);
  const evidence = formatCitations(ruling.evidence, reader);
  return { ...ruling, headline, detail, evidence, summary: reader.t.sentences(headline, detail) };
}

export const formatSentMessageFinding = (found: SentMessageFinding, reader: PhraseTranslationContext): Finding => ({
  ...found,
  text: translatePhrase(found.text, reader),
  evidence: formatCitations(found.evidence, reader),
});

const MAX_PROBLEM_TITLE_LENGTH = 99;

export const formatProblemTitle = ({ title }: Pick<Problem, "title">, reader: PhraseTranslationContext): string =>
  oneLine(translatePhrase([title], reader), MAX_PROBLEM_TITLE_LENGTH);

/** A problem's title and detail as one text. */
export const formatProblemTitleAndDetail = ({ title, detail }: Problem, reader: PhraseTranslationContext): string =>
  translatePhrase([say("problem.sentence", { title }), detail], reader);

const FINDING_SEVERITIES = { down: "error", owed: "warning", risk: "warning", note: "info" } as const;

/**
 * Formats the problems of this service, and of the home as a whole, as findings. A problem about whether the service is
 * running is left out, because the verdict already reports it.
 */
const formatProblemsAsFindings = (
  { problems, adapter }: UntranslatedDiagnosis,
  reader: PhraseTranslationContext,
): Finding[] =>
  problems
    .filter((problem) => (problem.adapter ?? adapter) === adapter && problem.role !== "state")
    .map((problem) => ({
      code: problem.findingCode,
      severity: FINDING_SEVERITIES[problem.severity],
      certainty: problem.certainty,
      text: formatProblemTitleAndDetail(problem, reader),
      evidence: formatCitations(problem.evidence, reader),
    }));

export const formatNextStep = ({ text, command, at }: RemedyStep, reader: PhraseTranslationContext): NextStep => ({
  text: translatePhrase(text, reader),
  command,
  href: at && formatCitation(at, reader).href,
});

export const formatCitedStatements = (
  statements: CitedStatement[],
  reader: PhraseTranslationContext,
): StatementsByEvidenceCategory[EvidenceCategory] =>
  statements.map(({ text, source, ...rest }) => ({
    text: translatePhrase(text, reader),
    ...rest,
    href: formatCitation(source, reader).href,
  }));

const formatSettingChange = (
  { at, what, from, to, text }: DatedSettingChange,
  reader: PhraseTranslationContext,
): WordedSettingChange => ({
  at: new Date(at).toISOString(),
  ...{ what, from, to },
  text: translatePhrase([text], reader),
});

export function wordDiagnosis(judgement: UntranslatedDiagnosis, reader: PhraseTranslationContext): Diagnosis {
  const { others: _others, problems: _problems, ...own } = judgement;
  const { now, verdict, readings, nextSteps, perspectives } = own;
  return {
    ...own,
    now: new Date(now).toISOString(),
    verdict: formatVerdict(verdict, reader),
    readings: readings && { dead: formatVerdict(readings.dead, reader), alive: formatVerdict(readings.alive, reader) },
    nextSteps: nextSteps.map((step) => formatNextStep(step, reader)),
    changes: own.changes.map((change) => formatSettingChange(change, reader)),
    perspectives: {
      process: formatCitedStatements(perspectives.process, reader),
      lifecycle: formatCitedStatements(perspectives.lifecycle, reader),
      work: formatCitedStatements(perspectives.work, reader),
    },
    findings: formatProblemsAsFindings(judgement, reader),
  };
}
