// What each line of Hermit and its SDKs is taken for.
import { describe, expect, test } from "vitest";
import { readLogs } from "@/lib/hermit/logs/files";
import { splitLines } from "@/lib/hermit/logs/lines";
import { getLogMarks } from "@/lib/hermit/logs/log";
import { isErrorMark } from "@/lib/hermit/logs/marks";
import { findMarks } from "../../support/marks";
import { healthy, traceback } from "../diagnosis/support";

const marksIn = (...lines) => findMarks(splitLines({ bytes: Buffer.from(lines.join("\n")), offset: 0 }));
const dated = (level, event, fields = "") => `05:01:00 [${level.padEnd(9)}] ${event.padEnd(30)} ${fields}`;
const box = (title, width, lines) => [
  `╭─── ${title} `.padEnd(width - 1, "─").concat("╮"),
  ...lines.map((line) => `│ ${line.padEnd(width - 4)} │`),
  `╰${"─".repeat(width - 2)}╯`,
];
const frames = (width, ...lines) =>
  box("Traceback (most recent call last)", width, ["/opt/hermit/client.py:12 in", "connect", ...lines]);
const GROUP = "ExceptionGroup: unhandled errors in a TaskGroup (2 sub-exceptions)";
const NEXT = "SIGTERM received";

describe("the cause in an exception group", () => {
  const REFUSED = ["HTTPStatusError: Client error '401 Unauthorized' for url", "'https://mcp.example/a/b'"];
  const boxed = (width, first) => [
    ...[...frames(width), GROUP, ""],
    ...box("Sub-exception #1", width, first),
    ...["", ...box("Sub-exception #2", width, ["KeyError: 1"])],
  ];

  test.each([
    [boxed(80, [...frames(76), ...REFUSED, "For more: see the docs"]), REFUSED.join(" ")],
    [boxed(80, boxed(76, [...frames(72), "ReadTimeout"])), "ReadTimeout"],
    [boxed(80, [GROUP, "", ...box("Sub-exception #1", 76, ["ValueError: never raised"])]), "ValueError: never raised"],
    [[...frames(80), "ValueError: no group"], "ValueError: no group"],
  ])("is the innermost that Rich has boxed: %#", (lines, cause) => {
    const marks = marksIn(dated("error", "mcp_lifecycle_error"), ...lines, "", NEXT);
    expect(marks).toMatchObject([{ kind: "part-failed", cause, detail: cause }, { kind: "stop-signal" }]);
  });

  test("is the innermost that Python has drawn, whatever was being handled", () => {
    const marks = marksIn(
      ...["Failed to run", ...traceback("asyncio.CancelledError"), ""],
      ...["During handling of the above exception, another exception occurred:", ""],
      ...["  + Exception Group Traceback (most recent call last):", '  |   File "a.py", line 1', `  | ${GROUP}`],
      ...["  +-+---------------- 1 ----------------", `    | ${GROUP}`, "    +-+---------------- 1 ----------------"],
      ...traceback("httpx.ReadTimeout: too slow").map((line) => `      | ${line}`),
      ...["      +---------------- 2 ----------------", "      | KeyError: 1", "      +------------------", NEXT],
    );
    expect(marks).toMatchObject([{ kind: "error", cause: "ReadTimeout: too slow" }, { kind: "stop-signal" }]);
  });

  test.each([
    ["unset", "github"],
    ["set", null],
  ])("names an MCP server only if it was being connected: ready is %s", (ready, id) => {
    const locals = [`ready = <threading.Event at 0x7f01: ${ready}>`, " spec = McpServerSpec(", "│   name='github',"];
    const lines = [...frames(80, ...box("locals", 76, locals)), "ConnectError"];
    expect(marksIn(dated("error", "mcp_lifecycle_error"), ...lines)).toMatchObject([{ id }]);
  });
});

describe("one mark is made of", () => {
  const failed = (id, error) => `handle message failed, message_type: event, message_id: ${id}, err: ${error}`;
  const ofHandling = (home) =>
    readLogs(home.home, "feishu")
      .flatMap(getLogMarks)
      .filter(({ text }) => text.includes("handle message"));

  test.each(["script", "launchd"])("a line that the Feishu SDK logs twice, under the %s", (launcher) => {
    const home = healthy({ launcher });
    home.output.sdk("ERROR", failed(1, "processor not found, type: im.message.recalled_v1"));
    home.output.sdk("ERROR", failed(2, "Expecting value"));
    home.output.sdk("ERROR", failed(3, "Expecting value"));
    expect(ofHandling(home)).toMatchObject([
      { kind: "unhandled-event", detail: "im.message.recalled_v1", wallClock: expect.any(Number) },
      { kind: "error" },
      { kind: "error" },
    ]);
  });

  test("such a line where only stderr was kept", () => {
    const home = healthy({ launcher: "launchd" });
    home.output.write("stderr", failed(1, "processor not found, type: im.chat.updated_v1"), failed(2, "no"));
    expect(ofHandling(home).map(({ kind }) => kind)).toEqual(["unhandled-event", "error"]);
  });

  test("asyncio’s error, its task and its traceback", () => {
    const marks = marksIn(
      ...["Unhandled exception in Feishu WebSocket receive task.", "task: <Task finished name='Task-8'>"],
      ...[...traceback("websockets.exceptions.ConnectionClosedError: no close frame"), ""],
      ...["During handling of the above exception, another exception occurred:", ""],
      ...traceback("lark_oapi.ws.exception.ClientException: 1000040350: too many"),
    );
    expect(marks).toMatchObject([{ kind: "receiver-died", cause: "ClientException: 1000040350: too many" }]);
  });
});

