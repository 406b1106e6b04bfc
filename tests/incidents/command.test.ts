import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { run } from "../support/cli";
import { fingerprint, scratch } from "../support/scratch";
import { leaksIn, leakyHome } from "./support";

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

test("share refuses a bad request, and stores nothing", async () => {
  const [before, folder] = [fingerprint(home.path), scratch()];
  fs.symlinkSync(home.path, path.join(folder, "link"));
  for (const [args, message] of [
    [["--out", path.join(home.path, "a.html")], /inside a Hermit home/],
    [["--out", path.join(folder, "link/logs/a.html")], /inside a Hermit home/],
    [["--out", path.join(leakyHome().home.path, "logs/a.html")], /inside a Hermit home/],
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
