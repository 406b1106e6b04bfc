import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { version } from "../../package.json";
import { run, serve } from "../support/cli";
import { newHome } from "../support/homes";
import { scratch } from "../support/scratch";

test("--version and --help work", async () => {
  expect(await run(["--version"])).toMatchObject({ status: 0, stdout: `${version}\n` });
  expect(await run(["--help"])).toMatchObject({ status: 0, stdout: expect.stringContaining("diagnose") });
});

test.each([
  [["diagnose"], "No Hermit folder was found"],
  [["diagnose", "--process", "zombie"], "alive, dead"],
  [["diagnose", "--colour"], "unknown option"],
  [["diagnos"], "diagnose"],
  [["--share-url", "https://incidents.example"], "needs --share-listen"],
  [["--port", "99999"], "up to 65535"],
])("%j cannot run, and says why without a stack trace", async (args, words) => {
  const { status, stdout, stderr } = await run(args);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toContain(words);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test("the standard homes are found, and the one that is read is named", async () => {
  const dev = newHome({ name: ".hermit-dev" }).start().stop();
  const HOME = path.dirname(dev.path);
  fs.mkdirSync(path.join(HOME, ".hermit-test"));
  expect((await run(["diagnose"], { HOME })).stdout).toContain(dev.path);
  expect((await run(["diagnose", "--env", "TEST"], { HOME })).stdout).toContain("NEVER STARTED");
  const other = newHome().start().kill();
  expect((await run(["diagnose", "--json"], { HOME, HERMIT_BASE_DIR: other.path })).json().home).toBe(other.path);
});

test("evidence cannot steer the terminal", async () => {
  const home = newHome().start();
  home.ask("Hello there").answer("\u001b]0;owned\u0007 \u009b2J \u202e");
  home.stop();
  const [text, json] = await Promise.all(
    [[], ["--json"]].map((flags) => run(["diagnose", "--home", home.path, ...flags])),
  );
  expect(text.stdout + json.stdout).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
  expect(json.json().lastReply.text).toBe("\u001b]0;owned\u0007 \u009b2J \u202e");
});

test("with no home it serves a labelled demo, and removes it on the way out", async () => {
  const HERMIT_CONSOLE_DIR = scratch();
  const server = await serve([], { HERMIT_CONSOLE_DIR });
  const verdicts = await Promise.all(
    ["prod", "dev", "test"].map(
      async (home) => (await (await fetch(`${server.url}/api/diagnosis?home=${home}`)).json()).verdict.code,
    ),
  );
  const html = await (await fetch(server.url)).text();
  const chinese = await (await fetch(server.url, { headers: { "accept-language": "zh-CN" } })).text();
  await server.stop();
  expect(html).toContain("27 GB are free now");
  expect(chinese).toMatch(/内存被耗尽.*磁盘现在还剩 27 GB/s);
  expect(verdicts).toEqual(["killed", "crash-loop", "stopped"]);
  expect(html).toContain("Everything here is invented");
  expect(fs.readdirSync(HERMIT_CONSOLE_DIR).filter((name) => name.startsWith("demo"))).toEqual([]);
});

test("--home takes the folder that holds .hermit, and says that an archive must be unpacked", async () => {
  const home = newHome().start().stop();
  const parent = path.dirname(home.path);
  // A user's own folder may have logs of its own.
  fs.mkdirSync(path.join(parent, "logs"));
  expect((await run(["diagnose", "--home", parent, "--json"])).json().home).toBe(home.path);

  const archive = path.join(parent, "hermit.TAR.GZ");
  fs.writeFileSync(archive, "");
  expect(await run(["diagnose", "--home", archive])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("Unpack it"),
  });
});
