import { homedir } from "node:os";
import path from "node:path";
import { uniq } from "es-toolkit";
import { SECOND } from "@/lib/base/durations";
import { fileVersion, listFolder, realPath, statOrNull } from "@/lib/base/files";
import { valueOr } from "@/lib/base/source";
import { Failure } from "@/lib/i18n/failure";
import { DEFAULT_ADAPTER } from "./adapters";
import { LEDGER_PATH } from "./layout";

export const ENVIRONMENTS = { prod: ".hermit", dev: ".hermit-dev", test: ".hermit-test" } as const;
export type Environment = keyof typeof ENVIRONMENTS;

export interface Home {
  /** The home's name in URLs and in the home switcher. */
  name: string;
  path: string;
  /** Read the ledger from a private copy, even where the original could be read safely. */
  copy?: boolean;
  /** True for a demo home, whose diagnosis ignores facts about this machine. */
  invented?: boolean;
  /** The language that a demo home's story is told in. */
  language?: string;
  /** A private copy of the ledger to read instead. Another thread made it, and will not change it meanwhile. */
  ledgerCopy?: string;
  /** Read a table that the ledger has lost as an empty one, so that `verify` can say which rows went with it. */
  allowLostTables?: boolean;
}

const HOME_ENTRY_NAMES = /^(kernel|logs|memory|sessions|config\.toml|context\.md|\.env|serve-.+\.pid)$/;

const HOME_SUBPATH_PATTERN =
  /\/(kernel(\/state\.db(-wal|-shm)?)?|logs(\/(serve-[^/]+|[^/]+\.(log|out)))?|serve-[^/]+\.pid)$/;

const ARCHIVE_EXTENSION = /\.(zip|tar|tgz|tbz2?|txz|gz|bz2|xz|zst|7z|rar)$/i;

const looksLikeHermitHome = (folder: string): boolean =>
  valueOr(listFolder(folder), []).some((name) => HOME_ENTRY_NAMES.test(name));

export const expandTilde = (typed: string, userHome = homedir()): string => typed.replace(/^~(?=\/|$)/, () => userHome);
export const absolutePath = (typed: string): string => path.resolve(expandTilde(typed));

/** The home that a typed path means: the folder itself, or the home around a ledger or status file. */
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
  // A home may itself be named `logs` or `kernel`.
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
  const found = Object.entries(ENVIRONMENTS).find(([, name]) => name === path.basename(folder));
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

const standardFoldersIn = (parent: string): string[] =>
  Object.values(ENVIRONMENTS)
    .map((name) => path.join(parent, name))
    .filter((folder) => statOrNull(folder));

/** The standard homes that exist for this user: prod, dev, test. */
export const standardHomes = (): Home[] => homesFromFolders(standardFoldersIn(homedir()));

/** The homes that a typed path means. A folder with no ledger that contains `.hermit` or the like means those homes. */
function resolveHomePaths(typed: string, mayBeGone?: (path: string) => boolean): string[] {
  const given = absolutePath(typed);
  const inside = typed.trim() === "" || statOrNull(path.join(given, LEDGER_PATH)) ? [] : standardFoldersIn(given);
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
  const typed = [...asked.homes, ...(asked.environment ? [`~/${ENVIRONMENTS[asked.environment]}`] : [])];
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

const ADAPTER_NAME = /^\w[\w-]*$/;
const ADAPTER_FILE =
  /^(?:serve-(.+?)(?:\.pid|-status\.json|-exit-history\.jsonl)|(.+?)(?:-menubar)?-std(?:out|err)\.log)$/;

const listPaths = (folder: string): string[] => valueOr(listFolder(folder), []).map((name) => path.join(folder, name));
const serviceFiles = (home: Home): string[] => [
  ...listPaths(home.path).filter((file) => file.endsWith(".pid")),
  ...listPaths(path.join(home.path, "logs")),
];

/** The adapters that have left files in the home, the default one first. If none has, just the default one. */
export function listAdapters(home: Home): string[] {
  const names = serviceFiles(home).map((file) => ADAPTER_FILE.exec(path.basename(file)));
  const found = uniq(names.map((match) => match?.[1] ?? match?.[2] ?? "").filter((name) => ADAPTER_NAME.test(name)));
  if (found.length === 0) return [DEFAULT_ADAPTER];
  return found.sort((a, b) => Number(b === DEFAULT_ADAPTER) - Number(a === DEFAULT_ADAPTER) || a.localeCompare(b));
}

export const ledgerFile = (home: Home): string => path.join(home.path, LEDGER_PATH);

/** Changes whenever the ledger does. If the ledger is a symbolic link, SQLite keeps the WAL beside its target. */
export function ledgerVersion(home: Home): string {
  const file = realPath(ledgerFile(home));
  return `${fileVersion(file)} ${fileVersion(`${file}-wal`)}`;
}

/** Changes whenever any evidence file does. */
export const homeFilesVersion = (home: Home): string =>
  [ledgerVersion(home), ...serviceFiles(home).map(fileVersion)].join(" ");

/** The newest modification time in a version string, where each file's part ends with that time. */
export const lastWriteTime = (version: string): number =>
  version.split(" ").reduce((latest, file) => Math.max(latest, Number(file.split(":").at(-1)) || 0), 0);

/**
 * Whether the files were last written over two seconds ago, so that a read of them is safe to cache. File times are
 * coarse, and a commit reaches the WAL before other connections can see it.
 */
export const hasNoRecentWrite = (version: string): boolean => Date.now() - lastWriteTime(version) > 2 * SECOND;
