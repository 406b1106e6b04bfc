// The store identifies a service by two columns: the real path of its home, and its adapter.
import { and, type Column, eq, type SQL, sql } from "drizzle-orm";
import { resolveSymlinksIfPossible } from "@/lib/base/files";
import type { Home } from "@/lib/hermit/homes";

type ServiceKey<Value> = Record<"home" | "adapter", Value>;

export const serviceKey = (home: Home, adapter: string): ServiceKey<string> => ({
  home: resolveSymlinksIfPossible(home.path),
  adapter,
});

/** Stands for a service's key in a prepared query. Run the query with the result of `serviceKey`. */
export const SERVICE_KEY_PLACEHOLDERS = { home: sql.placeholder("home"), adapter: sql.placeholder("adapter") };

/** Builds the SQL condition that a row of `table` belongs to the service with this key. */
export const serviceFilterSql = (table: ServiceKey<Column>, key: ServiceKey<unknown>): SQL | undefined =>
  and(eq(table.home, key.home), eq(table.adapter, key.adapter));
