import { createRequire } from "node:module";
import { quote } from "shell-quote";
import { openSqlite } from "@/lib/base/sqlite";
import { DRIVER } from "@/lib/base/sqlite-driver.js";
import { errorCode, errorMessage, oneLine } from "@/lib/base/text";
import { Failure } from "@/lib/i18n/failure";

/**
 * Throws if the native SQLite addon cannot load. It runs before each command, so that a broken installation is not
 * reported as an unreadable ledger.
 */
export function requireSqlite(): void {
  try {
    openSqlite(":memory:").close();
  } catch (error) {
    if (!DRIVER.needsInstallScript) {
      const [cause = ""] = errorMessage(error).split("\n");
      throw new Failure("unreadable", "error.sqliteBinary", { cause: oneLine(cause, 200) });
    }
    // npm removes an optional dependency whose install script fails, which leaves nothing to rebuild.
    if (errorCode(error) === "MODULE_NOT_FOUND") throw new Failure("unreadable", "error.sqliteNotInstalled");
    // A local install and npx put the driver beside this package, in the folder that they installed into.
    const driver = createRequire(import.meta.url).resolve(DRIVER.name);
    const folder = driver.slice(0, driver.lastIndexOf("/node_modules/"));
    const command = `cd ${quote([folder])} && npm rebuild ${DRIVER.name} --ignore-scripts=false`;
    throw new Failure("unreadable", "error.sqliteAddon", { command });
  }
}
