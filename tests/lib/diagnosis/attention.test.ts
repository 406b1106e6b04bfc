import fs from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { DAY, HOUR, MINUTE, SECOND } from "@/lib/base/durations";
import { dismissAttentionItem, readStatus } from "@/lib/queries/status";
import { fileIn, found, healthy, itemCodes, items, judge, scopeOf, statusOf, traceback } from "./support";

describe("a chat", () => {
  const FAULTS = {
    "chat-failed": (task) => task.fail("Error code: 400 - prompt is too long: 210000 tokens"),
    "chat-undelivered": (task) => task.answer("Here", { delivery: "refused" }),
    "chat-empty": (task) => task.answer("", { delivery: "undelivered" }),
    "chat-stalled": (task) => task,
    "chat-plan": (task) => task.block("awaiting_plan_confirmation"),
  };

  test.each(Object.entries(FAULTS))(
    "has %s behind a busier chat, until a later message there is answered",
    (code, story) => {
      const home = healthy();
      const { conversationId } = story(home.ask("Please look at the orders", { chat: "quiet" }));
      for (let n = 0; n < 15; n++) home.ask(`Question ${n}`).answer("Fine");
      expect(items(home)).toMatchObject([{ code, subject: { kind: "chat", id: conversationId } }]);
      expect(judge(home, "alive").verdict).toMatchObject({ code: "no-fault-found", troubled: true });
      expect(itemCodes(home, "alive", { after: 8 * DAY })).toEqual([]);

      const { id } = items(home)[0];
      const later = home.wait(20 * MINUTE).ask("Hello again, are you there?", { chat: "quiet" });
      expect(items(home, "alive", { after: SECOND })).toMatchObject([{ id, code }]);
      later.answer("Yes");
      expect(statusOf(home)).toMatchObject({ ok: true, attention: [] });
    },
  );

  test("has an approval after ten minutes, and keeps it until it is resolved", () => {
    const home = healthy();
    const task = home.ask("Delete the cache").run("rm -r cache", { approval: "pending" });
    expect(itemCodes(home, "alive", { after: 9 * MINUTE })).toEqual([]);
    home.ask("And the weather?").answer("Sunny");
    expect(items(home)).toMatchObject([
      { code: "chat-approval", nextSteps: [{ command: `approve ${task.calls[0].approvalIds[0]}` }] },
    ]);
    task.resolve("denied");
    expect(itemCodes(home)).toEqual([]);
  });

  test("is one subject for a whole group", () => {
    const home = healthy();
    const [ana] = ["ana", "bo"].map((sender) =>
      home.ask("Orders, please?", { chat: "team", sender }).answer("Two", { delivery: "undelivered" }),
    );
    expect(items(home)).toMatchObject([
      { subject: { id: ana.conversationId.split(":")[0] }, text: expect.stringContaining("One more") },
    ]);
  });

  test("quotes the root cause of the traceback beneath the line that names it", () => {
    const home = healthy();
    const chat = home.ask("First of all").answer("Yes").conversationId;
    home.wait(MINUTE).dropMessage("How many orders are there?");
    home.log(
      `Failed to enqueue Feishu ingress chat_id=${chat}`,
      ...traceback("OSError: [Errno 24] Too many open files"),
    );
    home.log(
      "",
      "During handling of the above exception, another exception occurred:",
      "",
      ...traceback("RuntimeError: no store"),
    );
    expect(items(home)).toMatchObject([
      { subject: { id: chat }, title: expect.stringMatching(/got no answer: Too many open files$/) },
    ]);
    home.ask("Once more, please").answer("Two");
    expect(itemCodes(home)).toEqual([]);
  });

  test("has a message that Hermit skipped", () => {
    const home = healthy().log(
      "Skipping unsupported Feishu message msg_id=om_1 chat=oc_voice message_type=audio content={}",
    );
    expect(items(home)).toMatchObject([
      { code: "chat-dropped", subject: { id: "oc_voice" }, text: expect.stringContaining("audio") },
    ]);
  });

  test.each([
    "No, the other report please",
    "Ok send it to finance",
    "确认一下库存还有多少",
    "approve the budget for me",
  ])("has a lost message that only begins like a command: %s", (text) => {
    const home = healthy().dropMessage(text, { chat: "other" });
    expect(itemCodes(home)).toEqual(["chat-no-task"]);
    expect(found(judge(home, "alive"), "message-not-in-ledger").text).toContain(text);
  });

  test.each([
    "/usage",
    "approve",
    "approve approval_12ab",
    "deny approval_12ab too risky",
    "批准",
    "任务列表",
    "查看任务 task_1",
  ])("is owed nothing for the command %s", (text) => expect(itemCodes(healthy().dropMessage(text))).toEqual([]));

  test("is found among 300 that are well", () => {
    const home = healthy();
    home.ask("The one that is lost", { chat: "lost" }).answer("Here", { delivery: "undelivered" });
    home.batch(() => {
      for (let n = 0; n < 300; n++) home.ask("Hello there", { chat: `chat ${n}` }).answer("Hello");
    });
    expect(itemCodes(home)).toEqual(["chat-undelivered"]);
  });
});

