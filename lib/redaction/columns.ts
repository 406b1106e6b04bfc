// Finds secrets by the heading of their column, in CSV or in a printed table.
import { classifySecretName } from "./names";
import { couldBePassword } from "./shapes";
import type { SecretSpan } from "./spans";
import { isNonSecretValue } from "./values";
import { isEverydayWord } from "./words";

/** Matches one cell in a row of a table or CSV. Cells are separated by `|`, a comma, a tab or two spaces. */
const TABLE_CELL_PATTERN = /(?<=^|[|,\t]| {2}) ?["`]?(?! )((?:[^\s|,"`]| (?=[^\s|]))+)/dg;

export function findSecretsInTableColumns(lines: string): SecretSpan[] {
  let headings: string[] = [];
  return Array.from(lines.matchAll(/.+/g)).flatMap(({ 0: row, index }) => {
    if (/^[-+|=: ]+$/.test(row) || (headings.length === 0 && !/pass|pw|secret|token|key|密|口令/i.test(row))) return [];
    const cells = Array.from(row.matchAll(TABLE_CELL_PATTERN));
    if (cells.length !== headings.length) {
      headings =
        cells.length > 1 && /^[\p{L}_ "`|,\t-]{1,1000}$/u.test(row) ? cells.map(({ 1: name = "" }) => name) : [];
      return [];
    }
    return cells.flatMap(({ 1: value = "", indices }, column): SecretSpan[] => {
      const [name = "", [start = 0, end = 0] = []] = [headings[column], indices?.[1]];
      const { kind, sure } = classifySecretName(name) ?? {};
      const isPlain = kind === "password" && /^\w{6,}$/.test(value) && !isEverydayWord(value);
      const isSecret = kind && sure && !isNonSecretValue(value, kind) && (isPlain || couldBePassword(value));
      return isSecret ? [{ start: index + start, end: index + end, kind, name }] : [];
    });
  });
}
