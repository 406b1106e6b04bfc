// Builds a call's chain, which is the list of steps in its history: request, policy, contract, approval, decision,
// grant, execution, receipt, reconciliation and rollback.

import { isPresent } from "@/lib/base/collections";
import {
  asJsonObject,
  asString,
  asStrings,
  epochSecondsToMillis,
  type JsonObject,
  parseJsonObject,
} from "@/lib/base/json";
import { oneLine } from "@/lib/base/text";
import type { LedgerEvent } from "@/lib/hermit/ledger/events";
import type { Ledger } from "@/lib/hermit/ledger/open";
import { getApproval } from "@/lib/hermit/ledger/records";
import { stripPrincipalPrefix } from "@/lib/hermit/markup";
import { isEventAltered } from "@/lib/integrity/chain";
import type { Action, ApprovalHistoryStep, CallHistoryStep } from "./action";
import type { Approval, Call } from "./calls";
import { readArtifactExcerpt } from "./stored";

const MAX_SENTENCE_LENGTH = 1000;

const toTruncatedLine = (value: unknown): string | null => {
  const text = asString(value);
  return text && oneLine(text, MAX_SENTENCE_LENGTH);
};

const eventTimeAndId = ({ at, id }: LedgerEvent): { at: number; eventId: string } => ({ at, eventId: id });

function toApprovalChainLink(approval: Approval): ApprovalHistoryStep {
  const answer = parseJsonObject(approval.resolution?.payload ?? null);
  const resolution = asJsonObject(answer.resolution ?? answer);
  const copy = asJsonObject(parseJsonObject(approval.request.payload).display_copy);
  return {
    kind: "approval",
    ...eventTimeAndId(approval.request),
    id: approval.id,
    state: approval.state,
    resolvedAt: approval.resolution?.at ?? null,
    // Take the name of the person who approved or denied from the event, not from the `approvals` row. Once an approval
    // is used, Hermit overwrites that name in the row with the kernel's own.
    resolvedBy: stripPrincipalPrefix(
      asString(answer.resolved_by_principal_id) ?? asString(answer.resolved_by) ?? approval.resolution?.actor ?? null,
    ),
    note: toTruncatedLine(approval.state === "denied" ? resolution.reason : resolution.mode),
    receiptId: approval.receiptId,
    prompt: toTruncatedLine([copy.title, copy.summary].map(asString).filter(isPresent).join(" · ")),
    packet: null,
  };
}

const toPolicyChainLink = (policy: JsonObject, where: { at: number; eventId: string | null }): CallHistoryStep => ({
  kind: "policy",
  ...where,
  verdict: asString(policy.verdict) ?? "unknown",
  reason: toTruncatedLine(policy.reason),
  risk: asString(policy.risk_band) ?? asString(policy.risk_level),
});

const MAX_LISTED_VALUES = 10;
const firstFewStrings = (values: unknown): string[] =>
  asStrings(values)
    .slice(0, MAX_LISTED_VALUES)
    .map((text) => oneLine(text, MAX_SENTENCE_LENGTH));

function toContractChainLink(event: LedgerEvent): CallHistoryStep {
  const { expected_effects, reversibility_class } = parseJsonObject(event.payload);
  const terms = { effects: firstFewStrings(expected_effects), reversibility: asString(reversibility_class) };
  return { kind: "contract", ...eventTimeAndId(event), id: event.entityId, ...terms };
}

function toDecisionChainLink(event: LedgerEvent): CallHistoryStep {
  const { verdict, reason, decided_by, decided_by_principal_id } = parseJsonObject(event.payload);
  const by = stripPrincipalPrefix(asString(decided_by_principal_id ?? decided_by));
  const ruling = { verdict: asString(verdict) ?? "unknown", by, reason: toTruncatedLine(reason) };
  return { kind: "decision", ...eventTimeAndId(event), id: event.entityId, ...ruling };
}

function toGrantChainLink(event: LedgerEvent): CallHistoryStep {
  const { resource_scope, expires_at } = parseJsonObject(event.payload);
  const expiresAt = epochSecondsToMillis(expires_at);
  return {
    kind: "grant",
    ...eventTimeAndId(event),
    id: event.entityId,
    scope: firstFewStrings(resource_scope),
    expiresAt,
  };
}

