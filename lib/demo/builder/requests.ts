import { type Artifact, DEMO_WORKSPACE_PATH } from "./kernel";
import type { TaskWriter } from "./task-writer";
import type { PolicyDecision, ToolInvocation } from "./tools";

/** One request for a tool call. Ledgers older than schema 3 do not record it. */
export interface CallRequest {
  tool: ToolInvocation;
  policy: PolicyDecision;
  key: string;
  request?: Artifact;
  evaluation?: Artifact;
  witness?: Artifact;
  packet?: Artifact;
}

export function recordCallRequest(task: TaskWriter, tool: ToolInvocation, policy: PolicyDecision): CallRequest {
  const { ids, generation } = task.kernel;
  const key = ids.next("req");
  const named = { tool_name: tool.name };
  const previewed = policy.verdict === "approval_required" || policy.verdict === "preview_required";
  const packet = previewed ? task.artifact("approval_packet", tool.preview, named) : undefined;
  if (generation < 3) return { tool, policy, key, packet };

  const readOnlyShell = generation >= 20 && policy.risk_level === "medium";
  const classed = { ...named, action_class: readOnlyShell ? "execute_command_readonly" : tool.actionClass };
  const asked = {
    ...classed,
    idempotency_key: key,
    resource_scopes: ["task_workspace"],
    risk_hint: tool.name === "bash" ? "critical" : policy.risk_level,
  };
  const context = { cwd: DEMO_WORKSPACE_PATH, workspace_root: DEMO_WORKSPACE_PATH, policy_profile: "default" };
  const body = { ...asked, ...task.owner, request_id: key, tool_input: tool.input, derived: tool.derived, context };
  const request = task.artifact("action_request", { ...body, conversation_id: task.conversationId }, named);
  task.attemptEvent(3, "action.requested", { ...asked, artifact_ref: request.id });

  const { decision: _, risk_level: risk, ...ruling } = policy;
  const evaluated = { ...ruling, ...classed, risk_band: risk, policy_profile: "default" };
  const evaluation = task.artifact("policy_evaluation", evaluated, named);
  task.attemptEvent(3, "policy.evaluated", { ...evaluated, artifact_ref: evaluation.id });
  return { tool, policy, key, packet, request, evaluation };
}

/** Adds Hermit's state witness: a record of what the call is about to change. */
export function withPreCallSnapshot(task: TaskWriter, request: CallRequest): CallRequest {
  if (task.kernel.generation < 3) return request;
  const { name, actionClass, derived } = request.tool;
  const about = { tool_name: name, action_class: actionClass };
  const state = { ...about, command_preview: derived.command_preview, cwd: DEMO_WORKSPACE_PATH, files: [] };
  const witness = task.artifact("state.witness", state, { tool_name: name });
  task.attemptEvent(3, "witness.captured", { ...about, artifact_ref: witness.id });
  return { ...request, witness };
}

/** Returns the column values that link a `decisions` or `receipts` row to the tool call request that it is about. */
export const requestReferenceColumns = ({
  key,
  request,
  evaluation,
  witness,
}: CallRequest): Record<string, string | null> => ({
  idempotency_key: key,
  action_request_ref: request?.id ?? null,
  policy_ref: evaluation?.id ?? null,
  policy_result_ref: evaluation?.id ?? null,
  witness_ref: witness?.id ?? null,
});

export const policyDecisionColumns = ({ tool, policy, evaluation }: CallRequest): Record<string, string | null> => ({
  action_type: tool.actionClass,
  reason: policy.reason,
  policy_ref: evaluation?.id ?? null,
});
