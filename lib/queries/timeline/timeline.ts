import { toPage } from "@/lib/base/collections";
import { HOUR, MINUTE, SECOND } from "@/lib/base/durations";
import type { Evidence } from "@/lib/diagnosis/evidence";
import type { UptimeStretch } from "@/lib/diagnosis/runs";
import type { ServiceScope } from "@/lib/hermit/scope";
import type { Translator } from "@/lib/i18n/translator";
import { formatCursor, mergeRowsAfterCursor, parseCursor } from "@/lib/search-index/cursor";
import { tryReadAfterIndexCatchUp } from "@/lib/search-index/read";
import { readServiceEvidence } from "../diagnosis/read-evidence";
import { createOutcomeJudge } from "../outcomes";
import { buildAxis } from "./axis";
import { buildCharts } from "./charts";
import { type JobRunTimeline, readJobRunTimeline } from "./jobs";
import { type Lane, type Range, type Timeline, type TimelineItem, timelineItemEndTime } from "./model";
import { buildTicks } from "./periods";
import {
  clipSeriesToRange,
  concatAndSortTimes,
  countBelow,
  countByLane,
  groupIntoBuckets,
  groupIntoSeries,
  insertSortedTimes,
  timesInRange,
} from "./series";
import { buildServiceTimeline } from "./service";
import { EMPTY_LEDGER_TIMELINE, type LedgerTimeline, readLedgerTimeline } from "./work";

const ROWS_PER_PAGE = 50;
/** If a range has more items than this, the timeline draws counts per time slice (buckets) instead of single items. */
const MAX_ITEMS_DRAWN_INDIVIDUALLY = 200;
/** When the timeline is opened around a given moment, its range includes this many items before it and after it. */
const ITEMS_BEFORE_AND_AFTER_MOMENT = 15;

/** A filter for the list of items below the timeline. It does not affect the axis or the charts. */
export interface RowFilter {
  lane?: Lane;
  state?: string;
  longer?: number;
  shorter?: number;
}

export interface TimelineQuery extends Partial<Range> {
  around?: number;
  unfolded?: boolean;
  filter?: RowFilter;
  before?: string;
}

function rangeAround(at: number, times: Float64Array): Range {
  const next = countBelow(times, at);
  const [first = at, last = at] = [
    times[Math.max(0, next - ITEMS_BEFORE_AND_AFTER_MOMENT)],
    times[Math.min(times.length, next + ITEMS_BEFORE_AND_AFTER_MOMENT) - 1],
  ];
  return { from: Math.min(first, at) - SECOND, to: Math.max(last, at) + SECOND };
}

function chooseRange({ from, to, around }: TimelineQuery, whole: Range, times: Float64Array): Range {
  if (around !== undefined && from === undefined && to === undefined) return rangeAround(around, times);
  const start = from ?? Math.min(whole.from, (to ?? Infinity) - MINUTE);
  return { from: start, to: Math.max(to ?? Math.max(whole.to, start + MINUTE), start + 1) };
}

const clipSpansToRange = <T extends Range>(spans: T[], { from, to }: Range): T[] =>
  spans
    .map((span) => ({ ...span, from: Math.max(span.from, from), to: Math.min(span.to, to) }))
    .filter((span) => span.from < span.to);

/**
 * Makes the spans of uptime and downtime cover exactly `range`. Any time before the first span or after the last is
 * filled with a span in the `unknown` state.
 */
function padUptimeSpansToRange(stretches: UptimeStretch[], range: Range): UptimeStretch[] {
  const [first = range.to, last = range.to] = [stretches[0]?.from, stretches.at(-1)?.to];
  const unknown = (from: number, to: number): UptimeStretch => ({ from, to, state: "unknown" });
  return clipSpansToRange([unknown(range.from, first), ...stretches, unknown(last, range.to)], range);
}

const matchesRowFilter = (row: TimelineItem, { lane, state, longer, shorter }: RowFilter): boolean =>
  row.lane === (lane ?? row.lane) &&
  row.state === (state ?? row.state) &&
  (longer === undefined || (row.length ?? -1) >= longer) &&
  (shorter === undefined || (row.length ?? Infinity) < shorter);

