import { isPresent } from "@/lib/base/collections";
import { links, withQuery } from "@/lib/base/links";
import { formatErrorForDisplay } from "@/lib/diagnosis/errors";
import type { Evidence } from "@/lib/diagnosis/evidence";
import { runOutcome } from "@/lib/diagnosis/outcomes/run";
import { crashRootCauseText } from "@/lib/diagnosis/records";
import { listRuns, toUptimeStretches, type UptimeStretch } from "@/lib/diagnosis/runs";
import type { Ledger } from "@/lib/hermit/ledger/open";
import { getFirstTaskTime, getTaskCreationTimes } from "@/lib/hermit/ledger/tasks";
import { MAX_REPORT_ENTRIES, type Range, type ReportEntry } from "./model";

/**
 * Lists the start times of an adapter's tasks in a range, each of which proves that the service was up. The nearest
 * task before and after the range is included, so that uptime near the range's ends does not depend on where they fall.
 */
export function readTaskStartTimes(ledger: Ledger, channel: string, { from, to }: Range, firstRow: number): number[] {
  return [
    ...getTaskCreationTimes(ledger, { channel, to: from }, 1),
    ...getTaskCreationTimes(ledger, { channel, firstRow, from, to }, 2 * MAX_REPORT_ENTRIES),
    getFirstTaskTime(ledger, { channel, firstRow, from: to }),
  ].filter(isPresent);
}

/**
 * Builds the report entries for a service's uptime and exits since `from`. `activity` holds the start times of the
 * service's tasks, which prove that the service was running at those moments.
 */
export function buildUptimeAndExitEntries(evidence: Evidence, activity: number[], from: number): ReportEntry[] {
  const { work, adapter, now } = evidence;
  const value = work.state === "ok" && { ...work.value, activity: [...activity, ...work.value.activity] };
  const runs = listRuns(value ? { ...evidence, work: { state: "ok", value } } : evidence);
  const known = toUptimeStretches(runs, now);
  const stretches: UptimeStretch[] = [{ from, to: known[0]?.from ?? now, state: "unknown" }, ...known];
  const own = { text: adapter, adapter, href: withQuery(links.exits, { adapter }) };
  return [
    ...stretches.map(
      ({ from: at, to, state, killed }): ReportEntry => ({
        kind: "service",
        at,
        state: killed ? "killed" : state,
        length: Math.min(to, now) - at,
        ...own,
      }),
    ),
    ...runs.map((run): ReportEntry => {
      const state = runOutcome(run);
      const failed = run.end.kind === "exit" && (state === "crashed" || state === "refused") && run.end.record;
      return {
        kind: "exit",
        at: run.upUntil,
        state,
        length: null,
        error: failed ? formatErrorForDisplay(crashRootCauseText(failed), 400).quote : undefined,
        ...own,
      };
    }),
  ];
}
