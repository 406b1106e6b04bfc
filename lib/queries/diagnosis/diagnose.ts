import { buildHomeCases, type Case } from "@/lib/diagnosis/case";
import { judge, type UntranslatedDiagnosis } from "@/lib/diagnosis/judge";
import type { ServiceScope } from "@/lib/hermit/scope";
import type { PhraseTranslationContext } from "@/lib/i18n/word";
import { createWordingContextForHome } from "../chat-names";
import { type ProblemRecurrence, readRecurrence } from "../problems/recurrence";
import { readEvidence } from "./read-evidence";
import { type Diagnosis, wordDiagnosis } from "./word-diagnosis";

export interface DiagnosisWithHistory extends Diagnosis {
  /** Earlier occurrences of the problem that the verdict reports. */
  recurrence: ProblemRecurrence | null;
}

interface DiagnosisWithCases {
  cases: [Case, ...Case[]];
  judgement: UntranslatedDiagnosis;
  reader: PhraseTranslationContext;
  diagnosis: DiagnosisWithHistory;
}

/** Reads a home, judges it and formats the diagnosis. Also returns the intermediate results. */
export function diagnoseHomeWithCases(scope: ServiceScope): DiagnosisWithCases {
  const evidence = readEvidence(scope);
  const cases = buildHomeCases(evidence);
  const judgement = judge(evidence, cases);
  const reader = createWordingContextForHome(scope.home, scope);
  const { problems, verdict } = judgement;
  const lead = problems.find(({ key }) => key === verdict.lead);
  const recurrence = readRecurrence(scope.home, { cases, problems }, lead, reader);
  return { cases, judgement, reader, diagnosis: { ...wordDiagnosis(judgement, reader), recurrence } };
}

export const diagnoseHome = (scope: ServiceScope): DiagnosisWithHistory => diagnoseHomeWithCases(scope).diagnosis;
