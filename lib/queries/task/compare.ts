// Compares a task with another run of the same request or job.
import { diffWordsWithSpace } from "diff";
import { pickRecordedInput, toAction } from "@/lib/actions/assemble";
import { readActionContent } from "@/lib/actions/detail";
import { readCallWindow } from "@/lib/actions/window";
import { isPresent } from "@/lib/base/collections";
import { links } from "@/lib/base/links";
import { excerpt } from "@/lib/base/text";
import { isAnswered, type JudgedTask } from "@/lib/diagnosis/outcomes/request";
import type { Ledger } from "@/lib/hermit/ledger/open";
import { getTasksAroundRow, getTasksById, MAX_TASK_TEXT_LENGTH } from "@/lib/hermit/ledger/tasks";
import { withoutMarkup } from "@/lib/hermit/markup";
import { JOB_CONVERSATION_PREFIX, toJobId } from "@/lib/hermit/schedules/job";
import { Failure } from "@/lib/i18n/failure";
import type { OutcomeJudge } from "../outcomes";
import type { PeopleLookup } from "../people";
import { type MissingModelInputReason, MODEL_INPUT_KINDS, type ModelInputKind, readModelInput } from "./given";

const RUNS_LISTED_BEFORE_AND_AFTER = 10;
const MAX_TOOL_CALLS_COMPARED = 20;
/**
 * When two long texts differ, only an excerpt of each is shown. It is `size` characters long, and starts `before`
 * characters before the first difference.
 */
const DIFF_EXCERPT_LENGTHS = { before: 200, size: 1200 };
const MAX_DIFF_EDIT_DISTANCE = 200;

type ComparableRun = Pick<JudgedTask, "taskId" | "conversationId" | "askedAt" | "outcome">;

interface TranscriptStep {
  part: ModelInputKind | "call" | "output" | "answer";
  /** The call's position in its task, counting from 1. */
  call?: number;
}

export interface ComparedText {
  /**
   * The text, split for highlighting: pieces at even indexes are in both tasks, and those at odd indexes only in this
   * one. Null if Hermit did not record the text, and an empty array if the text was empty.
   */
  pieces: string[] | null;
  href: string | null;
}

export interface ComparedStep extends TranscriptStep {
  state: "same" | "differs" | "unknown";
  own: ComparedText;
  other: ComparedText;
}

export interface TaskComparison {
  /** The other runs of the same request or job, newest first. */
  runs: ComparableRun[];
  other: ComparableRun | null;
  steps: ComparedStep[];
  /** True if part of the model's input was not recorded. */
  hasGaps: boolean;
  /** True if either task made more calls than the comparison's limit. */
  cut: boolean;
}

interface LinkedText {
  /** The text, or null if Hermit did not record it or the record is damaged. */
  text: string | null;
  href: string | null;
}

interface TaskTranscript {
  given: Map<ModelInputKind, LinkedText>;
  calls: { call: LinkedText; output: LinkedText }[];
  answer: LinkedText;
  cut: boolean;
}

/**
 * The kinds of model input to compare. Request-specific kinds come first, since they more likely explain a different
 * result.
 */
const COMPARED_MODEL_INPUT_KINDS: ModelInputKind[] = [
  "request",
  "earlier",
  "recalled",
  "belief",
  "open-task",
  "standing",
  "context-file",
  "summary",
];

const EMPTY_LINKED_TEXT: LinkedText = { text: "", href: null };

const UNKNOWN_INPUT_KINDS_BY_GAP: Record<MissingModelInputReason, readonly ModelInputKind[]> = {
  "no-pack": MODEL_INPUT_KINDS,
  damaged: MODEL_INPUT_KINDS,
  start: ["standing", "context-file"],
  "context-edited": ["context-file"],
  "context-unreadable": ["context-file"],
  summary: ["summary", "open-task"],
};

