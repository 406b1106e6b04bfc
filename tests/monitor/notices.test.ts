import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { sql } from "drizzle-orm";
import { expect, test, vi } from "vitest";
import { unique } from "@/lib/base/collections";
import { DAY, MINUTE, SECOND } from "@/lib/base/durations";
import { sha256 } from "@/lib/base/hash";
import { openSqlite } from "@/lib/base/sqlite";
import { readLiveState } from "@/lib/monitor/live";
import { ItemQueue } from "@/lib/monitor/notices/item-queue";
import { dismiss } from "@/lib/queries/status";
import { openStore, storeFile } from "@/lib/store/store";
import { FIXTURES } from "../incidents/support";
import { newHome } from "../support/homes";
import { receiver } from "./support";
import { arrival, serving, sleep, t, tick, values, watch } from "./ticking";

/** Moves the clock on by a step at a time, until the check holds. */
const passing = (step, check) =>
  arrival(() => {
    sleep(step);
    tick();
    return check();
  });

/** Each notice's event and subject. Chats are numbered in the order in which they appear. */
function told({ bodies }) {
  const chats = unique(bodies.map(({ item }) => item.subject.id).filter((id) => id.startsWith("oc_")));
  return bodies.map(({ event, item: { subject } }) => `${event} ${chats.indexOf(subject.id) + 1 || subject.id}`);
}

test("a webhook hears of each change once, redacted, and of no start that has not settled", async () => {
  const [hook, first] = [await receiver(), await serving()];
  const { home } = first;
  const secret = ["sk", "ant", "api03", "Zq7".repeat(14)].join("-");
  watch(home, hook).stop();
  watch(home, hook);
  for (const crash of [first, null]) {
    const standIn = crash ?? (await serving(home, { until: "starting" }));
    tick();
    home.crash(`AuthenticationError: bad key ${secret}`);
    await standIn.kill();
    tick();
  }
  await serving(home);
  tick();
  await arrival(() => expect(hook.bodies).toHaveLength(2));
  expect(hook.bodies).toMatchObject([
    { event: "fault", home: "prod", adapter: "feishu", previous: "no-fault-found", verdict: { code: "crashed" } },
    { event: "recovered", previous: "crashed", verdict: { code: "no-fault-found" } },
  ]);
  expect(hook.bodies[0].verdict.summary).toContain("bad key [masked-");
  expect(JSON.stringify(hook.bodies)).not.toContain("Zq7");
});

test("a fault that only a finding shows turns the verdict bad, for a webhook and for a page", async () => {
  const [hook, { home }] = [await receiver(), await serving()];
  const monitor = watch(home, hook);
  home.log("Exception in thread kernel-dispatch-loop:");
  tick();
  const verdict = { code: "troubled", summary: expect.stringContaining("has died") };
  await arrival(() => expect(hook.bodies).toMatchObject([{ event: "fault", verdict }]));
  const { services } = readLiveState(monitor, { home: home.home, adapter: "feishu", t });
  expect(services).toMatchObject([{ verdict: "troubled", label: "Needs attention" }]);
});

test("work on the next message is no recovery from a failed one", async () => {
  const [hook, { home }] = [await receiver(), await serving()];
  watch(home, hook);
  for (const end of ["fail", "fail", "answer"]) {
    const task = home.at("now").ask("Hello, are you there?");
    tick();
    task[end]("Overloaded");
    tick();
  }
  expect(values(home, "verdict").slice(1, 5)).toEqual(["working", "task-failed", "troubled", "task-failed"]);
  await arrival(() => expect(hook.bodies.at(-1)?.verdict.code).toBe("no-fault-found"));
  expect(hook.bodies.map(({ event }) => event)).toEqual(["fault", "recovered"]);
});

test("a service that is first seen while it starts, and then dies, calls the webhook", async () => {
  const [hook, { home, kill }] = [await receiver(), await serving(newHome(), { until: "starting" })];
  watch(home, hook);
  await kill();
  tick();
  await arrival(() => expect(hook.bodies).toMatchObject([{ event: "fault", previous: "starting" }]));
});

