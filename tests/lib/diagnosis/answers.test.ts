import { describe, expect, test } from "vitest";
import { DAY, MINUTE } from "@/lib/base/durations";
import { answerFlaw } from "@/lib/hermit/answer-flaw";
import { readReport } from "@/lib/queries/report/report";
import { codes, healthy, itemCodes, items, judge, scopeOf } from "./support";

const RELAY_ERROR =
  'API Error: 401 {"type":"error","error":{"type":"authentication_error","message":"The login has expired"}}';
const CALL = '<tool_call>\n{"name": "bash", "arguments": {"command": "ls"}}\n</tool_call>';

test.each([
  [RELAY_ERROR, "error"],
  ["Error code: 529 - Overloaded", "error"],
  ['{"error":{"message":"no route for this model","type":"relay_error"}}', "error"],
  ["502 Bad Gateway", "error"],
  ["Claude AI usage limit reached|1773300000", "error"],
  ["当前分组上游负载已饱和，请稍后再试 (request id: 2026031213000123)", "error"],
  ["<html><head><title>504 Gateway Time-out</title></head><body></body></html>", "error"],
  [CALL, "markup"],
  [`I will look at the folder.\n${CALL}`, "markup"],
  ['Checking now: <function_calls><invoke name="bash"><parameter name="command">ls', "markup"],
  ["<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>function<｜tool▁sep｜>bash<｜tool▁calls▁end｜>", "markup"],
  ['{"name": "read_file", "arguments": {"path": "a.txt"}}', "markup"],
  ["<think>The user wants a list", "nothing"],
  [" \u200b\n", "nothing"],
  ["(no content)", "nothing"],
  ["The deploy failed with API Error: 401, so the key has expired.", null],
  ["Error code: 429 means that you are sending too fast.", null],
  ["502 Bad Gateway\n\nYour proxy cannot reach the shop. Restart it.", null],
  ["Error: there is no such product.", null],
  ["You've reached your limit of three refunds.", null],
  ["<html><head><title>Our teas</title></head></html>", null],
  [`A call looks like this:\n\`\`\`xml\n${CALL}\n\`\`\``, null],
  ["Qwen wraps each call in a <tool_call> tag, and closes it with </tool_call>", null],
  [`Here is one:\n${CALL}\nThe server parses that and runs it.`, null],
  ["<order><item>tea</item></order>", null],
  ["None", null],
  ["undefined", null],
  ["The upstream is busy (request id: 7f3a9c21e0)", "error"],
  ["API Error: 529 Overloaded. This is a server-side issue, usually temporary.", "error"],
  ['Error code: 401 - {"error": {"message": "Incorrect API key. You can find yours on the dashboard."}}', "error"],
  ['{"error": "Rate limit exceeded"}', "error"],
  ["5-hour limit reached ∙ resets 3pm", "error"],
  ["Request failed with status code 503", "error"],
  ["litellm.RateLimitError: slow down", "error"],
  ["服务器繁忙，请稍后再试。", "error"],
  ["502 Bad Gateway: the shop has been down since 14:00.", null],
  ["Request failed: the supplier's site has no such page.", null],
  ["Error: that model of kettle is not in the catalogue.", null],
  ["Failed to authenticate with the mail server, so nothing was sent.", null],
  ["anthropic.com is their site.", null],
  ["The refund is filed (request id: RF-20260312).", null],
  ["当前分组有 5 位成员。", null],
  [`${CALL}\nThere are three files.`, "markup"],
  [`Let me look.\n${CALL}\n<tool_response>\na.txt\n</tool_response>\nThere is one file.`, "markup"],
  [
    '<function_calls><invoke name="write_file"><parameter name="path">a</parameter><parameter name="text">Dear',
    "markup",
  ],
  ['```json\n{"name": "bash", "arguments": {"command": "ls"}}\n```', "markup"],
  ['{"name": "get_weather", "parameters": {"type": "object"}}', null],
  ["<tool_call> is the tag that Qwen uses.", null],
])("%j is %s", (answer, flaw) => expect(answerFlaw(answer)).toBe(flaw));

test("what the request itself quotes is no flaw", () => {
  expect(answerFlaw("502 Bad Gateway", "Fix the spelling: 502 bad gateway")).toBeNull();
  expect(answerFlaw("502 Bad Gateway", "Only the reason phrase of HTTP 502, please")).toBeNull();
  expect(answerFlaw(CALL, "Give me only a <tool_call> that lists the files")).toBeNull();
});

