// The state of the connection to the chat platform, from the log.

import { takeWhile } from "es-toolkit";
import { groupBy } from "@/lib/base/collections";
import { MINUTE, SECOND } from "@/lib/base/durations";
import { adapterNamed } from "@/lib/hermit/adapters";
import { countMarkOccurrences, type LogMark } from "@/lib/hermit/logs/marks";
import type { ProcessEvidence } from "@/lib/hermit/processes/evidence";
import { findPersistentErrorCause } from "./causes";

/**
 * How long a dropped connection counts as reconnecting rather than down. Feishu's SDK waits up to 30 seconds before it
 * reconnects, and Slack's SDK waits less.
 */
const RECONNECT_GRACE_PERIOD = 90 * SECOND;
/**
 * How many failed polls in a row count as an outage: ten for server errors (just over a minute of retries), otherwise
 * three.
 */
const MIN_FAILED_POLLS_FOR_OUTAGE = { ofTheServer: 10, ofAnyKind: 3 };
/**
 * If no failed poll has been logged for this long, the failures count as having stopped. While polls for new messages
 * are failing, the SDK logs a line at least twice a minute.
 */
const MAX_LOG_GAP_WHILE_POLLS_FAIL_MS = 2 * MINUTE;
/** Failed polls that are at most this far apart belong to the same outage. */
const MAX_GAP_WITHIN_OUTAGE = 6 * MINUTE;
/**
 * An upper bound on how long after its last message Hermit closes a chat session. The usual delay is 30 to 35 minutes.
 */
const MAX_SESSION_CLOSE_DELAY = 45 * MINUTE;
/** Matches errors that show a temporary fault in the chat platform's servers, rather than a failure to reach them. */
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
  /** The log line to quote. While the connection is up, it is the connect line; otherwise the latest explained failure. */
  last: LogMark;
  attempts: number;
}

/** Whether the connection is down or in doubt, as opposed to up or briefly reconnecting. */
export const isConnectionLost = (
  socket: SocketStatus | null,
): socket is SocketStatus & { state: "down" | "doubtful" } => socket?.state === "down" || socket?.state === "doubtful";

export const isSocketFailureMark = ({ kind }: LogMark): boolean =>
  kind === "socket-down" || kind === "socket-retry" || kind === "receiver-died";

export interface ConnectionDiagnosisInputs {
  adapter: string;
  now: number;
  /** When the bot last received a chat message. */
  heardAt: number;
  process: Pick<ProcessEvidence, "basis">;
  logLineTime(mark: LogMark): number | null;
}

/**
 * Whether the failed polls in `troubles` are too few to count as an outage. Always false unless the adapter's SDK logs
 * each failed poll but never a recovery, as Telegram's does.
 */
function isBriefSocketFailure(
  marks: LogMark[],
  troubles: LogMark[],
  { adapter, now, heardAt, process }: ConnectionDiagnosisInputs,
): boolean {
  const last = troubles.at(-1);
  if (!last || troubles.some(({ kind }) => kind !== "socket-retry") || !adapterNamed(adapter)?.logsEachRetry)
    return false;
  // Count only the failures of the latest outage. These lines have no timestamps, so the only sign that the connection
  // worked in between is a "session closed" line. Ignore that sign while the failures and the last message are both
  // recent, because the session may then have timed out during this same outage.
  const trustsSessions =
    now - last.before >= MAX_LOG_GAP_WHILE_POLLS_FAIL_MS || now - heardAt > MAX_SESSION_CLOSE_DELAY;
  const from = (trustsSessions && marks.findLast(({ kind }) => kind === "session-closed")?.offset) || 0;
  const newest = troubles.filter(({ offset }) => offset >= from).reverse();
  const burst = takeWhile(
    newest,
    ({ before }, n) => (newest[n - 1]?.before ?? before) - before <= MAX_GAP_WITHIN_OUTAGE,
  );
  if (burst.every(({ detail }) => TRANSIENT_SERVER_ERROR.test(detail ?? "")))
    return countMarkOccurrences(burst) < MIN_FAILED_POLLS_FOR_OUTAGE.ofTheServer;
  // Treat a repeated error that cannot fix itself, such as a bad token, as an outage if the user gave the process's
  // state with `--process`. The home may then be a copy, whose log ends even though the failures went on.
  if (process.basis === "stated" && burst.length > 1 && findPersistentErrorCause(last.detail ?? "")) return false;
  return countMarkOccurrences(burst) < MIN_FAILED_POLLS_FOR_OUTAGE.ofAnyKind;
}

function socketStateAfterFailures(
  troubles: LogMark[],
  droppedAt: number,
  { adapter, now }: ConnectionDiagnosisInputs,
): SocketStatus["state"] {
  const hasFailed = troubles.some(
    ({ kind, detail }) => kind === "receiver-died" || (kind === "socket-retry" && detail),
  );
  if (!hasFailed && Math.abs(now - droppedAt) < RECONNECT_GRACE_PERIOD) return "reconnecting";
  const last = troubles.at(-1);
  const fellSilent =
    last?.kind === "socket-retry" &&
    now - last.before >= MAX_LOG_GAP_WHILE_POLLS_FAIL_MS &&
    !findPersistentErrorCause(last.detail ?? "");
  return fellSilent && adapterNamed(adapter)?.logsEachRetry ? "doubtful" : "down";
}

/** The connection failures in one log that no reconnection or received message has followed. */
function unresolvedSocketFailures(marks: LogMark[], question: ConnectionDiagnosisInputs): LogMark[] {
  const { heardAt } = question;
  const since = marks.slice(marks.findLastIndex(({ kind }) => kind === "socket-up" || kind === "received") + 1);
  const troubles = since.filter(
    (mark) => isSocketFailureMark(mark) && (mark.wallClock !== null || mark.before > heardAt),
  );
  return isBriefSocketFailure(since, troubles, question) ? [] : troubles;
}

/**
 * Works out the state of the connection to the chat platform from one run's log lines. When launchd runs the service,
 * stdout and stderr go to separate files, and an unresolved failure in either file counts.
 */
export function deriveConnectionStatus(marks: LogMark[], question: ConnectionDiagnosisInputs): SocketStatus | null {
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
