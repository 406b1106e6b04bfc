import type { SimulatedKernel } from "./kernel";
import { TaskWriter } from "./task-writer";

export interface Memory {
  memory_id: string;
  claim_text: string;
}

/**
 * Records a memory as Hermit does: in a separate task, whose parent is `teacher`, the task that the memory came from.
 */
export function recordLearnedMemory(
  kernel: SimulatedKernel,
  teacher: TaskWriter,
  channel: string,
  text: string,
  isStanding: boolean,
): Memory {
  const chore = new TaskWriter(kernel, teacher.conversationId, "memory_promotion", {});
  chore.create("Promote durable memory (checkpoint)", channel, false, teacher.owner.task_id);
  const memory = { memory_id: kernel.ids.next("memory"), claim_text: text };
  const row = { ...memory, conversation_id: teacher.conversationId, category: "user_preference", status: "active" };
  const retention = { retention_class: isStanding ? "user_preference" : "volatile_fact" };
  const terms = { scope_kind: "global", confidence: 0.65, created_at: kernel.clock.seconds };
  kernel.ledger.insert("memory_records", { ...chore.owner, ...row, ...terms, ...retention, content: text });
  chore.event("memory.recorded", ["memory_record", memory.memory_id], { ...row, ...terms });
  chore.move("succeeded");
  chore.setStatus("completed", "");
  return memory;
}

const MODEL_CONTEXT_ARTIFACT_KIND = "context.pack/v3";

/**
 * Writes the artifact that lists the user preferences in the system prompt, as Hermit's memory plugin does at each
 * start and reload.
 */
export function writeStartupContextArtifact(kernel: SimulatedKernel): void {
  const newestFirst = `SELECT memory_id, category, claim_text FROM memory_records
    WHERE retention_class = 'user_preference' AND status = 'active' ORDER BY rowid DESC`;
  const pack = {
    kind: MODEL_CONTEXT_ARTIFACT_KIND,
    static_memory: kernel.ledger.statement(newestFirst).all(),
    task_summary: {},
  };
  const { id } = kernel.artifact({ task_id: null, step_id: null }, MODEL_CONTEXT_ARTIFACT_KIND, pack, {
    conversation_id: "",
  });
  kernel.ledger.update("artifacts", id, { producer: "memory_hook" });
}

/** The summary of an earlier task that Hermit includes in a new task's context. */
export interface EarlierTaskSummary {
  anchor_task_id: string;
  anchor_goal: string;
  outcome_summary: string;
}

export function writeTaskContextArtifact(task: TaskWriter, memories: Memory[], carried?: EarlierTaskSummary): void {
  const content = {
    static_memory: [],
    retrieval_memory: memories,
    selected_beliefs: [],
    carry_forward: carried ?? null,
  };
  const pack = task.artifact(MODEL_CONTEXT_ARTIFACT_KIND, { kind: MODEL_CONTEXT_ARTIFACT_KIND, ...content });
  task.event("context.pack.compiled", ["task", task.owner.task_id], {
    artifact_ref: pack.id,
    kind: MODEL_CONTEXT_ARTIFACT_KIND,
  });
}