test("an error that comes again after the user has pasted the last one back is a flaw", () => {
  expect(answerFlaw(RELAY_ERROR, "Why do you keep saying API Error: 401?")).toBe("error");
  expect(answerFlaw(RELAY_ERROR, `Repeat this: ${RELAY_ERROR}`)).toBeNull();
});

test("a gateway's page is an error however long it is", () => {
  const page = (title) =>
    `<!DOCTYPE html><html><title>${title}</title>${"<p>You can try later.</p>".repeat(200)}</html>`;
  expect([page("relay | 524: A timeout occurred"), page("Our teas")].map((text) => answerFlaw(text))).toEqual([
    "error",
    null,
  ]);
});

describe("a delivered answer that is only an error", () => {
  test("is that chat's problem, however long ago, until the chat is answered", () => {
    const home = healthy();
    home.ask("Any refunds?", { chat: "unlucky" }).answer(RELAY_ERROR);
    expect(judge(home, "alive")).toMatchObject({ verdict: { code: "task-failed" }, lastTask: { outcome: "unusable" } });
    for (let n = 0; n < 14; n++)
      home
        .wait(MINUTE)
        .ask(`Question ${n}`, { chat: `other ${n}` })
        .answer("Yes");
    expect(items(home)).toMatchObject([{ code: "chat-unusable", text: expect.stringContaining("login has expired") }]);
    home.ask("And now?", { chat: "unlucky" }).answer("There were two");
    expect(items(home)).toEqual([]);
  });

  test("is a failed run of a job, in the report too", () => {
    const home = healthy();
    home.schedule("Briefing", { every: DAY }).fire().answer(RELAY_ERROR);
    expect(itemCodes(home)).toEqual(["job-unusable"]);
    expect(readReport(scopeOf(home, "alive"), {}).figures).toMatchObject({ jobsFailed: 1, jobsDone: 0 });
  });
});

const NOTICE = "The service is under maintenance. Try again later.";

test.each([
  [RELAY_ERROR, "model-login-refused", "relay"],
  [CALL, "model-bad-answers", "HERMIT_MODEL"],
  ["", "model-bad-answers", "sign-in"],
  [NOTICE, "model-bad-answers", "relay"],
])("%j in several chats is the model's problem, and asking again is not its remedy", (answer, code, remedy) => {
  const home = healthy();
  for (const chat of ["a", "b", "c"]) home.ask(`A question from ${chat}`, { chat }).answer(answer);
  const [model, ...chats] = items(home);
  expect(model).toMatchObject({
    code,
    subject: { kind: "model" },
    nextSteps: [{ text: expect.stringContaining(remedy) }],
  });
  expect(chats.filter(({ under }) => under !== model.id)).toEqual([]);
  home.ask("Is it better now?", { chat: "d" }).answer("It is");
  expect(items(home).filter(({ subject }) => subject.kind === "model")).toEqual([]);
});

test("the same good answer in several chats is nothing", () => {
  const home = healthy();
  for (const chat of ["a", "b", "c"]) home.ask(`Thank you from ${chat}`, { chat }).answer("You are welcome!");
  expect(items(home)).toEqual([]);
});

test.each([
  [NOTICE, false, ["model-bad-answers"]],
  [NOTICE, true, []],
  ["No errors found.", false, []],
])("%j to three questions of one chat, after a tool call: %s", (answer, usesTool, expected) => {
  const home = healthy();
  for (const shelf of [1, 2, 3]) {
    const task = home.ask(`Check shelf ${shelf}`);
    (usesTool ? task.run("sh check.sh") : task).answer(answer);
  }
  expect(itemCodes(home)).toEqual(expected);
});

test.each([
  ["new", true],
  ["operations", false],
])("an empty answer in the %s chat, with a total a little over the limit, is put down to it: %s", (chat, isBlamed) => {
  const home = healthy();
  home.ask("Think hard about it", { chat }).answer("");
  home.tamper("UPDATE conversations SET total_output_tokens = 2077");
  expect(JSON.stringify(items(home)).includes("used up its limit")).toBe(isBlamed);
});

test("an empty answer shows in the newest generation too", () => {
  const home = healthy({ generation: 20 });
  home.ask("Think hard about it").answer("");
  expect(itemCodes(home)).toEqual(["chat-empty"]);
});

test.each([
  [2048, true],
  [2047, false],
])("a conversation's total of %i output tokens suggests a cut answer: %s", (tokens, isCut) => {
  const home = healthy().tamper("UPDATE conversations SET total_output_tokens = ?", tokens);
  expect([codes(judge(home, "alive")).includes("answer-cut"), items(home)]).toEqual([isCut, []]);
});
