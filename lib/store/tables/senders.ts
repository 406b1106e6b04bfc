import { primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

/**
 * Who owns each direct chat and who typed each approval decision, copied from the log because a restart empties it. No
 * message text is kept.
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