test("a home that is down at first sight calls no webhook until it changes", async () => {
  const [hook, home] = [await receiver(), newHome().start().kill()];
  watch(home, hook);
  tick(40);
  await serving(home);
  tick();
  await arrival(() => expect(hook.bodies).toMatchObject([{ event: "recovered", previous: "killed" }]));
});

test("Feishu gets a text in which evidence is no markup, and its refusal is reported", async () => {
  const hook = await receiver((response) => response.end('{"code":19024,"msg":"Key Words Not Found"}'));
  const { home } = await serving();
  const { troubles } = watch(home, { ...hook, webhookFormat: "feishu" });
  home.ask("Hello").fail('<at user_id="all"></at>');
  tick();
  await arrival(() => expect(troubles).toEqual([expect.stringContaining("19024 Key Words Not Found")]));
  const text = expect.stringMatching(/^hermit-console: prod: Chat \w+ needs attention\n[^<]*at user_id[^<]*$/);
  expect(hook.bodies).toEqual([{ msg_type: "text", content: { text } }]);
});

test("a redirect is not followed, and is reported once without the address", async () => {
  const elsewhere = await receiver();
  const hook = await receiver((response) => response.writeHead(307, { location: elsewhere.url }).end());
  const { home } = await serving();
  const { troubles } = watch(home, hook);
  home.dropSocket();
  await passing(SECOND, () => expect(hook.bodies).toHaveLength(3));
  expect(troubles).toEqual([expect.stringContaining("HTTP 307")]);
  expect(troubles[0]).not.toContain("private-token");
  expect(elsewhere.bodies).toEqual([]);
});

test("a webhook that never answers is given up, and holds nothing back", async () => {
  const hook = await receiver(() => {});
  const timeout = AbortSignal.timeout;
  vi.spyOn(AbortSignal, "timeout").mockImplementation((deadline) => timeout(deadline / 100));
  const { home, kill } = await serving();
  const { troubles } = watch(home, hook);
  home.dropSocket();
  tick();
  await kill();
  tick();
  expect(values(home, "verdict").at(-1)).toBe("killed");
  await arrival(() => expect(troubles).toEqual([expect.stringContaining("timeout")]));
});

test("an answer in one chat is no recovery for another, and each item opens and closes once", async () => {
  const [hook, { home }] = [await receiver(), await serving()];
  watch(home, hook);
  for (const [chat, end] of [
    ["first", "fail"],
    ["second", "answer"],
    ["second", "fail"],
    ["first", "answer"],
  ]) {
    home.at("now").ask("Hello, are you there?", { chat })[end]("KeyError: 'content'");
    tick(2);
  }
  await arrival(() => expect(told(hook)).toEqual(["fault 1", "fault 2", "recovered 1"]));
  expect(hook.bodies[2].item.id).toBe(hook.bodies[0].item.id);
  expect(hook.bodies[0].text).toMatch(/^hermit-console: prod: Chat \w+ needs attention\n.*KeyError/);
});

test("chats that fail for want of credit bring one notice between them", async () => {
  const [hook, { home }] = [await receiver(), await serving()];
  watch(home, hook);
  for (const chat of ["first", "second"]) {
    home.at("now").ask("Hello, are you there?", { chat }).fail("Error code: 400 - Your credit balance is too low");
    tick(2);
  }
  home.dropSocket();
  await arrival(() => expect(told(hook)).toEqual(["fault model", "fault feishu"]));
});

test("a crash is not first told as stuck, but a serve that stays is", async () => {
  const [hook, first] = [await receiver(), await serving()];
  const { home } = first;
  watch(home, hook);
  home.crash();
  tick(2);
  await first.kill();
  tick();
  await serving(home);
  tick();
  home.at("now").stop();
  await passing(10 * SECOND, () => expect(hook.bodies).toHaveLength(3));
  expect(hook.bodies.map(({ verdict }) => verdict.code)).toEqual(["crashed", "no-fault-found", "stuck-stopping"]);
});

