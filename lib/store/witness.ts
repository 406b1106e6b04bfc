import fs from "node:fs";
import { and, desc, eq, type SQL } from "drizzle-orm";
import type { Home } from "@/lib/hermit/homes";
import { realPath, type Source } from "@/lib/hermit/source";
import { causeOf } from "@/lib/values/text";
import type { Witness } from "@/lib/values/witness";
import { openStore, storeFile } from "./store";
import { observations, watchSpans } from "./tables/observations";

export const OBSERVATIONS_READ = 500;

export const ofService = (
  table: typeof observations | typeof watchSpans,
  home: Home,
  adapter: string,
): SQL | undefined => and(eq(table.home, realPath(home.path)), eq(table.adapter, adapter));

/** The newest of what the console has seen of a service. Reading creates no store. */
export function readWitness(home: Home, adapter: string): Source<Witness> {
  if (!fs.existsSync(storeFile())) return { state: "absent" };
  try {
    const { id, at, since, subject, value, pid } = observations;
    const seen = openStore()
      .select({ id, at, since, subject, value, pid })
      .from(observations)
      .where(ofService(observations, home, adapter))
      .orderBy(desc(id))
      .limit(OBSERVATIONS_READ)
      .all();
    const spans = openStore()
      .select({ from: watchSpans.from, to: watchSpans.to })
      .from(watchSpans)
      .where(ofService(watchSpans, home, adapter))
      .orderBy(desc(watchSpans.id))
      .limit(OBSERVATIONS_READ)
      .all();
    return { state: "ok", value: { observations: seen.reverse(), spans: spans.reverse() } };
  } catch (error) {
    return { state: "unreadable", cause: causeOf(error) };
  }
}
