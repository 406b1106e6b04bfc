// Names faults, so that the console can find the incident that it saved automatically for each.
import { formatRunEndKey } from "./deaths";
import { isChatJobOrWebhook, type Problem } from "./problems/problem";
import type { Service } from "./service";

export interface Fault {
  /**
   * The key under which the fault's incident is saved. Each end of a run gets a unique name. Any other fault gets the
   * same name whenever it recurs, even in another chat.
   */
  name: string;
  isEnd: boolean;
  /** When it began. Null if the evidence does not say. */
  since: number | null;
}

export function problemToFault(problem: Problem, services: Service[]): Fault {
  const { key, code, role, subject, fingerprint, since } = problem;
  const { state, latest, exits = [] } = services.find(({ adapter }) => adapter === problem.adapter) ?? {};
  // A refused start that only the log shows has no `since`. It is not an end, since the records describe the previous
  // run.
  const isEnd = code === "crash-loop" || (role === "state" && state === "down" && since !== null);
  const last = code === "killed" ? latest : exits.at(-1);
  if (isEnd && last) return { name: formatRunEndKey(subject.id, last), isEnd, since };
  return { name: isChatJobOrWebhook(subject) ? fingerprint : `${key} ${code}`, isEnd: false, since };
}

/**
 * Returns the incident that was saved automatically for a fault. Unless the fault is the end of a run, the incident
 * must have been saved after the fault began or, if that time is unknown, after the service last started.
 */
export function findIncidentForFault<T extends { savedAt: number }>(
  kept: Map<string, T>,
  fault: Fault,
  { run }: Service,
): T | null {
  const found = kept.get(fault.name);
  return found && (fault.isEnd || found.savedAt >= (fault.since ?? run?.upFrom ?? 0)) ? found : null;
}
