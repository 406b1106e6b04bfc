// Saves and loads incidents in the console's database. Each change is one transaction on one row, so killing the
// console never leaves an incident half written.

import { randomBytes } from "node:crypto";
import fs from "node:fs";
import { and, desc, eq, lt, sql } from "drizzle-orm";
import { type Page, toPage } from "@/lib/base/collections";
import { resolveSymlinksIfPossible } from "@/lib/base/files";
import { sha256 } from "@/lib/base/hash";
import { valueOr } from "@/lib/base/source";
import { oneLine } from "@/lib/base/text";
import { realPathAllowingMissing } from "@/lib/hermit/console-folder";
import type { Home } from "@/lib/hermit/homes";
import { Failure } from "@/lib/i18n/failure";
import { createTranslator, type Translator } from "@/lib/i18n/translator";
import { readFromStore } from "@/lib/store/observations";
import { inWriteTransaction, openStore, storeFile, withStore } from "@/lib/store/store";
import { incidents, shareLinks } from "@/lib/store/tables/incidents";
import type { Incident } from "./format/incident";
import { migrateHeading } from "./format/migrate";
import { type IncidentHeading, toListHeading } from "./heading";
import { translateStoredPhrase } from "./in-language";
import { fromJson, toJson } from "./json";
import { activeShareLinkCondition } from "./links";
import { DEFAULT_SHARING, type SharingSettings, sharingSettingsSchema } from "./sharing";
import type { IncidentProblemReference } from "./tracking";

const INCIDENTS_PER_PAGE = 50;
/** How many automatic incidents each home keeps, and for how long. */
export const AUTOMATIC_INCIDENT_RETENTION = { count: 50, days: 30 };

export interface StoredIncident {
  id: string;
  /** The real path of the home that the incident was captured from. Null if it came from no home on this machine. */
  home: string | null;
  automatic: boolean;
  sharing: SharingSettings;
  incident: Incident;
}

/** An incident that is linked to a problem in its home's history, so the console can tell when that problem ends. */
export interface IncidentLinkedToProblem extends Pick<IncidentHeading, "since" | "until"> {
  id: string;
  tracking: IncidentProblemReference;
}

export interface IncidentListEntry extends Omit<IncidentHeading, "headline" | "problem" | "imported" | "tracking"> {
  id: string;
  headline: string;
  problem: string | null;
  imported: boolean;
  automatic: boolean;
  openLinks: number;
}

const toStoredColumns = ({ incident, sharing }: Pick<StoredIncident, "incident" | "sharing">) => ({
  heading: JSON.stringify(toListHeading(incident)),
  sharing: JSON.stringify(sharing),
  document: toJson(incident),
});

/** Stores an incident that has been redacted, and returns its id. */
export function saveIncident(incident: Incident, home: string | null = null, sharing = DEFAULT_SHARING): string {
  const id = `incident_${randomBytes(6).toString("hex")}`;
  const row = { id, savedAt: Date.now(), home, ...toStoredColumns({ incident, sharing }) };
  withStore((store) => store.insert(incidents).values(row).run());
  return id;
}

/**
 * Returns the id of a stored incident that was imported from the same file as the given incident, or null if none was.
 */
export function findImportedIncidentId({ imported }: Incident): string | null {
  const isSame = sql`json_extract(${incidents.heading}, '$.imported') = ${imported}`;
  return withStore((store) => store.select({ id: incidents.id }).from(incidents).where(isSame).get())?.id ?? null;
}

export function listIncidentsLinkedToProblems(home: Home, which: "open" | "all"): IncidentLinkedToProblem[] {
  const isOpen = which === "open" ? sql`json_extract(${incidents.heading}, '$.until') IS NULL` : undefined;
  const folder = resolveSymlinksIfPossible(home.path);
  const rows = readFromStore(() =>
    openStore()
      .select({ id: incidents.id, heading: incidents.heading })
      .from(incidents)
      .where(and(eq(incidents.home, folder), isOpen))
      .all(),
  );
  return valueOr(rows, []).flatMap(({ id, heading }) => {
    const { tracking, since, until } = migrateHeading(heading, folder);
    return tracking ? { id, tracking, since, until } : [];
  });
}

export function getIncident(id: string): StoredIncident {
  const row = openStore().select().from(incidents).where(eq(incidents.id, id)).get();
  if (!row) throw new Failure("not-found", "error.notFound", { id });
  return {
    id,
    home: row.home,
    automatic: row.automatic,
    sharing: sharingSettingsSchema.parse(JSON.parse(row.sharing)),
    incident: fromJson(row.document, row.home),
  };
}

/**
 * Finds the home that an incident was captured from. If that home is not in `homes`, returns a `Home` with the stored
 * path and an empty name. Returns null if the incident came from no home on this machine.
 */
export const findIncidentHome = ({ home: path }: StoredIncident, homes: Home[]): Home | null =>
  path === null
    ? null
    : (homes.find((served) => resolveSymlinksIfPossible(served.path) === path) ?? { name: "", path });

