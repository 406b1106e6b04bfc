// Round times in the reader's zone, for ticks and for charts.
import { Temporal } from "temporal-polyfill";
import { DAY, HOUR, MINUTE, SECOND } from "@/lib/base/durations";
import type { Translator } from "@/lib/i18n/translator";
import { positionOnAxis, type Segment } from "./axis";
import type { Range, Timeline } from "./model";

const UNITS = {
  second: { length: SECOND, counts: [1, 2, 5, 10, 15, 30] },
  minute: { length: MINUTE, counts: [1, 2, 5, 10, 15, 30] },
  hour: { length: HOUR, counts: [1, 2, 3, 6, 12] },
  day: { length: DAY, counts: [1, 2, 7, 14] },
  month: { length: 30 * DAY, counts: [1, 2, 3, 6] },
  year: { length: 365 * DAY, counts: [1, 2, 5, 10, 100, 1000, 10_000] },
};

interface Step {
  unit: keyof typeof UNITS;
  count: number;
  length: number;
}

const STEPS = Object.entries(UNITS).flatMap(([unit, { length, counts }]) =>
  counts.map((count) => ({ unit, count, length: count * length }) as Step),
);

const chooseStep = (shortest: number): Step => STEPS.find(({ length }) => length >= shortest) ?? (STEPS.at(-1) as Step);

function floorTo({ unit, count }: Step, time: Temporal.ZonedDateTime): Temporal.ZonedDateTime {
  if (unit === "day") return time.startOfDay();
  if (unit === "month") return time.with({ month: time.month - ((time.month - 1) % count), day: 1 }).startOfDay();
  if (unit === "year") return time.with({ month: 1, day: 1 }).startOfDay();
  return time.round({ smallestUnit: unit, roundingIncrement: count, roundingMode: "floor" });
}

/** The round times from the last one at or before the range to the first one after it. */
function boundaries({ from, to }: Range, step: Step, zone: string): number[] {
  let time = floorTo(step, Temporal.Instant.fromEpochMilliseconds(Math.floor(from)).toZonedDateTimeISO(zone));
  const times = [time.epochMilliseconds];
  while (time.epochMilliseconds <= to) {
    time = time.add({ [`${step.unit}s`]: step.count });
    // Hours are added as elapsed time, so after a change of the clocks they have to be rounded again.
    if (step.unit === "hour") time = time.round({ smallestUnit: "hour", roundingIncrement: step.count });
    times.push(time.epochMilliseconds);
  }
  return times;
}

/** The length of each of the periods that `splitIntoPeriods` gives. */
export const periodStep = ({ from, to }: Range, count: number): Step =>
  chooseStep(Math.max(MINUTE, (to - from) / count));

/** The range in at most about `count` periods, each labelled with its start. */
export function splitIntoPeriods(range: Range, count: number, t: Translator): (Range & { label: string })[] {
  const step = periodStep(range, count);
  const times = boundaries(range, step, t.zone);
  return times.slice(1).map((next, n) => {
    const start = times[n] as number;
    const label = step.length >= DAY ? t.date(start) : t.dateTime(start).slice(5, -3);
    return { from: Math.max(start, range.from), to: Math.min(next - 1, range.to), label };
  });
}

/** How much of the axis lies between two ticks at least, and after the last. */
const SPACING = 0.085;
const EDGE = 0.015;

/** Builds the axis ticks. A label includes the date only when that differs from the previous tick's. */
export function buildTicks(axis: Segment[], t: Translator): Timeline["ticks"] {
  const ticks: Timeline["ticks"] = [];
  for (const segment of axis.filter(({ gap }) => gap === null)) {
    const { from, to, start, end } = segment;
    const step = chooseStep(((to - from) / (end - start)) * SPACING);
    const round = end - start < SPACING ? [] : boundaries(segment, step, t.zone).filter((at) => at >= from && at <= to);
    // A short segment between two collapsed gaps may contain no round time, so it gets a tick at its middle.
    for (const at of round.length > 0 ? round : [Math.round((from + to) / 2)]) {
      const [place, previous] = [positionOnAxis(axis, at), ticks.at(-1)];
      if (place > 1 - EDGE || (previous && place - positionOnAxis(axis, previous.at) < SPACING * 0.8)) continue;
      const date = previous && t.date(previous.at) === t.date(at) ? "" : t.date(at);
      const time = step.length >= DAY && round.length > 0 ? "" : t.time(at).slice(0, step.length < MINUTE ? 8 : 5);
      ticks.push({ at, label: `${time} ${date}`.trim() });
    }
  }
  return ticks;
}
