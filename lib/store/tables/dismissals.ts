import { primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

/**
 * The problems that the operator has dismissed. `revision` is a value that changes when a problem gets new evidence,
 * and the problem then reappears.
 */
export const dismissals = sqliteTable(
  "dismissals",
  { home: text("home").notNull(), item: text("item").notNull(), revision: text("revision").notNull() },
  (table) => [primaryKey({ columns: [table.home, table.item] })],
);
