// Detects tasks that ran out of turns. Hermit then asks the model for a summary and marks the task completed, so only
// the log shows it.
import { DAY, MINUTE, SECOND } from "@/lib/base/durations";
import { FULL_SEQ_RANGE, getToolRequestSeqs } from "./ledger/events";
import type { Ledger } from "./ledger/open";
import type { LogMark } from "./logs/marks";

/** The summary is one more call to the model, which may wait this long. */
const MAX_SUMMARY_DURATION = 10 * MINUTE;

/** Whether a line was written while a task ran, shortly before it ended. Its date is a guess, so only the time of day counts. */
export function isLoggedNearTaskEnd({ before }: LogMark, askedAt: number, endedAt: number): boolean {
  const lead = (((endedAt + 2 * SECOND - before) % DAY) + DAY) % DAY;
  return before >= askedAt && lead <= Math.min(MAX_SUMMARY_DURATION, endedAt - askedAt + 2 * SECOND);
}

/**
 * The log line which says that a task reached its turn limit. The task must have made at least that many tool calls.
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
