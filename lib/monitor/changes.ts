// An "observation" is a stored record that a service's process, status file, connection or verdict changed. This module
// compares a service's current evidence with its latest observations, and lists the changes to record.

import type { Observation } from "@/lib/base/observations";
import type { Evidence } from "@/lib/diagnosis/evidence";
import type { ServiceSnapshot } from "./reading";

export type ObservedServiceAspect = Observation["subject"];
export type ObservedChange = Pick<Observation, "subject" | "value" | "pid">;

export const lastObservation = (history: Observation[], subject: ObservedServiceAspect): Observation | undefined =>
  history.findLast((observation) => observation.subject === subject);

function keepChangeIfNew(history: Observation[], change: ObservedChange): ObservedChange[] {
  const former = lastObservation(history, change.subject);
  return former?.value === change.value && former.pid === change.pid ? [] : [change];
}

/**
 * Lists changes in the state of the `hermit serve` process. If the PID has changed, the list also includes the death of
 * the previous process.
 */
function findProcessChanges(
  history: Observation[],
  { state, basis, serve, unlistedPids }: Evidence["process"],
): ObservedChange[] {
  const subject = "process";
  const former = lastObservation(history, subject);
  const pid = former?.value === "alive" ? former.pid : null;
  const stillRuns = pid !== null && (pid === serve?.pid || unlistedPids.includes(pid));
  // The process is still alive but no longer matches its status file, which can happen after the system clock jumps.
  // Record no change.
  if (stillRuns && !serve) return [];
  const died = pid !== null && !stillRuns && basis !== "no-table";
  const death: ObservedChange[] = died ? [{ subject, value: "dead", pid }] : [];
  if (state === "dead" && (died || former?.value === "dead")) return death;
  return [...death, ...keepChangeIfNew(history, { subject, value: state, pid: serve?.pid ?? null })];
}

/**
 * Lists the changes in a service's process and status file, which the verdict may cite as evidence. If the status file
 * cannot be read, its read state, such as "unreadable", is recorded in place of its phase.
 */
export function findLifecycleChanges(history: Observation[], { process, status }: Evidence): ObservedChange[] {
  const { phase, pid } = status.state === "ok" ? status.value : { phase: status.state, pid: null };
  return [
    ...findProcessChanges(history, process),
    ...keepChangeIfNew(history, { subject: "status", value: phase, pid }),
  ];
}

export function findVerdictChanges(history: Observation[], { label: value, found }: ServiceSnapshot): ObservedChange[] {
  const { process, socket } = found?.diagnosis ?? {};
  const pid = process?.serve?.pid ?? process?.recordedPid ?? null;
  const sameVerdict = lastObservation(history, "verdict")?.value === value;
  return [
    // Do not record the connection state of a dead service, because its log still says that it is connected.
    ...(socket && process?.state !== "dead" ? keepChangeIfNew(history, { subject: "socket", value: socket, pid }) : []),
    ...(sameVerdict ? [] : [{ subject: "verdict" as const, value, pid }]),
  ];
}
