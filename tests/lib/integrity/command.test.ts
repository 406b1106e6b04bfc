import fs from "node:fs";
import path from "node:path";
import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { run } from "../../support/cli";
import { newHome } from "../../support/homes";
import { scratch } from "../../support/scratch";
import { eventsOf, story } from "./support";

const verify = (home, ...args) => run(["verify", "--home", home.path, ...args]);

test("an intact home exits 0, and says what was and was not checked", async () => {
  const { home, task } = story();
  const [text, json] = await Promise.all([verify(home), verify(home, "--json")]);
  expect(text).toMatchObject({ status: 0, stdout: expect.stringMatching(/Intact.*Checked.*Not checked.*recompute/s) });
  expect(json.json()).toMatchObject({ problems: [], heads: { [task.id]: eventsOf(home, task).at(-1).event_hash } });
});

test("a changed home exits 1, and --task keeps to one task", async () => {
  const { home, before, task } = story();
  home.tamper("delete from approvals").close();
  const [whole, other, chinese] = await Promise.all([
    verify(home, "--json"),
    verify(home, "--json", "--task", ` ${before.id.toUpperCase()}`),
    verify(home, "--task", task.id, "--lang", "zh"),
  ]);
  expect([whole.status, other.status, chinese.status]).toEqual([1, 0, 1]);
  expect(whole.json().problems).toMatchObject([{ code: "approval-missing", taskId: task.id }]);
  expect(Object.keys(other.json().heads)).toEqual([before.id]);
  expect(chinese.stdout).toContain("它的记录不见了");
});

test("an unknown task exits 2, and a home with no ledger has nothing to check", async () => {
  const [unknown, empty] = await Promise.all([verify(story().home, "--task", "task_0"), verify(newHome())]);
  expect(unknown).toMatchObject({ status: 2, stderr: expect.stringContaining("task_0") });
  expect(empty).toMatchObject({ status: 0, stdout: expect.stringContaining("no records to check") });
});

test.each([
  ["its WAL", (home) => home.kill(), []],
  ["its artifacts", (home) => home.stop(), ["logs"]],
  ["its status", (home) => home.stop(), ["kernel"]],
])("a deleted ledger is a problem, where %s shows that Hermit has run", async (_, end, alsoDeleted) => {
  const home = newHome().start();
  const task = home.ask("Hello").run("ls").answer("Hi");
  end(home);
  for (const name of ["kernel/state.db", ...alsoDeleted]) fs.rmSync(path.join(home.path, name), { recursive: true });
  for (const result of await Promise.all([verify(home, "--json"), verify(home, "--json", "--task", task.id)])) {
    expect([result.status, result.json().problems]).toMatchObject([1, [{ code: "ledger-missing" }]]);
  }
});

test("a start that crashed before it had a ledger leaves nothing to check", async () => {
  const home = newHome().start({ until: "starting" }).crash("ImportError: no module").close();
  fs.rmSync(path.join(home.path, "kernel"), { recursive: true, force: true });
  expect((await verify(home)).status).toBe(0);
});

test("damaged pages in the ledger are a problem, and the rest is still checked", async () => {
  const home = newHome().start();
  home.ask("A long answer").run("ls").answer("damaged ".repeat(5000));
  const file = path.join(home.stop().path, "kernel/state.db");
  const bytes = fs.readFileSync(file);
  for (let page = 0; page < bytes.length; page += 4096) {
    if (bytes.toString("latin1", page + 4, page + 24).includes("damaged ")) bytes.fill(0xff, page, page + 4);
  }
  fs.writeFileSync(file, bytes);
  const result = await verify(home, "--json");
  expect(result.status).toBe(1);
  expect(result.json().problems).toMatchObject([
    { code: "ledger-damaged", text: expect.stringContaining("malformed") },
  ]);
  expect(result.json().checked.join()).toContain("stored files");
});

test.each([[[]], [["--copy"]]])("a live writer raises no false alarm (%j)", async (options) => {
  const home = newHome().start();
  const growing = home.ask("A task that keeps going");
  let writing = true;
  const writer = (async () => {
    for (let calls = 0; writing && calls < 400; calls++) {
      growing.run(`touch ${calls}`, { approval: "granted" });
      home.ask(`Another question, number ${calls}`).answer("Yes");
      await setImmediate();
    }
  })();
  const TMPDIR = scratch();
  const result = await run(["verify", "--home", home.path, "--json", ...options], { TMPDIR });
  writing = false;
  await writer;
  home.stop();
  expect(result.json().problems).toEqual([]);
  expect(result.json().checked[0]).toContain("events");
  expect(fs.readdirSync(TMPDIR)).toEqual([]);
});
