// Caches the result of scanning each long log on disk, in the console's folder, so that the next console process reads
// only the new bytes. The cache can always be rebuilt, so errors here are ignored and never stop a diagnosis.
import fs from "node:fs";
import path from "node:path";
import { listFolder, readBytes, resolveSymlinksIfPossible } from "@/lib/base/files";
import { sha256 } from "@/lib/base/hash";
import { packageRoot } from "@/lib/base/package-root";
import { valueOr } from "@/lib/base/source";
import { consoleFolder, isInsideFolder } from "../console-folder";
import { parseRotatedFileName } from "./rotation";

/** Each log has a folder of saved scans. The file with this name in it holds the log's path. */
const LOG_PATH_FILE_NAME = "path";

const scansFolder = (): string => path.join(consoleFolder(), "log-scans");

/**
 * Reads an id for this build of the console. A scan saved by another build is not used, since that build may recognise
 * different log lines.
 */
const readConsoleBuildId = (): string =>
  valueOr(readBytes(path.join(packageRoot, "dist", "hermit-console.stamp"), 200), null)?.bytes.toString() ?? "";

const checksumWithBuildId = (json: string): string => sha256(readConsoleBuildId() + json);

function tryOrUndefined<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export interface SavedScans<T> {
  load(id: string): T | undefined;
  save(id: string, value: T): void;
  /** Removes the scans of files that are no longer a part of the log. */
  keepOnly(ids: string[]): void;
}

/** Opens the on-disk cache of scans for one log. Entries are keyed by the file's inode, which survives rotation. */
export function openSavedScans<T>(home: string, log: string): SavedScans<T> {
  const logPath = path.join(resolveSymlinksIfPossible(home), "logs", log);
  const folder = path.join(scansFolder(), sha256(logPath).slice(0, 16));
  function load(id: string): T | undefined {
    const [sum, json = ""] = fs.readFileSync(path.join(folder, id), "utf8").split("\n");
    return sum === checksumWithBuildId(json) ? JSON.parse(json) : undefined;
  }
  function write(name: string, text: string): void {
    const unfinished = path.join(folder, `${name}.${process.pid}`);
    fs.writeFileSync(unfinished, text, { mode: 0o600 });
    fs.renameSync(unfinished, path.join(folder, name));
  }
  function save(id: string, value: T): void {
    if (isInsideFolder(folder, home)) return;
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    const json = JSON.stringify(value);
    write(LOG_PATH_FILE_NAME, logPath);
    write(id, `${checksumWithBuildId(json)}\n${json}`);
  }
  function keepOnly(ids: string[]): void {
    const stale = valueOr(listFolder(folder), []).filter((name) => name !== LOG_PATH_FILE_NAME && !ids.includes(name));
    for (const name of stale) fs.rmSync(path.join(folder, name), { force: true });
  }
  return {
    load: (id) => tryOrUndefined(() => load(id)),
    save: (id, value) => tryOrUndefined(() => save(id, value)),
    keepOnly: (ids) => tryOrUndefined(() => keepOnly(ids)),
  };
}

/** Whether the log behind a folder of saved scans has been deleted. A log in an unreadable folder counts as present. */
function isScanFolderOrphaned(folder: string): boolean {
  const logPath = tryOrUndefined(() => fs.readFileSync(path.join(folder, LOG_PATH_FILE_NAME), "utf8"));
  if (!logPath) return true;
  const isLog = (name: string): boolean => name === path.basename(logPath);
  const names = listFolder(path.dirname(logPath));
  return (
    names.state !== "unreadable" && !valueOr(names, []).some((name) => isLog(name) || parseRotatedFileName(name, isLog))
  );
}

/** Deletes the saved scans of logs that no longer exist, in any home, because scans contain message text. */
export function removeOrphanedScans(): void {
  for (const name of valueOr(listFolder(scansFolder()), [])) {
    const folder = path.join(scansFolder(), name);
    if (/^[0-9a-f]{16}$/.test(name) && isScanFolderOrphaned(folder))
      tryOrUndefined(() => fs.rmSync(folder, { recursive: true }));
  }
}
