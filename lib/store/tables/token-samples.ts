import { integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** Each conversation's cumulative LLM token usage. The monitor adds a row whenever it sees the totals change. */
export const tokenSamples = sqliteTable(
  "token_samples",
  {
    home: text("home").notNull(),
    conversation: text("conversation").notNull(),
    at: integer("at").notNull(),
    /**
     * When the monitor last saw the previous totals, so the change happened between `since` and `at`. Zero if the
     * monitor had only just started.
     */
    since: integer("since").notNull(),
    input: integer("input").notNull(),
    output: integer("output").notNull(),
    cacheRead: integer("cache_read").notNull(),
    cacheWrite: integer("cache_write").notNull(),
  },
  (table) => [primaryKey({ columns: [table.home, table.conversation, table.at] })],
);
