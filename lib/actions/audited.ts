// Builds the short form of a tool call that the audit lists, with secrets masked.
import { oneLine } from "@/lib/base/text";
import type { Action } from "./action";
import { type CallOutcome, callOutcome } from "./outcome";

const MAX_CALL_SUMMARY_LENGTH = 200;
/**
 * Secrets are masked in this many characters at the start of a command. The audit shows far fewer characters, so a
 * secret that begins in the visible part is still whole, and can be recognised, when it is masked.
 */
const MAX_LENGTH_TO_MASK = 4000;

export interface AuditedCall
  extends Pick<Action, "id" | "taskId" | "receiptId" | "tool" | "effects" | "approval" | "deletionUnconfirmed"> {
  at: number;
  subject: string;
  result: CallOutcome;
  approvalId: string | null;
  /** The call ran without approval because Hermit wrongly classed it as read-only. */
  mistakenForReadOnly: boolean;
}

export function toAuditedCall(action: Action, mask: (text: string) => string): AuditedCall {
  const { id, taskId, receiptId, tool, effects, approval, deletionUnconfirmed, command, subject } = action;
  return {
    ...{ id, taskId, receiptId, tool, effects, approval, deletionUnconfirmed },
    at: Math.floor(action.startedAt ?? action.at),
    subject: oneLine(mask(command?.slice(0, MAX_LENGTH_TO_MASK) ?? subject), MAX_CALL_SUMMARY_LENGTH),
    result: callOutcome(action),
    approvalId: action.approvalIds.at(-1) ?? null,
    mistakenForReadOnly: action.unaskedDeletion || !!action.unaskedChange,
  };
}
