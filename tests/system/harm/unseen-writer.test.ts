// A writer in a virtual machine, as under Docker Desktop: neither its locks nor its shared memory reach the console.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { openSqlite } from "@/lib/base/sqlite";
import { SQLITE_DRIVER_PACKAGE } from "@/lib/base/sqlite-driver.js";
import { ledgerFile } from "@/lib/hermit/homes";
import { readLedger } from "@/lib/hermit/ledger/open";
import { run } from "../../support/cli";
import { newHome } from "../../support/homes";
import { fingerprint } from "../../support/scratch";

/**
 * With `unix-none` it takes no locks, and in exclusive mode it keeps the WAL's index in its own memory. Each commit moves
 * one unit between two rows, and counts itself. It commits once, and without pause after any input.
 */
const WRITER = `
  process.env.SQLITE_USE_URI = "1";
  const db = new (require("${SQLITE_DRIVER_PACKAGE.name}"))("file:" + process.argv[1] + "?vfs=unix-none");
  db.exec(\`PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = OFF; PRAGMA wal_autocheckpoint = 60; PRAGMA journal_mode = WAL;
    CREATE TABLE moved (n, padding); CREATE TABLE commits AS SELECT 0 AS count;
    WITH RECURSIVE rows(i) AS (SELECT 1 UNION SELECT i + 1 FROM rows LIMIT 300) INSERT INTO moved SELECT 0, zeroblob(3000) FROM rows\`);
  const change = db.prepare("UPDATE moved SET n = n + ? WHERE rowid = ? % 300 + 1");
  let count = 0;
  const commit = db.transaction(() => {
    change.run(1, ++count * 7); change.run(-1, count * 91); db.exec("UPDATE commits SET count = count + 1");
  });
  commit();
  process.stdin.on("data", () => setInterval(commit, 1)).on("end", () => process.stdout.write(String(count), () => process.exit()));
  console.log("ready");`;

async function startUnseenWriter() {
  const builder = newHome().start({ pid: 4242 });
  const task = builder.ask("Asked inside the container").answer("Answered");
  const { home } = builder.close();
  const file = ledgerFile(home);
  const writer = spawn(process.execPath, ["-e", WRITER, file]);
  onTestFinished(() => void writer.kill());
  await once(writer.stdout, "data");
  // The file is there, but what the writer keeps in it has not crossed.
  fs.writeFileSync(`${file}-shm`, Buffer.alloc(32_768));
  return { home, file, task, writer };
}

const readTotals = (db) => db.prepare("select sum(n) as sum, (select count from commits) as commits from moved").get();

test("reading changes none of its files, where an ordinary connection would delete its WAL", async () => {
  const { home, file, task } = await startUnseenWriter();
  const kernel = () => [fingerprint(path.dirname(file)), fs.statSync(`${file}-wal`).ino];
  const before = kernel();
  expect(readLedger(home, ({ access, db }) => [access, readTotals(db.$client).commits]).value).toEqual(["shared", 1]);
  for (const command of [["diagnose"], ["verify"], ["search", "container"]]) {
    expect((await run([...command, "--home", home.path, "--json"])).stdout).toContain(task.id);
  }
  expect(kernel()).toEqual(before);

  const ordinary = openSqlite(file);
  readTotals(ordinary);
  ordinary.close();
  expect(fs.existsSync(`${file}-wal`)).toBe(false);
});

test("under load it loses no commit, and each read is consistent or says to try again", async () => {
  const { home, file, writer } = await startUnseenWriter();
  await new Promise((sent) => writer.stdin.write("go", sent));
  const seen = new Set();
  for (let reads = 0; seen.size < 200 && reads < 50_000; reads++) {
    const read = readLedger(home, ({ db }) => readTotals(db.$client));
    if (read.state !== "ok") expect(read.cause).toContain("try again");
    else expect(read.value.sum).toBe(0);
    seen.add(read.value?.commits);
  }
  expect(seen.size).toBe(200);
  writer.stdin.end();
  const commits = Number(await once(writer.stdout, "data"));
  await once(writer, "close");
  const after = openSqlite(file);
  expect([after.pragma("integrity_check", { simple: true }), readTotals(after)]).toEqual(["ok", { sum: 0, commits }]);
  after.close();
});

test.runIf(process.platform === "linux")("a ledger with a WAL on a network share is read from a copy", () => {
  const home = newHome().start();
  home.ask("Hello").answer("Hi");
  const statfs = vi.spyOn(fs, "statfsSync").mockReturnValue({ type: 0x6969 });
  onTestFinished(() => statfs.mockRestore());
  expect(readLedger(home.kill().home, ({ access }) => access).value).toBe("copy");
});
