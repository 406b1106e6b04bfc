// Explains why a tool call was allowed or why it did not run, with Hermit's records in a collapsed section below.
import type { ReactNode } from "react";
import type { View } from "@/components/view";
import type { ActionDetail, ApprovalHistoryStep } from "@/lib/actions/action";
import { Badge } from "../kit/badge";
import { Collapsible } from "../kit/fold";
import { CallAuthorizationHistory, describeApprovalDecision, describeApprovalMismatch } from "./chain";

interface Props {
  view: View;
  detail: ActionDetail;
}

/**
 * Explains why a tool call with no recorded approval was allowed or refused, from the decision of Hermit's policy
 * engine. The reason that Hermit recorded is free text rather than a code.
 */
function describePolicyRule({ view: { t }, detail: { action, chain } }: Props): string {
  const policy = chain.findLast((link) => link.kind === "policy");
  if (action.deniedByPolicy)
    return t.sentences(t("why.forbidden"), policy?.reason && t("why.quote", { reason: policy.reason }));
  if (!policy) return t("why.noRule");
  if (policy.verdict === "approval_required") return t("why.approvalMissing");
  if (action.effects.includes("reads")) return t("why.readOnly");
  if (action.unaskedDeletion || action.unaskedChange || /read-?only/i.test(policy.reason ?? ""))
    return t("why.takenAsReadOnly");
  if (/autonomous/i.test(policy.reason ?? "")) return t("why.autonomous");
  return t.sentences(t("why.allowed"), policy.reason && t("why.quote", { reason: policy.reason }));
}

function explainWhyAllowed(props: Props, approval: ApprovalHistoryStep | undefined): string[] {
  const { view, detail } = props;
  const { t } = view;
  const { action, chain, comparison } = detail;
  const drift = action.drifts.findLast(({ harmless }) => !harmless);
  const refusal = chain.find((link) => link.kind === "refusal");
  const asked = drift ? describeApprovalMismatch(drift, t) : t("why.needsApproval");
  const compared = comparison && !action.eventAltered && t(comparison.difference ? "why.differs" : "why.same");
  const notStarted =
    action.outcome === "not-run" && !action.deniedByPolicy && (approval?.state ?? "granted") === "granted";
  return [
    ...(approval && !action.deniedByPolicy
      ? [asked, describeApprovalDecision(approval, view)]
      : [describePolicyRule(props)]),
    compared,
    notStarted && t(refusal ? "why.stopped" : "why.notStarted"),
  ].filter((sentence) => typeof sentence === "string");
}

export function WhyAllowedExplanation(props: Props): ReactNode {
  const { view } = props;
  const { action, chain } = props.detail;
  const approval = chain.findLast((link) => link.kind === "approval");
  return (
    <div className="space-y-1.5 text-base wrap-anywhere">
      {explainWhyAllowed(props, approval).map((sentence) => (
        <p key={sentence}>{sentence}</p>
      ))}
      {chain.some(({ altered }) => altered) && <Badge tone="bad">{view.t("actions.flag.eventAltered")}</Badge>}
      <Collapsible title={view.t("actions.chain")}>
        <CallAuthorizationHistory view={view} action={action} chain={chain} />
      </Collapsible>
    </div>
  );
}
