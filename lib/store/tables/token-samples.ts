import { integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** A conversation's running totals, each time that the monitor saw them change. */
export const tokenSamples = sqliteTable(
  "token_samples",
  {
    home: text("home").notNull(),
    conversation: text("conversation").notNull(),
    at: integer("at").notNull(),
    /**
     * The time of the monitor's previous reading, which saw the old totals. Zero if the monitor had only just started.
     */
    since: integer("since").notNull(),
    input: integer("input").notNull(),
    output: integer("output").notNull(),
    cacheRead: integer("cache_read").notNull(),
    cacheWrite: integer("cache_write").notNull(),
  },
  (table) => [primaryKey({ columns: [table.home, table.conversation, table.at] })],
);
