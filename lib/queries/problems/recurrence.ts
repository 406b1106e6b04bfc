// Finds earlier occurrences of the problem that the verdict reports.
import { DAY } from "@/lib/base/durations";
import { links } from "@/lib/base/links";
import { valueOr } from "@/lib/base/source";
import { type Occurrence, problemIdFor } from "@/lib/diagnosis/history/occurrence";
import type { CurrentHomeState } from "@/lib/diagnosis/history/present";
import { needsAttention, type Problem } from "@/lib/diagnosis/problems/problem";
import type { Home } from "@/lib/hermit/homes";
import { durationPhraseValue, say, timePhraseValue } from "@/lib/i18n/phrase";
import { type PhraseTranslationContext, translatePhrase } from "@/lib/i18n/word";
import { readProblemNotes } from "@/lib/store/problem-notes";
import { DEFAULT_HISTORY_DAYS, readProblemOccurrences } from "./history";

/**
 * How many past tasks are scanned, and how many are read in detail, to find earlier occurrences of the verdict's
 * problem. The limits are lower than those of the `/problems` page, because the verdict must appear quickly.
 */
const RECURRENCE_TASK_LIMITS = { tasks: 2000, inFull: 300 };

export interface ProblemRecurrence {
  /** The URL of the problem's page. */
  href: string;
  /** The problem's earlier occurrences. Null if none is known in the 30 days before it began. */
  earlier: { count: number; since: string; text: string; href: string } | null;
  /** The operator's note on what fixed the problem. */
  fix: string | null;
}

function wordEarlierOccurrences(
  earlier: Occurrence[],
  current: Occurrence,
  isCut: boolean,
  reader: PhraseTranslationContext,
): ProblemRecurrence["earlier"] {
  const last = earlier.at(-1);
  if (!last) return null;
  const inWeek = earlier.filter(({ since }) => since > reader.now - 7 * DAY);
  const [counted, days] =
    inWeek.length > 0
      ? [inWeek, 7]
      : [earlier, Math.max(DEFAULT_HISTORY_DAYS, Math.ceil((reader.now - (earlier[0] as Occurrence).since) / DAY))];
  const { since, until, mayBeShorter } = last;
  const sentences = [
    say("recurrence.count", { count: counted.length + 1, kind: current.kind, days, isCut }),
    until === null
      ? say("recurrence.unresolved", { time: timePhraseValue(since) })
      : say("recurrence.last", {
          time: timePhraseValue(since),
          length: durationPhraseValue(until - since),
          mayBeShorter,
        }),
  ];
  return {
    count: earlier.length,
    since: new Date(since).toISOString(),
    text: translatePhrase(sentences, reader),
    href: links.problem(current.problemId, since),
  };
}

/** Reads the history of the verdict's problem. Returns null unless that problem needs attention. */
export function readRecurrence(
  home: Home,
  now: CurrentHomeState,
  lead: Problem | undefined,
  reader: PhraseTranslationContext,
): ProblemRecurrence | null {
  if (!lead || !needsAttention(lead) || lead.code === "cannot-verify") return null;
  const range = { from: Math.min(lead.since ?? reader.now, reader.now) - DEFAULT_HISTORY_DAYS * DAY, to: reader.now };
  const isInLedger = lead.subject.kind !== "service" && lead.subject.kind !== "part";
  const { occurrences, gaps } = readProblemOccurrences(home, now, range, isInLedger ? RECURRENCE_TASK_LIMITS : null);
  const open = occurrences.filter(({ state }) => state);
  const current =
    open.findLast(({ problemId }) => problemId === problemIdFor(lead.fingerprint)) ??
    open.findLast(({ key, code }) => key === lead.key && code === lead.code);
  if (!current) return null;
  const { problemId, since } = current;
  const earlier = occurrences.filter((one) => one.problemId === problemId && one.since < since);
  return {
    href: links.problem(problemId),
    earlier: wordEarlierOccurrences(earlier, current, gaps.length > 0, reader),
    fix: valueOr(readProblemNotes(home), []).find((note) => note.problemId === problemId)?.text ?? null,
  };
}
