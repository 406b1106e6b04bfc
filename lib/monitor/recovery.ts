// A problem can vanish without being over, as when its log is emptied or its home is replaced. So a recovery is told
// only once the very thing that failed is seen to work.
import { present } from "@/lib/base/collections";
import type { Case } from "@/lib/diagnosis/case";
import { currentRun } from "@/lib/diagnosis/deaths";
import { flawInAnswer, isAnswered, type JudgedTask, outcomeTime } from "@/lib/diagnosis/outcomes/request";
import { hasClosed } from "@/lib/diagnosis/problems/closing";
import { makesRequests, type Subject } from "@/lib/diagnosis/problems/problem";
import { chatOf, routeOf } from "@/lib/hermit/markup";
import type { Tracked } from "./policy/state";

const earliest = (times: number[]): number | null => (times.length > 0 ? Math.min(...times) : null);

/** Until a start is recorded as done, the log may still be that of the run before. */
const isServing = (c: Case): boolean =>
  c.latest ? currentRun(c) !== null && c.latest.phase === "running" : c.state === "running";

function connectedAt(c: Case, after: number): number | null {
  const { socket, tasks, run, now } = c;
  if (socket && socket.state !== "up" && socket.state !== "doubtful") return null;
  const heard = tasks.map(({ askedAt }) => askedAt).filter((at) => at > Math.max(after, run?.upFrom ?? 0));
  return earliest([socket?.state === "up" && (c.timeOf(socket.since) ?? now), ...heard].filter(present));
}

function requestsBy({ kind, id }: Subject, c: Case): JudgedTask[] {
  if (kind === "chat") return c.tasks.filter(({ conversationId }) => chatOf(conversationId) === id);
  if (kind === "job") return c.jobs.find((job) => job.id === id)?.runs ?? [];
  return (c.ledger?.webhooks ?? []).filter(({ conversationId }) => routeOf(conversationId) === id).map(c.judge);
}

/** A later request has ended well, or the same one is now known to have been delivered. */
function answeredAt(requests: JudgedTask[], after: number, now: number): number | null {
  const endedWell = requests.filter(({ outcome }) => isAnswered(outcome) || ["denied", "cancelled"].includes(outcome));
  const isDelivered = endedWell.some((task) => task.outcome === "answered" && outcomeTime(task) === after);
  return isDelivered ? now : earliest(endedWell.map(outcomeTime).filter((at) => at > after));
}

/** When a problem that no rule finds any more was over. Null if nothing shows that it is. */
export function findRecovery(c: Case, { subject, closes, seenAt }: Tracked): number | null {
  if (subject.kind === "model") {
    const usable = (c.ledger?.finished ?? []).filter((task) => task.state === "completed" && !flawInAnswer(task));
    return earliest(usable.map(outcomeTime).filter((at) => at > seenAt));
  }
  if (makesRequests(subject)) return answeredAt(requestsBy(subject, c), seenAt, c.now);
  if (!isServing(c)) return null;
  if (closes === "connected") return connectedAt(c, seenAt);
  return hasClosed(closes, c, seenAt) ? c.now : null;
}
