// How a notice gets to a receiver that may be down, slow or choosy, from a store that may fail.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { sql } from "drizzle-orm";
import { expect, test, vi } from "vitest";
import { MINUTE, SECOND } from "@/lib/base/durations";
import { buildNoticePolicyInput } from "@/lib/monitor/look";
import { NoticeQueue } from "@/lib/monitor/notices/queue";
import { openStore, storeFile } from "@/lib/store/store";
import { receiver } from "./support";
import { idle, kinds, pass, serving, sleep, t, tick, values, watch, watched } from "./ticking";

test("Feishu gets a text in which evidence is no markup, and its refusal is reported", async () => {
  const answer = (response) => response.end('{"code":19024,"msg":"Key Words Not Found"}');
  const { home, hook, troubles } = await watched({ answer, webhookFormat: "feishu" });
  home.ask("Hello").fail('<at user_id="all"></at>');
  await pass(2 * MINUTE, 2 * MINUTE);
  expect(troubles).toEqual([expect.stringContaining("19024 Key Words Not Found")]);
  const text = expect.stringMatching(/^hermit-console: prod\/feishu: [^<]*at user_id[^<]*$/);
  expect(hook.bodies).toEqual([{ msg_type: "text", content: { text } }]);
});

test("a redirect is not followed, and is reported once without the address", async () => {
  const elsewhere = await receiver();
  const { hook, kill, troubles } = await watched({
    answer: (response) => response.writeHead(307, { location: elsewhere.url }).end(),
  });
  await kill();
  await pass(2 * MINUTE);
  expect(hook.bodies.length).toBeGreaterThan(2);
  expect(troubles).toEqual([expect.stringContaining("HTTP 307")]);
  expect(troubles[0]).not.toContain("private-token");
  expect(elsewhere.bodies).toEqual([]);
});

test("a webhook that never answers holds nothing back, and its request is given up", async () => {
  const deadline = new AbortController();
  vi.spyOn(AbortSignal, "timeout").mockReturnValue(deadline.signal);
  const { home, kill, troubles, hook } = await watched({ answer: () => {} });
  await kill();
  await pass(40 * SECOND);
  sleep(10 * SECOND);
  tick();
  await vi.waitFor(() => expect(hook.bodies).toHaveLength(1), 30 * SECOND);
  await serving(home);
  tick();
  expect(values(home, "verdict").at(-1)).toBe("no-fault-found");
  deadline.abort(new Error("timeout"));
  await idle();
  expect(troubles).toEqual([expect.stringContaining("timeout")]);
});

test("a receiver that is down for minutes, across a restart, gets each notice once and in order", async () => {
  const [taken, until] = [[], Date.now() + 4 * MINUTE];
  function answer(response) {
    if (Date.now() < until) return response.destroy();
    taken.push(hook.bodies.at(-1));
    response.end();
  }
  const { home, hook, kill, monitor } = await watched({ answer });
  await kill();
  await pass(MINUTE);
  await serving(home);
  await pass(MINUTE);
  monitor.stop();
  watch(home, hook);
  await pass(4 * MINUTE);
  expect(taken.map(({ verdict }) => verdict.code)).toEqual(["killed", "no-fault-found"]);
  // The waits double, from two seconds.
  expect(hook.bodies.length - taken.length).toBeLessThanOrEqual(8);
  expect(new Set(hook.bodies.map(({ id }) => id)).size).toBe(2);
  expect(fs.readFileSync(`${storeFile()}-wal`, "latin1")).not.toContain("private-token");
});

test("a notice that is refused five times is given up, and the next is sent", async () => {
  const answer = (response) => response.writeHead(hook.bodies.at(-1).event === "fault" ? 400 : 200).end();
  const { home, hook, kill, troubles } = await watched({ answer });
  await kill();
  await pass(50 * SECOND);
  await serving(home);
  await pass(2 * MINUTE);
  expect(kinds(hook)).toEqual([...Array(5).fill("opened"), "recovered"]);
  expect(troubles.at(-1)).toContain("will not be tried again");
});

test.each([
  ["a tunnel that answers 404", "json", 404, ""],
  ["Feishu's rate limit", "feishu", 400, '{"code":9499,"msg":"too many request"}'],
  ["a clock that spoils Feishu's signature", "feishu", 200, '{"code":19021,"msg":"sign match fail"}'],
])("a notice outlasts %s", async (_, webhookFormat, status, body) => {
  const answer = (response) => (hook.bodies.length > 6 ? response.end() : response.writeHead(status).end(body));
  const { hook, kill, troubles } = await watched({ answer, webhookFormat });
  await kill();
  await pass(12 * MINUTE);
  expect([hook.bodies.length, troubles.length]).toEqual([7, 1]);
});

