import fs from "node:fs";
import path from "node:path";
import type { JsonObject } from "@/lib/base/json";
import { formatPythonFloat } from "@/lib/base/python-json";
import type { SimulatedClock } from "./clock";
import { type IdGenerator, sha256, sortedJson } from "./hashes";
import { LedgerWriter } from "./ledger";
import type { SupportedSchemaVersion } from "./schema";

export const DEMO_WORKSPACE_PATH = "/srv/shop";
const CLOCK_ADVANCE_PER_EVENT_MS = 3;

export interface TaskAndStepIds {
  task_id: string | null;
  step_id: string | null;
}

export interface Artifact {
  id: string;
  hash: string;
  file: string;
}

/** What all adapters of one home share: its ledger, its artifacts and its clock. */
export class SimulatedKernel {
  readonly ledger: LedgerWriter;

  constructor(
    readonly folder: string,
    readonly generation: SupportedSchemaVersion,
    readonly clock: SimulatedClock,
    readonly ids: IdGenerator,
    readonly signingSecret?: string,
  ) {
    this.ledger = new LedgerWriter(path.join(folder, "kernel", "state.db"), generation, clock);
  }

  /** Returns the column and value that record who acted: `field` before schema 6, then `field_principal_id`. */
  principal(field: string, name: string): JsonObject {
    return this.generation >= 6 ? { [`${field}_principal_id`]: `principal_${name}` } : { [field]: name };
  }

  /** The hash of a task's newest event. */
  head(taskId: string | null): string | null {
    const newest = "SELECT event_hash FROM events WHERE task_id = ? ORDER BY event_seq DESC LIMIT 1";
    return (this.ledger.statement(newest).pluck().get(taskId) as string | undefined) ?? null;
  }

  event(
    owner: TaskAndStepIds,
    type: string,
    [entityType, entityId]: [string, string],
    payload: JsonObject,
    by = "kernel",
  ): void {
    this.clock.pass(CLOCK_ADVANCE_PER_EVENT_MS);
    const actor = this.principal("actor", by);
    const text = sortedJson(payload);
    const event = {
      event_id: this.ids.next("event"),
      task_id: owner.task_id,
      step_id: entityType === "task" ? null : owner.step_id,
      entity_type: entityType,
      entity_id: entityId,
      event_type: type,
      occurred_at: this.clock.seconds,
      causation_id: null,
      correlation_id: null,
    };
    const previous = this.generation >= 4 ? this.head(owner.task_id) : null;
    const hashed = sortedJson({
      ...event,
      actor: Object.values(actor)[0],
      payload: text,
      prev_event_hash: previous ?? "",
    }).replace(/(?<=,"occurred_at":)[^,]+/, formatPythonFloat(event.occurred_at));
    const link = { event_hash: sha256(hashed), prev_event_hash: previous, hash_chain_algo: "sha256-v1" };
    const seq = this.ledger.insert("events", { ...event, ...actor, ...link, payload_json: text });
    this.ledger.insert("event_hashes", { ...event, ...link, event_seq: seq, computed_at: event.occurred_at });
  }

  /**
   * Writes an artifact: a file with `body` in it, and a ledger row that points to the file. Plans and approval requests
   * are written as Markdown, and all other kinds as JSON.
   */
  artifact(owner: TaskAndStepIds, kind: string, body: unknown, metadata: JsonObject = {}): Artifact {
    const [text, extension] =
      kind === "approval_packet" || kind === "plan" ? [String(body), "md"] : [sortedJson(body, 2), "json"];
    const hash = sha256(text);
    const file = path.join(this.folder, "kernel/artifacts", hash.slice(0, 2), hash.slice(2, 4), `${hash}.${extension}`);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    if (!fs.existsSync(file)) fs.writeFileSync(file, text);
    const id = this.ids.next("artifact");
    this.ledger.insert("artifacts", {
      ...owner,
      artifact_id: id,
      kind,
      uri: file,
      content_hash: hash,
      producer: kind === "receipt.bundle" ? "proof_service" : "tool_executor",
      retention_class: "audit",
      trust_tier: "observed",
      metadata,
      byte_size: Buffer.byteLength(text),
      created_at: this.clock.seconds,
    });
    return { id, hash, file };
  }
}
