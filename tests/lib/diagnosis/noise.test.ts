import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { MINUTE, SECOND } from "@/lib/base/durations";
import { codes, fileIn, healthy, itemCodes, judge, statusOf, traceback } from "./support";

function expectOnlyNote(home, code, options?) {
  expect(itemCodes(home, "alive", options)).toEqual([]);
  expect(codes(judge(home, "alive", options))).toContain(code);
}

const dated = (home, level, text) => `${new Date(home.now).toISOString().slice(11, 19)} [${level.padEnd(9)}] ${text}`;

test("an event with no handler is a note, and any other failure to handle one counts", () => {
  const failed = (error) => `handle message failed, message_type: event, message_id: 1, trace_id: 1, err: ${error}`;
  const home = healthy();
  home.output.sdk("ERROR", failed("processor not found, type: im.message.reaction.created_v1"));
  expectOnlyNote(home, "unhandled-events");
  home.output.sdk("ERROR", failed("Expecting value"));
  expect(itemCodes(home)).toEqual(["unexplained-error"]);
});

describe("a skipped message", () => {
  const skip = (home, chat, type) =>
    home.log(`Skipping unsupported Feishu message msg_id=om_1 chat=${chat} message_type=${type} content={}`);
  function withChats() {
    const home = healthy();
    const direct = home.ask("Hello from me", { chat: "direct" }).answer("Hello").conversationId;
    const [group] = home
      .ask("Hello from us", { chat: "team", sender: "mei" })
      .answer("Hello")
      .conversationId.split(":");
    return { home: home.wait(MINUTE), direct, group };
  }

  test("is a note if it is a sticker, which hides no voice message before it", () => {
    const { home, direct } = withChats();
    expectOnlyNote(skip(home, direct, "sticker"), "message-skipped");
    expect(itemCodes(skip(skip(home, direct, "audio"), direct, "sticker"))).toEqual(["chat-dropped"]);
  });

  test("is a note if colleagues share it in a group, and is owed an answer in a direct chat", () => {
    const { home, direct, group } = withChats();
    expectOnlyNote(skip(skip(home, group, "file"), "oc_never_addressed", "file"), "message-skipped");
    expect(itemCodes(skip(home, direct, "file"))).toEqual(["chat-dropped"]);
  });
});

test.each([
  [true, []],
  [false, ["mcp-failed"]],
])("GitHub's refusal of a plugin that said it has no token (%s) opens %j", (isUnset, expected) => {
  const home = healthy();
  if (isUnset)
    home.log(dated(home, "warning", "github_mcp_missing_token message='No PAT' plugin=github variable=github_pat"));
  home.log(
    dated(home, "error", "mcp_lifecycle_error"),
    ...traceback("httpx.HTTPStatusError: 401 for url 'https://api.githubcopilot.com/mcp/'"),
  );
  expect(itemCodes(home)).toEqual(expected);
  expect(codes(judge(home, "alive")).includes("plugin-unset")).toBe(isUnset);
});

test("one failed background call is a note, and a memory that is never saved is not", () => {
  const home = healthy();
  const fail = () =>
    home.log(
      dated(home, "error", "memory_checkpoint_failed session_id=oc_1"),
      ...traceback("anthropic.APIStatusError: Overloaded"),
    );
  expectOnlyNote(fail(), "background-failed");
  for (const _ of [1, 2]) home.ask("And the orders today?").answer("Two") && fail();
  expect(itemCodes(home)).toEqual(["background-failed"]);
  for (const _ of [1, 2, 3]) home.ask("And the orders now?").answer("Three");
  expect(itemCodes(home)).toEqual([]);
});

test("memory that failed only while the model did is a note once the model is back", () => {
  const home = healthy();
  for (const _ of [1, 2, 3]) {
    home.ask("Are you there at all?").fail("Connection error.");
    home.log(dated(home, "error", "memory_checkpoint_failed"), ...traceback("httpx.ConnectError: refused"));
  }
  home.ask("Are you back again?").answer("Yes");
  expectOnlyNote(home, "background-failed");
});

test("a dropped socket is a note while its SDK is about to reconnect, and no longer", () => {
  const home = healthy().dropSocket({ retries: 0 });
  expectOnlyNote(home, "socket-reconnecting", { after: 20 * SECOND });
  expect(itemCodes(home, "alive", { after: 3 * MINUTE })).toEqual(["connection-lost"]);
  expect(itemCodes(healthy().dropSocket({ retries: 1 }), "alive", { after: 0 })).toEqual(["connection-lost"]);
});

test("with no log, status says what it cannot see", () => {
  const home = healthy({ launcher: "launchd" });
  expect(statusOf(home).blindSpots).toEqual([]);
  for (const name of ["stdout", "stderr"]) fs.rmSync(fileIn(home, `logs/feishu-${name}.log`), { force: true });
  expect(statusOf(home)).toMatchObject({
    ok: true,
    blindSpots: [{ text: expect.stringContaining("lost connection") }],
  });
});
