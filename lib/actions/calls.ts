// Groups a task's events into tool calls. Most events do not name their call, so order decides: an event
// belongs to the call that was last requested, approved or rolled back.

import {
  asArray,
  asJsonObject,
  asString,
  asStrings,
  type JsonObject,
  parseJson,
  parseJsonObject,
} from "@/lib/base/json";
import {
  FULL_SEQ_RANGE,
  getTaskEvents,
  type LedgerEvent,
  type SeqRange,
  type TaskEventSubset,
} from "@/lib/hermit/ledger/events";
import type { Ledger } from "@/lib/hermit/ledger/open";
import { getReceipt, getReceiptIdsSince, getTaskReceipts, type ReceiptRow } from "@/lib/hermit/ledger/records";
import { isRestartMarker } from "@/lib/hermit/restart-markers";
import type { ApprovalMismatch, ApprovalState } from "./action";
import { areInputsEqual, inputFromApproval, readToolInput, type ToolInput } from "./inputs";

export interface Approval {
  id: string;
  request: LedgerEvent;
  input: ToolInput;
  state: Exclude<ApprovalState, "none">;
  resolution: LedgerEvent | null;
  receiptId: string | null;
  /** The call that requested this approval. A different call may end up running under it. */
  call: Call;
  /**
   * True if this approval is no longer valid for the tool call that requested it. Either Hermit found that it no longer
   * matches the call (for example, because it expired), or a different call used it.
   */
  outdated: boolean;
}

export interface Receipt {
  id: string;
  at: number;
  /** Null when the `receipts` row exists but its event is missing. */
  eventId: string | null;
  /** The idempotency key of the call's request. */
  key: string | null;
  actionType: string | null;
  resultCode: string | null;
  summary: string | null;
  approvalId: string | null;
  policy: JsonObject;
  inputIds: string[];
  outputIds: string[];
  prestateIds: string[];
}

export interface Call {
  id: string;
  at: number;
  tool: string | null;
  actionClass: string | null;
  requested: ToolInput | null;
  executed: ToolInput | null;
  /** The payload of the call's newest policy evaluation. */
  policy: JsonObject;
  approvals: Approval[];
  /** The approval under which the call ran. */
  approvedBy: Approval | null;
  drifts: ApprovalMismatch[];
  grant: LedgerEvent | null;
  /** The event that stopped the call before it could start. */
  refusal: LedgerEvent | null;
  /** The event that records an exception raised by the tool, or null if there was none. */
  raised: LedgerEvent | null;
  receipt: Receipt | null;
  rolledBack: boolean;
  /** True if the task later made another tool call, completed or failed, which shows that this call had returned. */
  followed: boolean;
  /** True if Hermit restarted during the task, and this was the task's latest tool call at that time. */
  interrupted: boolean;
  events: LedgerEvent[];
}

/**
 * The action types that are not tool calls. Hermit records the same kinds of event for resolving an approval or rolling
 * back a call as for running a tool, so events of these types must not start a new call.
 */
const NON_TOOL_ACTION_TYPES = ["approval_resolution", "rollback"];
const TASK_LEVEL_EVENT_PATTERN =
  /^(task|step|ingress|context|working_state|conversation|belief|memory|planning|plan|steering)\./;
const APPROVAL_MISMATCH_KIND_BY_EVENT: Record<string, string | undefined> = {
  "approval.mismatch": "fingerprint_mismatch",
  "approval.expired": "approval_expired",
  "approval.drifted": "approval_drift",
  "witness.failed": "witness_drift",
};

/**
 * Whether Hermit wrote this event after a restart, for a task that the restart interrupted. Such an event holds a fixed
 * text in place of the task's answer.
 */
export const isRestartRecoveryEvent = ({ type, payload }: LedgerEvent): boolean =>
  type.startsWith("task.") && isRestartMarker(parseJsonObject(payload).result_text);

/**
 * Whether Hermit's policy allowed this call without requiring a receipt (the record of a finished call). That is the
 * case for read-only tools, so the policy's `allow` is the last event recorded for such a call.
 */
export const needsNoReceipt = ({ policy }: Call): boolean =>
  policy.verdict === "allow" && asJsonObject(policy.obligations).require_receipt !== true;

const hasCallStarted = (call: Call): boolean => call.grant !== null || call.receipt !== null || needsNoReceipt(call);

