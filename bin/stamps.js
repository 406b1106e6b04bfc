// Reads and writes build stamps. A stamp is a file in a generated folder that holds a hash of the folder's inputs.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { packageRoot } from "./package.js";

/** A hash of these files and folders of the package. @param {string[]} names @returns {string} */
export function hashFiles(names) {
  const hash = createHash("sha256");
  /** @param {string} name */
  const add = (name) => {
    const file = path.join(packageRoot, name);
    if (!fs.statSync(file).isDirectory()) hash.update(name).update(fs.readFileSync(file));
    else for (const child of fs.readdirSync(file).sort()) add(`${name}/${child}`);
  };
  names.forEach(add);
  return hash.digest("hex");
}

/** @param {string} folder */
const buildStampPath = (folder) => path.join(packageRoot, folder, "hermit-console.stamp");

/** @param {string} folder @returns {string | null} */
export const readBuildStamp = (folder) =>
  fs.existsSync(buildStampPath(folder)) ? fs.readFileSync(buildStampPath(folder), "utf8") : null;

/**
 * Deletes the file that marks a generated folder as up to date. Call this before rebuilding the folder, so that a build
 * that fails halfway is not mistaken for a finished one.
 * @param {string} folder
 */
export const removeBuildStamp = (folder) => fs.rmSync(buildStampPath(folder), { force: true });

/** @param {string} folder @param {string} stamp */
export const writeBuildStamp = (folder, stamp) => fs.writeFileSync(buildStampPath(folder), stamp);
