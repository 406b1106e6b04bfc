// Installs what the tests need, then runs the linter, the type checker, and the unit and browser tests.
// With `--quick` it builds no pages, and runs only the tests that vitest.config.ts calls quick.
import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { ensureBuilt, runBuildStep } from "../bin/build.js";
import { findBrowser } from "./browser.js";

/** @param {string} title @param {string} tool @param {string[]} args */
const runTool = (title, tool, ...args) => runBuildStep(title, `node_modules/.bin/${tool}`, args);

function installBrowser() {
  const debian = fs.existsSync("/etc/os-release") && /^ID=debian$/m.test(fs.readFileSync("/etc/os-release", "utf8"));
  if (!debian || process.getuid?.() !== 0) return runTool("Installing Chromium", "playwright", "install", "chromium");
  runBuildStep("Updating package lists", "apt-get", ["update", "-qq"]);
  runBuildStep("Installing Chromium", "apt-get", ["install", "-y", "-qq", "--no-install-recommends", "chromium"]);
}

const isQuickRun = process.argv.includes("--quick");
const scratchFolder = fs.mkdtempSync(path.join(tmpdir(), "hc-"));
process.on("exit", () => fs.rmSync(scratchFolder, { recursive: true, force: true }));

try {
  ensureBuilt(isQuickRun ? ["cli"] : ["cli", "pages"]);
  if (!isQuickRun && !findBrowser()) installBrowser();
  process.env.TMPDIR = scratchFolder;
  runBuildStep("Lint", "npm", ["run", "--silent", "lint"]);
  runTool("Types", "tsc", "--noEmit");
  runTool("Unit tests", "vitest", "run", ...(isQuickRun ? ["--project", "quick"] : []));
  if (!isQuickRun) runTool("Browser tests", "playwright", "test");
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
}
