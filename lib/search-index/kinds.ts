import type { CallOutcome } from "@/lib/actions/outcome";

export const MAX_QUERY_LENGTH = 500;

export const DOCUMENT_KINDS = ["message", "answer", "plan", "title", "command", "output", "error"] as const;
export type DocumentKind = (typeof DOCUMENT_KINDS)[number];

/** At each search, ids, names and memories are read from the ledger, notes of fixes from the store, and the rest from their files. */
export const HIT_KINDS = ["id", "name", ...DOCUMENT_KINDS, "memory", "fix", "exit", "log"] as const;
export type HitKind = (typeof HIT_KINDS)[number];

export const LEDGER_LANES = ["message", "task", "answer", "approval", "action"] as const;
export type LedgerLane = (typeof LEDGER_LANES)[number];

/** What the timeline says of a call: its outcome, or `deletes` for one that succeeded and can delete. */
export type ActionState = CallOutcome | "deletes";

/** How far the index is behind its ledger. */
export interface IndexLag {
  /** Events that it has yet to read. */
  events: number;
  percent: number;
  /** Why indexing has stopped: `outdated` if the server must be restarted, or else the builder's error message. */
  problem: string | null;
}
