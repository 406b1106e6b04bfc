import fc from "fast-check";
import { expect, test } from "vitest";
import { DAY, HOUR, MINUTE, SECOND } from "@/lib/base/durations";
import { buildAxis, IDLE_GAP_COLLAPSE_SETTINGS, positionOnAxis, timeAtAxisPosition } from "@/lib/queries/timeline/axis";
import { buildTicks, splitIntoPeriods } from "@/lib/queries/timeline/periods";
import { createTranslator } from "../../../../lib/i18n/translator";

const START = Date.parse("2026-03-01T00:00:00Z");
const gapsOf = (axis) => axis.flatMap(({ gap }) => gap ?? []);

const histories = fc
  .array(fc.oneof(fc.nat(10 * SECOND), fc.nat(HOUR), fc.nat(400 * DAY)), { minLength: 2, maxLength: 40 })
  .map((steps) => {
    let at = START;
    const times = steps.map((step) => {
      at += step;
      return at;
    });
    return { from: START, to: times.pop() + 1, times };
  });

test("folds the long gaps between bursts, and gives their lengths", () => {
  const times = [0, 5 * SECOND, 3 * HOUR, 3 * HOUR + 4 * SECOND].map((offset) => START + offset);
  const axis = buildAxis(START, START + 2 * DAY, times);
  expect(gapsOf(axis)).toEqual([3 * HOUR - 5 * SECOND, 2 * DAY - 3 * HOUR - 4 * SECOND]);
  expect(positionOnAxis(axis, times[1]) - positionOnAxis(axis, times[0])).toBeGreaterThan(0.2);
});

test("folds nothing in steady traffic", () => {
  const times = Array.from({ length: 200 }, (_, n) => START + n * 5 * MINUTE);
  expect(gapsOf(buildAxis(START, times.at(-1), times))).toEqual([]);
});

test("covers its range in order, hides no moment in a fold, and maps both ways", () => {
  fc.assert(
    fc.property(histories, ({ from, to, times }) => {
      const axis = buildAxis(from, to, times);
      expect([axis[0].from, axis.at(-1).to]).toEqual([from, to]);
      expect(axis.at(-1).end).toBeCloseTo(1);
      expect(gapsOf(axis).length).toBeLessThanOrEqual(IDLE_GAP_COLLAPSE_SETTINGS.most);
      for (const [n, segment] of axis.entries()) {
        expect(segment.from).toBe(axis[n - 1]?.to ?? from);
        expect(segment.end).toBeGreaterThan(segment.start);
        if (segment.gap) expect(times.filter((at) => at >= segment.from && at <= segment.to)).toEqual([]);
      }
      for (const at of times) expect(timeAtAxisPosition(axis, positionOnAxis(axis, at))).toBe(at);
    }),
  );
});

test("ticks are few, apart and never inside a fold", () => {
  const t = createTranslator("en", "Asia/Kathmandu");
  fc.assert(
    fc.property(histories, ({ from, to, times }) => {
      const axis = buildAxis(from, to, times);
      const places = buildTicks(axis, t).map(({ at }) => positionOnAxis(axis, at));
      for (const [n, place] of places.entries()) {
        expect(place - (places[n - 1] ?? -1)).toBeGreaterThan(0.06);
        expect(axis.some(({ gap, start, end }) => gap && place > start + 1e-9 && place < end - 1e-9)).toBe(false);
      }
    }),
    { numRuns: 50 },
  );
});

test("ticks and periods fall on round times of the chosen zone, also when its clocks change", () => {
  const t = createTranslator("en", "America/Los_Angeles");
  const range = { from: Date.parse("2026-03-07T00:00:00-08:00"), to: Date.parse("2026-03-10T12:00:00-07:00") };
  expect(
    splitIntoPeriods(range, 5, t)
      .map(({ label, from, to }) => [label, (to + 1 - from) / HOUR])
      .slice(0, 3),
  ).toEqual([
    ["2026-03-07", 24],
    ["2026-03-08", 23],
    ["2026-03-09", 24],
  ]);
  const clocks = buildTicks(buildAxis(range.from, range.to, []), t).map(({ at }) => t.time(at));
  expect(new Set(clocks)).toEqual(new Set(["00:00:00", "12:00:00"]));
});
