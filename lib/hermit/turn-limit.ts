// Detects tasks that reached Hermit's limit on model turns. Hermit asks the model for a summary and marks such a task
// completed, so only the log shows that the limit was reached.
import { DAY, MINUTE, SECOND } from "@/lib/base/durations";
import { FULL_SEQ_RANGE, getToolRequestSeqs } from "./ledger/events";
import type { Ledger } from "./ledger/open";
import type { LogMark } from "./logs/marks";

/** The longest time between a task reaching its turn limit and ending. In between, the model writes a summary. */
const MAX_TURN_LIMIT_TO_TASK_END_MS = 10 * MINUTE;

/**
 * Whether a log line was written during a task and shortly before the task ended. The gap is measured by time of day
 * alone, because the line's date is only an estimate.
 */
export function isLoggedNearTaskEnd({ before }: LogMark, askedAt: number, endedAt: number): boolean {
  const lead = (((endedAt + 2 * SECOND - before) % DAY) + DAY) % DAY;
  return before >= askedAt && lead <= Math.min(MAX_TURN_LIMIT_TO_TASK_END_MS, endedAt - askedAt + 2 * SECOND);
}

/**
 * Finds the log line that reports that this task reached its turn limit. A line matches only if it was written near the
 * task's end, and the task made at least as many tool calls as the limit that the line states.
 */
export const findTurnLimitMark = (
  ledger: Ledger,
  lines: LogMark[],
  task: { id: string; createdAt: number },
  endedAt: number,
): LogMark | undefined =>
  lines.findLast((line) => {
    const turns = Number(line.id) || 1;
    return (
      isLoggedNearTaskEnd(line, task.createdAt, endedAt) &&
      getToolRequestSeqs(ledger, task.id, FULL_SEQ_RANGE, "oldest", turns).length === turns
    );
  });
