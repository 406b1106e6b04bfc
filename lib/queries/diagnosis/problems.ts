// Formats a home's problems in the user's language, and sorts them into the lists that pages show.

import { resolveSymlinksIfPossible } from "@/lib/base/files";
import type { Certainty, Citation, NextStep } from "@/lib/base/findings";
import { sha256 } from "@/lib/base/hash";
import { withQuery } from "@/lib/base/links";
import { oneLine } from "@/lib/base/text";
import type { UntranslatedDiagnosis } from "@/lib/diagnosis/judge";
import {
  needsAttention,
  type Problem,
  type ProblemSeverity,
  type ProblemSubject,
} from "@/lib/diagnosis/problems/problem";
import type { Home } from "@/lib/hermit/homes";
import { say } from "@/lib/i18n/phrase";
import { type PhraseTranslationContext, translatePhrase } from "@/lib/i18n/word";
import { createChatNameLookup } from "../chat-names";
import { formatCitations, formatNextStep, formatProblemTitle, formatProblemTitleAndDetail } from "./word-diagnosis";

const MAX_PROBLEM_TEXT_LENGTH = 590;

export interface WordedProblem {
  /** The problem's id, which does not change while the problem is open. */
  id: string;
  code: string;
  severity: ProblemSeverity;
  certainty: Certainty;
  home: string;
  adapter: string | null;
  since: string | null;
  until: string | null;
  title: string;
  detail: string;
  /** The title and the detail together. */
  text: string;
  /** The original error text. Null if there is none, or if the problem's detail already shows all of it. */
  error: string | null;
  subject: ProblemSubject;
  nextSteps: NextStep[];
  evidence: Citation[];
  /** The id of the problem that caused this one, if any. */
  under: string | null;
  /** A version string that changes when the problem gets new evidence. */
  revision: string;
}

export const shortDigest = (text: string): string => sha256(text).slice(0, 12);

export const problemId = (home: Home, key: string): string =>
  `item_${shortDigest(`${resolveSymlinksIfPossible(home.path)} ${key}`)}`;

const toIsoTime = (at: number | null): string | null => (at === null ? null : new Date(at).toISOString());

export function wordProblem(problem: Problem, home: Home, reader: PhraseTranslationContext): WordedProblem {
  const { key, code, severity, certainty, adapter, subject, cause } = problem;
  // Links name their home and adapter, because problems of several homes and services can be listed together.
  const placed = (href: string): string => withQuery(href, { home: home.name, adapter });
  const detail = translatePhrase(problem.detail, reader);
  const error = problem.error && translatePhrase(say("problem.quoted", { text: problem.error }), reader);
  return {
    ...{ id: problemId(home, key), code, severity, certainty, home: home.path, adapter },
    ...{
      since: toIsoTime(problem.since),
      until: toIsoTime(problem.until),
      title: formatProblemTitle(problem, reader),
      detail,
    },
    text: oneLine(formatProblemTitleAndDetail(problem, reader), MAX_PROBLEM_TEXT_LENGTH),
    error: error && !formatProblemTitleAndDetail(problem, reader).includes(error) ? error : null,
    subject: subject.kind === "chat" ? { ...subject, name: createChatNameLookup(home)(subject.id) } : subject,
    nextSteps: problem.steps
      .map((step) => formatNextStep(step, reader))
      .map((step) => ({ ...step, href: step.href && placed(step.href) })),
    evidence: formatCitations(problem.evidence, reader).map((cited) => ({ ...cited, href: placed(cited.href) })),
    under: cause && problemId(home, cause),
    revision: shortDigest(problem.revision),
  };
}

/** A service's problems, sorted into the lists that a page shows beside the verdict. */
export interface ProblemLists<T = WordedProblem> {
  /** The problem that the verdict reports. */
  lead: T | null;
  /** The other problems that need attention, including those caused by `lead`. */
  open: T[];
  dismissed: T[];
  notes: T[];
}

export function partitionProblems({ problems, verdict, adapter }: UntranslatedDiagnosis): ProblemLists<Problem> {
  const isInVerdict = (problem: Problem): boolean =>
    problem.key === verdict.lead ||
    problem.partOf !== null ||
    (problem.role === "doubt" && problem.adapter === adapter);
  const rest = problems.filter((problem) => !isInVerdict(problem));
  return {
    lead: problems.find(({ key }) => key === verdict.lead) ?? null,
    open: rest.filter((problem) => needsAttention(problem) && !problem.dismissed),
    dismissed: problems.filter((problem) => needsAttention(problem) && problem.dismissed),
    notes: rest.filter((problem) => !needsAttention(problem) && (problem.adapter ?? adapter) === adapter),
  };
}

/** Counts the problems that need attention. One that is caused by another open problem is not counted again. */
export function countProblemsNeedingAttention(judgement: UntranslatedDiagnosis): number {
  const { lead, open } = partitionProblems(judgement);
  const told = lead && needsAttention(lead) && !lead.dismissed ? [lead, ...open] : open;
  return told.filter((problem) => problem === lead || !told.some(({ key }) => key === problem.cause)).length;
}

export function wordProblemLists(
  judgement: UntranslatedDiagnosis,
  home: Home,
  reader: PhraseTranslationContext,
): ProblemLists {
  const { lead, open, dismissed, notes } = partitionProblems(judgement);
  const worded = (problem: Problem): WordedProblem => wordProblem(problem, home, reader);
  return {
    lead: lead && worded(lead),
    open: open.map(worded),
    dismissed: dismissed.map(worded),
    notes: notes.map(worded),
  };
}
