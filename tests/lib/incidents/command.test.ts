import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { openSqlite } from "@/lib/base/sqlite";
import { run } from "../../support/cli";
import { newHome } from "../../support/homes";
import { fingerprint, scratch } from "../../support/scratch";
import { leaksIn, leakyHome } from "./support";

/** A test cannot fill a disk, so the store refuses each new incident in the same words. */
const FILL_UP =
  "CREATE TRIGGER full_disk BEFORE INSERT ON incidents BEGIN SELECT RAISE(FAIL, 'database or disk is full'); END";

const { home, task } = leakyHome();
const share = (args, env) => run(["share", "--home", home.path, ...args], env);

test("share writes each kind of file, even when started together on a new store, and changes nothing in the home", async () => {
  const [before, folder, env] = [fingerprint(home.path), scratch(), { HERMIT_CONSOLE_DIR: scratch() }];
  const files = ["a.html", "a.MD", "a.json"].map((name) => path.join(folder, name));
  const results = await Promise.all(files.map((file) => share(["--task", task.id, "--out", file, "--json"], env)));
  expect(results.map(({ status, stderr }) => [status, stderr])).toEqual(Array(3).fill([0, ""]));
  expect(results[0].json()).toMatchObject({ id: expect.stringMatching(/^incident_/), file: files[0] });
  const texts = files.map((file) => fs.readFileSync(file, "utf8"));
  expect(texts.map((text) => text.slice(0, 2))).toEqual(["<!", "# ", '{"']);
  expect(leaksIn(texts.join())).toEqual([]);
  expect(fs.readdirSync(folder)).toHaveLength(3);
  expect(fingerprint(home.path)).toEqual(before);
});

test("share takes a title, masks, and what to withhold", async () => {
  const file = path.join(scratch(), "a.md");
  await share([
    "--out",
    file,
    "--title",
    "Night shift",
    "--mask",
    "shop.example",
    "--no-messages",
    "--no-output",
    "--aliases",
  ]);
  const text = fs.readFileSync(file, "utf8");
  expect(text).toMatch(/^# Night shift\n/);
  expect(text.match(/shop\.example|greenhouse|OUTPUT-MARKER|oc\\?_/g)).toBeNull();
});

test("share hides personal data and suspects, and shows what it is told to", async () => {
  const story = newHome().start();
  story.ask("Call 13800138000 about kT7vQ2xLp9Wd4mRz").answer("Done");
  const [file, env] = [path.join(scratch(), "a.json"), { HERMIT_CONSOLE_DIR: scratch() }];
  const write = (...args) => run(["share", "--home", story.path, "--out", file, ...args], env);
  const request = () => JSON.parse(fs.readFileSync(file, "utf8")).evidence.tasks[0].exchange.request.text;
  expect((await write()).stdout).toContain("--show");
  const [, placeholder] = /^Call phone-\w{6} about (\[masked-\w{8}\])$/.exec(request());
  await write("--show-personal", "--show", placeholder);
  expect(request()).toBe("Call 13800138000 about kT7vQ2xLp9Wd4mRz");
  for (const args of [
    ["--show", "Done"],
    ["--show-personal", "--aliases"],
  ])
    expect((await write(...args)).status).toBe(2);
});

test("report hides personal data, even when the store is damaged", async () => {
  const story = newHome({ at: Date.now() - 600_000 }).start();
  story.ask("Hello").fail("No account for mei@shop.example in /home/quillon/crm");
  const damaged = scratch();
  fs.writeFileSync(path.join(damaged, "console.db"), "not a database".repeat(100));
  for (const [args, env] of [
    [["--json"], {}],
    [[], { HERMIT_CONSOLE_DIR: damaged }],
  ]) {
    const { stdout } = await run(["report", "--home", story.path, ...args], env);
    expect(stdout).toMatch(/No account for email-\w{6} in \/home\/user-\w{6}\/crm/);
  }
});

test("share refuses a bad request, and stores nothing", async () => {
  const [before, folder] = [fingerprint(home.path), scratch()];
  fs.symlinkSync(home.path, path.join(folder, "link"));
  for (const [args, message] of [
    [["--out", path.join(home.path, "a.html")], /inside a Hermit folder/],
    [["--out", path.join(folder, "link/logs/a.html")], /inside a Hermit folder/],
    [["--out", path.join(leakyHome().home.path, "logs/a.html")], /inside a Hermit folder/],
    [["--out", path.join(folder, "a.pdf")], /\.html, \.md or \.json/],
    [["--task", "task_none"], /task_none/],
  ]) {
    const store = scratch();
    expect(await share(args, { HERMIT_CONSOLE_DIR: store })).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(message),
    });
    expect(fs.readdirSync(store)).toEqual([]);
  }
  expect((await share(["--out", path.join(folder, "none/a.md")])).stderr).toMatch(/Cannot write/);
  fs.symlinkSync(path.join(home.path, "new.md"), path.join(folder, "dangling.md"));
  await share(["--out", path.join(folder, "dangling.md")]);
  expect(fingerprint(home.path)).toEqual(before);
});

test.each([
  ["corrupt", (file) => fs.writeFileSync(file, "not a database".repeat(100)), /not a database/],
  // SQLite will not write to a file whose header asks for a newer writer, even for root.
  ["read-only", (file) => fs.writeFileSync(file, fs.readFileSync(file).fill(3, 18, 19)), /readonly/],
  ["full", (file) => openSqlite(file).exec(FILL_UP).close(), /disk is full/],
])("share --out writes its file and warns when the store is %s", async (_, damage, cause) => {
  const [env, out] = [{ HERMIT_CONSOLE_DIR: scratch() }, path.join(scratch(), "a.html")];
  await share([], env);
  const store = path.join(env.HERMIT_CONSOLE_DIR, "console.db");
  openSqlite(store).close();
  damage(store);
  const { status, stderr, json } = await share(["--out", out, "--json", "--mask", "shop.example", "--aliases"], env);
  expect([status, json().id]).toEqual([0, null]);
  expect(stderr).toMatch(/not kept in the console.*HERMIT_CONSOLE_DIR/);
  expect(stderr).toMatch(cause);
  const page = fs.readFileSync(out, "utf8");
  expect([page.includes("greenhouse"), page.includes("shop.example"), leaksIn(page)]).toEqual([true, false, []]);
  expect(await share([], env)).toMatchObject({ status: 2, stderr: expect.stringMatching(/move it aside/) });
});
