import { eq, sql } from "drizzle-orm";
import { realPath } from "@/lib/base/files";
import { valueOr } from "@/lib/base/source";
import type { Home } from "@/lib/hermit/homes";
import { readFromStore } from "./observations";
import { preparedPerStore } from "./store";
import { incidentFaults, incidents } from "./tables/incidents";

export interface SavedIncidentSummary {
  incidentId: string;
  savedAt: number;
  /**
   * The fault for which the console saved this incident automatically. Null if there is none, or if the fault is now
   * linked to a later incident.
   */
  fault: string | null;
}

const incidentFaultsQuery = preparedPerStore((store) => {
  const { id, savedAt, heading } = incidents;
  return store
    .select({ incidentId: id, savedAt, heading, fault: incidentFaults.fault })
    .from(incidents)
    .leftJoin(incidentFaults, eq(id, incidentFaults.incidentId))
    .where(eq(incidents.home, sql.placeholder("folder")))
    .orderBy(savedAt)
    .prepare();
});

/** The incidents that hold a diagnosis of a home, oldest first, once for each of their faults. */
export function readSavedIncidentSummaries(home: Home): SavedIncidentSummary[] {
  const folder = realPath(home.path);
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
