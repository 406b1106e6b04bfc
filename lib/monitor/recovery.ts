// A problem can vanish without being over, as when its log is emptied. So a recovery is announced only once the thing
// that failed is seen to work.
import { isPresent } from "@/lib/base/collections";
import type { Case } from "@/lib/diagnosis/case";
import { currentRun } from "@/lib/diagnosis/deaths";
import { flawInAnswer, isAnswered, type JudgedTask, outcomeTime } from "@/lib/diagnosis/outcomes/request";
import { hasProblemRecovered } from "@/lib/diagnosis/problems/closing";
import { isChatJobOrWebhook, type ProblemSubject } from "@/lib/diagnosis/problems/problem";
import { toChatId, toWebhookRoute } from "@/lib/hermit/markup";
import type { TrackedProblem } from "./policy/state";

const earliest = (times: number[]): number | null => (times.length > 0 ? Math.min(...times) : null);

/** Whether serve has finished starting. Until then, the log may still be the previous run's. */
const isServing = (c: Case): boolean =>
  c.latest ? currentRun(c) !== null && c.latest.phase === "running" : c.state === "running";

function connectedAt(c: Case, after: number): number | null {
  const { socket, tasks, run, now } = c;
  if (socket && socket.state !== "up" && socket.state !== "doubtful") return null;
  const heard = tasks.map(({ askedAt }) => askedAt).filter((at) => at > Math.max(after, run?.upFrom ?? 0));
  return earliest([socket?.state === "up" && (c.logLineTime(socket.since) ?? now), ...heard].filter(isPresent));
}

function listSubjectRequests({ kind, id }: ProblemSubject, c: Case): JudgedTask[] {
  if (kind === "chat") return c.tasks.filter(({ conversationId }) => toChatId(conversationId) === id);
  if (kind === "job") return c.jobs.find((job) => job.id === id)?.runs ?? [];
  return (c.ledger?.webhooks ?? []).filter(({ conversationId }) => toWebhookRoute(conversationId) === id).map(c.judge);
}

/** When a later request ended well, or `now` if the failed one turns out to have been delivered. Otherwise null. */
function answeredAt(requests: JudgedTask[], after: number, now: number): number | null {
  const endedWell = requests.filter(({ outcome }) => isAnswered(outcome) || ["denied", "cancelled"].includes(outcome));
  const isDelivered = endedWell.some((task) => task.outcome === "answered" && outcomeTime(task) === after);
  return isDelivered ? now : earliest(endedWell.map(outcomeTime).filter((at) => at > after));
}

/** When a problem that is no longer detected was shown to be over. Null if no evidence shows that yet. */
export function findRecoveryTime(c: Case, { subject, closes, seenAt }: TrackedProblem): number | null {
  if (subject.kind === "model") {
    const usable = (c.ledger?.finished ?? []).filter((task) => task.state === "completed" && !flawInAnswer(task));
    return earliest(usable.map(outcomeTime).filter((at) => at > seenAt));
  }
  if (isChatJobOrWebhook(subject)) return answeredAt(listSubjectRequests(subject, c), seenAt, c.now);
  if (!isServing(c)) return null;
  if (closes === "connected") return connectedAt(c, seenAt);
  return hasProblemRecovered(closes, c, seenAt) ? c.now : null;
}
