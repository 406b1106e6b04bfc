import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileVersion } from "../source";

const TRIES = 5;

interface Copy {
  file: string;
  /** The versions of the original database and WAL that the copy holds. */
  database: string;
  wal: string;
}

const copies = new Map<string, Copy>();

function newCopy(original: string): Copy {
  const folder = fs.mkdtempSync(path.join(tmpdir(), "hermit-console-copy-"));
  if (copies.size === 0) {
    process.once("exit", () => {
      for (const { file } of copies.values()) fs.rmSync(path.dirname(file), { recursive: true, force: true });
    });
  }
  const copy = { file: path.join(folder, "state.db"), database: "", wal: "" };
  copies.set(original, copy);
  return copy;
}

/** Leaves nothing at `to` if the original is gone: a writer removes its WAL when it closes. */
function copyIfPresent(from: string, to: string): void {
  fs.rmSync(to, { force: true });
  if (fileVersion(from) !== "none") fs.copyFileSync(from, to, fs.constants.COPYFILE_FICLONE);
}

/** The salt in a WAL's header, which changes when the writer starts the file over. */
function walSalt(file: string): string {
  if (fileVersion(file) === "none") return "none";
  const header = Buffer.alloc(32);
  const descriptor = fs.openSync(file, "r");
  fs.readSync(descriptor, header, 0, header.length, 0);
  fs.closeSync(descriptor);
  return header.toString("hex");
}

/**
 * A consistent copy of a ledger in a private folder, refreshed when the original has changed.
 * The copy is consistent if the database stood still and the WAL was not started over meanwhile:
 * frames appended during the copy are either whole commits or fail their checksum.
 * Closing a copied file drops this process's SQLite locks on it, so no connection may be open.
 */
export function privateCopy(original: string): string {
  const copy = copies.get(original) ?? newCopy(original);
  const wal = `${original}-wal`;
  for (let tries = 0; tries < TRIES; tries++) {
    const before = { database: fileVersion(original), wal: fileVersion(wal) };
    if (copy.database === before.database && copy.wal === before.wal) return copy.file;
    const held = copy.database;
    copy.database = "";
    if (held !== before.database) copyIfPresent(original, copy.file);
    const salt = walSalt(wal);
    fs.rmSync(`${copy.file}-shm`, { force: true });
    copyIfPresent(wal, `${copy.file}-wal`);
    if (fileVersion(original) !== before.database || walSalt(wal) !== salt) continue;
    Object.assign(copy, before);
    return copy.file;
  }
  throw Object.assign(new Error("it kept changing while it was being copied; try again"), { code: "EAGAIN" });
}
