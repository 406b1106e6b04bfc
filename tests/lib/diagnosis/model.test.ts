import { expect, test } from "vitest";
import { HOUR } from "@/lib/base/durations";
import { describeErrorBeyondSummary } from "@/lib/diagnosis/errors";
import { remedyForPersistentError } from "@/lib/diagnosis/remedies";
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

const REFUSED = "Error code: 401 - invalid x-api-key";

test.each([
  ["pending", false],
  ["denied", false],
  [null, true],
])("after a later request whose call is %s, the model is still failing: %s", (approval, isFailing) => {
  const home = healthy();
  home.ask("Are you there at all?").fail(REFUSED);
  const next = home.ask("Delete the cache");
  if (approval) next.run("rm -r cache", { approval });
  expect(itemCodes(home).includes("model-login-refused")).toBe(isFailing);
});

test.each([
  [REFUSED, true, HOUR, "Send the bot a message"],
  [REFUSED, false, 2 * HOUR, "Renew"],
  ["Connection error.", false, 2 * HOUR, "Send the bot a message"],
])("%s, with a restart since: %s, and %i ms later, begins with “%s”", (error, restarts, after, step) => {
  const home = healthy();
  home.ask("Are you there at all?").fail(error);
  if (restarts) home.stop().start();
  expect(items(home, "alive", { after })[0].nextSteps[0].text).toContain(step);
});

test("an unknown error in every run of one job is the job's, until something else meets it", () => {
  const home = healthy();
  const error = "Error code: 400 - Output blocked by content filtering policy";
  const job = home.schedule("News digest", { every: HOUR });
  for (const _ of [1, 2, 3]) home.wait(HOUR) && job.fire().fail(error);
  expect(itemCodes(home)).toEqual(["job-failed"]);
  home.ask("Are you there at all?").fail(error);
  expect(itemCodes(home)[0]).toBe("model-failing");
});

test.each([
  ["messages.12: `tool_use` ids were found without `tool_result` blocks", "/new"],
  ["temperature is deprecated", undefined],
])("the first step for “%s” is the command %s", (error, command) => {
  const home = healthy();
  home.ask("Go on with the report").fail(`Error code: 400 - ${error}`);
  expect(items(home)[0].nextSteps[0].command).toBe(command);
});

test("an MCP server that cannot be reached is not hidden by a model that cannot either", () => {
  const home = healthy().log(
    "05:01:00 [error    ] mcp_connect_error server=crm",
    ...traceback("httpx.ConnectError: Connection refused"),
  );
  home.ask("Are you there at all?").fail("Connection error.");
  expect(itemCodes(home)).toEqual(["model-unreachable", "chat-failed", "mcp-failed"]);
});

test("a code of many digits that ends in something else is given with its message", () => {
  const error = `Error code: 400 - {'message': 'Bad input', 'code': '${"1".repeat(45)}/x'}`;
  expect(describeErrorBeyondSummary(error).key).toBe("problem.error");
});

test.each([
  ["ModuleNotFoundError: No module named 'anthropic'", "missingPackage", "pip install 'anthropic<1'"],
  ["ModuleNotFoundError: No module named 'mcp.server.fastmcp'", "otherVersion", undefined],
  ["httpx.TimeoutException: too slow", undefined, undefined],
  ["HTTPStatusError: Client error '401 Unauthorized' for url 'https://crm.example'", undefined, undefined],
  ["TypeError: cannot pickle 'mappingproxy' object", undefined, undefined],
])("the lasting remedy for “%s” is %s", (error, cause, command) => {
  const step = remedyForPersistentError(error);
  expect([step?.text.key.split(".").at(-1), step?.command]).toEqual([cause, command]);
});