test("a body that Feishu calls bad is given up after five refusals, whatever outage came before", async () => {
  const answer = (response) =>
    hook.bodies.length <= 2 ? response.writeHead(503).end() : response.end('{"code":9499,"msg":"Bad Request"}');
  const { hook, kill, troubles } = await watched({ answer, webhookFormat: "feishu" });
  await kill();
  await pass(12 * MINUTE);
  expect(troubles.at(-1)).toContain("will not be tried again");
  expect(hook.bodies).toHaveLength(7);
});

test("a store that takes no more holds no death back, and repeats none once it does", async () => {
  const { home, hook, kill } = await watched();
  openStore().run(sql`create trigger no_room before insert on notified_items begin select raise(abort, 'full'); end`);
  await kill();
  await pass(MINUTE, SECOND);
  expect(kinds(hook)).toEqual(["opened"]);
  openStore().run(sql`drop trigger no_room`);
  await serving(home);
  await pass(MINUTE, SECOND);
  expect(kinds(hook)).toEqual(["opened", "recovered"]);
});

test("with a store that cannot be opened there is no redaction, so a notice quotes nothing", async () => {
  fs.mkdirSync(storeFile());
  const { home, hook, troubles } = await watched();
  expect(troubles.join()).toContain("cannot be queued");
  home.ask("Hello").fail("Something private");
  await pass(3 * MINUTE);
  expect(hook.bodies).toMatchObject([{ event: "fault", item: { text: null } }]);
  expect(JSON.stringify(hook.bodies)).not.toContain("private");
});

test("Slack gets a text in which evidence is no markup, and its Retry-After is kept to", async () => {
  const times = [];
  const answer = (response) =>
    times.push(Date.now()) === 1 ? response.writeHead(429, { "retry-after": "120" }).end() : response.end("ok");
  const { home, hook } = await watched({ answer, webhookFormat: "slack" });
  home.ask("Hello").fail("<!channel> & more");
  await pass(5 * MINUTE, 20 * SECOND);
  expect(times[1] - times[0]).toBeGreaterThanOrEqual(2 * MINUTE);
  expect(hook.bodies[1]).toMatchObject({ text: expect.stringContaining("&lt;!channel&gt; &amp; more"), mrkdwn: false });
});

test("Feishu's signature is the HMAC of nothing, with the time and the secret as its key", async () => {
  const { hook, kill } = await watched({ webhookFormat: "feishu", webhookSecret: "密钥 demo" });
  await kill();
  await pass(MINUTE);
  const [{ timestamp, sign }] = hook.bodies;
  const openssl = spawnSync("openssl", ["dgst", "-sha256", "-binary", "-hmac", `${timestamp}\n密钥 demo`], {
    input: "",
  });
  expect(sign).toBe(openssl.stdout.toString("base64"));
  expect(Math.abs(timestamp * SECOND - Date.now())).toBeLessThan(MINUTE);
});

test("the heartbeat comes each minute, and only while the monitor can record a real home", async () => {
  const [hook, { home }] = [await receiver(), await serving()];
  fs.mkdirSync(storeFile());
  watch(home, { heartbeat: new URL(hook.url) });
  watch({ home: { ...home.home, invented: true } }, { heartbeat: new URL(hook.url) });
  tick(130);
  fs.rmdirSync(storeFile());
  tick(130);
  await vi.waitFor(() => expect(hook.bodies).toEqual([null, null, null]), 30 * SECOND);
});

test("a console that is slow to word a fault does not repeat it after another has told of it and of its end", async () => {
  const { home, kill } = await serving();
  const monitor = watch(home);
  let release;
  const kept = new Promise((resolve) => {
    release = () => resolve(null);
  });
  const [slow, quick] = [kept, null].map(
    (incident) => new NoticeQueue("hook", { t, findIncident: async () => incident }),
  );
  function update(queue) {
    const [state] = monitor.refresh();
    return queue.update(state, buildNoticePolicyInput(state, Date.now(), false));
  }
  await update(quick);
  await kill();
  await update(quick);
  sleep(MINUTE);
  const late = update(slow);
  await update(quick);
  await serving(home);
  await update(quick);
  sleep(MINUTE);
  await update(quick);
  release();
  await late;
  expect(openStore().all(sql`select 1 from outbox`)).toHaveLength(2);
});
