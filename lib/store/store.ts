// The console's own database: what cannot be rebuilt from a home.
import fs from "node:fs";
import path from "node:path";
import { type BetterSQLite3Database, drizzle } from "drizzle-orm/better-sqlite3";
import { migrate } from "drizzle-orm/better-sqlite3/migrator";
import { packageRoot } from "@/lib/package-root";
import { openSqlite } from "@/lib/sqlite";
import { Failure } from "@/lib/values/failure";
import { causeOf } from "@/lib/values/text";
import { consoleFolder, ensureFolder } from "./folder";

export type Store = BetterSQLite3Database;

export const storeFile = (): string => path.join(consoleFolder(), "console.db");

const stores = new Map<string, Store>();

function open(file: string, tries = 3): Store {
  ensureFolder();
  // SQLite gives its side files the mode of the database.
  fs.closeSync(fs.openSync(file, "a", 0o600));
  const client = openSqlite(file);
  try {
    client.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL");
    client.exec("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON");
    const store = drizzle(client);
    migrate(store, { migrationsFolder: path.join(packageRoot, "drizzle") });
    return store;
  } catch (error) {
    client.close();
    // Two commands that start together both try to migrate. The slower one then finds the work done.
    if (tries > 1) return open(file, tries - 1);
    throw new Failure("unreadable", "error.store", { path: file, cause: causeOf(error) });
  }
}

/** Opens the store, creating and migrating it on first use. */
export function openStore(): Store {
  const file = storeFile();
  const store = stores.get(file) ?? open(file);
  stores.set(file, store);
  return store;
}
