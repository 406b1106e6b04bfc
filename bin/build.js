// Installs and builds on demand, with Node's own modules only: nothing else exists in a fresh clone.
// The package has no `build` or `prepare` script, because either one breaks `npm install -g git+…`.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { DRIVER, loadDriver } from "../lib/base/sqlite-driver.js";
import { installed, LOCK, root, sources, TARGETS } from "./package.js";
import { digest, readStamp, removeStamp, writeStamp } from "./stamps.js";

/** @typedef {import("./package.js").Target} Target */

/** @type {Target[]} */
export const ALL_TARGETS = ["cli", "pages"];

/**
 * npm arguments that install the locked versions. Unlike `npm ci`, they keep existing files, such as a compiled addon.
 */
const INSTALL = [
  ...["install", "--no-save", "--include=dev", "--include=optional", "--ignore-scripts"],
  // Hide warnings: on Node 20, npm would warn about the SQLite driver that is used only on later Node versions.
  ...["--no-audit", "--no-fund", "--loglevel=error"],
];

/**
 * Runs one step with its output on stderr, which keeps stdout clean for `--json`.
 * @param {string} title @param {string} program @param {string[]} args @param {string} [cwd]
 */
export function step(title, program, args, cwd = root) {
  console.error(`\n▸ ${title}`);
  const env = { ...process.env, NEXT_TELEMETRY_DISABLED: "1", npm_config_global: "false" };
  const { status, error } = spawnSync(program, args, { cwd, env, stdio: ["ignore", 2, 2] });
  if (status !== 0) throw new Error(`${title} failed: ${error?.message ?? "see the output above"}.`);
}

function hasAddon() {
  try {
    loadDriver();
    return true;
  } catch {
    return false;
  }
}

function buildAddon() {
  try {
    const rebuild = ["rebuild", DRIVER.name, "--ignore-scripts=false"];
    step("Building SQLite (a few minutes, if it has to be compiled)", "npm", rebuild);
  } catch {
    const fix = "use Node 22 or later, or install Python, make and a C++ compiler";
    throw new Error(`SQLite’s addon could not be built: ${fix}.`);
  }
}

/** Brings a clone's `node_modules` in line with the lock and with this Node. */
export function ensureInstalled() {
  const stamp = `${digest([LOCK])} ${DRIVER.name}`;
  if (readStamp("node_modules") === stamp) return;
  removeStamp("node_modules");
  step("Installing dependencies", "npm", INSTALL);
  if (DRIVER.needsInstallScript && !hasAddon()) buildAddon();
  writeStamp("node_modules", stamp);
}

/** @param {Target} target @param {string} folder */
const compile = (target, folder) => step(TARGETS[target].title, process.execPath, TARGETS[target].args, folder);

/**
 * Builds an npm-installed package in a temporary folder, and copies the output back. It cannot be built in place: it
 * has no build tools, and Tailwind misreads sources under `node_modules`.
 */
function buildInstalled() {
  try {
    fs.accessSync(root, fs.constants.W_OK);
  } catch {
    throw new Error(`The first run builds into ${root}: run \`hermit-console diagnose\` once as that folder's owner.`);
  }
  const folder = fs.mkdtempSync(path.join(tmpdir(), "hermit-console-build-"));
  try {
    for (const name of sources()) fs.cpSync(path.join(root, name), path.join(folder, name), { recursive: true });
    fs.copyFileSync(path.join(root, LOCK), path.join(folder, "package-lock.json"));
    step("Installing build tools (first run only)", "npm", INSTALL, folder);
    for (const target of ALL_TARGETS) {
      const { output } = TARGETS[target];
      compile(target, folder);
      fs.rmSync(path.join(folder, output, "cache"), { recursive: true, force: true });
      fs.cpSync(path.join(folder, output), path.join(root, output), { recursive: true });
      writeStamp(output, digest(sources()));
    }
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

/**
 * Returns the targets that need building. An installed package's sources never change, so any existing build will do.
 * @param {Target[]} targets @returns {Target[]}
 */
export function staleTargets(targets) {
  if (installed) return targets.filter((target) => readStamp(TARGETS[target].output) === null);
  const stamp = digest(sources());
  return targets.filter((target) => readStamp(TARGETS[target].output) !== stamp);
}

/** @param {Target[]} targets */
export function ensureBuilt(targets = ALL_TARGETS) {
  if (installed) {
    if (staleTargets(targets).length > 0) buildInstalled();
    return;
  }
  ensureInstalled();
  for (const target of staleTargets(targets)) {
    const stamp = digest(sources());
    removeStamp(TARGETS[target].output);
    compile(target, root);
    writeStamp(TARGETS[target].output, stamp);
  }
}