function readTaskTranscript(ledger: Ledger, task: JudgedTask, people: PeopleLookup): TaskTranscript {
  const { taskId, answer, request } = task;
  const input = readModelInput(ledger, task, people, 0);
  const given = new Map(
    MODEL_INPUT_KINDS.map((kind): [ModelInputKind, LinkedText] => {
      const texts = input.given
        .filter((item) => item.kind === kind)
        .map(({ text, answer }) => (answer ? `${text}\n↳ ${answer}` : text));
      const isHidden = input.gaps.some((gap) => UNKNOWN_INPUT_KINDS_BY_GAP[gap].includes(kind));
      const text = kind === "request" ? request.text : isHidden ? null : texts.sort().join("\n");
      return [kind, { text, href: links.given(taskId) }];
    }),
  );
  const window = readCallWindow(ledger, taskId, 0);
  const calls = window.calls.slice(0, MAX_TOOL_CALLS_COMPARED).map((call) => {
    const action = toAction(ledger, taskId, call);
    const { input, output } = readActionContent(ledger, call, action, MAX_TASK_TEXT_LENGTH);
    const href = links.call(taskId, action.id);
    const streams = [output?.stdout, output?.stderr, output?.result].map((stream) => stream?.text.trimEnd());
    const printed = [...streams, action.exitCode && `[exit ${action.exitCode}]`].filter(Boolean).join("\n");
    const isKept = action.outcome === "not-run" || (output && !output.damage);
    const asked = action.command ?? `${action.tool} ${input?.text ?? ""}`;
    return {
      call: { text: pickRecordedInput(call)?.damage ? null : asked, href },
      output: { text: isKept ? printed : null, href },
    };
  });
  return {
    ...{ given, calls, cut: window.later !== null || window.calls.length > MAX_TOOL_CALLS_COMPARED },
    answer: { text: answer ? (answer.text?.text ?? null) : "", href: links.call(taskId, "answer") },
  };
}

function excerptFromOffset(text: string, from: number): string {
  const { text: shown, cut } = excerpt(text.slice(from).toWellFormed(), DIFF_EXCERPT_LENGTHS.size);
  return `${from > 0 ? "…" : ""}${shown}${cut ? "…" : ""}`;
}

/**
 * Diffs two texts, starting near their first difference. Returns an excerpt of each as an array of pieces, in which the
 * pieces at odd indexes are those that the other text lacks.
 */
function splitAtDifferences(own: string, other: string): [string[], string[]] {
  let shared = 0;
  while (shared < own.length && own[shared] === other[shared]) shared++;
  // Start the excerpt between words, since redaction would not recognise half of a secret.
  const from =
    shared > DIFF_EXCERPT_LENGTHS.size - DIFF_EXCERPT_LENGTHS.before
      ? excerpt(own, shared - DIFF_EXCERPT_LENGTHS.before).text.length
      : 0;
  const [left, right] = [excerptFromOffset(own, from), excerptFromOffset(other, from)];
  const changes = diffWordsWithSpace(left, right, { maxEditLength: MAX_DIFF_EDIT_DISTANCE });
  const inBoth = (changes ?? []).filter(({ added, removed }) => !added && !removed).map(({ value }) => value.trim());
  // Highlight nothing if the two texts have almost nothing in common.
  if (!changes || inBoth.join("").length < Math.min(left.length, right.length) / 4) return [[left], [right]];
  const side = (mine: "added" | "removed", theirs: "added" | "removed"): string[] =>
    changes
      .filter((change) => !change[theirs])
      .flatMap((change) => (change[mine] ? ["", change.value] : [change.value, ""]));
  return [side("removed", "added"), side("added", "removed")];
}

