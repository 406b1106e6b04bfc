import { buildHomeCases } from "@/lib/diagnosis/case";
import type { HomeEvidence } from "@/lib/diagnosis/evidence";
import type { CurrentHomeState } from "@/lib/diagnosis/history/present";
import { judge } from "@/lib/diagnosis/judge";
import { needsAttention, type Problem } from "@/lib/diagnosis/problems/problem";
import { verdictLabel } from "@/lib/diagnosis/verdict";
import type { Home } from "@/lib/hermit/homes";
import type { ServiceScope } from "@/lib/hermit/scope";
import { explainError, Failure } from "@/lib/i18n/failure";
import type { PhraseTranslationContext } from "@/lib/i18n/word";
import { createWordingContextForHome } from "@/lib/queries/chat-names";
import { countProblemsNeedingAttention, type WordedProblem, wordProblem } from "@/lib/queries/diagnosis/problems";
import { readEvidence } from "@/lib/queries/diagnosis/read-evidence";
import { type Diagnosis, wordDiagnosis } from "@/lib/queries/diagnosis/word-diagnosis";
import { unreadableHomeProblem } from "@/lib/queries/status";

export interface UnresolvedProblemItem extends WordedProblem {
  /**
   * The adapter under which this item is reported. An item about the whole home goes under a running service, if there
   * is one.
   */
  adapter: string;
  dismissed: boolean;
  /** The problem behind this item. Null if the item only reports that the home could not be read. */
  problem: Problem | null;
}

/** The result of reading one service's evidence and diagnosing it. */
export interface ServiceSnapshot {
  /** The verdict's label. If no verdict could be made, it is "gone" for a deleted home, and otherwise "unread". */
  label: string;
  summary: string;
  /** The attention items that are reported under this service. */
  items: UnresolvedProblemItem[];
  /** The number of problems that need attention across the whole home, as shown on this service's overview page. */
  openInHome: number;
  found: { evidence: HomeEvidence; diagnosis: Diagnosis; present: CurrentHomeState } | null;
  /** Returns the summary and items again, with each quotation from the evidence replaced by the result of `quote`. */
  reword(quote: PhraseTranslationContext["quote"]): Pick<ServiceSnapshot, "summary" | "items">;
}

function buildServiceSnapshot(home: Home, evidence: HomeEvidence, { t }: Pick<ServiceScope, "t">): ServiceSnapshot {
  const { adapter, now, others } = evidence;
  const cases = buildHomeCases(evidence);
  const judgement = judge(evidence, cases);
  const reader = createWordingContextForHome(home, { t, now });
  const diagnosis = wordDiagnosis(judgement, reader);
  const services = [evidence, ...others].sort((a, b) => a.adapter.localeCompare(b.adapter));
  const host = (services.find(({ process }) => process.state !== "dead") ?? services[0])?.adapter;
  const wordItems = (quote?: PhraseTranslationContext["quote"]): UnresolvedProblemItem[] =>
    judgement.problems
      .filter((item) => needsAttention(item) && (item.adapter ?? host) === adapter)
      .map((item) => ({
        ...wordProblem(item, home, { ...reader, quote }),
        adapter,
        dismissed: item.dismissed,
        problem: item,
      }));
  return {
    label: verdictLabel(diagnosis.verdict),
    summary: diagnosis.verdict.summary,
    items: wordItems(),
    openInHome: countProblemsNeedingAttention(judgement),
    found: { evidence, diagnosis, present: { cases, problems: judgement.problems } },
    reword: (quote) => ({
      summary: wordDiagnosis(judgement, { ...reader, quote }).verdict.summary,
      items: wordItems(quote),
    }),
  };
}

/**
 * Reads and diagnoses one service. It never throws, so that an unreadable home does not stop others being monitored.
 */
export function takeServiceSnapshot(
  scope: ServiceScope,
  read: (scope: ServiceScope) => HomeEvidence = readEvidence,
): ServiceSnapshot {
  const { home, adapter, t } = scope;
  try {
    return buildServiceSnapshot(home, read(scope), scope);
  } catch (error) {
    const gone = error instanceof Failure && error.kind === "gone";
    const items = [{ ...unreadableHomeProblem(home, adapter, error, t), adapter, dismissed: false, problem: null }];
    const worded = { summary: explainError(error, t), items };
    return {
      label: gone ? "gone" : "unread",
      ...worded,
      openInHome: 1,
      found: null,
      reword: () => worded,
    };
  }
}

/**
 * Rearranges evidence that was read for one adapter into the evidence for another `adapter` of the same home, so that
 * the home need not be read again.
 */
export function evidenceForAdapter(
  adapter: string,
  { others, jobs, leaks, dismissals, ...first }: HomeEvidence,
): HomeEvidence | undefined {
  const all = [first, ...others];
  const own = all.find((evidence) => evidence.adapter === adapter);
  return own && { ...own, others: all.filter((evidence) => evidence !== own), jobs, leaks, dismissals };
}
