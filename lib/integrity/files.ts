import { groupBy } from "@/lib/base/collections";
import { statOrNull } from "@/lib/base/files";
import { asString, parseJsonObject } from "@/lib/base/json";
import { links } from "@/lib/base/links";
import { type Source, valueOr } from "@/lib/base/source";
import { locateArtifact, readArtifact, verifyArtifactHash } from "@/lib/hermit/artifacts";
import type { Home } from "@/lib/hermit/homes";
import type { Ledger } from "@/lib/hermit/ledger/open";
import { type EventForRowCheck, getStoredArtifact, type StoredArtifact } from "@/lib/hermit/ledger/proofs";
import { addCount, type IntegrityFaultCode, type IntegrityTally, reportFault } from "./tally";

/** Opening a file costs about as much as hashing this many bytes. */
const FILE_OPEN_COST_BYTES = 32_000;

function artifactFileSize(home: Home, artifact: StoredArtifact): number {
  const file = locateArtifact(home, artifact);
  return file.state === "ok" ? (statOrNull(file.value)?.size ?? 0) : 0;
}

function classifyArtifactHashResult(result: Source<boolean>): IntegrityFaultCode | "intact" | "forbidden" {
  if (result.state === "ok") return result.value ? "intact" : "artifact-altered";
  if (result.state !== "unreadable") return "artifact-missing";
  // Hermit writes only regular files, so an unreadable path, such as a symlink or a folder, counts as an altered
  // artifact. The exception is a permission error, which only means that the file could not be checked.
  return /^E(ACCES|PERM)\b/.test(result.cause) ? "forbidden" : "artifact-altered";
}

function reportArtifactWithWrongFile(tally: IntegrityTally, { id, taskId }: StoredArtifact): void {
  const href = links.artifact(String(id));
  // Skip the fault if the check of a receipt's bundle file has already reported one for the same artifact.
  if (!tally.faults.some((fault) => fault.href === href))
    reportFault(tally, { code: "artifact-repointed", taskId, params: { id }, href });
}

const MAX_TOOL_REQUEST_FILE_BYTES = 64_000;

/**
 * Checks that each tool call with no receipt (Hermit's record of a result) still points to its own request file. Such a
 * call has no bundle of hashes to check against, so the file's idempotency key is compared with the key in the call's
 * event.
 */
export function checkToolRequestFiles(
  ledger: Ledger,
  tally: IntegrityTally,
  { statements }: { statements: EventForRowCheck[] },
): void {
  const receipted = new Set(
    statements.filter(({ type }) => type === "receipt.issued").map(({ payload }) => payload.idempotency_key),
  );
  for (const { type, payload } of statements) {
    const key = asString(payload.idempotency_key);
    if (type !== "action.requested" || key === null || receipted.has(key)) continue;
    const row = getStoredArtifact(ledger, asString(payload.artifact_ref) ?? "");
    const file = row && valueOr(readArtifact(ledger.home, row, MAX_TOOL_REQUEST_FILE_BYTES), null);
    if (row && file?.intact && parseJsonObject(file.text).idempotency_key !== key)
      reportArtifactWithWrongFile(tally, row);
  }
}

/**
 * Checks each artifact's file against its stored hash, reading at most about `budget` bytes. Files that do not fit are
 * counted as unchecked. A file that several artifacts share is hashed only once.
 */
export function checkArtifactFiles(
  home: Home,
  tally: IntegrityTally,
  artifacts: StoredArtifact[],
  budget = Infinity,
): void {
  let left = budget;
  for (const [hash, rows] of groupBy(artifacts, (artifact) => artifact.hash)) {
    const file = { id: "", taskId: null, hash: String(hash), uri: String(rows[0]?.uri) };
    const cost =
      FILE_OPEN_COST_BYTES + (left < Infinity && left >= FILE_OPEN_COST_BYTES ? artifactFileSize(home, file) : 0);
    if (cost > left) {
      addCount(tally, "deferredFiles", rows.length);
      continue;
    }
    left -= cost;
    const code = classifyArtifactHashResult(verifyArtifactHash(home, file));
    addCount(tally, code === "forbidden" ? "unreadableFiles" : "artifacts", rows.length);
    // Hermit names each artifact file after its hash. If the hash in a row's path differs from the row's own hash, the
    // row was edited to point to another file.
    const repointed = rows.filter(({ uri }) => (/\/([0-9a-f]{64})\.\w+$/.exec(uri)?.[1] ?? hash) !== hash);
    if (code === "intact") for (const row of repointed) reportArtifactWithWrongFile(tally, row);
    if (code === "intact" || code === "forbidden") continue;
    for (const { id, taskId } of rows)
      reportFault(tally, { code, taskId, params: { id }, href: links.artifact(String(id)) });
  }
}
