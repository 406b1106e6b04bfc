import { integer, primaryKey, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";

/** What a webhook knows of a home. Consoles that share the store take turns to move it on. */
export const notifiedItems = sqliteTable(
  "notified_items",
  {
    /** A hash of the webhook's address, which is itself a secret. */
    webhook: text("webhook").notNull(),
    home: text("home").notNull(),
    /** The `Memory` of the policy for notices, as JSON. */
    items: text("items").notNull(),
    /** When the reading that gave them began. */
    readAt: integer("read_at").notNull(),
  },
  (table) => [primaryKey({ columns: [table.webhook, table.home] })],
);

/** Until when no notices are given of a home, or with `*` of any. */
export const mutes = sqliteTable("mutes", { home: text("home").primaryKey(), until: integer("until").notNull() });

/** Redacted notices, in the order in which they are sent. */
export const outbox = sqliteTable(
  "outbox",
  {
    position: integer("position").primaryKey(),
    webhook: text("webhook").notNull(),
    noticeId: text("notice_id").notNull(),
    /** As JSON. Null once it is sent or given up: the row stays a while, so that its id is not queued again. */
    body: text("body"),
    queuedAt: integer("queued_at").notNull(),
    attempts: integer("attempts").notNull().default(0),
    /** No console tries it before this time. */
    dueAt: integer("due_at").notNull(),
  },
  (table) => [uniqueIndex("outbox_by_notice").on(table.webhook, table.noticeId)],
);
