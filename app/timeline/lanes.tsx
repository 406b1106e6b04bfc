import type { ReactNode } from "react";
import type { View } from "@/components/view";
import { isPresent } from "@/lib/base/collections";
import { links, type QueryParams, withQuery } from "@/lib/base/links";
import type { UptimeStretch } from "@/lib/diagnosis/runs";
import { type AxisSegment, positionOnAxis } from "@/lib/queries/timeline/axis";
import { LANES, type Lane, type Range, type Timeline, TONES_BY_RISING_SEVERITY } from "@/lib/queries/timeline/model";
import { DragToZoomOverlay } from "./brush";
import {
  HistogramZoomLinks,
  LaneHistogramBars,
  LaneMarkers,
  timeRangePositionStyle,
  toCssPercent,
  toneColour,
} from "./marks";

interface Props {
  view: View;
  timeline: Timeline;
}

const UPTIME_BAND_CLASSES: Record<UptimeStretch["state"], string> = {
  up: "bg-good/35",
  down: "bg-bad/75",
  unknown: "hatched",
};
const MONITORED_PERIOD_CSS_CLASSES = "bg-accent/35";
const OUTAGE_BAND_CLASSES = "bg-bad/45";
const COLLAPSED_GAP_CLASSES = "border-x border-dashed border-edge bg-sunken";

/**
 * A coloured time span is drawn only if it ends at least this fraction of the axis width after the previous span of its
 * colour. Without this limit, a service that keeps crashing would produce thousands of tiny elements.
 */
const MIN_DRAWN_SPAN_AXIS_FRACTION = 0.001;

/** Filters out each time span that would be drawn on top of the previous span with the same `state`. */
function dropOverlappingSpans<T extends Range & { state?: string }>(axis: AxisSegment[], spans: T[]): T[] {
  const reached = new Map<string | undefined, number>();
  return spans.filter(({ to, state }) => {
    const end = positionOnAxis(axis, to);
    return end - (reached.get(state) ?? -1) >= MIN_DRAWN_SPAN_AXIS_FRACTION && reached.set(state, end);
  });
}

function UptimeBands({ view: { t }, timeline: { axis, stretches } }: Props): ReactNode {
  return dropOverlappingSpans(axis, stretches).map(({ from, to, state }) => (
    <div
      key={from}
      data-state={state}
      title={`${t(`timeline.stretch.${state}`)} · ${t.duration(to - from)}`}
      className={`absolute inset-y-1.5 min-w-0.5 ${UPTIME_BAND_CLASSES[state]}`}
      style={timeRangePositionStyle(axis, { from, to })}
    />
  ));
}

function CompressedTimeGapBands({
  view: { t },
  timeline: { axis, stretches, outages, busy, workComplete },
}: Props): ReactNode {
  return axis.map(({ from, to, gap }) => {
    if (gap === null) return null;
    const offline = outages.some((outage) => outage.from <= from && outage.to >= to);
    const state = offline ? "offline" : (stretches.find((stretch) => stretch.to > from)?.state ?? "unknown");
    const shown = state === "up" && busy.some((task) => task.from <= from && task.to >= to) ? "busy" : state;
    return (
      <div
        key={from}
        className={`absolute inset-y-0 flex items-center justify-center overflow-clip pt-7 ${COLLAPSED_GAP_CLASSES}`}
        style={timeRangePositionStyle(axis, { from, to })}
      >
        <span className="pointer-events-none z-10 rounded bg-sunken py-1 text-[11px] leading-none whitespace-nowrap text-muted [text-orientation:sideways] [writing-mode:vertical-rl]">
          {shown === "up" && !workComplete ? t.duration(gap) : t(`timeline.fold.${shown}`, { length: t.duration(gap) })}
        </span>
      </div>
    );
  });
}

function TimelineLaneRow({ view, timeline, lane }: Props & { lane: Lane }): ReactNode {
  const { axis, marks, buckets, watched, outages } = timeline;
  const [spans, look] =
    lane === "observed"
      ? [watched, MONITORED_PERIOD_CSS_CLASSES]
      : lane === "socket"
        ? [outages, OUTAGE_BAND_CLASSES]
        : [];
  return (
    <div data-lane={lane} className="relative h-7 border-b">
      {dropOverlappingSpans(axis, spans ?? []).map((span) => (
        <div
          key={span.from}
          className={`absolute inset-y-2.5 min-w-0.5 ${look}`}
          style={timeRangePositionStyle(axis, span)}
        />
      ))}
      {buckets.length > 0 ? (
        <LaneHistogramBars buckets={buckets} lane={lane} />
      ) : (
        <LaneMarkers view={view} axis={axis} rows={marks.filter((row) => row.lane === lane)} />
      )}
    </div>
  );
}

function LegendGroup({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <p className="flex flex-wrap items-center gap-x-3 gap-y-1 *:flex *:items-center *:gap-1.5">
      <span className="font-medium text-ink">{title}</span>
      {children}
    </p>
  );
}

