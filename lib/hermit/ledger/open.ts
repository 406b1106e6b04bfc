import fs from "node:fs";
import { pathToFileURL } from "node:url";
import type { Database } from "better-sqlite3";
import { eq } from "drizzle-orm";
import { type BetterSQLite3Database, drizzle } from "drizzle-orm/better-sqlite3";
import { fileVersion, resolveSymlinksIfPossible, sourceFromFileError, statOrNull } from "@/lib/base/files";
import { type Source, valueOr } from "@/lib/base/source";
import { openSqlite } from "@/lib/base/sqlite";
import { errorCode, errorMessage } from "@/lib/base/text";
import { Failure } from "@/lib/i18n/failure";
import { answerFlaw } from "../answer-flaw";
import { assertHomeExists, type Home, hasNoRecentWrite, ledgerChangeStamp, ledgerFile } from "../homes";
import { LEDGER_PATH } from "../layout";
import { createSchemaCompatibilityViews, type LedgerGeneration } from "./generations";
import { refreshPrivateCopy } from "./private-copy";
import { kernelMeta } from "./tables";
import { readWalHeaderSalt } from "./wal";
import { hasLocalWriter, isOnSharedMount, isWrittenInContainer } from "./writer";

const LOCK_TIMEOUT_MS = 500;
const MAX_READ_ATTEMPTS = 4;

type Db = BetterSQLite3Database & { $client: Database };

export interface Ledger {
  home: Home;
  db: Db;
  generation: LedgerGeneration;
  access: LedgerAccessMode;
  /** The file that is open: the ledger, or its private copy. */
  file: string;
  /**
   * The value of `ledgerChangeStamp` just before this snapshot was opened, for use as a cache key. Null if the ledger was
   * written so recently that results must not be cached.
   */
  version: string | null;
}

/** How the ledger is read without changing, creating or removing a file in the home. */
export type LedgerAccessMode =
  /** Opens the original, sharing SQLite's `-shm` file read-only. Used when the `-wal` and `-shm` files both exist. */
  | "shared"
  /** Opens the original as immutable. Used when there is no `-wal` data, as a normal open would create extra files. */
  | "immutable"
  /**
   * Reads a private copy. Used when the `-wal` file has no `-shm` file, or when Hermit may run in a container or on
   * another machine, where SQLite's locks and shared memory do not reach.
   */
  | "copy";

/** Checks access without opening the file: closing a descriptor would drop this process's SQLite locks on the file. */
function checkReadable(file: string): Source<fs.Stats> {
  try {
    fs.accessSync(file, fs.constants.R_OK);
    const stats = fs.statSync(file);
    return stats.isFile() ? { state: "ok", value: stats } : { state: "unreadable", cause: "it is not a regular file" };
  } catch (error) {
    return sourceFromFileError(error);
  }
}

function chooseAccessMode(home: Home, file: string): LedgerAccessMode {
  if (home.copy || home.ledgerCopy || isWrittenInContainer(home)) return "copy";
  const wal = statOrNull(`${file}-wal`);
  if (!wal) return "immutable";
  if (checkReadable(`${file}-shm`).state === "ok" && !isOnSharedMount(file)) return "shared";
  return wal.size === 0 ? "immutable" : "copy";
}

const SQLITE_URI_QUERY_BY_ACCESS_MODE = { shared: "?readonly_shm=1", immutable: "?immutable=1", copy: "" };

function tryReadLedger<T>(
  home: Home,
  original: string,
  access: LedgerAccessMode,
  read: (ledger: Ledger) => T,
): Source<T> {
  const seen = ledgerChangeStamp(home);
  const version = hasNoRecentWrite(seen) ? seen : null;
  const file = access === "copy" ? (home.ledgerCopy ?? refreshPrivateCopy(original)) : original;
  const address = pathToFileURL(file).href + SQLITE_URI_QUERY_BY_ACCESS_MODE[access];
  const client = openSqlite(address, { readonly: true, timeout: LOCK_TIMEOUT_MS });
  try {
    client.exec("PRAGMA temp_store = MEMORY; PRAGMA cache_size = -4000; BEGIN");
    client.function("is_flawed", (answer: unknown) =>
      Number(typeof answer === "string" && answerFlaw(answer) !== null),
    );
    const generation = createSchemaCompatibilityViews(client, home.allowLostTables);
    if (generation.state !== "ok") return generation;
    const ledger = { home, db: drizzle(client), generation: generation.value, access, file, version };
    return { state: "ok", value: read(ledger) };
  } finally {
    client.close();
  }
}

/**
 * Matches the OS and SQLite error codes that point to a problem with the file. A bug in a query gives a different code,
 * such as SQLITE_ERROR.
 */
