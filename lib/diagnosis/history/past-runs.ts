// Finds problems in how earlier runs ended, by running the live rules on each run as if the service were still down.
import { isPresent } from "@/lib/base/collections";
import type { Case } from "../case";
import { runOutcome } from "../outcomes/run";
import { withProblemDefaults } from "../problems/find";
import { CRASH_LOOP_THRESHOLDS, serviceCrashed } from "../problems/service/crashed";
import { serviceKilled } from "../problems/service/killed";
import { startRefused } from "../problems/service/start-refused";
import { serviceStopped } from "../problems/service/stopped";
import type { Run } from "../runs";
import { type Occurrence, toOccurrence } from "./occurrence";

/** Groups consecutive runs that crashed or were refused in quick succession, so a restart loop is one occurrence. */
function groupRunsIntoRestartLoops(runs: Run[]): Run[][] {
  const groups: Run[][] = [];
  for (const [index, run] of runs.entries()) {
    const [before, outcome] = [runs[index - 1], runOutcome(run)];
    const repeats =
      before && runOutcome(before) === outcome && run.upUntil - before.upUntil <= CRASH_LOOP_THRESHOLDS.apart;
    if (repeats && (outcome === "crashed" || outcome === "refused")) groups.at(-1)?.push(run);
    else groups.push([run]);
  }
  return groups;
}

function runEndToOccurrence(c: Case, runs: Run[], next: Run | undefined): Occurrence | null {
  const [first, run] = [runs[0] as Run, runs.at(-1) as Run];
  const outcome = runOutcome(run);
  if (["running", "stopping", "unknown"].includes(outcome) || (!next && c.state !== "down")) return null;
  // Report a clean stop only if the time of the next start is known. Otherwise it may have been a quick, planned
  // restart.
  if (outcome === "stopped" && !next?.startedAt) return null;
  const latest = run.end.kind === "exit" ? run.end.record : c.latest;
  const then: Case = { ...c, state: "down", latest, run, runs, logs: [], marks: [], allMarks: [] };
  const [found] = [startRefused, serviceCrashed, serviceKilled, serviceStopped]
    .flatMap((rule) => rule(then, () => true))
    .filter(isPresent);
  if (!found) return null;
  return {
    ...toOccurrence(withProblemDefaults(found, then), first.upUntil),
    since: first.upUntil,
    lastAt: run.upUntil,
    until: next ? Math.max(run.upUntil, next.upFrom) : null,
    mayBeShorter: next?.startedAt === null || (run.end.kind === "unrecorded" && !run.end.observed),
  };
}

/** Returns an occurrence for each run that ended in a problem. Skips a run if the next run began before `from`. */
export function findPastServiceExitProblems(c: Case, from: number): Occurrence[] {
  const groups = groupRunsIntoRestartLoops(c.runs);
  return groups.flatMap((runs, index) => {
    const next = groups[index + 1]?.[0];
    return (next?.upFrom ?? Infinity) < from ? [] : (runEndToOccurrence(c, runs, next) ?? []);
  });
}
