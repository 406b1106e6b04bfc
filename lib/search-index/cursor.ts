// Paging cursors for newest-first lists. A cursor is the time and key of the last row shown. Reindexing changes neither
// value, so paging never returns a row twice.
import { type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { Failure } from "@/lib/i18n/failure";

export interface CursorPosition {
  at: number;
  key: string;
}

export const formatCursor = ({ at, key }: CursorPosition): string => `${at}~${key}`;

export function parseCursor(text: string | undefined): CursorPosition | undefined {
  if (!text) return undefined;
  const [, at, key] = /^(-?\d{1,16})~(.+)$/s.exec(text) ?? [];
  if (key === undefined) throw new Failure("bad-input", "search.error.cursor", { text });
  return { at: Number(at), key };
}

const compareNewestFirst = (a: CursorPosition, b: CursorPosition): number =>
  b.at - a.at || Number(a.key < b.key) - Number(a.key > b.key);

export const olderThanCursorSql = (
  table: Record<keyof CursorPosition, SQLWrapper>,
  cursor: CursorPosition | undefined,
): SQL | undefined => cursor && sql`(${table.at}, ${table.key}) < (${cursor.at}, ${cursor.key})`;

/**
 * Sorts rows gathered from several sources, newest first, and keeps those that come after `cursor`. The caller should
 * fetch one row more than the page size from each source, so that it can tell whether another page follows.
 */
export const mergeRowsAfterCursor = <T extends CursorPosition>(rows: T[], cursor: CursorPosition | undefined): T[] =>
  rows.filter((row) => !cursor || compareNewestFirst(cursor, row) < 0).sort(compareNewestFirst);
