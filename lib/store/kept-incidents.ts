import { eq, sql } from "drizzle-orm";
import { resolveSymlinksIfPossible } from "@/lib/base/files";
import { valueOr } from "@/lib/base/source";
import type { Home } from "@/lib/hermit/homes";
import { readFromStore } from "./observations";
import { prepareOncePerConnection } from "./store";
import { incidentFaults, incidents } from "./tables/incidents";

export interface SavedIncidentSummary {
  incidentId: string;
  savedAt: number;
  /**
   * The name of the fault, such as a crash, that made the console save this incident automatically (see `Fault`). Null
   * if no fault did, or if a later incident has since been saved for the same fault.
   */
  fault: string | null;
}

const incidentFaultsQuery = prepareOncePerConnection((store) => {
  const { id, savedAt, heading } = incidents;
  return store
    .select({ incidentId: id, savedAt, heading, fault: incidentFaults.fault })
    .from(incidents)
    .leftJoin(incidentFaults, eq(id, incidentFaults.incidentId))
    .where(eq(incidents.home, sql.placeholder("folder")))
    .orderBy(savedAt)
    .prepare();
});

/**
 * Lists the saved incidents of a home, oldest first, leaving out those that capture only a task. An incident that is
 * linked to several faults is listed once for each fault.
 */
export function readSavedIncidentSummaries(home: Home): SavedIncidentSummary[] {
  const folder = resolveSymlinksIfPossible(home.path);
  const rows = readFromStore(() =>
    incidentFaultsQuery()
      .all({ folder })
      .filter((row) => JSON.parse(row.heading).code !== "task")
      .map(({ incidentId, savedAt, fault }) => ({
        incidentId,
        savedAt,
        fault: fault?.slice(folder.length + 1) ?? null,
      })),
  );
  return valueOr(rows, []);
}

/** Reads the incidents that the console saved automatically for a home, by fault name. */
export const readIncidentsByFault = (home: Home): Map<string, SavedIncidentSummary> =>
  new Map(readSavedIncidentSummaries(home).flatMap((kept) => (kept.fault === null ? [] : [[kept.fault, kept]])));
