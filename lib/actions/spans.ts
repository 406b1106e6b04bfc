// Builds the rows of a task's waterfall chart. The functions are pure, so a page and an incident draw the same chart.
import { type JudgedTask, lastProgressAt } from "@/lib/diagnosis/outcomes/request";
import { type Action, type ActionDetail, hasCallFailed } from "./action";

export interface TracedCall extends Pick<ActionDetail, "action" | "chain"> {
  /**
   * True if this tool call's input differs from the previous call's. The chart cannot tell that by comparing the calls'
   * one-line summaries (`action.subject`), because those are truncated and may be masked.
   */
  otherInput?: boolean;
}

export const TRACE_BAR_KINDS = ["queue", "model", "model-or-tool", "approval", "tool", "hermit"] as const;

/**
 * One bar of a task's waterfall chart. Hermit does not record calls to the model, so a `model` bar is inferred from a
 * gap between events. If the previous tool call has no recorded end, the gap may include the tool's time and is a
 * `model-or-tool` bar. A `hermit` bar is the time that Hermit itself spent checking a call and recording its result.
 */
export interface TraceBar {
  kind: (typeof TRACE_BAR_KINDS)[number];
  from: number;
  to: number;
}

export type TraceSpan = { bars: TraceBar[] } & (
  | { kind: "gap" | "answer" }
  /** `calls` has several entries if the same call was repeated with the same result. */
  | { kind: "calls"; calls: TracedCall[] }
);

export interface TracedTask {
  exchange: Pick<JudgedTask, "askedAt" | "outcome" | "cutOffAt" | "stage" | "lastEvent"> & {
    answer: { at: number } | null;
  };
  calls: TracedCall[];
  /** When a worker first took the task from the queue. */
  claimedAt: number | null;

  /**
   * `earlier` is true if the task has more tool calls before those in `calls`, and `later` if it has more after them.
   * The chart does not draw the time that those other calls cover.
   */
  earlier: boolean;
  later: boolean;
}

/** Gaps shorter than this many milliseconds are Hermit's own bookkeeping, and are not drawn. */
const MIN_DRAWN_GAP_MS = 50;
/**
 * A gap between calls gets its own row if it lasts at least `length` milliseconds and `share` of the task's duration.
 * Shorter gaps are drawn in the next row.
 */
const MIN_GAP_FOR_OWN_ROW = { length: 1000, share: 0.2 };

const createTraceBar = (kind: TraceBar["kind"], from: number, to: number): TraceBar => ({
  kind,
  from,
  to: Math.max(from, to),
});

/** Returns the time at which a task's chart ends: when the task ended, or `now` if it is still in progress. */
function taskEndTime({ exchange }: TracedTask, now: number): number {
  const isOpen = ["working", "waiting", "stalled"].includes(exchange.outcome);
  return exchange.answer?.at ?? exchange.cutOffAt ?? Math.max(isOpen ? now : 0, lastProgressAt(exchange));
}

/**
 * Builds the chart's bars for one tool call. If the call's wait for approval or its execution has no recorded end, that
 * bar ends at the time `open`, or has no length if `open` is null.
 */
function buildCallBars({ action, chain }: TracedCall, open: number | null): TraceBar[] {
  const bars = chain.flatMap((link) => {
    if (link.kind === "approval") return createTraceBar("approval", link.at, link.resolvedAt ?? open ?? link.at);
    const running = action.outcome === "unknown" ? open : null;
    return link.kind === "execution" ? createTraceBar("tool", link.at, action.endedAt ?? running ?? link.at) : [];
  });
  // Leave rollbacks out of the call's duration, since one can come days after the task.
  const settled = Math.max(action.at, ...chain.filter(({ kind }) => kind !== "rollback").map(({ at }) => at));
  const ends = [action.at, ...bars.map(({ to }) => to)];
  const between = ends.map((from, n) => createTraceBar("hermit", from, bars[n]?.from ?? settled));
  return [...between, ...bars];
}

