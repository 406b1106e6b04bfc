// Finds in the log why a job's result was not posted. The job history records only that the post failed.
import { groupBy } from "@/lib/base/collections";
import { DAY, SECOND } from "@/lib/base/durations";
import { getLogMarks, type Log } from "@/lib/hermit/logs/log";
import type { LogMark } from "@/lib/hermit/logs/marks";
import type { JobHistoryEntry } from "@/lib/hermit/schedules/job";

/** The largest gap between a failed post's log line and its history row, which Hermit writes straight afterwards. */
const MAX_LOG_TO_HISTORY_GAP_MS = 3 * SECOND;

/** Whether a log line shows that the platform refused a new message (a post), as opposed to a reply to a user. */
const isPlatformRefusalLine = ({ kind, text }: LogMark): boolean => kind === "send-failed" && text.startsWith("send");

/** Whether a line reports a failed post. Jobs and webhooks log the same line. */
const isPostFailureLine = ({ kind, text }: LogMark): boolean =>
  kind !== "received" && /^\S+ \[\w+ *\] \w+_proactive_delivery_(failure|exception) /.test(text);

/**
 * Finds the log lines that report a failure to post a result (`failure`), and pairs each with the line that gives the
 * reason (`refusal`). The pairs of each log are in the order written.
 */
function pairPostFailuresWithRefusals(logs: Log[]): { failure: LogMark; refusal: LogMark | undefined }[] {
  return logs.flatMap((log) => {
    const marks = getLogMarks(log);
    // Some launchers write stdout and stderr to separate files, which separates a failure line from its refusal line.
    // In that case, pair the lines by their order, counting from the end of each file.
    const sibling = logs.find((other) => other !== log && other.launcher === log.launcher);
    const apart =
      marks.some(isPlatformRefusalLine) || !sibling ? [] : getLogMarks(sibling).filter(isPlatformRefusalLine);
    const newestFirst = [...marks.entries()].filter(([, mark]) => isPostFailureLine(mark)).reverse();
    return newestFirst
      .map(([index, failure]) => {
        if (failure.text.includes("_delivery_exception ")) {
          return { failure, refusal: failure.cause ? { ...failure, id: null, detail: failure.cause } : undefined };
        }
        const before = marks[index - 1];
        const line = before && isPlatformRefusalLine(before) ? before : apart.pop();
        return { failure, refusal: line };
      })
      .reverse();
  });
}

/** Whether a line was written at about `time`. Only the time of day in UTC is compared, since the line has no date. */
function wasLoggedAround({ text }: LogMark, time: number): boolean {
  const gap = Math.abs(Date.parse(`1970-01-01T${text.slice(0, 8)}Z`) - (time % DAY));
  return Math.min(gap, DAY - gap) <= MAX_LOG_TO_HISTORY_GAP_MS;
}

/**
 * Maps job history row ids to the log line that says why the post failed. `entries` must hold each job's most recent
 * history rows, sorted newest first.
 */
export function findPostFailureLinesByRow(logs: Log[], entries: JobHistoryEntry[]): Map<number, LogMark> {
  const byJob = groupBy(pairPostFailuresWithRefusals(logs), ({ failure }) => failure.id);
  const refusals = new Map<number, LogMark>();
  for (const { id, jobId, finishedAt } of entries.filter(({ posted }) => posted === false)) {
    const posts = byJob.get(jobId) ?? [];
    const index = posts.findLastIndex(({ failure }) => wasLoggedAround(failure, finishedAt));
    const refusal = index === -1 ? undefined : posts.splice(index, 1)[0]?.refusal;
    if (refusal) refusals.set(id, refusal);
  }
  return refusals;
}
