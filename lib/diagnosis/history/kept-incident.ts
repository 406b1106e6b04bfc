// Finds the automatically saved incident that holds the evidence for one occurrence of a problem.
import { maxBy } from "@/lib/base/collections";
import { DAY, MINUTE } from "@/lib/base/durations";
import { parseRunEndKey } from "../deaths";
import type { Service } from "../service";
import type { Occurrence } from "./occurrence";

/**
 * How long after a problem's end an incident may be saved and still belong to that problem. A brief problem can be over
 * before its incident is saved.
 */
const INCIDENT_SAVE_DELAY = 2 * MINUTE;

interface IncidentSaveTimeAndFault {
  savedAt: number;
  fault: string | null;
}

/**
 * Finds the incident that was saved for a crash or kill of the service. It matches by the run's PID and end time. The
 * save time is not enough, because the service can die again before the previous incident is saved.
 */
function findIncidentForCrashOrKill<T extends IncidentSaveTimeAndFault>(
  { adapter, since, lastAt }: Occurrence,
  kept: T[],
  services: Service[],
): T | undefined {
  const runs = services.find((service) => service.adapter === adapter)?.runs ?? [];
  const pids = runs.filter(({ upUntil }) => since <= upUntil && upUntil <= lastAt).map(({ pid }) => pid);
  const own = kept.flatMap((incident) => {
    const end = parseRunEndKey(incident.fault);
    const fits = end?.adapter === adapter && pids.includes(end.pid) && end.at <= lastAt && incident.savedAt >= since;
    return fits ? { incident, at: end.at } : [];
  });
  // In a container every run has the same PID, so take the latest match.
  return maxBy(own, ({ at }) => at)?.incident;
}

/** The incident saved for an occurrence. `kept` is oldest first, and `next` is the same problem's next occurrence. */
export function findIncidentForOccurrence<T extends IncidentSaveTimeAndFault>(
  one: Occurrence,
  next: Occurrence | undefined,
  kept: T[],
  services: Service[],
): T | undefined {
  const { kind, since, lastAt, until, state } = one;
  const end = until ?? (state ? Infinity : lastAt + DAY);
  const isDeath = kind === "killed" || kind === "crashed";
  const holdsIt = ({ savedAt, fault }: T): boolean => {
    const grace = isDeath || (parseRunEndKey(fault) && one.subject.kind !== "service") ? 0 : INCIDENT_SAVE_DELAY;
    return savedAt >= since && savedAt <= Math.min(end + grace, next?.since ?? Infinity);
  };
  return (isDeath && findIncidentForCrashOrKill(one, kept, services)) || kept.find(holdsIt);
}
