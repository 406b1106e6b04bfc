import type { JsonObject } from "@/lib/base/json";
import type { Artifact, SimulatedKernel } from "./kernel";

const ENDED_STATUSES = ["succeeded", "failed", "superseded"];

/**
 * Writes the ledger rows of one simulated task, and an event for each change to them. Hermit divides a task into steps,
 * and a step into attempts; a simulated task has a single step.
 */
export class TaskWriter {
  readonly owner: { task_id: string; step_id: string; step_attempt_id: string };
  private attempts = 0;

  constructor(
    readonly kernel: SimulatedKernel,
    readonly conversationId: string,
    private readonly kind: string,
    private readonly context: JsonObject,
  ) {
    this.owner = { task_id: kernel.ids.next("task"), step_id: kernel.ids.next("step"), step_attempt_id: "" };
  }

  create(goal: string, channel: string, queued: boolean, parentId: string | null = null): void {
    const { kernel, owner } = this;
    const now = kernel.clock.seconds;
    const task = {
      conversation_id: this.conversationId,
      title: [...goal.slice(0, 240)].slice(0, 120).join(""),
      goal,
      status: queued ? "queued" : "running",
      priority: "normal",
      policy_profile: "default",
      source_channel: channel,
      parent_task_id: parentId,
      ...kernel.principal("owner", "hermit"),
      ...kernel.principal("requested_by", "user"),
      created_at: now,
      updated_at: now,
    };
    kernel.ledger.insert("tasks", { ...owner, ...task });
    const brief = { conversation_id: this.conversationId, goal, source_channel: channel };
    this.event("task.created", ["task", owner.task_id], kernel.generation >= 4 ? task : brief, "user");
    const step = { kind: this.kind, status: queued ? "ready" : "running" };
    kernel.ledger.insert("steps", { ...owner, ...step, attempt: 1, started_at: now });
    this.event("step.started", ["step", owner.step_id], step);
    this.startAttempt(step.status);
  }

  event(type: string, entity: [string, string], payload: JsonObject, by?: string): void {
    this.kernel.event(this.owner, type, entity, payload, by);
  }

  /** Writes an event about the current attempt, if the ledger's schema is `since` or later. */
  attemptEvent(since: number, type: string, payload: JsonObject): void {
    if (this.kernel.generation >= since) this.event(type, ["step_attempt", this.owner.step_attempt_id], payload);
  }

  artifact(kind: string, body: unknown, metadata?: JsonObject): Artifact {
    return this.kernel.artifact(this.owner, kind, body, metadata);
  }

  startAttempt(status: string): void {
    const { kernel, owner } = this;
    owner.step_attempt_id = kernel.ids.next("attempt");
    const attempt = { attempt: ++this.attempts, status, context: this.context, started_at: kernel.clock.seconds };
    kernel.ledger.insert("step_attempts", { ...owner, ...attempt, queue_priority: 0 });
    this.attemptEvent(3, "step_attempt.started", { ...attempt, task_id: owner.task_id, step_id: owner.step_id });
  }

  claim(): void {
    const { ledger, clock } = this.kernel;
    ledger.update("tasks", this.owner.task_id, { status: "running", updated_at: clock.seconds });
    ledger.update("steps", this.owner.step_id, { status: "running" });
    ledger.update("step_attempts", this.owner.step_attempt_id, { status: "running" });
    this.attemptEvent(4, "step_attempt.claimed", { attempt: this.attempts, status: "running" });
  }

  /** Sets the status of the task's current attempt, and of the step that the attempt belongs to. */
  move(status: string, waitingReason: string | null = null, approvalId: string | null = null): void {
    const { kernel, owner } = this;
    const change = { status, finished_at: ENDED_STATUSES.includes(status) ? kernel.clock.seconds : null };
    const attempt = { ...change, waiting_reason: waitingReason, approval_id: approvalId };
    kernel.ledger.update("step_attempts", owner.step_attempt_id, attempt);
    this.attemptEvent(3, "step_attempt.updated", { ...attempt, attempt: this.attempts, step_id: owner.step_id });
    if (status === "superseded") return;
    kernel.ledger.update("steps", owner.step_id, change);
    if (kernel.generation >= 3) this.event("step.updated", ["step", owner.step_id], { ...change, kind: this.kind });
  }

  setStatus(status: string, result?: string): void {
    const { kernel, owner } = this;
    const kept = result !== undefined && kernel.generation >= 4;
    const text = kept
      ? { result_text: result, result_preview: result.replace(/\s+/g, " ").slice(0, 280).toWellFormed() }
      : {};
    this.event(`task.${status}`, ["task", owner.task_id], { status, ...text });
    kernel.ledger.update("tasks", owner.task_id, { status, updated_at: kernel.clock.seconds });
  }

  /** Records a decision and returns its id. Returns null before schema 3, which has no decisions. */
  decide(type: string, verdict: string, about: JsonObject, by = "kernel"): string | null {
    const { kernel } = this;
    if (kernel.generation < 3) return null;
    const id = kernel.ids.next("decision");
    const decision = {
      ...this.owner,
      ...about,
      ...kernel.principal("decided_by", by),
      decision_type: type,
      verdict,
      created_at: kernel.clock.seconds,
    };
    kernel.ledger.insert("decisions", { ...decision, decision_id: id });
    this.event("decision.recorded", ["decision", id], decision, by);
    return id;
  }
}
