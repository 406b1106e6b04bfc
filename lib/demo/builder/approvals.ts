import { isPresent } from "@/lib/base/collections";
import type { JsonObject } from "@/lib/base/json";
import { sha256, sortedJson } from "./hashes";
import { issueReceipt } from "./receipts";
import { type CallRequest, policyDecisionColumns, requestReferenceColumns } from "./requests";
import type { TaskWriter } from "./task-writer";

export interface Approval {
  id: string;
  request: CallRequest;
  fingerprint: string;
  /** Who resolved the approval, and when. Absent while the approval is pending. */
  resolved?: JsonObject;
}

const requestFingerprint = (task: TaskWriter, { tool }: CallRequest): string =>
  sha256(sortedJson([task.owner, tool.derived]));

export function requestApproval(task: TaskWriter, request: CallRequest): Approval {
  const { ledger, ids, clock } = task.kernel;
  const { tool, policy, packet } = request;
  const approval = { id: ids.next("approval"), request, fingerprint: requestFingerprint(task, request) };
  const action = {
    tool_name: tool.name,
    tool_input: tool.input,
    risk_level: policy.risk_level,
    reason: policy.reason,
    fingerprint: approval.fingerprint,
    command_preview: tool.derived.command_preview ?? null,
    target_paths: tool.derived.target_paths,
    ...(request.request && { idempotency_key: request.key }),
  };
  const row = {
    status: "pending",
    request_packet_ref: packet?.id,
    approval_packet_ref: packet?.id,
    requested_action_ref: request.request?.id,
    policy_result_ref: request.evaluation?.id,
    state_witness_ref: request.witness?.id,
    decision_ref: task.decide("policy_gate", "require_approval", policyDecisionColumns(request)),
    requested_at: clock.seconds,
    resolution: {},
  };
  const own = { approval_id: approval.id, approval_type: tool.actionClass, requested_action: action };
  ledger.insert("approvals", { ...task.owner, ...row, ...own });
  task.event("approval.requested", ["approval", approval.id], request.request ? { ...action, ...row } : action);
  task.move("awaiting_approval", policy.reason, approval.id);
  task.setStatus("blocked");
  return approval;
}

export function resolveApproval(task: TaskWriter, approval: Approval, status: "granted" | "denied"): void {
  const { kernel } = task;
  const resolution = { status, mode: status === "granted" ? "once" : "denied" };
  approval.resolved = { resolved_at: kernel.clock.seconds, ...kernel.principal("resolved_by", "user") };
  const change = { status, resolution, ...approval.resolved };
  kernel.ledger.update("approvals", approval.id, change);
  task.event(`approval.${status}`, ["approval", approval.id], kernel.generation >= 4 ? change : resolution, "user");
  if (kernel.generation >= 6) {
    const { request, packet, witness } = approval.request;
    const about = { action_type: "approval_resolution", approval_ref: approval.id };
    issueReceipt(task, {
      actionType: "approval_resolution",
      summary: `The approval was ${status}.`,
      resultCode: status,
      policy: { verdict: "allow_with_receipt", action_class: "approval_resolution" },
      inputs: [request, packet, witness].filter(isPresent),
      outputs: [],
      refs: {
        ...requestReferenceColumns(approval.request),
        approval_ref: approval.id,
        decision_ref: task.decide("approval_resolution", resolution.mode, about, "user"),
        idempotency_key: `approval-resolution:${approval.id}:${status}:${resolution.mode}`,
      },
    });
  }
  if (status === "denied" || kernel.generation < 4) return;
  task.move("ready");
  task.setStatus("queued");
  task.claim();
}

export function consumeApproval(task: TaskWriter, approval: Approval): void {
  if (task.kernel.generation < 4) return;
  const change = { status: "consumed", resolution: { status: "consumed", mode: "once" } };
  task.kernel.ledger.update("approvals", approval.id, change);
  const payload = { ...change, resolved_at: approval.resolved?.resolved_at, resolved_by: "kernel" };
  task.event("approval.consumed", ["approval", approval.id], payload);
}

/** Records that a granted approval no longer covers the call, because the call's target or request has changed. */
export function recordApprovalMismatch(task: TaskWriter, approval: Approval, current: CallRequest): void {
  const { generation } = task.kernel;
  const entity: [string, string] = ["approval", approval.id];
  const named = { tool_name: current.tool.name };
  const fingerprints = {
    approved_fingerprint: approval.fingerprint,
    current_fingerprint: requestFingerprint(task, current),
  };
  const mismatch = fingerprints.current_fingerprint !== approval.fingerprint;
  const drifted = (kind: string, more: JsonObject): void => {
    if (generation >= 7)
      task.event("approval.drifted", entity, { approval_id: approval.id, drift_kind: kind, ...more });
  };
  if (mismatch) {
    const preview = { preview_artifact: current.packet?.id, policy: current.policy };
    task.event("approval.mismatch", entity, { ...named, ...fingerprints, ...preview });
    drifted("fingerprint_mismatch", fingerprints);
  } else {
    task.attemptEvent(3, "witness.failed", { ...named, state_witness_ref: approval.request.witness?.id });
  }
  if (generation < (mismatch ? 7 : 3)) return;
  const former = task.owner.step_attempt_id;
  const kind = mismatch ? "approval_drift" : "witness_drift";
  drifted(kind, { step_attempt_id: former });
  task.move("superseded");
  task.setStatus("blocked");
  task.startAttempt("running");
  if (generation < 5) return;
  task.event("step_attempt.superseded", ["step_attempt", former], {
    step_attempt_id: former,
    superseded_by_step_attempt_id: task.owner.step_attempt_id,
    reason: `${kind}_reenter_policy`,
  });
}
