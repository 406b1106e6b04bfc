// Builds the short labels and links that both the audit page and the `audit` command show.
import type { ColouredLabel } from "@/lib/actions/labels";
import type { SecretExposure } from "@/lib/base/exposures";
import { links } from "@/lib/base/links";
import { adapterForConversation } from "@/lib/hermit/adapters";
import { groupMemberId } from "@/lib/hermit/markup";
import { isJobRunConversation } from "@/lib/hermit/schedules/job";
import type { Translator } from "@/lib/i18n/translator";
import type { ListedFileChange } from "./audit";
import type { AuditCallWithDetails } from "./calls";

export function describeExposureAudience({ how, inGroup, chat }: SecretExposure, t: Translator): ColouredLabel {
  if (inGroup) return { text: t(how === "answered" ? "audit.reach.group" : "audit.reach.pastedInGroup"), tone: "bad" };
  if (how === "pasted" && isJobRunConversation(chat)) return { text: t("audit.reach.inJob"), tone: "warn" };
  return { text: t(`audit.reach.${how}`), tone: how === "read" ? "neutral" : "warn" };
}

/**
 * Whether a secret in a command may also have been visible in a group chat. While a task runs, Hermit posts a progress
 * card there, which can show the start of each command. The ledger does not record what the card showed.
 */
export const maySecretShowOnProgressCard = ({ how, inGroup, chat }: SecretExposure): boolean =>
  how === "sent" && !inGroup && groupMemberId(chat) !== null && adapterForConversation(chat)?.topics !== undefined;

/** Links to the call, task or chat in which the secret was exposed. */
export function linkToExposure({ how, actionId, taskId, chat }: SecretExposure): string {
  if (actionId && (how === "sent" || how === "read")) return links.action(actionId);
  return taskId ? links.task(taskId) : links.conversation(chat);
}

/**
 * Whether it is uncertain that a shell command really changed a file. A failed command may have changed the file before
 * failing, and a successful command may have skipped a deletion.
 */
export const isFileChangeUnconfirmed = ({
  effect,
  call: { tool, result, deletionUnconfirmed },
}: ListedFileChange): boolean =>
  tool === "bash" && (result === "failed" || (result === "succeeded" && effect === "deletes" && !!deletionUnconfirmed));

export function describeFileChange(change: ListedFileChange, t: Translator): ColouredLabel {
  const { effect, call } = change;
  const { result } = call;
  if (isFileChangeUnconfirmed(change)) return { text: t("audit.change.perhaps", { effect, result }), tone: "warn" };
  if (result === "succeeded")
    return { text: t(`audit.change.${effect}`), tone: effect === "deletes" ? "warn" : "neutral" };
  const text = t("audit.change.tried", { effect, result: t(`call.${result}`) });
  return { text, tone: result === "not-run" ? "neutral" : "warn" };
}

/** Returns a label that says who approved or denied a tool call, or else why the call has no such decision. */
export function describeApproval(
  { approval, decidedBy, askedBy, mistakenForReadOnly }: AuditCallWithDetails,
  t: Translator,
): ColouredLabel {
  if (mistakenForReadOnly) return { text: t("actions.flag.unasked"), tone: "warn" };
  if (approval === "none" || approval === "pending")
    return { text: t(`actions.approval.${approval}`), tone: "neutral" };
  if (!decidedBy) return { text: t("audit.decided.unnamed", { approval }), tone: "neutral" };
  const isOther = approval === "granted" && askedBy !== null && askedBy.id !== decidedBy.id;
  return {
    text: t(isOther ? "audit.decided.byOther" : "audit.decided.by", { approval, name: decidedBy.name }),
    tone: "neutral",
  };
}
