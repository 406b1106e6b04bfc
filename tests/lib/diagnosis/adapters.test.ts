import { describe, expect, test } from "vitest";
import { HOUR, MINUTE, SECOND } from "@/lib/base/durations";
import { buildHomeCases } from "@/lib/diagnosis/case";
import { traceMessageInHome } from "@/lib/queries/diagnosis/probe";
import { readEvidence } from "@/lib/queries/diagnosis/read-evidence";
import { newHome } from "../../support/homes";
import { codes, found, itemCodes, items, judge, scopeOf, statusOf, t, traceback } from "./support";

function serving(adapter) {
  const home = newHome({ generation: 10 }).withAdapter(adapter).start();
  home.log(adapter === "slack" ? "A new session (s_1) has been established" : "Application started");
  const { conversationId } = home.ask("What is in stock today?").answer("Tea");
  return { home: home.wait(MINUTE), chat: conversationId.split(":")[1] };
}

const slackSays = (error) => `The server responded with: {'ok': False, 'error': '${error}'}`;
const polling = (error) => ["Exception happened while polling for updates.", ...traceback(`telegram.error.${error}`)];

test.each([
  [
    "slack",
    "not_in_channel",
    (chat, at) => [
      `Error handling Slack message channel=${chat} ts=${at / 1000}`,
      ...traceback("slack_sdk.errors.SlackApiError: failed", "smart_reply"),
      slackSays("not_in_channel"),
    ],
  ],
  [
    "telegram",
    "blocked by the user",
    (chat) => [
      "MarkdownV2 send failed, falling back to plain text",
      `Error handling Telegram message chat_id=${chat} message_id=7`,
      ...traceback("telegram.error.Forbidden: bot was blocked by the user", "smart_reply"),
    ],
  ],
])("a refusal on %s belongs to its own answer, and to no later one", (adapter, reason, lines) => {
  const { home, chat } = serving(adapter);
  const sentAt = home.now + 4 * SECOND;
  const refused = home.ask("And the orders?").answer("Two");
  home.log(...lines(chat, sentAt));
  expect(judge(home, "alive").verdict).toMatchObject({
    code: "reply-undelivered",
    summary: expect.stringContaining(reason),
  });
  expect(items(home)).toMatchObject([{ code: "chat-undelivered", subject: { id: refused.conversationId } }]);

  home.wait(MINUTE).ask("And the refunds?").answer("None");
  expect(statusOf(home).ok).toBe(true);
  expect(found(judge(home, "alive"), "answer-undelivered").evidence[0]).toMatchObject({ label: refused.id });
});

test("an error before the answer is no refusal", () => {
  const { home, chat } = serving("telegram");
  home.log(
    `Error handling Telegram message chat_id=${chat} message_id=8`,
    ...traceback("sqlite3.OperationalError: database is locked", "dispatch"),
  );
  expect(judge(home, "alive").lastReply.delivery).toBe("unknown");
  expect(items(home)).toMatchObject([
    { code: "chat-no-answer", subject: { id: `tg:${chat}` }, text: expect.stringContaining("locked") },
  ]);
});

test("Slack is unconnected from a failed reconnection to the next session", () => {
  const { home } = serving("slack");
  home.log(
    "Received CLOSE event from s_1. Reconnecting...",
    "Failed to retrieve WSS URL: The request failed.",
    slackSays("invalid_auth"),
  );
  const { verdict, nextSteps } = judge(home, "alive");
  expect(verdict).toMatchObject({ code: "connection-lost", summary: expect.stringContaining("invalid_auth") });
  expect(nextSteps.slice(1)).toEqual([{ text: expect.stringContaining("refuses the bot’s token") }]);
  expect(statusOf(home.log("A new session (s_2) has been established")).ok).toBe(true);
});

