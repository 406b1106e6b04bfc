import { integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** The newest observation of a service that some watcher has taken on sending to a webhook. */
export const notices = sqliteTable(
  "notices",
  {
    home: text("home").notNull(),
    adapter: text("adapter").notNull(),
    /** A hash of the webhook's address, which is itself a secret. */
    webhook: text("webhook").notNull(),
    observationId: integer("observation_id").notNull(),
  },
  (table) => [primaryKey({ columns: [table.home, table.adapter, table.webhook] })],
);
