// Matches the log's undated "Received" lines to messages in the ledger.

import { groupBy } from "@/lib/base/collections";
import { isHermitChatCommand } from "@/lib/hermit/commands";
import type { LogMark } from "@/lib/hermit/logs/marks";
import { toChatId } from "@/lib/hermit/markup";
import type { LedgerChatMessage } from "./evidence";

/** The maximum number of chats whose last logged message is looked up in the ledger. */
const MAX_CHATS_MATCHED_TO_LEDGER = 200;
const MESSAGE_MATCH_PREFIX_LENGTH = 16;

const stripMentionsAndSpaces = (text: string): string => text.replace(/@_\w+|\s+/g, "");

export function findLedgerMessageForLogLine(
  mark: LogMark,
  messages: LedgerChatMessage[],
): LedgerChatMessage | undefined {
  const start = stripMentionsAndSpaces(mark.detail ?? "").slice(0, MESSAGE_MATCH_PREFIX_LENGTH);
  const sameText = ({ messageId, conversationId, text }: LedgerChatMessage): boolean =>
    messageId === null && toChatId(conversationId) === mark.chat && stripMentionsAndSpaces(text).includes(start);
  return messages.find(({ messageId }) => messageId === mark.id) ?? messages.find(sameText);
}

export const shouldMessageBeInLedger = ({ detail }: LogMark): boolean =>
  detail !== null && !isHermitChatCommand(detail);

/** Returns the last "Received" log line of each recent sender in each chat, ignoring commands, newest first. */
export function lastReceivedLinePerSender(marks: LogMark[]): LogMark[] {
  const received = marks.filter((mark) => mark.kind === "received" && shouldMessageBeInLedger(mark)).reverse();
  return [...groupBy(received, ({ chat, sender }) => `${chat} ${sender}`).values()]
    .slice(0, MAX_CHATS_MATCHED_TO_LEDGER)
    .flatMap(([last]) => last ?? []);
}
