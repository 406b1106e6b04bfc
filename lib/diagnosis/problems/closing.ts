// A problem can vanish without being over, as when its log is emptied. Each says what evidence closes it.
import type { Case } from "../case";
import { isAnswered } from "../outcomes/request";

const CLOSINGS = {
  /** Its rule reads the present state, so it is over once the rule no longer finds it in a running service. */
  unseen: (c) => c.state !== "down" && c.work.state !== "unreadable",
  /** A chat has had an answer since. */
  answered: (c, at) => c.tasks.some(({ outcome, answer }) => isAnswered(outcome) && (answer?.at ?? 0) > at),
  /** A request that came in since has been answered. For a rule that stops finding its problem as time passes. */
  resumed: (c, at) => c.tasks.some(({ outcome, askedAt }) => isAnswered(outcome) && askedAt > at),
  /** Nothing that Hermit records can show it. */
  never: () => false,
  /** The log shows a connection, or a message has come in since. */
  connected: (c, at) => c.state === "running" && (c.socket?.state === "up" || (c.lastTask?.askedAt ?? 0) > at),
  /** Serve has been started or reloaded since. */
  restarted: (c, at) => c.state === "running" && (c.latest?.startedAt ?? 0) > at,
} satisfies Record<string, (c: Case, at: number) => boolean>;

export type Closing = keyof typeof CLOSINGS;

/** Whether a problem that was open at some time, and that no rule finds now, is known to be over. */
export const hasClosed = (closes: Closing, c: Case, openAt: number): boolean => CLOSINGS[closes](c, openAt);
