// How long each notice waits. docs/watch.md and contrib/prometheus/rules.yml give the same times.
import { DAY, HOUR, MINUTE, SECOND } from "@/lib/base/durations";

/** How long a fault must last before it is announced. `notRunning` allows for a restart, yet alerts within a minute. */
export const GRACE_PERIODS = { notRunning: 45 * SECOND, other: 2 * MINUTE };

/** How long a recovery must hold before it is announced, indexed by the number of "keeps happening" notices so far. */
export const RECOVERY_HOLD_TIMES = [30 * SECOND, 5 * MINUTE, 20 * MINUTE, HOUR];

/**
 * Errors that come and go, so that one good answer proves little. Their recovery must hold for one step longer in
 * `RECOVERY_HOLD_TIMES`.
 */
export const INTERMITTENT_CODES = ["model-rate-limited", "model-overloaded"];

/**
 * The minimum time between follow-up notices, which report that the same cause has affected more chats or jobs. The
 * index is the number of follow-ups already sent.
 */
export const UPDATE_INTERVALS = [15 * MINUTE, HOUR, 4 * HOUR];

/** Multipliers of the grace period, indexed by how many further faults were announced with no recovery between. */
export const GRACE_MULTIPLIERS = [1, 4, 16, 64];

/** A fault that recurs within this time is announced as one that keeps happening. */
export const RELAPSE_WINDOW = HOUR;

/**
 * A problem that vanished with no confirmed recovery is announced again if it returns after `news`, and is forgotten
 * after `all`.
 */
export const VANISHED_PROBLEM_TIMEOUTS = { news: 5 * MINUTE, all: 7 * DAY };

/** The value at index `count`, or the last value if `count` is past the end. */
export const valueAtOrLast = (steps: number[], count: number): number => steps[Math.min(count, steps.length - 1)] ?? 0;
