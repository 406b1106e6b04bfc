// Computes the run times of a cron expression as Hermit does. Hermit uses Python's `croniter`, which reads ranges and
// steps differently from other libraries. So this file first expands each field into the explicit list of values that
// `croniter` would use, and then passes those lists to the npm package `croner`.
import { Cron } from "croner";

const CRON_EXPRESSION_BY_ALIAS: Record<string, string> = {
  "@hourly": "0 * * * *",
  "@daily": "0 0 * * *",
  "@midnight": "0 0 * * *",
  "@weekly": "0 0 * * 0",
  "@monthly": "0 0 1 * *",
  "@yearly": "0 0 1 1 *",
  "@annually": "0 0 1 1 *",
};

interface CronFieldSpec {
  min: number;
  max: number;
  /** Names that may stand for the field's numbers, such as `jan` for 1. */
  names?: Record<string, number>;
}

const numbersByName = (names: string, first: number): Record<string, number> =>
  Object.fromEntries(names.split(" ").map((name, n) => [name, first + n]));

const DAY_FIELD: CronFieldSpec = { min: 1, max: 31, names: { l: 31 } };
const MONTH_FIELD: CronFieldSpec = {
  min: 1,
  max: 12,
  names: numbersByName("jan feb mar apr may jun jul aug sep oct nov dec", 1),
};
const WEEKDAY_FIELD: CronFieldSpec = {
  min: 0,
  max: 6,
  names: { ...numbersByName("sun mon tue wed thu fri sat", 0), 7: 0, "07": 0 },
};
const MINUTE_OR_SECOND_FIELD: CronFieldSpec = { min: 0, max: 59 };
/** The fields of a cron expression, in Hermit's order: minute, hour, day, month, weekday, second, year. */
const CRON_FIELD_SPECS: CronFieldSpec[] = [
  MINUTE_OR_SECOND_FIELD,
  { min: 0, max: 23 },
  DAY_FIELD,
  MONTH_FIELD,
  WEEKDAY_FIELD,
  MINUTE_OR_SECOND_FIELD,
  { min: 1970, max: 2099 },
];

const inclusiveRangeWithStep = (low: number, high: number, step: number): number[] =>
  Array.from({ length: Math.floor((high - low) / step) + 1 }, (_, n) => low + n * step);

/** Expands one cron item, such as `5`, `22-6` or `0/15`, into the numbers that it matches. Throws if it is invalid. */
function expandRange(item: string, { min, max, names }: CronFieldSpec): number[] {
  const [, from = "", to, every] = /^(\w+)(?:-(\w+))?(?:\/(\d+))?$/.exec(item.replace(/^\*\//, `${min}/`)) ?? [];
  const [low = 0, high = 0] = [from, to ?? String(max)].map((text) => names?.[text] ?? Number(/^\d+$/.exec(text)?.[0]));
  const step = Number(every ?? 1);
  if (!(Math.min(low, high) >= min && Math.max(low, high) <= max && step > 0)) throw new RangeError(item);
  if (to === undefined && every === undefined) return [low];
  if (low < high) return inclusiveRangeWithStep(low, high, step);
  if (low === high) return inclusiveRangeWithStep(min, max, step);
  // The range wraps around, as in `22-6`. Copy how Python's croniter continues the step after the wrap.
  const untilEnd = inclusiveRangeWithStep(low, max, step);
  const left = max - (untilEnd.at(-1) ?? max);
  return [...untilEnd, ...inclusiveRangeWithStep(min + (step > left + 1 ? step - left : 0), high, step)];
}

function expandCronListItem(item: string, field: CronFieldSpec): string[] {
  if (field === DAY_FIELD && /^(?:l|\d+w|w\d+)$/.test(item)) return [item.replace(/^w(\d+)/, "$1w").toUpperCase()];
  const [, last, days, nth] = (field === WEEKDAY_FIELD && /^(?:l(\d)|(.+)(#[1-5]))$/.exec(item)) || [];
  return expandRange(last ?? days ?? item, field).map((value) => `${value}${last ? "L" : (nth ?? "")}`);
}

/** Joins cron fields, moving the seconds from sixth place (Hermit's order) to first (the order of our libraries). */
const joinWithSecondsFirst = (fields: string[]): string =>
  [...fields.slice(5, 6), ...fields.slice(0, 5), ...fields.slice(6)].join(" ");

function splitFields(expression: string): string[] {
  const text = expression.trim().toLowerCase();
  return (CRON_EXPRESSION_BY_ALIAS[text] ?? text).split(/\s+/);
}

function createCronerSchedule(expression: string): Cron {
  const fields = splitFields(expression);
  const lists = fields.map((text, n) => {
    const field = CRON_FIELD_SPECS[n] as CronFieldSpec;
    if (text === "*" || text === "?") return "*";
    const values = new Set(text.split(",").flatMap((item) => expandCronListItem(item, field)));
    // Cron matches a day if the day-of-month or the weekday field does. A field that lists every value counts as `*`
    // only if the other field contains a star.
    const other = field === DAY_FIELD ? fields[4] : field === WEEKDAY_FIELD ? fields[2] : "*";
    const all = inclusiveRangeWithStep(field.min, field.max, 1);
    const isEvery = values.size === all.length && all.every((value) => values.has(String(value)));
    return isEvery && other?.includes("*") ? "*" : [...values].join();
  });
  const [, , day = "", , weekday = ""] = lists;
  // Throw for syntax that Python's croniter treats specially: `#` (nth weekday), `L` (last) or `W` (nearest weekday)
  // combined with other days, and `W` after the 28th.
  const mixesNth = /[#L]/.test(weekday) && (day !== "*" || /(?:^|,)\d(?:,|$)/.test(weekday));
  const mixesNearest = day.includes("W") && (weekday !== "*" || Number.parseInt(day, 10) > 28);
  if (mixesNth || mixesNearest) throw new RangeError(expression);
  return new Cron(joinWithSecondsFirst(lists), { utcOffset: 0 });
}

function findNextRunTime(cron: Cron, after: number): number | null {
  const next = cron.nextRun(new Date(after))?.getTime() ?? null;
  // Work around a bug in croner: on trying 29 to 31 February it overflows into March, and can skip the first days of
  // March. So if the result lies beyond the end of a February, search again from the end of that February.
  const endOfFebruary = Date.UTC(new Date(after).getUTCFullYear(), 2) - 1;
  const passed = after < endOfFebruary ? endOfFebruary : Date.UTC(new Date(after).getUTCFullYear() + 1, 2) - 1;
  return next !== null && next > passed ? findNextRunTime(cron, passed) : next;
}

/** Returns a function that gives the next match after a given time. Null if the expression cannot be evaluated. */
export function parseCron(expression: string): ((after: number) => number | null) | null {
  try {
    const cron = createCronerSchedule(expression);
    return (after) => findNextRunTime(cron, after);
  } catch {
    return null;
  }
}

/**
 * Rewrites a Hermit cron expression for other cron libraries: seconds first, `5L` for `L5`, and `15W` for `W15`. Ranges
 * and steps are not expanded.
 */
export const toCommonCronSyntax = (expression: string): string =>
  joinWithSecondsFirst(splitFields(expression))
    .replace(/\bl(\d)/g, "$1l")
    .replace(/\bw(\d+)/, "$1w")
    .toUpperCase();
