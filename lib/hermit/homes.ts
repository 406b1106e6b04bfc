import { homedir } from "node:os";
import path from "node:path";
import { uniq } from "es-toolkit";
import { SECOND } from "@/lib/base/durations";
import { fileVersion, listFolder, resolveSymlinksIfPossible, statOrNull } from "@/lib/base/files";
import { valueOr } from "@/lib/base/source";
import { Failure } from "@/lib/i18n/failure";
import { DEFAULT_ADAPTER } from "./adapters";
import { LEDGER_PATH } from "./layout";

export const HOME_FOLDER_BY_ENVIRONMENT = { prod: ".hermit", dev: ".hermit-dev", test: ".hermit-test" } as const;
export type Environment = keyof typeof HOME_FOLDER_BY_ENVIRONMENT;

export interface Home {
  /** The home's name in URLs and in the home switcher. */
  name: string;
  path: string;
  /** Read the ledger from a private copy, even where the original could be read safely. */
  copy?: boolean;
  /** True for a demo home, whose diagnosis ignores facts about this machine. */
  invented?: boolean;
  /** For a demo home, the language of its invented messages. */
  language?: string;
  /**
   * The path of a copy of the ledger to read instead of the original. Another thread made the copy, and will not change
   * it while this thread reads.
   */
  ledgerCopy?: string;
  /**
   * If true, a table that is missing from the ledger reads as empty instead of making the ledger unreadable. The
   * `verify` command sets this, so that it can report which rows are missing.
   */
  allowLostTables?: boolean;
}

const TYPICAL_HOME_FILE_PATTERN = /^(kernel|logs|memory|sessions|config\.toml|context\.md|\.env|serve-.+\.pid)$/;

const HOME_SUBPATH_PATTERN =
  /\/(kernel(\/state\.db(-wal|-shm)?)?|logs(\/(serve-[^/]+|[^/]+\.(log|out)))?|serve-[^/]+\.pid)$/;

const ARCHIVE_EXTENSION = /\.(zip|tar|tgz|tbz2?|txz|gz|bz2|xz|zst|7z|rar)$/i;

const looksLikeHermitHome = (folder: string): boolean =>
  valueOr(listFolder(folder), []).some((name) => TYPICAL_HOME_FILE_PATTERN.test(name));

export const expandTilde = (typed: string, userHome = homedir()): string => typed.replace(/^~(?=\/|$)/, () => userHome);
export const absolutePath = (typed: string): string => path.resolve(expandTilde(typed));

/**
 * Resolves a path that the user typed to a home's folder. The path may be the folder itself, or something inside it,
 * such as the ledger or a status file.
 */
function resolveHomePath(typed: string, mayBeGone?: (path: string) => boolean): string {
  // Refuse an empty path. It usually comes from an unset shell variable, and would resolve to the working directory.
  if (typed.trim() === "") throw new Failure("bad-input", "error.homeEmpty");
  const given = absolutePath(typed);
  if (!statOrNull(given)) {
    if (mayBeGone?.(given)) return given;
    const listed = listFolder(given);
    if (listed.state !== "unreadable") throw new Failure("bad-input", "error.homeMissing", { path: given });
    throw new Failure("unreadable", "source.unreadable", { file: given, cause: listed.cause });
  }
  // Strip a suffix such as `/logs` or `/kernel` only if the path is not already a home, since a home may have such a
  // name.
  const around = looksLikeHermitHome(given) ? given : given.replace(HOME_SUBPATH_PATTERN, "");
  const names = listFolder(around);
  if (!statOrNull(around)?.isDirectory()) {
    const key = ARCHIVE_EXTENSION.test(given)
      ? "error.archive"
      : given.endsWith(".db")
        ? "error.ledgerAlone"
        : "error.notAHome";
    throw new Failure("bad-input", key, { path: given });
  }
  if (names.state === "ok" && names.value.length > 0 && !looksLikeHermitHome(around)) {
    throw new Failure("bad-input", "error.notAHome", { path: given });
  }
  return around;
}

export function environmentForFolder(folder: string): Environment | null {
  const found = Object.entries(HOME_FOLDER_BY_ENVIRONMENT).find(([, name]) => name === path.basename(folder));
  return (found?.[0] as Environment | undefined) ?? null;
}

export function homesFromFolders(folders: string[]): Home[] {
  const taken = new Set<string>();
  return uniq(folders).map((folder) => {
    const base = environmentForFolder(folder) ?? path.basename(folder);
    let name = base;
    for (let n = 2; taken.has(name); n++) name = `${base}-${n}`;
    taken.add(name);
    return { name, path: folder };
  });
}

const findStandardHomeFoldersIn = (parent: string): string[] =>
  Object.values(HOME_FOLDER_BY_ENVIRONMENT)
    .map((name) => path.join(parent, name))
    .filter((folder) => statOrNull(folder));