function toReceipt(id: string, event: LedgerEvent | null, row: ReceiptRow | undefined): Receipt {
  const payload = parseJsonObject(event?.payload ?? null);
  const ids = (recorded: unknown, column: string | null | undefined): string[] =>
    asStrings(asArray(recorded).length > 0 ? recorded : parseJson(column ?? null));
  return {
    id,
    at: event?.at ?? row?.at ?? 0,
    eventId: event?.id ?? null,
    key: asString(payload.idempotency_key),
    actionType: asString(payload.action_type) ?? row?.actionType ?? null,
    resultCode: asString(payload.result_code) ?? row?.resultCode ?? null,
    summary: asString(payload.result_summary) ?? row?.summary ?? null,
    approvalId: asString(payload.approval_ref) ?? row?.approvalId ?? null,
    policy: asJsonObject(payload.policy_result ?? parseJson(row?.policy ?? null)),
    inputIds: ids(payload.input_refs, row?.inputIds),
    outputIds: ids(payload.output_refs, row?.outputIds),
    prestateIds: ids(payload.rollback_artifact_refs, row?.rollbackArtifactIds),
  };
}

/**
 * A position in a task's events from which they can be grouped into tool calls without reading any earlier event. It is
 * always a tool request that was made while no earlier call was waiting to run.
 */
export interface CallGroupingResumePoint {
  seq: number;
  at: number;
}

class CallGrouper {
  readonly calls: Call[] = [];
  freshStart: TaskCalls["freshStart"] = null;
  reachesBack = false;
  private current: Call | null = null;
  /**
   * The tool calls that were requested since a tool last ran. Hermit requests a call again once it is approved, and
   * that second request is matched only against the calls in this list.
   */
  private waiting: Call[] = [];
  private readonly approvals = new Map<string, Approval>();
  private readonly byKey = new Map<unknown, Call>();
  private readonly byReceipt = new Map<string, Call>();
  /**
   * The cases, since a tool last ran, in which Hermit found an approval no longer valid and has not yet asked for a new
   * approval.
   */
  private unanswered: ApprovalMismatch[] = [];

  constructor(
    private readonly ledger: Ledger,
    private readonly rows: Map<string, ReceiptRow>,
  ) {}

  /**
   * Looks up the approval, request or receipt that an event refers to by `id`. If the id is not in `known`, this sets
   * `reachesBack`, because the record may be older than the events that were read.
   */
  private named<T>(known: Map<unknown, T>, id: unknown): T | undefined {
    this.reachesBack ||= Boolean(id) && !known.has(id);
    return known.get(id);
  }

  private begin({ id, at }: { id: string; at: number }, tool: string | null, requested: ToolInput | null): Call {
    const call: Call = {
      id,
      at,
      tool,
      requested,
      actionClass: null,
      executed: null,
      policy: {},
      approvals: [],
      approvedBy: null,
      drifts: [],
      grant: null,
      refusal: null,
      raised: null,
      receipt: null,
      rolledBack: false,
      followed: false,
      interrupted: false,
      events: [],
    };
    const previous = this.calls.at(-1);
    if (previous) previous.followed = true;
    this.calls.push(call);
    this.waiting = [...this.waiting.slice(-20), call];
    return call;
  }

  /**
   * Finds the tool call that has been requested but not yet run and has this tool and input, or else starts a new call.
   * If an input is missing or damaged, only the most recent such call can match, and only if it has been approved.
   */
  private resume(start: { id: string; at: number }, tool: string | null, input: ToolInput | null): Call {
    const resumes = (call: Call): boolean =>
      (tool === null || call.tool === tool) &&
      (areInputsEqual(call.requested, input) ??
        (call === this.waiting.at(-1) && call.approvals.at(-1)?.state === "granted"));
    return this.waiting.findLast(resumes) ?? this.begin(start, tool, input);
  }

  /**
   * Returns the unfinished tool call that has the idempotency key `key`, or else the current call if it is unfinished.
   * Always returns null for Hermit versions that do not record tool requests.
   */
  private underWay(key: unknown): Call | null {
    const call = this.named(this.byKey, key) ?? this.current;
    // A refused call is finished, unless Hermit had already granted it permission to run. In that case a receipt (the
    // record of its result) is still to come.
    const open = call && !call.receipt && (!call.refusal || call.grant);
    return open && this.ledger.generation.recordsEveryCall ? call : null;
  }

  private execute(call: Call, approvalId: string | null): void {
    const approval = this.named(this.approvals, approvalId);
    // Link the approval to this call only if the call requested it or needed one. The oldest Hermit versions never mark
    // an approval as used, and go on citing it for later calls that needed no approval.
    if (approval && !call.approvedBy && (approval.call === call || call.policy.verdict === "approval_required")) {
      call.approvedBy = approval;
      if (approval.call !== call) call.approvals.push(approval);
      approval.outdated ||= approval.call !== call;
    }
    this.waiting = [];
    this.unanswered = [];
  }

