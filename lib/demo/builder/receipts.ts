import { createHmac } from "node:crypto";
import type { JsonObject } from "@/lib/base/json";
import { sha256, sortedJson } from "./hashes";
import type { Artifact } from "./kernel";
import type { TaskWriter } from "./task-writer";

const RECEIPT_HMAC_KEY_ID = "local-hmac";

export interface Receipt {
  actionType: string;
  summary: string;
  resultCode: string;
  policy: JsonObject;
  inputs: Artifact[];
  outputs: Artifact[];
  environment?: Artifact;
  prestate?: Artifact;
  /**
   * The ids of the records that led to this receipt, keyed by ledger column name: the call's request, its approval, the
   * decision to allow it, and the snapshot taken before it ran.
   */
  refs: JsonObject;
}

const hashesById = (artifacts: Artifact[]): JsonObject =>
  Object.fromEntries(artifacts.map(({ id, hash }) => [id, hash]));

function signReceiptBundle(bundle: JsonObject, secret: string): JsonObject {
  const hash = sha256(sortedJson(bundle));
  const signature = createHmac("sha256", secret).update(hash).digest("hex");
  return {
    kind: "hmac-sha256",
    key_id: RECEIPT_HMAC_KEY_ID,
    artifact_kind: "receipt.bundle",
    payload_hash: hash,
    signature,
  };
}

/**
 * Writes the receipt's bundle, a JSON file that lets the receipt be verified later. It has the hashes of the receipt's
 * artifacts and the hash of the task's newest event.
 */
function writeReceiptBundle(task: TaskWriter, id: string, receipt: Receipt): void {
  const { kernel } = task;
  const bundle = {
    schema: "receipt.bundle/v1",
    receipt_id: id,
    proof_mode: "hash_chained",
    action_type: receipt.actionType,
    result_code: receipt.resultCode,
    input_hashes: hashesById(receipt.inputs),
    output_hashes: hashesById(receipt.outputs),
    rollback_artifact_hashes: hashesById(receipt.prestate ? [receipt.prestate] : []),
    environment_hash: receipt.environment?.hash ?? null,
    policy_result_hash: sha256(sortedJson(receipt.policy)),
    decision_ref: receipt.refs.decision_ref,
    witness_ref: receipt.refs.witness_ref,
    idempotency_key: receipt.refs.idempotency_key,
    task_event_head_hash: kernel.head(task.owner.task_id),
  };
  const signature =
    kernel.signingSecret && kernel.generation >= 6 ? signReceiptBundle(bundle, kernel.signingSecret) : null;
  const stored = task.artifact("receipt.bundle", signature ? { ...bundle, proof_mode: "signed", signature } : bundle);
  const verifiability = signature ? "signed_receipt" : "baseline_verifiable";
  const proof = {
    receipt_bundle_ref: stored.id,
    proof_mode: signature ? "signed" : "hash_chained",
    signature: signature && JSON.stringify(signature),
    ...(kernel.generation >= 6 && { verifiability, signer_ref: signature && RECEIPT_HMAC_KEY_ID }),
  };
  kernel.ledger.update("receipts", id, proof);
  task.event("receipt.proof_updated", ["receipt", id], proof);
}

export function issueReceipt(task: TaskWriter, receipt: Receipt): string {
  const { ledger, ids, clock, generation } = task.kernel;
  const id = ids.next("receipt");
  const brief = { action_type: receipt.actionType, result_summary: receipt.summary };
  const fuller = { ...brief, ...receipt.refs, result_code: receipt.resultCode };
  const whole = {
    ...fuller,
    ...task.owner,
    receipt_class: receipt.actionType,
    input_refs: receipt.inputs.map(({ id }) => id),
    output_refs: receipt.outputs.map(({ id }) => id),
    environment_ref: receipt.environment?.id ?? null,
    policy_result: receipt.policy,
    proof_mode: "hash_only",
    receipt_bundle_ref: null,
    signature: null,
    rollback_supported: receipt.prestate !== undefined,
    rollback_strategy: receipt.prestate ? "file_restore" : null,
    rollback_status: "not_requested",
    rollback_artifact_refs: receipt.prestate ? [receipt.prestate.id] : [],
  };
  ledger.insert("receipts", { ...whole, receipt_id: id, created_at: clock.seconds });
  task.event("receipt.issued", ["receipt", id], generation >= 4 ? whole : generation >= 3 ? fuller : brief);
  if (generation >= 4) writeReceiptBundle(task, id, receipt);
  return id;
}
