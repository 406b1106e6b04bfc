import { primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** The attention items that the operator has dismissed. An item reappears when its revision changes. */
export const dismissals = sqliteTable(
  "dismissals",
  { home: text("home").notNull(), item: text("item").notNull(), revision: text("revision").notNull() },
  (table) => [primaryKey({ columns: [table.home, table.item] })],
);
