import { spawn } from "node:child_process";
import fs from "node:fs";
import type { Socket } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileVersion } from "@/lib/base/files";
import { readWalHeaderSalt } from "./wal";

const MAX_COPY_ATTEMPTS = 5;

interface LedgerCopy {
  file: string;
  /** `database` and `wal` are the `fileVersion` values that the two original files had when they were copied. */
  database: string;
  wal: string;
}

const copyByOriginalPath = new Map<string, LedgerCopy>();
let root: string | undefined;

/**
 * Creates a temporary folder that is removed when this process ends. An exit handler does not run if a signal kills the
 * process, so a background shell also removes the folder once its pipe from this process closes, even after SIGKILL.
 */
function createProcessTempFolder(): string {
  const folder = fs.mkdtempSync(path.join(tmpdir(), "hermit-console-copy-"));
  process.once("exit", () => fs.rmSync(folder, { recursive: true, force: true }));
  const sweeper = spawn("/bin/sh", ["-c", 'trap "" TERM; read -r _; command -p rm -rf -- "$0"', folder], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  sweeper.on("error", () => undefined).unref();
  (sweeper.stdin as Socket).unref();
  return folder;
}

/**
 * Returns the record of a ledger's private copy. Picks a new location if there is no copy yet, or if its file is gone,
 * as happens when the system clears old temporary files.
 */
function findOrCreateLedgerCopy(original: string): LedgerCopy {
  const known = copyByOriginalPath.get(original);
  if (known && fs.existsSync(known.file)) return known;
  if (!root || !fs.existsSync(root)) root = createProcessTempFolder();
  const copy = { file: path.join(fs.mkdtempSync(`${root}/`), "state.db"), database: "", wal: "" };
  if (known) fs.rmSync(path.dirname(known.file), { recursive: true, force: true });
  copyByOriginalPath.set(original, copy);
  return copy;
}

/**
 * Replaces `to` with a copy of `from`, or just deletes `to` if `from` does not exist. SQLite removes the `-wal` file
 * when Hermit closes the database, and the old copy of that file must then go too.
 */
function copyIfPresent(from: string, to: string): void {
  fs.rmSync(to, { force: true });
  if (fileVersion(from) !== "none") fs.copyFileSync(from, to, fs.constants.COPYFILE_FICLONE);
}

/**
 * Returns the path of a consistent private copy of a ledger, copying it again if the original has changed.
 * The copy is retried if the database file changed, or its write-ahead log (WAL) restarted, during copying. Appends to
 * the WAL are harmless: each is either copied as a whole commit, or fails its checksum and is ignored.
 * Do not call this while a connection to the ledger is open, because copying a file drops this process's locks on it.
 */
export function refreshPrivateCopy(original: string): string {
  const copy = findOrCreateLedgerCopy(original);
  const wal = `${original}-wal`;
  for (let tries = 0; tries < MAX_COPY_ATTEMPTS; tries++) {
    const before = { database: fileVersion(original), wal: fileVersion(wal) };
    if (copy.database === before.database && copy.wal === before.wal) return copy.file;
    const salt = readWalHeaderSalt(wal);
    const held = copy.database;
    copy.database = "";
    if (held !== before.database) copyIfPresent(original, copy.file);
    fs.rmSync(`${copy.file}-shm`, { force: true });
    copyIfPresent(wal, `${copy.file}-wal`);
    if (fileVersion(original) !== before.database || readWalHeaderSalt(wal) !== salt) continue;
    Object.assign(copy, before);
    return copy.file;
  }
  throw Object.assign(new Error("it kept changing while it was being copied; try again"), { code: "EAGAIN" });
}
