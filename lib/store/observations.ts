import fs from "node:fs";
import { and, desc, eq, gte, lte, max, type SQL } from "drizzle-orm";
import { uniq } from "es-toolkit";
import type { MonitoringHistory, Observation } from "@/lib/base/observations";
import type { Source } from "@/lib/base/source";
import { errorMessage } from "@/lib/base/text";
import type { Home } from "@/lib/hermit/homes";
import { SERVICE_KEY_PLACEHOLDERS, serviceFilterSql, serviceKey } from "./service-key";
import { inWriteTransaction, openStore, prepareOncePerConnection, storeFile } from "./store";
import { observations, watchSpans } from "./tables/observations";

/**
 * The most rows stored for one service. The limit applies separately to the periods in which the console watched the
 * service, and to each kind of observed change (process, status, socket or verdict). Frequent verdict changes therefore
 * cannot evict the record of a killed process.
 */
export const MAX_STORED_OBSERVATIONS = 500;

type ObservationOrWatchSpanTable = typeof observations | typeof watchSpans;

/** Runs a read on the store and wraps the result in a `Source`. It does not create a store that is absent. */
export function readFromStore<T>(read: () => T): Source<T> {
  if (!fs.existsSync(storeFile())) return { state: "absent" };
  try {
    return { state: "ok", value: read() };
  } catch (error) {
    return { state: "unreadable", cause: errorMessage(error) };
  }
}

const observationsQuery = prepareOncePerConnection((store) => {
  const { id, at, since, subject, value, pid } = observations;
  return store
    .select({ id, at, since, subject, value, pid })
    .from(observations)
    .where(serviceFilterSql(observations, SERVICE_KEY_PLACEHOLDERS))
    .orderBy(id)
    .prepare();
});

/** Lists the changes that the monitor observed in a service, such as its process dying, oldest first. */
export const getObservations = (home: Home, adapter: string): Observation[] =>
  observationsQuery().all(serviceKey(home, adapter));

const watchSpansQuery = prepareOncePerConnection((store) =>
  store
    .select({ from: watchSpans.from, to: watchSpans.to })
    .from(watchSpans)
    .where(serviceFilterSql(watchSpans, SERVICE_KEY_PLACEHOLDERS))
    .orderBy(watchSpans.from)
    .prepare(),
);

/** Reads the changes that the monitor observed in a service, and the periods during which it was watching. */
export const readObservationsAndWatchPeriods = (home: Home, adapter: string): Source<MonitoringHistory> =>
  readFromStore(() => ({
    observations: getObservations(home, adapter),
    spans: watchSpansQuery().all(serviceKey(home, adapter)),
  }));

/**
 * Reads the id of the newest change that the monitor observed in a service, or 0 if there is none. The id never
 * decreases.
 */
export const readNewestObservationId = (home: Home, adapter: string): Source<number> =>
  readFromStore(() => {
    const newest = openStore()
      .select({ id: max(observations.id) })
      .from(observations);
    return newest.where(serviceFilterSql(observations, serviceKey(home, adapter))).get()?.id ?? 0;
  });

function pruneOldestRows(table: ObservationOrWatchSpanTable, among: SQL | undefined): void {
  const store = openStore();
  const newest = store.select({ id: table.id }).from(table).where(among).orderBy(desc(table.id));
  const surplus = newest.limit(1).offset(MAX_STORED_OBSERVATIONS).get();
  if (surplus)
    store
      .delete(table)
      .where(and(among, lte(table.id, surplus.id)))
      .run();
}

export function addObservations(home: Home, adapter: string, seen: Omit<Observation, "id">[]): void {
  if (seen.length === 0) return;
  const rows = seen.map((observation) => ({ ...observation, ...serviceKey(home, adapter) }));
  openStore().insert(observations).values(rows).run();
  for (const subject of uniq(seen.map(({ subject }) => subject))) {
    pruneOldestRows(
      observations,
      and(serviceFilterSql(observations, serviceKey(home, adapter)), eq(observations.subject, subject)),
    );
  }
}

/** Records a period in which the console watched a service, merging it with any stored period that it touches. */
export function recordWatchedPeriod(
  home: Home,
  adapter: string,
  { from, to }: MonitoringHistory["spans"][number],
): void {
  const own = serviceFilterSql(watchSpans, serviceKey(home, adapter));
  inWriteTransaction(() => {
    const touching = and(own, gte(watchSpans.to, from), lte(watchSpans.from, to));
    const parts = [{ from, to }, ...openStore().delete(watchSpans).where(touching).returning().all()];
    const whole = { from: Math.min(...parts.map(({ from }) => from)), to: Math.max(...parts.map(({ to }) => to)) };
    openStore()
      .insert(watchSpans)
      .values({ ...whole, ...serviceKey(home, adapter) })
      .run();
    pruneOldestRows(watchSpans, own);
  });
}
