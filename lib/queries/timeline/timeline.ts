import { toPage } from "@/lib/base/collections";
import { HOUR, MINUTE, SECOND } from "@/lib/base/durations";
import type { Evidence } from "@/lib/diagnosis/evidence";
import type { Stretch } from "@/lib/diagnosis/runs";
import type { Scope } from "@/lib/hermit/scope";
import type { Translator } from "@/lib/i18n/translator";
import { formatCursor, merged, parseCursor } from "@/lib/search-index/cursor";
import { tryIndexed } from "@/lib/search-index/read";
import { readServiceEvidence } from "../diagnosis/read-evidence";
import { createJudge } from "../outcomes";
import { buildAxis } from "./axis";
import { buildCharts } from "./charts";
import { type JobHistory, readJobHistory } from "./jobs";
import { type Lane, type Range, type Row, rowEndTime, type Timeline } from "./model";
import { buildTicks } from "./periods";
import {
  countBelow,
  countByLane,
  groupIntoBuckets,
  groupIntoSeries,
  sortedTimes,
  timesInRange,
  withInserted,
  within,
} from "./series";
import { serviceHistory } from "./service";
import { NO_WORK, readWorkHistory, type WorkHistory } from "./work";

const ROWS_PER_PAGE = 50;
/** A range with more rows than this is drawn in buckets. */
const MARKS = 200;
/** How many rows “around this moment” takes in on either side. */
const NEIGHBOURS = 15;

/** What narrows the listed rows. The axis and the charts always show the whole range. */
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
    times[Math.max(0, next - NEIGHBOURS)],
    times[Math.min(times.length, next + NEIGHBOURS) - 1],
  ];
  return { from: Math.min(first, at) - SECOND, to: Math.max(last, at) + SECOND };
}

function chooseRange({ from, to, around }: TimelineQuery, whole: Range, times: Float64Array): Range {
  if (around !== undefined && from === undefined && to === undefined) return rangeAround(around, times);
  const start = from ?? Math.min(whole.from, (to ?? Infinity) - MINUTE);
  return { from: start, to: Math.max(to ?? Math.max(whole.to, start + MINUTE), start + 1) };
}

const clipped = <T extends Range>(spans: T[], { from, to }: Range): T[] =>
  spans
    .map((span) => ({ ...span, from: Math.max(span.from, from), to: Math.min(span.to, to) }))
    .filter((span) => span.from < span.to);

/** Before the first run and after now, nothing is known. */
function covering(stretches: Stretch[], range: Range): Stretch[] {
  const [first = range.to, last = range.to] = [stretches[0]?.from, stretches.at(-1)?.to];
  const unknown = (from: number, to: number): Stretch => ({ from, to, state: "unknown" });
  return clipped([unknown(range.from, first), ...stretches, unknown(last, range.to)], range);
}

const passes = (row: Row, { lane, state, longer, shorter }: RowFilter): boolean =>
  row.lane === (lane ?? row.lane) &&
  row.state === (state ?? row.state) &&
  (longer === undefined || (row.length ?? -1) >= longer) &&
  (shorter === undefined || (row.length ?? Infinity) < shorter);

function assemble(
  evidence: Evidence,
  work: WorkHistory,
  jobs: JobHistory,
  query: TimelineQuery,
  t: Translator,
): Omit<Timeline, "workComplete" | "lag"> {
  const { now } = evidence;
  const { filter = {}, around } = query;
  const cursor = parseCursor(query.before);
  const service = serviceHistory(evidence, work.activity, t);

  const everything = [...work.series, ...jobs.series, ...groupIntoSeries(service.rows)];
  const times = withInserted(
    jobs.series.length === 0 ? work.times : sortedTimes([work.times, ...jobs.series.map(({ times }) => times)]),
    service.rows.map(({ at }) => at),
  );
  const [first, last = now] = [times[0], times.at(-1)];
  const whole = first === undefined ? null : { from: first - SECOND, to: Math.max(now, last + SECOND) };
  const range = chooseRange(query, whole ?? { from: now - HOUR, to: now }, times);
  const inRange = (at: number): boolean => at >= range.from && at <= range.to;

  const hasEarlier = first !== undefined && first < range.from;
  const carried = hasEarlier ? work.across(range.from).filter((row) => rowEndTime(row) >= range.from) : [];
  const series = [...within(everything, range), ...groupIntoSeries(carried.map((row) => ({ ...row, at: range.from })))];
  const own = timesInRange(times, range);
  const stretches = covering(service.stretches, range);
  // No fold may hide a change of the service's state, or the moment that was asked about.
  const edges = [...stretches.slice(1).map(({ from }) => from), ...(around === undefined ? [] : [around])];
  const axis = buildAxis(range.from, range.to, query.unfolded ? [] : withInserted(own, edges.filter(inRange)));

  const serviceRows = service.rows.filter(({ at }) => inRange(at));
  const listed = [
    ...work.rows({ ...range, ...filter }, cursor, ROWS_PER_PAGE + 1),
    ...jobs.rows({ ...range, ...filter }, cursor, ROWS_PER_PAGE + 1),
    ...[...carried, ...serviceRows].filter((row) => passes(row, filter)),
  ];
  const few = own.length <= MARKS;
  const drawn = [...carried, ...(few ? work.rows(range, undefined, MARKS) : work.unfinished(range))];
  return {
    ...range,
    whole,
    around: around !== undefined && inRange(around) ? around : null,
    axis,
    ticks: buildTicks(axis, t),
    stretches,
    outages: clipped(service.outages, range),
    watched: clipped(service.watched, range),
    marks: few ? [...drawn, ...jobs.rows(range, undefined, MARKS), ...serviceRows] : [],
    busy: clipped(
      drawn.filter(({ lane }) => lane === "task").map((row) => ({ from: row.at, to: rowEndTime(row) })),
      range,
    ),
    buckets: few ? [] : groupIntoBuckets(series, axis),
    counts: countByLane(series),
    charts: buildCharts({ series, range, t }, work.tokens),
    ...toPage(merged(listed, cursor), ROWS_PER_PAGE, formatCursor),
    gaps: service.gaps,
  };
}

export function readTimeline(scope: Scope, query: TimelineQuery): Timeline {
  const { home, t } = scope;
  const evidence = readServiceEvidence(scope);
  const judge = createJudge(scope, [evidence]);
  const jobs = readJobHistory(home, judge);
  const { value, lag, gaps } = tryIndexed(home, t, () =>
    assemble(evidence, readWorkHistory(scope, judge), jobs, query, t),
  );
  const timeline = value ?? assemble(evidence, NO_WORK, jobs, query, t);
  return { ...timeline, workComplete: value !== null && lag === null, lag, gaps: [...gaps, ...timeline.gaps] };
}