describe("a part", () => {
  const BIND =
    "ERROR:    [Errno 98] error while attempting to bind on address ('127.0.0.1', 8321): address already in use";
  test.each([
    [
      "mcp-failed",
      "No such file",
      [
        "05:01:00 [error    ] mcp_connect_error              server=crm",
        ...traceback("FileNotFoundError: No such file"),
      ],
    ],
    [
      "plugin-failed",
      "No module",
      ["05:01:00 [error    ] plugin_entry_error dimension=tools plugin=shop", ...traceback("ImportError: No module x")],
    ],
    ["port-taken", "8321", [BIND]],
    [
      "thread-died",
      "no job will run",
      ["Exception in thread scheduler:", ...traceback("sqlite3.OperationalError: database is locked")],
    ],
    [
      "dispatcher-dead",
      "KeyError",
      ["Exception in thread kernel-pool-dispatch-loop:", ...traceback("KeyError: 'role'")],
    ],
  ])("has %s through later answers, until a run starts without it", (code, quote, lines) => {
    const home = healthy().log(...lines);
    home.ask("Are you there at all?").answer("Yes");
    expect(items(home)).toMatchObject([{ code, subject: { kind: "part" }, text: expect.stringContaining(quote) }]);
    expect(itemCodes(home.stop().start())).toEqual([]);
  });

  test("is not at fault for a port that the home's other serve holds", () => {
    const listening = "05:01:00 [info     ] webhook_server_started host=127.0.0.1 port=8321";
    const home = healthy({ generation: 10, launcher: "launchd" }).log(listening);
    home.withAdapter("slack").start().log(listening, BIND);
    expect(itemCodes(home)).toEqual([]);
  });
});

describe("a webhook", () => {
  test("has an item while its route's newest task has failed", () => {
    const home = healthy();
    home.webhook("new-orders", "Order 12").fail("Error code: 400 - bad request");
    home.webhook("deploys", "Deployed").answer("Noted");
    expect(items(home)).toMatchObject([{ code: "webhook-failed", subject: { kind: "webhook", id: "new-orders" } }]);
    home.webhook("new-orders", "Order 13").answer("Noted");
    expect(itemCodes(home)).toEqual([]);
  });

  test("has one when its result was refused", () => {
    const home = healthy();
    home.webhook("orders", "Order 12").answer("Noted");
    const time = new Date(home.now).toISOString().slice(11, 19);
    home.log(
      "send card failed: code=230002 msg=Not in the chat",
      `${time} [error    ] feishu_proactive_delivery_failure chat_id=oc_1 job_id= mode=new`,
    );
    home.wait(HOUR).ask("Are you there at all?").answer("Yes");
    expect(items(home)).toMatchObject([{ code: "webhook-undelivered", text: expect.stringContaining("230002") }]);
  });
});

describe("an error that no rule knows", () => {
  const name = fc.stringMatching(/^[a-z]{3,8}(_[a-z]{3,8}){1,2}$/);
  const exception = name.map((text) => `QuirkError: ${text} is out of order`);
  const error = fc.oneof(
    name.map((event) => [`03:00:00 [error    ] ${event} step=1`]),
    name.map((event) => [`\u001b[2m23:59:59\u001b[0m [\u001b[31mcritical \u001b[0m] ${event}`]),
    fc.tuple(name, exception).map(([line, raised]) => [`While doing ${line}`, ...traceback(raised)]),
    fc
      .tuple(name, exception)
      .map(([event, raised]) => [
        `05:01:00 [warning  ] ${event}`,
        "╭──── Traceback (most recent call last) ────╮",
        "│ x.py:1 │",
        "╰────╯",
        raised,
      ]),
    exception.map((raised) => traceback(raised)),
    fc.tuple(fc.nat(99), exception).map(([n, raised]) => [`Exception in thread Thread-${n}:`, ...traceback(raised)]),
    name.map((text) => [`ERROR:    ${text}`]),
    name.map((text) => [`[Lark] [2026-03-12 13:01:10,000] [ERROR] ${text}`]),
    name.map((text) => [`Failed to ${text}`]),
  );

  test.each(["script", "launchd"])("never leaves the status ok, in a log of the %s", (launcher) => {
    const home = healthy({ launcher });
    const file = fileIn(home, launcher === "script" ? "logs/prod-restart-service.out" : "logs/feishu-stdout.log");
    const clean = fs.readFileSync(file);
    const check = (errors) => {
      fs.writeFileSync(file, clean);
      home.wait(SECOND).log(...errors.flat());
      expect(statusOf(home)).toMatchObject({ ok: false, attention: [{ code: "unexplained-error" }] });
    };
    fc.assert(fc.property(fc.array(error, { minLength: 1, maxLength: 3 }), check), { seed: 12, numRuns: 40 });
  });

  test("is quoted with its root cause, and is history once a chat is answered", () => {
    const home = healthy().log(
      "Refreshing the cache went wrong",
      ...traceback("redis.exceptions.TimeoutError: too slow"),
    );
    expect(items(home)[0].text).toContain("Refreshing the cache went wrong — TimeoutError: too slow");
    home.wait(MINUTE).ask("Are you there at all?").answer("Yes");
    expect(itemCodes(home)).toEqual([]);
  });

  test("is not made of what a user typed", () => {
    const home = healthy();
    home.ask(["Why this?", ...traceback("ValueError: no")].join("\n")).answer("Because");
    expect(itemCodes(home)).toEqual([]);
  });
});