test("an item that is dismissed, or hidden with its home, has not recovered", async () => {
  const [hook, { home }] = [await receiver(), await serving()];
  const monitor = watch(home, hook);
  for (const chat of ["first", "second"]) {
    home.at("now").ask("Hello, are you there?", { chat }).fail("KeyError: 'content'");
    tick(2);
  }
  const { id, revision } = monitor.current()[0].items.at(-1);
  dismiss({ home: home.home, adapter: "feishu", now: Date.now(), t }, id, revision);
  tick(2);
  fs.renameSync(home.path, `${home.path}-away`);
  tick(2);
  fs.renameSync(`${home.path}-away`, home.path);
  await arrival(() => expect(told(hook)).toEqual(["fault 1", "fault 2", "fault feishu", "recovered feishu"]));
  expect(hook.bodies[2].text).toContain("This Hermit folder is gone");
});

test("a receiver that is down for a minute, across a restart, gets each notice once and in order", async () => {
  const [taken, until] = [[], Date.now() + MINUTE];
  const hook = await receiver((response) => {
    if (Date.now() < until) return response.destroy();
    taken.push(hook.bodies.at(-1));
    response.end();
  });
  const { home, kill } = await serving();
  const first = watch(home, hook);
  home.dropSocket();
  tick();
  home.connect();
  await passing(SECOND, () => expect(hook.bodies.length).toBeGreaterThan(2));
  first.stop();
  await kill();
  watch(home, hook);
  await passing(5 * SECOND, () => expect(taken).toHaveLength(3));
  expect(taken.map(({ verdict }) => verdict.code)).toEqual(["connection-lost", "no-fault-found", "killed"]);
  // The waits double, from two seconds.
  expect(hook.bodies.length - taken.length).toBeLessThanOrEqual(6);
  expect(new Set(hook.bodies.map(({ id }) => id)).size).toBe(3);
  expect(fs.readFileSync(`${storeFile()}-wal`, "latin1")).not.toContain("private-token");
});

test("a notice that is refused five times is given up, and the next is sent", async () => {
  const hook = await receiver((response) => response.writeHead(hook.bodies.at(-1).event === "fault" ? 400 : 200).end());
  const { home } = await serving();
  const { troubles } = watch(home, hook);
  home.dropSocket();
  tick();
  home.connect();
  await passing(5 * SECOND, () => expect(told(hook)).toEqual([...Array(5).fill("fault feishu"), "recovered feishu"]));
  expect(troubles.at(-1)).toContain("will not be tried again");
});

test.each([
  ["a tunnel that answers 404", "json", 404, ""],
  ["Feishu's rate limit", "feishu", 400, '{"code":9499,"msg":"too many request"}'],
  ["a clock that spoils Feishu's signature", "feishu", 200, '{"code":19021,"msg":"sign match fail"}'],
])("a notice outlasts %s", async (_, webhookFormat, status, body) => {
  const hook = await receiver((response) =>
    hook.bodies.length > 6 ? response.end() : response.writeHead(status).end(body),
  );
  const { home } = await serving();
  const { troubles } = watch(home, { ...hook, webhookFormat });
  home.dropSocket();
  await passing(20 * SECOND, () => expect(hook.bodies).toHaveLength(7));
  expect(troubles).toHaveLength(1);
});

test("a body that Feishu calls bad is given up after five refusals, whatever outage came before", async () => {
  const hook = await receiver((response) =>
    hook.bodies.length <= 2 ? response.writeHead(503).end() : response.end('{"code":9499,"msg":"Bad Request"}'),
  );
  const { home } = await serving();
  const { troubles } = watch(home, { ...hook, webhookFormat: "feishu" });
  home.dropSocket();
  await passing(20 * SECOND, () => expect(troubles.at(-1)).toContain("will not be tried again"));
  expect(hook.bodies).toHaveLength(7);
});

