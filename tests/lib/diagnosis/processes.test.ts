import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { buildSync } from "esbuild";
import { describe, expect, onTestFinished, test } from "vitest";
import { DAY, HOUR, SECOND } from "@/lib/base/durations";
import { parseHermitCommandLine } from "@/lib/hermit/processes/command-line";
import { identifyProcess } from "@/lib/hermit/processes/identify";
import {
  hasProcFilesystem,
  parsePsElapsedTime,
  readProcessTable,
  readProcessTableFromPs,
} from "@/lib/hermit/processes/table";
import { run } from "../../support/cli";
import { newHome } from "../../support/homes";
import { startProcess, startStandIn } from "../../support/stand-in";
import { editStatus, fileIn, found, judge } from "./support";

async function living(starting) {
  const process = await starting;
  onTestFinished(process.kill);
  return process;
}

const judgeNow = (home) => judge(home, undefined, { after: 0 });

test("a real process is seen alive, and killed once it is", async () => {
  const home = newHome();
  const serve = await living(startStandIn(home));
  home.ask("Hello there").answer("Hello");
  const before = await run(["diagnose", "--home", home.path, "--json"]);
  expect(before.status).toBe(0);
  expect(before.json()).toMatchObject({ verdict: { code: "no-fault-found" }, process: { state: "alive" } });

  await serve.kill();
  const after = await run(["diagnose", "--home", home.path]);
  expect(after.status).toBe(1);
  expect(after.stdout).toContain("KILLED");
  expect(after.stdout).toContain("It ended without removing its PID file");
});

describe("a PID that another program now holds", () => {
  async function recycled() {
    const sleeper = spawn("sleep", ["600"]);
    onTestFinished(() => void sleeper.kill());
    await once(sleeper, "spawn");
    return newHome().start({ pid: sleeper.pid }).kill();
  }

  test("is not a live service, and will block the restart", async () => {
    const diagnosis = judgeNow(await recycled());
    expect(diagnosis.verdict.code).toBe("killed");
    expect(found(diagnosis, "pid-recycled").text).toContain("now belongs to sleep");
    expect(diagnosis.nextSteps[1].command).toMatch(/^rm .*serve-feishu\.pid$/);
  });

  test("explains a start that was refused as already running", async () => {
    const home = await recycled();
    home.wait(HOUR).log(`Hermit serve is already running for 'feishu' (PID ${home.pid}).`);
    const diagnosis = judgeNow(home);
    expect(diagnosis.verdict).toMatchObject({ code: "start-refused", summary: expect.stringContaining("sleep") });
    expect(found(diagnosis, "earlier-kill")).toBeDefined();
  });
});

test("another home's serve, or another adapter's, is not this one's", async () => {
  const home = newHome({ at: "now" });
  fs.mkdirSync(`${home.path}-dev`);
  const elsewhere = await living(startProcess(["hermit", "serve"], `${home.path}-dev`));
  await living(startProcess(["hermit", "serve", "--adapter=slack"], home.path));
  expect(judgeNow(home.start({ pid: elsewhere.pid })).process.state).toBe("dead");
});

test("a serve that began after the status was written is not the one it describes", async () => {
  const home = newHome();
  const { pid } = await living(startProcess(["hermit", "serve"], home.path));
  const diagnosis = judgeNow(home.start({ pid }));
  expect(diagnosis.process.state).toBe("dead");
  expect(found(diagnosis, "unlisted-serve").text).toContain(String(pid));
});

test("two seconds of clock skew, or a reload a day later, leave it alive", async () => {
  const home = newHome();
  await living(startStandIn(home));
  for (const shift of [-2 * SECOND, DAY]) {
    const time = new Date(Date.now() + shift).toISOString();
    editStatus(home, { run_started_at: time, updated_at: time });
    expect(judgeNow(home).process.state).toBe("alive");
  }
});

test("the menubar without serve is a finding", async () => {
  const home = newHome().start().kill();
  await living(startProcess(["hermit-menubar", "--adapter", "feishu"], home.path));
  expect(found(judgeNow(home), "menubar-without-serve").text).toContain("menubar app is running");
});

test("a suspended serve is a finding", async () => {
  const home = newHome();
  const { pid } = await living(startStandIn(home));
  process.kill(pid, "SIGSTOP");
  await expect.poll(() => judgeNow(home).nextSteps.at(-1).command).toBe(`kill -CONT ${pid}`);
});

/** A serve that has one of the home's files open. */
async function holding(home, file) {
  const args = ["-e", "setInterval(() => {}, 1000)", "hermit", "serve"];
  const stdio = ["ignore", "ignore", "ignore", fs.openSync(file, "r")];
  const holder = spawn(process.execPath, args, { env: { HERMIT_BASE_DIR: home.path }, stdio });
  onTestFinished(() => void holder.kill());
  await once(holder, "spawn");
  editStatus(home, { pid: holder.pid });
}

test.runIf(hasProcFilesystem())("a serve that holds its ledger outlives a clock that was set forward", async () => {
  const home = newHome({ at: Date.now() - HOUR })
    .start()
    .kill();
  await holding(home, fileIn(home, "kernel/state.db"));
  expect(judge(home, undefined, { after: HOUR }).process.state).toBe("alive");
});

test.runIf(hasProcFilesystem())("a serve that holds a deleted WAL is not to be restarted", async () => {
  const home = newHome({ at: "now" }).start();
  const wal = fileIn(home, "kernel/state.db-wal");
  await holding(home, wal);
  expect(judgeNow(home).verdict.code).toBe("no-fault-found");

  fs.rmSync(wal);
  const { verdict, nextSteps } = judgeNow(home);
  expect(verdict).toMatchObject({ code: "ledger-unreadable", headline: expect.stringContaining("deleted") });
  expect(nextSteps.at(-1).text).toContain("Do not restart");
});

