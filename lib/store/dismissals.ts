import { and, eq, sql } from "drizzle-orm";
import { resolveSymlinksIfPossible } from "@/lib/base/files";
import { valueOr } from "@/lib/base/source";
import type { Home } from "@/lib/hermit/homes";
import { readFromStore } from "./observations";
import { inWriteTransaction, prepareOncePerConnection, type Store, withStore } from "./store";
import { dismissals } from "./tables/dismissals";

/**
 * Returns a home's key in the store: its real path. A demo home is keyed by name, as its folder differs at each start.
 */
export const homeKey = (home: Home): string =>
  home.invented ? `demo ${home.name} ${home.language}` : resolveSymlinksIfPossible(home.path);

const dismissalsQuery = prepareOncePerConnection((store) =>
  store
    .select()
    .from(dismissals)
    .where(eq(dismissals.home, sql.placeholder("home")))
    .prepare(),
);

/**
 * Maps the key of each dismissed problem to its revision at the time, a value that changes when the problem gets new
 * evidence. Returns an empty map if the store cannot be read.
 */
export function readDismissals(home: Home): Map<string, string> {
  const rows = readFromStore(() => dismissalsQuery().all({ home: homeKey(home) }));
  return new Map(valueOr(rows, []).map(({ item, revision }) => [item, revision]));
}

/** Marks a problem as dismissed until new evidence changes its `revision`. A null `revision` undoes the dismissal. */
export function setDismissal(home: Home, item: string, revision: string | null): void {
  const folder = homeKey(home);
  const write = (store: Store): void => {
    store
      .delete(dismissals)
      .where(and(eq(dismissals.home, folder), eq(dismissals.item, item)))
      .run();
    if (revision !== null) store.insert(dismissals).values({ home: folder, item, revision }).run();
  };
  withStore(() => inWriteTransaction(write));
}
