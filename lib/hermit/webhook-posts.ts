// A webhook's result is posted as soon as its task ends. Only the log says how that went, in a line that names no route.
import { DAY, MINUTE, SECOND } from "@/lib/base/durations";
import { type Delivery, deliveryFromBasis } from "./delivery";
import type { Ledger } from "./ledger/open";
import { getTaskPage } from "./ledger/tasks";
import type { LogMark } from "./logs/marks";

/**
 * Returns the marks for successful and failed posts of webhook results. A failed post gets the platform's reason from
 * the preceding mark, if that mark has one.
 */
export const webhookPostLines = (marks: LogMark[]): LogMark[] =>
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
 * Returns a refused delivery if the first post after a webhook task ended failed, and no other webhook task ended in
 * between. Otherwise returns null.
 */
export function findRefusedWebhookPost(
  ledger: Ledger,
  lines: LogMark[],
  task: { row: number; channel: string },
  endedAt: number,
): Delivery | null {
  // A line's date is a guess, so only the time of day is compared.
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
    ? { ...deliveryFromBasis("send-refused"), refusal }
    : null;
}