/** The standard homes that exist for this user: prod, dev, test. */
export const standardHomes = (): Home[] => homesFromFolders(findStandardHomeFoldersIn(homedir()));

/**
 * Resolves a path that the user typed to one or more homes. If it is a folder that has no ledger but contains standard
 * homes such as `.hermit`, as a user's home directory does, those homes are returned.
 */
function resolveHomePaths(typed: string, mayBeGone?: (path: string) => boolean): string[] {
  const given = absolutePath(typed);
  const inside =
    typed.trim() === "" || statOrNull(path.join(given, LEDGER_PATH)) ? [] : findStandardHomeFoldersIn(given);
  return inside.length > 0 ? inside : [resolveHomePath(typed, mayBeGone)];
}

/**
 * Returns the requested homes; if none were requested, `HERMIT_BASE_DIR`; if that is unset, the standard homes. Throws
 * for a missing home, unless `mayBeGone` returns true for its path.
 */
export function findHomes(
  asked: { homes: string[]; environment?: Environment },
  mayBeGone?: (path: string) => boolean,
): Home[] {
  const typed = [...asked.homes, ...(asked.environment ? [`~/${HOME_FOLDER_BY_ENVIRONMENT[asked.environment]}`] : [])];
  if (typed.length === 0 && process.env.HERMIT_BASE_DIR) typed.push(process.env.HERMIT_BASE_DIR);
  return typed.length > 0
    ? homesFromFolders(typed.flatMap((one) => resolveHomePaths(one, mayBeGone)))
    : standardHomes();
}

/** Whether the home's folder has been moved or deleted. Without this check, such a home would look never started. */
export const isHomeGone = (home: Home): boolean => !statOrNull(home.path)?.isDirectory();

export function assertHomeExists(home: Home): void {
  if (isHomeGone(home)) throw new Failure("gone", "error.homeGone", { path: home.path });
}

const VALID_ADAPTER_NAME_PATTERN = /^\w[\w-]*$/;
const ADAPTER_FILE_NAME_PATTERN =
  /^(?:serve-(.+?)(?:\.pid|-status\.json|-exit-history\.jsonl)|(.+?)(?:-menubar)?-std(?:out|err)\.log)$/;

const listPaths = (folder: string): string[] => valueOr(listFolder(folder), []).map((name) => path.join(folder, name));
const listPidAndLogFiles = (home: Home): string[] => [
  ...listPaths(home.path).filter((file) => file.endsWith(".pid")),
  ...listPaths(path.join(home.path, "logs")),
];

/**
 * Lists the adapters that have a PID, status or log file in the home, with Hermit's default adapter first. If there are
 * no such files, returns only the default adapter.
 */
export function listAdapters(home: Home): string[] {
  const names = listPidAndLogFiles(home).map((file) => ADAPTER_FILE_NAME_PATTERN.exec(path.basename(file)));
  const found = uniq(
    names.map((match) => match?.[1] ?? match?.[2] ?? "").filter((name) => VALID_ADAPTER_NAME_PATTERN.test(name)),
  );
  if (found.length === 0) return [DEFAULT_ADAPTER];
  return found.sort((a, b) => Number(b === DEFAULT_ADAPTER) - Number(a === DEFAULT_ADAPTER) || a.localeCompare(b));
}

export const ledgerFile = (home: Home): string => path.join(home.path, LEDGER_PATH);

/**
 * Returns a string that changes whenever the ledger or its write-ahead log (WAL) does. Symbolic links are resolved
 * first, because SQLite keeps the WAL beside the real file.
 */
export function ledgerChangeStamp(home: Home): string {
  const file = resolveSymlinksIfPossible(ledgerFile(home));
  return `${fileVersion(file)} ${fileVersion(`${file}-wal`)}`;
}

/** Returns a string that changes whenever the home's ledger, a PID file or a file in `logs/` changes. */
export const homeFilesChangeStamp = (home: Home): string =>
  [ledgerChangeStamp(home), ...listPidAndLogFiles(home).map(fileVersion)].join(" ");

/**
 * Extracts the newest modification time from a string made by `ledgerChangeStamp` or `homeFilesChangeStamp`. Such a string has
 * one space-separated part per file, and each part ends with `:` and that file's modification time.
 */
export const lastWriteTime = (version: string): number =>
  version.split(" ").reduce((latest, file) => Math.max(latest, Number(file.split(":").at(-1)) || 0), 0);

/**
 * Whether the files were last written over two seconds ago, so that what is read from them is safe to cache. A newer
 * read could miss a change without `version` showing it: file times are coarse, and SQLite writes a commit to disk
 * before other connections can see it.
 */
export const hasNoRecentWrite = (version: string): boolean => Date.now() - lastWriteTime(version) > 2 * SECOND;
