import { Temporal } from "temporal-polyfill";
import { Failure } from "./failure";

const DAYS_AGO: Record<string, number | undefined> = {
  today: 0,
  今天: 0,
  今日: 0,
  yesterday: 1,
  昨天: 1,
  昨日: 1,
  前天: 2,
};
const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const MONTH_NAME = `(?:${MONTHS.join("|")})[a-z]{0,6}`;
const HOURS_IN_CHINESE = "零 一 二 三 四 五 六 七 八 九 十 十一 十二".split(" ");
/** Other ways to say a time, each with the spelling that `TYPED` reads. */
const SPELLINGS: [RegExp, (match: string, ...groups: string[]) => string][] = [
  [/\s+/g, () => " "],
  [/([ap])\.m\./, (_, half) => `${half}m`],
  [/(?<=\d)(?:st|nd|rd|th)\b/, () => ""],
  [/\bnoon\b/, () => "12:00"],
  [/^(.+) (today|yesterday)$/, (_, clock, day) => `${day} ${clock}`],
  [/^([今昨])([早晚])(?!上)/, (_, day, period) => `${day}天${period}上`],
  [
    /(?:十[一二]?|[零一二两三四五六七八九])(?=点)/,
    (hour) => String(HOURS_IN_CHINESE.indexOf(hour.replace("两", "二"))),
  ],
];
/** The word that an empty To field shows. */
const NOW = /^(now|现在)$/;
/** Without a year, a date must name its month, since 3/4 could be either way round. */
const DATE = [
  String.raw`(?<year>\d{4})[-/.年] ?(?<month>\d{1,2})[-/.月] ?(?<day>\d{1,2})(?!\d)[日号]?`,
  String.raw`(?<monthAlone>\d{1,2})月 ?(?<dayAlone>\d{1,2})(?!\d)[日号]?`,
  String.raw`(?<named>${MONTH_NAME}\.? \d{1,2}(?![\d:])|\d{1,2} ${MONTH_NAME})(?:,? (?<namedYear>\d{4}))?`,
  `(?<relative>${Object.keys(DAYS_AGO).join("|")})`,
].join("|");
const MINUTE = String.raw`(?<minute>\d{2}|\d(?=分))分?`;
const SECOND = String.raw`(?::|(?<=分))(?<second>\d{2}|\d(?=秒))(?:[.,](?<fraction>\d+))?秒?`;
/** An hour stands alone only as in `2pm` or `2点`. */
const CLOCK = String.raw`(?<period>[上中下]午|凌晨|[早晚]上|傍晚)? ?(?<hour>\d{1,2})(?:[:点时]${MINUTE}(?:${SECOND})?|[点时](?<halfPast>半)?[整钟]?|(?= ?[ap]m))`;
/** In an address that was not escaped, the + of an offset arrives as a space. */
const OFFSET = String.raw`z|utc|gmt|(?:utc|gmt)?(?<sign>[+-]|(?<=t[\d:.]+ ))(?<hours>\d{1,2})(?::?(?<minutes>\d{2}))?`;
const TYPED = new RegExp(`^(?:${DATE})?(?:[t, ]| at )*(?:${CLOCK} ?(?<half>[ap]m)? ?(?<offset>${OFFSET})?)?$`);

type Parts = Record<string, string | undefined>;

const zoneOf = ({ offset, sign, hours = "0", minutes = "00" }: Parts): string | undefined =>
  offset && `${sign || "+"}${hours.padStart(2, "0")}:${minutes}`;

function hourOf({ hour, half, period }: Parts): number {
  const typed = Number(hour);
  const morning = half === "am" || /上午|凌晨|早上/.test(period ?? "");
  if (typed > 12 && morning) throw new RangeError("not a morning hour");
  if (period === "晚上" && (typed === 12 || typed < 5)) throw new RangeError("the night at either end of the day");
  if (typed > 12 || !(half || period)) return typed;
  // 上午12点 is noon, and 中午 runs from 11 to about 2.
  if (period === "上午" || (period === "中午" && typed >= 11)) return typed;
  return (typed % 12) + (morning ? 0 : 12);
}

export interface TimeOptions {
  /** For `end`, the last millisecond of the day, minute or second that was typed. */
  edge?: "start" | "end";
  /** A time on the day that a time without a date belongs to. */
  day?: number;
}

