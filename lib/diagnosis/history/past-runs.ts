// Finds problems in how earlier runs ended, by running the live rules on each run as if the service were still down.
import { present } from "@/lib/base/collections";
import type { Case } from "../case";
import { runOutcome } from "../outcomes/run";
import { completeProblem } from "../problems/find";
import { crashed, LOOP } from "../problems/service/crashed";
import { killed } from "../problems/service/killed";
import { startRefused } from "../problems/service/start-refused";
import { stopped } from "../problems/service/stopped";
import type { Run } from "../runs";
import { type Occurrence, toOccurrence } from "./occurrence";

/** A supervisor starts a failing serve again and again. Such runs are one occurrence. */
function groupLoops(runs: Run[]): Run[][] {
  const groups: Run[][] = [];
  for (const [index, run] of runs.entries()) {
    const [before, outcome] = [runs[index - 1], runOutcome(run)];
    const repeats = before && runOutcome(before) === outcome && run.upUntil - before.upUntil <= LOOP.apart;
    if (repeats && (outcome === "crashed" || outcome === "refused")) groups.at(-1)?.push(run);
    else groups.push([run]);
  }
  return groups;
}

function describeEnd(c: Case, runs: Run[], next: Run | undefined): Occurrence | null {
  const [first, run] = [runs[0] as Run, runs.at(-1) as Run];
  const outcome = runOutcome(run);
  if (["running", "stopping", "unknown"].includes(outcome) || (!next && c.state !== "down")) return null;
  // Unless the next start is on record, a clean stop may have been a planned restart.
  if (outcome === "stopped" && !next?.startedAt) return null;
  const latest = run.end.kind === "exit" ? run.end.record : c.latest;
  const then: Case = { ...c, state: "down", latest, run, runs, logs: [], marks: [], allMarks: [] };
  const [found] = [startRefused, crashed, killed, stopped].flatMap((rule) => rule(then, () => true)).filter(present);
  if (!found) return null;
  return {
    ...toOccurrence(completeProblem(found, then), first.upUntil),
    since: first.upUntil,
    lastAt: run.upUntil,
    until: next ? Math.max(run.upUntil, next.upFrom) : null,
    mayBeShorter: next?.startedAt === null || (run.end.kind === "unrecorded" && !run.end.observed),
  };
}

/** The problems with which earlier runs ended, except those where the next run had begun before `from`. */
export function findPastEnds(c: Case, from: number): Occurrence[] {
  const groups = groupLoops(c.runs);
  return groups.flatMap((runs, index) => {
    const next = groups[index + 1]?.[0];
    return (next?.upFrom ?? Infinity) < from ? [] : (describeEnd(c, runs, next) ?? []);
  });
}
