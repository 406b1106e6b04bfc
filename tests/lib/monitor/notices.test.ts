import fs from "node:fs";
import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { DAY, HOUR, MINUTE, SECOND } from "@/lib/base/durations";
import { createHome } from "@/lib/demo/builder/home";
import { createTranslator } from "@/lib/i18n/translator";
import { buildBrowserPollResponse } from "@/lib/monitor/live";
import { dismissAttentionItem } from "@/lib/queries/status";
import { openStore } from "@/lib/store/store";
import { newHome } from "../../support/homes";
import { receiver } from "./support";
import { emptyLogs, headlines, idle, kinds, pass, serving, t, values, watch, watched } from "./ticking";

const RATE_LIMIT =
  "Error code: 429 - {'type': 'error', 'error': {'type': 'rate_limit_error', 'message': 'Too many requests'}}";
const NO_CREDIT = "Error code: 400 - Your credit balance is too low";
const ask = (home, chat) => home.ask("Hello, are you there?", { chat });

function dismissAll({ home }, monitor) {
  for (const { id, revision } of monitor.current()[0].items)
    dismissAttentionItem({ home, adapter: "feishu", now: Date.now(), t }, id, revision);
}

test("ten socket drops of three seconds bring no notice", async () => {
  const { home, hook } = await watched();
  for (let n = 0; n < 10; n++) {
    home.dropSocket({ retries: n % 2 });
    await pass(3 * SECOND, SECOND);
    home.connect();
    await pass(5 * SECOND);
  }
  await pass(HOUR);
  expect(values(home, "verdict")).toContain("connection-lost");
  expect(hook.bodies).toEqual([]);
});

test("a connection that stays lost is told with a step that fits, and its recovery with how long it lasted", async () => {
  const { home, hook } = await watched();
  home.dropSocket();
  await pass(4 * MINUTE);
  home.connect();
  await pass(MINUTE);
  expect(headlines(hook)).toEqual([
    "prod/feishu: Hermit is running, but has no connection to Feishu",
    "prod/feishu: Hermit is back, and connected",
  ]);
  expect(hook.bodies[0].text).toMatch(/^Next: Check this machine’s network/m);
  expect(hook.bodies[1].text).toContain("The fault lasted 4 min");
});

test.each(["kill", "crash"])("a %s and a restart, ten times in a minute, bring two notices", async (end) => {
  let { home, hook, kill } = await watched();
  for (let n = 0; n < 10; n++) {
    if (end === "crash") home.crash();
    await kill();
    await pass(2 * SECOND);
    ({ kill } = await serving(home));
    await pass(4 * SECOND);
  }
  await pass(HOUR);
  expect(headlines(hook)).toEqual([
    expect.stringMatching(/Hermit keeps (dying|crashing)/),
    "prod/feishu: Hermit is steady again",
  ]);
  expect(hook.bodies.map(({ event }) => event)).toEqual(["fault", "recovered"]);
  expect(hook.bodies[1].text).toContain("It died 10 times");
});

test.each([
  ["that the same chat gets past", 20 * SECOND, () => "first", []],
  ["that leave four chats unanswered", 20 * SECOND, (n) => `chat ${n}`, ["opened", "opened"]],
  ["that each outlast the grace", 150 * SECOND, () => "first", ["opened", "repeating", "steady"]],
])("four 429s %s", async (_, length, chatFor, expected) => {
  const { home, hook } = await watched();
  for (let n = 0; n < 4; n++) {
    ask(home, chatFor(n)).fail(RATE_LIMIT);
    await pass(length, 10 * SECOND);
    ask(home, "first").answer("Yes");
    await pass(MINUTE, 10 * SECOND);
  }
  await pass(HOUR);
  expect(kinds(hook)).toEqual(expected);
});

