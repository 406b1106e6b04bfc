// Finds who sent chat messages. The ledger records every person as "user", so only the log's `Received` lines identify
// the sender, and a restart may empty the log.
import { isHermitChatCommand, parseApprovalCommand } from "../commands";
import { getLogMarks, type Log } from "./log";

export interface SenderAttribution {
  /**
   * What the person is linked to: the id of their direct chat, or of the approval that they decided. If they typed
   * "approve" without an approval id, this is the id of their previous message.
   */
  subject: string;
  /** The id of the message in which the person approved or denied. Empty if `subject` is a direct chat. */
  messageId: string;
  person: string;
  action: "wrote" | "granted" | "denied";
}

/** Finds in the log the person behind each direct chat, and then who typed each approval or denial, oldest first. */
export function findSenders(log: Log): SenderAttribution[] {
  const direct = new Map<string, SenderAttribution>();
  const decisions: SenderAttribution[] = [];
  const lastRequests = new Map<string, string>();
  for (const { kind, id: messageId, chat, sender: person, detail, text } of getLogMarks(log)) {
    if (kind !== "received" || !messageId || !chat || !person) continue;
    if (/^Received \S+ \S+ chat_type=p2p /.test(text)) {
      direct.set(chat, { subject: chat, messageId: "", person, action: "wrote" });
    }
    const decision = parseApprovalCommand(detail ?? "");
    const subject = decision && (decision.approvalId ?? lastRequests.get(`${chat} ${person}`));
    if (decision && subject) decisions.push({ subject, messageId, person, action: decision.action });
    else if (!isHermitChatCommand(detail ?? "")) lastRequests.set(`${chat} ${person}`, messageId);
  }
  return [...direct.values(), ...decisions];
}