describe("Telegram logs no recovery, so", () => {
  test("a conflict that repeats stands until a message is heard", () => {
    const { home } = serving("telegram");
    const conflict = polling("Conflict: terminated by other getUpdates request");
    expect(itemCodes(home.log(...conflict), "alive", { after: HOUR })).toEqual([]);
    home.log(...conflict);
    expect(itemCodes(home, "alive", { after: 5 * HOUR })).toEqual(["connection-lost"]);
    home.wait(MINUTE).ask("Are you there at all?").answer("Yes");
    expect(statusOf(home).ok).toBe(true);
  });

  const failing = (times, error) => serving("telegram").home.log(...Array(times).fill(polling(error)).flat());

  test("a few quick 502s are a note", () => {
    const home = failing(4, "NetworkError: Bad Gateway");
    expect([0, HOUR].flatMap((after) => itemCodes(home, "alive", { after }))).toEqual([]);
    expect(codes(judge(home, "alive"))).toContain("polls-failed");
  });

  test("one poll that has just failed to connect is a note too", () =>
    expect(itemCodes(failing(1, "NetworkError: httpx.ConnectError: refused"), "alive", { after: 0 })).toEqual([]));

  test.each([
    [MINUTE, ["connection-lost"]],
    [5 * HOUR, []],
  ])("pairs of 502s between dated lines that are %i ms apart give %j", (apart, expected) => {
    const { home } = serving("telegram");
    const failure = polling("NetworkError: Bad Gateway");
    for (let n = 0; n < 8; n++) {
      const time = new Date(home.wait(apart).connect().now).toISOString().slice(11, 19);
      home.log(...failure, ...failure, `${time} [info     ] scheduler_executing job_id=a`);
    }
    expect(itemCodes(home, "alive", { after: 0 })).toEqual(expected);
  });

  test("the 502s of several nights do not add up, if a session lies between them", () => {
    const { home, chat } = serving("telegram");
    for (const _ of [1, 2, 3, 4]) {
      home.ask("What is in stock now?").answer("Tea");
      home
        .wait(5 * HOUR)
        .connect()
        .log(`Closing idle Telegram session tg:${chat} (SESSION_END)`);
      home.log(...Array(4).fill(polling("NetworkError: Bad Gateway")).flat());
    }
    expect([0, HOUR].flatMap((after) => itemCodes(home, "alive", { after }))).toEqual([]);
  });

  test.each([
    [12, "NetworkError: Bad Gateway"],
    [3, "NetworkError: httpx.ConnectError: Temporary failure in name resolution"],
  ])("silence after %i times %s is no recovery, since a time-out logs nothing", (times, error) => {
    const home = failing(times, error);
    expect(items(home, "alive", { after: 0 })).toMatchObject([{ code: "connection-lost", certainty: "recorded" }]);
    expect(items(home, "alive", { after: 5 * HOUR })).toMatchObject([
      {
        code: "connection-lost",
        certainty: "unknown",
        title: expect.stringContaining("nothing shows that it is back"),
      },
    ]);
    home.wait(MINUTE).ask("Are you there at all?").answer("Yes");
    expect(statusOf(home).ok).toBe(true);
  });
});

test.each([
  ["slack", "lost"],
  ["telegram", "lost"],
  ["feishu", "answered"],
])("on %s, the answer of a task that a slow command sent to the background is %s", (adapter, outcome) => {
  const home = adapter === "feishu" ? newHome({ generation: 10 }).start() : serving(adapter).home;
  expect(statusOf(home).ok).toBe(true);
  home.ask("Run the backup").run("sh backup.sh").event("step_attempt.claimed").answer("Backed up");
  expect(judge(home, "alive").lastTask.outcome).toBe(outcome);
});

test.each([
  ["telegram", "down", true],
  ["slack", "owed", false],
])("on %s a hung task is %s, and a restart drops messages: %s", (adapter, severity, drops) => {
  const { home } = serving(adapter);
  home.ask("Summarise the contract");
  const [item] = items(home);
  expect([item.severity, item.nextSteps[0].text.includes("discards")]).toEqual([severity, drops]);
  home.stop().wait(HOUR).start();
  expect(codes(judge(home, "alive")).includes("backlog-dropped")).toBe(drops);
});

test.each([
  ["telegram", "hermit serve"],
  ["slack", "hermit reload"],
])("on %s, a job that serve has not read is loaded with %s", (adapter, command) => {
  const { home } = serving(adapter);
  home.wait(HOUR).schedule("Reminder", { at: home.now + MINUTE, by: "cli" });
  expect(items(home)[0].nextSteps[0].command).toContain(command);
});

test("a send that times out is a matter of the network", () => {
  const { home, chat } = serving("telegram");
  home.ask("And the orders?").answer("Two");
  home.log(
    `Error handling Telegram message chat_id=${chat} message_id=7`,
    ...traceback("httpx.ReadTimeout"),
    ...["", "The above exception was the direct cause of the following exception:", ""],
    ...traceback("telegram.error.TimedOut: Timed out", "smart_reply"),
  );
  expect(items(home)[0].text).toMatch(/Telegram could not be reached.*Timed out/);
});

test("the message check answers for each adapter", () => {
  const feishu = newHome({ generation: 10 }).start();
  const telegram = feishu.withAdapter("telegram").start();
  telegram.ask("Is anybody there?").answer("Yes");
  const { reached, others } = traceMessageInHome(
    feishu.home,
    buildHomeCases(readEvidence(scopeOf(feishu, "alive"))),
    feishu.now,
    t,
  );
  expect([reached, others]).toMatchObject(["nowhere", [{ adapter: "telegram", reached: "ledger" }]]);
});

test("Telegram's ordinary stop is neither a crash nor the sign of an earlier kill", () => {
  const { home } = serving("telegram");
  const diagnosis = judge(home.crash("RuntimeError: This Application is still running!", { chained: false }));
  expect([diagnosis.verdict.code, codes(diagnosis).includes("earlier-kill")]).toEqual(["stopped", false]);
});

test("the message check knows that Slack logs no arrivals, and when it was unconnected", () => {
  const { home } = serving("slack");
  const heardAt = home.now - MINUTE;
  home.wait(10 * MINUTE).log("Failed to retrieve WSS URL: timed out");
  const check = (at) => traceMessageInHome(home.home, buildHomeCases(readEvidence(scopeOf(home, "alive"))), at, t);
  expect(check(heardAt).reached).toBe("ledger");
  expect(codes(check(home.now + 5 * MINUTE))).toEqual([
    "probe-service",
    "probe-socketDown",
    "probe-noLedger",
    "probe-notLogged",
  ]);
});