test.each([
  ["{'type': 'event_callback', 'event': {'type': 'pin_added', 'subtype': 'x'}}", "pin_added"],
  ["{'type': 'block_actions', 'block_id': 'a', 'action_id': 'b'}", "block_actions"],
  ["{'type': None, 'command': '/new'}", "/new"],
])("Bolt’s unhandled request %s is no error", (body, detail) => {
  const result = 'Unsuccessful Bolt execution result (status: 404, body: {"error": "unhandled request"})';
  const marks = marksIn(`Unhandled request (${body})`, "---", result);
  expect([marks, marks.some(isErrorMark)]).toMatchObject([[{ kind: "unhandled-event", detail }], false]);
});

test.each([
  ["warning", "github_mcp_missing_token", "message='No PAT' plugin=github variable=github_pat", "github", "github_pat"],
  ["warning", "plugin_variable_missing", "plugin=slack variable=bot_token", "slack", "bot_token"],
  ["error", "plugin_variable_required_missing", "env_vars=['A'] plugin=slack variable=bot_token", "slack", "bot_token"],
  ["error", "plugin_skipped_missing_required_vars", "missing=['bot_token', 'b'] plugin=slack", "slack", "bot_token"],
])("%s %s is a plugin that was never set up, and no error", (level, event, fields, id, detail) => {
  const marks = marksIn(dated(level, event, fields), dated("error", "plugin_entry_error", "plugin=crm"));
  expect(marks).toMatchObject([{ kind: "part-unset", id, detail }, { kind: "part-failed" }]);
  expect(marks.map(isErrorMark)).toEqual([false, true]);
});

describe("a refused Feishu token", () => {
  const ERROR = "ObtainAccessTokenException: obtain self tenant access token failed, code: 10014,";
  const plain = traceback(`lark_oapi.core.exception.${ERROR} msg: app secret invalid`);
  const delivering = dated("error", "Failed to deliver Feishu post-run result for session_id=oc_1234");

  test.each([
    [["Exception in thread Thread-7:", ...plain]],
    [["patch card request failed: message_id=om_1", ...plain]],
    [[delivering, ...frames(80), ERROR, "msg: app secret invalid"]],
  ])("is a refused send with Feishu’s code: %#", (lines) => {
    const refusal = { kind: "send-failed", id: "10014", detail: "app secret invalid", chat: null };
    expect(marksIn(...lines)).toMatchObject([refusal]);
  });

  test.each([
    [["Exception in thread Thread-7:", ...traceback("KeyError: 1")], "thread-died"],
    [["Exception in thread scheduler:", ...plain], "thread-died"],
    [[delivering, ...frames(80), "KeyError: 1"], "error"],
  ])("is not another exception, or the end of a lasting thread: %#", (lines, kind) =>
    expect(marksIn(...lines)).toMatchObject([{ kind }]),
  );
});

test.each([
  [dated("error", "memory_checkpoint_failed", "session_id=oc_1"), "background-failed", "memory_checkpoint_failed"],
  [dated("warning", "image_analysis_failed", "error='Overloaded'"), "background-failed", "image_analysis_failed"],
  [dated("warning", "hook_handler_failed", "hook_event=session_end"), "background-failed", "hook_handler_failed"],
  ["sweep close_session error for oc_1", "background-failed", "sweep close_session error"],
  ["reaction_failed msg=om_1 emoji=OK code=1", "background-failed", "reaction_failed"],
  [dated("warning", "hook_handler_failed", "hook_event=pre_run"), "error", null],
  [dated("error", "memory_store_exploded"), "error", null],
  [dated("error", "kernel_dispatch_attempt_failed"), "error", null],
])("%s is %s", (line, kind, id) => {
  const marks = marksIn(line, ...traceback("OSError: no"));
  expect([marks, marks.every(isErrorMark)]).toMatchObject([[{ kind, id, cause: "OSError: no" }], true]);
});
