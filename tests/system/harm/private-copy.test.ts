import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { SQLITE_DRIVER_PACKAGE } from "@/lib/base/sqlite-driver.js";
import { ledgerFile } from "@/lib/hermit/homes";
import { readLedger } from "@/lib/hermit/ledger/open";
import { run, serve } from "../../support/cli";
import { newHome, repliedThenKilled } from "../../support/homes";
import { scratch } from "../../support/scratch";
import { get } from "./crawl";

const copiesIn = (folder) => fs.readdirSync(folder).filter((name) => name.startsWith("hermit-console-copy-"));

test("a container's ledger is read from a copy, unasked: SQLite never opens the original", async () => {
  const home = newHome().start({ pid: 1 });
  const task = home.ask("Asked inside the container").answer("Answered");
  // While this lock is held, any connection to the original fails.
  home.kernel.ledger.open().exec("PRAGMA locking_mode = EXCLUSIVE; BEGIN IMMEDIATE; COMMIT");
  const TMPDIR = scratch();
  for (const command of [["diagnose"], ["verify"], ["search", "container"]]) {
    expect((await run([...command, "--home", home.path, "--json"], { TMPDIR })).stdout).toContain(task.id);
  }
  expect(copiesIn(TMPDIR)).toEqual([]);
  fs.writeFileSync(path.join(home.path, "serve-feishu.pid"), "4242");
  expect((await run(["verify", "--home", home.path])).stderr).toContain("locked");
  home.close();
});

test("a copy is made once, and only its WAL is renewed while the database stands still", () => {
  const home = newHome().start().stop().start();
  home.ask("The first question").answer("One");
  const read = () =>
    readLedger({ ...home.home, copy: true }, ({ file, db }) => ({
      database: fs.statSync(file).ctimeMs,
      wal: fs.statSync(`${file}-wal`).mtimeMs,
      tasks: db.$client.prepare("select count(*) from tasks").pluck().get(),
      file,
    })).value;
  const first = read();
  expect(read()).toEqual(first);
  home.ask("The second question").answer("Two");
  expect(read()).toMatchObject({ database: first.database, tasks: 2 });
  fs.rmSync(path.dirname(path.dirname(first.file)), { recursive: true });
  expect(read().tasks).toBe(2);
  home.stop();
});

/** Moves one unit between two rows on distant pages in each commit, and starts its WAL over every few commits. */
const BUSY_WRITER = `
  const db = new (require("${SQLITE_DRIVER_PACKAGE.name}"))(process.argv[1]);
  db.exec(\`PRAGMA synchronous = OFF; PRAGMA wal_autocheckpoint = 40; CREATE TABLE moved (n, padding);
    WITH RECURSIVE rows(i) AS (SELECT 1 UNION SELECT i + 1 FROM rows LIMIT 300) INSERT INTO moved SELECT 0, zeroblob(3000) FROM rows\`);
  const change = db.prepare("UPDATE moved SET n = n + ? WHERE rowid = abs(?) % 300 + 1");
  let turn = 0;
  setInterval(db.transaction(() => { change.run(1, turn += 7); change.run(-1, turn * 13); }), 1);
  process.stdin.resume().on("end", () => process.exit());
  console.log("writing");`;

test("a copy taken under load is consistent, or says to try again", async () => {
  const { home } = newHome().start().stop();
  const writer = spawn(process.execPath, ["-e", BUSY_WRITER, ledgerFile(home)]);
  onTestFinished(() => void writer.kill());
  await once(writer.stdout, "data");
  const states = new Set();
  for (let reads = 0; states.size < 60 && reads < 20_000; reads++) {
    const read = readLedger({ ...home, copy: true }, ({ db }) =>
      db.$client.prepare("select sum(n) as sum, group_concat(n) as state from moved").get(),
    );
    if (read.state !== "ok") expect(read.cause).toContain("try again");
    else expect(read.value.sum).toBe(0);
    states.add(read.value?.state);
  }
  expect(states.size).toBe(60);
});

test.each(["SIGINT", "SIGTERM", "SIGKILL"])("copies are private, and gone after %s", async (signal) => {
  const TMPDIR = scratch();
  const server = await serve(["--home", repliedThenKilled().home.path, "--copy"], { TMPDIR });
  onTestFinished(() => server.stop());
  expect((await get(server.url, "/api/tasks")).status).toBe(200);
  const modes = copiesIn(TMPDIR).map((name) => fs.statSync(path.join(TMPDIR, name)).mode & 0o777);
  expect(new Set(modes)).toEqual(new Set([0o700]));
  await server.stop(signal);
  await expect.poll(() => copiesIn(TMPDIR), { timeout: 30_000 }).toEqual([]);
});
