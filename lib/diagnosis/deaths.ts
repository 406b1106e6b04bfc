// Whether a run of serve that the console saw has died since, even if another has already taken its place.
import { isContainerPid } from "@/lib/hermit/layout";
import type { LifecycleRecord } from "@/lib/hermit/lifecycle";
import { exitOutcome, type RunOutcome } from "./outcomes/run";
import { isExit } from "./records";
import type { Service } from "./service";

/** A run that was seen, by the PID and the time in its status. In a container every run records the same PID. */
export interface SeenRun {
  pid: number;
  at: number;
  /** Its PID on this machine. Null if its process cannot be seen. */
  process: number | null;
}

/** An end of serve that nobody asked for. */
export interface Death {
  name: string;
  /** The verdict that it has until the next start. */
  code: string;
  pid: number;
  /** For a kill, the last sign of life. */
  at: number;
}

const CODES: Partial<Record<RunOutcome, string>> = {
  crashed: "crashed",
  quit: "adapter-stopped",
  refused: "start-refused",
};

/** Each end of a run has a name of its own, from the run's last record. */
export const nameEnd = (adapter: string, last: Pick<LifecycleRecord, "pid" | "at">): string =>
  `end ${adapter} ${last.pid} ${last.at}`;

/** Null for the name of any other fault. */
export function parseEndName(name: string | null): { adapter: string; pid: number; at: number } | null {
  const [, adapter, pid, at] = /^end (\S+) (\S+) (\S+)$/.exec(name ?? "") ?? [];
  return adapter ? { adapter, pid: Number(pid), at: Number(at) } : null;
}

/** Null unless the status is that of a serve which may be running. */
export function currentRun({ state, latest, process: { serve } }: Service): SeenRun | null {
  if (state === "down" || !latest?.pid || isExit(latest)) return null;
  const { pid, at } = latest;
  return serve && serve.pid !== pid && !isContainerPid(pid) ? null : { pid, at, process: serve?.pid ?? null };
}

export const findExit = ({ exits }: Service, seen: SeenRun): LifecycleRecord | undefined =>
  exits.find(({ pid, at }) => pid === seen.pid && at >= seen.at);

/** Also `running` where nothing can show that it is not. */
export function findEnd(service: Service, seen: SeenRun): Death | "stopped" | "running" {
  const { adapter, process, runs, latest, state } = service;
  const { pid } = seen;
  const exit = findExit(service, seen);
  if (exit) {
    const outcome = exitOutcome(exit);
    if (outcome === "stopped") return outcome;
    return { name: nameEnd(adapter, exit), code: CODES[outcome] ?? "exit-unknown", pid, at: exit.at };
  }
  const pids = [process.serve?.pid, ...process.unlistedPids];
  if (seen.process === null || process.basis !== "table" || pids.includes(seen.process)) return "running";
  const run = runs.findLast((one) => one.end.kind === "unrecorded" && (one.pid ?? pid) === pid);
  const name = nameEnd(adapter, state === "down" && latest?.pid === pid ? latest : seen);
  return { name, code: "killed", pid, at: Math.max(seen.at, run?.upUntil ?? 0) };
}
