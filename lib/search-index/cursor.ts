// A position in a newest-first list. Reindexing keeps a row's time and key, so paging never returns a row twice.
import { type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { Failure } from "@/lib/i18n/failure";

export interface Keyed {
  at: number;
  key: string;
}

export const formatCursor = ({ at, key }: Keyed): string => `${at}~${key}`;

export function parseCursor(text: string | undefined): Keyed | undefined {
  if (!text) return undefined;
  const [, at, key] = /^(-?\d{1,16})~(.+)$/s.exec(text) ?? [];
  if (key === undefined) throw new Failure("bad-input", "search.error.cursor", { text });
  return { at: Number(at), key };
}

const newestFirst = (a: Keyed, b: Keyed): number => b.at - a.at || Number(a.key < b.key) - Number(a.key > b.key);

export const olderThan = (table: Record<keyof Keyed, SQLWrapper>, cursor: Keyed | undefined): SQL | undefined =>
  cursor && sql`(${table.at}, ${table.key}) < (${cursor.at}, ${cursor.key})`;

/** Merges rows from several sources, each fetched with one to spare, into the order of one list. */
export const merged = <T extends Keyed>(rows: T[], cursor: Keyed | undefined): T[] =>
  rows.filter((row) => !cursor || newestFirst(cursor, row) < 0).sort(newestFirst);
