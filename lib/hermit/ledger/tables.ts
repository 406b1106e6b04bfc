// Drizzle's definitions of the ledger's tables, shared by all versions of Hermit. `generations.ts` adapts each real
// file to them with views, so a column that an older Hermit lacks reads as null, and a missing table reads as empty.
import { customType, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** A column type for times, which Hermit stores in epoch seconds and the console reads as epoch milliseconds. */
const timeColumn = customType<{ data: number; driverData: number }>({
  dataType: () => "real",
  fromDriver: (seconds) => (Math.abs(seconds) < 1e12 ? seconds * 1000 : 0),
  toDriver: (milliseconds) => milliseconds / 1000,
});

const rowColumn = () => integer("row").notNull();
const taskIdColumn = () => text("task_id").notNull();
const statusColumn = () => text("status").notNull();
const createdAtColumn = () => timeColumn("created_at").notNull();

export const kernelMeta = sqliteTable("kernel_meta", { key: text("key").notNull(), value: text("value") });

export const conversations = sqliteTable("conversations", {
  id: text("conversation_id").notNull(),
  metadata: text("metadata_json"),
  inputTokens: integer("total_input_tokens").notNull(),
  outputTokens: integer("total_output_tokens").notNull(),
  cacheReadTokens: integer("total_cache_read_tokens").notNull(),
  cacheCreationTokens: integer("total_cache_creation_tokens").notNull(),
  createdAt: createdAtColumn(),
  updatedAt: timeColumn("updated_at").notNull(),
});

export const conversationMessages = sqliteTable("conversation_messages", {
  id: integer("id").notNull(),
  conversationId: text("conversation_id").notNull(),
  role: text("role").notNull(),
  content: text("content_json").notNull(),
});

export const ingresses = sqliteTable("ingresses", {
  row: rowColumn(),
  id: text("ingress_id").notNull(),
  conversationId: text("conversation_id").notNull(),
  channel: text("source_channel").notNull(),
  text: text("raw_text").notNull(),
  prompt: text("prompt_ref"),
  resolution: text("resolution"),
  taskId: text("chosen_task_id"),
  at: createdAtColumn(),
});

export const tasks = sqliteTable("tasks", {
  row: rowColumn(),
  id: taskIdColumn(),
  conversationId: text("conversation_id").notNull(),
  goal: text("goal").notNull(),
  status: statusColumn(),
  channel: text("source_channel").notNull(),
  policyProfile: text("policy_profile"),
  createdAt: createdAtColumn(),
  updatedAt: timeColumn("updated_at").notNull(),
});

export const steps = sqliteTable("steps", {
  id: text("step_id").notNull(),
  kind: text("kind").notNull(),
  status: statusColumn(),
  startedAt: timeColumn("started_at"),
  finishedAt: timeColumn("finished_at"),
});

export const attempts = sqliteTable("step_attempts", {
  id: text("step_attempt_id").notNull(),
  stepId: text("step_id").notNull(),
  number: integer("attempt").notNull(),
  status: statusColumn(),
  waitingReason: text("waiting_reason"),
});

export const events = sqliteTable("events", {
  seq: integer("event_seq").notNull(),
  id: text("event_id").notNull(),
  taskId: text("task_id"),
  stepId: text("step_id"),
  entityType: text("entity_type").notNull(),
  entityId: text("entity_id").notNull(),
  type: text("event_type").notNull(),
  actor: text("actor_principal_id"),
  payload: text("payload_json").notNull(),
  at: timeColumn("occurred_at").notNull(),
  causationId: text("causation_id"),
  correlationId: text("correlation_id"),
  hash: text("event_hash"),
  previousHash: text("prev_event_hash"),
  algorithm: text("hash_chain_algo"),
});

export const eventHashes = sqliteTable("event_hashes", {
  seq: integer("event_seq").notNull(),
  taskId: text("task_id"),
  hash: text("event_hash"),
  previousHash: text("prev_event_hash"),
});

export const sequences = sqliteTable("sqlite_sequence", {
  name: text("name").notNull(),
  seq: integer("seq").notNull(),
});

export const approvals = sqliteTable("approvals", {
  id: text("approval_id").notNull(),
  taskId: taskIdColumn(),
  status: statusColumn(),
  action: text("requested_action_json").notNull(),
  packetId: text("request_packet_ref"),
  requestedAt: timeColumn("requested_at").notNull(),
  resolvedAt: timeColumn("resolved_at"),
  resolvedBy: text("resolved_by_principal_id"),
  resolution: text("resolution_json"),
});

export const receipts = sqliteTable("receipts", {
  id: text("receipt_id").notNull(),
  taskId: taskIdColumn(),
  actionType: text("action_type").notNull(),
  inputIds: text("input_refs_json"),
  outputIds: text("output_refs_json"),
  policy: text("policy_result_json"),
  approvalId: text("approval_ref"),
  summary: text("result_summary"),
  resultCode: text("result_code"),
  witnessId: text("witness_ref"),
  bundleId: text("receipt_bundle_ref"),
  signature: text("signature"),
  rollbackArtifactIds: text("rollback_artifact_refs_json"),
  at: createdAtColumn(),
});

export const artifacts = sqliteTable("artifacts", {
  row: rowColumn(),
  id: text("artifact_id").notNull(),
  taskId: text("task_id"),
  kind: text("kind").notNull(),
  uri: text("uri").notNull(),
  hash: text("content_hash").notNull(),
  at: createdAtColumn(),
});

export const scheduleSpecs = sqliteTable("schedule_specs", {
  id: text("id").notNull(),
  name: text("name").notNull(),
  prompt: text("prompt"),
  type: text("schedule_type").notNull(),
  cron: text("cron_expr"),
  onceAt: timeColumn("once_at"),
  intervalSeconds: integer("interval_seconds"),
  enabled: integer("enabled").notNull(),
  createdAt: createdAtColumn(),
  lastRunAt: timeColumn("last_run_at"),
  nextRunAt: timeColumn("next_run_at"),
  chatId: text("feishu_chat_id"),
});

export const scheduleHistory = sqliteTable("schedule_history", {
  id: integer("id").notNull(),
  jobId: text("job_id").notNull(),
  jobName: text("job_name").notNull(),
  startedAt: timeColumn("started_at").notNull(),
  finishedAt: timeColumn("finished_at").notNull(),
  success: integer("success").notNull(),
  result: text("result_text"),
  error: text("error"),
  deliveryStatus: text("delivery_status"),
  deliveryTarget: text("delivery_target"),
  deliveryError: text("delivery_error"),
});
