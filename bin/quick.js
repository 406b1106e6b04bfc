// Starts short commands quickly. Most of their time goes into loading and compiling code, so they are bundled as one
// script, whose V8 code cache is saved on the first run. Node has a built-in code cache only from version 22.
import { createHash } from "node:crypto";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { Script } from "node:vm";
import { BUILD_TARGETS, packageRoot } from "./package.js";
import { readBuildStamp } from "./stamps.js";

export const FAST_START_COMMANDS = ["diagnose", "status", "report"];

// V8 does not detect a damaged code cache, so the cache file begins with a SHA-256 hash of the rest.
const CACHE_CHECKSUM_BYTES = 32;
/** @param {Buffer} data */
const sha256 = (data) => createHash("sha256").update(data).digest();

/**
 * Reads a V8 code cache. Returns undefined if the file is missing, unreadable or damaged.
 * @param {string} file
 */
function readCodeCache(file) {
  try {
    const bytes = fs.readFileSync(file);
    const data = bytes.subarray(CACHE_CHECKSUM_BYTES);
    return sha256(data).equals(bytes.subarray(0, CACHE_CHECKSUM_BYTES)) ? data : undefined;
  } catch {
    return undefined;
  }
}

/** @param {string} file @param {Script} script */
function saveCodeCache(file, script) {
  const unfinished = `${file}.${process.pid}.compiled`;
  try {
    const data = script.createCachedData();
    fs.writeFileSync(unfinished, Buffer.concat([sha256(data), data]));
    fs.renameSync(unfinished, file);
  } catch {
    // Saving the cache is optional. If this user cannot write to the folder, the script is compiled at every start.
    fs.rm(unfinished, { force: true }, () => {});
  }
}

/** @param {string} command */
export function runFastStartCommand(command) {
  const { output } = BUILD_TARGETS.cli;
  const filename = path.join(packageRoot, output, "quick.js");
  // V8 accepts a code cache for any script of the same length, even if the code has changed. The cache's file name
  // therefore includes the build's hash, so that a new build never loads an old build's cache.
  const compiled = path.join(packageRoot, output, `${command}-${readBuildStamp(output)}-${process.version}.compiled`);
  const cachedData = readCodeCache(compiled);
  const script = new Script(fs.readFileSync(filename, "utf8"), { filename, cachedData });
  // Save the cache at exit, when it also holds every function that V8 compiled lazily during the command.
  if (script.cachedDataRejected !== false) process.once("beforeExit", () => saveCodeCache(compiled, script));
  script.runInThisContext()(createRequire(filename), pathToFileURL(filename).href);
}
