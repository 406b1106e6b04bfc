// Homes that are not what the console was built for, or not where it was told.
import fs from "node:fs";
import path from "node:path";
import { getTableColumns, getTableName, sql } from "drizzle-orm";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { findHomes } from "@/lib/hermit/homes";
import { readLedger } from "@/lib/hermit/ledger/open";
import * as tables from "@/lib/hermit/ledger/tables";
import { createTranslator } from "@/lib/i18n/translator";
import { startMonitor } from "@/lib/monitor/monitor";
import { run, serve } from "../../support/cli";
import { newHome, repliedThenKilled } from "../../support/homes";

function schema21(change, name = ".hermit") {
  const home = newHome({ name, generation: 20 }).start();
  home.ask("Hello there").answer("Hello");
  return home.stop().tamper("update kernel_meta set value = '21'").tamper(change).close();
}

test.each([
  ["alter table tasks rename column goal to aim", "no column tasks.goal"],
  ["alter table tasks rename to jobs", "no table tasks"],
  ["alter table events rename to journal", "no table events"],
])("a newer schema after `%s` leaves the verdict, and a finding names what is missing", async (change, cause) => {
  const { status, json } = await run(["diagnose", "--json", "--home", schema21(change).path]);
  expect([status, json().verdict.code]).toEqual([1, "stopped"]);
  expect(json().findings).toContainEqual(expect.objectContaining({ text: expect.stringContaining(cause) }));
  expect(JSON.stringify(json())).not.toContain("has asked for anything");
});

test("every column that is read is missed by name", () => {
  const home = schema21("select 1");
  const read = Object.values(tables).filter((table) => table !== tables.sequences && table !== tables.kernelMeta);
  const present = (table) =>
    readLedger(home.home, ({ db }) => db.all(sql`select name from pragma_table_info(${table}, 'main')`));
  let renamed = 0;
  for (const table of read) {
    const name = getTableName(table);
    const has = present(name).value.map((column) => column.name);
    // The sequence number is the row's own id under any name.
    for (const { name: column } of Object.values(getTableColumns(table))) {
      if (!has.includes(column) || column === "event_seq") continue;
      home.tamper(`alter table ${name} rename column ${column} to renamed`).close();
      expect(readLedger(home.home, () => 0).cause).toContain(`no column ${name}.${column} `);
      home.tamper(`alter table ${name} rename column renamed to ${column}`).close();
      renamed++;
    }
  }
  expect(renamed).toBeGreaterThan(60);
});

test("a mistake in the console's own SQL is not blamed on the ledger", () => {
  const { home } = repliedThenKilled().home;
  expect(() => readLedger(home, ({ db }) => db.all(sql`select misspelt from tasks`))).toThrow(/misspelt/);
});

test.each(["logs", "kernel"])("a home in a folder named %s is read, and so is one named by that part", (name) => {
  const home = newHome({ name }).start();
  home.ask("Hello there").answer("Hello");
  for (const typed of [home.path, path.join(home.path, name)]) {
    expect(findHomes({ homes: [typed] })).toMatchObject([{ path: home.path }]);
  }
});

test("a home that the console fails on leaves the monitor's other homes as they are", () => {
  const [broken, good] = [repliedThenKilled().home, repliedThenKilled({ name: "good" }).home];
  broken.tamper("update tasks set goal = null").close();
  const monitor = startMonitor([broken.home, good.home], { t: createTranslator("en", "UTC"), report: vi.fn() });
  const states = monitor.refresh().flatMap(({ services }) => services);
  monitor.stop();
  expect(states).toMatchObject([
    { label: "unread", summary: expect.stringContaining("The fault is its own") },
    { label: "killed" },
  ]);
});

describe("served beside a good home", () => {
  const { home: good, last } = repliedThenKilled({ name: "good" });
  const newer = schema21("alter table tasks rename column goal to aim", "newer");
  const moved = repliedThenKilled({ name: "moved" }).home;
  let server;
  beforeAll(async () => {
    server = await serve([newer, moved, good].flatMap((home) => ["--home", home.path]));
  });
  afterAll(() => server.stop());
  const get = (address) => fetch(server.url + address);
  const verdicts = async () => (await (await get("/api/live")).json()).services.map(({ verdict }) => verdict);

  test("a ledger that lacks a column keeps its verdict, and the good home its pages", async () => {
    for (const address of ["/?home=newer", "/?home=good", "/tasks?home=good", `/tasks/${last.id}`]) {
      expect([address, (await get(address)).status]).toEqual([address, 200]);
    }
    expect(await (await get("/tasks?home=newer")).text()).toContain("no column tasks.goal");
    expect(await verdicts()).toEqual(["stopped", "killed", "killed"]);
  });

  test("a home that is moved is said to be gone, until it is back", async () => {
    fs.renameSync(moved.path, `${moved.path}-away`);
    for (const address of ["/?home=moved", "/tasks?home=moved", "/api/diagnosis?home=moved"]) {
      const text = await (await get(address)).text();
      expect(text).toContain("This Hermit folder is gone");
      expect(text).not.toContain("Never started");
    }
    await expect.poll(verdicts).toEqual(["stopped", "gone", "killed"]);
    expect((await get(`/api/tasks/${last.id}?home=moved`)).status).toBe(200);
    fs.renameSync(`${moved.path}-away`, moved.path);
    await expect.poll(verdicts).toEqual(["stopped", "killed", "killed"]);
  });

  test.each(["/tasks/%E4%B8", "/api/tasks/%E4%B8", "/incidents/%/share", "/%ff"])(
    "%s is not found",
    async (address) => {
      expect((await get(address)).status).toBe(404);
    },
  );
});
