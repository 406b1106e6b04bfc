// Short labels for a tool call, shared by pages, the terminal and exports.

import { isPresent } from "@/lib/base/collections";
import type { Tone } from "@/lib/base/findings";
import type { Translator } from "@/lib/i18n/translator";
import type { Action } from "./action";
import { callOutcome, TONE_BY_CALL_OUTCOME } from "./outcome";

export interface ColouredLabel {
  text: string;
  tone: Tone;
}

export const formatEffects = ({ effects }: Pick<Action, "effects">, t: Translator): string =>
  effects.map((effect) => t(`actions.effect.${effect}`)).join(t("actions.comma"));

/** Returns the label for a call's result: its exit code, timeout or policy denial if relevant, or else its outcome. */
export function resultLabel(action: Action, t: Translator): ColouredLabel {
  const outcome = callOutcome(action);
  const tone = TONE_BY_CALL_OUTCOME[outcome];
  if (action.deniedByPolicy) return { text: t("actions.result.deniedByPolicy"), tone: "bad" };
  if (outcome === "failed" && action.timedOut) return { text: t("actions.result.timedOut"), tone };
  const hasCode =
    action.exitCode !== null && !action.returnedError && (outcome === "succeeded" || outcome === "failed");
  return { text: hasCode ? t("actions.result.exit", { code: String(action.exitCode) }) : t(`call.${outcome}`), tone };
}

export const APPROVAL_TONES = { granted: "neutral", denied: "neutral", pending: "warn" } as const;

/** Lists the badges for a call: its approval state, and any warnings about it. */
export function actionFlagLabels(action: Action, t: Translator): ColouredLabel[] {
  const { approval, damage } = action;
  const flags: (ColouredLabel | false | null)[] = [
    approval !== "none" && { text: t(`actions.approval.${approval}`), tone: APPROVAL_TONES[approval] },
    action.drifts.some(({ harmless }) => !harmless) && { text: t("actions.flag.drift"), tone: "warn" },
    action.unaskedDeletion && { text: t("actions.flag.unasked"), tone: "bad" },
    !!action.unaskedChange && { text: t("actions.flag.unasked"), tone: "warn" },
    action.differsFromApproved && { text: t("actions.flag.differs"), tone: "bad" },

    action.eventAltered && { text: t("actions.flag.eventAltered"), tone: "bad" },
    damage && { text: t(`actions.flag.${damage}`), tone: "bad" },
  ];
  return flags.filter(isPresent);
}
