// Matches the log's undated "Received" lines to messages in the ledger.

import { groupBy } from "@/lib/base/collections";
import { isCommand } from "@/lib/hermit/commands";
import type { LogMark } from "@/lib/hermit/logs/marks";
import { toChatId } from "@/lib/hermit/markup";
import type { Message } from "./evidence";

/** The maximum number of chats whose last logged message is looked up in the ledger. */
const MAX_CHATS_CHECKED = 200;
const COMPARED_PREFIX_LENGTH = 16;

const stripMentionsAndSpaces = (text: string): string => text.replace(/@_\w+|\s+/g, "");

export function findLoggedMessage(mark: LogMark, messages: Message[]): Message | undefined {
  const start = stripMentionsAndSpaces(mark.detail ?? "").slice(0, COMPARED_PREFIX_LENGTH);
  const sameText = ({ messageId, conversationId, text }: Message): boolean =>
    messageId === null && toChatId(conversationId) === mark.chat && stripMentionsAndSpaces(text).includes(start);
  return messages.find(({ messageId }) => messageId === mark.id) ?? messages.find(sameText);
}

export const expectsLedgerRow = ({ detail }: LogMark): boolean => detail !== null && !isCommand(detail);

/** Returns the last "Received" log line of each recent sender in each chat, ignoring commands, newest first. */
export function lastReceivedPerChat(marks: LogMark[]): LogMark[] {
  const received = marks.filter((mark) => mark.kind === "received" && expectsLedgerRow(mark)).reverse();
  return [...groupBy(received, ({ chat, sender }) => `${chat} ${sender}`).values()]
    .slice(0, MAX_CHATS_CHECKED)
    .flatMap(([last]) => last ?? []);
}