function compareStep(
  step: TranscriptStep,
  own: LinkedText = EMPTY_LINKED_TEXT,
  other: LinkedText = EMPTY_LINKED_TEXT,
): ComparedStep | null {
  if (own.text === "" && other.text === "") return null;
  const state = own.text === null || other.text === null ? "unknown" : own.text === other.text ? "same" : "differs";
  const marked = state === "differs" ? splitAtDifferences(own.text ?? "", other.text ?? "") : [];
  const side = ({ text, href }: LinkedText, pieces?: string[]): ComparedText => ({
    pieces: text === null ? null : text === "" ? [] : (pieces ?? [excerptFromOffset(text, 0)]),
    href,
  });
  return { ...step, state, own: side(own, marked[0]), other: side(other, marked[1]) };
}

function compareTranscripts(own: TaskTranscript, other: TaskTranscript): ComparedStep[] {
  const calls = Array.from({ length: Math.max(own.calls.length, other.calls.length) }, (_, n) =>
    (["call", "output"] as const).map((part) =>
      compareStep({ part, call: n + 1 }, own.calls[n]?.[part], other.calls[n]?.[part]),
    ),
  );
  const given = COMPARED_MODEL_INPUT_KINDS.map((part) =>
    compareStep({ part }, own.given.get(part), other.given.get(part)),
  );
  return [
    ...given.filter((step) => step?.own.pieces !== null || step.other.pieces !== null),
    ...calls.flat(),
    compareStep({ part: "answer" }, own.answer, other.answer),
  ].filter(isPresent);
}

function findRunsOfSameRequestOrJob(
  ledger: Ledger,
  judge: OutcomeJudge,
  { row, conversationId, request }: JudgedTask,
): JudgedTask[] {
  const jobId = toJobId(conversationId);
  if (!jobId && (request.text === "" || request.cut)) return [];
  const alike = jobId ? { chat: JOB_CONVERSATION_PREFIX + jobId } : { endingIn: request.text, askedFor: true };
  const rows = getTasksAroundRow(ledger, alike, row, RUNS_LISTED_BEFORE_AND_AFTER);
  const isSame = (goal: string): boolean => withoutMarkup(goal).length === request.text.length;
  return judge.tasks(ledger, jobId ? rows : rows.filter(({ goal }) => isSame(goal)));
}

/**
 * Chooses which other run of the same request or job to compare `task` with. If `task` was not answered, prefers the
 * latest earlier run that was. Otherwise picks the previous run or, if there is none, the next.
 */
function chooseRunToCompare(task: JudgedTask, runs: JudgedTask[]): JudgedTask | undefined {
  const earlier = runs.filter(({ row }) => row < task.row);
  const worked = isAnswered(task.outcome) ? undefined : earlier.find(({ outcome }) => isAnswered(outcome));
  return worked ?? earlier[0] ?? runs.at(-1);
}

const toComparableRun = ({ taskId, conversationId, askedAt, outcome }: JudgedTask): ComparableRun => ({
  taskId,
  conversationId,
  askedAt,
  outcome,
});

/** Compares a task with another task. `otherId` may be any task of the home, not only a run of the same request. */
export function compareTask(
  ledger: Ledger,
  judge: OutcomeJudge,
  people: PeopleLookup,
  task: JudgedTask,
  otherId?: string,
): TaskComparison {
  const runs = findRunsOfSameRequestOrJob(ledger, judge, task);
  const other = otherId ? judge.tasks(ledger, getTasksById(ledger, [otherId]))[0] : chooseRunToCompare(task, runs);
  if (otherId && !other) throw new Failure("bad-input", "compare.noSuchTask", { id: otherId });
  if (!other) return { runs: [], other: null, steps: [], hasGaps: false, cut: false };
  const [own, theirs] = [readTaskTranscript(ledger, task, people), readTaskTranscript(ledger, other, people)];
  return {
    runs: runs.map(toComparableRun),
    other: toComparableRun(other),
    steps: compareTranscripts(own, theirs),
    hasGaps: [...own.given.values(), ...theirs.given.values()].some(({ text }) => text === null),
    cut: own.cut || theirs.cut,
  };
}
