// Lines as Hermit and its SDKs really write them, healthy and not.
import { describe, expect, test } from "vitest";
import { HOUR, MINUTE, SECOND } from "@/lib/base/durations";
import { causeOfModelError } from "@/lib/diagnosis/causes";
import { newHome } from "../../support/homes";
import { healthy, itemCodes, items, judge, traceback } from "./support";

const CHAINED = ["", "During handling of the above exception, another exception occurred:", ""];

function serving(adapter, options = {}) {
  const home = newHome({ generation: 10, ...options })
    .withAdapter(adapter)
    .start();
  const { conversationId } = home.ask("What is in stock today?").answer("Tea");
  return { home: home.wait(MINUTE), chat: conversationId.split(":")[1] };
}

const dated = (home, level, text) => `${new Date(home.now).toISOString().slice(11, 19)} [${level.padEnd(9)}] ${text}`;
const toStderr = (home, ...lines) => home.output.write("stderr", ...lines);
const polling = (error) => ["Exception happened while polling for updates.", ...traceback(error)];

describe("a healthy bot opens no item for", () => {
  const SESSION = "A new session (s_2) has been established";
  test.each([
    ["slack", ["Failed to send a ping message (s_1): Cannot write to closing transport", SESSION]],
    ["slack", ["Unhandled request ({'type': 'event_callback', 'event': {'type': 'reaction_added'}})", "---"]],
    ["slack", ["Failed to run message listeners: , session: s_1", ...traceback("TimeoutError"), SESSION]],
    [
      "slack",
      [
        "Failed to connect (error: The request to the Slack API failed.",
        "The server responded with: {'ok': False, 'error': 'internal_error'}); Retrying...",
        ...traceback("slack_sdk.errors.SlackApiError: The request to the Slack API failed."),
        SESSION,
      ],
    ],
    ["telegram", polling("httpcore.RemoteProtocolError: Server disconnected without sending a response.")],
    ["telegram", ["Rate limit hit after maximum of 0 retries", ...traceback("telegram.error.RetryAfter: Flood")]],
  ])("%s’s %j", (adapter, lines) => expect(itemCodes(serving(adapter).home.log(...lines))).toEqual([]));

  test.each(["mcp_call_error error='No such row' server=crm tool=find", "lease_reaper_error"])(
    "%s in a task that was then answered",
    (event) => {
      const home = healthy();
      const task = home.ask("Look up the customer");
      home.log(dated(home, "error", event)).wait(5 * SECOND);
      task.answer("Not there");
      expect(itemCodes(home.wait(SECOND).log(dated(home, "info", "memory_extraction_started")))).toEqual([]);
    },
  );

  test("a tool’s error in a task that is at work, or that completed outside any chat", () => {
    const home = healthy();
    const task = home.webhook("orders", "Order 12");
    home.log(dated(home, "error", "tool_execution_error error=timeout tool=web_fetch"));
    expect(itemCodes(home, "alive", { after: MINUTE })).toEqual([]);
    task.answer("Noted");
    expect(itemCodes(home)).toEqual([]);
  });
});

describe("in a log of stderr alone", () => {
  const closed = (chat) => `Closing idle Telegram session tg:${chat} (SESSION_END)`;

  test("a thread that died before a kill is not the next run’s", () => {
    const home = healthy({ launcher: "launchd" });
    toStderr(home, "Exception in thread scheduler:", ...traceback("sqlite3.OperationalError: database is locked"));
    expect(itemCodes(home)).toEqual(["thread-died"]);
    expect(itemCodes(home.kill().start())).toEqual([]);
  });

  test("a later line does not reopen a Slack error that an answer has followed", () => {
    const { home, chat } = serving("slack", { launcher: "launchd" });
    toStderr(home, `Error handling Slack message channel=${chat} ts=${home.now / 1000}`, ...traceback("OSError: no"));
    expect(itemCodes(home)).toEqual(["chat-no-answer"]);
    home.wait(MINUTE).ask("Once more, please").answer("Two");
    toStderr(home.wait(5 * HOUR), "A new session (s_2) has been established");
    expect(itemCodes(home)).toEqual([]);
  });

  test("a closed session does not reopen a conflict, and a whole session ends an unknown error", () => {
    const { home, chat } = serving("telegram", { launcher: "launchd" });
    toStderr(home, ...polling("telegram.error.Conflict: terminated by other getUpdates request"));
    home.wait(MINUTE).ask("Are you there at all?").answer("Yes");
    toStderr(
      home.wait(HOUR),
      "No error handlers are registered, logging exception.",
      ...traceback("KeyError: 1"),
      closed(chat),
    );
    expect(itemCodes(home)).toEqual(["unexplained-error"]);
    home.wait(MINUTE).ask("And now, are you there?").answer("Yes");
    toStderr(home.wait(HOUR), closed(chat));
    expect(itemCodes(home)).toEqual([]);
  });
});

