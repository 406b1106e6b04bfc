import fs from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { ledgerFile } from "@/lib/hermit/homes";
import { readLedger } from "@/lib/hermit/ledger/open";
import { run, serve } from "../../support/cli";
import { newHome } from "../../support/homes";
import { fingerprint } from "../../support/scratch";
import { crawl, faultsIn, get } from "./crawl";

const ENDINGS = {
  killed: ["shared", (home) => home.kill()],
  stopped: ["immutable", (home) => home.stop()],
  "without-shm": ["copy", (home) => fs.rmSync(`${ledgerFile(home.kill().home)}-shm`)],
  "empty-wal": ["immutable", (home) => fs.writeFileSync(`${ledgerFile(home.stop().home)}-wal`, "")],
};

function endedHome(name) {
  const home = newHome({ name, seed: "one story" }).start();
  const task = home.ask("Please clear the cache").run("rm cache/a.bin", { approval: "granted" }).answer("Removed it.");
  ENDINGS[name][1](home);
  return { home, task, before: fingerprint(home.path) };
}

test.each(Object.keys(ENDINGS))(
  "every command reads all rows of a home that is %s, and changes no file",
  async (name) => {
    const { home, task, before } = endedHome(name);
    expect(readLedger(home.home, ({ access }) => access).value).toBe(ENDINGS[name][0]);
    for (const command of [["diagnose"], ["actions"], ["verify"], ["search", "cache"], ["diagnose", "--copy"]]) {
      expect((await run([...command, "--home", home.path, "--json"])).stdout, command[0]).toContain(task.id);
    }
    expect(fingerprint(home.path)).toEqual(before);
  },
);

test("visiting every page, and checking the whole home, changes no file", async () => {
  const homes = Object.keys(ENDINGS).map(endedHome);
  const server = await serve(homes.flatMap(({ home }) => ["--home", home.path]));
  onTestFinished(() => server.stop());
  for (const { home, task } of homes) {
    const query = `?home=${home.home.name}`;
    await fetch(`${server.url}/integrity${query}`, { method: "POST" });
    const answers = await crawl(server.url, { home: home.home.name }, 1);
    expect(faultsIn(answers)).toEqual([]);
    expect(answers.map(({ address }) => address)).toContain(`/tasks/${task.id}${query}`);
    // Plain sqlite3 folds a dead writer's WAL into the database, and removes it.
    expect(answers.map(({ body }) => body).join()).not.toMatch(/sqlite3 (?!-readonly)\S*state\.db/);
    const check = async () => (await get(server.url, `/api/integrity${query}`)).body;
    await expect.poll(check, { timeout: 60_000 }).toContain('"intact"');
  }
  await server.stop();
  for (const { home, before } of homes) expect(fingerprint(home.path)).toEqual(before);
});

test("beside a live writer, the newest rows are read and its files are left as they are", async () => {
  const home = newHome().start();
  const task = home.ask("Only in the WAL so far").answer("Yes");
  // Hashing the files here would drop the writer's locks, which this process holds.
  const files = () =>
    ["", "-wal"].map((suffix) => {
      const { ino, size, mtimeMs } = fs.statSync(ledgerFile(home.home) + suffix);
      return [ino, size, mtimeMs, fs.readdirSync(`${home.path}/kernel`)];
    });
  const before = files();
  expect((await run(["diagnose", "--home", home.path, "--json"])).json().lastTask.id).toBe(task.id);
  expect(files()).toEqual(before);
  home.stop();
});

test("the ledger cannot be written through the console's connection", () => {
  const { home, before } = endedHome("killed");
  const attempt = readLedger(home.home, ({ db }) => db.$client.exec("delete from main.events"));
  expect(attempt).toEqual({ state: "unreadable", cause: "attempt to write a readonly database" });
  expect(fingerprint(home.path)).toEqual(before);
});
