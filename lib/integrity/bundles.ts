// Hermit records each finished tool call in a "receipt" row, and in a "bundle" file that holds the hashes of the call's
// input, its output and the task's latest event. This module checks that a bundle agrees with the ledger.

import { createHmac } from "node:crypto";
import { sha256 } from "@/lib/base/hash";
import { asJsonObject, asString, asStrings, type JsonObject, parseJsonObject } from "@/lib/base/json";
import { links } from "@/lib/base/links";
import { parsePythonJson, toCanonicalJson } from "@/lib/base/python-json";
import { readArtifact } from "@/lib/hermit/artifacts";
import type { Ledger } from "@/lib/hermit/ledger/open";
import { getStoredArtifact, getStoredRow } from "@/lib/hermit/ledger/proofs";
import type { TaskHashChain } from "./chain";
import { addCount, type IntegrityFaultCode, type IntegrityTally, reportFault, type TallyCounterName } from "./tally";

const MAX_BUNDLE_BYTES = 4_000_000;
const BUNDLED_RECEIPT_COLUMNS = [
  "receipt_id",
  "action_type",
  "result_code",
  "decision_ref",
  "witness_ref",
  "idempotency_key",
];

function listMismatchedBundleFields(ledger: Ledger, bundle: JsonObject, receipt: JsonObject): string[] {
  const storedHash = (id: string): string | undefined => getStoredArtifact(ledger, id)?.hash;
  // Whether an artifact's stored hash equals `hash`. A missing artifact row passes, because another check reports it.
  const holds = (id: string, hash: unknown): boolean => (storedHash(id) ?? hash) === hash;
  const hold = (hashes: unknown): boolean =>
    Object.entries(asJsonObject(hashes)).every(([id, hash]) => holds(id, hash));
  const sides = ["input", "output"].filter((side) => {
    const hashes = asJsonObject(bundle[`${side}_hashes`]);
    return !hold(hashes) || !asStrings(receipt[`${side}_refs`]).every((id) => id in hashes || !storedHash(id));
  });
  const approval = getStoredRow(ledger, "approval", asString(receipt.approval_ref) ?? "");
  const singles = Object.entries({
    environment_hash: asString(receipt.environment_ref),
    approval_packet_hash: asString(approval?.request_packet_ref),
  });
  return [
    ...BUNDLED_RECEIPT_COLUMNS.filter((column) => column in bundle && bundle[column] !== receipt[column]),
    ...sides.map((side) => `${side}_hashes`),
    ...(hold(bundle.rollback_artifact_hashes) ? [] : ["rollback_artifact_hashes"]),
    ...singles.filter(([key, id]) => id && bundle[key] && !holds(id, bundle[key])).map(([key]) => key),
  ];
}

/**
 * Recomputes the hash that Hermit signed. Hermit adds `signature` and changes `proof_mode` after signing, so both
 * changes are undone first.
 */
function computeSignedBundleHash(text: string): string | null {
  const bundle = parsePythonJson(text);
  if (!(bundle instanceof Map)) return null;
  bundle.delete("signature");
  bundle.set("proof_mode", "hash_chained");
  return sha256(toCanonicalJson(bundle));
}

function verifyBundleSignature(
  text: string,
  bundle: JsonObject,
  receipt: JsonObject,
): { counter: TallyCounterName; code?: IntegrityFaultCode } {
  if (!receipt.signature && !bundle.signature) return { counter: "unsigned" };
  const inRow = parseJsonObject(asString(receipt.signature));
  const sealed = asJsonObject(bundle.signature);
  if (inRow.kind !== "hmac-sha256" && sealed.kind !== "hmac-sha256") return { counter: "foreignSignatures" };
  const hash = computeSignedBundleHash(text);
  if (!hash || inRow.payload_hash !== hash || sealed.payload_hash !== hash || inRow.signature !== sealed.signature) {
    return { counter: "signatures", code: "signature-mismatch" };
  }
  const secret = process.env.HERMIT_PROOF_SIGNING_SECRET ?? "";
  if (secret.trim() === "") return { counter: "noSecret" };
  const signs = (key: string): boolean => createHmac("sha256", key).update(hash).digest("hex") === sealed.signature;
  if (signs(secret) || signs(secret.trim())) return { counter: "signatures" };
  const keyId = process.env.HERMIT_PROOF_SIGNING_KEY_ID?.trim();
  if (keyId && keyId !== sealed.key_id) return { counter: "otherKey" };
  return { counter: "signatures", code: "signature-invalid" };
}

export function checkReceiptBundle(
  ledger: Ledger,
  tally: IntegrityTally,
  task: { id: string; chain: TaskHashChain },
  receipt: JsonObject,
): void {
  const bundleId = asString(receipt.receipt_bundle_ref);
  const artifact = bundleId ? getStoredArtifact(ledger, bundleId) : undefined;
  const file = artifact && readArtifact(ledger.home, artifact, MAX_BUNDLE_BYTES);
  // A missing or altered bundle is only counted here. `checkArtifactFiles` reports it.
  if (!artifact || file?.state !== "ok" || !file.value.intact) {
    addCount(tally, "unbundled");
    return;
  }
  const fault = (code: IntegrityFaultCode, columns = ""): void => {
    const params = { id: String(receipt.receipt_id), columns };
    reportFault(tally, { code, taskId: task.id, params, href: links.artifact(artifact.id) });
  };
  addCount(tally, "bundles");
  const bundle = parseJsonObject(file.value.text);
  if (!("receipt_id" in bundle)) {
    fault("bundle-invalid");
    return;
  }
  if (!task.chain.hashes.has(asString(bundle.task_event_head_hash))) fault("bundle-off-chain");
  const columns = listMismatchedBundleFields(ledger, bundle, receipt);
  if (columns.length > 0) fault("bundle-differs", columns.join(", "));
  const { counter, code } = verifyBundleSignature(file.value.text, bundle, receipt);
  addCount(tally, counter);
  if (code) fault(code);
}
