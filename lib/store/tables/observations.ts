import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { OBSERVATION_SUBJECTS } from "../../base/observations";

/** The two columns that identify a service: its home's real path, and its adapter's name. */
const serviceColumns = () => ({ home: text("home").notNull(), adapter: text("adapter").notNull() });

export const observations = sqliteTable(
  "observations",
  {
    id: integer("id").primaryKey(),
    ...serviceColumns(),
    at: integer("at").notNull(),
    since: integer("since"),
    subject: text("subject", { enum: OBSERVATION_SUBJECTS }).notNull(),
    value: text("value").notNull(),
    pid: integer("pid"),
  },
  (table) => [index("observations_by_service").on(table.home, table.adapter, table.id)],
);

export const watchSpans = sqliteTable(
  "watch_spans",
  {
    id: integer("id").primaryKey(),
    ...serviceColumns(),
    from: integer("started_at").notNull(),
    to: integer("seen_at").notNull(),
  },
  (table) => [index("watch_spans_by_service").on(table.home, table.adapter, table.id)],
);