/**
 * Whether the home at `path` has a stored incident, or any incident has an active share link. If so, the console should
 * still serve the home even after its folder is deleted.
 */
export function hasIncidentOrActiveLink(path: string): boolean {
  if (!fs.existsSync(storeFile())) return false;
  const kept = openStore()
    .select({ id: incidents.id })
    .from(incidents)
    .where(eq(incidents.home, realPathAllowingMissing(path)));
  return Boolean(kept.get() ?? openStore().select().from(shareLinks).where(activeShareLinkCondition(Date.now())).get());
}

/** Clears an incident's `automatic` flag, so that it is not deleted along with old automatic incidents. */
export function exemptFromPruning(id: string): void {
  const prunable = and(eq(incidents.id, id), eq(incidents.automatic, true));
  // Write only if needed, because a share link must still work while another program holds the store's write lock.
  if (!openStore().select({ id: incidents.id }).from(incidents).where(prunable).get()) return;
  withStore((store) => store.update(incidents).set({ automatic: false }).where(prunable).run());
}

/** Returns the lists of masked secrets, merged, of all stored incidents that were captured at exactly `capturedAt`. */
export function findMasksByCaptureTime(capturedAt: number): Incident["masked"] {
  const rows = withStore((store) =>
    store
      .select({ masked: sql<string>`json_extract(${incidents.document}, '$.masked')` })
      .from(incidents)
      .where(sql`json_extract(${incidents.heading}, '$.capturedAt') = ${capturedAt}`)
      .orderBy(desc(sql`rowid`))
      .all(),
  );
  return rows.flatMap(({ masked }) => JSON.parse(masked));
}

/** Hashes a stored incident and its sharing settings, so callers can detect a change, even one by another process. */
export function readIncidentVersion(id: string): string {
  const row = openStore().select().from(incidents).where(eq(incidents.id, id)).get();
  return row ? sha256(`${row.sharing} ${row.document}`) : "";
}

/** Lists one page of incidents, most recently saved first. It does not create the database if there is none. */
export function listIncidents(
  now: number,
  before?: number,
  t: Translator = createTranslator("en", "UTC"),
): Page<IncidentListEntry> {
  if (!fs.existsSync(storeFile())) return { rows: [], next: null };
  const store = openStore();
  const row = sql<number>`${incidents}.rowid`;
  const openLinks = store.$count(
    shareLinks,
    and(eq(shareLinks.incidentId, incidents.id), activeShareLinkCondition(now)),
  );
  const fetched = store
    .select({
      row,
      id: incidents.id,
      home: incidents.home,
      heading: incidents.heading,
      automatic: incidents.automatic,
      openLinks,
    })
    .from(incidents)
    .where(before === undefined ? undefined : lt(row, before))
    .orderBy(desc(row))
    .limit(INCIDENTS_PER_PAGE + 1)
    .all();
  const page = toPage(fetched, INCIDENTS_PER_PAGE, (listed) => listed.row);
  const brief = (phrase: IncidentHeading["headline"]): string => oneLine(translateStoredPhrase(phrase, t), 300);
  return {
    ...page,
    rows: page.rows.map(({ id, home, heading, automatic, openLinks }) => {
      const { headline, problem, imported, tracking: _, ...rest } = migrateHeading(heading, home);
      const worded = { headline: brief(headline), problem: problem && brief(problem) };
      return { id, ...rest, ...worded, imported: imported !== null, automatic, openLinks };
    }),
  };
}

/** Empties the write-ahead log, where text that was just masked or deleted would otherwise remain. */
const truncateWal = (): void => void openStore().get(sql`PRAGMA wal_checkpoint(TRUNCATE)`);

/**
 * Applies `change` to the incident inside one transaction, so that no concurrent change is lost. A change by the owner
 * also clears the `automatic` flag, so that the incident is no longer deleted when it gets old.
 */
export function changeIncident<T extends Partial<Pick<StoredIncident, "incident" | "sharing">>>(
  id: string,
  change: (kept: StoredIncident) => T,
  by: "by the owner" | "by the console" = "by the owner",
): T {
  const write = (): T => {
    const kept = getIncident(id);
    const changed = change(kept);
    openStore()
      .update(incidents)
      .set({ ...toStoredColumns({ ...kept, ...changed }), automatic: kept.automatic && by === "by the console" })
      .where(eq(incidents.id, id))
      .run();
    return changed;
  };
  const changed = withStore(() => inWriteTransaction(write));
  if (by === "by the owner") truncateWal();
  return changed;
}

/** Deletes an incident and its share links. */
export function deleteIncident(id: string): void {
  const { changes } = withStore((store) => store.delete(incidents).where(eq(incidents.id, id)).run());
  if (changes === 0) throw new Failure("not-found", "error.notFound", { id });
  truncateWal();
}
