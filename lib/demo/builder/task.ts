import { SECOND } from "@/lib/base/durations";
import type { JsonObject } from "@/lib/base/json";
import { type CallOptions, ToolCallBuilder } from "./call";
import type { SimulatedTime } from "./clock";
import type { ChatOptions, ConversationWriter, SimulatedChatMessage } from "./conversation";
import type { SimulatedKernel } from "./kernel";
import { type Memory, recordLearnedMemory, writeTaskContextArtifact } from "./memory";
import type { ServeLogWriter } from "./serve-log";
import { TaskWriter } from "./task-writer";
import {
  buildBashInvocation,
  buildReadFileInvocation,
  buildWriteFileInvocation,
  type CommandResult,
  type ToolInvocation,
} from "./tools";

const MODEL_CALL_DURATION = 2 * SECOND;

export interface NewTaskOptions extends ChatOptions {
  /** If true, the task stays in the queue, and no worker starts it. */
  queued?: boolean;
  /** The step's kind. The default is `respond`. Hermit's internal tasks have others, such as `memory_promotion`. */
  kind?: string;
  /** If given, this function is called to send the task's result, instead of the usual chat reply. Jobs use it. */
  post?(result: string, success: boolean, options: AnswerOptions): void;
}

export interface AnswerOptions {
  /**
   * The simulated result of sending the answer to the chat. `refused` logs an error from Feishu, and `unknown` leaves
   * no record. The default is `confirmed`. In schemas 7 to 10, a task that has posted a Feishu card defaults to
   * `undelivered`, as in the real Hermit. Before schema 7, only the log can show a failed delivery.
   */
  delivery?: "confirmed" | "undelivered" | "refused" | "unknown";
}

/** Builds one task, step by step. Until `answer` or `fail` is called, the task is waiting for the model. */
export class TaskBuilder {
  readonly id: string;
  readonly conversationId: string;
  readonly calls: ToolCallBuilder[] = [];
  private readonly writer: TaskWriter;
  private readonly message: SimulatedChatMessage;
  private readonly goal: string;
  private answered = "";

  constructor(
    private readonly kernel: SimulatedKernel,
    private readonly log: ServeLogWriter,
    private readonly conversation: ConversationWriter,
    text: string,
    private readonly options: NewTaskOptions,
  ) {
    const dispatched = kernel.generation >= 4 && (conversation.channel === "feishu" || options.source !== undefined);
    const context = { ingress_metadata: { dispatch_mode: dispatched ? "async" : "sync" } };
    this.writer = new TaskWriter(kernel, conversation.id, options.kind ?? "respond", context);
    this.id = this.writer.owner.task_id;
    this.conversationId = conversation.id;
    this.message = conversation.message(text);
    this.goal = kernel.generation >= 4 ? text : this.message.prompt;
    this.step(5 * SECOND, () => {
      const create = (): string => {
        this.writer.create(this.goal, conversation.channel, options.queued ?? dispatched);
        return this.id;
      };
      if (options.kind) create();
      else this.receive(this.message, "start_new_root", create);
      if (!options.kind) this.noteTopic({ completion_reply_sent: false });
      if (dispatched && !options.queued) this.writer.claim();
    });
  }

  at(time: SimulatedTime): this {
    this.kernel.clock.set(time);
    return this;
  }

  wait(length: number): this {
    this.kernel.clock.wait(length);
    return this;
  }

  run(command: string, options: CommandResult & CallOptions = {}): this {
    return this.call(buildBashInvocation(command, options), options);
  }

  read(file: string): this {
    return this.call(buildReadFileInvocation(file), {});
  }

  /** Adds a tool call that writes a file. `before` is the file's previous content, or null for a new file. */
  write(file: string, before: string | null, after: string, options: CallOptions = {}): this {
    return this.call(buildWriteFileInvocation(file, before, after), options);
  }

  /** Adds a call to a tool that manages Hermit itself, such as `schedule_create`. */
  use(name: string, actionClass: string, input: JsonObject, options: CallOptions & { returns?: unknown } = {}): this {
    const output = options.returns ?? "ok";
    return this.call({ name, actionClass, input, derived: { target_paths: [] }, preview: "", output }, options);
  }

  /**
   * Stores a memory that Hermit learnt from this task. With `standing: true`, Hermit adds the memory to its system
   * prompt from the next start on.
   */
  remember(text: string, { standing = false } = {}): Memory {
    return this.kernel.ledger.transaction(() =>
      recordLearnedMemory(this.kernel, this.writer, this.conversation.channel, text, standing),
    );
  }

  /** Records that Hermit included these memories in the model's context for this task. */
  recall(...memories: Memory[]): this {
    return this.step(0, () => writeTaskContextArtifact(this.writer, memories));
  }