/** Lists the steps that a tool call went through before it ran, such as its request and approval, in event order. */
function buildChainBeforeExecution(call: Call): CallHistoryStep[] {
  const links: CallHistoryStep[] = [];
  let verdict: unknown;
  for (const event of call.events) {
    const payload = (): JsonObject => parseJsonObject(event.payload);
    const approval = call.approvals.find(({ request }) => request === event);
    const drift = call.drifts.find(({ eventId }) => eventId === event.id);
    if (event.type === "action.requested") {
      const { action_class, artifact_ref } = payload();
      const request = { actionClass: asString(action_class), artifactId: asString(artifact_ref) };
      // Hermit repeats a request straight after it finds the call's approval no longer valid (a `drift` step). That
      // repeated request is not added as a step.
      const again = links.length > 0;
      if (links.at(-1)?.kind !== "drift") links.push({ kind: "request", ...eventTimeAndId(event), again, ...request });
    } else if (event.type === "policy.evaluated") {
      const policy = payload();
      if (policy.verdict !== verdict) links.push(toPolicyChainLink(policy, eventTimeAndId(event)));
      verdict = policy.verdict;
    } else if (approval) {
      const asked = { ...payload(), verdict: "approval_required" };
      if (verdict === undefined) links.push(toPolicyChainLink(asked, eventTimeAndId(event)));
      verdict ??= asked.verdict;
      links.push(toApprovalChainLink(approval));
    } else if (drift && !drift.harmless) {
      links.push({ kind: "drift", ...eventTimeAndId(event), drift });
    } else if (event === call.grant) {
      links.push(toGrantChainLink(event));
    } else if (event.type === "execution_contract.recorded") {
      links.push(toContractChainLink(event));
    } else if (event.type === "decision.recorded" && payload().decision_type === "execution_authorization") {
      // A contract is Hermit's record of a call's expected effects. Hermit can reuse an earlier call's contract, so if
      // this decision cites a contract that is not among this call's steps, add it and mark it as reused.
      const id = asString(payload().contract_ref);
      if (id && !links.some((link) => link.kind === "contract" && link.id === id)) {
        links.push({ kind: "contract", ...eventTimeAndId(event), id, effects: [], reversibility: null, reused: true });
      }
      links.push(toDecisionChainLink(event));
    }
  }
  const end = call.refusal ? eventTimeAndId(call.refusal) : call.receipt;
  if (verdict === undefined && call.policy.verdict && end) {
    links.push(toPolicyChainLink(call.policy, { at: end.at, eventId: end.eventId }));
  }
  // Some steps of this call are recorded among another call's events, so add them here: approvals that another call
  // requested and this call used, and events in which Hermit found this call's approval no longer valid.
  const borrowed = call.approvals.filter((approval) => approval.call !== call);
  const caused = call.drifts.filter(
    ({ eventId, harmless }) => !harmless && !links.some((link) => link.eventId === eventId),
  );
  return [
    ...borrowed.map((approval) => toApprovalChainLink(approval)),
    ...links,
    ...caused.map((drift): CallHistoryStep => ({ kind: "drift", at: drift.at, eventId: drift.eventId, drift })),
  ];
}

function buildChainForExecution(call: Call, action: Action): CallHistoryStep[] {
  const { refusal, raised, receipt } = call;
  const links: CallHistoryStep[] = [];
  if (refusal && !action.deniedByPolicy) {
    const { reason, error } = parseJsonObject(refusal.payload);
    links.push({ kind: "refusal", ...eventTimeAndId(refusal), reason: toTruncatedLine(reason ?? error) });
  }
  if (action.startedAt !== null) {
    const error = toTruncatedLine(parseJsonObject(raised?.payload ?? null).error);
    links.push({ kind: "execution", at: action.startedAt, eventId: raised?.id ?? null, error });
  }
  if (receipt) {
    const { id, at, eventId, resultCode, summary } = receipt;
    links.push({ kind: "receipt", id, at, eventId, resultCode, summary: toTruncatedLine(summary) });
  }
  return links;
}

function buildChainAfterExecution({ events }: Call): CallHistoryStep[] {
  const links: CallHistoryStep[] = [];
  for (const event of events) {
    const last = links.at(-1);
    if (event.type === "reconciliation.recorded") {
      const { result_class, observed_effect_summary } = parseJsonObject(event.payload);
      const result = { result: asString(result_class), summary: toTruncatedLine(observed_effect_summary) };
      links.push({ kind: "reconciliation", ...eventTimeAndId(event), ...result });
    } else if (event.type === "rollback.recorded") {
      const status = asString(parseJsonObject(event.payload).status) ?? "executing";
      links.push({ kind: "rollback", ...eventTimeAndId(event), status, summary: null, receiptId: null });
    } else if (last?.kind === "rollback" && event.type === "receipt.issued") {
      last.receiptId = event.entityId;
    } else if (last?.kind === "rollback" && event.type === "rollback.updated") {
      const { status, result_summary } = parseJsonObject(event.payload);
      Object.assign(last, eventTimeAndId(event), {
        status: asString(status) ?? last.status,
        summary: toTruncatedLine(result_summary),
      });
    }
  }
  return links;
}

/** Lists the steps in a tool call's history, from request to rollback. It uses only events, and reads no files. */
export const buildCallChain = (call: Call, action: Action): CallHistoryStep[] => [
  ...buildChainBeforeExecution(call),
  ...buildChainForExecution(call, action),
  ...buildChainAfterExecution(call),
];

/**
 * Lists the steps in a tool call's history, as `buildCallChain` does. It also adds the text that the user was shown for
 * each approval, and marks a step as `altered` if its events do not match their hashes.
 */
export function readVerifiedCallChain(ledger: Ledger, call: Call, action: Action, limit: number): CallHistoryStep[] {
  return buildCallChain(call, action).map((link) => {
    const approval = call.approvals.find(({ request }) => request.id === link.eventId && link.kind === "approval");
    const behind = approval
      ? [approval.request, approval.resolution]
      : [call.events.find(({ id }) => id === link.eventId)];
    const altered = behind.filter(isPresent).some((event) => isEventAltered(ledger, event));
    if (!approval) return { ...link, altered };
    const packetId =
      asString(parseJsonObject(approval.request.payload).request_packet_ref) ??
      getApproval(ledger, approval.id)?.packetId;
    return { ...link, altered, packet: packetId ? readArtifactExcerpt(ledger, packetId, limit) : null };
  });
}