test.each(["error= server=crm tool=find", "error='Connection closed' server=crm tool=find"])(
  "an MCP server that has gone stays a fault through later answers: %s",
  (fields) => {
    const home = healthy();
    home.log(dated(home, "error", `mcp_call_error                 ${fields}`));
    home.wait(MINUTE).ask("Are you there at all?").answer("Yes");
    expect(items(home)).toMatchObject([{ code: "mcp-failed", text: expect.stringContaining("“crm” has closed") }]);
  },
);

test.each([
  [
    "port-taken",
    "an address that this machine has",
    ["ERROR:    could not bind on any address out of [('10.0.0.5', 8321)]"],
  ],
  [
    "plugin-failed",
    "only when it starts",
    [
      "05:01:00 [warning  ] hook_handler_failed handler=webhook.hooks hook_event=serve_start",
      ...traceback("KeyError: 1"),
    ],
  ],
])("a server that never came up is %s through later answers", (code, remedy, lines) => {
  const home = healthy().log(...lines);
  home.ask("Are you there at all?").answer("Yes");
  expect(items(home)).toMatchObject([{ code, nextSteps: [{ text: expect.stringContaining(remedy) }, {}] }]);
});

test("an error that leaves its task unfinished is one request", () => {
  const { home, chat } = serving("telegram");
  home.ask("And the orders?");
  home.log(`Error handling Telegram message chat_id=${chat} message_id=8`, ...traceback("OSError: no"));
  expect(items(home)).toMatchObject([{ title: expect.stringMatching(/got no answer: OSError: no$/), detail: "" }]);
});

test("of thousands of chats that the log has an error for, the latest 200 are listed", () => {
  const lines = Array.from({ length: 3000 }, (_, n) => `Agent error for chat_id=oc_${n}`);
  const chats = items(healthy().log(...lines)).map(({ subject }) => subject.id);
  expect([chats.length, chats.includes("oc_2999")]).toEqual([200, true]);
});

test("an error with a full date and a level in lower case counts", () => {
  expect(itemCodes(healthy().log("2026-03-12 13:01:10 [error    ] store_refused path=a"))).toEqual([
    "unexplained-error",
  ]);
});

test("a refusal that was made good long ago does not hide the refused answer to a command", () => {
  const home = healthy();
  home.ask("And the orders?").answer("Two", { delivery: "refused" });
  home.ask("Once more, please").answer("Two");
  home.wait(HOUR).dropMessage("/usage").log("reply failed: code=99991663 msg=Invalid access token");
  expect(items(home)).toMatchObject([{ text: expect.stringContaining("99991663") }]);
});

test("an answer that was not sent has the exception that followed it", () => {
  const home = healthy();
  home.ask("And the orders?").answer("Two", { delivery: "undelivered" });
  home.log("Exception in thread Thread-6:", ...traceback("ConnectionError: Temporary failure in name resolution"));
  expect(items(home).at(-1)).toMatchObject({ code: "chat-undelivered", text: expect.stringContaining("resolution") });
});

test.each([
  [["telegram.error.BadRequest: Can't parse entities: character '.' is reserved"], "bot was kicked"],
  [["httpx.HTTPStatusError: Client error '429'", "For more information check: the docs"], "429"],
])("a chain that begins with %j is one error, with its true cause", ([first, ...more], cause) => {
  const { home, chat } = serving("telegram");
  home.ask("And the orders?").answer("Two");
  home.log(`Error handling Telegram message chat_id=${chat} message_id=7`, ...traceback(first), ...more, ...CHAINED);
  home.log(...traceback("telegram.error.Forbidden: bot was kicked from the group chat", "smart_reply"));
  expect(items(home)).toMatchObject([{ code: "chat-undelivered", text: expect.stringContaining(cause) }]);
});

describe("a webhook’s refused post", () => {
  const refuse = (home) =>
    home.log(
      "send card failed: code=230002 msg=Not in the chat",
      dated(home, "error", "feishu_proactive_delivery_failure chat_id=oc_1 job_id= mode=new"),
    );

  test.each([true, false])("is not that of the route just before, whether that posts or not: %s", (posts) => {
    const home = healthy();
    home.webhook("deploys", "Deployed").answer("Noted");
    if (posts) home.log(dated(home, "info", "feishu_proactive_delivery_success chat_id=oc_2 job_id= mode=new"));
    home
      .wait(5 * SECOND)
      .webhook("orders", "Order 12")
      .answer("Noted");
    expect(items(refuse(home)).map(({ subject }) => subject.id)).toEqual(["orders"]);
  });

  test("may be one for an adapter that is not running", () => {
    const home = healthy();
    home.webhook("orders", "Order 12").answer("Noted");
    expect(items(home.log("Slack adapter not active, skipping proactive delivery"))).toMatchObject([
      { code: "webhook-undelivered", text: expect.stringContaining("not active") },
    ]);
  });
});

