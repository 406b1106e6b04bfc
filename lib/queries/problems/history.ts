// Lists the occurrences of a home's problems in a period, merging Hermit's records, the store and the current
// diagnosis.
import { isPresent } from "@/lib/base/collections";
import { DAY } from "@/lib/base/durations";
import { valueOr } from "@/lib/base/source";
import { summarizeError } from "@/lib/diagnosis/errors";
import { mergeOccurrences } from "@/lib/diagnosis/history/merge";
import type { Occurrence, ProblemHeading } from "@/lib/diagnosis/history/occurrence";
import { findPastRequestProblems } from "@/lib/diagnosis/history/past-requests";
import { findPastServiceExitProblems } from "@/lib/diagnosis/history/past-runs";
import { type CurrentHomeState, updateOccurrences } from "@/lib/diagnosis/history/present";
import { PROBLEM_EXPIRY_AGE } from "@/lib/diagnosis/problems/find";
import type { Home } from "@/lib/hermit/homes";
import { LEDGER_PATH } from "@/lib/hermit/layout";
import { type Phrase, say } from "@/lib/i18n/phrase";
import type { PhraseTranslationContext } from "@/lib/i18n/word";
import { readOccurrences } from "@/lib/store/occurrences";
import { formatProblemTitle } from "../diagnosis/word-diagnosis";
import { readPastTasksAndJobRuns, type TaskReadLimits } from "./past-work";

export const DEFAULT_HISTORY_DAYS = 30;
const HISTORY_TASK_LIMITS: TaskReadLimits = { tasks: 20_000, inFull: 2000 };

export interface TimeRange {
  from: number;
  to: number;
}

export interface ProblemHistory {
  /** Oldest first. */
  occurrences: Occurrence[];
  /** Reasons why some occurrences may be missing. */
  gaps: Phrase[];
}

const startOfUtcDay = (at: number): number => Math.floor(at / DAY) * DAY;

/**
 * Lists the occurrences of problems in a time range. `limits` caps how many past tasks are read from the ledger to find
 * failed requests; pass null to skip that search.
 */
export function readProblemOccurrences(
  home: Home,
  now: CurrentHomeState,
  { from, to }: TimeRange,
  limits: TaskReadLimits | null = HISTORY_TASK_LIMITS,
): ProblemHistory {
  const { cases } = now;
  const [{ ledger, work: source, now: time }] = cases;
  // Read a margin on both sides of the period. Otherwise an occurrence that began before the period, or ended after it,
  // could get different times and a different status depending on the period requested.
  const around = { from: startOfUtcDay(from) - DAY, to: startOfUtcDay(to) + DAY + PROBLEM_EXPIRY_AGE };
  const stored = readOccurrences(home, around.from);
  const work = limits && ledger ? readPastTasksAndJobRuns(home, cases, around, limits) : null;
  const read = work && valueOr(work, null);
  const seen = updateOccurrences(
    valueOr(stored, []).filter(({ since }) => since <= time),
    now,
  );
  const past = [
    ...cases.flatMap((c) => findPastServiceExitProblems(c, around.from)),
    ...(read ? findPastRequestProblems(read, cases) : []),
  ];
  const isInPeriod = ({ since, state, lastAt, until }: Occurrence): boolean =>
    since <= to && (state ? time : (until ?? lastAt)) >= from;
  const failed = [source, work].find((one) => one?.state === "unreadable");
  return {
    occurrences: mergeOccurrences(seen, past).filter(isInPeriod),
    gaps: [
      failed?.state === "unreadable" && say("source.unreadable", { file: LEDGER_PATH, cause: failed.cause }),
      source.state === "empty" && say("source.ledgerEmpty", { file: LEDGER_PATH }),
      stored.state === "unreadable" && say("source.unreadable", { file: "console.db", cause: stored.cause }),
      read?.cut && say("history.cut"),
      ...cases.map(({ history, files }) => {
        if (history.state === "unreadable")
          return say("source.unreadable", { file: files.history, cause: history.cause });
        const { cut, records = [] } = valueOr(history, null) ?? {};
        return cut && (records[0]?.at ?? 0) > from && say("timeline.gap.file", { file: files.history });
      }),
    ].filter(isPresent),
  };
}

/**
 * Formats a problem's title that was saved in the console's database, perhaps by an older release. If the title's
 * message key or parameters are no longer valid, builds a title from the problem's code instead.
 */
export function formatStoredProblemTitle(
  { code, title, error }: ProblemHeading,
  reader: PhraseTranslationContext,
): string {
  try {
    return formatProblemTitle({ title }, reader);
  } catch {
    const name = say("problem.quoted", { text: reader.t.word("verdict", code) });
    const reason = error && { ...error, quote: summarizeError(error.quote).quote };
    return formatProblemTitle({ title: reason ? say("problem.because", { title: name, reason }) : name }, reader);
  }
}
