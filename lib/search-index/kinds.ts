import type { CallOutcome } from "@/lib/actions/outcome";

export const MAX_QUERY_LENGTH = 500;

export const DOCUMENT_KINDS = ["message", "answer", "plan", "title", "command", "output", "error"] as const;
export type DocumentKind = (typeof DOCUMENT_KINDS)[number];

/**
 * The kinds of search hit. Only those in `DOCUMENT_KINDS` come from the full-text index. The others are looked up at
 * each search: ids, names and memories in the ledger, the operator's notes on fixes in the store, and exit records and
 * logs in their files.
 */
export const HIT_KINDS = ["id", "name", ...DOCUMENT_KINDS, "memory", "fix", "exit", "log"] as const;
export type HitKind = (typeof HIT_KINDS)[number];

export const TIMELINE_LANES_FROM_LEDGER = ["message", "task", "answer", "approval", "action"] as const;
export type TimelineLaneFromLedger = (typeof TIMELINE_LANES_FROM_LEDGER)[number];

/**
 * The state that the timeline shows for a tool call. It is the call's outcome, except that a successful call that can
 * delete something is shown as `deletes`.
 */
export type ToolCallTimelineState = CallOutcome | "deletes";

/** How far the index is behind its ledger. */
export interface IndexLag {
  /** The number of events that are not indexed yet. */
  events: number;
  percent: number;
  /** Why indexing has stopped: `outdated` if the server must be restarted, or else the builder's error message. */
  problem: string | null;
}
