// Builds the timeline's six charts for a time range. Each bar links to the rows that it counts.

import { uniq } from "es-toolkit";
import { isPresent } from "@/lib/base/collections";
import { HOUR, MINUTE, SECOND } from "@/lib/base/durations";
import { shortId } from "@/lib/base/ids";
import { links, type QueryParams } from "@/lib/base/links";
import { OUTCOMES } from "@/lib/diagnosis/outcomes/request";
import type { ConversationTokens } from "@/lib/hermit/ledger/tokens";
import { formatPreciseDuration } from "@/lib/i18n/precise-duration";
import type { Translator } from "@/lib/i18n/translator";
import { type Chart, type ChartBar, type Lane, type Range, type TimelineSeries, toneForLaneState } from "./model";
import { splitIntoPeriods } from "./periods";
import { formatDurationBounds, laneStateLabel, timelineRangeHref } from "./row-labels";
import { concatAndSortTimes, countBelow, timesInRange } from "./series";

export const TOKEN_CHART_CONVERSATION_COUNT = 6;
const UNDELIVERED_CHART_BAR_COUNT = 7;
const ANSWER_TIME_BIN_EDGES = [5 * SECOND, 15 * SECOND, MINUTE, 5 * MINUTE];
const APPROVAL_WAIT_BIN_EDGES = [15 * SECOND, MINUTE, 10 * MINUTE, HOUR];

interface ChartInput {
  /** The data series, limited to `range`. */
  series: TimelineSeries[];
  range: Range;
  t: Translator;
}

const filteredTimelineListHref = (range: Range, filter: QueryParams): string =>
  timelineRangeHref(range, filter, "#rows");

const timesInLaneAndState = ({ series }: ChartInput, lane: Lane, state: string): number[][] =>
  series.filter((one) => one.lane === lane && one.state === state).map(({ times }) => times);

const countItemsInLaneAndState = (subject: ChartInput, lane: Lane, state: string): number =>
  timesInLaneAndState(subject, lane, state).reduce((sum, { length }) => sum + length, 0);

function buildCountBarsByState(subject: ChartInput, lane: Lane, states: readonly string[]): ChartBar[] {
  const bars = states.map((state) => ({
    label: laneStateLabel(subject.t, lane, state),
    value: countItemsInLaneAndState(subject, lane, state),
    tone: toneForLaneState(lane, state),
    href: filteredTimelineListHref(subject.range, { lane, state }),
  }));
  return bars.filter(({ value }) => value > 0);
}

const sortedMedian = (sorted: Float64Array): number =>
  ((sorted[(sorted.length - 1) >> 1] ?? 0) + (sorted[sorted.length >> 1] ?? 0)) / 2;

function buildDurationHistogram(
  { series, range, t }: ChartInput,
  lane: Lane,
  edges: number[],
): Pick<Chart, "bars" | "note"> {
  const lengths = concatAndSortTimes(
    series.filter((one) => one.lane === lane).map((one) => one.lengths.filter(isPresent)),
  );
  if (lengths.length === 0) return { bars: [], note: null };
  const under = (limit = Infinity): number => countBelow(lengths, limit);
  const bars = [undefined, ...edges].map((longer, n): ChartBar => {
    const bounds = { longer, shorter: edges[n] };
    const value = under(bounds.shorter) - under(longer ?? 0);
    return {
      label: formatDurationBounds(t, bounds),
      value,
      tone: "neutral",
      href: filteredTimelineListHref(range, { lane, ...bounds }),
    };
  });
  const [median, longest] = [sortedMedian(lengths), lengths.at(-1)].map((length) =>
    formatPreciseDuration(t, length ?? 0),
  );
  return { bars, note: t("timeline.chart.spread", { median: median ?? "", longest: longest ?? "" }) };
}

function buildUndeliveredChart(subject: ChartInput): Pick<Chart, "bars" | "note"> {
  const { t } = subject;
  const times = concatAndSortTimes(timesInLaneAndState(subject, "answer", "lost"));
  const [from, to] = [times[0], times.at(-1)];
  if (from === undefined || to === undefined) return { bars: [], note: null };
  const bars = splitIntoPeriods({ from, to }, UNDELIVERED_CHART_BAR_COUNT, t).map(
    (period): ChartBar => ({
      label: period.label,
      value: timesInRange(times, period).length,
      tone: "bad",
      href: filteredTimelineListHref(
        { from: period.from, to: Math.max(period.to, period.from + 1) },
        { lane: "answer", state: "lost" },
      ),
    }),
  );
  const total = OUTCOMES.reduce(
    (sum, outcome) => sum + (outcome === "finished" ? 0 : countItemsInLaneAndState(subject, "answer", outcome)),
    0,
  );
  return { bars, note: t("timeline.chart.undeliveredOf", { count: times.length, total }) };
}

export function buildCharts(subject: ChartInput, tokens: (ConversationTokens & { name: string | null })[]): Chart[] {
  const { series, t } = subject;
  const causes = uniq(series.filter(({ lane }) => lane === "exit").map(({ state }) => state));
  const waits = buildDurationHistogram(subject, "approval", APPROVAL_WAIT_BIN_EDGES);
  const tokenBars = tokens.map(
    ({ id, name, input, output }): ChartBar => ({
      label: name ?? shortId(id),
      value: input + output,
      tone: "neutral",
      href: links.conversation(id),
    }),
  );
  return [
    { name: "outcomes", bars: buildCountBarsByState(subject, "task", OUTCOMES), note: null },
    { name: "answer-times", ...buildDurationHistogram(subject, "answer", ANSWER_TIME_BIN_EDGES) },
    { name: "undelivered", ...buildUndeliveredChart(subject) },
    {
      name: "approval-waits",
      ...waits,
      bars: [...waits.bars, ...buildCountBarsByState(subject, "approval", ["pending"])],
    },
    {
      name: "exits",
      bars: buildCountBarsByState(subject, "exit", causes).sort((a, b) => b.value - a.value),
      note: null,
    },
    { name: "tokens", bars: tokenBars, note: t("timeline.chart.allTime") },
  ];
}
