import fs from "node:fs";
import path from "node:path";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { MINUTE, SECOND } from "@/lib/base/durations";
import { readObservationsAndWatchPeriods } from "@/lib/store/observations";
import { openStore } from "@/lib/store/store";
import { outbox } from "@/lib/store/tables/notices";
import { run, start } from "../../support/cli";
import { programClock } from "../../support/clock";
import { newHome, repliedThenKilled } from "../../support/homes";
import { fingerprint, scratch } from "../../support/scratch";
import { startStandIn } from "../../support/stand-in";
import { receiver } from "./support";

let env;
beforeEach(() => {
  env = { HERMIT_CONSOLE_DIR: process.env.HERMIT_CONSOLE_DIR };
});

const poll = (read) => expect.poll(read, { timeout: MINUTE, interval: 100 });

function watch(home, ...args) {
  const watcher = start(["watch", "--home", home.path, ...args], env);
  onTestFinished(() => watcher.stop());
  const prints = (text) => vi.waitFor(() => expect(watcher.output.stdout).toMatch(text), 30 * SECOND);
  return { ...watcher, prints };
}

test("a kill is dated to within five seconds, and outlives the restart", async () => {
  const home = newHome();
  const first = await startStandIn(home);
  const watcher = watch(home);
  await watcher.prints("No fault found");
  const before = Date.now();
  await first.kill();
  const after = Date.now();
  await watcher.prints(new RegExp(`PID ${first.pid} ended between .*Killed .*saw it alive`, "s"));
  const second = await startStandIn(home);
  await watcher.prints(new RegExp(`running as PID ${second.pid}.*No fault found`, "s"));
  await watcher.stop();

  const death = readObservationsAndWatchPeriods(home.home, "feishu").value.observations.find(
    ({ value }) => value === "dead",
  );
  expect(death.pid).toBe(first.pid);
  expect(death.since).toBeLessThanOrEqual(after);
  expect(death.at).toBeGreaterThanOrEqual(before);
  expect(death.at - death.since).toBeLessThan(5 * SECOND);
  const { verdict, findings } = (await run(["diagnose", "--home", home.path, "--json"], env)).json();
  expect(verdict.code).toBe("no-fault-found");
  expect(findings.find(({ code }) => code === "earlier-kill")).toMatchObject({
    certainty: "recorded",
    text: expect.stringContaining(new Date(death.at).toISOString().slice(11, 19)),
  });
  await second.stop();
});

test("watchers on one store record each change once, and call their webhook once", async () => {
  const [home, hook, clock] = [newHome(), await receiver(), programClock()];
  Object.assign(env, clock.env);
  const first = await startStandIn(home);
  const watchers = [watch(home), watch(home, "--webhook", hook.url), watch(home, "--webhook", hook.url)];
  const allPrint = (text) => Promise.all(watchers.map(({ prints }) => prints(text)));
  // Once a notice is queued the clock stands, or the other watcher would take its sender for lost and send it too.
  async function passTimeUntilNotice(count) {
    await poll(() => clock.advance(5 * SECOND) ?? openStore().select().from(outbox).all()).toHaveLength(count);
    await poll(() => hook.bodies).toHaveLength(count);
    await poll(() => openStore().select().from(outbox).all().at(-1).body).toBeNull();
  }
  await allPrint("No fault found");
  await first.kill();
  await allPrint("Killed");
  await passTimeUntilNotice(1);
  await allPrint(/Notice: prod\/feishu: Hermit was killed\n.*\n {4}Next: /);
  const second = await startStandIn(home);
  await allPrint(/Killed.*No fault found/s);
  await passTimeUntilNotice(2);
  await allPrint("Notice: prod/feishu: Hermit is back");
  await Promise.all(watchers.map(({ stop }) => stop()));

  const { observations, spans } = readObservationsAndWatchPeriods(home.home, "feishu").value;
  // The three watched at the same time, and their periods are merged, so none overlaps the one before it.
  expect(spans).not.toEqual([]);
  expect(spans.filter(({ from }, index) => from <= spans[index - 1]?.to)).toEqual([]);
  expect(observations.filter(({ subject }) => subject === "process").map(({ value, pid }) => [value, pid])).toEqual([
    ["alive", first.pid],
    ["dead", first.pid],
    ["alive", second.pid],
  ]);
  expect(hook.bodies).toMatchObject([{ event: "fault" }, { event: "recovered" }]);
  await second.stop();
});

