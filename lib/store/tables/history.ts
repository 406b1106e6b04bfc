import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** The history of problems, with one row for each period during which the monitor saw a problem. */
export const occurrences = sqliteTable(
  "occurrences",
  {
    id: integer("id").primaryKey(),
    home: text("home").notNull(),
    /** A hash of the problem's fingerprint, which is the same each time the problem recurs. */
    problemId: text("problem_id").notNull(),
    since: integer("since").notNull(),
    /** When this occurrence of the problem ended. Null until evidence shows that it has. */
    until: integer("until"),
    /**
     * The occurrence's other fields as JSON. The title is stored as a message key and values, not as translated text.
     */
    facts: text("facts").notNull(),
  },
  (table) => [index("occurrences_by_problem").on(table.home, table.problemId, table.since)],
);

/** The operator's notes on what fixed each problem. */
export const problemNotes = sqliteTable(
  "problem_notes",
  {
    home: text("home").notNull(),
    problemId: text("problem_id").notNull(),
    text: text("text").notNull(),
    writtenAt: integer("written_at").notNull(),
    /** A copy of the problem's code and title, as JSON. The note remains after the problem's occurrences are deleted. */
    heading: text("heading").notNull(),
  },
  (table) => [primaryKey({ columns: [table.home, table.problemId] })],
);

/** The settings that a service started with. Consecutive starts with the same settings share one row. */
export const runSettings = sqliteTable(
  "run_settings",
  {
    home: text("home").notNull(),
    adapter: text("adapter").notNull(),
    at: integer("first_started_at").notNull(),
    lastAt: integer("last_started_at").notNull(),
    /** The settings as JSON. They include no secrets. */
    settings: text("settings").notNull(),
  },
  (table) => [primaryKey({ columns: [table.home, table.adapter, table.at] })],
);
