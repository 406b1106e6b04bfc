// A stamp is a file in a generated folder that says what the folder was made from.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { root } from "./package.js";

/** A hash of these files and folders of the package. @param {string[]} names @returns {string} */
export function hashFiles(names) {
  const hash = createHash("sha256");
  /** @param {string} name */
  const add = (name) => {
    const file = path.join(root, name);
    if (!fs.statSync(file).isDirectory()) hash.update(name).update(fs.readFileSync(file));
    else for (const child of fs.readdirSync(file).sort()) add(`${name}/${child}`);
  };
  names.forEach(add);
  return hash.digest("hex");
}

/** @param {string} folder */
const stampFile = (folder) => path.join(root, folder, "hermit-console.stamp");

/** @param {string} folder @returns {string | null} */
export const readStamp = (folder) =>
  fs.existsSync(stampFile(folder)) ? fs.readFileSync(stampFile(folder), "utf8") : null;

/**
 * Call this before changing a generated folder, so that a build that fails halfway is not taken as up to date.
 * @param {string} folder
 */
export const removeStamp = (folder) => fs.rmSync(stampFile(folder), { force: true });

/** @param {string} folder @param {string} stamp */
export const writeStamp = (folder, stamp) => fs.writeFileSync(stampFile(folder), stamp);
