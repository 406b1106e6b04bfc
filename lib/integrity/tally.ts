// The faults and counts that an integrity check collects, as untranslated plain data that can be sent between threads.
import type { MessageParams } from "@/lib/i18n/translator";

export const MAX_REPORTED_FAULTS = 1000;

export type IntegrityFaultCode =
  | "event-altered"
  | "hash-missing"
  | "chain-broken"
  | "events-missing"
  | "task-cut-short"
  | "task-without-events"
  | "task-missing"
  | "task-differs"
  | "task-status-differs"
  | "hash-tables-differ"
  | "hash-without-event"
  | `${"receipt" | "approval"}-${"missing" | "differs" | "without-event"}`
  | "artifact-row-missing"
  | `ingress-${"missing" | "differs"}`
  | "artifact-repointed"
  | "artifact-missing"
  | "artifact-altered"
  | "bundle-invalid"
  | "bundle-off-chain"
  | "bundle-differs"
  | "signature-mismatch"
  | "signature-invalid"
  | "ledger-missing"
  | "ledger-damaged";

export interface IntegrityFault {
  code: IntegrityFaultCode;
  taskId: string | null;
  /**
   * The values for the fault's message. Use only ids, numbers and column names, never text from the evidence, which an
   * export would have to redact.
   */
  params: MessageParams;
  href: string;
}

export const CHECKED_ITEM_COUNTER_NAMES = [
  "events",
  "hashRows",
  "receipts",
  "approvals",
  "bundles",
  "signatures",
  "artifacts",
] as const;
export const UNCHECKED_ITEM_COUNTER_NAMES = [
  "unchained",
  "foreignHashes",
  "unbundled",
  "unsigned",
  "noSecret",
  "otherKey",
  "foreignSignatures",
  "unreadableFiles",
  "deferredFiles",
] as const;
export type TallyCounterName =
  (typeof CHECKED_ITEM_COUNTER_NAMES)[number] | (typeof UNCHECKED_ITEM_COUNTER_NAMES)[number] | "tasks" | "omitted";

export interface IntegrityTally {
  faults: IntegrityFault[];
  counts: Partial<Record<TallyCounterName, number>>;
  /** For each task, the hash of its last event or, if its hash chain is broken, of the last event before the break. */
  heads: [taskId: string, hash: string][];
}

export const emptyTally = (): IntegrityTally => ({ faults: [], counts: {}, heads: [] });

export function addCount(tally: IntegrityTally, counter: TallyCounterName, amount = 1): void {
  tally.counts[counter] = (tally.counts[counter] ?? 0) + amount;
}

export function reportFault(tally: IntegrityTally, fault: IntegrityFault): void {
  if (tally.faults.length < MAX_REPORTED_FAULTS) tally.faults.push(fault);
  else addCount(tally, "omitted");
}

export function mergeTally(whole: IntegrityTally, part: IntegrityTally): void {
  for (const fault of part.faults) reportFault(whole, fault);
  for (const [counter, amount] of Object.entries(part.counts)) addCount(whole, counter as TallyCounterName, amount);
  whole.heads.push(...part.heads);
}
