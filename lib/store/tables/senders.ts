import { primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

/**
 * Records the user in each direct chat, and the person who typed each approval or denial. These facts are copied from
 * Hermit's log, because a restart of Hermit empties the log. No message text is stored.
 */
export const senders = sqliteTable(
  "senders",
  {
    home: text("home").notNull(),
    subject: text("subject").notNull(),
    messageId: text("message_id").notNull(),
    person: text("person").notNull(),
    action: text("action", { enum: ["wrote", "granted", "denied"] }).notNull(),
  },
  (table) => [primaryKey({ columns: [table.home, table.subject, table.messageId] })],
);
