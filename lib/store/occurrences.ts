import { and, desc, eq, gte, inArray, isNull, notInArray, or, type SQL } from "drizzle-orm";
import { uniq } from "es-toolkit";
import type { Source } from "@/lib/base/source";
import type { Occurrence } from "@/lib/diagnosis/history/occurrence";
import type { Home } from "@/lib/hermit/homes";
import { homeKey } from "./dismissals";
import { readFromStore } from "./observations";
import { openStore } from "./store";
import { occurrences } from "./tables/history";

/**
 * How many occurrences of problems are stored, per problem and per home. The oldest are deleted first. The per-problem
 * limit stops one problem that keeps recurring from evicting the history of the others.
 */
export const MAX_STORED_OCCURRENCES = { ofProblem: 200, ofHome: 2000 };

/** Lists the occurrences of a home's problems that are ongoing, or ended at or after the time `from`, oldest first. */
export const getOccurrences = (home: Home, from: number): Occurrence[] =>
  openStore()
    .select()
    .from(occurrences)
    .where(and(eq(occurrences.home, homeKey(home)), or(isNull(occurrences.until), gte(occurrences.until, from))))
    .orderBy(occurrences.id)
    .all()
    .map(({ id, problemId, since, until, facts }) => ({ ...JSON.parse(facts), row: id, problemId, since, until }));

export const readOccurrences = (home: Home, from: number): Source<Occurrence[]> =>
  readFromStore(() => getOccurrences(home, from));

function pruneOldestOccurrences(among: SQL | undefined, count: number): void {
  const store = openStore();
  const newest = store.select({ id: occurrences.id }).from(occurrences).where(among).orderBy(desc(occurrences.id));
  store
    .delete(occurrences)
    .where(and(among, notInArray(occurrences.id, newest.limit(count))))
    .run();
}

/**
 * Inserts the occurrences of problems that are not stored yet, and updates those that are. Call it inside
 * `inWriteTransaction`.
 */
export function saveOccurrences(home: Home, changed: Occurrence[]): void {
  for (const { row, problemId, since, until, state: _, ...facts } of changed) {
    const set = {
      problemId,
      since: Math.floor(since),
      until: until && Math.floor(until),
      facts: JSON.stringify(facts),
    };
    openStore()
      .insert(occurrences)
      .values({ id: row, home: homeKey(home), ...set })
      .onConflictDoUpdate({ target: occurrences.id, set })
      .run();
  }
  const ofHome = eq(occurrences.home, homeKey(home));
  const grown = uniq(changed.flatMap(({ row, problemId }) => (row === undefined ? problemId : [])));
  for (const id of grown)
    pruneOldestOccurrences(and(ofHome, eq(occurrences.problemId, id)), MAX_STORED_OCCURRENCES.ofProblem);
  if (grown.length > 0) pruneOldestOccurrences(ofHome, MAX_STORED_OCCURRENCES.ofHome);
}

export function removeOccurrences(removed: Occurrence[]): void {
  const rows = removed.flatMap(({ row }) => row ?? []);
  openStore().delete(occurrences).where(inArray(occurrences.id, rows)).run();
}
