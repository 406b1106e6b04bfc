import fs from "node:fs";
import path from "node:path";
import envPaths from "env-paths";
import { resolveSymlinksIfPossible } from "@/lib/base/files";
import { errorMessage } from "@/lib/base/text";
import { Failure } from "@/lib/i18n/failure";
import { absolutePath } from "./homes";

/** Where the console keeps its own data. */
export const consoleFolder = (): string =>
  absolutePath(process.env.HERMIT_CONSOLE_DIR || envPaths("hermit-console", { suffix: "" }).data);

/** Creates a folder inside the console's data folder, readable only by its owner. */
export function ensureConsoleSubfolder(...names: string[]): string {
  const folder = path.join(consoleFolder(), ...names);
  try {
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new Failure("unreadable", "error.store", { path: folder, cause: errorMessage(error) });
  }
  return folder;
}

/** Resolves the symbolic links in a path, even if the last parts of the path do not exist yet. */
export const realPathAllowingMissing = (file: string): string =>
  fs.existsSync(file)
    ? resolveSymlinksIfPossible(file)
    : path.join(realPathAllowingMissing(path.dirname(file)), path.basename(file));

export const isInsideFolder = (file: string, folder: string): boolean =>
  `${realPathAllowingMissing(path.resolve(file))}${path.sep}`.startsWith(
    `${resolveSymlinksIfPossible(folder)}${path.sep}`,
  );

export function assertConsoleFolderOutside(evidenceFolders: string[]): void {
  if (evidenceFolders.some((folder) => isInsideFolder(consoleFolder(), folder))) {
    throw new Failure("bad-input", "error.storeInHome", { path: consoleFolder() });
  }
}
