import type { CallOutcome } from "@/lib/actions/outcome";

export const MAX_QUERY_LENGTH = 500;

export const DOCUMENT_KINDS = ["message", "answer", "plan", "title", "command", "output", "error"] as const;
export type DocumentKind = (typeof DOCUMENT_KINDS)[number];

/**
 * The kinds of search hit. Only `DOCUMENT_KINDS` are indexed text. Each search reads ids, names and memories from the
 * ledger, fix notes from the store, and exits and logs from their files.
 */
export const HIT_KINDS = ["id", "name", ...DOCUMENT_KINDS, "memory", "fix", "exit", "log"] as const;
export type HitKind = (typeof HIT_KINDS)[number];

export const LEDGER_LANES = ["message", "task", "answer", "approval", "action"] as const;
export type LedgerLane = (typeof LEDGER_LANES)[number];

/** What the timeline says of a call: its outcome, or `deletes` for one that succeeded and can delete. */
export type ActionState = CallOutcome | "deletes";

/** How far the index is behind its ledger. */
export interface IndexLag {
  /** The number of events that are not indexed yet. */
  events: number;
  percent: number;
  /** Why indexing has stopped: `outdated` if the server must be restarted, or else the builder's error message. */
  problem: string | null;
}