describe("a remedy", () => {
  test.each(["slack", "telegram"])("on %s needs no slash command", (adapter) => {
    const { home } = serving(adapter);
    const commands = () => items(home)[0].nextSteps.flatMap(({ command }) => command ?? []);
    home.ask("Sum it all up").fail("prompt is too long");
    expect(commands()).toEqual(["新开会话"]);
    home.ask("Plan the move first").block("awaiting_plan_confirmation");
    expect(commands()).toEqual(["run the plan"]);
  });

  test("is no restart while the SDK retries a network that is down", () => {
    const failure = polling("httpcore.ConnectError: All connection attempts failed");
    const { home } = serving("telegram");
    const { verdict, nextSteps } = judge(home.log(...failure, ...failure, ...failure), "alive", { after: 0 });
    expect([verdict.code, ...nextSteps.slice(1)]).toEqual([
      "connection-lost",
      { text: expect.stringContaining("reconnects by itself") },
    ]);
  });
});

test.each([
  ["Error code: 401 - Authentication Error, Invalid proxy server token passed", "login"],
  ["Error code: 502 - The proxy server received an invalid response", "overload"],
  ["Codex OAuth API error: <urlopen error Tunnel connection failed: 503>", "region"],
  ["Error code: 429 - Rate limit reached. Add a card at https://example.com/account/billing", "rate"],
  ["Error code: 403 - {'message': '用户额度不足', 'code': 'insufficient_user_quota'}", "credit"],
  ["Error code: 403 - {'message': 'This account has been suspended'}", "login"],
  ["Missing access_token in ~/.codex/auth.json", "login"],
  ["Codex OAuth stream error server_error: An error occurred", "overload"],
  ["Codex OAuth API error: Remote end closed connection without response", "network"],
  ["Request timed out.", "network"],
  ["<html><head><title>504 Gateway Time-out</title></head></html>", "overload"],
  ["<html><head><title>relay.example | 524: A timeout occurred</title></head></html>", "overload"],
  ["<html><head><title>413 Request Entity Too Large</title></head></html>", "context"],
  ["Error code: 429 - Request too large for gpt-5 on tokens per min (TPM)", "context"],
  ["Error code: 403 - {'message': '该令牌无权使用模型：claude-x'}", "name"],
  ["Error code: 403 - {'message': 'Project p does not have access to model gpt-5'}", "name"],
  ["Error code: 400 - {'message': 'Model Not Exist'}", "name"],
  ["Error code: 400 - The model says that image input is not supported", "other"],
  ["Error code: 404 - {'type': 'not_found_error', 'message': 'Not found'}", "address"],
  ["Error code: 404 - {'message': 'Invalid URL (POST /v1/v1/messages)'}", "address"],
  ["Error code: 429 - {'message': '已达到 5 小时的使用上限'}", "allowance"],
  ["Command 'make' timed out after 30 seconds", "other"],
])("the model error “%s” has the cause %s", (error, cause) => expect(causeOfModelError(error)).toBe(cause));

test.each(["script", "launchd"])("a reload that never finishes is the service’s fault, under the %s", (launcher) => {
  const home = healthy({ launcher }).reload();
  expect(itemCodes(home)).toEqual([]);
  toStderr(home.wait(MINUTE), "SIGHUP received — stopping adapter for reload...");
  expect([10 * SECOND, 2 * MINUTE].map((after) => itemCodes(home, "alive", { after }))).toEqual([
    [],
    ["reload-pending"],
  ]);
});

test.each([
  [
    [
      "pydantic_core.ValidationError: 1 validation error for Settings",
      "max_turns",
      "  Input should be a valid integer",
    ],
    "for Settings max_turns Input should be a valid integer",
  ],
  [["telegram.error.Forbidden: Forbidden: bot was blocked"], ": Forbidden: bot was blocked."],
])("the exception %j is quoted whole, and once", ([error, ...more], quote) => {
  const [{ text }] = items(healthy().log(...traceback(error), ...more));
  expect([text.includes(quote), text.includes("Forbidden: Forbidden")]).toEqual([true, false]);
});
