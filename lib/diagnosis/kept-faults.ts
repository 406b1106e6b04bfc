// The console saves an incident automatically when a problem appears. This file derives the key that such an incident
// is saved under, and finds the incident again by that key.
import { formatRunEndKey } from "./deaths";
import { isChatJobOrWebhook, type Problem } from "./problems/problem";
import type { Service } from "./service";

export interface AutoSavedFaultIdentity {
  /**
   * The key under which the fault's incident is saved. Each end of a run gets a unique name. Any other fault gets the
   * same name whenever it recurs, even in another chat.
   */
  name: string;
  isEnd: boolean;
  /** When it began. Null if the evidence does not say. */
  since: number | null;
}

export function faultIdentityForProblem(problem: Problem, services: Service[]): AutoSavedFaultIdentity {
  const { key, code, role, subject, fingerprint, since } = problem;
  const { state, latest, exits = [] } = services.find(({ adapter }) => adapter === problem.adapter) ?? {};
  // `isEnd` means that the problem is the end of a run. A refused start that appears only in the log has no `since`,
  // and is excluded: it has no exit record, so it would get the key of the previous run's end.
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
  fault: AutoSavedFaultIdentity,
  { run }: Service,
): T | null {
  const found = kept.get(fault.name);
  return found && (fault.isEnd || found.savedAt >= (fault.since ?? run?.upFrom ?? 0)) ? found : null;
}
