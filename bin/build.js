// Installs dependencies and builds the package when needed. This file must not import npm packages, because it runs in
// a fresh clone before any are installed. It stands in for a `build` or `prepare` script in package.json, since either
// script would break `npm install -g git+…`.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { loadDriver, SQLITE_DRIVER_PACKAGE } from "../lib/base/sqlite-driver.js";
import { BUILD_TARGETS, isInstalledPackage, LOCKFILE_PATH, listSourcePaths, packageRoot } from "./package.js";
import { hashFiles, readBuildStamp, removeBuildStamp, writeBuildStamp } from "./stamps.js";

/** @typedef {import("./package.js").Target} Target */

/** @type {Target[]} */
export const ALL_BUILD_TARGETS = ["cli", "pages"];

/**
 * The arguments that make npm install the versions in the lock file. `npm install` is used because `npm ci` would first
 * delete `node_modules`, including any native addon that was compiled there.
 */
const NPM_INSTALL_ARGS = [
  ...["install", "--no-save", "--include=dev", "--include=optional", "--ignore-scripts"],
  // Hide warnings: on Node 20, npm would warn about the SQLite driver that is used only on later Node versions.
  ...["--no-audit", "--no-fund", "--loglevel=error"],
];

/**
 * Prints `title`, then runs a program and throws if it fails. All output goes to stderr, so that stdout holds only the
 * JSON when the user passes `--json`.
 * @param {string} title @param {string} program @param {string[]} args @param {string} [cwd]
 */
export function runBuildStep(title, program, args, cwd = packageRoot) {
  console.error(`\n▸ ${title}`);
  const env = { ...process.env, NEXT_TELEMETRY_DISABLED: "1", npm_config_global: "false" };
  const { status, error } = spawnSync(program, args, { cwd, env, stdio: ["ignore", 2, 2] });
  if (status !== 0) throw new Error(`${title} failed: ${error?.message ?? "see the output above"}.`);
}

function hasSqliteAddon() {
  try {
    loadDriver();
    return true;
  } catch {
    return false;
  }
}

function buildSqliteAddon() {
  try {
    const rebuild = ["rebuild", SQLITE_DRIVER_PACKAGE.name, "--ignore-scripts=false"];
    runBuildStep("Building SQLite (a few minutes, if it has to be compiled)", "npm", rebuild);
  } catch {
    const fix = "use Node 22 or later, or install Python, make and a C++ compiler";
    throw new Error(`SQLite’s addon could not be built: ${fix}.`);
  }
}

/**
 * Runs `npm install` in a git clone, unless `node_modules` already matches the lock file and holds the SQLite driver
 * that this version of Node needs.
 */
export function ensureDependenciesInstalled() {
  const stamp = `${hashFiles([LOCKFILE_PATH])} ${SQLITE_DRIVER_PACKAGE.name}`;
  if (readBuildStamp("node_modules") === stamp) return;
  removeBuildStamp("node_modules");
  runBuildStep("Installing dependencies", "npm", NPM_INSTALL_ARGS);
  if (SQLITE_DRIVER_PACKAGE.needsInstallScript && !hasSqliteAddon()) buildSqliteAddon();
  writeBuildStamp("node_modules", stamp);
}

/** @param {Target} target @param {string} folder */
const compileTarget = (target, folder) =>
  runBuildStep(BUILD_TARGETS[target].title, process.execPath, BUILD_TARGETS[target].args, folder);

/**
 * Builds an npm-installed package in a temporary folder, and copies the output back. It cannot be built in place: it
 * has no build tools, and Tailwind misreads sources under `node_modules`.
 */
function buildInstalledPackage() {
  try {
    fs.accessSync(packageRoot, fs.constants.W_OK);
  } catch {
    throw new Error(
      `The first run builds into ${packageRoot}: run \`hermit-console diagnose\` once as that folder's owner.`,
    );
  }
  const folder = fs.mkdtempSync(path.join(tmpdir(), "hermit-console-build-"));
  try {
    for (const name of listSourcePaths())
      fs.cpSync(path.join(packageRoot, name), path.join(folder, name), { recursive: true });
    fs.copyFileSync(path.join(packageRoot, LOCKFILE_PATH), path.join(folder, "package-lock.json"));
    runBuildStep("Installing build tools (first run only)", "npm", NPM_INSTALL_ARGS, folder);
    for (const target of ALL_BUILD_TARGETS) {
      const { output } = BUILD_TARGETS[target];
      compileTarget(target, folder);
      fs.rmSync(path.join(folder, output, "cache"), { recursive: true, force: true });
      fs.cpSync(path.join(folder, output), path.join(packageRoot, output), { recursive: true });
      writeBuildStamp(output, hashFiles(listSourcePaths()));
    }
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

/**
 * Returns the targets that need building. An installed package's sources never change, so any existing build will do.
 * @param {Target[]} targets @returns {Target[]}
 */
export function findStaleBuildTargets(targets) {
  if (isInstalledPackage) return targets.filter((target) => readBuildStamp(BUILD_TARGETS[target].output) === null);
  const stamp = hashFiles(listSourcePaths());
  return targets.filter((target) => readBuildStamp(BUILD_TARGETS[target].output) !== stamp);
}

/** @param {Target[]} targets */
export function ensureBuilt(targets = ALL_BUILD_TARGETS) {
  if (isInstalledPackage) {
    if (findStaleBuildTargets(targets).length > 0) buildInstalledPackage();
    return;
  }
  ensureDependenciesInstalled();
  for (const target of findStaleBuildTargets(targets)) {
    const stamp = hashFiles(listSourcePaths());
    removeBuildStamp(BUILD_TARGETS[target].output);
    compileTarget(target, packageRoot);
    writeBuildStamp(BUILD_TARGETS[target].output, stamp);
  }
}
