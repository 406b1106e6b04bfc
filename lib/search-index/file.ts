// The index of one home is one SQLite file. It is opened for each use, so deleting it is always safe.

import fs from "node:fs";
import path from "node:path";
import type { Database } from "better-sqlite3";
import { type BetterSQLite3Database, drizzle } from "drizzle-orm/better-sqlite3";
import { getTableConfig, type SQLiteColumn, type SQLiteTable } from "drizzle-orm/sqlite-core";
import { listFolder } from "@/lib/base/files";
import { sha256 } from "@/lib/base/hash";
import { workerFile } from "@/lib/base/package-root";
import { valueOr } from "@/lib/base/source";
import { openSqlite } from "@/lib/base/sqlite";
import { errorCode, errorMessage } from "@/lib/base/text";
import { ensureConsoleSubfolder } from "@/lib/hermit/console-folder";
import { assertHomeExists, type Home } from "@/lib/hermit/homes";
import { Failure } from "@/lib/i18n/failure";
import { indexFilePrefix, indexFolder, recordLedgerPath } from "./folder";
import {
  actions,
  artifactSpans,
  auditedCalls,
  bookmarks,
  documents,
  eventTimes,
  exposures,
  fileChanges,
  progress,
  recalls,
  subjects,
  timelineRows,
  unread,
} from "./tables";

export type Index = BetterSQLite3Database & { $client: Database };

function buildCreateTableStatements(table: SQLiteTable): string[] {
  const { name, columns, indexes } = getTableConfig(table);
  const typed = columns.map(
    (column) => `"${column.name}" ${column.getSQLType()}${column.primary ? " PRIMARY KEY" : ""}`,
  );
  return [
    `CREATE TABLE ${name} (${typed})`,
    ...indexes.map(
      ({ config }) =>
        `CREATE INDEX ${config.name} ON ${name} (${config.columns.map((column) => `"${(column as SQLiteColumn).name}"`)})`,
    ),
  ];
}

const INDEX_SCHEMA_SQL = [
  ...[
    progress,
    artifactSpans,
    eventTimes,
    bookmarks,
    subjects,
    documents,
    timelineRows,
    actions,
    auditedCalls,
    fileChanges,
    exposures,
    recalls,
    unread,
  ].flatMap(buildCreateTableStatements),
  // A full-text index from each three-character sequence to the documents that contain it. The text is already
  // case-folded.
  `CREATE VIRTUAL TABLE trigrams USING fts5(
    folded, content='', contentless_delete=1, detail=none, tokenize='trigram case_sensitive 1')`,
].join(";\n");

/**
 * Hashes the console's installed code. The hash goes into the index's file name, because a different build may produce
 * different rows. It is enough to hash the bundle of the index-building worker, since that bundle imports all other
 * code by file names that contain content hashes.
 */
const hashInstalledBuild = (): string => sha256(fs.readFileSync(workerFile("index-builder"), "utf8")).slice(0, 8);
const BUILD_HASH = hashInstalledBuild();

/**
 * Whether the console was upgraded or rebuilt since this process started. If so, a newly started indexing process would
 * write to a different index file than the one that this process reads.
 */
export const hasInstalledBuildChanged = (): boolean =>
  !fs.existsSync(workerFile("index-builder")) || hashInstalledBuild() !== BUILD_HASH;

export const indexFile = (home: Home): string => path.join(indexFolder(), `${indexFilePrefix(home)}-${BUILD_HASH}.db`);

export function deleteIndexesFromOtherBuilds(home: Home): void {
  const { dir, base } = path.parse(indexFile(home));
  for (const name of valueOr(listFolder(dir), [])) {
    if (name.startsWith(`${indexFilePrefix(home)}-`) && !name.startsWith(base))
      fs.rmSync(path.join(dir, name), { force: true });
  }
}

export function discardIndex(home: Home): void {
  for (const suffix of ["-wal", "-shm", ""]) fs.rmSync(indexFile(home) + suffix, { force: true });
}

function ensureSchema(client: Database): void {
  const isNew = (): boolean => client.pragma("user_version", { simple: true }) === 0;
  if (!isNew()) return;
  client.pragma("journal_mode = WAL");
  client.transaction(() => isNew() && client.exec(`${INDEX_SCHEMA_SQL}; PRAGMA user_version = 1`)).immediate();
}

/** The SQLite errors that mean the index is damaged, or was deleted by another process while open. */
const UNUSABLE_INDEX_ERROR = /^SQLITE_(CORRUPT|NOTADB|READONLY_DBMOVED|IOERR_(SHORT_READ|FSTAT|DELETE_NOENT))/;

/**
 * The open indexes, by path. Nested `withIndex` calls share a connection, since opening is slower than most queries.
 */
const openIndexes = new Map<string, Index>();

/**
 * Opens the home's index and passes it to `use`. If the index turns out to be damaged or deleted, it is discarded, and
 * `use` is called again with a new, empty index.
 */
export function withIndex<T>(home: Home, use: (index: Index) => T): T {
  const file = indexFile(home);
  const shared = openIndexes.get(file);
  if (shared) return use(shared);
  assertHomeExists(home);
  for (let tries = 1; ; tries++) {
    ensureConsoleSubfolder("index");
    try {
      recordLedgerPath(home);
      // Create the file as owner-only first. SQLite gives its `-wal` and `-shm` files the same permissions.
      if (!fs.existsSync(file)) fs.writeFileSync(file, "", { flag: "a", mode: 0o600 });
      const client = openSqlite(file);
      try {
        ensureSchema(client);
        // Keep SQLite's page cache small (about 1 MB). A search reads most database pages only once, and reusing a
        // small cache is faster than allocating memory for a large one.
        client.exec("PRAGMA synchronous = NORMAL; PRAGMA temp_store = MEMORY; PRAGMA cache_size = -1000");
        const index = drizzle(client);
        openIndexes.set(file, index);
        return use(index);
      } finally {
        openIndexes.delete(file);
        client.close();
      }
    } catch (thrown) {
      const error = thrown instanceof Error && errorCode(thrown.cause) ? thrown.cause : thrown;
      const code = errorCode(error);
      if (!code) throw error;
      if (tries === 3) throw new Failure("unreadable", "error.store", { path: file, cause: errorMessage(error) });
      if (UNUSABLE_INDEX_ERROR.test(code)) discardIndex(home);
    }
  }
}
