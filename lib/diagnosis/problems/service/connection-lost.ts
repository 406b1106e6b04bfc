import { isNetworkError } from "../../causes";
import { isSocketTrouble } from "../../socket";
import { cite, lastingRemedy, quoted, type Rule, readableError, restart, say, when } from "../rule";
import { serviceState } from "./state";

export const connectionLost: Rule = (c) => {
  const { socket } = c;
  if (c.state !== "running" || socket?.state !== "down") return null;
  const since = c.timeOf(socket.since);
  const error = socket.last.detail;
  // While the SDK is retrying, a restart adds nothing, and on Telegram it discards the messages that are waiting.
  const isRetrying = socket.last.kind === "socket-retry" && isNetworkError(error ?? "");
  return serviceState(c, "connection-lost", {
    ...{ since, closes: "connected", facts: c.marks.filter(isSocketTrouble) },
    title: say("connection-lost.title", { platform: say("platform", { adapter: c.adapter }) }),
    detail: [
      say("connection-lost.detail", { time: since === null ? "unknown" : when(since), count: socket.attempts }),
      error !== null && say("problem.error", { error: readableError(error) }),
    ],
    error: error !== null && quoted(error, 2000),
    evidence: [socket.since, socket.last].map(cite.line),
    steps: [lastingRemedy(error) ?? (isRetrying ? { text: say("step.network") } : restart(c))],
  });
};

/** Drops that the run recovered from. */
export const reconnected: Rule = (c) => {
  const changes = c.marks.filter(({ kind }) => kind.startsWith("socket-"));
  const recoveries = changes.filter(({ kind }, n) => kind === "socket-up" && n > 0 && changes[n - 1]?.kind !== kind);
  const last = recoveries.at(-1);
  const until = last && c.timeOf(last);
  return (
    last && {
      ...{ code: "socket-reconnected", severity: "note", until: until ?? last.before, evidence: [cite.line(last)] },
      title: say("socket-reconnected.title", { count: recoveries.length }),
      detail: say("socket-reconnected.detail", { time: until ? when(until) : "unknown" }),
      facts: [last, ...c.marks.filter(isSocketTrouble)],
    }
  );
};
