import { expect, test } from "vitest";
import { healthy, itemCodes, items, judge, traceback } from "./support";

test.each([
  ["Error code: 401 - {'type': 'authentication_error', 'message': 'invalid x-api-key'}", "login-refused", "Renew"],
  ["Your session has ended. Please log in again.", "login-refused", "codex login"],
  ["Could not refresh. Please try signing in again.", "login-refused", "Renew"],
  ["Error code: 403 - {'type': 'forbidden', 'message': 'Request not allowed'}", "region-blocked", "proxy"],
  ["Error code: 403 - <html>Blocked</html>", "region-blocked", "proxy"],
  ["Error code: 400 - Your credit balance is too low", "credit-spent", "Add credit"],
  ["Error code: 429 - {'code': 'insufficient_quota'}", "credit-spent", "Add credit"],
  ["Error code: 400 - You have reached your specified API usage limits", "credit-spent", "spending limit"],
  ["Error code: 429 - {'type': 'rate_limit_error'}", "rate-limited", "Wait"],
  ["Error code: 404 - {'type': 'not_found_error', 'message': 'model: old'}", "not-found", "HERMIT_MODEL"],
  ["Connection error.", "unreachable", "network"],
])("%s is model-%s, from any channel, until a call succeeds", (error, cause, remedy) => {
  const home = healthy();
  home.webhook("orders", "Order 12").fail(error);
  const [model, webhook, ...rest] = items(home);
  expect(model).toMatchObject({
    code: `model-${cause}`,
    subject: { kind: "model" },
    title: expect.not.stringContaining("{"),
  });
  expect(model.error ?? model.text).toContain(error.slice(0, 15));
  expect(model.nextSteps[0].text).toContain(remedy);
  expect([webhook.under, rest]).toEqual([model.id, []]);
  home.ask("Are you back again?").answer("Yes");
  expect(itemCodes(home)).toEqual(["webhook-failed"]);
});

test("an overload is the model's only when it lasts", () => {
  const home = healthy();
  const overload = () => home.ask("Try this please").fail("Error code: 529 - Overloaded");
  overload();
  expect(items(home)).toMatchObject([
    { code: "chat-failed", nextSteps: [{ text: expect.stringContaining("status page") }, {}] },
  ]);
  overload();
  overload();
  expect(itemCodes(home)).toEqual(["model-overloaded", "chat-failed"]);
});

test("a chat over its context is that chat's fault alone, whatever numbers the error holds", () => {
  const home = healthy();
  home.ask("Sum it all up").fail("Error code: 400 - prompt is too long: 200401 tokens > 200000, 401 over");
  expect(items(home)).toMatchObject([{ code: "chat-failed", nextSteps: [{ command: "/new" }, {}] }]);
  expect(judge(home, "alive").verdict.summary).toContain("too long for the model");
});

test("the memory call that fails after a failed task is no second fault", () => {
  const home = healthy();
  home.ask("Are you there at all?").fail("Connection error.");
  home.log(
    "05:01:20 [error    ] memory_checkpoint_failed reason=batch",
    ...traceback("httpx.ConnectError: [Errno 111] Connection refused"),
  );
  expect(itemCodes(home)).toEqual(["model-unreachable", "chat-failed"]);
});

test.each(["database is locked", "[Errno 28] No space left on device"])(
  "“%s” is not put down to the model",
  (error) => {
    const home = healthy();
    for (const chat of ["ana", "bo", "cy"]) home.ask("Try this please", { chat }).fail(error);
    expect(items(home).filter(({ subject }) => subject.kind === "model")).toEqual([]);
    expect(items(home).at(-1)).toMatchObject({
      code: "chat-failed",
      nextSteps: [{ text: expect.stringContaining("again") }],
    });
  },
);
