import { afterAll, beforeAll, expect, test } from "vitest";
import { run, serve } from "../support/cli";
import { newHome, repliedThenKilled } from "../support/homes";

const { home: prod, last } = repliedThenKilled();
const dev = newHome({ name: ".hermit-dev" }).start();
const inDev = dev.ask("Only in dev", { chat: "oc_dev" }).run("ls").answer("Yes");
const failed = dev.at("2026-03-13T09:00:00+08:00").ask("Fails", { chat: "oc_dev" }).fail("Overloaded");
const scheduled = dev.ask("Nightly", { channel: "scheduler" }).answer("Done");
dev.stop();

let server;
beforeAll(async () => {
  server = await serve(["--home", prod.path, "--home", dev.path]);
});
afterAll(() => server.stop());

const get = (path, init?) => fetch(server.url + path, init);
const json = async (path) => (await get(path)).json();

test.each(["/", "/tasks", "/conversations", "/events", "/service", `/conversations/${last.conversationId}`])(
  "%s has a policy and a JSON endpoint",
  async (path) => {
    const page = await get(path);
    const html = await page.text();
    expect(page.status).toBe(200);
    expect(page.headers.get("content-security-policy")).toMatch(/default-src 'self'; script-src 'nonce-/);
    expect(html).not.toMatch(/(?:src|href)="(?:https?:)?\/\//);
    const twin = await get(/href="(\/api\/[^"]+)"[^>]*>This page as JSON/.exec(html)[1]);
    expect([twin.status, twin.headers.get("content-type")]).toEqual([200, "application/json"]);
  },
);

test("/api/diagnosis is what the command prints", async () => {
  const now = "2026-03-12T07:00:00.000Z";
  const printed = await run(["diagnose", "--home", prod.path, "--process", "dead", "--now", now, "--json"]);
  const served = await json(`/api/diagnosis?process=dead&now=${now}`);
  expect(served.verdict).toEqual(printed.json().verdict);
  expect(served).toMatchObject({ home: prod.path, adapter: "feishu", now, lastReply: printed.json().lastReply });
});

test("a link by id finds its home, and keeps to it", async () => {
  const html = await (await get(`/conversations/${inDev.conversationId}?home=prod`)).text();
  expect(html).toContain(`href="/tasks/${inDev.id}?home=dev"`);
});

test.each([
  "/tasks/task_0",
  "/events/%00",
  "/conversations/x",
  "/receipts/x",
  "/artifacts/x",
  "/nowhere",
  "/?home=nope",
])("%s is not found, as a page or as JSON", async (path) => {
  expect((await get(path)).status).toBe(404);
  expect(await json(`/api${path.replace("/?", "/overview?")}`)).toEqual({
    error: { code: expect.any(String), message: expect.any(String) },
  });
});

test.each([
  ["status=FAILED", [failed]],
  ["channel=scheduler", [scheduled]],
  ["to=2026/3/12&tz=Asia/Shanghai", [inDev]],
  ["from=2026-03-13+08:59&tz=Asia/Shanghai&channel=feishu", [failed]],
  ["from=13:00&to=13:00&day=2026-03-12&tz=Shanghai", [inDev]],
  ["from=2026-03-12+12:00&to=1pm&tz=%2B08:00", [inDev]],
  ["from=23:00&to=9:00&day=2026-03-12&tz=北京&channel=feishu", [failed]],
  ["conversation=x'+OR+1=1--", []],
])("tasks are filtered by %s", async (query, tasks) => {
  expect((await json(`/api/tasks?home=dev&${query}`)).rows.map(({ taskId }) => taskId)).toEqual(
    tasks.map(({ id }) => id),
  );
});

test.each([
  ["/tasks?from=yesterdayish", "is not a time"],
  ["/tasks?from=2026-03-02&to=2026-03-01", "before it begins"],
  ["/timeline?from=2026-03-02&to=2026-03-01", "before it begins"],
  ["/events?before=-1", "whole number"],
  ["/events?order=sideways", "newest, oldest"],
  ["/tasks?tz=Mars/Olympus", "not a time zone"],
  ["/tasks?adapter=../x", "no chat platform named"],
  ["/service?log=../config.toml", "no log named"],
])("%s is refused with its cause", async (path, words) => {
  const twin = await get(`/api${path}`);
  expect([twin.status, (await twin.json()).error.message]).toEqual([400, expect.stringContaining(words)]);
  expect(await (await get(path)).text()).toContain(words);
});

test("a preference is remembered, and leads back only into the console", async () => {
  const body = new URLSearchParams({ tz: "Asia/Tokyo", back: "https://elsewhere.example//tasks?status=failed" });
  const { headers } = await get("/api/preferences", { method: "POST", body, redirect: "manual" });
  expect(headers.get("location")).toBe("/tasks?status=failed&tz=Asia%2FTokyo");
  const page = await get("/", { headers: { cookie: headers.get("set-cookie").split(";")[0] } });
  expect(await page.text()).toContain("15:03:22 on Mar 12");
});

test("a short message that Hermit routed twice is shown once", async () => {
  const columns = "conversation_id, source_channel, raw_text, normalized_text, status, created_at, updated_at";
  const again = `INSERT INTO ingresses (ingress_id, ${columns}) SELECT 'ingress_again', ${columns} FROM ingresses WHERE chosen_task_id = ?`;
  dev.tamper(again, inDev.id).close();
  expect((await json(`/api/conversations/${inDev.conversationId}`)).looseMessages).toEqual([]);
  dev.tamper("UPDATE ingresses SET raw_text = 'Thanks' WHERE ingress_id = 'ingress_again'").close();
  expect((await json(`/api/conversations/${inDev.conversationId}`)).looseMessages).toMatchObject([
    { text: { text: "Thanks" } },
  ]);
});

test("an id is found in any letter case", async () => {
  const taskId = last.id.toUpperCase();
  const { rows } = await json(`/api/events?task=${taskId}`);
  expect(await json(`/api/events/${rows[0].id.toUpperCase()}`)).toMatchObject({ id: rows[0].id, taskId: last.id });
  expect((await json(`/api/tasks/${taskId}`)).exchange.taskId).toBe(last.id);
  for (const command of ["share", "actions", "verify"]) {
    expect(await run([command, "--home", prod.path, "--task", taskId])).toMatchObject({ status: 0 });
  }
});
