import { spawn } from "node:child_process";
import fs from "node:fs";
import type { Socket } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileVersion } from "@/lib/base/files";
import { walSalt } from "./wal";

const MAX_COPY_ATTEMPTS = 5;

interface LedgerCopy {
  file: string;
  /** The versions of the original database and WAL that the copy holds. */
  database: string;
  wal: string;
}

const copyByOriginalPath = new Map<string, LedgerCopy>();
let root: string | undefined;

/**
 * Creates a temporary folder that is removed when this process ends. Signals skip exit handlers, so a shell also waits
 * for a pipe from this process to close, which happens even after SIGKILL.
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
 * Finds or allocates a ledger's copy. It checks that the file exists, since the system may clear old temporary files.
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

/** Leaves nothing at `to` if the original is gone: a writer removes its WAL when it closes. */
function copyIfPresent(from: string, to: string): void {
  fs.rmSync(to, { force: true });
  if (fileVersion(from) !== "none") fs.copyFileSync(from, to, fs.constants.COPYFILE_FICLONE);
}

/**
 * A consistent copy of a ledger in a private folder, refreshed when the original has changed.
 * The copy is consistent if the database stood still and the WAL was not started over meanwhile:
 * frames appended during the copy are either whole commits or fail their checksum.
 * Closing a copied file drops this process's SQLite locks on it, so no connection may be open.
 */
export function refreshPrivateCopy(original: string): string {
  const copy = findOrCreateLedgerCopy(original);
  const wal = `${original}-wal`;
  for (let tries = 0; tries < MAX_COPY_ATTEMPTS; tries++) {
    const before = { database: fileVersion(original), wal: fileVersion(wal) };
    if (copy.database === before.database && copy.wal === before.wal) return copy.file;
    const salt = walSalt(wal);
    const held = copy.database;
    copy.database = "";
    if (held !== before.database) copyIfPresent(original, copy.file);
    fs.rmSync(`${copy.file}-shm`, { force: true });
    copyIfPresent(wal, `${copy.file}-wal`);
    if (fileVersion(original) !== before.database || walSalt(wal) !== salt) continue;
    Object.assign(copy, before);
    return copy.file;
  }
  throw Object.assign(new Error("it kept changing while it was being copied; try again"), { code: "EAGAIN" });
}
