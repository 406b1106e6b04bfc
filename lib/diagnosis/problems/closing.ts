// For each kind of recovery, a test of whether the evidence shows it. A problem that merely vanishes, as when its log
// is emptied, is not over.
import type { Case } from "../case";
import { isAnswered } from "../outcomes/request";

const RECOVERY_CHECKS = {
  /**
   * For rules that check the current state. The problem is over once its rule stops reporting it, provided that the
   * service is not down and the ledger is not unreadable.
   */
  unseen: (c) => c.state !== "down" && c.work.state !== "unreadable",
  /** A chat has had an answer since. */
  answered: (c, at) => c.tasks.some(({ outcome, answer }) => isAnswered(outcome) && (answer?.at ?? 0) > at),
  /** A request that arrived after the problem has been answered. Used by rules whose problems expire with time. */
  resumed: (c, at) => c.tasks.some(({ outcome, askedAt }) => isAnswered(outcome) && askedAt > at),
  /** Hermit records nothing that could show a recovery. */
  never: () => false,
  /** The log shows a connection, or a message has come in since. */
  connected: (c, at) => c.state === "running" && (c.socket?.state === "up" || (c.lastTask?.askedAt ?? 0) > at),
  /** Serve has been started or reloaded since. */
  restarted: (c, at) => c.state === "running" && (c.latest?.startedAt ?? 0) > at,
} satisfies Record<string, (c: Case, at: number) => boolean>;

export type RecoveryCheckName = keyof typeof RECOVERY_CHECKS;

/** Whether a problem that was open at some time, and that no rule finds now, is known to be over. */
export const hasProblemRecovered = (closes: RecoveryCheckName, c: Case, openAt: number): boolean =>
  RECOVERY_CHECKS[closes](c, openAt);
