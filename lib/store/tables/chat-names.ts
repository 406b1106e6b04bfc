import { sqliteTable, text } from "drizzle-orm/sqlite-core";

/** The id of a chat or of a person is the platform's, so its name holds in every home, and in a copy of one. */
export const chatNames = sqliteTable("chat_names", {
  chat: text("chat").primaryKey(),
  name: text("name").notNull(),
});
