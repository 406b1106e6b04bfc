// Holds an in-memory snapshot of the evidence while `hermit serve` runs. A restart between two of the monitor's reads
// overwrites the status file and may empty the log, so the snapshot may be the only remaining copy of both.

import { valueOr } from "@/lib/base/source";
import { findExitRecordOfRun, type ObservedServiceRun } from "@/lib/diagnosis/deaths";
import type { HomeEvidence } from "@/lib/diagnosis/evidence";
import type { Service } from "@/lib/diagnosis/service";
import { readLogWindow } from "@/lib/hermit/logs/window";
import type { VolatileEvidence } from "./capture";
import { captureLog } from "./capture-logs";
import type { FrozenLog } from "./format/incident";

export interface LastSeenEvidence extends VolatileEvidence {
  run: ObservedServiceRun;
}

export function createLastSeenEvidence(run: ObservedServiceRun, evidence: HomeEvidence): LastSeenEvidence {
  const context: string[] = [];
  return { run, evidence, logs: evidence.logs.map((log) => captureLog(log, [], context)), context };
}

/** Returns the logs in the snapshot `before` whose files have since been emptied or removed. */
export function findEmptiedOrRemovedLogs(before: LastSeenEvidence, { logs }: HomeEvidence): FrozenLog[] {
  return before.logs.filter(({ file, lines }) => {
    const [last, log] = [lines.at(-1), logs.find((one) => one.file === file)];
    const window = last && log && valueOr(readLogWindow(log, last.offset), null);
    return !!last && !window?.lines.some(({ offset, text }) => offset === last.offset && text.startsWith(last.text));
  });
}

export function withEmptiedLogsFromSnapshot(now: VolatileEvidence, before: LastSeenEvidence | null): VolatileEvidence {
  if (!before) return now;
  const lost = findEmptiedOrRemovedLogs(before, now.evidence);
  return {
    ...now,
    logs: [...lost.map((log) => ({ ...log, period: "before" as const })), ...now.logs],
    context: [...now.context, ...before.context],
  };
}

/** Reconstructs the evidence between serve's death and its restart, by adding the exit to the last snapshot. */
function addExitToLastSnapshot({ run, evidence }: LastSeenEvidence, service: Service): HomeEvidence {
  const { now, history, watchLog } = service;
  const exit = findExitRecordOfRun(service, run);
  const [exits, watched] = [valueOr(history, null), valueOr(watchLog, null)];
  const records = exits?.records.filter(({ at }) => at <= (exit?.at ?? evidence.now)) ?? [];
  const observations = watched?.observations.filter(({ at, value }) => at <= evidence.now || value === "dead") ?? [];
  return {
    ...{ ...evidence, now },
    ...(exit && { status: { state: "ok", value: exit }, statusModifiedAt: exit.at }),
    ...(exits && { history: { state: "ok", value: { ...exits, records } } }),
    ...(watched && { watchLog: { state: "ok", value: { ...watched, observations } } }),
    process: { ...evidence.process, state: "dead", serve: null },
  };
}

/**
 * Rebuilds the evidence as it was when `hermit serve` died, after a restart has overwritten the files. `before` is the
 * last snapshot taken while serve ran; `now` and `service` were read after the restart.
 */
export function reconstructEvidenceAtDeath(
  now: VolatileEvidence,
  before: LastSeenEvidence,
  service: Service,
): VolatileEvidence {
  const lost = findEmptiedOrRemovedLogs(before, now.evidence);
  const later = now.logs.map((log) =>
    lost.some(({ file }) => file === log.file) ? { ...log, period: "after" as const } : log,
  );
  return {
    evidence: addExitToLastSnapshot(before, service),
    logs: [...lost, ...later],
    context: [...now.context, ...before.context],
  };
}
