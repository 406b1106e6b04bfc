// Plain JavaScript, because the launcher needs it before anything is built.
import { createRequire } from "node:module";

/** Version 13 carries its binaries, but crashes Node 20. There, version 12 downloads or compiles an addon. */
export const DRIVER =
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
  const Database = createRequire(import.meta.url)(DRIVER.name);
  new Database(":memory:").close();
  return Database;
}
