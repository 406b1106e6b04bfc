import { uniq } from "es-toolkit";
import { isPresent } from "@/lib/base/collections";
import type { JsonObject } from "@/lib/base/json";
import { links, withQuery } from "@/lib/base/links";
import { FULL_SEQ_RANGE } from "@/lib/hermit/ledger/events";
import type { Ledger } from "@/lib/hermit/ledger/open";
import {
  findArtifactIdsWithoutRow,
  getApprovalIds,
  getArtifactRows,
  getEventsForRowChecks,
  getLastArtifactRowNumber,
  getReceiptIds,
  getStoredArtifact,
  getTaskEventCountAndBytes,
} from "@/lib/hermit/ledger/proofs";
import type { Translator } from "@/lib/i18n/translator";
import { checkReceiptBundle } from "./bundles";
import { checkTaskHashChain } from "./chain";
import { checkArtifactFiles, checkToolRequestFiles } from "./files";
import { checkTaskMessageRows } from "./ingresses";
import { buildIntegrityReport, type TaskIntegrityReport } from "./result";
import { checkRowsAgainstEvents, checkTaskRow } from "./rows";
import { addCount, emptyTally, type IntegrityTally, reportFault } from "./tally";

/**
 * Limits on the integrity check of one task that runs while a page loads. Anything beyond them is reported as
 * unchecked, and the user can run the full check to cover it.
 */
export const PAGE_LOAD_CHECK_LIMITS = {
  events: 2000,
  payloadBytes: 8_000_000,
  fileBytes: 16_000_000,
  scannedArtifacts: 20_000,
};

const REFERENCE_KEY_PATTERN = /_refs?$/;
const isArtifactId = (value: unknown): value is string => typeof value === "string" && value.startsWith("artifact_");

const referencedArtifactIds = (record: JsonObject): string[] =>
  Object.keys(record)
    .filter((key) => REFERENCE_KEY_PATTERN.test(key))
    .flatMap((key) => record[key])
    .filter(isArtifactId);

/**
 * Checks a task's events, its rows in the ledger, and its receipts' bundle files. Returns the ids of the artifacts that
 * the events and rows refer to.
 */
export function checkTask(ledger: Ledger, tally: IntegrityTally, id: string, approvalIds: string[]): string[] {
  addCount(tally, "tasks");
  const chain = checkTaskHashChain(ledger, tally, id);
  const task = { id, statements: getEventsForRowChecks(ledger, id) };
  checkTaskRow(ledger, tally, task, chain.lastSeq);
  checkTaskMessageRows(ledger, tally, task);
  checkToolRequestFiles(ledger, tally, task);
  const receipts = checkRowsAgainstEvents(ledger, tally, task, "receipt", getReceiptIds(ledger, id));
  const approvals = checkRowsAgainstEvents(ledger, tally, task, "approval", approvalIds);

  const named = uniq(
    [...task.statements.map(({ payload }) => payload), ...receipts, ...approvals].flatMap(referencedArtifactIds),
  );
  for (const missing of findArtifactIdsWithoutRow(ledger, named)) {
    const event = task.statements.find(({ payload }) => referencedArtifactIds(payload).includes(missing));
    const href = event ? links.event(String(event.id)) : links.task(id);
    reportFault(tally, { code: "artifact-row-missing", taskId: id, params: { id: missing }, href });
  }
  for (const receipt of receipts) checkReceiptBundle(ledger, tally, { id, chain }, receipt);
  return named;
}

/** Checks one task within `PAGE_LOAD_CHECK_LIMITS`. Returns a function that builds the report in a given language. */
export function checkTaskWithinBudget(ledger: Ledger, taskId: string): (t: Translator) => TaskIntegrityReport {
  const fullCheck = withQuery(links.integrity, { task: taskId });
  const tally = emptyTally();
  const weight = getTaskEventCountAndBytes(ledger, taskId, PAGE_LOAD_CHECK_LIMITS.events + 1);
  if (weight.events > PAGE_LOAD_CHECK_LIMITS.events || weight.bytes > PAGE_LOAD_CHECK_LIMITS.payloadBytes) {
    const rest = { state: "deferred", taskId, head: null, fullCheck } as const;
    return (t) => ({ ...buildIntegrityReport(tally, t), ...rest, summary: t("integrity.deferred") });
  }

  // The artifact and approval tables have no index on the task id, so finding a task's rows needs a full scan. In a
  // large ledger, skip the scan and check only the rows that the task's own records refer to.
  const scans = getLastArtifactRowNumber(ledger) <= PAGE_LOAD_CHECK_LIMITS.scannedArtifacts;
  const approvalIds = scans ? getApprovalIds(ledger, taskId).map(({ id }) => id) : [];
  const named = checkTask(ledger, tally, taskId, approvalIds)
    .map((id) => getStoredArtifact(ledger, id))
    .filter(isPresent);
  const owned = scans ? getArtifactRows(ledger, FULL_SEQ_RANGE, taskId) : [];
  const artifacts = new Map([...named, ...owned].map((artifact) => [artifact.id, artifact]));
  checkArtifactFiles(ledger.home, tally, [...artifacts.values()], PAGE_LOAD_CHECK_LIMITS.fileBytes);

  return (t) => {
    const result = buildIntegrityReport(tally, t);
    return {
      ...result,
      unchecked: scans ? result.unchecked : [...result.unchecked, t("integrity.unchecked.unnamed")],
      taskId,
      head: tally.heads[0]?.[1] ?? null,
      fullCheck: scans && !tally.counts.deferredFiles ? null : fullCheck,
    };
  };
}

export const verifyTask = (ledger: Ledger, taskId: string, t: Translator): TaskIntegrityReport =>
  checkTaskWithinBudget(ledger, taskId)(t);
