// Reads the page of a single problem: each time that it occurred, and the operator's note on what fixed it.
import { DAY } from "@/lib/base/durations";
import type { NextStep } from "@/lib/base/findings";
import { valueOr } from "@/lib/base/source";
import { oneLine } from "@/lib/base/text";
import { findSettingChangesBeforeProblem } from "@/lib/diagnosis/changes/coincidence";
import { formatErrorForDisplay } from "@/lib/diagnosis/errors";
import { findIncidentForOccurrence } from "@/lib/diagnosis/history/kept-incident";
import { type Occurrence, problemIdFor } from "@/lib/diagnosis/history/occurrence";
import { needsAttention } from "@/lib/diagnosis/problems/problem";
import { readLedger } from "@/lib/hermit/ledger/open";
import { getTasksById } from "@/lib/hermit/ledger/tasks";
import { withoutMarkup } from "@/lib/hermit/markup";
import type { ServiceScope } from "@/lib/hermit/scope";
import { Failure } from "@/lib/i18n/failure";
import { translatePhrase } from "@/lib/i18n/word";
import { readSavedIncidentSummaries } from "@/lib/store/kept-incidents";
import { MAX_PROBLEM_NOTE_LENGTH, readProblemNotes, writeProblemNote } from "@/lib/store/problem-notes";
import { wordProblem } from "../diagnosis/problems";
import { formatStoredProblemTitle } from "./history";
import { createHeadingMasker } from "./mask";
import {
  nameAffectedChatsAndJobs,
  type OccurrencesByProblem,
  type PeriodQuery,
  type ProblemChartPeriod,
  type ProblemHistoryStatus,
  type ProblemSummary,
  readOccurrencesByProblem,
  statusOfOccurrence,
} from "./problems";

const OCCURRENCES_PER_PAGE = 20;
const ITEMS_SHOWN_PER_OCCURRENCE = { tasks: 20, affected: 10 };

export interface ListedOccurrence extends Pick<Occurrence, "since" | "lastAt" | "until" | "mayBeShorter"> {
  status: ProblemHistoryStatus;
  title: string;
  error: string | null;
  affected: ProblemSummary["affected"];
  affectedCount: number;
  /** The affected tasks, newest first. `request` is null for a task that is no longer in the ledger. */
  tasks: { id: string; at: number | null; request: string | null }[];
  taskCount: number;
  incidentId: string | null;
}

export interface ProblemPage extends ProblemChartPeriod {
  id: string;
  title: string;
  /** The problem's summary. Null if the problem did not occur in the period. */
  summary: ProblemSummary | null;
  /** An explanation of the problem and the steps to fix it. Null unless the problem needs attention right now. */
  open: { text: string; nextSteps: NextStep[] } | null;
  /** Newest first. */
  occurrences: ListedOccurrence[];
  next: number | null;
  note: { text: string; writtenAt: number } | null;
  noteLimit: number;
}

/**
 * Finds a problem's occurrences in the requested period. If the query gives no period, searches the default one, and
 * then further back if the problem or its note is older, so that old links to the problem still work.
 */
function findProblemOccurrences(
  scope: ServiceScope,
  id: string,
  query: PeriodQuery,
): { grouped: OccurrencesByProblem; own: Occurrence[] } {
  const note = valueOr(readProblemNotes(scope.home), []).find(({ problemId }) => problemId === id);
  const read = (period: PeriodQuery): ReturnType<typeof findProblemOccurrences> => {
    const grouped = readOccurrencesByProblem(scope, period);
    return { grouped, own: grouped.byProblem.get(id) ?? [] };
  };
  const { from, to, days } = query;
  if ((from ?? to ?? days) !== undefined) return read(query);
  const recent = read({});
  const notedFrom = (note?.writtenAt ?? Infinity) - 7 * DAY;
  if (notedFrom < Date.parse(recent.grouped.period.from)) return read({ from: notedFrom });
  return recent.own.length > 0 ? recent : read({ days: 365 });
}