test("50 chats refused for one cause bring one notice, and none more when the home is replaced", async () => {
  const { home, hook, kill } = await watched();
  for (let n = 0; n < 50; n++) {
    ask(home, `chat ${n}`).answer("Yes", { delivery: "refused" });
    if (n % 10 === 0) await pass(5 * SECOND);
  }
  await pass(20 * MINUTE);
  expect(hook.bodies).toMatchObject([
    { event: "fault", count: 50, text: expect.stringMatching(/50 chats have this .* and 47 more/) },
  ]);

  home.stop();
  await kill();
  await pass(SECOND);
  fs.rmSync(home.path, { recursive: true });
  await pass(5 * SECOND);
  ask((await serving(createHome(home.path))).home, "another").answer("Yes");
  await pass(HOUR);
  expect(hook.bodies).toHaveLength(1);
});

test("a death is told within a minute, and its recovery only once serve has connected, with who is still owed", async () => {
  const { home, hook, kill } = await watched();
  ask(home, "oc_0000abc");
  await kill();
  await pass(50 * SECOND);
  expect(headlines(hook)).toEqual(["prod/feishu: Hermit was killed"]);
  await serving(home, { until: "running" });
  await pass(8 * MINUTE);
  expect(hook.bodies).toHaveLength(1);
  home.connect();
  await pass(MINUTE);
  const [fault, recovery] = hook.bodies;
  expect(fault.text).toMatch(/^Still owed an answer: .*…\w+\.\nNext: Start Hermit.*\nmake env-up ENV=prod$/m);
  expect(recovery.text).toMatch(/lasted at most 8 min.*\nThe fault was: Hermit was killed\.\nStill owed an answer: /);
  await pass(HOUR);
  expect(hook.bodies).toHaveLength(2);
});

test("the JSON has each documented field, redacted in the fault and in its recovery", async () => {
  const { home, hook, kill } = await watched();
  const secret = ["sk", "ant", "api03", "Zq7".repeat(14)].join("-");
  home.crash(`AuthenticationError: bad key ${secret}`);
  await pass(2 * SECOND);
  await kill();
  await pass(MINUTE);
  await serving(home);
  await pass(MINUTE);
  const item = { id: hook.bodies[0].item.id, code: "crashed", subject: { kind: "service", id: "feishu", name: null } };
  const common = {
    id: expect.any(String),
    at: expect.stringMatching(/Z$/),
    home: "prod",
    adapter: "feishu",
    incident: null,
  };
  expect(hook.bodies).toMatchObject([
    { ...common, event: "fault", previous: "no-fault-found", verdict: { code: "crashed" }, item },
    {
      ...common,
      event: "recovered",
      previous: "crashed",
      verdict: { code: "no-fault-found" },
      item: { ...item, text: null },
    },
  ]);
  expect(hook.bodies[0].verdict.summary).toContain("bad key [masked-");
  expect(hook.bodies[1].text).toContain("The fault was: Hermit crashed: bad key");
  expect(JSON.stringify([hook.bodies, openStore().all(sql`select * from notified_items`)])).not.toContain("Zq7");
});

test.each([
  [
    "en",
    ["prod: The model account is out of credit, or has reached its spending limit", "prod: The model answers again"],
    "Next: Add credit",
  ],
  ["zh-CN", ["prod：模型账户余额不足，或已达到消费上限", "prod：模型已恢复响应"], "下一步：到服务商"],
])(
  "a notice in %s has the problem's title and its step, and stands for the chats that it cost",
  async (locale, expected, step) => {
    const { home, hook } = await watched({ t: createTranslator(locale, "UTC") });
    for (const chat of ["first", "second", "third"]) {
      ask(home, chat).fail(NO_CREDIT);
      await pass(90 * SECOND, 10 * SECOND);
    }
    ask(home, "first").answer("Yes");
    await pass(HOUR);
    expect(headlines(hook)).toEqual(expected);
    expect(hook.bodies[0].text).toContain(step);
    expect(hook.bodies[1].text).toMatch(/3 (requests|个请求)/);
  },
);

