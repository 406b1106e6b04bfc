import { countMarkOccurrences } from "@/lib/hermit/logs/marks";
import { findPersistentErrorCause, isNetworkError } from "../../causes";
import { isConnectionLost, isSocketFailureMark } from "../../socket";
import {
  cite,
  formatErrorForDisplay,
  quotedText,
  type Rule,
  remedyForPersistentError,
  restartStep,
  say,
  timePhraseValue,
} from "../rule";
import { serviceStateProblem } from "./state";

export const connectionLost: Rule = (c) => {
  const { socket } = c;
  if (c.state !== "running" || !isConnectionLost(socket)) return null;
  const since = c.logLineTime(socket.since);
  const error = socket.last.detail;
  // Do not suggest a restart while the platform's SDK is retrying after a network error. A restart would not help, and
  // on Telegram it discards the messages that are waiting.
  const isRetrying = socket.last.kind === "socket-retry" && isNetworkError(error ?? "");
  const [isDoubtful, platform] = [socket.state === "doubtful", say("platform", { adapter: c.adapter })];
  const title =
    findPersistentErrorCause(error ?? "") === "conflict" ? "connection-lost.conflict" : "connection-lost.title";
  return serviceStateProblem(c, "connection-lost", {
    certainty: isDoubtful ? "unknown" : "recorded",
    ...{ since, closes: "connected", facts: c.marks.filter(isSocketFailureMark) },
    title: say(isDoubtful ? "connection-doubtful.title" : title, { platform }),
    detail: [
      say(isDoubtful ? "connection-doubtful.detail" : "connection-lost.detail", {
        time: since === null ? "unknown" : timePhraseValue(since),
        count: socket.attempts,
      }),
      error !== null && say("problem.error", { error: formatErrorForDisplay(error) }),
    ],
    error: error !== null && quotedText(error, 2000),
    evidence: [socket.since, socket.last].map(cite.line),
    steps: [
      isDoubtful && { text: say("step.sendOne") },
      remedyForPersistentError(error) ?? (isRetrying ? { text: say("step.network") } : restartStep(c)),
    ],
  });
};

export const socketReconnecting: Rule = ({ socket, state, marks }) =>
  state === "running" &&
  socket?.state === "reconnecting" && {
    ...{ code: "socket-reconnecting", severity: "note", facts: [socket.since, ...marks.filter(isSocketFailureMark)] },
    title: say("socket-reconnecting.title"),
    detail: say("socket-reconnecting.detail"),
    evidence: [cite.line(socket.since)],
  };

/** Notes failed polls of the chat platform that were too few to count as an outage, or were followed by a message. */
export const platformPollsFailed: Rule = (c, isNew) => {
  const lines = c.marks.filter((mark) => mark.kind === "socket-retry" && isNew(mark));
  const last = lines.at(-1);
  return (
    c.state === "running" &&
    last && {
      ...{ code: "polls-failed", severity: "note", facts: lines, lastAt: last.before, evidence: [cite.line(last)] },
      title: say("polls-failed.title", {
        count: countMarkOccurrences(lines),
        platform: say("platform", { adapter: c.adapter }),
      }),
      detail: [
        say("polls-failed.detail"),
        last.detail !== null && say("problem.error", { error: formatErrorForDisplay(last.detail) }),
      ],
    }
  );
};

/** Notes the times that this run lost its connection to the chat platform and then reconnected. */
export const socketReconnected: Rule = (c) => {
  const changes = c.marks.filter(({ kind }) => kind.startsWith("socket-"));
  const recoveries = changes.filter(({ kind }, n) => kind === "socket-up" && n > 0 && changes[n - 1]?.kind !== kind);
  const last = recoveries.at(-1);
  const until = last && c.logLineTime(last);
  return (
    last && {
      ...{ code: "socket-reconnected", severity: "note", until: until ?? last.before, evidence: [cite.line(last)] },
      title: say("socket-reconnected.title", { count: recoveries.length }),
      detail: say("socket-reconnected.detail", { time: until ? timePhraseValue(until) : "unknown" }),
      facts: [last, ...c.marks.filter(isSocketFailureMark)],
    }
  );
};
