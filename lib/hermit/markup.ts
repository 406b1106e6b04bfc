// Parses the markup and ids that Hermit stores with chat messages, such as the `<session_time>` tag in a message.
import { ADAPTERS, adapterForConversation } from "./adapters";

const MARKUP_TAG_PATTERN = new RegExp(
  String.raw`<(session_time|${ADAPTERS.flatMap(({ tags }) => tags).join("|")})>[^<]*</\1>\s*`,
  "g",
);
const MESSAGE_ID_TAG = new RegExp(
  String.raw`<(${ADAPTERS.flatMap(({ tags }) => tags[0] ?? []).join("|")})>([^<]+)</\1>`,
);

export const withoutMarkup = (text: string): string => text.replace(MARKUP_TAG_PATTERN, "").trim();

/**
 * Extracts the chat platform's message id from the tags in a stored message. Log lines refer to a message by this id.
 */
export const extractPlatformMessageId = (text: string | null): string | null =>
  MESSAGE_ID_TAG.exec(text ?? "")?.[2] ?? null;

/**
 * Returns the chat id within a conversation id. In a group, each sender has a conversation with the id `CHAT:SENDER`.
 */
export function toChatId(conversationId: string): string {
  const colon = conversationId.indexOf(":", adapterForConversation(conversationId)?.idPrefix.length);
  return colon === -1 ? conversationId : conversationId.slice(0, colon);
}

/**
 * Returns the sender in a group conversation id of the form `CHAT:SENDER`. Returns null for any other conversation, and
 * for the sender `0`, which on Telegram means that the message had no sender.
 */
export function groupMemberId(conversationId: string): string | null {
  const member = adapterForConversation(conversationId) && conversationId.slice(toChatId(conversationId).length + 1);
  return member && member !== "0" ? member : null;
}

/**
 * Strips the `principal_` prefix from an actor. Schema 6 and later write `principal_user`; earlier ones write `user`.
 */
export const stripPrincipalPrefix = (actor: string | null): string | null => actor?.replace(/^principal_/, "") ?? null;

/** Extracts ROUTE from a webhook's conversation id, which is `webhook-ROUTE-` followed by eight digits. */
export const toWebhookRoute = (conversationId: string): string => conversationId.slice("webhook-".length, -9);
