import { integer, primaryKey, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";

/**
 * Records which of a home's problems have been reported to each webhook. Running consoles that share the store update
 * the same row.
 */
export const notifiedItems = sqliteTable(
  "notified_items",
  {
    /** A hash of the webhook's address, which is itself a secret. */
    webhook: text("webhook").notNull(),
    home: text("home").notNull(),
    /** The record of which problems have been reported, as JSON. Its type is `Memory`, in `lib/monitor/policy/`. */
    items: text("items").notNull(),
    /** When the console began reading the evidence from which `items` was computed. */
    readAt: integer("read_at").notNull(),
  },
  (table) => [primaryKey({ columns: [table.webhook, table.home] })],
);

/** Holds the time until which each home's notices are muted. A `home` of `*` mutes all homes. */
export const mutes = sqliteTable("mutes", { home: text("home").primaryKey(), until: integer("until").notNull() });

/** The queue of notices for webhooks. The notices are already redacted, and are sent in order of `position`. */
export const outbox = sqliteTable(
  "outbox",
  {
    position: integer("position").primaryKey(),
    webhook: text("webhook").notNull(),
    noticeId: text("notice_id").notNull(),
    /** The notice as JSON. Null once sent or abandoned; the row stays a while so that its id is not queued again. */
    body: text("body"),
    queuedAt: integer("queued_at").notNull(),
    attempts: integer("attempts").notNull().default(0),
    /** No console tries to send the notice before this time. */
    dueAt: integer("due_at").notNull(),
  },
  (table) => [uniqueIndex("outbox_by_notice").on(table.webhook, table.noticeId)],
);
