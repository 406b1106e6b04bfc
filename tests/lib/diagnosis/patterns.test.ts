import { describe, expect, test } from "vitest";
import { DAY, HOUR, MINUTE, SECOND } from "@/lib/base/durations";
import { healthy, itemCodes, items } from "./support";

describe("a message that the platform delivers again", () => {
  function orderedTwice() {
    const home = healthy();
    const first = home.ask("Order twenty tins").run("sh order.sh 20").answer("Ordered");
    home.stop().start();
    const second = home.ask("Order twenty tins").run("sh order.sh 20").answer("Ordered");
    return { home, first, second };
  }

  test("is told with the commands that it repeated, for a day", () => {
    const { home, first, second } = orderedTwice();
    const sameMessage =
      "UPDATE ingresses SET prompt_ref = (SELECT prompt_ref FROM ingresses WHERE chosen_task_id = ?) WHERE chosen_task_id = ?";
    home.tamper(sameMessage, first.id, second.id).ask("Thanks a lot for that").answer("Welcome");
    expect(items(home)).toMatchObject([{ code: "chat-ran-twice", text: expect.stringContaining("“sh order.sh 20”") }]);
    expect(items(home, "alive", { after: DAY })).toEqual([]);
  });

  test("is not the same words sent twice", () => expect(items(orderedTwice().home)).toEqual([]));
});

describe("a chat runs away", () => {
  function talk(turns, pause, say, { thinks = 0, chat = { chat: "team", sender: "other" } } = {}) {
    const home = healthy();
    home.batch(() => {
      for (let n = 0; n < turns; n++) home.wait(pause).ask(say(n), chat).wait(thinks).answer(`Reply ${n}`);
    });
    return home;
  }

  test.each([
    ["in the same words", 12, 2 * SECOND, () => "Thank you for your message. We will get back to you."],
    [
      "faster than anyone types",
      12,
      0,
      (n) => `That is a fine point, number ${n}. ${"Let me know what else I can do. ".repeat(4)}`,
    ],
    ["without ever pausing", 31, 10 * SECOND, (n) => `And ${n}?`],
  ])("when the other side goes on %s", (_, turns, pause, say) => {
    const home = talk(turns, pause, say);
    expect(itemCodes(home)).toEqual(["chat-runaway"]);
    expect(items(home, "alive", { after: HOUR })).toEqual([]);
  });

  test.each([
    ["a lively chat", 20, 5 * SECOND, (n) => `What about shelf ${n}?`],
    ["paging through a list", 15, 3 * SECOND, () => "next"],
    ["a long day", 40, 2 * MINUTE, () => "Give me the newest figures, please"],
  ])("but not in %s", (_, turns, pause, say) => expect(items(talk(turns, pause, say))).toEqual([]));

  test("however long each of its own answers takes", () =>
    expect(itemCodes(talk(31, 30 * SECOND, (n) => `And ${n}?`, { thinks: 40 * SECOND }))).toEqual(["chat-runaway"]));

  const pasted = (n) => `Translate part ${n}: ${"The garden is open on Mondays. ".repeat(20)}`;
  test.each([
    ["pasting a dozen texts", 12, pasted, []],
    ["a quiz", 32, (n) => "ABCD"[n % 4], []],
    ["long texts without end", 32, pasted, ["chat-runaway"]],
  ])("in a direct chat, %s", (_, turns, say, expected) =>
    expect(itemCodes(talk(turns, 20 * SECOND, say, { chat: {} }))).toEqual(expected),
  );
});