  /** Records that Hermit included an earlier task's request, and the start of its answer, in the model's context. */
  carry(earlier: TaskBuilder): this {
    const carried = {
      anchor_task_id: earlier.id,
      anchor_goal: earlier.goal,
      outcome_summary: earlier.answered.slice(0, 280),
    };
    return this.step(0, () => writeTaskContextArtifact(this.writer, [], carried));
  }

  /** Simulates the model drafting a plan. The task is then blocked until the user confirms the plan. */
  plan(text: string): this {
    return this.step(MODEL_CALL_DURATION, () => {
      this.writer.event("plan.selected", ["task", this.id], { artifact_ref: this.writer.artifact("plan", text).id });
      this.writer.move("awaiting_plan_confirmation");
      this.writer.setStatus("blocked", text);
    });
  }

  /** Answers the approval that the last call left pending. */
  resolve(status: "granted" | "denied"): this {
    return this.step(0, () => {
      this.calls.at(-1)?.resolve(status);
      this.noteCard(status);
    });
  }

  /** Simulates another message from the user, which Hermit appends to this task instead of starting a new task. */
  followUp(text: string): this {
    return this.step(5 * SECOND, () => {
      const message = this.conversation.message(text);
      this.receive(message, "append_note", () => {
        this.writer.event("task.note.appended", ["task", this.id], { raw_text: text, prompt: message.prompt }, "user");
        return this.id;
      });
    });
  }

  /** Writes `count` events of one type about the task's attempt. */
  event(type: string, payload: JsonObject = {}, count = 1): this {
    return this.step(0, () => {
      for (let written = 0; written < count; written++) this.writer.attemptEvent(0, type, payload);
    });
  }

  /**
   * Blocks the task without an approval request. After a restart, Hermit blocks interrupted tasks with the reason
   * `worker_interrupted_recovery_required`.
   */
  block(reason: string): this {
    return this.step(0, () => {
      this.writer.move("blocked", reason);
      this.writer.setStatus("blocked", reason.startsWith("worker_") ? reason : undefined);
    });
  }

  answer(text: string, options: AnswerOptions = {}): this {
    return this.step(MODEL_CALL_DURATION, () => {
      this.writer.move("succeeded");
      this.writer.setStatus("completed", text);
      this.answered = text;
      this.conversation.recordExchange(this.goal, text, this.calls.length + 1);
      this.deliver(text, true, options);
    });
  }

  /** Fails the task with an error from the model's provider. Hermit sends the error's text to the chat. */
  fail(error: string, options: AnswerOptions = {}): this {
    return this.step(MODEL_CALL_DURATION, () => {
      this.log.structured("error", "provider_call_error", { error: `"${error}"` });
      this.writer.move("failed");
      this.writer.setStatus("failed", `[API Error] ${error}`);
      this.deliver(`[API Error] ${error}`, false, options);
    });
  }

  private step(usualDelay: number, write: () => void): this {
    if (usualDelay > 0) this.kernel.clock.pass(usualDelay);
    this.kernel.ledger.transaction(write);
    return this;
  }

  private receive(
    message: SimulatedChatMessage,
    resolution: "start_new_root" | "append_note",
    bind: () => string,
  ): void {
    if (this.conversation.channel === "feishu") this.log.write("stderr", this.conversation.logLine(message));
    this.conversation.admit(message, resolution, bind);
  }

  private call(tool: ToolInvocation, options: CallOptions): this {
    return this.step(MODEL_CALL_DURATION, () => {
      const call = new ToolCallBuilder(this.writer, tool, options);
      this.calls.push(call);
      call.begin();
      if (call.approvalIds.length > 0) this.noteCard(options.approval ?? "granted");
    });
  }

  private noteTopic(changes: JsonObject): void {
    this.conversation.noteTopic(this.id, { reply_to_message_id: this.message.id, ...changes });
  }

  private noteCard(status: string): void {
    const pendingId = status === "pending" ? this.calls.at(-1)?.approvalIds.at(-1) : undefined;
    const card = this.kernel.ids.named("om", this.id, 32);
    this.noteTopic({
      root_message_id: card,
      card_mode: pendingId ? "approval" : "topic",
      approval_id: pendingId ?? "",
    });
  }

  private deliver(result: string, success: boolean, { delivery }: AnswerOptions): void {
    this.options.post?.(result, success, { delivery });
    if (this.options.post) return;
    const { generation } = this.kernel;
    if (result === "") return;
    const cardPosted = this.calls.some(({ approvalIds }) => approvalIds.length > 0);
    const outcome = delivery ?? (cardPosted && generation >= 7 && generation <= 10 ? "undelivered" : "confirmed");
    if (outcome === "confirmed") this.noteTopic({ completion_reply_sent: true });
    if (outcome === "unknown") this.conversation.noteTopic(this.id, null);
    if (outcome === "refused" || (outcome === "undelivered" && generation < 7)) {
      this.log.write("stderr", "reply failed: code=230020 msg=The chat has reached its message rate limit");
    }
  }
}