test("watching changes nothing in the home, and a second run says again where it stands", async () => {
  const { home } = repliedThenKilled();
  const before = fingerprint(home.path);
  for (const [language, verdict] of Object.entries({ en: "Killed", zh: "被强制终止" })) {
    const watcher = watch(home, "--lang", language);
    await watcher.prints(verdict);
    await watcher.stop("SIGINT");
    expect(await watcher.closed).toEqual([0, null]);
  }
  expect(fingerprint(home.path)).toEqual(before);
});

test.each([
  [["--webhook", "127.0.0.1/private-token"], "whole http"],
  [["--webhook", "file:///private-token"], "whole http"],
  [["--webhook", "http://user:private-token@127.0.0.1/"], "no user name"],
  [["--webhook-format", "xml"], "json, feishu"],
  [["--heartbeat", "private-token"], "--heartbeat takes a whole http"],
  [["--webhook-secret", "private-token"], "feishu"],
  [[], "No Hermit folder"],
])("%j is refused with its cause", async (args, cause) => {
  const { status, stderr } = await run(["watch", ...args]);
  expect(status).toBe(2);
  expect(stderr).toContain(cause);
  expect(stderr).not.toContain("private-token");
});

test("it does not start with a store that cannot be opened", async () => {
  const folder = scratch();
  fs.writeFileSync(path.join(folder, "console.db"), "not a database, and long enough to be read as one");
  const { status, stderr } = await run(["watch", "--home", newHome().path], { HERMIT_CONSOLE_DIR: folder });
  expect([status, stderr]).toEqual([2, expect.stringContaining("console.db")]);
});

test("notify sends a test notice, and says why one was not taken", async () => {
  const hook = await receiver((response) => response.writeHead(hook.bodies.length === 1 ? 200 : 404).end());
  const notify = () => run(["notify", "--webhook-format", "Slack"], { HERMIT_CONSOLE_WEBHOOK: hook.url });
  expect(await notify()).toMatchObject({ status: 0, stdout: expect.stringContaining("took the test notice") });
  expect(hook.bodies).toMatchObject([{ text: expect.stringContaining("This is a test") }]);
  expect(await notify()).toMatchObject({ status: 2, stderr: expect.stringContaining("HTTP 404") });
});

test("notify gives a Feishu address its format and its signature unasked, and shows why Feishu refused", async () => {
  const hook = await receiver((response) => response.end('{"code":19024,"msg":"Key Words Not Found"}'));
  const address = new URL("/open-apis/bot/v2/hook/private-token", hook.url).href;
  const result = await run(["notify", "--webhook", address, "--webhook-secret", "s"]);
  expect(hook.bodies).toMatchObject([{ msg_type: "text", sign: expect.any(String) }]);
  expect(result).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("19024 Key Words Not Found") });
});

test("the metrics' listener answers nothing else", async () => {
  const watcher = watch(repliedThenKilled().home, "--metrics-listen", "127.0.0.1:0");
  await watcher.prints("/metrics");
  const [origin] = /http:\S+(?=\/metrics)/.exec(watcher.output.stdout);
  expect(await (await fetch(`${origin}/metrics`)).text()).toContain(
    'hermit_service_up{home="prod",adapter="feishu"} 0',
  );
  for (const path of ["/", "/api/status", "/metrics/x", "/share/x"])
    expect((await fetch(origin + path)).status).toBe(404);
  expect((await fetch(`${origin}/metrics`, { method: "POST" })).status).toBe(405);
});

test("mute holds for every home unless one is named, shows in status, and can be ended", async () => {
  const [{ home }, other] = [repliedThenKilled(), newHome().start().stop()];
  const own = { HERMIT_CONSOLE_DIR: scratch() };
  const says = async (...args) => (await run(args, own)).stdout;
  expect(await says("mute", "30", "min")).toMatch(/every Hermit are muted until .*\n.*mute off/);
  expect(await says("status", "--home", home.path)).toContain("every Hermit are muted");
  expect(await says("mute", "off")).toBe("Notices are not muted.\n");
  expect(await says("mute", "2h", "--home", home.path)).toContain(fs.realpathSync(home.path));
  expect(await says("mute", "--home", other.path)).toContain("not muted");
  expect(await run(["mute", "30"], own)).toMatchObject({ status: 2, stderr: expect.stringContaining("such as 30m") });
});
