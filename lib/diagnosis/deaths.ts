// Decides whether a run of `hermit serve` that the console saw earlier has died, even if a new run has replaced it.
import { isContainerPid } from "@/lib/hermit/layout";
import type { LifecycleRecord } from "@/lib/hermit/lifecycle";
import { exitOutcome, type RunOutcome } from "./outcomes/run";
import { isExit } from "./records";
import type { Service } from "./service";

/**
 * Identifies a run that the console saw, by the PID and time in the status file. The time is needed because every run
 * in a container has the same PID.
 */
export interface ObservedServiceRun {
  pid: number;
  at: number;
  /** The process's PID on this machine. Null if the console cannot see the process. */
  process: number | null;
}

/** An exit of `hermit serve` that nobody requested, such as a crash or a kill. */
export interface AbnormalRunEnd {
  name: string;
  /** The code of the verdict that describes this exit, such as `crashed`. It applies until the service restarts. */
  code: string;
  pid: number;
  /** When the run ended. For a kill, which leaves no record, the last sign of life. */
  at: number;
}

const VERDICT_CODE_BY_OUTCOME: Partial<Record<RunOutcome, string>> = {
  crashed: "crashed",
  quit: "adapter-stopped",
  refused: "start-refused",
};

/** Builds a unique name for the end of a run, from the PID and time in the run's last record. */
export const formatRunEndKey = (adapter: string, last: Pick<LifecycleRecord, "pid" | "at">): string =>
  `end ${adapter} ${last.pid} ${last.at}`;

/** Parses a key made by `formatRunEndKey`. Returns null if the string has any other form. */
export function parseRunEndKey(name: string | null): { adapter: string; pid: number; at: number } | null {
  const [, adapter, pid, at] = /^end (\S+) (\S+) (\S+)$/.exec(name ?? "") ?? [];
  return adapter ? { adapter, pid: Number(pid), at: Number(at) } : null;
}

/** Returns the run that the status file describes, or null if that run has ended or been replaced. */
export function currentRun({ state, latest, process: { serve } }: Service): ObservedServiceRun | null {
  if (state === "down" || !latest?.pid || isExit(latest)) return null;
  const { pid, at } = latest;
  return serve && serve.pid !== pid && !isContainerPid(pid) ? null : { pid, at, process: serve?.pid ?? null };
}

export const findExitRecordOfRun = ({ exits }: Service, seen: ObservedServiceRun): LifecycleRecord | undefined =>
  exits.find(({ pid, at }) => pid === seen.pid && at >= seen.at);

/** How a run that was seen earlier has ended. Returns `running` unless the evidence shows an end. */
export function findRunEnd(service: Service, seen: ObservedServiceRun): AbnormalRunEnd | "stopped" | "running" {
  const { adapter, process, runs, latest, state } = service;
  const { pid } = seen;
  const exit = findExitRecordOfRun(service, seen);
  if (exit) {
    const outcome = exitOutcome(exit);
    if (outcome === "stopped") return outcome;
    return {
      name: formatRunEndKey(adapter, exit),
      code: VERDICT_CODE_BY_OUTCOME[outcome] ?? "exit-unknown",
      pid,
      at: exit.at,
    };
  }
  const pids = [process.serve?.pid, ...process.unlistedPids];
  if (seen.process === null || process.basis !== "table" || pids.includes(seen.process)) return "running";
  const run = runs.findLast((one) => one.end.kind === "unrecorded" && (one.pid ?? pid) === pid);
  const name = formatRunEndKey(adapter, state === "down" && latest?.pid === pid ? latest : seen);
  return { name, code: "killed", pid, at: Math.max(seen.at, run?.upUntil ?? 0) };
}
