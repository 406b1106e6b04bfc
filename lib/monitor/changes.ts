// Compares a service's current evidence with its last stored observations, and lists the changes to record.

import type { Observation } from "@/lib/base/observations";
import type { Evidence } from "@/lib/diagnosis/evidence";
import type { ServiceReading } from "./reading";

export type ObservedSubject = Observation["subject"];
export type ObservedChange = Pick<Observation, "subject" | "value" | "pid">;

export const lastObservation = (history: Observation[], subject: ObservedSubject): Observation | undefined =>
  history.findLast((observation) => observation.subject === subject);

function keepChangeIfNew(history: Observation[], change: ObservedChange): ObservedChange[] {
  const former = lastObservation(history, change.subject);
  return former?.value === change.value && former.pid === change.pid ? [] : [change];
}

/** Lists changes in the state of the `hermit serve` process. A new PID also records the death of the previous one. */
function findProcessChanges(
  history: Observation[],
  { state, basis, serve, unlistedPids }: Evidence["process"],
): ObservedChange[] {
  const subject = "process";
  const former = lastObservation(history, subject);
  const pid = former?.value === "alive" ? former.pid : null;
  const stillRuns = pid !== null && (pid === serve?.pid || unlistedPids.includes(pid));
  // After the system clock jumps, a running serve can fail to match its own status file. Record no change.
  if (stillRuns && !serve) return [];
  const died = pid !== null && !stillRuns && basis !== "no-table";
  const death: ObservedChange[] = died ? [{ subject, value: "dead", pid }] : [];
  if (state === "dead" && (died || former?.value === "dead")) return death;
  return [...death, ...keepChangeIfNew(history, { subject, value: state, pid: serve?.pid ?? null })];
}

/** Changes of the process and the status file, which the verdict may cite. An unreadable status is recorded as such. */
export function findLifecycleChanges(history: Observation[], { process, status }: Evidence): ObservedChange[] {
  const { phase, pid } = status.state === "ok" ? status.value : { phase: status.state, pid: null };
  return [
    ...findProcessChanges(history, process),
    ...keepChangeIfNew(history, { subject: "status", value: phase, pid }),
  ];
}

export function findVerdictChanges(history: Observation[], { label: value, found }: ServiceReading): ObservedChange[] {
  const { process, socket } = found?.diagnosis ?? {};
  const pid = process?.serve?.pid ?? process?.recordedPid ?? null;
  const sameVerdict = lastObservation(history, "verdict")?.value === value;
  return [
    // Skip the socket of a dead service, whose log still says that it is connected.
    ...(socket && process?.state !== "dead" ? keepChangeIfNew(history, { subject: "socket", value: socket, pid }) : []),
    ...(sameVerdict ? [] : [{ subject: "verdict" as const, value, pid }]),
  ];
}
