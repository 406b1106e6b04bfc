import { isDeepStrictEqual } from "node:util";
import { and, lt } from "drizzle-orm";
import { valueOr } from "@/lib/base/source";
import type { RecordedSettings, ServiceStart } from "@/lib/diagnosis/changes/settings";
import type { Home } from "@/lib/hermit/homes";
import { readFromStore } from "./observations";
import { SERVICE_KEY_PLACEHOLDERS, serviceFilterSql, serviceKey } from "./service-key";
import { inWriteTransaction, prepareOncePerConnection } from "./store";
import { runSettings } from "./tables/history";

/**
 * The most versions of a service's settings to store. A restart with unchanged settings reuses the latest version, so
 * repeated restarts do not evict older versions.
 */
export const MAX_STORED_RUN_SETTINGS = 50;

const settingsQuery = prepareOncePerConnection((store) =>
  store
    .select()
    .from(runSettings)
    .where(serviceFilterSql(runSettings, SERVICE_KEY_PLACEHOLDERS))
    .orderBy(runSettings.at)
    .prepare(),
);

const getSettings = (home: Home, adapter: string): RecordedSettings[] =>
  settingsQuery()
    .all(serviceKey(home, adapter))
    .map(({ at, lastAt, settings }) => ({ at, lastAt, settings: JSON.parse(settings) }));

/** Lists the settings that a service has started with, oldest first. Empty if the store cannot be read. */
export const readRecordedSettings = (home: Home, adapter: string): RecordedSettings[] =>
  valueOr(
    readFromStore(() => getSettings(home, adapter)),
    [],
  );

/** Stores the settings with which a service last started. It writes nothing if that start is already recorded. */
export function recordSettings(home: Home, adapter: string, { at, values, lists, files }: ServiceStart): void {
  const settings = { values, lists, files };
  const known = getSettings(home, adapter);
  const last = known.at(-1);
  const isSame = last !== undefined && isDeepStrictEqual(last.settings, settings);
  if (last && (at < last.lastAt || (isSame && at === last.lastAt))) return;
  const set = { lastAt: at, settings: JSON.stringify(settings) };
  const row = { ...serviceKey(home, adapter), at: isSame ? last.at : at, ...set };
  const oldestKept = known.at(1 - MAX_STORED_RUN_SETTINGS)?.at ?? 0;
  inWriteTransaction((store) => {
    const target = [runSettings.home, runSettings.adapter, runSettings.at];
    store.insert(runSettings).values(row).onConflictDoUpdate({ target, set }).run();
    store
      .delete(runSettings)
      .where(and(serviceFilterSql(runSettings, serviceKey(home, adapter)), lt(runSettings.at, oldestKept)))
      .run();
  });
}
