// Builds the index rows behind the audit page: unapproved tool calls, changed files and exposed secrets.
import type { Action } from "@/lib/actions/action";
import { toAuditedCall } from "@/lib/actions/audited";
import type { Call } from "@/lib/actions/calls";
import { listChangedFiles } from "@/lib/actions/files";
import { exposureSeverity, type SecretExposure } from "@/lib/base/exposures";
import type { Ledger } from "@/lib/hermit/ledger/open";
import type { PartialIndexRows } from "./entries";

/**
 * Hermit's `actionClass` for adding an emoji reaction to a chat message. Such a call uses the network but changes
 * nothing lasting, so the audit does not list it as an unapproved change.
 */
const EMOJI_REACTION_ACTION_CLASS = "ephemeral_ui_mutation";

export function auditEntriesForCall(
  ledger: Ledger,
  made: Call,
  action: Action,
  mask: (text: string) => string,
): PartialIndexRows {
  const { id, taskId, tool, effects, approval, outcome } = action;
  const started = outcome !== "not-run";
  const { targets, incomplete } = listChangedFiles(ledger, made, action);
  const changes = effects.some((effect) => effect !== "reads" && effect !== "unknown") || tool.startsWith("delegate_");
  const unasked = started && approval === "none" && changes && made.actionClass !== EMOJI_REACTION_ACTION_CLASS;
  const unjudged = started && incomplete;
  if (!unasked && !unjudged && targets.length === 0) return {};
  const call = toAuditedCall(action, mask);
  const row = { at: call.at, taskId, call };
  return {
    auditedCalls: [(unasked || unjudged) && { ...row, key: id, unasked, unjudged, effects: effects.join(" ") }],
    fileChanges: targets.map(({ path, effect }, n) => ({
      ...row,
      key: `${id} ${n}`,
      path: mask(path),
      effect,
      started,
    })),
  };
}

export const buildSecretExposureRows = (exposures: SecretExposure[]): PartialIndexRows => ({
  exposures: exposures.map((exposure) => ({
    secretId: exposure.secretId,
    at: exposure.at,
    gravity: exposureSeverity(exposure),
    exposure,
  })),
});
