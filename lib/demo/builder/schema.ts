// The ledger schema that the builder writes. `name@3` exists from schema 3 on, and `name@0-5` up to schema 5.

export const SUPPORTED_SCHEMA_VERSIONS = [0, 3, 5, 7, 10, 20] as const;
export type SupportedSchemaVersion = (typeof SUPPORTED_SCHEMA_VERSIONS)[number];

const actorColumnSpec = (name: string): string => `${name}@0-5 ${name}_principal_id@6`;
const ATTEMPT_COLUMNS = "task_id step_id step_attempt_id";

/** The first column is the primary key. */
const TABLES = {
  "kernel_meta@3": "key value",
  conversations: `conversation_id source_channel source_ref last_task_id status metadata_json total_input_tokens
    total_output_tokens total_cache_read_tokens total_cache_creation_tokens created_at updated_at`,
  "conversation_messages@0-0": "id conversation_id role content_json task_id created_at",
  "ingresses@5": `ingress_id conversation_id source_channel ${actorColumnSpec("actor")} raw_text normalized_text prompt_ref
    status resolution chosen_task_id created_at updated_at`,
  tasks: `task_id conversation_id title goal status priority ${actorColumnSpec("owner")} policy_profile source_channel
    parent_task_id ${actorColumnSpec("requested_by")} created_at updated_at`,
  steps: "step_id task_id kind status attempt input_ref output_ref started_at finished_at",
  step_attempts: `step_attempt_id task_id step_id attempt status context_json waiting_reason approval_id
    queue_priority@5 started_at finished_at`,
  events: `event_seq@3 event_id task_id step_id entity_type entity_id event_type ${actorColumnSpec("actor")} payload_json
    occurred_at causation_id correlation_id event_hash@4 prev_event_hash@4 hash_chain_algo@4`,
  "event_hashes@20": "event_seq task_id event_hash prev_event_hash hash_chain_algo computed_at",
  approvals: `approval_id ${ATTEMPT_COLUMNS} status approval_type requested_action_json request_packet_ref decision_ref@3
    state_witness_ref@3 requested_action_ref@6 approval_packet_ref@6 policy_result_ref@6 requested_at resolved_at
    ${actorColumnSpec("resolved_by")} resolution_json`,
  "decisions@3": `decision_id ${ATTEMPT_COLUMNS} decision_type verdict reason policy_ref approval_ref action_type
    ${actorColumnSpec("decided_by")} created_at`,
  receipts: `receipt_id ${ATTEMPT_COLUMNS} action_type input_refs_json environment_ref policy_result_json approval_ref
    output_refs_json result_summary result_code@3 decision_ref@3 policy_ref@3 witness_ref@3 idempotency_key@3
    receipt_bundle_ref@4 proof_mode@4 signature@4 rollback_supported@4 rollback_strategy@4 rollback_status@4
    rollback_ref@4 rollback_artifact_refs_json@4 receipt_class@6 action_request_ref@6 policy_result_ref@6
    verifiability@6 signer_ref@6 created_at`,
  artifacts: `artifact_id task_id step_id kind uri content_hash producer retention_class trust_tier metadata_json
    byte_size@6 created_at`,
  "memory_records@4": `memory_id task_id conversation_id category content status confidence claim_text scope_kind
    retention_class expires_at created_at`,
  "reconciliations@7": `reconciliation_id ${ATTEMPT_COLUMNS} receipt_refs_json result_class created_at`,
  schedule_specs: `id name prompt schedule_type cron_expr once_at interval_seconds enabled created_at last_run_at
    next_run_at max_retries feishu_chat_id`,
  schedule_history: `id job_id job_name started_at finished_at success result_text error delivery_status@7
    delivery_channel@7 delivery_mode@7 delivery_target@7 delivery_message_id@7 delivery_error@7`,
};

/** The same indexes that Hermit creates, and no more, so that a query is as slow here as on a real ledger. */
const INDEXES = [
  "events(task_id,occurred_at)@0-0",
  "events(task_id,event_seq)@3",
  "events(task_id,event_hash)@20",
  "event_hashes(task_id,event_seq)@20",
  "tasks(conversation_id,created_at)",
  "tasks(status)@20",
  "tasks(status,goal)@20",
  "steps(task_id,status)@20",
  "step_attempts(status,queue_priority,started_at)@5",
  "step_attempts(task_id,status)@20",
  "step_attempts(step_id,status)@20",
  "approvals(status,requested_at)",
  "receipts(task_id,created_at)",
  "decisions(task_id,created_at)@3",
  "ingresses(conversation_id,created_at)@5",
  "ingresses(status,created_at)@5",
  "ingresses(chosen_task_id,created_at)@5",
  "conversation_messages(conversation_id,id)@0-0",
  "reconciliations(step_attempt_id,created_at)@7",
];

function namesInSchemaVersion(entries: string[], generation: number): string[] {
  return entries.flatMap((entry) => {
    const [name = "", range = "0"] = entry.split("@");
    const [first = 0, last = Infinity] = range.split("-").map(Number);
    return generation >= first && generation <= last ? [name] : [];
  });
}

/** Each table of a generation, with its columns. */
export function tablesInSchemaVersion(generation: number): Map<string, string[]> {
  return new Map(
    Object.entries(TABLES).flatMap(([table, columns]) =>
      namesInSchemaVersion([table], generation).map(
        (name) => [name, namesInSchemaVersion(columns.split(/\s+/), generation)] as const,
      ),
    ),
  );
}

const INTEGER_COLUMN_PATTERN =
  /^(id|attempt|event_seq|queue_priority|byte_size|rollback_supported|total_\w+|interval_seconds|enabled|max_retries|success)$/;

function columnDefinition(table: string, column: string, position: number): string {
  const whole = INTEGER_COLUMN_PATTERN.test(column) && `${table}.${column}` !== "schedule_specs.id";
  const type = whole ? "INTEGER" : /_at$|^confidence$/.test(column) ? "REAL" : "TEXT";
  if (position > 0) return `${column} ${type}${column === "event_id" ? " UNIQUE" : ""}`;
  return `${column} ${type} PRIMARY KEY${whole && table !== "event_hashes" ? " AUTOINCREMENT" : ""}`;
}

export function schemaSql(generation: number): string {
  const tables = [...tablesInSchemaVersion(generation)].map(
    ([table, columns]) =>
      `CREATE TABLE IF NOT EXISTS ${table} (${columns.map((column, n) => columnDefinition(table, column, n)).join(", ")});`,
  );
  const indexes = namesInSchemaVersion(INDEXES, generation).map(
    (target) => `CREATE INDEX IF NOT EXISTS idx_${target.match(/\w+/g)?.join("_")} ON ${target};`,
  );
  const stamp = generation > 0 ? `INSERT OR IGNORE INTO kernel_meta VALUES ('schema_version', '${generation}');` : "";
  return [...tables, ...indexes, stamp].join("\n");
}
