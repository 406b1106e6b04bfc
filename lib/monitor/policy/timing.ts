// How long each notice waits. docs/watch.md and contrib/prometheus/rules.yml give the same times.
import { DAY, HOUR, MINUTE, SECOND } from "@/lib/base/durations";

/** How long a fault may last before it is told. The first is enough for a restart, and still within a minute. */
export const GRACE = { notRunning: 45 * SECOND, other: 2 * MINUTE };

/** How long something must work before its recovery is told, by how often it has been said to keep happening. */
export const HOLDS = [30 * SECOND, 5 * MINUTE, 20 * MINUTE, HOUR];

/** One answer says little about these, so they begin at the second hold. */
export const COME_IN_BURSTS = ["model-rate-limited", "model-overloaded"];

/** The least time from one notice of a cause to the next about more of its chats or jobs, by how many have gone before. */
export const UPDATES = [15 * MINUTE, HOUR, 4 * HOUR];

/** Until a recovery is told, each further fault must last this many graces, by how many have been told before. */
export const PATIENCE = [1, 4, 16, 64];

/** A fault that comes back within this time is one that keeps happening. */
export const MEMORY = HOUR;

/** A problem that vanished with no sign of recovery is news if it comes back after `news`, and is forgotten after `all`. */
export const VANISHED = { news: 5 * MINUTE, all: 7 * DAY };

/** The last step holds from then on. */
export const stepAt = (steps: number[], count: number): number => steps[Math.min(count, steps.length - 1)] ?? 0;