function LaneLegend({ view: { t }, timeline: { watched, outages, axis } }: Props): ReactNode {
  const bands = [
    ...(["up", "down", "unknown"] as const).map((state) => [
      UPTIME_BAND_CLASSES[state],
      t(`timeline.stretch.${state}`),
    ]),
    outages.length > 0 && [OUTAGE_BAND_CLASSES, t("timeline.offline")],
    watched.length > 0 && [MONITORED_PERIOD_CSS_CLASSES, t("timeline.watched")],
    axis.some(({ gap }) => gap !== null) && [COLLAPSED_GAP_CLASSES, t("timeline.folded")],
  ].filter(isPresent);
  return (
    <div className="space-y-1.5 border-t px-4 py-2 text-xs text-muted">
      <LegendGroup title={t("timeline.key.bands")}>
        {bands.map(([look, name]) => (
          <span key={name}>
            <span className={`h-3 w-4 ${look}`} />
            {name}
          </span>
        ))}
      </LegendGroup>
      <LegendGroup title={t("timeline.key.marks")}>
        {TONES_BY_RISING_SEVERITY.toReversed().map((tone) => (
          <span key={tone}>
            <span className="h-3 w-1.5 rounded-xs" style={{ background: toneColour(tone) }} />
            {t(`timeline.tone.${tone}`)}
          </span>
        ))}
        <span className="ml-auto max-lg:hidden!">{t("timeline.hint")}</span>
        <span className="lg:hidden!">{t("timeline.hint.narrow")}</span>
      </LegendGroup>
    </div>
  );
}

/**
 * Draws the timeline chart, which has one horizontal strip (a "lane") for each kind of entry, such as requests or tool
 * calls. `kept` holds the query parameters to preserve when the user zooms.
 */
export function TimelineLanes({ view, timeline, kept }: Props & { kept: QueryParams }): ReactNode {
  const { t } = view;
  const { axis, ticks, around, buckets, watched, outages, counts } = timeline;
  // A lane (a horizontal strip of the chart) with no entries is hidden, unless it has coloured background bands to
  // show, such as connection outages. `start` entries get no lane here, because they are drawn in the service's lane.
  const hasBands: Partial<Record<Lane, boolean>> = {
    task: true,
    observed: watched.length > 0,
    socket: outages.length > 0,
  };
  const lanes = LANES.filter((lane) => lane !== "start" && (counts[lane] || hasBands[lane]));
  return (
    <>
      {/* The flex direction is reversed, so that a narrow screen starts scrolled to the newest end. */}
      <section
        aria-label={t("timeline.picture")}
        tabIndex={0}
        className="flex flex-row-reverse overflow-x-auto -outline-offset-2"
      >
        <div className="flex min-w-4xl grow pt-1 pr-6">
          <div className="sticky left-0 z-20 w-28 shrink-0 bg-surface pl-4 text-xs leading-7 text-muted">
            {(["service", ...lanes] as const).map((lane) => (
              <div key={lane}>{t(`timeline.lane.${lane}`)}</div>
            ))}
            <div className="h-10" />
          </div>
          <DragToZoomOverlay
            axis={axis}
            zone={t.zone}
            href={view.href(withQuery(links.timeline, kept))}
            text={{ open: t("timeline.open"), close: t("timeline.close") }}
          >
            <div className="relative">
              {ticks.map(({ at }) => (
                <div
                  key={at}
                  className="absolute top-0 -bottom-1 border-l"
                  style={{ left: toCssPercent(positionOnAxis(axis, at)) }}
                />
              ))}
              <CompressedTimeGapBands view={view} timeline={timeline} />
              <div className="relative h-7 border-b">
                <UptimeBands view={view} timeline={timeline} />
              </div>
              {lanes.map((lane) => (
                <TimelineLaneRow key={lane} view={view} timeline={timeline} lane={lane} />
              ))}
              <HistogramZoomLinks view={view} buckets={buckets} lanes={lanes} kept={kept} />
              {around !== null && (
                <div
                  className="pointer-events-none absolute -inset-y-1 -ml-px w-0.5 bg-accent"
                  style={{ left: toCssPercent(positionOnAxis(axis, around)) }}
                />
              )}
            </div>
            <div className="relative h-10 text-center text-[11px] leading-3.5 text-muted tabular-nums">
              {ticks.map(({ at, label }) => (
                <div
                  key={at}
                  className={`absolute top-1.5 whitespace-pre ${positionOnAxis(axis, at) < 0.04 ? "text-left" : "-translate-x-1/2"}`}
                  style={{ left: toCssPercent(positionOnAxis(axis, at)) }}
                >
                  {label.replace(" ", "\n")}
                </div>
              ))}
            </div>
          </DragToZoomOverlay>
        </div>
      </section>
      <LaneLegend view={view} timeline={timeline} />
    </>
  );
}
