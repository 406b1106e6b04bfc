import { SECOND } from "@/lib/base/durations";
import { type Approval, recordApprovalMismatch, requestApproval, resolveApproval } from "./approvals";
import { dispatchCall, type RecordedCallResult, recordCallResult, recordPolicyDenial } from "./execution";
import { type CallRequest, recordCallRequest, withPreCallSnapshot } from "./requests";
import type { TaskWriter } from "./task-writer";
import { buildBashInvocation, policyDecisionFor, type ToolInvocation } from "./tools";

export interface CallOptions {
  /** By default the call needs no approval. */
  approval?: "granted" | "denied" | "pending";
  /** How long each approval stays pending before it is resolved, in milliseconds. */
  waits?: number;
  /** If true, the call starts but never gets a result, as when the process dies while the tool runs. */
  takes?: number;
  /** If true, Hermit's policy refuses the call, which fails the task. */
  cutOff?: boolean;
  /** Policy refuses the call, which fails the task. */
  deniedByPolicy?: boolean;
  /**
   * Simulates a call that changed after it was approved, so that Hermit asks for approval again. Pass `true` if the
   * call's target changed. Pass a string if its command changed: the string is the command that was first approved.
   */
  drift?: true | string;
}

/**
 * Writes the ledger rows of one simulated tool call: its request, any approvals, and the receipt that records its
 * result.
 */
export class ToolCallBuilder {
  readonly approvalIds: string[] = [];
  /** What was recorded when the call returned. Null until then, and always null for a read-only tool. */
  execution: RecordedCallResult | null = null;
  private pending: Approval | null = null;

  constructor(
    private readonly task: TaskWriter,
    private readonly tool: ToolInvocation,
    private readonly options: CallOptions,
  ) {}

  begin(): void {
    const { task, options } = this;
    const approval = options.approval ?? (options.drift ? "granted" : undefined);
    if (options.deniedByPolicy) recordPolicyDenial(task, withPreCallSnapshot(task, this.request()));
    else if (this.tool.actionClass === "read_local") this.request();
    else if (!approval) this.execute(() => withPreCallSnapshot(task, this.request()));
    else {
      this.pending = this.askApproval(options.drift ? this.afterDrift(options.drift) : this.request());
      if (approval !== "pending") this.resolve(approval);
    }
  }

  resolve(status: "granted" | "denied"): void {
    const { task, pending: approval } = this;
    if (!approval) throw new Error("this call has no pending approval");
    this.pending = null;
    this.answer(approval, status);
    if (status === "denied") return;
    this.execute(() => {
      const { witness } = approval.request;
      const request = { ...this.request(), witness };
      task.attemptEvent(3, "witness.validated", { tool_name: this.tool.name, state_witness_ref: witness?.id });
      return request;
    }, approval);
  }

  private request(tool = this.tool): CallRequest {
    const { approval, drift, deniedByPolicy = false } = this.options;
    return recordCallRequest(this.task, tool, policyDecisionFor(tool, Boolean(approval ?? drift), deniedByPolicy));
  }

  private askApproval(request: CallRequest): Approval {
    const approval = requestApproval(this.task, withPreCallSnapshot(this.task, request));
    this.approvalIds.push(approval.id);
    return approval;
  }

  private answer(approval: Approval, status: "granted" | "denied"): void {
    this.task.kernel.clock.pass(this.options.waits ?? 20 * SECOND);
    resolveApproval(this.task, approval, status);
  }

  private afterDrift(drift: true | string): CallRequest {
    const first = this.askApproval(this.request(drift === true ? this.tool : buildBashInvocation(drift, {})));
    this.answer(first, "granted");
    recordApprovalMismatch(this.task, first, this.request());
    return this.request();
  }

  private execute(request: () => CallRequest, approval?: Approval): void {
    const { task, options } = this;
    const { ledger, clock, generation } = task.kernel;
    // Hermit 0.3 (schema 20) commits a call's rows only after the call returns. So for an interrupted call, write the
    // rows and roll them back.
    if (options.cutOff && generation >= 20) {
      ledger.uncommitted(() => dispatchCall(task, request(), approval));
      return;
    }
    const dispatch = dispatchCall(task, request(), approval);
    if (options.cutOff) return;
    clock.pass(options.takes ?? 300);
    this.execution = recordCallResult(task, dispatch);
  }
}