test("a planned restart brings no notice, even with a slow stop, and a stop that lasts does", async () => {
  const { home, hook, kill } = await watched();
  home.stop();
  await pass(MINUTE);
  await kill();
  await pass(20 * SECOND);
  const second = await serving(home, { until: "starting" });
  await pass(MINUTE);
  home.reload();
  await pass(20 * MINUTE);
  expect(hook.bodies).toEqual([]);
  await second.stop();
  await pass(50 * SECOND);
  expect(headlines(hook)).toEqual(["prod/feishu: Hermit was stopped"]);
  expect(hook.bodies[0].text).toContain("Start Hermit");
});

test("a serve that never finishes stopping is told", async () => {
  const { home, hook } = await watched();
  home.stop();
  await pass(3 * MINUTE);
  expect(hook.bodies).toMatchObject([{ event: "fault", verdict: { code: "stuck-stopping" } }]);
});

test.each([
  ["a kill", "that the monitor sees", "Hermit was killed, and is already back"],
  ["a kill", "between two looks", "Hermit was killed, and is already back"],
  ["a kill", "while the console is stopped", "Hermit was killed, and is already back"],
  ["a crash", "between two looks", "Hermit crashed, and is already back"],
])("%s and a quick restart %s bring one notice", async (end, when, headline) => {
  const { home, hook, kill, monitor } = await watched();
  if (when.includes("stopped")) monitor.stop();
  ask(home, "first");
  if (end === "a crash") home.crash();
  await kill();
  if (when.includes("sees")) await pass(2 * SECOND);
  await serving(home);
  if (when.includes("stopped")) watch(home, hook);
  await pass(50 * SECOND);
  expect(headlines(hook)).toEqual([`prod/feishu: ${headline}`]);
  expect(hook.bodies[0]).toMatchObject({ event: "recovered", previous: end === "a kill" ? "killed" : "crashed" });
  await pass(8 * MINUTE);
  expect(hook.bodies).toHaveLength(1);
});

test("a kill that a supervisor mends each night is told with its count in the week", async () => {
  let { home, hook, kill } = await watched();
  for (let night = 0; night < 2; night++) {
    await kill();
    ({ kill } = await serving(home));
    await pass(MINUTE, MINUTE);
    await pass(DAY, DAY);
  }
  expect(hook.bodies.map(({ text }) => /This is the .*/.exec(text)?.[0])).toEqual([
    undefined,
    "This is the second time Hermit was killed in 7 days.",
  ]);
});

test("a fault's notice says what the restart before it changed", async () => {
  const home = newHome({ launcher: "launchd", at: Date.now() - HOUR }).start({ settings: { model: "model-a" } });
  ask(home, "first").answer("Yes");
  const { hook } = await watched({ home: home.stop(), settings: { model: "model-b" } });
  ask(home, "first").fail(NO_CREDIT);
  await pass(3 * MINUTE, MINUTE);
  expect(hook.bodies).toMatchObject([{ text: expect.stringContaining("changed the model from model-a to model-b") }]);
});

test("a restart of the console neither repeats a notice nor begins a grace anew", async () => {
  let { home, hook, kill, monitor } = await watched();
  await kill();
  for (let n = 1; n <= 4; n++) {
    await pass(25 * SECOND);
    expect(hook.bodies).toHaveLength(n < 2 ? 0 : 1);
    monitor.stop();
    monitor = watch(home, hook);
  }
});

const rotateLogs = ({ path: folder }) => {
  for (const name of fs.readdirSync(`${folder}/logs`).filter((one) => one.endsWith(".out"))) {
    fs.renameSync(`${folder}/logs/${name}`, `${folder}/logs/${name}.1`);
    fs.writeFileSync(`${folder}/logs/${name}`, "");
  }
};

const LOGGED_FAULTS = {
  "a lost connection": [(home) => home.dropSocket(), (home) => home.connect()],
  "a refused answer": [
    (home) => ask(home, "first").answer("Yes", { delivery: "refused" }),
    (home) => ask(home, "first").answer("Yes"),
  ],
  "an unknown error": [(home) => home.log("ERROR:root:Something odd"), (home) => ask(home, "first").answer("Yes")],
};

