// The chain of one call: request, policy, contract, approval, decision, grant, execution, receipt, reconciliation, rollback.

import { present } from "@/lib/base/collections";
import { epochSecondsToMillis, type Fields, fields, parseFields, string, strings } from "@/lib/base/json";
import { oneLine } from "@/lib/base/text";
import type { LedgerEvent } from "@/lib/hermit/ledger/events";
import type { Ledger } from "@/lib/hermit/ledger/open";
import { getApproval } from "@/lib/hermit/ledger/records";
import { actorName } from "@/lib/hermit/markup";
import { isAltered } from "@/lib/integrity/chain";
import type { Action, ApprovalLink, ChainLink } from "./action";
import type { Approval, Call } from "./calls";
import { readContent } from "./stored";

const SENTENCE_LIMIT = 1000;

const sentence = (value: unknown): string | null => {
  const text = string(value);
  return text && oneLine(text, SENTENCE_LIMIT);
};

const recorded = ({ at, id }: LedgerEvent): { at: number; eventId: string } => ({ at, eventId: id });

function toApprovalLink(approval: Approval): ApprovalLink {
  const answer = parseFields(approval.resolution?.payload ?? null);
  const resolution = fields(answer.resolution ?? answer);
  const copy = fields(parseFields(approval.request.payload).display_copy);
  return {
    kind: "approval",
    ...recorded(approval.request),
    id: approval.id,
    state: approval.state,
    resolvedAt: approval.resolution?.at ?? null,
    // Using an approval overwrites its row's resolver with the kernel, so the resolver is read from the event.
    resolvedBy: actorName(
      string(answer.resolved_by_principal_id) ?? string(answer.resolved_by) ?? approval.resolution?.actor ?? null,
    ),
    note: sentence(approval.state === "denied" ? resolution.reason : resolution.mode),
    receiptId: approval.receiptId,
    prompt: sentence([copy.title, copy.summary].map(string).filter(present).join(" · ")),
    packet: null,
  };
}

const policyLink = (policy: Fields, where: { at: number; eventId: string | null }): ChainLink => ({
  kind: "policy",
  ...where,
  verdict: string(policy.verdict) ?? "unknown",
  reason: sentence(policy.reason),
  risk: string(policy.risk_band) ?? string(policy.risk_level),
});

const MAX_LISTED_VALUES = 10;
const few = (values: unknown): string[] =>
  strings(values)
    .slice(0, MAX_LISTED_VALUES)
    .map((text) => oneLine(text, SENTENCE_LIMIT));

function contractLink(event: LedgerEvent): ChainLink {
  const { expected_effects, reversibility_class } = parseFields(event.payload);
  const terms = { effects: few(expected_effects), reversibility: string(reversibility_class) };
  return { kind: "contract", ...recorded(event), id: event.entityId, ...terms };
}

function decisionLink(event: LedgerEvent): ChainLink {
  const { verdict, reason, decided_by, decided_by_principal_id } = parseFields(event.payload);
  const by = actorName(string(decided_by_principal_id ?? decided_by));
  const ruling = { verdict: string(verdict) ?? "unknown", by, reason: sentence(reason) };
  return { kind: "decision", ...recorded(event), id: event.entityId, ...ruling };
}

function grantLink(event: LedgerEvent): ChainLink {
  const { resource_scope, expires_at } = parseFields(event.payload);
  const expiresAt = epochSecondsToMillis(expires_at);
  return { kind: "grant", ...recorded(event), id: event.entityId, scope: few(resource_scope), expiresAt };
}