test.runIf(fs.existsSync("/bin/ps"))("ps, which macOS is read through, finds a serve and its home", async () => {
  const { home } = newHome({ name: "a home" });
  const { pid } = await living(startProcess(["hermit", "serve"], home.path));
  const question = { home, adapter: "feishu", recordedPid: pid, statusWrittenAt: Date.now(), foreign: false };
  expect(identifyProcess(question, readProcessTableFromPs).serve.pid).toBe(pid);
  expect(identifyProcess({ ...question, home: newHome().home }, readProcessTableFromPs).state).toBe("dead");
  expect(identifyProcess(question, () => null).state).toBe("unverifiable");
  expect(parsePsElapsedTime("2-03:04:05")).toBe(2 * DAY + 3 * HOUR + 245 * SECOND);
});

describe.each([
  ["the system's table", readProcessTable],
  ["ps", readProcessTableFromPs],
])("read through %s", (_, table) => {
  const identify = (home, recordedPid) =>
    identifyProcess({ home, adapter: "feishu", recordedPid, statusWrittenAt: Date.now(), foreign: false }, table);

  test("a serve whose home is set only in a .env is alive", async () => {
    const { home } = newHome();
    const user = newHome({ name: ".hermit" }).home;
    const { pid } = await living(
      startProcess(["hermit", "serve"], undefined, { env: { HOME: path.dirname(user.path) } }),
    );
    expect(identify(home, pid)).toMatchObject({ state: "alive", recycledBy: null });
    expect(identify(user, null).state).toBe("dead");
    expect(identify(newHome().home, 4_200_000)).toMatchObject({ state: "dead", unlistedPids: [] });
  });

  test("a serve whose home is given as a relative path is alive", async () => {
    const { home } = newHome({ name: "bot" });
    const { pid } = await living(startProcess(["hermit", "serve"], "./bot", { cwd: path.dirname(home.path) }));
    expect(identify(home, pid).state).toBe("alive");
  });

  test("a serve with a Chinese home is alive, and is not another home's", async () => {
    const { home } = newHome({ name: "店铺 机器人" });
    const { pid } = await living(startProcess(["hermit", "serve"], home.path));
    expect(identify(home, pid).state).toBe("alive");
    expect(identify(newHome({ name: "仓库 机器人" }).home, pid).state).toBe("dead");
  });

  test("a bystander whose argument holds “hermit serve” is not serve", async () => {
    const { home } = newHome();
    const { pid } = await living(startProcess(["ask.py", "why did hermit serve stop"], home.path));
    expect(identify(home, pid)).toMatchObject({ state: "dead", unlistedPids: [] });
    expect(identify(home, null)).toMatchObject({ state: "dead", unlistedPids: [] });
  });
});

test.runIf(hasProcFilesystem())("with no home in its environment, the ledger that it holds decides", async () => {
  const [home, copy] = [newHome({ at: "now" }).start(), newHome({ at: "now" })];
  const stdio = ["pipe", "pipe", "ignore", fs.openSync(fileIn(home, "kernel/state.db"), "r")];
  const { pid } = await living(startProcess(["hermit", "serve"], undefined, { stdio }));
  expect(judgeNow(home).process.state).toBe("alive");
  expect(judgeNow(copy.start({ pid })).process.state).toBe("dead");
});

test("another user's PID exists, also where there is no /proc to show it", () => {
  const [bundle] = buildSync({
    entryPoints: ["lib/hermit/processes/table.ts"],
    bundle: true,
    write: false,
    platform: "node",
    globalName: "table",
    format: "iife",
  }).outputFiles;
  // Root may signal anybody, so the child becomes nobody. To any other user, PID 1 is another's.
  const isRoot = process.getuid() === 0;
  const pid = isRoot ? process.pid : 1;
  const script = `${bundle.text}
    if (${isRoot}) process.setuid(65534);
    require("node:fs").readFileSync = () => { throw new Error("no /proc"); };
    console.log(JSON.stringify([table.pidExists(${pid}), table.isPidHidden(${pid}), table.pidExists(4200000)]));`;
  expect(JSON.parse(execFileSync(process.execPath, { input: script, encoding: "utf8" }))).toEqual([true, true, false]);
});

test.each([
  ["/venv/bin/python /venv/bin/hermit serve", { role: "serve", adapter: "feishu" }],
  ["python -m hermit.main serve --adapter slack", { role: "serve", adapter: "slack" }],
  ["python3 -m hermit.surfaces.cli serve --adapter=telegram", { role: "serve", adapter: "telegram" }],
  ["python -m hermit.apps.companion.menubar --adapter feishu", { role: "menubar", adapter: "feishu" }],
  ["Python -u -X utf8 /venv/bin/hermit serve", { role: "serve", adapter: "feishu" }],
  ["python ask.py why hermit serve crashed", { role: "serve", adapter: "feishu", direct: false }],
  ["uv run python -m hermit.surfaces.cli.main serve", null],
  ["grep hermit serve", null],
  ["node hermit-console serve", null],
  ["hermit task list", null],
])("%s", (line, role) => {
  expect(parseHermitCommandLine(line.split(" "))).toEqual(role && { direct: true, ...role });
});

test.each([1, 7])("PID %i is a container's, whose process cannot be seen from here", (pid) => {
  const home = newHome().start({ pid }).kill();
  expect(judge(home).verdict.code).toBe("cannot-verify");
  expect(judge(home, "dead").nextSteps.at(-1).command).toBe("docker compose up -d --force-recreate hermit");
});
