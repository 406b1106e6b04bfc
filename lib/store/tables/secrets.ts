import { integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

/**
 * The secrets exposed in a group chat, and those that the operator marked as rotated. Secret values are never stored.
 */
export const secrets = sqliteTable(
  "secrets",
  {
    home: text("home").notNull(),
    secretId: text("secret_id").notNull(),
    /** The secret's newest exposure in a group chat, as JSON. */
    leak: text("leak"),
    rotatedAt: integer("rotated_at"),
  },
  (table) => [primaryKey({ columns: [table.home, table.secretId] })],
);
