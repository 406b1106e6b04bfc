// Finds the files that make up a log: the file that the service writes to, and the older files left by log rotation.
import fs from "node:fs";
import path from "node:path";
import { createCache } from "@/lib/base/cache";
import { listFolder, resolveSymlinksIfPossible, statOrNull } from "@/lib/base/files";
import { valueOr } from "@/lib/base/source";
import { homePathFromArtifactUri } from "../artifacts";
import { type Home, ledgerFile } from "../homes";
import { readLedger } from "../ledger/open";
import { getNewestArtifact } from "../ledger/records";
import { parseRotatedFileName, sortNewestFirst } from "./rotation";

export interface LogFile {
  name: string;
  /**
   * The path to read. A symbolic link is resolved if that is safe. An unsafe link stays unresolved, and reading it
   * fails with an explanation.
   */
  path: string;
  modifiedAt: number;
  /** A string that changes whenever the file changes, for use as a cache key. */
  version: string;
}

/**
 * Matches file names that look like logs. A symbolic link is followed only if its target has such a name, so that a
 * link cannot expose `.env` or a key file on a page.
 */
const LOG_FILE_NAME_PATTERN = /\.(?:log|out|err|txt)\b|^current$/;

/** Keeps each "yes" until the ledger is replaced, so that a locked or damaged ledger does not hide the log too. */
const homeWrittenHereCache = createCache<boolean>();

/**
 * Whether Hermit wrote this home at its current path, judging by the path stored for its newest artifact. Symbolic
 * links to logs are followed only then, because a home copied from elsewhere could link to any file on this machine.
 */
function wasHomeWrittenHere(home: Home): boolean {
  function read(): boolean {
    const uri = readLedger(home, (ledger) => getNewestArtifact(ledger)?.uri);
    const writtenUnder = homePathFromArtifactUri(valueOr(uri, null) ?? "");
    return writtenUnder !== null && resolveSymlinksIfPossible(writtenUnder) === resolveSymlinksIfPossible(home.path);
  }
  const ledger = statOrNull(ledgerFile(home));
  return homeWrittenHereCache(home.path, `${ledger?.ino} ${ledger?.birthtimeMs}`, read, Boolean);
}

function isSymlink(file: string): boolean {
  try {
    return fs.lstatSync(file).isSymbolicLink();
  } catch {
    return false;
  }
}

function resolveLogFile(home: Home, file: string): LogFile {
  const target = isSymlink(file) ? resolveSymlinksIfPossible(file) : file;
  const followed =
    target !== file && LOG_FILE_NAME_PATTERN.test(path.basename(target)) && wasHomeWrittenHere(home) ? target : file;
  const stats = statOrNull(followed);
  const version = `${followed}:${stats?.ino}:${stats?.size}:${stats?.mtimeMs}:${stats?.ctimeMs}`;
  return { name: path.basename(file), path: followed, modifiedAt: stats?.mtimeMs ?? 0, version };
}

function findRotatedFiles(home: Home, file: string): (LogFile & { stamp: string })[] {
  const names: string[] = valueOr(listFolder(path.dirname(file)), []);
  return names.flatMap((name) => {
    const rotated = parseRotatedFileName(name, (log) => log === path.basename(file));
    // Skip a `.gz` file whose uncompressed original still exists, since it may still be being written.
    const isUnfinished = name.endsWith(".gz") && rotated?.stamp && names.includes(name.slice(0, -3));
    return rotated && !isUnfinished
      ? { ...resolveLogFile(home, path.join(path.dirname(file), name)), stamp: rotated.stamp }
      : [];
  });
}

/**
 * Lists a log's files: first the file that the service writes to, which may not exist, then the rotated files from
 * newest to oldest.
 */
export function locateLog(home: Home, name: string): LogFile[] {
  const file = path.join(home.path, "logs", name);
  const live = resolveLogFile(home, file);
  const besideTarget = live.path === file ? [] : findRotatedFiles(home, live.path);
  // The current log may be a symbolic link to one of the rotated files, so avoid listing that file twice.
  const rotated = [...findRotatedFiles(home, file), ...besideTarget].filter(
    (one) => resolveSymlinksIfPossible(one.path) !== live.path,
  );
  return [live, ...sortNewestFirst(rotated)];
}