/** The links before execution, in the order of their events. */
function linksBeforeExecution(call: Call): ChainLink[] {
  const links: ChainLink[] = [];
  let verdict: unknown;
  for (const event of call.events) {
    const payload = (): Fields => parseFields(event.payload);
    const approval = call.approvals.find(({ request }) => request === event);
    const drift = call.drifts.find(({ eventId }) => eventId === event.id);
    if (event.type === "action.requested") {
      const { action_class, artifact_ref } = payload();
      const request = { actionClass: string(action_class), artifactId: string(artifact_ref) };
      // Hermit repeats the request straight after an approval mismatch. That repeat is left out of the chain.
      const again = links.length > 0;
      if (links.at(-1)?.kind !== "drift") links.push({ kind: "request", ...recorded(event), again, ...request });
    } else if (event.type === "policy.evaluated") {
      const policy = payload();
      if (policy.verdict !== verdict) links.push(policyLink(policy, recorded(event)));
      verdict = policy.verdict;
    } else if (approval) {
      const asked = { ...payload(), verdict: "approval_required" };
      if (verdict === undefined) links.push(policyLink(asked, recorded(event)));
      verdict ??= asked.verdict;
      links.push(toApprovalLink(approval));
    } else if (drift && !drift.harmless) {
      links.push({ kind: "drift", ...recorded(event), drift });
    } else if (event === call.grant) {
      links.push(grantLink(event));
    } else if (event.type === "execution_contract.recorded") {
      links.push(contractLink(event));
    } else if (event.type === "decision.recorded" && payload().decision_type === "execution_authorization") {
      // Within one attempt, Hermit can keep the first call's contract for the calls that follow.
      const id = string(payload().contract_ref);
      if (id && !links.some((link) => link.kind === "contract" && link.id === id)) {
        links.push({ kind: "contract", ...recorded(event), id, effects: [], reversibility: null, reused: true });
      }
      links.push(decisionLink(event));
    }
  }
  const end = call.refusal ? recorded(call.refusal) : call.receipt;
  if (verdict === undefined && call.policy.verdict && end) {
    links.push(policyLink(call.policy, { at: end.at, eventId: end.eventId }));
  }
  // Add the approvals and mismatches that concern this call but were recorded among another call's events.
  const borrowed = call.approvals.filter((approval) => approval.call !== call);
  const caused = call.drifts.filter(
    ({ eventId, harmless }) => !harmless && !links.some((link) => link.eventId === eventId),
  );
  return [
    ...borrowed.map((approval) => toApprovalLink(approval)),
    ...links,
    ...caused.map((drift): ChainLink => ({ kind: "drift", at: drift.at, eventId: drift.eventId, drift })),
  ];
}

function execution(call: Call, action: Action): ChainLink[] {
  const { refusal, raised, receipt } = call;
  const links: ChainLink[] = [];
  if (refusal && !action.deniedByPolicy) {
    const { reason, error } = parseFields(refusal.payload);
    links.push({ kind: "refusal", ...recorded(refusal), reason: sentence(reason ?? error) });
  }
  if (action.startedAt !== null) {
    const error = sentence(parseFields(raised?.payload ?? null).error);
    links.push({ kind: "execution", at: action.startedAt, eventId: raised?.id ?? null, error });
  }
  if (receipt) {
    const { id, at, eventId, resultCode, summary } = receipt;
    links.push({ kind: "receipt", id, at, eventId, resultCode, summary: sentence(summary) });
  }
  return links;
}

function linksAfterExecution({ events }: Call): ChainLink[] {
  const links: ChainLink[] = [];
  for (const event of events) {
    const last = links.at(-1);
    if (event.type === "reconciliation.recorded") {
      const { result_class, observed_effect_summary } = parseFields(event.payload);
      const result = { result: string(result_class), summary: sentence(observed_effect_summary) };
      links.push({ kind: "reconciliation", ...recorded(event), ...result });
    } else if (event.type === "rollback.recorded") {
      const status = string(parseFields(event.payload).status) ?? "executing";
      links.push({ kind: "rollback", ...recorded(event), status, summary: null, receiptId: null });
    } else if (last?.kind === "rollback" && event.type === "receipt.issued") {
      last.receiptId = event.entityId;
    } else if (last?.kind === "rollback" && event.type === "rollback.updated") {
      const { status, result_summary } = parseFields(event.payload);
      Object.assign(last, recorded(event), {
        status: string(status) ?? last.status,
        summary: sentence(result_summary),
      });
    }
  }
  return links;
}

/** Builds a call's chain from its events alone, without reading any artifact file. */
export const buildCallChain = (call: Call, action: Action): ChainLink[] => [
  ...linksBeforeExecution(call),
  ...execution(call, action),
  ...linksAfterExecution(call),
];

/** The chain with what each approval showed its user, and with each link checked against its events' hashes. */
export function readChain(ledger: Ledger, call: Call, action: Action, limit: number): ChainLink[] {
  return buildCallChain(call, action).map((link) => {
    const approval = call.approvals.find(({ request }) => request.id === link.eventId && link.kind === "approval");
    const behind = approval
      ? [approval.request, approval.resolution]
      : [call.events.find(({ id }) => id === link.eventId)];
    const altered = behind.filter(present).some((event) => isAltered(ledger, event));
    if (!approval) return { ...link, altered };
    const packetId =
      string(parseFields(approval.request.payload).request_packet_ref) ?? getApproval(ledger, approval.id)?.packetId;
    return { ...link, altered, packet: packetId ? readContent(ledger, packetId, limit) : null };
  });
}
