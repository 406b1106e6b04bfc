// Finds round times, such as whole hours, in the user's time zone, for axis ticks and chart bars.
import { Temporal } from "temporal-polyfill";
import { DAY, HOUR, MINUTE, SECOND } from "@/lib/base/durations";
import type { Translator } from "@/lib/i18n/translator";
import { type AxisSegment, positionOnAxis } from "./axis";
import type { Range, Timeline } from "./model";

const TIME_UNITS = {
  second: { length: SECOND, counts: [1, 2, 5, 10, 15, 30] },
  minute: { length: MINUTE, counts: [1, 2, 5, 10, 15, 30] },
  hour: { length: HOUR, counts: [1, 2, 3, 6, 12] },
  day: { length: DAY, counts: [1, 2, 7, 14] },
  month: { length: 30 * DAY, counts: [1, 2, 3, 6] },
  year: { length: 365 * DAY, counts: [1, 2, 5, 10, 100, 1000, 10_000] },
};

interface TimeStep {
  unit: keyof typeof TIME_UNITS;
  count: number;
  length: number;
}

const TIME_STEPS = Object.entries(TIME_UNITS).flatMap(([unit, { length, counts }]) =>
  counts.map((count) => ({ unit, count, length: count * length }) as TimeStep),
);

const smallestTimeStepAtLeast = (shortest: number): TimeStep =>
  TIME_STEPS.find(({ length }) => length >= shortest) ?? (TIME_STEPS.at(-1) as TimeStep);

function floorToStep({ unit, count }: TimeStep, time: Temporal.ZonedDateTime): Temporal.ZonedDateTime {
  if (unit === "day") return time.startOfDay();
  if (unit === "month") return time.with({ month: time.month - ((time.month - 1) % count), day: 1 }).startOfDay();
  if (unit === "year") return time.with({ month: 1, day: 1 }).startOfDay();
  return time.round({ smallestUnit: unit, roundingIncrement: count, roundingMode: "floor" });
}

/**
 * Lists round times, such as whole hours, `step` apart. They cover the range: the first is at or before `from`, and the
 * last is after `to`.
 */
function stepBoundaries({ from, to }: Range, step: TimeStep, zone: string): number[] {
  let time = floorToStep(step, Temporal.Instant.fromEpochMilliseconds(Math.floor(from)).toZonedDateTimeISO(zone));
  const times = [time.epochMilliseconds];
  while (time.epochMilliseconds <= to) {
    time = time.add({ [`${step.unit}s`]: step.count });
    // After a daylight saving change, adding 6 hours to 00:00 may give 05:00 or 07:00, so round to the step again.
    if (step.unit === "hour") time = time.round({ smallestUnit: "hour", roundingIncrement: step.count });
    times.push(time.epochMilliseconds);
  }
  return times;
}

/** Chooses a round duration, such as 15 minutes or a day, that divides the range into at most about `count` periods. */
export const choosePeriodLength = ({ from, to }: Range, count: number): TimeStep =>
  smallestTimeStepAtLeast(Math.max(MINUTE, (to - from) / count));

/** Splits a time range at round times into at most about `count` periods, each labelled with its start time. */
export function splitIntoPeriods(range: Range, count: number, t: Translator): (Range & { label: string })[] {
  const step = choosePeriodLength(range, count);
  const times = stepBoundaries(range, step, t.zone);
  return times.slice(1).map((next, n) => {
    const start = times[n] as number;
    const label = step.length >= DAY ? t.date(start) : t.dateTime(start).slice(5, -3);
    return { from: Math.max(start, range.from), to: Math.min(next - 1, range.to), label };
  });
}

/** The minimum distance between two tick labels, as a fraction of the axis's width. */
const MIN_TICK_SPACING = 0.085;
/** No tick is placed within this fraction of the end of the axis. */
const AXIS_END_MARGIN = 0.015;

/** Builds the axis ticks. A label includes the date only when that differs from the previous tick's. */
export function buildTicks(axis: AxisSegment[], t: Translator): Timeline["ticks"] {
  const ticks: Timeline["ticks"] = [];
  for (const segment of axis.filter(({ gap }) => gap === null)) {
    const { from, to, start, end } = segment;
    const step = smallestTimeStepAtLeast(((to - from) / (end - start)) * MIN_TICK_SPACING);
    const round =
      end - start < MIN_TICK_SPACING
        ? []
        : stepBoundaries(segment, step, t.zone).filter((at) => at >= from && at <= to);
    // A short segment between two collapsed gaps may contain no round time, so it gets a tick at its middle.
    for (const at of round.length > 0 ? round : [Math.round((from + to) / 2)]) {
      const [place, previous] = [positionOnAxis(axis, at), ticks.at(-1)];
      if (
        place > 1 - AXIS_END_MARGIN ||
        (previous && place - positionOnAxis(axis, previous.at) < MIN_TICK_SPACING * 0.8)
      )
        continue;
      const date = previous && t.date(previous.at) === t.date(at) ? "" : t.date(at);
      const time = step.length >= DAY && round.length > 0 ? "" : t.time(at).slice(0, step.length < MINUTE ? 8 : 5);
      ticks.push({ at, label: `${time} ${date}`.trim() });
    }
  }
  return ticks;
}
