import { type Approval, consumeApproval } from "./approvals";
import { type Artifact, DEMO_WORKSPACE_PATH } from "./kernel";
import { issueReceipt } from "./receipts";
import { type CallRequest, policyDecisionColumns, requestReferenceColumns } from "./requests";
import type { TaskWriter } from "./task-writer";

/** A call that has been authorized and started, and has no result yet. */
export interface DispatchedCall {
  request: CallRequest;
  approvalId: string | null;
  decisionId: string | null;
  grantId: string;
}

export interface RecordedCallResult {
  receiptId: string;
  input: Artifact;
  output: Artifact;
}

function recordToolPermissionGrant(
  task: TaskWriter,
  { request, approvalId, decisionId, grantId }: DispatchedCall,
  status: string,
): void {
  const { generation } = task.kernel;
  if (generation < 3) return;
  const [name, entity] = generation >= 6 ? ["capability_grant", "capability_grant"] : ["permit", "execution_permit"];
  task.event(`${name}.${status}`, [entity, grantId], {
    ...task.owner,
    status,
    action_class: request.tool.actionClass,
    approval_ref: approvalId,
    decision_ref: decisionId,
    policy_ref: request.evaluation?.id,
    idempotency_key: request.key,
  });
}

export function dispatchCall(task: TaskWriter, request: CallRequest, approval?: Approval): DispatchedCall {
  const { ids, generation } = task.kernel;
  const approvalId = approval?.id ?? null;
  const decisionId = task.decide("execution_authorization", "allow", {
    ...policyDecisionColumns(request),
    approval_ref: approvalId,
  });
  const dispatch = { request, approvalId, decisionId, grantId: ids.next(generation >= 6 ? "grant" : "permit") };
  recordToolPermissionGrant(task, dispatch, "issued");
  if (generation >= 3) task.move("dispatching");
  if (approval) consumeApproval(task, approval);
  return dispatch;
}

/**
 * Records Hermit's check of whether a tool call had its intended effect. If it did, Hermit with schema 7 to 10 marks
 * the task completed although the task is still running, and this function does the same.
 */
function recordCallEffectCheck(task: TaskWriter, receiptId: string, effectSeen: boolean): void {
  const { ledger, ids, clock, generation } = task.kernel;
  const id = ids.next("reconciliation");
  const result = { receipt_refs: [receiptId], result_class: effectSeen ? "satisfied" : "partial" };
  ledger.insert("reconciliations", { ...task.owner, ...result, reconciliation_id: id, created_at: clock.seconds });
  task.event("reconciliation.recorded", ["reconciliation", id], result);
  const completes = effectSeen && generation < 20;
  task.move(completes ? "succeeded" : "reconciling");
  task.setStatus(completes ? "completed" : "reconciling");
  if (completes) task.attemptEvent(0, "step_attempt.phase_changed", { phase: "reconciled" });
}

export function recordCallResult(task: TaskWriter, dispatch: DispatchedCall): RecordedCallResult {
  const { generation } = task.kernel;
  const { request, approvalId, decisionId } = dispatch;
  const { tool } = request;
  if (generation >= 3) task.move("receipt_pending");
  recordToolPermissionGrant(task, dispatch, "consumed");
  const named = { tool_name: tool.name };
  const input = task.artifact("tool_input", { tool: tool.name, input: tool.input }, named);
  const output = task.artifact("tool_output", tool.output, named);
  const environment = { cwd: DEMO_WORKSPACE_PATH, os: "posix", platform: "linux", python: "3.13" };
  const receiptId = issueReceipt(task, {
    actionType: tool.actionClass,
    summary: `${tool.name} executed successfully`,
    resultCode: "succeeded",
    policy: request.policy,
    inputs: [input],
    outputs: [output],
    environment: task.artifact(generation >= 6 ? "environment.snapshot" : "environment", environment),
    prestate: tool.prestate && generation >= 4 ? task.artifact("rollback.prestate", tool.prestate) : undefined,
    refs: { ...requestReferenceColumns(request), approval_ref: approvalId, decision_ref: decisionId },
  });
  if (generation >= 7) recordCallEffectCheck(task, receiptId, approvalId !== null || tool.prestate !== undefined);
  return { receiptId, input, output };
}

export function recordPolicyDenial(task: TaskWriter, request: CallRequest): void {
  const { tool, policy, evaluation } = request;
  const decisionId = task.decide("policy_gate", "deny", policyDecisionColumns(request));
  task.move("failed", policy.reason);
  task.setStatus("failed");
  task.attemptEvent(0, "policy.denied", {
    tool_name: tool.name,
    policy,
    policy_ref: evaluation?.id,
    decision_ref: decisionId,
  });
}
