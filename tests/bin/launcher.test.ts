// Each test lays the package out as npm would. No npm is on the path, so an attempt to install or build fails.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { SQLITE_DRIVER_PACKAGE } from "@/lib/base/sqlite-driver.js";
import { repliedThenKilled } from "../support/homes";
import { scratch } from "../support/scratch";

const LAUNCHER = ["package.json", "bin", "lib/base/sqlite-driver.js", "scripts/check-packed.js"];
const { home } = repliedThenKilled();
const DIAGNOSE = ["diagnose", "--home", home.path, "--process", "dead", "--json"];

function layOut(place, names = []) {
  const root = path.join(scratch(), place);
  for (const name of [...LAUNCHER, ...names]) fs.cpSync(name, path.join(root, name), { recursive: true });
  const node = (file, args = []) =>
    spawnSync(process.execPath, [path.join(root, file), ...args], {
      encoding: "utf8",
      env: { PATH: scratch(), HOME: scratch(), HERMIT_CONSOLE_DIR: scratch() },
    });
  return { root, node, launch: (args) => node("bin/hermit-console.js", args) };
}

/** A built package whose drivers have their JavaScript, and no addon. */
function withoutAddon() {
  const drivers = ["better-sqlite3", "better-sqlite3-13"].flatMap((name) => [`${name}/package.json`, `${name}/lib`]);
  const modules = [...drivers, "bindings", "file-uri-to-path"].map((name) => `node_modules/${name}`);
  return layOut("node_modules/hermit-console", ["dist", "drizzle", ...modules]);
}

test("an installed package runs its build without looking at its sources", () => {
  const { root, launch } = layOut("node_modules/hermit-console", ["dist", "drizzle"]);
  fs.symlinkSync(path.resolve("node_modules"), path.join(root, "node_modules"));
  fs.symlinkSync("nowhere", path.join(root, "lib/unreadable.ts"));
  const { stdout, stderr } = launch(DIAGNOSE);
  expect(stderr).toBe("");
  expect(JSON.parse(stdout).verdict.code).toBe("killed");
});

test("a quick command answers alike from its compiled form, from a damaged one, and where none can be kept", () => {
  const { root, launch } = layOut("node_modules/hermit-console", ["dist", "drizzle"]);
  fs.symlinkSync(path.resolve("node_modules"), path.join(root, "node_modules"));
  const dist = path.join(root, "dist");
  const compiled = () => fs.readdirSync(dist).filter((name) => name.endsWith(".compiled"));
  for (const name of compiled()) fs.rmSync(path.join(dist, name));
  const diagnose = () => {
    const { status, stdout, stderr } = launch([...DIAGNOSE, "--now", "2026-03-26T18:00:00Z"]);
    return { status, stdout, stderr };
  };
  const first = diagnose();
  expect(first).toMatchObject({ status: 1, stdout: expect.stringContaining('"killed"'), stderr: "" });
  const file = path.join(dist, compiled()[0]);
  const { ino } = fs.statSync(file);
  expect(diagnose()).toEqual(first);
  expect(fs.statSync(file).ino).toBe(ino);

  fs.truncateSync(file, 1000);
  expect(diagnose()).toEqual(first);
  expect(fs.statSync(file).size).toBeGreaterThan(1000);

  const damaged = fs.readFileSync(file).fill(0, 3 * 4096, 50 * 4096);
  fs.writeFileSync(file, damaged);
  expect(diagnose()).toEqual(first);
  expect(fs.readFileSync(file).equals(damaged)).toBe(false);

  fs.rmSync(file);
  fs.mkdirSync(file);
  expect(diagnose()).toEqual(first);
  expect(compiled()).toEqual([path.basename(file)]);
});

test("a missing addon gives one sentence with the fix", () => {
  const { root, launch } = withoutAddon();
  const { status, stdout, stderr } = launch(DIAGNOSE);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(/^hermit-console: SQLite’s addon .*\.\n$/);
  expect(stderr).toContain(
    SQLITE_DRIVER_PACKAGE.needsInstallScript ? `cd ${root} && npm rebuild` : "install hermit-console again",
  );
});

test("version 12, which npm drops when it cannot be compiled, is missed on Node 20 only", () => {
  const { root, launch } = withoutAddon();
  fs.rmSync(path.join(root, "node_modules/better-sqlite3"), { recursive: true });
  fs.symlinkSync(
    path.resolve("node_modules/better-sqlite3-13/prebuilds"),
    path.join(root, "node_modules/better-sqlite3-13/prebuilds"),
  );
  const { stdout, stderr } = launch(DIAGNOSE);
  if (SQLITE_DRIVER_PACKAGE.needsInstallScript) expect(stderr).toMatch(/^hermit-console: .*C\+\+ compiler.*again\.\n$/);
  else expect(JSON.parse(stdout).verdict.code).toBe("killed");
});

test("packing fails with a build of older sources, and not with none", () => {
  expect(layOut("clone").node("scripts/check-packed.js")).toMatchObject({ status: 0, stderr: "" });
  expect(layOut("clone", ["dist"]).node("scripts/check-packed.js")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("npm run compile"),
  });
});

test("the lock names no registry, and the root's is the one that is shipped", () => {
  expect(fs.realpathSync("package-lock.json")).toBe(fs.realpathSync("bin/package-lock.json"));
  expect(fs.readFileSync("package-lock.json", "utf8")).not.toContain('"resolved"');
});
