import { createRequire } from "node:module";
import { quote } from "shell-quote";
import { openSqlite } from "@/lib/base/sqlite";
import { SQLITE_DRIVER_PACKAGE } from "@/lib/base/sqlite-driver.js";
import { errorCode, errorMessage, oneLine } from "@/lib/base/text";
import { Failure } from "@/lib/i18n/failure";

/**
 * Throws if the native SQLite addon cannot load. It runs before each command, so that a broken installation is not
 * reported as an unreadable ledger.
 */
export function assertSqliteAddonLoads(): void {
  try {
    openSqlite(":memory:").close();
  } catch (error) {
    if (!SQLITE_DRIVER_PACKAGE.needsInstallScript) {
      const [cause = ""] = errorMessage(error).split("\n");
      throw new Failure("unreadable", "error.sqliteBinary", { cause: oneLine(cause, 200) });
    }
    // The SQLite driver is an optional dependency, so npm removes it if its install script fails. Report a missing
    // driver as not installed, because the `npm rebuild` advice below could not help.
    if (errorCode(error) === "MODULE_NOT_FOUND") throw new Failure("unreadable", "error.sqliteNotInstalled");
    // `npm rebuild` must run in the folder whose `node_modules` holds the SQLite driver. After a local install or npx,
    // that is not this package's own folder, so derive the folder from the driver's path.
    const driver = createRequire(import.meta.url).resolve(SQLITE_DRIVER_PACKAGE.name);
    const folder = driver.slice(0, driver.lastIndexOf("/node_modules/"));
    const command = `cd ${quote([folder])} && npm rebuild ${SQLITE_DRIVER_PACKAGE.name} --ignore-scripts=false`;
    throw new Failure("unreadable", "error.sqliteAddon", { command });
  }
}