test.each(
  Object.keys(LOGGED_FAULTS).flatMap((name) => [
    [name, "emptied"],
    [name, "rotated"],
  ]),
)("%s has not recovered when the log is %s", async (name, how) => {
  const [begin, mend] = LOGGED_FAULTS[name];
  // Before schema 7, only the log shows that an answer was refused.
  const { home, hook } = await watched({ home: newHome({ generation: 5 }) });
  begin(home);
  await pass(3 * MINUTE, 30 * SECOND);
  (how === "emptied" ? emptyLogs : rotateLogs)(home);
  home.log("An ordinary line");
  await pass(30 * MINUTE);
  expect(kinds(hook)).toEqual(["opened"]);
  mend(home);
  await pass(MINUTE);
  expect(kinds(hook)).toEqual(["opened", "recovered"]);
});

test("an answer in another chat is no recovery, nor is work on the next message, nor a lapse", async () => {
  const { home, hook } = await watched();
  ask(home, "first").fail("KeyError: 'content'");
  ask(home, "second").fail("ValueError: no such room");
  await pass(3 * MINUTE);
  ask(home, "third").answer("Yes");
  const next = ask(home, "first");
  await pass(2 * MINUTE);
  expect(kinds(hook)).toEqual(["opened", "opened"]);
  next.answer("Yes");
  await pass(16 * DAY, DAY);
  const fault = hook.bodies.find(({ text }) => text.includes("KeyError"));
  expect(hook.bodies.slice(2)).toMatchObject([{ event: "recovered", item: { id: fault.item.id } }]);
  expect(headlines(hook)[2]).toMatch(/Resolved: A request from .* failed: KeyError/);
});

test("a service that was unconnected and is then killed is told again", async () => {
  const { home, hook, kill } = await watched();
  home.dropSocket();
  await pass(3 * MINUTE);
  await kill();
  await pass(50 * SECOND);
  expect(hook.bodies.at(-1)).toMatchObject({ kind: "opened", previous: "connection-lost", item: { code: "killed" } });
});

test("a kill is not lost behind the fault that the next start meets", async () => {
  const { home, hook, kill } = await watched();
  await kill();
  await serving(home, { until: "running" });
  home.dropSocket();
  await pass(4 * MINUTE);
  expect(hook.bodies).toMatchObject([
    { item: { code: "connection-lost" }, text: expect.stringContaining("Before that: Hermit was killed.") },
  ]);
});

test("a crash in a container is told, and so is its recovery, though its process cannot be seen", async () => {
  const [hook, home] = [await receiver(), newHome().at("now").start({ pid: 1 })];
  watch(home, hook);
  await pass(5 * MINUTE, MINUTE);
  home.at("now").crash();
  await pass(11 * MINUTE);
  home.at("now").start({ pid: 1 });
  await pass(20 * MINUTE);
  expect(hook.bodies).toMatchObject([{ event: "fault", item: { code: "crashed" } }, { event: "recovered" }]);
});

test("a home that is down at first sight calls no webhook until it changes", async () => {
  const [hook, home] = [await receiver(), newHome().start().kill()];
  watch(home, hook);
  await pass(HOUR);
  await serving(home);
  await pass(MINUTE);
  expect(hook.bodies).toMatchObject([{ event: "recovered", previous: "killed" }]);
});

test("a dismissed problem is told again when it comes back, and when it closes", async () => {
  const { home, hook, monitor } = await watched();
  for (const end of ["fail", "fail", "answer"]) {
    ask(home, "first")[end]("KeyError: 'content'");
    await pass(20 * MINUTE);
    dismissAll(home, monitor);
    await pass(5 * SECOND);
  }
  expect(kinds(hook)).toEqual(["opened", "opened", "recovered"]);
});

