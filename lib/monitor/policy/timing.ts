// Defines how long the monitor waits before it sends each kind of notice. Keep docs/watch.md and
// contrib/prometheus/rules.yml in step, since they give the same times.
import { DAY, HOUR, MINUTE, SECOND } from "@/lib/base/durations";

/**
 * How long a fault must last before it is announced. `notRunning` applies when `hermit serve` is down: it is long
 * enough for a restart to finish, and short enough to alert the user within a minute.
 */
export const FAULT_NOTICE_GRACE_PERIODS = { notRunning: 45 * SECOND, other: 2 * MINUTE };

/**
 * How long a problem must stay resolved before the recovery is announced. The wait grows for a recurring fault: the
 * index is the number of notices already sent to say that the fault keeps happening.
 */
export const RECOVERY_NOTICE_DELAYS = [30 * SECOND, 5 * MINUTE, 20 * MINUTE, HOUR];

/**
 * Codes of model errors that come and go, so that one successful answer does not prove a recovery. For these, the wait
 * before announcing a recovery is the next longer entry in `RECOVERY_NOTICE_DELAYS`.
 */
export const INTERMITTENT_PROBLEM_CODES = ["model-rate-limited", "model-overloaded"];

/**
 * The minimum time between follow-up notices, which report that the same cause has affected more chats or jobs. The
 * index is the number of follow-ups already sent.
 */
export const FOLLOW_UP_NOTICE_INTERVALS = [15 * MINUTE, HOUR, 4 * HOUR];

/**
 * Factors that lengthen the wait before a fault is announced, so that a changing fault does not flood the user. The
 * index is the number of follow-up fault notices already sent with no recovery in between.
 */
export const GRACE_PERIOD_BACKOFF_FACTORS = [1, 4, 16, 64];

/** A fault that recurs within this time is announced as one that keeps happening. */
export const FAULT_RECURRENCE_WINDOW_MS = HOUR;

/**
 * Timeouts for a problem that is no longer detected, although no evidence confirms a recovery. If the problem returns
 * after more than `news` milliseconds, it is announced again. After `all` milliseconds, it is forgotten.
 */
export const VANISHED_PROBLEM_TIMEOUTS = { news: 5 * MINUTE, all: 7 * DAY };

/** The value at index `count`, or the last value if `count` is past the end. */
export const valueAtIndexOrLast = (steps: number[], count: number): number =>
  steps[Math.min(count, steps.length - 1)] ?? 0;
