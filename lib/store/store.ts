// The console's own database. It stores the data that cannot be rebuilt from a home.
import fs from "node:fs";
import path from "node:path";
import type { Database } from "better-sqlite3";
import { sql } from "drizzle-orm";
import { type BetterSQLite3Database, drizzle } from "drizzle-orm/better-sqlite3";
import { migrate } from "drizzle-orm/better-sqlite3/migrator";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { SECOND } from "@/lib/base/durations";
import { statOrNull } from "@/lib/base/files";
import { packageRoot } from "@/lib/base/package-root";
import { openSqlite } from "@/lib/base/sqlite";
import { errorCode, errorMessage } from "@/lib/base/text";
import { consoleFolder, ensureConsoleSubfolder } from "@/lib/hermit/console-folder";
import { Failure } from "@/lib/i18n/failure";

export type Store = BetterSQLite3Database;

export const storeFile = (): string => path.join(consoleFolder(), "console.db");

const openStoresByFile = new Map<string, { store: Store; client: Database; identity: string | null }>();

/** How long, in milliseconds, a write waits for another program's lock. The wait blocks this whole process. */
let lockWait = 5 * SECOND;

/** Shortens the wait for locks. The server calls this, because a waiting write blocks every page. */
export function shortenLockTimeout(): void {
  lockWait = SECOND / 2;
}

const MIGRATION_OPTIONS = { migrationsFolder: path.join(packageRoot, "drizzle") };

/** Whether a later release has migrated this store. Drizzle does not check, and would treat it as up to date. */
function isFromNewerRelease(client: Database): boolean {
  if (!client.prepare("SELECT 1 FROM sqlite_master WHERE name = '__drizzle_migrations'").get()) return false;
  const known = Math.max(...readMigrationFiles(MIGRATION_OPTIONS).map(({ folderMillis }) => folderMillis));
  return client.prepare("SELECT 1 FROM __drizzle_migrations WHERE created_at > ?").get(known) !== undefined;
}

function openAndMigrateStore(file: string, tries = 3): { store: Store; client: Database } {
  ensureConsoleSubfolder();
  let client: Database | undefined;
  try {
    // Create the file as owner-only first. SQLite gives its `-wal` and `-shm` files the same permissions.
    if (!fs.existsSync(file)) fs.appendFileSync(file, "", { mode: 0o600 });
    client = openSqlite(file);
    if (isFromNewerRelease(client)) throw new Failure("unreadable", "incidents.error.newerStore", { path: file });
    client.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL");
    client.exec("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON");
    const store = drizzle(client);
    migrate(store, MIGRATION_OPTIONS);
    client.pragma(`busy_timeout = ${lockWait}`);
    return { store, client };
  } catch (error) {
    client?.close();
    if (error instanceof Failure) throw error;
    // Two commands that start together both try to migrate. The slower one then finds the work done.
    if (tries > 1) return openAndMigrateStore(file, tries - 1);
    throw new Failure("unreadable", "error.store", { path: file, cause: errorMessage(error) });
  }
}

function fileIdentity(file: string): string | null {
  const stat = statOrNull(file);
  return stat && `${stat.dev} ${stat.ino}`;
}

/**
 * Opens the store, creating and migrating it on first use. If its file has been removed or replaced, it is opened anew:
 * SQLite would go on writing to the old one, and all of that would be lost on exit.
 */
export function openStore(): Store {
  const file = storeFile();
  const held = openStoresByFile.get(file);
  if (held && (held.client.inTransaction || held.identity === fileIdentity(file))) return held.store;
  held?.client.close();
  openStoresByFile.delete(file);
  const opened = openAndMigrateStore(file);
  openStoresByFile.set(file, { ...opened, identity: fileIdentity(file) });
  return opened.store;
}

/**
 * Returns a getter for a prepared query, which calls `prepare` only once per database connection. Use it for queries
 * that run on every page load or every check by the monitor.
 */
export function prepareOncePerConnection<T>(prepare: (store: Store) => T): () => T {
  const queries = new WeakMap<Store, T>();
  return () => {
    const store = openStore();
    const query = queries.get(store) ?? prepare(store);
    queries.set(store, query);
    return query;
  };
}

const isLockError = (error: unknown): boolean => errorCode(error)?.startsWith("SQLITE_BUSY") ?? false;

/**
 * Runs `write` in a transaction that locks out other writers. After a lock timeout, later writes fail at once instead
 * of waiting, until one of these transactions succeeds.
 */
export function inWriteTransaction<T>(write: (store: Store) => T): T {
  const store = openStore();
  const waitFor = (length: number): unknown => store.get(sql.raw(`PRAGMA busy_timeout = ${length}`));
  try {
    const written = store.transaction(() => write(store), { behavior: "immediate" });
    waitFor(lockWait);
    return written;
  } catch (error) {
    if (isLockError(error)) waitFor(0);
    throw error;
  }
}

export const isStoreFailure = (error: unknown): error is Failure =>
  error instanceof Failure &&
  ["incidents.error.store", "incidents.error.lockedStore", "incidents.error.newerStore"].includes(error.key);

/**
 * Runs `job` on the store. If the store is damaged, full, locked or read-only, it throws a `Failure` that tells the
 * user what to do.
 */
export function withStore<T>(job: (store: Store) => T): T {
  try {
    return job(openStore());
  } catch (error) {
    const root = (error as Error).cause ?? error;
    if (isLockError(root)) throw new Failure("unreadable", "incidents.error.lockedStore", { path: storeFile() });
    const isOpening = error instanceof Failure && error.key === "error.store";
    if (!isOpening && !errorCode(root)?.startsWith("SQLITE_")) throw error;
    const cause = isOpening ? String(error.params.cause) : errorMessage(root);
    throw new Failure("unreadable", "incidents.error.store", { path: storeFile(), cause });
  }
}
