import type { Ledger } from "@/lib/hermit/ledger/open";
import {
  getApprovalIds,
  getArtifactRows,
  getLastArtifactRow,
  getReceiptIds,
  getStatements,
  getStoredArtifact,
  getTaskWeight,
  type StoredArtifact,
} from "@/lib/hermit/ledger/proofs";
import type { Translator } from "@/lib/i18n/translator";
import { present } from "@/lib/values/collections";
import { type Fields, parseFields, strings } from "@/lib/values/json";
import { links, withQuery } from "@/lib/values/links";
import { checkBundle } from "./bundles";
import { checkChain } from "./chain";
import { checkFiles } from "./files";
import { inWords, type TaskIntegrity } from "./result";
import { checkRows, checkTaskRow } from "./rows";
import { add, emptyTally, report, type Tally } from "./tally";

/** What a page may spend on one task. Anything beyond is left to the full check, and said to be. */
export const PAGE_BUDGET = { events: 2000, payloadBytes: 8_000_000, fileBytes: 16_000_000, scannedArtifacts: 20_000 };

const ARTIFACT_ID = /^artifact_\w+$/;

const artifactsNamedIn = (record: Fields): string[] =>
  Object.entries(record)
    .filter(([key]) => /_refs?$/.test(key))
    .flatMap(([, value]) => strings([value].flat()))
    .filter((id) => ARTIFACT_ID.test(id));

/** Checks all that the ledger and the bundles hold of a task. Returns the artifacts that they name. */
export function checkTask(ledger: Ledger, tally: Tally, id: string, approvalIds: string[]): StoredArtifact[] {
  add(tally, "tasks");
  const chain = checkChain(ledger, tally, id);
  const task = { id, statements: getStatements(ledger, id) };
  checkTaskRow(ledger, tally, task, chain.lastSeq);
  const receipts = checkRows(ledger, tally, task, "receipt", getReceiptIds(ledger, id));
  const approvals = checkRows(ledger, tally, task, "approval", approvalIds);

  const named = new Map<string, StoredArtifact | undefined>();
  const find = (artifactId: string, namedAt = links.task(id)): StoredArtifact | undefined => {
    if (named.has(artifactId)) return named.get(artifactId);
    const row = getStoredArtifact(ledger, artifactId);
    named.set(artifactId, row);
    if (!row) report(tally, { code: "artifact-row-missing", taskId: id, params: { id: artifactId }, href: namedAt });
    return row;
  };
  for (const event of task.statements) {
    for (const name of artifactsNamedIn(parseFields(event.payload))) find(name, links.event(String(event.id)));
  }
  for (const name of [...receipts, ...approvals].flatMap(artifactsNamedIn)) find(name);
  for (const receipt of receipts) checkBundle(ledger, tally, { id, chain, find }, receipt);
  return [...named.values()].filter(present);
}

/** One task's integrity, within `PAGE_BUDGET`. */
export function verifyTask(ledger: Ledger, taskId: string, t: Translator): TaskIntegrity {
  const fullCheck = withQuery("/integrity", { task: taskId });
  const tally = emptyTally();
  const weight = getTaskWeight(ledger, taskId, PAGE_BUDGET.events + 1);
  if (weight.events > PAGE_BUDGET.events || weight.bytes > PAGE_BUDGET.payloadBytes) {
    const summary = t("integrity.deferred");
    return { ...inWords(tally, t), state: "deferred", summary, taskId, head: null, fullCheck };
  }

  // Neither artifacts nor approvals have an index on their task, so a large ledger is asked by id alone.
  const lastRow = getLastArtifactRow(ledger);
  const scans = lastRow <= PAGE_BUDGET.scannedArtifacts;
  const approvalIds = scans ? getApprovalIds(ledger, taskId).map(({ id }) => id) : [];
  const named = checkTask(ledger, tally, taskId, approvalIds);
  const owned = scans ? getArtifactRows(ledger, 0, lastRow, taskId) : [];
  const artifacts = new Map([...named, ...owned].map((artifact) => [artifact.id, artifact]));
  checkFiles(ledger.home, tally, [...artifacts.values()], PAGE_BUDGET.fileBytes);

  const result = inWords(tally, t);
  return {
    ...result,
    unchecked: scans ? result.unchecked : [...result.unchecked, t("integrity.unchecked.unnamed")],
    taskId,
    head: tally.heads[0]?.[1] ?? null,
    fullCheck: scans && !tally.counts.deferredFiles ? null : fullCheck,
  };
}
