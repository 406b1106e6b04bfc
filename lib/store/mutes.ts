import { desc, inArray } from "drizzle-orm";
import { valueOr } from "@/lib/base/source";
import type { Home } from "@/lib/hermit/homes";
import { homeKey } from "./dismissals";
import { readFromStore } from "./observations";
import { inWriteTransaction, prepareOncePerConnection, type Store, withStore } from "./store";
import { mutes } from "./tables/notices";

const ALL_HOMES_KEY = "*";

export interface Mute {
  /** The real path of the muted home. Null if the mute applies to every home. */
  home: string | null;
  until: number;
}

const mutesCoveringHomesSql = (homes: Home[] | null) =>
  homes ? inArray(mutes.home, [ALL_HOMES_KEY, ...homes.map(homeKey)]) : undefined;

const mutesQuery = prepareOncePerConnection((store) => store.select().from(mutes).orderBy(desc(mutes.until)).prepare());

/**
 * Lists the notice mutes in force for these homes, or for all homes if `homes` is null. The mute that ends last comes
 * first. Returns an empty list if the store cannot be read.
 */
export function readMutes(homes: Home[] | null, now: number): Mute[] {
  const rows = readFromStore(() => mutesQuery().all());
  return valueOr(rows, [])
    .map(({ home, until }) => ({ home: home === ALL_HOMES_KEY ? null : home, until }))
    .filter(({ home, until }) => until > now && (!homes || home === null || homes.map(homeKey).includes(home)));
}

/**
 * Mutes notices for these homes until a time. This replaces each home's earlier mute, but leaves any mute that applies
 * to all homes. If `homes` is null, it mutes all homes and replaces every earlier mute.
 */
export function setMute(homes: Home[] | null, until: number): void {
  const keys = homes?.map(homeKey) ?? [ALL_HOMES_KEY];
  const write = (store: Store): void => {
    store
      .delete(mutes)
      .where(homes ? inArray(mutes.home, keys) : undefined)
      .run();
    store
      .insert(mutes)
      .values(keys.map((home) => ({ home, until })))
      .run();
  };
  withStore(() => inWriteTransaction(write));
}

/** Removes every mute that covers these homes, including an all-homes mute. */
export function endMutes(homes: Home[] | null): void {
  withStore((store) => store.delete(mutes).where(mutesCoveringHomesSql(homes)).run());
}
