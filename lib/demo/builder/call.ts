import { SECOND } from "@/lib/base/durations";
import { type Approval, recordApprovalMismatch, requestApproval, resolveApproval } from "./approvals";
import { dispatchCall, type Execution, recordCallResult, recordPolicyDenial } from "./execution";
import { type CallRequest, recordCallRequest, withPreCallSnapshot } from "./requests";
import type { TaskWriter } from "./task-writer";
import { bashTool, policyDecisionFor, type ToolInvocation } from "./tools";

export interface CallOptions {
  /** By default the call needs no approval. */
  approval?: "granted" | "denied" | "pending";
  /** How long each approval stays pending before it is resolved, in milliseconds. */
  waits?: number;
  /** How long the tool runs, in milliseconds. */
  takes?: number;
  /** The call starts, and no result is ever recorded. */
  cutOff?: boolean;
  /** Policy refuses the call, which fails the task. */
  deniedByPolicy?: boolean;
  /**
   * Makes the call need a second approval. `true` means that the call's target changed after the first approval. A
   * string is the different command that the first approval covered.
   */
  drift?: true | string;
}

/** One tool call, from its request through its approvals to its receipt. */
export class ToolCallBuilder {
  readonly approvalIds: string[] = [];
  /** Null until the call has a result, and for a tool that only reads. */
  execution: Execution | null = null;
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
    const first = this.askApproval(this.request(drift === true ? this.tool : bashTool(drift, {})));
    this.answer(first, "granted");
    recordApprovalMismatch(this.task, first, this.request());
    return this.request();
  }

  private execute(request: () => CallRequest, approval?: Approval): void {
    const { task, options } = this;
    const { ledger, clock, generation } = task.kernel;
    // Release 0.3 commits a call only once it has returned.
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
