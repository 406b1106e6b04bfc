// Hermit wraps a chat message in tags of its own before it stores it.

const TAGS = /<(session_time|feishu_msg_id|feishu_chat_id)>[^<]*<\/\1>\s*/g;

export const withoutMarkup = (text: string): string => text.replace(TAGS, "").trim();

/** The chat platform's id for the message, which is how the log names it. */
export const messageIdIn = (text: string | null): string | null =>
  /<feishu_msg_id>([^<]+)<\/feishu_msg_id>/.exec(text ?? "")?.[1] ?? null;

/** A group is one conversation for each sender. This is the chat that they share. */
export const chatOf = (conversationId: string): string =>
  conversationId
    .split(":")
    .slice(0, /^(slack|tg):/.test(conversationId) ? 2 : 1)
    .join(":");

/** `principal_user` in schema 6 and later, `user` before. */
export const actorName = (actor: string | null): string | null => actor?.replace(/^principal_/, "") ?? null;
