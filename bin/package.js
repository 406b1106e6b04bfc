// Defines the package's root folder, its build targets, and the source files that they are built from.
import fs from "node:fs";
import path from "node:path";

export const packageRoot = path.dirname(import.meta.dirname);

/** @type {{ version: string, files: string[] }} */
export const manifest = JSON.parse(fs.readFileSync(path.join(packageRoot, "package.json"), "utf8"));

/** True if this package was installed by npm or npx, and false in a git clone. */
export const isInstalledPackage = packageRoot.split(path.sep).includes("node_modules");

/**
 * The lock file. It is in bin/ because npm never packs a root lock, and an install from git needs it to build. The root
 * `package-lock.json` is a symlink to it.
 */
export const LOCKFILE_PATH = "bin/package-lock.json";

export const BUILD_TARGETS = {
  cli: { title: "Building the commands", output: "dist", args: ["scripts/bundle.js"] },
  pages: { title: "Building the pages", output: ".next", args: ["node_modules/next/dist/bin/next", "build"] },
};

/** @typedef {keyof typeof BUILD_TARGETS} Target */

/** Lists the source paths: package.json and its `files` entries, except build outputs. @returns {string[]} */
export function listSourcePaths() {
  const outputs = Object.values(BUILD_TARGETS).map(({ output }) => output);
  const shipped = manifest.files.filter((name) => !name.startsWith("!") && !outputs.includes(name));
  return ["package.json", ...shipped].filter((name) => fs.existsSync(path.join(packageRoot, name)));
}
