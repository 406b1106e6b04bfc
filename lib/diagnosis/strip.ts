// Builds the data for the overview's activity strip: the last day's uptime, exits and tasks.

import { DAY } from "@/lib/base/durations";
import type { Case } from "./case";
import type { Outcome } from "./outcomes/request";
import { exitOutcome, type RunOutcome } from "./outcomes/run";
import { toUptimeStretches, type UptimeStretch } from "./runs";

export interface ActivityStripData {
  from: number;
  /** The time of the last activity. The strip may compress the idle period that follows. */
  quietFrom: number;
  to: number;
  stretches: UptimeStretch[];
  exits: { at: number; outcome: RunOutcome }[];
  /** The tasks to draw. `taskId` and `outcome` are null for a task of which only the start time was read. */
  tasks: { at: number; taskId: string | null; outcome: Outcome | null }[];
  /** True if only some of the tasks were read in full, so that tasks drawn without an outcome may include failures. */
  cut: boolean;
  lastReplyAt: number | null;
}

const MAX_EXITS_DRAWN = 50;

export function buildActivityStrip(c: Case): ActivityStripData | null {
  const activity = c.ledger?.activity ?? [];
  const lastReplyAt = c.lastDelivered?.answer.at ?? null;
  const happenings = [
    ...activity,
    ...c.runs.map(({ upFrom }) => upFrom),
    ...c.exits.map(({ at }) => at),
    lastReplyAt ?? 0,
  ];
  const quietFrom = Math.max(...happenings, c.run?.end.kind === "running" ? 0 : (c.run?.upUntil ?? 0));
  if (quietFrom === 0) return null;
  const from = Math.max(quietFrom - DAY, Math.min(c.runs[0]?.upFrom ?? Infinity, activity[0] ?? Infinity, quietFrom));
  const to = Math.max(c.now, quietFrom);
  const read = new Map(c.tasks.map((exchange) => [exchange.askedAt, exchange]));
  return {
    from,
    quietFrom,
    to,
    cut: c.ledger?.cut ?? false,
    lastReplyAt: lastReplyAt !== null && lastReplyAt >= from ? lastReplyAt : null,
    stretches: toUptimeStretches(c.runs, to)
      .filter((stretch) => stretch.to > from)
      .map((stretch) => ({ ...stretch, from: Math.max(from, stretch.from) })),
    exits: c.exits
      .filter(({ at }) => at >= from)
      .slice(-MAX_EXITS_DRAWN)
      .map((exit) => ({ at: exit.at, outcome: exitOutcome(exit) })),
    tasks: activity
      .filter((at) => at >= from)
      .map((at) => {
        const exchange = read.get(at);
        return { at, taskId: exchange?.taskId ?? null, outcome: exchange?.outcome ?? null };
      }),
  };
}