function describeOngoingProblem(
  { home }: ServiceScope,
  id: string,
  { now: { problems, cases }, reader }: OccurrencesByProblem,
): ProblemPage["open"] {
  const problem = problems.find((one) => needsAttention(one) && problemIdFor(one.fingerprint) === id);
  if (!problem) return null;
  const { detail, nextSteps } = wordProblem(problem, home, reader);
  const coincidence = findSettingChangesBeforeProblem(
    problem,
    cases.find(({ adapter }) => adapter === problem.adapter) ?? cases[0],
  );
  return { text: reader.t.sentences(detail, coincidence && translatePhrase(coincidence.sentences, reader)), nextSteps };
}

export function readProblem(scope: ServiceScope, id: string, query: PeriodQuery & { skip?: number }): ProblemPage {
  const { grouped, own } = findProblemOccurrences(scope, id, query);
  const { period, notes, reader, summarise } = grouped;
  const note = notes.find(({ problemId }) => problemId === id);
  const summary = own.length > 0 ? summarise(own) : null;
  const title = summary?.title ?? (note && formatStoredProblemTitle(note.heading, reader));
  if (title === undefined) throw new Failure("not-found", "history.notFound", { id });

  const { skip = 0 } = query;
  const shown = own.toReversed().slice(skip, skip + OCCURRENCES_PER_PAGE);
  const shownTasks = ({ taskIds }: Occurrence): string[] => taskIds.slice(-ITEMS_SHOWN_PER_OCCURRENCE.tasks);
  const rows = readLedger(scope.home, (ledger) => getTasksById(ledger, shown.flatMap(shownTasks)));
  const tasks = new Map(valueOr(rows, []).map((task) => [task.id, task]));
  const listTask = (taskId: string): ListedOccurrence["tasks"][number] => {
    const task = tasks.get(taskId);
    return { id: taskId, at: task?.createdAt ?? null, request: task ? oneLine(withoutMarkup(task.goal), 200) : null };
  };
  const kept = readSavedIncidentSummaries(scope.home);
  const list = (one: Occurrence): ListedOccurrence => ({
    ...{ since: one.since, lastAt: one.lastAt, until: one.until, mayBeShorter: one.mayBeShorter },
    ...{ status: statusOfOccurrence(one), title: formatStoredProblemTitle(one, reader) },
    error: one.error && formatErrorForDisplay(one.error.quote, 400).quote,
    ...{
      affected: nameAffectedChatsAndJobs(one.affected.slice(0, ITEMS_SHOWN_PER_OCCURRENCE.affected), reader),
      affectedCount: one.affected.length,
    },
    tasks: shownTasks(one)
      .map(listTask)
      .sort((a, b) => (b.at ?? 0) - (a.at ?? 0)),
    taskCount: one.taskIds.length,
    incidentId: findIncidentForOccurrence(one, own[own.indexOf(one) + 1], kept, grouped.now.cases)?.incidentId ?? null,
  });
  return {
    ...{ ...period, id, title, summary, occurrences: shown.map(list), noteLimit: MAX_PROBLEM_NOTE_LENGTH },
    open: describeOngoingProblem(scope, id, grouped),
    next: skip + OCCURRENCES_PER_PAGE < own.length ? skip + OCCURRENCES_PER_PAGE : null,
    note: note ? { text: note.text, writtenAt: note.writtenAt } : null,
  };
}

/** Saves the operator's note on what fixed a problem. An empty text removes the note. */
export function saveProblemFixNote(scope: ServiceScope, id: string, text: string, query: PeriodQuery = {}): void {
  const { grouped, own } = findProblemOccurrences(scope, id, query);
  const latest = own.at(-1) ?? grouped.notes.find(({ problemId }) => problemId === id)?.heading;
  if (!latest) throw new Failure("not-found", "history.notFound", { id });
  const heading = createHeadingMasker(scope.home)(latest);
  writeProblemNote(scope.home, { problemId: id, text, writtenAt: scope.now, heading });
}
