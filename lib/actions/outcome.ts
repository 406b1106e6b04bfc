// Decides the outcome of a tool call. Hermit records "succeeded" whenever the tool returns, even if the command failed,
// so the console does not rely on that result alone.
import type { Tone } from "@/lib/base/findings";
import { type Action, EXECUTION_OUTCOMES, hasCallFailed } from "./action";

export const TONE_BY_CALL_OUTCOME = {
  succeeded: "neutral",
  failed: "bad",
  /** The call has no recorded result, and the process that ran it has ended. */
  "cut-off": "bad",
  "not-run": "neutral",
  "rolled-back": "warn",
  /** The call has no recorded result, and may still be running. */
  unknown: "warn",
} as const satisfies Record<string, Tone>;

export type CallOutcome = keyof typeof TONE_BY_CALL_OUTCOME;

/** The values of the outcome filter on lists of calls. `ran` matches failed, rolled-back and succeeded calls. */
export const OUTCOME_FILTERS = ["failed", "rolled-back", "succeeded", ...EXECUTION_OUTCOMES] as const;

export function callOutcome(action: Action): CallOutcome {
  if (action.outcome !== "ran") return action.cutOff ? "cut-off" : action.outcome;
  return action.rolledBack ? "rolled-back" : hasCallFailed(action) ? "failed" : "succeeded";
}

/**
 * Returns how many milliseconds a call ran, excluding any wait for approval. Null unless its start and end were
 * recorded.
 */
export const callDurationMs = ({ startedAt, endedAt }: Action): number | null =>
  startedAt === null || endedAt === null ? null : Math.max(0, endedAt - startedAt);
