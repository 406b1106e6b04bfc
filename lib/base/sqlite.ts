import type Database from "better-sqlite3";
import { and, type Column, gte, lte, type SQL } from "drizzle-orm";
import { loadDriver } from "./sqlite-driver.js";

let Driver: typeof Database | undefined;

/** Opens a path or a `file:` address. */
export function openSqlite(address: string, options?: Database.Options): Database.Database {
  Driver ??= loadDriver();
  const client = new Driver(address, options);
  // SQLite compiles a statement again on every run if its limit is a bare parameter, as Drizzle writes all limits.
  const prepare = client.prepare.bind(client);
  client.prepare = ((source) => prepare(source.replaceAll(" limit ?", " limit +?"))) as typeof prepare;
  return client;
}

/** A condition that a time lies in a range, either end of which may be open. */
export const inTimeRange = (column: Column, { from, to }: { from?: number; to?: number }): SQL | undefined =>
  and(from === undefined ? undefined : gte(column, from), to === undefined ? undefined : lte(column, to));
