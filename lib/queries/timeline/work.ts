// Reads the timeline rows that come from the ledger, using the index.

import { uniq } from "es-toolkit";
import { createCache } from "@/lib/base/cache";
import { fileVersion } from "@/lib/base/files";
import { isUnderWay } from "@/lib/diagnosis/outcomes/request";
import type { Home } from "@/lib/hermit/homes";
import { readLedgerOrThrow } from "@/lib/hermit/ledger/open";
import { type ConversationTokens, getTopConversationsByTokens } from "@/lib/hermit/ledger/tokens";
import type { ServiceScope } from "@/lib/hermit/scope";
import type { CursorPosition } from "@/lib/search-index/cursor";
import { type Index, indexFile, withIndex } from "@/lib/search-index/file";
import {
  getRowsOngoingAt,
  getTimelineRowSeries,
  getTimelineRows,
  type TimelineFilter,
  type TimelineRow,
  type TimelineRowSeries,
} from "@/lib/search-index/timeline-rows";
import { readIndexedPosition } from "@/lib/search-index/write-step";
import { createChatLabeller } from "../chat-names";
import type { OutcomeJudge } from "../outcomes";
import { TOKEN_CHART_CONVERSATION_COUNT } from "./charts";
import type { Range, TimelineItem, TimelineSeries } from "./model";
import { type CurrentTaskOutcomes, readCurrentOutcomes } from "./outcomes";
import { concatAndSortTimes } from "./series";

export interface LedgerTimeline {
  series: TimelineSeries[];
  /** The times of the rows in all series, sorted. */
  times: Float64Array;
  /** When the adapter's tasks began. */
  activity: number[];
  tokens: (ConversationTokens & { name: string | null })[];
  /** Returns a page of timeline rows, newest first. */
  rows: (filter: TimelineFilter, cursor: CursorPosition | undefined, limit: number) => TimelineItem[];
  /** The tasks in a range that have not ended, or were cut off. */
  unfinished: (range: Range) => TimelineItem[];
  /** Returns the rows that began before `time` and had not ended by then. */
  across: (time: number) => TimelineItem[];
}

const MAX_ONGOING_ROWS = 200;

export const EMPTY_LEDGER_TIMELINE: LedgerTimeline = {
  series: [],
  times: new Float64Array(),
  activity: [],
  tokens: [],
  rows: () => [],
  unfinished: () => [],
  across: () => [],
};

const timelineSeriesCache = createCache<{ series: TimelineRowSeries[]; times: Float64Array }>();

/**
 * Reads the times of all timeline items from the search index, grouped by lane and state. The result is cached until
 * the index changes, because every zoom and every page needs the same data.
 */
function readCachedSeries(home: Home, index: Index): { series: TimelineRowSeries[]; times: Float64Array } {
  const version = `${fileVersion(indexFile(home))} ${JSON.stringify(readIndexedPosition(index))}`;
  return timelineSeriesCache(home.path, version, () => {
    const series = getTimelineRowSeries(index);
    return { series, times: concatAndSortTimes(series.map(({ times }) => times)) };
  });
}

/**
 * Regroups a series of tasks or answers, which the search index stored under one outcome, into one series for each
 * outcome that they have now.
 */
function splitSeriesByOutcome(series: TimelineRowSeries, outcomes: CurrentTaskOutcomes): TimelineRowSeries[] {
  const { lane, state, times, lengths, taskIds } = series;
  const current = taskIds.map((taskId, n) =>
    outcomes.of(taskId, state, (times[n] ?? 0) + (lane === "task" ? (lengths[n] ?? 0) : 0)),
  );
  if (current.every((outcome) => outcome === current[0])) return [{ ...series, state: current[0] ?? state }];
  return uniq(current).map((outcome) => {
    const pick = <T>(values: T[]): T[] => values.filter((_, n) => current[n] === outcome);
    return { ...series, state: outcome, times: pick(times), lengths: pick(lengths), taskIds: pick(taskIds) };
  });
}

function withCurrentOutcome(row: TimelineRow, outcomes: CurrentTaskOutcomes, now: number): TimelineItem {
  const { key, at, lane, state, length, text, href, taskId, conversationId, owner } = row;
  const shown = { key, at, lane, state, length, text, href, taskId, conversationId };
  const task = outcomes.tasks.get(owner);
  if (lane === "answer") return { ...shown, state: outcomes.of(owner, state, at) };
  if (lane === "action" && state === "unknown" && length === null && task?.outcome === "cut-off")
    return { ...shown, state: "cut-off" };
  if (lane !== "task") return state === "pending" ? { ...shown, openUntil: Math.max(at, now) } : shown;
  const outcome = outcomes.of(owner, state, at + (length ?? 0));
  const isOpen = isUnderWay(outcome) && outcome !== "unknown";
  return {
    ...shown,
    state: outcome,
    length: task?.cutOffAt ? task.cutOffAt - at : length,
    ...(isOpen && { openUntil: Math.max(at + (length ?? 0), now) }),
  };
}

export function readLedgerTimeline({ home, adapter, now, t }: ServiceScope, judge: OutcomeJudge): LedgerTimeline {
  const read = readLedgerOrThrow(
    home,
    (ledger) =>
      withIndex(home, (index) => {
        const indexed = readCachedSeries(home, index);
        const outcomes = readCurrentOutcomes(ledger, index, indexed.series, judge);
        return { ...indexed, outcomes, tokens: getTopConversationsByTokens(ledger, TOKEN_CHART_CONVERSATION_COUNT) };
      }),
    null,
  );
  if (!read) return EMPTY_LEDGER_TIMELINE;
  const { outcomes, times, tokens } = read;
  const series = read.series.flatMap((one) => splitSeriesByOutcome(one, outcomes));
  const current = (query: (index: Index) => TimelineRow[]): TimelineItem[] =>
    withIndex(home, query).map((row) => withCurrentOutcome(row, outcomes, now));
  const chatLabel = createChatLabeller(home, t);
  return {
    ...{ series, times },
    activity: ([] as number[]).concat(...series.filter(({ channel }) => channel === adapter).map(({ times }) => times)),
    tokens: tokens.map((use) => ({ ...use, name: chatLabel(use.id) })),
    across: (time) => current((index) => getRowsOngoingAt(index, time, MAX_ONGOING_ROWS)),
    unfinished: (range) =>
      current((index) =>
        getTimelineRows(index, { ...range, lane: "task", state: "working" }, undefined, MAX_ONGOING_ROWS),
      ),
    rows(filter, cursor, limit) {
      const { lane, state } = filter;
      const matching = series.filter((one) => one.lane === lane && one.state === state);
      const byTask = state !== undefined && (lane === "task" || lane === "answer");
      const asked = byTask
        ? { ...filter, state: undefined, taskIds: matching.flatMap(({ taskIds }) => taskIds) }
        : filter;
      return current((index) => getTimelineRows(index, asked, cursor, limit));
    },
  };
}
