// Parses times that users type, such as "yesterday 14:03". The chrono-node library parses the text. This file rejects
// ambiguous input and applies the time zone.
import * as english from "chrono-node/en";
import * as chinese from "chrono-node/zh/hans";
import { Temporal } from "temporal-polyfill";
import { Failure } from "./failure";

/** The date and time fields that the text gave explicitly. `timezoneOffset` is in minutes. */
type TimeFields = Partial<Record<(typeof TIME_FIELD_NAMES)[number], number>>;
const TIME_FIELD_NAMES = ["year", "month", "day", "hour", "minute", "second", "millisecond", "timezoneOffset"] as const;

/** Matches "now" in English or Chinese. A time range's empty "To" field shows this word as its placeholder. */
const NOW_PATTERN = /^(now|现在)$/;
const AMBIGUOUS_DATE_ORDER_PATTERN = /(?<![\d:/.-])\d{1,2}(?:[-/.]\d{1,2}[-/.]\d{2,4}|[-/]\d{1,2}\b)/;
/**
 * Matches input that is rejected because the chrono parser would have to guess: a time zone abbreviation, a Chinese
 * "night" hour around midnight, or a relative time such as "2 hours ago".
 */
const AMBIGUOUS_TIME_PATTERN =
  /\b(?!gmt|oct|sept)[a-z]{2,3}t$|晚上?(?:[0-4]|12|十二|[零一二两三四])[点时:]|(?:ago|later|[前后内])$|^in /;
/**
 * Matches the ISO timestamps in the console's own links. They bypass the chrono parser, which takes 40 ms to warm up.
 */
const ISO_UTC_TIMESTAMP_PATTERN = /^(\d{4})-(\d\d)-(\d\d)t(\d\d):(\d\d):(\d\d)(?:\.(\d{3}))?z$/;
const PART_OF_DAY_WORD_PATTERN = /morning|noon|evening|night|[早午晚晨夜]/;

const normalizeTimeText = (text: string): string =>
  text
    .normalize("NFKC")
    .trim()
    .toLowerCase()
    .replace(/\s+/g, " ")
    // Restore the "+" of a UTC offset, which turns into a space if it was not escaped in a URL.
    .replace(/(?<=\dt[\d:.]+) (?=\d)/, "+")
    // These Chinese phrases mean noon or later, but chrono reads them as night, so rewrite them as "afternoon".
    .replace(/上午(?=12|十二)|中午(?=[12一两二][点时:])/, "下午");

const toPlainDateTime = (at: number, zone: string): Temporal.PlainDateTime =>
  Temporal.Instant.fromEpochMilliseconds(Math.floor(at)).toZonedDateTimeISO(zone).toPlainDateTime();

function parseTimeFields(typed: string, today: Temporal.PlainDateTime): TimeFields | null {
  const parts = ISO_UTC_TIMESTAMP_PATTERN.exec(typed)?.slice(1).filter(Boolean);
  if (parts)
    return { ...Object.fromEntries(parts.map((part, n) => [TIME_FIELD_NAMES[n], Number(part)])), timezoneOffset: 0 };
  // chrono resolves words like "yesterday" in this machine's zone, so express the user's today as a local `Date`.
  const reference = new Date(today.year, today.month - 1, today.day, 12);
  const [result] = (/\p{Script=Han}/u.test(typed) ? chinese : english).parse(typed, reference);
  if (
    result?.text !== typed ||
    result.end ||
    AMBIGUOUS_TIME_PATTERN.test(typed) ||
    AMBIGUOUS_DATE_ORDER_PATTERN.test(typed)
  )
    return null;
  const { start } = result;
  const isPrecise = start.isCertain("hour") || (start.isCertain("day") && !PART_OF_DAY_WORD_PATTERN.test(typed));
  if (!isPrecise || (start.isCertain("weekday") && !start.isCertain("day"))) return null;
  return Object.fromEntries(
    TIME_FIELD_NAMES.filter((field) => start.isCertain(field)).map((field) => [field, start.get(field)]),
  );
}

export interface TimeParsingOptions {
  /** Which end of the typed day, minute or second to return. `end` gives its last millisecond. */
  edge?: "start" | "end";
  /** Any timestamp within the day to assume when the text has no date. */
  day?: number;
  /** If true, a date without a time of day is rejected. */
  needsTimeOfDay?: boolean;
}

/** Whether a typed time says which day it is on. */
export const specifiesDay = (text: string): boolean =>
  NOW_PATTERN.test(normalizeTimeText(text)) ||
  parseTimeFields(normalizeTimeText(text), toPlainDateTime(Date.now(), "UTC"))?.day !== undefined;

/**
 * Parses a time in the user's zone, unless it has an offset. A time without a date falls on `day` if given. Otherwise a
 * missing date or year is filled in to give the latest match up to `now`.
 */
export function parseTypedTime(text: string, zone: string, now: number, options: TimeParsingOptions = {}): number {
  const { edge, day, needsTimeOfDay } = options;
  const typed = normalizeTimeText(text);
  if (NOW_PATTERN.test(typed)) return now;
  const read = parseTimeFields(typed, toPlainDateTime(now, zone));
  if (!read)
    throw new Failure("bad-input", AMBIGUOUS_DATE_ORDER_PATTERN.test(typed) ? "error.dateOrder" : "error.time", {
      text,
    });
  if (needsTimeOfDay && read.hour === undefined) throw new Failure("bad-input", "error.noTimeOfDay", { text });
  const { timezoneOffset, ...fields } = read;
  const typedZone = timezoneOffset === undefined ? zone : formatOffset(timezoneOffset);
  try {
    const current = toPlainDateTime(now, typedZone);
    const midnight = toPlainDateTime(day ?? now, typedZone).withPlainTime();
    const base = fields.day === undefined ? midnight : current.withPlainTime();
    let wall = base.with(fields, { overflow: "reject" });
    if (fields.day === undefined && day === undefined && Temporal.PlainDateTime.compare(wall, current) > 0) {
      wall = wall.subtract({ days: 1 });
    } else if (fields.day && !fields.year && Temporal.PlainDate.compare(wall, current) > 0) {
      wall = wall.subtract({ years: 1 }, { overflow: "reject" });
    }
    if (edge === "end") wall = wall.with({ hour: 23, minute: 59, second: 59, millisecond: 999, ...fields });
    // The two results differ only for a time that a clock change, such as daylight saving, skipped or repeated.
    const [earlier, later] = (["earlier", "later"] as const).map(
      (disambiguation) => wall.toZonedDateTime(typedZone, { disambiguation }).epochMilliseconds,
    );
    if (earlier === later || fields.hour === undefined) return earlier as number;
  } catch {
    throw new Failure("bad-input", "error.time", { text });
  }
  throw new Failure("bad-input", "error.clockChange", { text, zone });
}

function formatOffset(minutes: number): string {
  const clock = new Date(Math.abs(minutes) * 60_000).toISOString().slice(11, 16);
  return (minutes < 0 ? "-" : "+") + clock;
}
