// A tool call as the audit lists it: short, and with no secret.
import { oneLine } from "@/lib/base/text";
import type { Action } from "./action";
import { type CallOutcome, callOutcome } from "./outcome";

const SUBJECT_LIMIT = 200;
/** Enough for a secret in the part that is shown to be whole when it is masked. */
const MASKED_LENGTH = 4000;

export interface AuditedCall
  extends Pick<Action, "id" | "taskId" | "receiptId" | "tool" | "effects" | "approval" | "deletionUnconfirmed"> {
  at: number;
  subject: string;
  result: CallOutcome;
  approvalId: string | null;
  /** Hermit ran it unasked because it took it to be read-only. */
  mistakenForReadOnly: boolean;
}

export function toAuditedCall(action: Action, mask: (text: string) => string): AuditedCall {
  const { id, taskId, receiptId, tool, effects, approval, deletionUnconfirmed, command, subject } = action;
  return {
    ...{ id, taskId, receiptId, tool, effects, approval, deletionUnconfirmed },
    at: Math.floor(action.startedAt ?? action.at),
    subject: oneLine(mask(command?.slice(0, MASKED_LENGTH) ?? subject), SUBJECT_LIMIT),
    result: callOutcome(action),
    approvalId: action.approvalIds.at(-1) ?? null,
    mistakenForReadOnly: action.unaskedDeletion || !!action.unaskedChange,
  };
}
