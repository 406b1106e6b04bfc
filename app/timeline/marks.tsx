// Draws the entries in one horizontal strip (a "lane") of the timeline chart. Each entry gets a marker, or, if there
// are too many entries, they are drawn as histogram bars.
import type { CSSProperties, ReactNode } from "react";
import type { View } from "@/components/view";
import type { QueryParams } from "@/lib/base/links";
import { type AxisSegment, positionOnAxis } from "@/lib/queries/timeline/axis";
import {
  BUCKET_COUNT,
  type Lane,
  type Range,
  type TimelineBucket,
  type TimelineItem,
  TONES_BY_RISING_SEVERITY,
  type Tone,
  timelineItemEndTime,
  toneForLaneState,
} from "@/lib/queries/timeline/model";
import { laneStateLabel, timelineRangeHref } from "@/lib/queries/timeline/row-labels";

export const toneColour = (tone: Tone): string =>
  tone === "neutral" ? "color-mix(in oklab, var(--color-muted) 70%, var(--color-surface))" : `var(--color-${tone})`;

export const toCssPercent = (place: number): string => `${Number((place * 100).toFixed(2))}%`;

export function timeRangePositionStyle(axis: AxisSegment[], { from, to }: Range): CSSProperties {
  const start = positionOnAxis(axis, from);
  return { left: toCssPercent(start), width: toCssPercent(positionOnAxis(axis, to) - start) };
}

const severityRank = ({ lane, state }: TimelineItem): number =>
  TONES_BY_RISING_SEVERITY.indexOf(toneForLaneState(lane, state));

export function LaneMarkers({
  view,
  axis,
  rows,
}: {
  view: View;
  axis: AxisSegment[];
  rows: TimelineItem[];
}): ReactNode {
  const { t, href } = view;
  // Sort by severity, so that where markers overlap the more severe one is drawn on top.
  return rows
    .toSorted((a, b) => severityRank(a) - severityRank(b))
    .map((row) => (
      // biome-ignore lint/a11y/useAnchorContent: screen readers skip this chart, and read the table of rows instead.
      <a
        key={`${row.at} ${row.key}`}
        href={href(row.href)}
        tabIndex={-1}
        title={`${t.dateTime(row.at)} · ${laneStateLabel(t, row.lane, row.state)}\n${row.text}`}
        className="absolute inset-y-1.5 -ml-[3px] box-content rounded-[3px] pl-1.5 ring-1 ring-surface hover:z-10 hover:ring-ink"
        style={{
          ...timeRangePositionStyle(axis, { from: row.at, to: timelineItemEndTime(row) }),
          background: toneColour(toneForLaneState(row.lane, row.state)),
        }}
      />
    ));
}

const countLaneItemsInBucket = (bucket: TimelineBucket, lane: Lane): number =>
  Object.values(bucket.counts[lane] ?? {}).reduce((sum, count) => sum + count, 0);

/**
 * Heights for the timeline's histogram, in SVG units. `lane` is the height of the whole strip, and `most` is that of
 * the tallest bar. `least` is the minimum for a bar's segment, so that one failure among thousands stays visible.
 */
const BAR_HEIGHTS = { lane: 20, most: 16, least: 3 };

export function LaneHistogramBars({ buckets, lane }: { buckets: TimelineBucket[]; lane: Lane }): ReactNode {
  const most = Math.max(...buckets.map((bucket) => countLaneItemsInBucket(bucket, lane)));
  const paths = new Map<Tone, string>();
  for (const { slot, counts } of buckets) {
    let base = BAR_HEIGHTS.lane - 1;
    for (const tone of TONES_BY_RISING_SEVERITY.toReversed().filter((tone) => counts[lane]?.[tone])) {
      const height = Math.max(BAR_HEIGHTS.least, Math.round(((counts[lane]?.[tone] ?? 0) / most) * BAR_HEIGHTS.most));
      paths.set(tone, `${paths.get(tone) ?? ""}M${slot * 10 + 1} ${base}h8v-${height}h-8z`);
      base -= height;
    }
  }
  return (
    <svg
      aria-hidden
      viewBox={`0 0 ${BUCKET_COUNT * 10} ${BAR_HEIGHTS.lane}`}
      preserveAspectRatio="none"
      className="relative size-full"
    >
      {[...paths].map(([tone, path]) => (
        <path key={tone} d={path} style={{ fill: toneColour(tone) }} />
      ))}
    </svg>
  );
}

/**
 * Overlays a full-height link on each time interval (a "bucket") of the timeline's histogram. The link's tooltip counts
 * the entries in that interval, and clicking the link zooms in on the interval.
 */
export function HistogramZoomLinks({
  view,
  buckets,
  lanes,
  kept,
}: {
  view: View;
  buckets: TimelineBucket[];
  lanes: Lane[];
  kept: QueryParams;
}): ReactNode {
  const { t } = view;
  const names = lanes.map((lane) => t(`timeline.lane.${lane}`));
  return buckets.map((bucket) => (
    // biome-ignore lint/a11y/useAnchorContent: screen readers skip this chart, and read the table of rows instead.
    <a
      key={bucket.slot}
      href={view.href(timelineRangeHref(bucket, kept))}
      tabIndex={-1}
      title={[
        t.dateTime(bucket.from),
        ...lanes.flatMap((lane, n) =>
          countLaneItemsInBucket(bucket, lane) ? `${names[n]}: ${countLaneItemsInBucket(bucket, lane)}` : [],
        ),
      ].join("\n")}
      className="absolute top-7 bottom-0 cursor-zoom-in hover:bg-accent/15"
      style={{ left: toCssPercent(bucket.slot / BUCKET_COUNT), width: toCssPercent(1 / BUCKET_COUNT) }}
    />
  ));
}
