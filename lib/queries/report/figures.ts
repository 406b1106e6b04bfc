import { sumBy } from "es-toolkit";
import { isPresent } from "@/lib/base/collections";
import {
  FIGURE_DEFINITIONS,
  FIGURE_NAMES,
  type FigureDefinition,
  type FigureName,
  type Range,
  type ReportEntry,
} from "./model";

/**
 * Returns the entries that fall within a time range. A span of service uptime or downtime that crosses an end of the
 * range is shortened to fit.
 */
export function clipEntriesToRange(entries: ReportEntry[], { from, to }: Range): ReportEntry[] {
  return entries.flatMap((entry) => {
    if (entry.kind !== "service") return entry.at >= from && entry.at < to + 1 ? [entry] : [];
    const [at, end] = [Math.max(entry.at, from), Math.min(entry.at + (entry.length ?? 0), to + 1)];
    return at < end ? [{ ...entry, at, length: end - at }] : [];
  });
}

export const selectEntriesForFigure = ({ kind, states }: FigureDefinition, entries: ReportEntry[]): ReportEntry[] =>
  entries.filter((entry) => entry.kind === kind && (states?.includes(entry.state) ?? true));

export function computeFigure(figure: FigureDefinition, entries: ReportEntry[]): number | null {
  const counted = selectEntriesForFigure(figure, entries);
  if (!figure.measure) return counted.length;
  const lengths = counted
    .map(({ length }) => length)
    .filter(isPresent)
    .sort((a, b) => a - b);
  if (figure.measure === "total") return Math.round(sumBy(lengths, (length) => length));
  const middle = (lengths.length - 1) / 2;
  const [low, high] = [lengths[Math.floor(middle)], lengths[Math.ceil(middle)]];
  if (low === undefined || high === undefined) return null;
  return Math.round(figure.measure === "median" ? (low + high) / 2 : (lengths.at(-1) ?? high));
}

/**
 * Computes a report's figures. `unread` lists the kinds of entry that could not be read; their figures are null, not
 * zero.
 */
export function computeFigures(
  entries: ReportEntry[],
  unread: ReportEntry["kind"][],
): Record<FigureName, number | null> {
  const value = (figure: FigureDefinition): number | null =>
    unread.includes(figure.kind) ? null : computeFigure(figure, entries);
  return Object.fromEntries(FIGURE_NAMES.map((name) => [name, value(FIGURE_DEFINITIONS[name])])) as Record<
    FigureName,
    number | null
  >;
}
