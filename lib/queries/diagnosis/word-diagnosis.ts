// Translates a judgement into the user's language and adds links. The result is the JSON of `diagnose` and
// `/api/diagnosis`.

import type { Citation, Finding, NextStep } from "@/lib/base/findings";
import { links } from "@/lib/base/links";
import { oneLine } from "@/lib/base/text";
import type { DatedSettingChange } from "@/lib/diagnosis/changes/differences";
import type { EvidenceRef } from "@/lib/diagnosis/cite";
import type { Judgement, Reply } from "@/lib/diagnosis/judge";
import type { CitedStatement, EvidenceCategory } from "@/lib/diagnosis/perspectives";
import type { SentMessageFinding } from "@/lib/diagnosis/probe";
import type { Problem } from "@/lib/diagnosis/problems/problem";
import type { RemedyStep, UnwordedVerdict } from "@/lib/diagnosis/verdict";
import { LEDGER_PATH } from "@/lib/hermit/layout";
import type { OperatorStatedProcessState } from "@/lib/hermit/processes/evidence";
import { say } from "@/lib/i18n/phrase";
import type { MessageKey } from "@/lib/i18n/translator";
import { type WordingContext, wordPhrase, wordPhrasesInOrder } from "@/lib/i18n/word";

export interface Verdict extends Omit<UnwordedVerdict, "headline" | "detail" | "evidence" | "lead"> {
  headline: string;
  detail: string;
  /** The headline and the detail together. */
  summary: string;
  evidence: Citation[];
}

export type StatementsByPerspective = Record<
  EvidenceCategory,
  (Pick<CitedStatement, "tone" | "certainty"> & { text: string; href: string })[]
>;

export interface WordedChange extends Pick<DatedSettingChange, "what" | "from" | "to"> {
  at: string;
  text: string;
}

export interface Diagnosis extends Pick<Judgement, "home" | "adapter" | "process" | "socket" | "lastTask"> {
  now: string;
  verdict: Verdict;
  readings: Record<OperatorStatedProcessState, Verdict> | null;
  nextSteps: NextStep[];
  changes: WordedChange[];
  lastReply: Reply | null;
  lastDeliveredReply: Reply | null;
  perspectives: StatementsByPerspective;
  findings: Finding[];
}

const citedFileLabelKey = (file: string): MessageKey =>
  file === LEDGER_PATH ? "cite.database" : /^logs\/$|\.(log|out)$/.test(file) ? "cite.logs" : "cite.files";

export function wordCitation(cited: EvidenceRef, { t, chatName }: WordingContext): Citation {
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
export function wordCitations(cited: EvidenceRef[], reader: WordingContext): Citation[] {
  const worded = cited.map((one) => wordCitation(one, reader));
  const distinct = [...new Map(worded.map((citation) => [citation.label, citation])).values()];
  return distinct.map((citation, index) => {
    const { name } = citation;
    const before = distinct.slice(0, index).filter((other) => other.name === name).length;
    if (!name || before === 0) return citation;
    const key = name === reader.t("cite.task") ? "cite.anotherTask" : "cite.another";
    return { ...citation, name: reader.t(key, { name, n: before + 1 }) };
  });
}

export function wordVerdict({ lead: _, ...ruling }: UnwordedVerdict, reader: WordingContext): Verdict {
  const [headline = "", detail = ""] = wordPhrasesInOrder([[ruling.headline], ruling.detail], reader);
  const evidence = wordCitations(ruling.evidence, reader);
  return { ...ruling, headline, detail, evidence, summary: reader.t.sentences(headline, detail) };
}

export const wordFinding = (found: SentMessageFinding, reader: WordingContext): Finding => ({
  ...found,
  text: wordPhrase(found.text, reader),
  evidence: wordCitations(found.evidence, reader),
});

const TITLE_LIMIT = 99;

export const wordTitle = ({ title }: Pick<Problem, "title">, reader: WordingContext): string =>
  oneLine(wordPhrase([title], reader), TITLE_LIMIT);

/** A problem's title and detail as one text. */
export const wordProblemText = ({ title, detail }: Problem, reader: WordingContext): string =>
  wordPhrase([say("problem.sentence", { title }), detail], reader);

const FINDING_SEVERITIES = { down: "error", owed: "warning", risk: "warning", note: "info" } as const;

/**
 * Formats the problems of this service, and of the home as a whole, as findings. A problem about whether the service is
 * running is left out, because the verdict already reports it.
 */
const wordFindings = ({ problems, adapter }: Judgement, reader: WordingContext): Finding[] =>
  problems
    .filter((problem) => (problem.adapter ?? adapter) === adapter && problem.role !== "state")
    .map((problem) => ({
      code: problem.findingCode,
      severity: FINDING_SEVERITIES[problem.severity],
      certainty: problem.certainty,
      text: wordProblemText(problem, reader),
      evidence: wordCitations(problem.evidence, reader),
    }));

export const wordStep = ({ text, command, at }: RemedyStep, reader: WordingContext): NextStep => ({
  text: wordPhrase(text, reader),
  command,
  href: at && wordCitation(at, reader).href,
});

export const wordStatements = (
  statements: CitedStatement[],
  reader: WordingContext,
): StatementsByPerspective[EvidenceCategory] =>
  statements.map(({ text, source, ...rest }) => ({
    text: wordPhrase(text, reader),
    ...rest,
    href: wordCitation(source, reader).href,
  }));

const wordChange = ({ at, what, from, to, text }: DatedSettingChange, reader: WordingContext): WordedChange => ({
  at: new Date(at).toISOString(),
  ...{ what, from, to },
  text: wordPhrase([text], reader),
});

export function wordDiagnosis(judgement: Judgement, reader: WordingContext): Diagnosis {
  const { others: _others, problems: _problems, ...own } = judgement;
  const { now, verdict, readings, nextSteps, perspectives } = own;
  return {
    ...own,
    now: new Date(now).toISOString(),
    verdict: wordVerdict(verdict, reader),
    readings: readings && { dead: wordVerdict(readings.dead, reader), alive: wordVerdict(readings.alive, reader) },
    nextSteps: nextSteps.map((step) => wordStep(step, reader)),
    changes: own.changes.map((change) => wordChange(change, reader)),
    perspectives: {
      process: wordStatements(perspectives.process, reader),
      lifecycle: wordStatements(perspectives.lifecycle, reader),
      work: wordStatements(perspectives.work, reader),
    },
    findings: wordFindings(judgement, reader),
  };
}
