import { type Approval, consumeApproval } from "./approvals";
import { type Artifact, WORKSPACE } from "./kernel";
import { issueReceipt } from "./receipts";
import { groundsOf, type Request, refsOf } from "./requests";
import type { Work } from "./work";

/** A call that Hermit has let go, and that has not reported back. */
export interface Dispatch {
  request: Request;
  approvalId: string | null;
  decisionId: string | null;
  grantId: string;
}

export interface Execution {
  receiptId: string;
  input: Artifact;
  output: Artifact;
}

function recordGrant(work: Work, { request, approvalId, decisionId, grantId }: Dispatch, status: string): void {
  const { generation } = work.kernel;
  if (generation < 3) return;
  const [name, entity] = generation >= 6 ? ["capability_grant", "capability_grant"] : ["permit", "execution_permit"];
  work.event(`${name}.${status}`, [entity, grantId], {
    ...work.owner,
    status,
    action_class: request.tool.actionClass,
    approval_ref: approvalId,
    decision_ref: decisionId,
    policy_ref: request.evaluation?.id,
    idempotency_key: request.key,
  });
}

export function dispatchCall(work: Work, request: Request, approval?: Approval): Dispatch {
  const { ids, generation } = work.kernel;
  const approvalId = approval?.id ?? null;
  const decisionId = work.decide("execution_authorization", "allow", {
    ...groundsOf(request),
    approval_ref: approvalId,
  });
  const dispatch = { request, approvalId, decisionId, grantId: ids.next(generation >= 6 ? "grant" : "permit") };
  recordGrant(work, dispatch, "issued");
  if (generation >= 3) work.move("dispatching");
  if (approval) consumeApproval(work, approval);
  return dispatch;
}

/** Schemas 7 to 10 call the task completed when they can see the call's effect, though the agent goes on. */
function reconcile(work: Work, receiptId: string, effectSeen: boolean): void {
  const { ledger, ids, clock, generation } = work.kernel;
  const id = ids.next("reconciliation");
  const result = { receipt_refs: [receiptId], result_class: effectSeen ? "satisfied" : "partial" };
  ledger.insert("reconciliations", { ...work.owner, ...result, reconciliation_id: id, created_at: clock.seconds });
  work.event("reconciliation.recorded", ["reconciliation", id], result);
  const completes = effectSeen && generation < 20;
  work.move(completes ? "succeeded" : "reconciling");
  work.setStatus(completes ? "completed" : "reconciling");
}

export function settleCall(work: Work, dispatch: Dispatch): Execution {
  const { generation } = work.kernel;
  const { request, approvalId, decisionId } = dispatch;
  const { tool } = request;
  if (generation >= 3) work.move("receipt_pending");
  recordGrant(work, dispatch, "consumed");
  const named = { tool_name: tool.name };
  const input = work.artifact("tool_input", { tool: tool.name, input: tool.input }, named);
  const output = work.artifact("tool_output", tool.output, named);
  const environment = { cwd: WORKSPACE, os: "posix", platform: "linux", python: "3.13" };
  const receiptId = issueReceipt(work, {
    actionType: tool.actionClass,
    summary: `${tool.name} executed successfully`,
    resultCode: "succeeded",
    policy: request.policy,
    inputs: [input],
    outputs: [output],
    environment: work.artifact(generation >= 6 ? "environment.snapshot" : "environment", environment),
    prestate: tool.prestate && generation >= 4 ? work.artifact("rollback.prestate", tool.prestate) : undefined,
    refs: { ...refsOf(request), approval_ref: approvalId, decision_ref: decisionId },
  });
  if (generation >= 7) reconcile(work, receiptId, approvalId !== null || tool.prestate !== undefined);
  return { receiptId, input, output };
}

export function refuseCall(work: Work, request: Request): void {
  const { tool, policy, evaluation } = request;
  const decisionId = work.decide("policy_gate", "deny", groundsOf(request));
  work.move("failed", policy.reason);
  work.setStatus("failed");
  work.note(0, "policy.denied", { tool_name: tool.name, policy, policy_ref: evaluation?.id, decision_ref: decisionId });
}
