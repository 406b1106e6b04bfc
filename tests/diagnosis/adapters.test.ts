import { describe, expect, test } from "vitest";
import { HOUR, MINUTE, SECOND } from "@/lib/base/durations";
import { caseOf } from "@/lib/diagnosis/case";
import { probeHome } from "@/lib/queries/diagnosis/probe";
import { readEvidence } from "@/lib/queries/diagnosis/read-evidence";
import { newHome } from "../support/homes";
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
  expect(nextSteps.slice(1)).toEqual([{ text: expect.stringContaining("refuses the bot’s credentials") }]);
  expect(statusOf(home.log("A new session (s_2) has been established")).ok).toBe(true);
});

describe("Telegram logs no recovery, so", () => {
  test("a conflict stands until a message is heard", () => {
    const { home } = serving("telegram");
    home.log(...polling("Conflict: terminated by other getUpdates request"));
    expect(itemCodes(home, "alive", { after: 5 * HOUR })).toEqual(["connection-lost"]);
    home.wait(MINUTE).ask("Are you there at all?").answer("Yes");
    expect(statusOf(home).ok).toBe(true);
  });

  test("a network error stands until the retries have long ended", () => {
    const { home } = serving("telegram");
    home.log(...polling("NetworkError: httpx.ReadError"));
    expect([MINUTE, HOUR].map((after) => itemCodes(home, "alive", { after }))).toEqual([["connection-lost"], []]);
  });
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
  const check = (at) => probeHome(home.home, caseOf(readEvidence(scopeOf(home, "alive"))), at, t);
  expect(check(heardAt).reached).toBe("ledger");
  expect(codes(check(home.now + 5 * MINUTE))).toEqual([
    "probe-service",
    "probe-socketDown",
    "probe-noLedger",
    "probe-notLogged",
  ]);
});
