import { type Artifact, WORKSPACE } from "./kernel";
import type { Policy, Tool } from "./tools";
import type { Work } from "./work";

/** One try at a tool call. Unversioned ledgers record nothing of it. */
export interface Request {
  tool: Tool;
  policy: Policy;
  key: string;
  request?: Artifact;
  evaluation?: Artifact;
  witness?: Artifact;
  packet?: Artifact;
}

export function requestCall(work: Work, tool: Tool, policy: Policy): Request {
  const { ids, generation } = work.kernel;
  const key = ids.next("req");
  const named = { tool_name: tool.name };
  const previewed = policy.verdict === "approval_required" || policy.verdict === "preview_required";
  const packet = previewed ? work.artifact("approval_packet", tool.preview, named) : undefined;
  if (generation < 3) return { tool, policy, key, packet };

  const readOnlyShell = generation >= 20 && policy.risk_level === "medium";
  const classed = { ...named, action_class: readOnlyShell ? "execute_command_readonly" : tool.actionClass };
  const asked = {
    ...classed,
    idempotency_key: key,
    resource_scopes: ["task_workspace"],
    risk_hint: tool.name === "bash" ? "critical" : policy.risk_level,
  };
  const context = { cwd: WORKSPACE, workspace_root: WORKSPACE, policy_profile: "default" };
  const body = { ...asked, ...work.owner, request_id: key, tool_input: tool.input, derived: tool.derived, context };
  const request = work.artifact("action_request", { ...body, conversation_id: work.conversationId }, named);
  work.note(3, "action.requested", { ...asked, artifact_ref: request.id });

  const { decision: _, risk_level: risk, ...ruling } = policy;
  const evaluated = { ...ruling, ...classed, risk_band: risk, policy_profile: "default" };
  const evaluation = work.artifact("policy_evaluation", evaluated, named);
  work.note(3, "policy.evaluated", { ...evaluated, artifact_ref: evaluation.id });
  return { tool, policy, key, packet, request, evaluation };
}

/** Records the state that a call is about to change. */
export function witnessed(work: Work, request: Request): Request {
  if (work.kernel.generation < 3) return request;
  const { name, actionClass, derived } = request.tool;
  const about = { tool_name: name, action_class: actionClass };
  const state = { ...about, command_preview: derived.command_preview, cwd: WORKSPACE, files: [] };
  const witness = work.artifact("state.witness", state, { tool_name: name });
  work.note(3, "witness.captured", { ...about, artifact_ref: witness.id });
  return { ...request, witness };
}

/** The columns by which a decision or a receipt points back at its request. */
export const refsOf = ({ key, request, evaluation, witness }: Request): Record<string, string | null> => ({
  idempotency_key: key,
  action_request_ref: request?.id ?? null,
  policy_ref: evaluation?.id ?? null,
  policy_result_ref: evaluation?.id ?? null,
  witness_ref: witness?.id ?? null,
});

export const groundsOf = ({ tool, policy, evaluation }: Request): Record<string, string | null> => ({
  action_type: tool.actionClass,
  reason: policy.reason,
  policy_ref: evaluation?.id ?? null,
});
