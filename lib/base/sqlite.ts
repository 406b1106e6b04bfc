import type Database from "better-sqlite3";
import { and, type Column, gte, lte, type SQL } from "drizzle-orm";
import { loadDriver } from "./sqlite-driver.js";

let Driver: typeof Database | undefined;

/** Opens a SQLite database, given its path or a `file:` URI. */
export function openSqlite(address: string, options?: Database.Options): Database.Database {
  Driver ??= loadDriver();
  const client = new Driver(address, options);
  // Drizzle writes every limit as `limit ?`, which makes SQLite recompile the statement each time that it runs.
  // Rewriting that as `limit +?` gives the same result without the recompilation.
  const prepare = client.prepare.bind(client);
  client.prepare = ((source) => prepare(source.replaceAll(" limit ?", " limit +?"))) as typeof prepare;
  return client;
}

/** Builds a SQL condition that the time in `column` is between `from` and `to`. Either bound may be omitted. */
export const inTimeRange = (column: Column, { from, to }: { from?: number; to?: number }): SQL | undefined =>
  and(from === undefined ? undefined : gte(column, from), to === undefined ? undefined : lte(column, to));
