import { eq } from "drizzle-orm";
import { realPath } from "@/lib/base/files";
import { valueOr } from "@/lib/base/source";
import type { Home } from "@/lib/hermit/homes";
import { fromStore } from "./observations";
import { openStore } from "./store";
import { incidentFaults, incidents } from "./tables/incidents";

/** The incidents that the console has kept of a home by itself, by the name of their fault. */
export function readKeptFaults(home: Home): Map<string, { incidentId: string; savedAt: number }> {
  const folder = realPath(home.path);
  const rows = fromStore(() =>
    openStore()
      .select({ fault: incidentFaults.fault, incidentId: incidents.id, savedAt: incidents.savedAt })
      .from(incidentFaults)
      .innerJoin(incidents, eq(incidents.id, incidentFaults.incidentId))
      .where(eq(incidents.home, folder))
      .all(),
  );
  return new Map(valueOr(rows, []).map(({ fault, ...kept }) => [fault.slice(folder.length + 1), kept]));
}