test("a store that takes no more holds no notice back, and repeats none once it does", async () => {
  const [hook, { home, kill }] = [await receiver(), await serving()];
  watch(home, hook);
  home.dropSocket();
  await arrival(() => expect(hook.bodies).toHaveLength(1));
  openStore().run(sql`create trigger no_room before insert on notified_items begin select raise(abort, 'full'); end`);
  await kill();
  await arrival(() => tick() && expect(hook.bodies).toHaveLength(2));
  openStore().run(sql`drop trigger no_room`);
  await serving(home);
  await arrival(() => tick() && expect(hook.bodies).toHaveLength(3));
  expect(hook.bodies.map(({ verdict }) => verdict.code)).toEqual(["connection-lost", "killed", "no-fault-found"]);
});

test("with a store that cannot be opened there is no redaction, so a notice quotes nothing", async () => {
  const [hook, { home }] = [await receiver(), await serving()];
  fs.mkdirSync(storeFile());
  const { troubles } = watch(home, hook);
  await arrival(() => expect(troubles.join()).toContain("cannot be queued"));
  home.ask("Hello").fail("Something private");
  await arrival(() => tick() && expect(hook.bodies).toMatchObject([{ event: "fault", item: { text: null } }]));
  expect(JSON.stringify(hook.bodies)).not.toContain("private");
});

test("a password that a command printed is masked where an error repeats it", async () => {
  const [hook, { home }] = [await receiver(), await serving()];
  watch(home, hook);
  home
    .ask("Log in")
    .run("cat .env", { stdout: "DB_PASSWORD=Vq8mZ2rLx7Tn4Kd9\n" })
    .fail("The server turned down Vq8mZ2rLx7Tn4Kd9 twice");
  await arrival(() => tick() && expect(hook.bodies).toHaveLength(1));
  expect(hook.bodies[0].item.text).toContain("turned down [masked-");
  expect(JSON.stringify(hook.bodies)).not.toContain("Vq8m");
});

test("a dismissed item is told again when it comes back, and when it closes", async () => {
  const [hook, { home }] = [await receiver(), await serving()];
  const monitor = watch(home, hook);
  for (const end of ["fail", "fail", "answer"]) {
    home.at("now").ask("Hello, are you there?")[end]("KeyError: 'content'");
    tick(2);
    for (const { id, revision } of monitor.current()[0].items)
      dismiss({ home: home.home, adapter: "feishu", now: Date.now(), t }, id, revision);
    tick(2);
  }
  await arrival(() => expect(told(hook)).toEqual(["fault 1", "fault 1", "recovered 1"]));
});

test("a live service whose ledger loses a column is told as unreadable", async () => {
  const [hook, { home }] = [await receiver(), await serving()];
  watch(home, hook);
  home.tamper("alter table tasks rename column goal to aim");
  const verdict = { code: "ledger-unreadable", summary: expect.stringContaining("no column tasks.goal") };
  await arrival(() => tick() && expect(hook.bodies).toMatchObject([{ event: "fault", verdict }]));
});

test("a store of the first release keeps its observations, and sends none of its notices again", async () => {
  const [hook, home] = [await receiver(), newHome().start().kill()];
  fs.copyFileSync(path.join(FIXTURES, "console.db"), storeFile());
  const [old, stored] = [openSqlite(storeFile()), fs.realpathSync(home.path)];
  const observe = old.prepare("insert into observations values (?, ?, 'feishu', ?, null, 'verdict', ?, null)");
  for (const [n, verdict] of ["no-fault-found", "killed"].entries()) observe.run(n + 1, stored, Date.now(), verdict);
  old.prepare("insert into notices values (?, 'feishu', ?, 2)").run(stored, sha256(hook.url));
  old.close();
  watch(home, hook);
  tick(3);
  expect(values(home, "verdict")).toEqual(["no-fault-found", "killed"]);
  await serving(home);
  await arrival(() => tick() && expect(hook.bodies).toMatchObject([{ event: "recovered", previous: "killed" }]));
});