function buildTimeline(
  evidence: Evidence,
  work: LedgerTimeline,
  jobs: JobRunTimeline,
  query: TimelineQuery,
  t: Translator,
): Omit<Timeline, "workComplete" | "lag"> {
  const { now } = evidence;
  const { filter = {}, around } = query;
  const cursor = parseCursor(query.before);
  const service = buildServiceTimeline(evidence, work.activity, t);

  const everything = [...work.series, ...jobs.series, ...groupIntoSeries(service.rows)];
  const times = insertSortedTimes(
    jobs.series.length === 0 ? work.times : concatAndSortTimes([work.times, ...jobs.series.map(({ times }) => times)]),
    service.rows.map(({ at }) => at),
  );
  const [first, last = now] = [times[0], times.at(-1)];
  const whole = first === undefined ? null : { from: first - SECOND, to: Math.max(now, last + SECOND) };
  const range = chooseRange(query, whole ?? { from: now - HOUR, to: now }, times);
  const inRange = (at: number): boolean => at >= range.from && at <= range.to;

  const hasEarlier = first !== undefined && first < range.from;
  const carried = hasEarlier ? work.across(range.from).filter((row) => timelineItemEndTime(row) >= range.from) : [];
  const series = [
    ...clipSeriesToRange(everything, range),
    ...groupIntoSeries(carried.map((row) => ({ ...row, at: range.from }))),
  ];
  const own = timesInRange(times, range);
  const stretches = padUptimeSpansToRange(service.stretches, range);
  // The axis collapses gaps in which nothing happened. Count each change in the service's state, and the requested
  // moment `around`, as something that happened, so that neither is hidden in a gap.
  const edges = [...stretches.slice(1).map(({ from }) => from), ...(around === undefined ? [] : [around])];
  const axis = buildAxis(range.from, range.to, query.unfolded ? [] : insertSortedTimes(own, edges.filter(inRange)));

  const serviceRows = service.rows.filter(({ at }) => inRange(at));
  const listed = [
    ...work.rows({ ...range, ...filter }, cursor, ROWS_PER_PAGE + 1),
    ...jobs.rows({ ...range, ...filter }, cursor, ROWS_PER_PAGE + 1),
    ...[...carried, ...serviceRows].filter((row) => matchesRowFilter(row, filter)),
  ];
  const few = own.length <= MAX_ITEMS_DRAWN_INDIVIDUALLY;
  const drawn = [
    ...carried,
    ...(few ? work.rows(range, undefined, MAX_ITEMS_DRAWN_INDIVIDUALLY) : work.unfinished(range)),
  ];
  return {
    ...range,
    whole,
    around: around !== undefined && inRange(around) ? around : null,
    axis,
    ticks: buildTicks(axis, t),
    stretches,
    outages: clipSpansToRange(service.outages, range),
    watched: clipSpansToRange(service.watched, range),
    marks: few ? [...drawn, ...jobs.rows(range, undefined, MAX_ITEMS_DRAWN_INDIVIDUALLY), ...serviceRows] : [],
    busy: clipSpansToRange(
      drawn.filter(({ lane }) => lane === "task").map((row) => ({ from: row.at, to: timelineItemEndTime(row) })),
      range,
    ),
    buckets: few ? [] : groupIntoBuckets(series, axis),
    counts: countByLane(series),
    charts: buildCharts({ series, range, t }, work.tokens),
    ...toPage(mergeRowsAfterCursor(listed, cursor), ROWS_PER_PAGE, formatCursor),
    gaps: service.gaps,
  };
}

export function readTimeline(scope: ServiceScope, query: TimelineQuery): Timeline {
  const { home, t } = scope;
  const evidence = readServiceEvidence(scope);
  const judge = createOutcomeJudge(scope, [evidence]);
  const jobs = readJobRunTimeline(home, judge);
  const { value, lag, gaps } = tryReadAfterIndexCatchUp(home, t, () =>
    buildTimeline(evidence, readLedgerTimeline(scope, judge), jobs, query, t),
  );
  const timeline = value ?? buildTimeline(evidence, EMPTY_LEDGER_TIMELINE, jobs, query, t);
  return { ...timeline, workComplete: value !== null && lag === null, lag, gaps: [...gaps, ...timeline.gaps] };
}
