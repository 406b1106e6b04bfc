// Parsers for query parameters. An invalid value throws a `Failure` that names the parameter.

import type { Query, View } from "@/components/view";
import { DAY } from "@/lib/base/durations";
import { canonicalId } from "@/lib/base/ids";
import { Failure, FieldFailure } from "@/lib/i18n/failure";
import { parseTypedTime, specifiesDay, type TimeParsingOptions } from "@/lib/i18n/typed-time";
import type { RequestContext } from "./context";

export function choiceParam<T extends string>(query: Query, name: string, choices: readonly T[]): T | undefined {
  const value = query[name];
  if (value === undefined) return undefined;
  const chosen = choices.find((choice) => choice.toLowerCase() === value.toLowerCase());
  if (!chosen) throw new Failure("bad-input", "error.choice", { name, value, choices: choices.join(", ") });
  return chosen;
}

export const idParam = (query: Query, name: string): string | undefined => query[name] && canonicalId(query[name]);

export function integerParam(query: Query, name: string): number | undefined {
  const value = query[name];
  if (value === undefined) return undefined;
  if (!/^\d{1,15}$/.test(value)) throw new Failure("bad-input", "error.number", { name, value });
  return Number(value);
}

/**
 * Parses a time parameter. A time without a date is taken to be on the date in the `day` parameter, which forms send.
 */
export function timeParam(
  context: Pick<RequestContext, "query" | "t" | "now">,
  name: string,
  options: TimeParsingOptions = {},
): number | undefined {
  const { query, t, now } = context;
  const value = query[name];
  if (value === undefined) return undefined;
  const day = options.day ?? (name === "day" ? undefined : timeParam(context, "day"));
  try {
    return parseTypedTime(value, t.zone, now, { ...options, day });
  } catch (error) {
    throw error instanceof Failure ? new FieldFailure(name, error.key, error.params) : error;
  }
}

/**
 * Parses the `from` and `to` parameters as an inclusive range. If one is only a time of day, it takes its date from the
 * other parameter, moved by a day if the range would cross midnight.
 */
function parseTimeRangeParams(context: RequestContext): NonNullable<View["range"]> {
  const { query, t } = context;
  const [fromDated, toDated] = [query.from, query.to].map((text) => text !== undefined && specifiesDay(text));
  const end = (day?: number): number | undefined => timeParam(context, "to", { edge: "end", day });
  let from = timeParam(context, "from", { day: toDated ? end() : undefined });
  let to = end(from);
  if (from === undefined || to === undefined || from <= to) return { from, to };
  if (from - to > DAY / 2 && !toDated) to = end(from + DAY / 2);
  else if (from - to > DAY / 2 && !fromDated) from = timeParam(context, "from", { day: from - DAY });
  else throw new FieldFailure("to", "error.range", { from: t.dateTime(from), to: t.dateTime(to) });
  return { from, to };
}

/** Parses `from` and `to`, and also stores them in the view, so that the filter form can show the dates it assumed. */
export function parseAndRecordTimeRange(context: RequestContext): NonNullable<View["range"]> {
  context.view.range = parseTimeRangeParams(context);
  return context.view.range;
}