test("Slack gets a text in which evidence is no markup, and its Retry-After is kept to", async () => {
  const times = [];
  const hook = await receiver((response) =>
    times.push(Date.now()) === 1 ? response.writeHead(429, { "retry-after": "120" }).end() : response.end("ok"),
  );
  const { home } = await serving();
  watch(home, { ...hook, webhookFormat: "slack" });
  home.ask("Hello").fail("<!channel> & more");
  await passing(10 * SECOND, () => expect(hook.bodies).toHaveLength(2));
  expect(times[1] - times[0]).toBeGreaterThanOrEqual(2 * MINUTE);
  expect(hook.bodies[1]).toMatchObject({ text: expect.stringContaining("&lt;!channel&gt; &amp; more"), mrkdwn: false });
});

test("Feishu's signature is the HMAC of nothing, with the time and the secret as its key", async () => {
  const [hook, { home }] = [await receiver(), await serving()];
  watch(home, { ...hook, webhookFormat: "feishu", webhookSecret: "密钥 demo" });
  home.dropSocket();
  await arrival(() => expect(hook.bodies).toHaveLength(1));
  const [{ timestamp, sign }] = hook.bodies;
  const openssl = spawnSync("openssl", ["dgst", "-sha256", "-binary", "-hmac", `${timestamp}\n密钥 demo`], {
    input: "",
  });
  expect(sign).toBe(openssl.stdout.toString("base64"));
  expect(Math.abs(timestamp * SECOND - Date.now())).toBeLessThan(MINUTE);
});

test("a fault's incident is kept once, and its notice links to it", async () => {
  const [hook, { home, kill }] = [await receiver(), await serving()];
  const keepIncident = vi.fn(async () => "incident_1");
  watch(home, { ...hook, keepIncident, origin: "http://127.0.0.1:8330" });
  await kill();
  await arrival(() => expect(hook.bodies).toHaveLength(1));
  const incident = "http://127.0.0.1:8330/incidents/incident_1";
  expect(hook.bodies).toMatchObject([{ incident, text: expect.stringContaining(incident) }]);
  expect(keepIncident.mock.calls).toMatchObject([[{ home: home.home, adapter: "feishu" }, { code: "killed" }]]);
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
  await arrival(() => expect(hook.bodies).toHaveLength(1));
  first.stop();
  watch(home, { ...hook, dailyReport: "00:00" });
  tick(3);
  sleep(DAY);
  await arrival(() => expect(hook.bodies).toHaveLength(2));
  expect(hook.bodies).toMatchObject([
    { event: "report", report: { figures: { failed: 1 } }, text: expect.stringContaining("bad key [masked-") },
    { event: "report", report: { figures: { failed: 0 }, previous: { figures: { failed: 1 } } } },
  ]);
  expect(JSON.stringify(hook.bodies)).not.toContain("Zq7");
});

test("the heartbeat comes each minute, and only while the monitor can record a real home", async () => {
  const [hook, { home }] = [await receiver(), await serving()];
  fs.mkdirSync(storeFile());
  watch(home, { heartbeat: new URL(hook.url) });
  watch({ home: { ...home.home, invented: true } }, { heartbeat: new URL(hook.url) });
  tick(130);
  fs.rmdirSync(storeFile());
  tick(130);
  await arrival(() => expect(hook.bodies).toEqual([null, null, null]));
});

test("a console that is slow to word a fault does not repeat it after another has told of it and of its end", async () => {
  const [hook, first] = [await receiver(), await serving()];
  const { home } = first;
  const stateOf = (monitor) => monitor.refresh()[0];
  const monitor = watch(home);
  let release;
  const kept = new Promise((resolve) => {
    release = () => resolve(null);
  });
  const [slow, quick] = [kept, null].map(
    (incident) => new ItemQueue(sha256(hook.url), { t, incidentOf: async () => incident }, () => {}),
  );
  await quick.update(stateOf(monitor));

  await first.kill();
  tick();
  const killed = stateOf(monitor);
  const late = slow.update(killed);
  await quick.update(killed);
  await serving(home);
  tick();
  await quick.update(stateOf(monitor));
  release();
  await late;
  expect(openStore().all(sql`select 1 from outbox where webhook = ${sha256(hook.url)}`)).toHaveLength(2);
});