describe("clean stops are a loop", () => {
  const KILL = "kill $(cat ~/.hermit/serve-feishu.pid)";

  test("when a job causes them, until it is turned off", () => {
    const home = healthy();
    const job = home.schedule("Apply updates", { every: MINUTE });
    for (const _ of [1, 2, 3]) home.wait(MINUTE) && job.fire().run(KILL).answer("Restarted") && home.stop().start();
    const [item, ...rest] = items(home, "alive", { after: 10 * SECOND });
    expect([item.title, rest]).toEqual(["The job “Apply updates” keeps stopping Hermit", []]);
    expect(item.nextSteps[0].command).toContain(`hermit schedule disable ${job.id}`);
    job.remove();
    expect(items(home, "alive", { after: 10 * SECOND })).toEqual([]);
  });

  test("however many commands the chats have run since", () => {
    const home = healthy();
    const job = home.schedule("Apply updates", { every: 15 * MINUTE });
    for (const _ of [1, 2]) home.wait(15 * MINUTE) && job.fire().run(KILL).answer("Restarted") && home.stop().start();
    for (let n = 0; n < 7; n++) home.ask(`Look at shelf ${n}`).run("ls").run("pwd").answer("Tea");
    expect(itemCodes(home)).toEqual(["stop-loop"]);
  });

  test("but not when a job restarts it once a night", () => {
    const home = healthy();
    const job = home.schedule("Nightly restart", { every: DAY });
    for (const _ of [1, 2, 3]) home.wait(DAY) && job.fire().run(KILL).answer("Restarted") && home.stop().start();
    expect(items(home)).toEqual([]);
  });

  test.each([
    [3, ["The bot keeps stopping itself"]],
    [1, []],
  ])("when the bot does it %i times: %j", (times, titles) => {
    const home = healthy();
    for (let n = 0; n < times; n++)
      home.ask("Apply the update").run(KILL).answer("Done") && home.stop().start().wait(MINUTE);
    expect(items(home, "alive", { after: MINUTE }).map(({ title }) => title)).toEqual(titles);
  });

  test.each([
    [6, MINUTE, ["stop-loop"]],
    [6, HOUR, []],
    [3, MINUTE, []],
  ])("when something else does it %i times, and %i ms have passed: %j", (times, after, expected) => {
    const home = healthy();
    for (let n = 0; n < times; n++)
      home
        .wait(2 * MINUTE)
        .stop()
        .start();
    expect(itemCodes(home, "alive", { after })).toEqual(expected);
  });
});

test.each([
  ["a supervisor restarts it", 0, 5 * MINUTE, ["keeps-crashing"]],
  ["it has since lasted twice as long", 0, HOUR, []],
  ["someone took a while to mend it", 5 * MINUTE, 5 * MINUTE, []],
])("a service that crashed every 20 minutes, where %s", (_, down, after, expected) => {
  const home = healthy();
  for (const _ of [1, 2, 3])
    home
      .wait(20 * MINUTE)
      .crash()
      .wait(down)
      .start();
  expect(itemCodes(home, "alive", { after })).toEqual(expected);
});

test.each([
  ["Request timed out.", "xoxox", ["chat-failed"]],
  ["Request timed out.", "xoxx", ["model-unreachable", "chat-failed"]],
  ["Error code: 529 - Overloaded", "xoyxx", ["model-overloaded", "chat-failed", "chat-failed"]],
])("“%s” in the chats %s, of which only o is answered, gives %j", (error, chats, expected) => {
  const home = healthy();
  for (const chat of chats) {
    const task = home.ask("Go on with the report", { chat });
    if (chat === "o") task.answer("Done");
    else task.fail(error);
  }
  const open = items(home);
  expect(open.map(({ code }) => code)).toEqual(expected);
  expect(open.some(({ title }) => title.includes("other chats are answered"))).toBe(expected.length === 1);
});

describe("server errors in one chat", () => {
  const fails = (home) =>
    home.wait(MINUTE).ask("Go on with the report", { chat: "huge" }).fail("Internal Server Error");

  test("are that chat's while another is answered", () => {
    const home = healthy();
    fails(home);
    home.ask("Any refunds today?", { chat: "small" }).answer("None");
    for (const _ of [1, 2, 3]) fails(home);
    expect(items(home)).toMatchObject([
      { title: expect.stringContaining("while other chats are answered"), nextSteps: [{ command: "/new" }] },
    ]);
  });

  test("are the model's if nothing else has worked since", () => {
    const home = healthy();
    for (const _ of [1, 2, 3]) fails(home);
    expect(itemCodes(home)).toEqual(["model-overloaded", "chat-failed"]);
  });
});
