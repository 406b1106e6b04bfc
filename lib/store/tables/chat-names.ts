import { sqliteTable, text } from "drizzle-orm/sqlite-core";

/**
 * The names that the operator gave to chats and people. The ids are the chat platform's, so names apply in every home.
 */
export const chatNames = sqliteTable("chat_names", {
  chat: text("chat").primaryKey(),
  name: text("name").notNull(),
});