test("a problem that is hidden with its home has not recovered, and is not told twice", async () => {
  const { home, hook } = await watched();
  ask(home, "first").fail("KeyError: 'content'");
  await pass(3 * MINUTE);
  fs.renameSync(home.path, `${home.path}-away`);
  await pass(2 * MINUTE);
  fs.renameSync(`${home.path}-away`, home.path);
  await pass(HOUR);
  expect(headlines(hook).slice(1)).toEqual([
    "prod/feishu: Hermit’s folder is gone",
    "prod/feishu: Resolved: Hermit’s folder is gone",
  ]);
});

test("a live service whose ledger loses a column is told as unreadable", async () => {
  const { home, hook } = await watched();
  home.tamper("alter table tasks rename column goal to aim");
  await pass(3 * MINUTE);
  const verdict = { code: "ledger-unreadable", summary: expect.stringContaining("no column tasks.goal") };
  expect(hook.bodies).toMatchObject([{ event: "fault", verdict }]);
});

test("a risk waits for the daily report, and is told by itself where there is none", async () => {
  const { home, hook } = await watched();
  const daily = await receiver();
  watch(home, { ...daily, dailyReport: "00:00" });
  await idle();
  home.log("ERROR:root:Something odd");
  await pass(3 * MINUTE);
  expect(headlines(hook)).toEqual([expect.stringContaining("Something odd")]);
  await pass(DAY, 12 * HOUR);
  expect(daily.bodies.filter(({ event }) => event !== "report")).toEqual([]);
  expect(daily.bodies.at(-1).text).toMatch(/^.*\nStill open:\n• .*Something odd/);
});

test("pages and the terminal hear what the webhook hears, a page with no text of the evidence", async () => {
  const printed = [];
  const { home, hook, monitor } = await watched({ onAnnouncement: (_, { headline }) => printed.push(headline) });
  home.dropSocket();
  await pass(5 * SECOND);
  home.connect();
  ask(home, "first").fail("KeyError: 'content'");
  await pass(3 * MINUTE);
  ask(home, "first").answer("Yes");
  await pass(MINUTE);
  expect(printed).toEqual(headlines(hook));
  expect(buildBrowserPollResponse(monitor, { home: home.home, adapter: "feishu", t }).changes).toMatchObject([
    { title: "prod/feishu · A chat", body: "Needs attention" },
    { title: "prod/feishu · A chat", body: "Recovered" },
  ]);
});

test("a password that a command printed is masked where an error repeats it", async () => {
  const { home, hook } = await watched();
  ask(home, "first")
    .run("cat .env", { stdout: "DB_PASSWORD=VqmZrLxTnKdw\n" })
    .fail("The server turned down VqmZrLxTnKdw twice");
  await pass(3 * MINUTE);
  for (let n = 0; n < 2; n++) ask(home, "first").answer("Yes");
  await pass(MINUTE);
  expect(headlines(hook)).toEqual(Array(2).fill(expect.stringContaining("turned down [masked-")));
  expect(JSON.stringify(hook.bodies)).not.toContain("VqmZ");
});

test("yesterday's report is sent once a day, redacted, whichever console runs", async () => {
  const [hook, home] = [await receiver(), newHome({ at: Date.now() - DAY }).start()];
  const secret = ["sk", "ant", "api03", "Zq7".repeat(14)].join("-");
  home
    .at(Date.parse(t.date(Date.now())) - DAY / 2)
    .ask("Hello")
    .run("cat .env", { stdout: "DB_PASSWORD=Zq7mZ2rLx7Tn4Kd9\n" })
    .fail(`bad key ${secret}, and then Zq7mZ2rLx7Tn4Kd9`);
  home.stop();
  const first = watch(home, { ...hook, dailyReport: "00:00" });
  await idle();
  first.stop();
  watch(home, { ...hook, dailyReport: "00:00" });
  await pass(DAY, DAY);
  expect(hook.bodies).toMatchObject([
    { event: "report", report: { figures: { failed: 1 } }, text: expect.stringContaining("bad key [masked-") },
    { event: "report", report: { figures: { failed: 0 }, previous: { figures: { failed: 1 } } } },
  ]);
  expect(JSON.stringify(hook.bodies)).not.toContain("Zq7");
});
