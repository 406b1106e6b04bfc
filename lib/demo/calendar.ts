import { Temporal } from "temporal-polyfill";
import { SECOND } from "@/lib/base/durations";

export const LAST_REPLY_TIME = "14:03:22";

/** Turns a time of day such as "09:14:31", some days before the last reply, into a timestamp. */
export type DaysAgoToTimestamp = (daysBefore: number, time: string) => number;

/** Builds the demo's calendar. Day 0 is today, or yesterday if the time of the last reply has not yet passed today. */
export function createDaysAgoToTimestamp(now: number, zone: string): DaysAgoToTimestamp {
  const today = Temporal.Instant.fromEpochMilliseconds(now).toZonedDateTimeISO(zone).toPlainDate();
  const on = (days: number, plainTime: string): number =>
    today.subtract({ days }).toZonedDateTime({ timeZone: zone, plainTime }).epochMilliseconds;
  const shift = on(0, LAST_REPLY_TIME) + SECOND <= now ? 0 : 1;
  return (daysBefore, time) => on(daysBefore + shift, time);
}
