import { Temporal } from "temporal-polyfill";
import { Failure } from "@/lib/i18n/failure";
import type { Translator } from "@/lib/i18n/translator";
import type { Range, ReportQuery } from "./model";

const DAYS_BY_PERIOD = { day: 1, week: 7 };

/**
 * Returns the time range of the requested report, and the range just before it for comparison. Days are calendar days
 * in the user's time zone, so daylight saving can make one 23 or 25 hours long.
 */
export function resolveCurrentAndPreviousRange(
  { period, from, to }: ReportQuery,
  now: number,
  t: Translator,
): [Range, Range] {
  const shifted = (at: number, periods: number): number =>
    Temporal.Instant.fromEpochMilliseconds(at)
      .toZonedDateTimeISO(t.zone)
      .add({ days: periods * DAYS_BY_PERIOD[period ?? "day"] }).epochMilliseconds;
  const pair = (earlier: number, start: number, end: number): [Range, Range] => [
    { from: start, to: end - 1 },
    { from: earlier, to: start - 1 },
  ];
  const end = Math.floor(to ?? now) + 1;
  if (from === undefined) return pair(shifted(end, -2), shifted(end, -1), end);
  if (period && to === undefined) return pair(shifted(from, -1), from, shifted(from, 1));
  if (from >= end) throw new Failure("bad-input", "error.range", { from: t.dateTime(from), to: t.dateTime(end - 1) });
  return pair(from - (end - from), from, end);
}