test.each([0, 7, 10, 20])("a healthy, busy week on generation %i opens no item", (generation) => {
  const home = healthy({ generation, launcher: "launchd" });
  const STORIES = [
    (chat) => home.ask("How are the orders doing?", { chat }).answer("Well"),
    (chat) => home.ask("List the files for me", { chat }).run("ls").read("a.txt").answer("Three"),
    (chat) => home.ask("A word from the group", { chat: "team", sender: chat }).answer("Heard"),
    (chat) => home.ask("Delete the old cache", { chat }).run("rm -r cache", { approval: "denied" }),
    (chat) => home.dropMessage("/usage", { chat }),
    (chat) => home.ask("memory", { chat, kind: "memory_promotion" }).answer(""),
    () => home.webhook("orders", "Order 12").answer("Noted"),
    () => home.dropSocket().connect(),
    () => home.stop().start(),
    () => home.reload(),
  ];
  const steps = fc.sample(fc.tuple(fc.nat(STORIES.length - 1), fc.nat(5)), { seed: generation, numRuns: 84 });
  for (const [index, [story, chat]] of steps.entries()) {
    home.wait(2 * HOUR);
    STORIES[story](`chat ${chat}`);
    if (index % 6 === 5) expect(items(home), `after step ${index}`).toEqual([]);
  }
});

describe("a home", () => {
  function withTelegramDown() {
    const home = healthy({ generation: 10, launcher: "launchd" });
    home
      .withAdapter("telegram")
      .start()
      .crash("InvalidToken: The token `7000002:AAbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb` was rejected", { chained: false });
    return home;
  }

  test("is troubled on every adapter while one is down, and the token stays hidden", () => {
    const home = withTelegramDown();
    const status = statusOf(home);
    expect(status.services.map(({ adapter, verdict }) => [adapter, verdict.code])).toEqual([
      ["feishu", "no-fault-found"],
      ["telegram", "crashed"],
    ]);
    expect(judge(home, "alive").verdict).toMatchObject({
      troubled: true,
      summary: expect.stringContaining("On Telegram"),
    });
    expect(JSON.stringify(status)).not.toContain("AAbbbb");
  });

  test("that is gone needs attention, and hides nothing of the next", () => {
    const [gone, next] = [healthy().kill(), withTelegramDown()];
    fs.rmSync(gone.path, { recursive: true });
    expect(readStatus([gone.home, next.home], scopeOf(next, "alive")).attention.map(({ code }) => code)).toEqual([
      "home-gone",
      "crashed",
    ]);
  });

  test("lists what a death cut off under it", () => {
    const home = healthy();
    home.ask("Think hard about this");
    const [service, chat] = items(home.kill(), "dead");
    expect([service.code, chat.code, chat.under]).toEqual(["killed", "chat-cut-off", service.id]);
  });
});

test("a dismissed item stays away until there is new evidence, which a stale form cannot dismiss", () => {
  const home = healthy();
  const fail = () => home.ask("Sum it all up", { chat: "long" }).fail("prompt is too long");
  fail();
  home.ask("Are you there at all?").answer("Yes");
  const [{ id, revision }] = items(home);
  dismissAttentionItem(scopeOf(home, "alive"), id, revision);
  expect(statusOf(home)).toMatchObject({ ok: true, dismissed: [{ id }] });
  expect(judge(home, "alive").verdict.troubled).toBe(false);

  fail();
  dismissAttentionItem(scopeOf(home, "alive"), id, revision);
  expect(statusOf(home)).toMatchObject({ ok: false, attention: [{ id }] });
  dismissAttentionItem(scopeOf(home, "alive"), id, items(home)[0].revision);
  dismissAttentionItem(scopeOf(home, "alive"), id, null);
  expect(statusOf(home).ok).toBe(false);
});