const FILE_ERROR_CODES =
  /^(E[A-Z]+$|SQLITE_(BUSY|CANTOPEN|CORRUPT|FULL|IOERR|LOCKED|NOTADB|PERM|PROTOCOL|READONLY|TOOBIG))/;

/**
 * The message of an error caused by the file, or null if it is a bug in this program. Drizzle may wrap SQLite's error.
 */
function fileErrorCause(error: unknown): string | null {
  const cause = errorMessage(error);
  if (FILE_ERROR_CODES.test(errorCode(error) ?? "") || cause === "unsupported file format") return cause;
  return error instanceof Error && error.cause ? fileErrorCause(error.cause) : null;
}

/**
 * Returns a string that changes when SQLite copies pages from the write-ahead log (WAL) into the database, or restarts
 * the WAL. It stays the same when a commit is only appended to the WAL.
 */
const walCheckpointChangeStamp = (file: string): string => `${fileVersion(file)} ${readWalHeaderSalt(`${file}-wal`)}`;

/**
 * Runs `read` on one snapshot and closes the connection. Nothing stays open between calls, so the console
 * never holds back Hermit's checkpoints, and a replaced ledger is simply read afresh. `read` may be retried.
 */
export function readLedger<T>(home: Home, read: (ledger: Ledger) => T): Source<T> {
  const file = resolveSymlinksIfPossible(ledgerFile(home));
  let overtaken = 0;
  for (let tries = 1; ; tries++) {
    const [version, checkpoint] = [ledgerChangeStamp(home), walCheckpointChangeStamp(file)];
    const [database, wal] = [checkReadable(file), checkReadable(`${file}-wal`)];
    if (database.state !== "ok") return database;
    if (wal.state === "unreadable") return { state: "unreadable", cause: `its -wal file: ${wal.cause}` };
    // Do not open a zero-length database, because SQLite would delete any `-wal` file beside it.
    if (database.value.size === 0) return { state: "empty" };
    const access = overtaken === MAX_READ_ATTEMPTS - 1 ? "copy" : chooseAccessMode(home, file);
    // If Hermit starts or recovers the database during the read, the result may be wrong. That changes the ledger's
    // files, so this check tells the loop to read again.
    const disturbed = (): boolean => tries < MAX_READ_ATTEMPTS && ledgerChangeStamp(home) !== version;
    // A Hermit inside a virtual machine cannot see the console's locks, so its checkpoint may overwrite pages that are
    // being read. This check detects such a checkpoint, so that the loop reads again.
    const wasOvertaken = (): boolean => {
      if (access !== "shared" || walCheckpointChangeStamp(file) === checkpoint || hasLocalWriter(home)) return false;
      overtaken++;
      return true;
    };
    try {
      const result = tryReadLedger(home, file, access, read);
      if (access === "immutable" ? !disturbed() : !wasOvertaken()) return result;
    } catch (error) {
      if (wasOvertaken()) continue;
      const cause = fileErrorCause(error);
      if (cause === null) throw error;
      const recovering =
        tries < MAX_READ_ATTEMPTS && /^SQLITE_(READONLY|PROTOCOL|CANTOPEN|BUSY_RECOVERY)/.test(errorCode(error) ?? "");
      if (!recovering && !disturbed()) return { state: "unreadable", cause };
    }
  }
}

/** Like `readLedger`, but throws if the ledger is unreadable or empty. Returns `fallback` if there is no ledger yet. */
export function readLedgerOrThrow<T, F>(home: Home, read: (ledger: Ledger) => T, fallback: F): T | F {
  assertHomeExists(home);
  const result = readLedger(home, read);
  if (result.state === "unreadable") {
    throw new Failure("unreadable", "source.unreadable", { file: LEDGER_PATH, cause: result.cause });
  }
  if (result.state === "empty") throw new Failure("unreadable", "source.ledgerEmpty", { file: LEDGER_PATH });
  return valueOr(result, fallback);
}

/** The `Home` to pass to worker threads, so that they share this thread's private copy of the ledger, if it has one. */
export const homeWithSharedLedgerCopy = ({ home, access, file }: Ledger): Home =>
  access === "copy" ? { ...home, ledgerCopy: file } : home;

/** Wraps `build` so that it runs once per ledger connection. Use it to reuse a prepared statement across many tasks. */
export function memoizePerLedger<T>(build: (db: Db, ledger: Ledger) => T): (ledger: Ledger) => T {
  const statements = new WeakMap<Ledger, T>();
  return (ledger) => {
    const statement = statements.get(ledger) ?? build(ledger.db, ledger);
    statements.set(ledger, statement);
    return statement;
  };
}

export function getSchemaVersion({ db }: Ledger): number | null {
  return Number(db.select().from(kernelMeta).where(eq(kernelMeta.key, "schema_version")).get()?.value) || null;
}