const isRepeatedCall = (a: Action, b: Action): boolean =>
  (
    [
      "subject",
      "command",
      "outcome",
      "exitCode",
      "timedOut",
      "returnedError",
      "cutOff",
      "deniedByPolicy",
      "damage",
      "eventAltered",
      "rolledBack",
    ] as const
  ).every((key) => a[key] === b[key]) && a.approvalIds.length + b.approvalIds.length === 0;

export function buildTraceSpans(task: TracedTask, now: number): TraceSpan[] {
  const { exchange, calls, claimedAt } = task;
  const { askedAt, answer, stage } = exchange;
  const end = taskEndTime(task, now);
  const spans: TraceSpan[] = [];
  const long = (gap: TraceBar): TraceBar[] => (gap.to - gap.from >= MIN_DRAWN_GAP_MS ? [gap] : []);
  const ownRow = Math.max(MIN_GAP_FOR_OWN_ROW.length, MIN_GAP_FOR_OWN_ROW.share * (end - askedAt));
  const shortGaps: TraceBar[] = [];
  function addGap(gaps: TraceBar[]): void {
    if (gaps.some(({ from, to }) => to - from >= ownRow))
      spans.push({ kind: "gap", bars: [...gaps, ...shortGaps.splice(0)] });
    else shortGaps.push(...gaps);
  }
  if (claimedAt !== null && !task.earlier) addGap(long(createTraceBar("queue", askedAt, claimedAt)));

  let cursor = (task.earlier ? calls[0]?.action.at : claimedAt) ?? askedAt;
  let unmeasured = false;
  for (const call of calls) {
    const { action, chain } = call;
    const requested = chain.some(({ kind }) => kind === "request" || kind === "approval");
    const gap = long(createTraceBar(unmeasured || !requested ? "model-or-tool" : "model", cursor, action.at));
    const isLast = call === calls.at(-1) && !task.later && !answer;
    const bars = buildCallBars(call, isLast && (stage === "tool" || action.approval === "pending") ? end : null);
    const previous = spans.at(-1);
    if (
      previous?.kind === "calls" &&
      previous.calls[0] &&
      !call.otherInput &&
      isRepeatedCall(previous.calls[0].action, action)
    ) {
      previous.calls.push(call);
      previous.bars.push(...gap, ...bars);
    } else {
      addGap(gap);
      spans.push({ kind: "calls", calls: [call], bars: [...shortGaps.splice(0), ...bars] });
    }
    cursor = Math.max(...bars.map(({ to }) => to));
    unmeasured = action.outcome !== "not-run" && action.endedAt === null;
  }

  const thinking = answer !== null || stage === "model" || stage === "model-or-tool";
  const kind = stage === "unclaimed" ? "queue" : unmeasured || stage === "model-or-tool" ? "model-or-tool" : "model";
  const drawn = !task.later && (thinking || stage === "unclaimed");
  return [...spans, { kind: "answer", bars: [...shortGaps, ...(drawn ? [createTraceBar(kind, cursor, end)] : [])] }];
}

const isProblematicAction = (action: Action): boolean =>
  hasCallFailed(action) ||
  action.outcome !== "ran" ||
  action.unaskedDeletion ||
  action.differsFromApproved ||
  action.eventAltered ||
  action.damage === "altered";

/**
 * Chooses the row that is selected when a task's chart opens: the row where something went wrong, or else the last tool
 * call. Returns a call's id, or "answer" for the row of the task's answer.
 */
export function defaultSelectedRowId({ exchange, calls }: Pick<TracedTask, "exchange" | "calls">): string {
  const last = calls.at(-1)?.action;
  const endedBadly = exchange.outcome === "failed" || exchange.outcome === "cut-off";
  if (endedBadly && (!last || last.outcome === "ran")) return "answer";
  return (calls.findLast(({ action }) => isProblematicAction(action))?.action ?? last)?.id ?? "answer";
}
