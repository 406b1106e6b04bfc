import { Temporal } from "temporal-polyfill";
import { Failure } from "@/lib/values/failure";

const DATE = String.raw`(?<year>\d{4})[-/.年] ?(?<month>\d{1,2})[-/.月] ?(?<day>\d{1,2})日?`;
const CLOCK = String.raw`(?<hour>\d{1,2})[:点时](?<minute>\d{2})分?(?::(?<second>\d{2})(?:[.,](?<fraction>\d+))?)?`;
const SUFFIX = String.raw` ?(?<half>[ap]m)? ?(?<offset>z|utc|[+-]\d{2}(?::?\d{2})?)?`;
const TYPED = new RegExp(`^(?:${DATE})?[t, ]*(?:${CLOCK}${SUFFIX})?$`);

/**
 * A time as a person types it, in their zone unless it carries an offset. A time without a date is its
 * latest occurrence up to `now`. A date without a time is the start of that day, or its end for `edge: "end"`.
 */
export function parseTypedTime(text: string, zone: string, now: number, edge: "start" | "end" = "start"): number {
  const typed = text.normalize("NFKC").trim().toLowerCase().replace(/\s+/g, " ");
  const parts = TYPED.exec(typed)?.groups;
  if (!parts || (!parts.year && !parts.hour)) {
    const dayFirstOrMonthFirst = /^\d{1,2}[-/.]\d{1,2}[-/.]\d{2,4}/.test(typed);
    throw new Failure("bad-input", dayFirstOrMonthFirst ? "error.dateOrder" : "error.time", { text });
  }
  const timeZone = parts.offset?.replace(/^(z|utc)$/, "UTC") ?? zone;
  let candidates: number[];
  try {
    candidates = occurrences(parts, timeZone, now, edge);
  } catch {
    throw new Failure("bad-input", "error.time", { text });
  }
  const [earlier = now, later] = candidates;
  if (earlier !== later && parts.hour) throw new Failure("bad-input", "error.clockChange", { text, zone });
  return earlier;
}

/** The earlier and the later reading of a wall-clock time. They differ only where the clocks were changed. */
function occurrences(parts: Record<string, string | undefined>, zone: string, now: number, edge: string): number[] {
  const today = Temporal.Instant.fromEpochMilliseconds(now).toZonedDateTimeISO(zone).toPlainDateTime();
  const date = parts.year
    ? new Temporal.PlainDate(Number(parts.year), Number(parts.month), Number(parts.day))
    : today.toPlainDate();
  const hour = parts.half ? (Number(parts.hour) % 12) + (parts.half === "pm" ? 12 : 0) : Number(parts.hour);
  const millisecond = Math.floor(Number(`0.${parts.fraction ?? 0}`) * 1000);
  const clock = parts.hour
    ? new Temporal.PlainTime(hour, Number(parts.minute), Number(parts.second ?? 0), millisecond)
    : Temporal.PlainTime.from(edge === "end" ? "23:59:59.999" : "00:00");
  let wall = date.toPlainDateTime(clock);
  if (!parts.year && Temporal.PlainDateTime.compare(wall, today) > 0) wall = wall.subtract({ days: 1 });
  return (["earlier", "later"] as const).map(
    (disambiguation) => wall.toZonedDateTime(zone, { disambiguation }).epochMilliseconds,
  );
}
