// Manages the folder that holds the search indexes. An index contains its home's text unredacted, so it is deleted once
// the home no longer exists.
import fs from "node:fs";
import path from "node:path";
import { listFolder, resolveSymlinksIfPossible } from "@/lib/base/files";
import { sha256 } from "@/lib/base/hash";
import { valueOr } from "@/lib/base/source";
import { errorCode } from "@/lib/base/text";
import { consoleFolder } from "@/lib/hermit/console-folder";
import { type Home, ledgerFile } from "@/lib/hermit/homes";

export const indexFolder = (): string => path.join(consoleFolder(), "index");

/** Returns the prefix shared by the names of all of a home's index files. */
export const indexFilePrefix = (home: Home): string => sha256(resolveSymlinksIfPossible(home.path)).slice(0, 16);

const fileStoringLedgerPath = (prefix: string): string => path.join(indexFolder(), `${prefix}.ledger`);

/**
 * Saves the path of the home's ledger in a file beside the index, so that the index can be removed if the ledger goes
 * away.
 */
export function recordLedgerPath(home: Home): void {
  const note = fileStoringLedgerPath(indexFilePrefix(home));
  if (!fs.existsSync(note))
    fs.writeFileSync(note, ledgerFile({ ...home, path: resolveSymlinksIfPossible(home.path) }), { mode: 0o600 });
}

/**
 * Whether the ledger from which an index was built no longer exists. Also true if the ledger's path was never saved. A
 * permission error gives false, since the ledger may still be there.
 */
function isIndexedLedgerMissing(prefix: string): boolean {
  try {
    fs.statSync(fs.readFileSync(fileStoringLedgerPath(prefix), "utf8"));
    return false;
  } catch (error) {
    return errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR";
  }
}

/** Removes the index of every home that has been deleted or moved, even of homes that this process does not use. */
export function removeOrphanedIndexes(): void {
  for (const name of valueOr(listFolder(indexFolder()), [])) {
    const prefix = /^([0-9a-f]{16})(?:-\w+\.db|\.ledger)/.exec(name)?.[1];
    try {
      if (prefix && isIndexedLedgerMissing(prefix)) fs.rmSync(path.join(indexFolder(), name), { force: true });
    } catch {
      // Ignore the error, so that a read-only index folder does not stop a diagnosis. The next command tries again.
    }
  }
}
