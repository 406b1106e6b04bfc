// Finds evidence that a problem has really ended. A problem can stop being detected without being fixed, as when its
// log is emptied. So a recovery is announced only after the thing that failed has been seen to work again.
import { isPresent } from "@/lib/base/collections";
import type { Case } from "@/lib/diagnosis/case";
import { currentRun } from "@/lib/diagnosis/deaths";
import { flawInAnswer, isAnswered, type JudgedTask, outcomeTime } from "@/lib/diagnosis/outcomes/request";
import { hasProblemRecovered } from "@/lib/diagnosis/problems/closing";
import { isChatJobOrWebhook, type ProblemSubject } from "@/lib/diagnosis/problems/problem";
import { toChatId, toWebhookRoute } from "@/lib/hermit/markup";
import type { TrackedProblem } from "./policy/state";

const earliestTime = (times: number[]): number | null => (times.length > 0 ? Math.min(...times) : null);

/** Whether `hermit serve` has finished starting. Until it has, the log may still be from its previous run. */
const hasServiceFinishedStarting = (c: Case): boolean =>
  c.latest ? currentRun(c) !== null && c.latest.phase === "running" : c.state === "running";

function findReconnectionTime(c: Case, after: number): number | null {
  const { socket, tasks, run, now } = c;
  if (socket && socket.state !== "up" && socket.state !== "doubtful") return null;
  const heard = tasks.map(({ askedAt }) => askedAt).filter((at) => at > Math.max(after, run?.upFrom ?? 0));
  return earliestTime([socket?.state === "up" && (c.logLineTime(socket.since) ?? now), ...heard].filter(isPresent));
}

function listRequestsForProblemSubject({ kind, id }: ProblemSubject, c: Case): JudgedTask[] {
  if (kind === "chat") return c.tasks.filter(({ conversationId }) => toChatId(conversationId) === id);
  if (kind === "job") return c.jobs.find((job) => job.id === id)?.runs ?? [];
  return (c.ledger?.webhooks ?? []).filter(({ conversationId }) => toWebhookRoute(conversationId) === id).map(c.judge);
}

/**
 * Returns when a chat, job or webhook recovered from a request that failed at the time `after`: the time at which a
 * later request was answered, denied or cancelled. Returns `now` if the failed request's answer turns out to have been
 * delivered, and null if there is no sign of recovery.
 */
function findRequestRecoveryTime(requests: JudgedTask[], after: number, now: number): number | null {
  const endedWell = requests.filter(({ outcome }) => isAnswered(outcome) || ["denied", "cancelled"].includes(outcome));
  const isDelivered = endedWell.some((task) => task.outcome === "answered" && outcomeTime(task) === after);
  return isDelivered ? now : earliestTime(endedWell.map(outcomeTime).filter((at) => at > after));
}

/**
 * Given a problem that is no longer detected, returns when evidence showed that it had ended, or null if none has yet.
 */
export function findRecoveryTime(c: Case, { subject, closes, seenAt }: TrackedProblem): number | null {
  if (subject.kind === "model") {
    const usable = (c.ledger?.finished ?? []).filter((task) => task.state === "completed" && !flawInAnswer(task));
    return earliestTime(usable.map(outcomeTime).filter((at) => at > seenAt));
  }
  if (isChatJobOrWebhook(subject))
    return findRequestRecoveryTime(listRequestsForProblemSubject(subject, c), seenAt, c.now);
  if (!hasServiceFinishedStarting(c)) return null;
  if (closes === "connected") return findReconnectionTime(c, seenAt);
  return hasProblemRecovered(closes, c, seenAt) ? c.now : null;
}
