// Which files make up a log: the one that serve writes to, and those that rotation has left.
import fs from "node:fs";
import path from "node:path";
import { listFolder, realPath, statOrNull } from "@/lib/base/files";
import { valueOr } from "@/lib/base/source";
import { homePathFromArtifactUri } from "../artifacts";
import type { Home } from "../homes";
import { readLedger } from "../ledger/open";
import { getNewestArtifact } from "../ledger/records";
import { parseRotatedFileName, sortNewestFirst } from "./rotation";

export interface LogFile {
  name: string;
  /** The file's path, with a symbolic link resolved if that is safe. Otherwise reading it fails with an explanation. */
  path: string;
  modifiedAt: number;
  /** Changes whenever the file does. */
  version: string;
}

/** Links are followed only to files named like logs, so that a link cannot bring `.env` or a key onto a page. */
const LOG_FILE_NAME_PATTERN = /\.(?:log|out|err|txt)\b|^current$/;

/**
 * Whether the home's newest artifact was written at this path. Links in a home from elsewhere could lead to any local
 * file.
 */
function wasHomeWrittenHere(home: Home): boolean {
  const uri = readLedger(home, (ledger) => getNewestArtifact(ledger)?.uri);
  const writtenUnder = homePathFromArtifactUri(valueOr(uri, null) ?? "");
  return writtenUnder !== null && realPath(writtenUnder) === realPath(home.path);
}

function isSymlink(file: string): boolean {
  try {
    return fs.lstatSync(file).isSymbolicLink();
  } catch {
    return false;
  }
}

function resolveLogFile(home: Home, file: string): LogFile {
  const target = isSymlink(file) ? realPath(file) : file;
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
    // While a file is being compressed, both forms of it exist.
    const isUnfinished = name.endsWith(".gz") && rotated?.stamp && names.includes(name.slice(0, -3));
    return rotated && !isUnfinished
      ? { ...resolveLogFile(home, path.join(path.dirname(file), name)), stamp: rotated.stamp }
      : [];
  });
}

/** The file that serve writes to, which may not exist, and then the rotated ones from the newest. */
export function locateLog(home: Home, name: string): LogFile[] {
  const file = path.join(home.path, "logs", name);
  const live = resolveLogFile(home, file);
  const besideTarget = live.path === file ? [] : findRotatedFiles(home, live.path);
  // A link may lead to the newest of the dated files beside it.
  const rotated = [...findRotatedFiles(home, file), ...besideTarget].filter((one) => realPath(one.path) !== live.path);
  return [live, ...sortNewestFirst(rotated)];
}
