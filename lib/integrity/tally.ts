// What a check has found so far. It is not yet in any language, and can cross between threads.
import type { MessageParams } from "@/lib/i18n/translator";

export const PROBLEM_LIMIT = 1000;

export type ProblemCode =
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

export interface Fault {
  code: ProblemCode;
  taskId: string | null;
  /** Ids, numbers and column names only: never text from the evidence, which an export would have to redact. */
  params: MessageParams;
  href: string;
}

export const CHECKED_COUNTERS = [
  "events",
  "hashRows",
  "receipts",
  "approvals",
  "bundles",
  "signatures",
  "artifacts",
] as const;
export const UNCHECKED_COUNTERS = [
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
export type Counter = (typeof CHECKED_COUNTERS)[number] | (typeof UNCHECKED_COUNTERS)[number] | "tasks" | "omitted";

export interface Tally {
  faults: Fault[];
  counts: Partial<Record<Counter, number>>;
  /** For each task, the hash of its last event before any break. */
  heads: [taskId: string, hash: string][];
}

export const emptyTally = (): Tally => ({ faults: [], counts: {}, heads: [] });

export function addCount(tally: Tally, counter: Counter, amount = 1): void {
  tally.counts[counter] = (tally.counts[counter] ?? 0) + amount;
}

export function reportFault(tally: Tally, fault: Fault): void {
  if (tally.faults.length < PROBLEM_LIMIT) tally.faults.push(fault);
  else addCount(tally, "omitted");
}

export function mergeTally(whole: Tally, part: Tally): void {
  for (const fault of part.faults) reportFault(whole, fault);
  for (const [counter, amount] of Object.entries(part.counts)) addCount(whole, counter as Counter, amount);
  whole.heads.push(...part.heads);
}
