import type { ReactNode } from "react";
import type { View } from "@/components/view";
import { type ActionDetail, hasCallFailed } from "@/lib/actions/action";
import { describeEffectCheckResult } from "./chain";

/** Explains what a tool call's receipt (Hermit's record of the call's execution) proves, or why the call has none. */
export function ReceiptSummary({ view, detail: { action, chain } }: { view: View; detail: ActionDetail }): ReactNode {
  const { t, now } = view;
  const receipt = chain.find((link) => link.kind === "receipt");
  const check = chain.findLast((link) => link.kind === "reconciliation");
  const rollback = chain.findLast((link) => link.kind === "rollback");
  const sentences = [
    receipt
      ? t("actions.receipt.issued", { time: t.moment(receipt.at, action.at) })
      : t(`actions.receipt.none.${action.outcome}`),
    receipt &&
      hasCallFailed(action) &&
      (receipt.resultCode ?? "succeeded") === "succeeded" &&
      t("actions.receipt.misleading"),
    check && describeEffectCheckResult(check.result, action, t),
    rollback && t("actions.receipt.rolledBack", { status: rollback.status, time: t.moment(rollback.at, now) }),
  ];
  return (
    <div className="space-y-1.5 text-base wrap-anywhere">
      {sentences.map((sentence) => sentence && <p key={sentence}>{sentence}</p>)}
    </div>
  );
}
