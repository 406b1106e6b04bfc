// Hermit wraps a chat message in tags of its own before it stores it.
import { ADAPTERS, adapterForConversation } from "./adapters";

const MARKUP_TAG_PATTERN = new RegExp(
  String.raw`<(session_time|${ADAPTERS.flatMap(({ tags }) => tags).join("|")})>[^<]*</\1>\s*`,
  "g",
);
const MESSAGE_ID_TAG = new RegExp(
  String.raw`<(${ADAPTERS.flatMap(({ tags }) => tags[0] ?? []).join("|")})>([^<]+)</\1>`,
);

export const withoutMarkup = (text: string): string => text.replace(MARKUP_TAG_PATTERN, "").trim();

/** The chat platform's id for the message, which is how the log names it. */
export const messageIdIn = (text: string | null): string | null => MESSAGE_ID_TAG.exec(text ?? "")?.[2] ?? null;

/**
 * Returns the chat id within a conversation id. In a group, each sender has a conversation with the id `CHAT:SENDER`.
 */
export function toChatId(conversationId: string): string {
  const colon = conversationId.indexOf(":", adapterForConversation(conversationId)?.idPrefix.length);
  return colon === -1 ? conversationId : conversationId.slice(0, colon);
}

/** The member of a group whose conversation this is. Telegram's 0 stands for a message that has no sender. */
export function groupMemberId(conversationId: string): string | null {
  const member = adapterForConversation(conversationId) && conversationId.slice(toChatId(conversationId).length + 1);
  return member && member !== "0" ? member : null;
}

/**
 * Strips the `principal_` prefix from an actor. Schema 6 and later write `principal_user`; earlier ones write `user`.
 */
export const actorName = (actor: string | null): string | null => actor?.replace(/^principal_/, "") ?? null;

/** A webhook's conversation is `webhook-ROUTE-` and eight digits. */
export const toWebhookRoute = (conversationId: string): string => conversationId.slice("webhook-".length, -9);
