// The state of the connection to the chat platform, from the log.

import { takeWhile } from "es-toolkit";
import { groupBy } from "@/lib/base/collections";
import { MINUTE, SECOND } from "@/lib/base/durations";
import { adapterNamed } from "@/lib/hermit/adapters";
import { countMarkOccurrences, type LogMark } from "@/lib/hermit/logs/marks";
import type { ProcessEvidence } from "@/lib/hermit/processes/evidence";
import { findPersistentErrorCause } from "./causes";

/** After a drop, Feishu's SDK waits up to 30 seconds before it connects again, and Slack's less. */
const RECONNECT_GRACE_PERIOD = 90 * SECOND;
/**
 * How many failed polls in a row count as an outage: ten for server errors (just over a minute of retries), otherwise
 * three.
 */
const OUTAGE_POLL_THRESHOLDS = { ofTheServer: 10, ofAnyKind: 3 };
/** The longest gap between log lines while polls are failing, since failures are logged at least twice a minute. */
const MAX_FAILED_POLL_SILENCE = 2 * MINUTE;
/** Failed polls that are at most this far apart belong to the same outage. */
const MAX_GAP_WITHIN_OUTAGE = 6 * MINUTE;
/**
 * An upper bound on how long after its last message Hermit closes a chat session. The usual delay is 30 to 35 minutes.
 */
const MAX_SESSION_CLOSE_DELAY = 45 * MINUTE;
/** Errors that show a passing fault in the platform's servers, as opposed to a failure to reach them. */
const TRANSIENT_SERVER_ERROR =
  /bad gateway|gateway time|service unavailable|internal server|disconnected|ReadError|RemoteProtocolError/i;

export interface SocketStatus {
  /**
   * `reconnecting` means that the connection has just dropped, and no retry has failed yet. `doubtful` means that polls
   * failed for some time and then logging stopped, which happens both when polls recover and when they time out.
   */
  state: "up" | "reconnecting" | "doubtful" | "down";
  /** The log line at which this state began: the successful connection, or else the first drop after it. */
  since: LogMark;
  /** The last failure, which gives the reason. */
  last: LogMark;
  attempts: number;
}

/** Whether the connection is down or in doubt, as opposed to up or briefly reconnecting. */
export const isConnectionLost = (
  socket: SocketStatus | null,
): socket is SocketStatus & { state: "down" | "doubtful" } => socket?.state === "down" || socket?.state === "doubtful";

export const isSocketFailureMark = ({ kind }: LogMark): boolean =>
  kind === "socket-down" || kind === "socket-retry" || kind === "receiver-died";

export interface SocketContext {
  adapter: string;
  now: number;
  /** When a message last came in. */
  heardAt: number;
  process: Pick<ProcessEvidence, "basis">;
  logLineTime(mark: LogMark): number | null;
}

/**
 * Whether the failures are too few to count as an outage. Applies to SDKs that log each failed poll but no recovery.
 */
function isBriefSocketFailure(
  marks: LogMark[],
  troubles: LogMark[],
  { adapter, now, heardAt, process }: SocketContext,
): boolean {
  const last = troubles.at(-1);
  if (!last || troubles.some(({ kind }) => kind !== "socket-retry") || !adapterNamed(adapter)?.logsEachRetry)
    return false;
  // Separate the latest outage from earlier ones. Without dated lines, only a closed session shows that a message
  // arrived in between, and a session that has only just closed may have closed during the outage.
  const trustsSessions = now - last.before >= MAX_FAILED_POLL_SILENCE || now - heardAt > MAX_SESSION_CLOSE_DELAY;
  const from = (trustsSessions && marks.findLast(({ kind }) => kind === "session-closed")?.offset) || 0;
  const newest = troubles.filter(({ offset }) => offset >= from).reverse();
  const burst = takeWhile(
    newest,
    ({ before }, n) => (newest[n - 1]?.before ?? before) - before <= MAX_GAP_WITHIN_OUTAGE,
  );
  if (burst.every(({ detail }) => TRANSIENT_SERVER_ERROR.test(detail ?? "")))
    return countMarkOccurrences(burst) < OUTAGE_POLL_THRESHOLDS.ofTheServer;
  // If the user stated the process's state, the home may be a copy, so a silent log does not show that the cause was
  // fixed.
  if (process.basis === "stated" && burst.length > 1 && findPersistentErrorCause(last.detail ?? "")) return false;
  return countMarkOccurrences(burst) < OUTAGE_POLL_THRESHOLDS.ofAnyKind;
}

function socketStateAfterFailures(
  troubles: LogMark[],
  droppedAt: number,
  { adapter, now }: SocketContext,
): SocketStatus["state"] {
  const hasFailed = troubles.some(
    ({ kind, detail }) => kind === "receiver-died" || (kind === "socket-retry" && detail),
  );
  if (!hasFailed && Math.abs(now - droppedAt) < RECONNECT_GRACE_PERIOD) return "reconnecting";
  const last = troubles.at(-1);
  const fellSilent =
    last?.kind === "socket-retry" &&
    now - last.before >= MAX_FAILED_POLL_SILENCE &&
    !findPersistentErrorCause(last.detail ?? "");
  return fellSilent && adapterNamed(adapter)?.logsEachRetry ? "doubtful" : "down";
}

/** The connection failures in one log that no reconnection or received message has followed. */
function unresolvedSocketFailures(marks: LogMark[], question: SocketContext): LogMark[] {
  const { heardAt } = question;
  const since = marks.slice(marks.findLastIndex(({ kind }) => kind === "socket-up" || kind === "received") + 1);
  const troubles = since.filter(
    (mark) => isSocketFailureMark(mark) && (mark.wallClock !== null || mark.before > heardAt),
  );
  return isBriefSocketFailure(since, troubles, question) ? [] : troubles;
}

/**
 * The connection's state after these log lines of one run. Under launchd they are in two files, and a drop in either
 * counts.
 */
export function judgeSocket(marks: LogMark[], question: SocketContext): SocketStatus | null {
  const troubles = [...groupBy(marks, ({ file }) => file).values()].flatMap((own) =>
    unresolvedSocketFailures(own, question),
  );
  const drop = troubles.find(({ wallClock }) => wallClock !== null) ?? troubles[0];
  if (drop) {
    const attempts = countMarkOccurrences(troubles.filter(({ kind, detail }) => kind === "socket-retry" && detail));
    return {
      state: socketStateAfterFailures(troubles, question.logLineTime(drop) ?? drop.before, question),
      since: drop,
      last: troubles.findLast(({ detail }) => detail) ?? drop,
      attempts,
    };
  }
  const connection = marks.findLast(({ kind }) => kind === "socket-up");
  return connection ? { state: "up", since: connection, last: connection, attempts: 0 } : null;
}