  private request(event: LedgerEvent, payload: JsonObject): Call {
    if (this.waiting.length + this.unanswered.length === 0) {
      this.freshStart = { seq: event.seq, at: event.at, callsBefore: this.calls.length };
    }
    const artifactId = asString(payload.artifact_ref);
    const input = artifactId === null ? null : readToolInput(this.ledger, artifactId);
    const call = this.resume(event, asString(payload.tool_name), input);
    call.actionClass = asString(payload.action_class);
    call.refusal = null;
    if (payload.idempotency_key) this.byKey.set(payload.idempotency_key, call);
    return call;
  }

  private askApproval(event: LedgerEvent, payload: JsonObject): Call {
    const input = inputFromApproval(payload);
    const underWay = this.underWay(payload.idempotency_key);
    const call = underWay && !hasCallStarted(underWay) ? underWay : this.resume(event, input.tool, input);
    if (!call.requested?.value) call.requested = { ...input, damage: call.requested?.damage ?? null };
    const approval: Approval = {
      ...{ id: event.entityId, request: event, input, call },
      ...{ state: "pending", resolution: null, receiptId: null, outdated: false },
    };
    call.approvals.push(approval);
    this.approvals.set(approval.id, approval);
    for (const drift of this.unanswered.splice(0)) drift.newApprovalId = approval.id;
    return call;
  }

  /**
   * Records that Hermit found an approval no longer valid, on the tool call that requested the approval. Hermit can
   * write up to three events about the same approval, so only the first is recorded.
   */
  private drift(event: LedgerEvent, payload: JsonObject, kind: string): void {
    const approval = this.named(this.approvals, event.entityId) ?? this.current?.approvals.at(-1);
    const call = approval?.call ?? this.current;
    const approvalId = approval?.id ?? null;
    if (!call || (approval && call.drifts.some((drift) => drift.approvalId === approvalId))) return;
    if (approval) approval.outdated = true;
    const drift: ApprovalMismatch = {
      ...{ eventId: event.id, at: event.at, approvalId, kind: asString(payload.drift_kind) ?? kind },
      ...{ harmless: approval !== undefined && call.receipt !== null, newApprovalId: null },
    };
    call.drifts.push(drift);
    this.unanswered.push(drift);
  }

  private grant(event: LedgerEvent, payload: JsonObject): Call {
    const underWay = this.underWay(payload.idempotency_key);
    const call = underWay && !underWay.grant ? underWay : this.begin(event, null, null);
    call.grant = event;
    call.actionClass ??= asString(payload.action_class);
    this.execute(call, asString(payload.approval_ref));
    return call;
  }

  takeReceipt(id: string, event: LedgerEvent | null): Call | null {
    const receipt = toReceipt(id, event, this.rows.get(id));
    this.rows.delete(id);
    if (NON_TOOL_ACTION_TYPES.includes(receipt.actionType ?? "")) {
      const approval = receipt.actionType === "rollback" ? undefined : this.named(this.approvals, receipt.approvalId);
      if (approval) approval.receiptId = id;
      return this.current;
    }
    const [inputId] = receipt.inputIds;
    const executed = inputId === undefined ? null : readToolInput(this.ledger, inputId);
    const unreported = event
      ? this.underWay(receipt.key)
      : this.calls.find((call) => call.grant && !call.receipt && areInputsEqual(call.requested, executed) !== false);
    const call = unreported ?? this.resume(event ?? receipt, executed?.tool ?? null, executed);
    Object.assign(call, { receipt, executed, tool: call.tool ?? executed?.tool ?? null });
    call.actionClass ??= receipt.actionType;
    if (!call.policy.verdict) call.policy = receipt.policy;
    this.execute(call, receipt.approvalId);
    this.byReceipt.set(id, call);
    return call;
  }

