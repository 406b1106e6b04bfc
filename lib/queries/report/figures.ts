import { groupBy, present } from "@/lib/base/collections";
import { sha256 } from "@/lib/base/hash";
import { oneLine } from "@/lib/base/text";
import { type Entry, FIGURE_NAMES, FIGURES, type Figure, type FigureName, type Range, type Report } from "./model";

const ERRORS_SHOWN = 5;

/** A stretch of the service's time counts for the part of it that lies in the range. */
export function within(entries: Entry[], { from, to }: Range): Entry[] {
  return entries.flatMap((entry) => {
    if (entry.kind !== "service") return entry.at >= from && entry.at < to + 1 ? [entry] : [];
    const [at, end] = [Math.max(entry.at, from), Math.min(entry.at + (entry.length ?? 0), to + 1)];
    return at < end ? [{ ...entry, at, length: end - at }] : [];
  });
}

export const countedBy = ({ kind, states }: Figure, entries: Entry[]): Entry[] =>
  entries.filter((entry) => entry.kind === kind && (states?.includes(entry.state) ?? true));

export function figureOf(figure: Figure, entries: Entry[]): number | null {
  const counted = countedBy(figure, entries);
  if (!figure.measure) return counted.length;
  const lengths = counted
    .map(({ length }) => length)
    .filter(present)
    .sort((a, b) => a - b);
  if (figure.measure === "total") return Math.round(lengths.reduce((sum, length) => sum + length, 0));
  const middle = (lengths.length - 1) / 2;
  const [low, high] = [lengths[Math.floor(middle)], lengths[Math.ceil(middle)]];
  if (low === undefined || high === undefined) return null;
  return Math.round(figure.measure === "median" ? (low + high) / 2 : (lengths.at(-1) ?? high));
}

/** `unread` names the kinds whose source could not be read, so that their figures are unknown and not zero. */
export function figuresOf(entries: Entry[], unread: Entry["kind"][]): Record<FigureName, number | null> {
  const value = (figure: Figure): number | null => (unread.includes(figure.kind) ? null : figureOf(figure, entries));
  return Object.fromEntries(FIGURE_NAMES.map((name) => [name, value(FIGURES[name])])) as Record<
    FigureName,
    number | null
  >;
}

/** A status code has three digits and tells errors apart. A request's id or a token count does not. */
export const errorKey = (error: string): string =>
  sha256(error.replace(/\w{4,}/g, (word) => (/\d/.test(word) ? "#" : word))).slice(0, 12);

export function commonestErrors(entries: Entry[]): Report["errors"] {
  const errors = entries.flatMap(({ error, errorIsMessage = false, href }) =>
    error ? [{ error, isMessage: errorIsMessage, href }] : [],
  );
  return [...groupBy(errors, ({ error }) => errorKey(error))]
    .flatMap(([key, alike]) =>
      alike.slice(0, 1).map(({ error, ...rest }) => ({ key, text: oneLine(error, 300), ...rest, count: alike.length })),
    )
    .sort((a, b) => b.count - a.count)
    .slice(0, ERRORS_SHOWN);
}
