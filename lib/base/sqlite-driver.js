// Loads the SQLite driver. This file is plain JavaScript because the launcher imports it before anything is built.
import { createRequire } from "node:module";

/**
 * The better-sqlite3 package to use. Version 13 ships prebuilt binaries but crashes Node 20, so Node 20 uses version
 * 12, whose install script downloads or compiles the addon.
 */
export const SQLITE_DRIVER_PACKAGE =
  Number.parseInt(process.versions.node, 10) >= 22
    ? { name: "better-sqlite3-13", needsInstallScript: false }
    : { name: "better-sqlite3", needsInstallScript: true };

/**
 * The driver for this Node, with its addon loaded. Throws if either is missing.
 * @returns {typeof import("better-sqlite3")}
 */
export function loadDriver() {
  // Enables `file:` URIs. The addon reads this variable once, when the first database is opened.
  process.env.SQLITE_USE_URI = "1";
  const Database = createRequire(import.meta.url)(SQLITE_DRIVER_PACKAGE.name);
  new Database(":memory:").close();
  return Database;
}