  /** Applies an event to the call that it belongs to, and returns that call. */
  private apply(event: LedgerEvent): Call | null {
    const { current } = this;
    const payload = (): JsonObject => parseJsonObject(event.payload);
    switch (event.type) {
      case "action.requested":
        return this.request(event, payload());
      case "policy.evaluated":
        if (current) current.policy = payload();
        if (current && needsNoReceipt(current)) this.execute(current, null);
        return current;
      case "policy.denied": {
        const { tool_name, policy } = payload();
        const requested = this.ledger.generation.recordsEveryCall && current && !hasCallStarted(current);
        const call = requested ? current : this.begin(event, asString(tool_name), null);
        return Object.assign(call, { refusal: event, policy: { ...asJsonObject(policy), verdict: "deny" } });
      }
      case "decision.recorded":
        if (current && !hasCallStarted(current) && payload().verdict === "deny") current.refusal = event;
        return current;
      case "dispatch.denied":
        if (current) current.refusal = event;
        return current;
      case "outcome.uncertain":
        if (current) current.raised = event;
        return current;
      case "approval.requested":
        return this.askApproval(event, payload());
      case "approval.granted":
      case "approval.denied": {
        const approval = this.named(this.approvals, event.entityId);
        const state = event.type === "approval.granted" ? "granted" : "denied";
        return approval ? Object.assign(approval, { state, resolution: event }).call : null;
      }
      case "permit.issued":
      case "capability_grant.issued":
        return NON_TOOL_ACTION_TYPES.includes(String(payload().action_class)) ? current : this.grant(event, payload());
      case "receipt.issued":
        return this.takeReceipt(event.entityId, event);
      case "rollback.recorded":
        return this.named(this.byReceipt, payload().receipt_ref) ?? null;
      case "rollback.updated":
        if (current) current.rolledBack ||= payload().status === "succeeded";
        return current;
      default: {
        const kind = APPROVAL_MISMATCH_KIND_BY_EVENT[event.type];
        if (kind) this.drift(event, payload(), kind);
        return current;
      }
    }
  }

  take(event: LedgerEvent): void {
    if (TASK_LEVEL_EVENT_PATTERN.test(event.type)) {
      const last = this.calls.at(-1);
      if (last && /^task\.(completed|failed)$/.test(event.type) && !isRestartRecoveryEvent(event)) last.followed = true;
      if (last && isRestartRecoveryEvent(event)) last.interrupted = true;
      return;
    }
    this.current = this.apply(event);
    this.current?.events.push(event);
  }
}

export interface TaskCalls {
  taskId: string;
  calls: Call[];
  events: LedgerEvent[];
  /**
   * The last position in `events` from which a later read can continue grouping them into tool calls, with the number
   * of calls before that position. Null if there is no such position.
   */
  freshStart: (CallGroupingResumePoint & { callsBefore: number }) | null;
  /** True if an event refers to an approval, request or receipt outside the events that were read. */
  reachesBack: boolean;
}

/**
 * Reads a task's events in `range` and groups them into tool calls. If the range covers only part of the task, the
 * first and last calls may be missing some of their events.
 */
export function groupCalls(ledger: Ledger, taskId: string, range: SeqRange, choice?: TaskEventSubset): TaskCalls {
  const events = getTaskEvents(ledger, taskId, range, choice);
  const receipts =
    range === FULL_SEQ_RANGE
      ? getTaskReceipts(ledger, taskId)
      : events.flatMap(({ type, entityId }) => (type === "receipt.issued" && getReceipt(ledger, entityId)) || []);
  const rows = new Map(receipts.map((row) => [row.id, row]));
  const grouping = new CallGrouper(ledger, rows);
  for (const event of events) grouping.take(event);
  const freshStart = rows.size === 0 ? grouping.freshStart : null;
  // Any row left in `rows` is a receipt (the record of a finished call) whose event is missing from the ledger. It
  // still proves that a tool ran, so add it to the calls.
  for (const id of [...rows.keys()]) grouping.takeReceipt(id, null);
  return { taskId, calls: grouping.calls, events, freshStart, reachesBack: grouping.reachesBack };
}

/** Reads all of a task's calls, with no limit. Use `readCallWindow` where the cost must be bounded. */
export const readCalls = (ledger: Ledger, taskId: string, choice?: TaskEventSubset): TaskCalls =>
  groupCalls(ledger, taskId, FULL_SEQ_RANGE, choice);

/**
 * Reads a task's tool calls from a `CallGroupingResumePoint` onwards, skipping events that cannot affect a call. Returns null if
 * the calls before that point may have changed too, in which case the caller must read the whole task.
 */
export function readCallsFrom(ledger: Ledger, taskId: string, { seq, at }: CallGroupingResumePoint): TaskCalls | null {
  const read = groupCalls(ledger, taskId, { first: seq, last: Infinity }, "telling");
  const withEvents = new Set(read.events.map(({ entityId }) => entityId));
  const lostEvent =
    read.events[0]?.seq !== seq || getReceiptIdsSince(ledger, taskId, at).some((id) => !withEvents.has(id));
  return read.reachesBack || lostEvent ? null : read;
}
