// Secrets that are known by the heading of their column: in CSV, in a printed table, or in SQL's `INSERT`.
import { secretNamed } from "./names";
import { couldBePassword } from "./shapes";
import type { Span } from "./spans";
import { isOrdinary } from "./values";
import { isEverydayWord } from "./words";

const INSERT = /\binsert into [\w."`]{1,100} ?\([\w\s,"`]{1,1000}\)\s{0,20}values(?:[\s,]{0,20}\([^()]{1,2000}\))+/gi;
/** Cells end at a bar, a comma, a tab or two spaces. */
const CELL = /(?<=^|[|,\t(]| {2}) ?["'`]?(?! )((?:[^\s|,"'`()]| (?=[^\s|]))+)/dg;

function secretsInRows(rows: RegExpExecArray[], offset: number): Span[] {
  let headings: string[] = [];
  return rows.flatMap(({ 0: row, index }) => {
    if (/^[-+|=: ]+$/.test(row) || (headings.length === 0 && !/pass|pw|secret|token|key|密|口令/i.test(row))) return [];
    const cells = Array.from(row.matchAll(CELL));
    if (cells.length !== headings.length) {
      const isHeading = cells.length > 1 && /^[\p{L}_ "`|,\t()-]{1,1000}$/u.test(row.trim());
      headings = isHeading ? cells.map(({ 1: name = "" }) => name) : [];
      return [];
    }
    return cells.flatMap(({ 1: value = "", indices }, column): Span[] => {
      const [name = "", [start = 0, end = 0] = []] = [headings[column], indices?.[1]];
      const named = secretNamed(name);
      if (!named?.sure || isOrdinary(value, named.kind)) return [];
      const isSecret =
        couldBePassword(value) ||
        (named.kind === "password" && /^\w{6,}$/.test(value) && !isEverydayWord(value.replace(/^\d+$/, "#")));
      return isSecret ? [{ start: offset + index + start, end: offset + index + end, kind: named.kind, name }] : [];
    });
  });
}

export const columnSecrets = (lines: string): Span[] => [
  ...secretsInRows(Array.from(lines.matchAll(/.+/g)), 0),
  ...Array.from(lines.matchAll(INSERT)).flatMap(({ 0: sql, index }) =>
    secretsInRows(Array.from(sql.matchAll(/\([^()]*\)/g)), index),
  ),
];