const respelled = (text: string): string =>
  SPELLINGS.reduce((typed, [from, to]) => typed.replace(from, to), text.normalize("NFKC").trim().toLowerCase());

const partsOf = (text: string): Parts | undefined => TYPED.exec(respelled(text))?.groups;

const isDated = (parts: Parts): boolean => !!(parts.year || parts.monthAlone || parts.named || parts.relative);

/** Whether a typed time says which day it is on. */
export const namesDay = (text: string): boolean => NOW.test(respelled(text)) || isDated(partsOf(text) ?? {});

/** As `parseTypedTime`, for a question that a date alone does not answer. */
export function parseMoment(text: string, zone: string, now: number, day?: number): number {
  const parts = partsOf(text);
  if (parts && isDated(parts) && !parts.hour) throw new Failure("bad-input", "error.noTimeOfDay", { text });
  return parseTypedTime(text, zone, now, { day });
}

/**
 * A time as a person types it, in their zone unless it carries an offset. A time without a date is on `day`, or else
 * its latest occurrence up to `now`, and so is a date without a year.
 */
export function parseTypedTime(text: string, zone: string, now: number, options: TimeOptions = {}): number {
  if (NOW.test(respelled(text))) return now;
  const parts = partsOf(text);
  if (!parts || (!isDated(parts) && !parts.hour)) {
    const dayFirstOrMonthFirst = /^\d{1,2}[-/.]\d{1,2}[-/.]\d{2,4}|^\d{1,2}[-/]\d{1,2}\b/.test(
      text.normalize("NFKC").trim(),
    );
    throw new Failure("bad-input", dayFirstOrMonthFirst ? "error.dateOrder" : "error.time", { text });
  }
  let candidates: number[];
  try {
    candidates = occurrences(parts, zoneOf(parts) ?? zone, now, options);
  } catch {
    throw new Failure("bad-input", "error.time", { text });
  }
  const [earlier = now, later] = candidates;
  if (earlier !== later && parts.hour) throw new Failure("bad-input", "error.clockChange", { text, zone });
  return earlier;
}

function dateOf(parts: Parts, today: Temporal.PlainDate): Temporal.PlainDate {
  const { relative, named } = parts;
  if (relative) return today.subtract({ days: DAYS_AGO[relative] ?? 0 });
  const month = named ? MONTHS.findIndex((name) => named.includes(name)) + 1 : Number(parts.month ?? parts.monthAlone);
  const day = Number(named?.match(/\d+/)?.[0] ?? parts.day ?? parts.dayAlone);
  const stillToCome = month > today.month || (month === today.month && day > today.day);
  return new Temporal.PlainDate(Number(parts.year ?? parts.namedYear ?? today.year - Number(stillToCome)), month, day);
}

function clockOf(parts: Parts, edge: TimeOptions["edge"]): Temporal.PlainTime {
  const end = edge === "end";
  if (!parts.hour) return Temporal.PlainTime.from(end ? "23:59:59.999" : "00:00");
  const millisecond = Number((parts.fraction ?? (end ? "999" : "")).slice(0, 3).padEnd(3, "0"));
  const minute = Number(parts.minute ?? (parts.halfPast ? 30 : 0));
  return new Temporal.PlainTime(hourOf(parts), minute, Number(parts.second ?? (end ? 59 : 0)), millisecond);
}

/** The earlier and the later reading of a wall-clock time. They differ only where the clocks were changed. */
function occurrences(parts: Parts, zone: string, now: number, { edge, day }: TimeOptions): number[] {
  const wallAt = (at: number): Temporal.PlainDateTime =>
    Temporal.Instant.fromEpochMilliseconds(Math.floor(at)).toZonedDateTimeISO(zone).toPlainDateTime();
  const current = wallAt(now);
  let date = isDated(parts) ? dateOf(parts, current.toPlainDate()) : wallAt(day ?? now).toPlainDate();
  const stillToCome = Temporal.PlainTime.compare(clockOf(parts, "start"), current.toPlainTime()) > 0;
  if (!isDated(parts) && day === undefined && stillToCome) date = date.subtract({ days: 1 });
  const wall = date.toPlainDateTime(clockOf(parts, edge));
  return (["earlier", "later"] as const).map(
    (disambiguation) => wall.toZonedDateTime(zone, { disambiguation }).epochMilliseconds,
  );
}
