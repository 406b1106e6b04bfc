// Finds out whether the result of a webhook's task was posted to its chat. Only the log records this, in a line that
// does not name the webhook. Hermit posts as soon as the task ends, so lines are matched to tasks by time.
import { DAY, MINUTE, SECOND } from "@/lib/base/durations";
import { type Delivery, deliveryFromReason } from "./delivery";
import type { Ledger } from "./ledger/open";
import { getTaskPage } from "./ledger/tasks";
import type { LogMark } from "./logs/marks";

/**
 * Returns the marks for successful and failed posts of webhook results. A failed post gets the platform's reason from
 * the preceding mark, if that mark has one.
 */
export const selectWebhookPostMarks = (marks: LogMark[]): LogMark[] =>
  marks.flatMap((mark, index) => {
    if (mark.kind !== "push-failed") return mark.kind === "push-sent" ? mark : [];
    const above = marks[index - 1];
    const refusal = above?.kind === "send-failed" && above.text.startsWith("send") ? above : null;
    return {
      ...(refusal ?? mark),
      kind: mark.kind,
      before: mark.before,
      detail: refusal?.detail ?? mark.cause ?? mark.detail,
    };
  });

/**
 * Checks whether the chat platform refused the result of a webhook's task. That is assumed if the first post logged
 * after the task ended is a failure, and no other webhook task ended in between. Otherwise returns null.
 */
export function findRefusedWebhookPost(
  ledger: Ledger,
  lines: LogMark[],
  task: { row: number; channel: string },
  endedAt: number,
): Delivery | null {
  // Measure the delay by time of day alone, because a log line's date is only an estimate.
  const delay = ({ before }: LogMark): number => (before >= endedAt ? (before - endedAt) % DAY : Infinity);
  const first = lines.reduce((least, line) => Math.min(least, delay(line)), MINUTE);
  const refusal = lines.findLast((line) => line.kind === "push-failed" && delay(line) === first);
  if (!refusal) return null;
  const [nearest] = getTaskPage(
    ledger,
    { channel: task.channel, askedFor: true, finished: true, updatedBy: endedAt + first },
    1,
  ).rows;
  return first < 2 * SECOND || !nearest || nearest.row === task.row
    ? { ...deliveryFromReason("send-refused"), refusal }
    : null;
}
