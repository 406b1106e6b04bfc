// Hermit reads text and images. It skips any other message, and does not tell the sender.
import { groupBy } from "@/lib/base/collections";
import type { LogMark } from "@/lib/hermit/logs/marks";
import { quotedText, type Rule, say } from "../rule";
import { chatProblemFieldsFromLogLine, hasLaterHandledRequest } from "./no-task";
import { requesterPhraseValues } from "./request";

/**
 * Message types that a person may send as a question. Stickers and shared cards are left out, since they need no
 * answer.
 */
const MESSAGE_TYPES_NEEDING_ANSWER = /^(?:audio|file|media|folder|post|merge_forward|location)$/;

export const unsupportedMessagesSkipped: Rule = (c) => {
  const skipped = c.marks.filter(({ kind, chat }) => kind === "message-dropped" && chat);
  const chatKind = ({ chat }: LogMark): string | undefined => c.ledger?.chatKinds.get(chat ?? "");
  // Only skipped messages in direct chats need an answer. In a group, people address the bot by mentioning it, which
  // these message types cannot do. The log line does not say which kind a chat is. So a chat that is not in the ledger
  // is assumed to be a group only if another skipped message is known to come from a group.
  const hearsGroups = skipped.some((mark) => chatKind(mark) === "group");
  const isForBot = (mark: LogMark): boolean =>
    MESSAGE_TYPES_NEEDING_ANSWER.test(mark.detail ?? "") &&
    (chatKind(mark) ?? (hearsGroups && mark.detail !== "audio" ? "group" : "direct")) === "direct";
  return [...groupBy(skipped, ({ chat }) => chat).values()].slice(-200).map((own) => {
    const owed = own.findLast(isForBot);
    const last = owed ?? (own.at(-1) as LogMark);
    const common = chatProblemFieldsFromLogLine(last);
    const isOwed = owed !== undefined && !hasLaterHandledRequest(c, owed);
    return {
      ...{ ...common, code: "chat-dropped", facts: own },
      ...(isOwed ? { steps: [{ text: say("step.dropped") }] } : { severity: "note", findingCode: "message-skipped" }),
      title: say("dropped.title", requesterPhraseValues(common.subject)),
      detail: say("dropped.detail", { type: quotedText(last.detail ?? "?", 40) }),
    };
  });
};
