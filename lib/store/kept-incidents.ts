import { eq } from "drizzle-orm";
import { realPath } from "@/lib/base/files";
import { valueOr } from "@/lib/base/source";
import type { Home } from "@/lib/hermit/homes";
import { fromStore } from "./observations";
import { openStore } from "./store";
import { incidents } from "./tables/incidents";

/** The incidents that hold a diagnosis of a home, oldest first. One that was kept for a task has none. */
export function readKeptIncidents(home: Home): { id: string; savedAt: number }[] {
  const { id, savedAt, heading } = incidents;
  const rows = fromStore(() =>
    openStore()
      .select({ id, savedAt, heading })
      .from(incidents)
      .where(eq(incidents.home, realPath(home.path)))
      .orderBy(savedAt)
      .all()
      .filter((row) => JSON.parse(row.heading).code !== "task"),
  );
  return valueOr(rows, []);
}
