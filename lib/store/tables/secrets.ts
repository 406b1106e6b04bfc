import { integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** The secrets that reached a group, and those that the operator marked as rotated. No value is kept. */
export const secrets = sqliteTable(
  "secrets",
  {
    home: text("home").notNull(),
    secretId: text("secret_id").notNull(),
    /** Its newest exposure in a group, as JSON. */
    leak: text("leak"),
    rotatedAt: integer("rotated_at"),
  },
  (table) => [primaryKey({ columns: [table.home, table.secretId] })],
);
