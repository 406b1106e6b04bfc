// Places where two surfaces once disagreed, or one said the same thing twice.

import { expect, test } from "vitest";
import { callDurationMs, callOutcome } from "@/lib/actions/outcome";
import { buildTraceSpans } from "@/lib/actions/spans";
import { DAY, HOUR, MINUTE, SECOND } from "@/lib/base/durations";
import { buildDemo } from "@/lib/demo/demo";
import { formatErrorForDisplay, summarizeError } from "@/lib/diagnosis/errors";
import { runOutcome } from "@/lib/diagnosis/outcomes/run";
import { toChatId } from "@/lib/hermit/markup";
import { listActions } from "@/lib/queries/actions";
import { readOverview } from "@/lib/queries/overview";
import { formatUptimeShare } from "@/lib/queries/report/format-report";
import { readReport } from "@/lib/queries/report/report";
import { readServicePageData } from "@/lib/queries/service";
import { readTask } from "@/lib/queries/task/task";
import { listTasks } from "@/lib/queries/tasks";
import { readTimeline } from "@/lib/queries/timeline/timeline";
import { run } from "../../support/cli";
import { newHome } from "../../support/homes";
import { scratch } from "../../support/scratch";
import { found, indexed } from "../search-index/support";
import { healthy, items, judge, scopeOf, t } from "./support";

const report = (home, stated = "alive", options?) => {
  indexed(home);
  return readReport(scopeOf(home, stated, options), { period: "week" });
};

/** Every sentence of the first screen that tells of a problem. */
function firstScreen(scope) {
  const { diagnosis, problems } = readOverview(scope);
  return [diagnosis.verdict.summary, ...[...problems.open, ...problems.notes].map(({ text }) => text)];
}

test("the demo's first screens tell a waiting approval once", () => {
  const now = Date.now();
  const screens = buildDemo(scratch(), now, "Asia/Shanghai").map((home) =>
    firstScreen({ home, adapter: "feishu", now, t }),
  );
  expect(Math.max(...screens.map((texts) => texts.filter((text) => /waiting for approval/.test(text)).length))).toBe(1);
});

test("a provider's dictionary becomes a sentence, with one count and the raw text beside it", () => {
  const error =
    "Error code: 400 - {'type': 'error', 'error': {'type': 'invalid_request_error', 'message': 'temperature is not supported'}, 'request_id': 'req_011CZx9a7Qw3'}";
  const home = healthy();
  home.webhook("orders", "New order").fail(error);
  for (const chat of ["oc_one", "oc_two"]) home.ask("What is in stock?", { chat }).fail(error);
  const { diagnosis, problems } = readOverview(scopeOf(home, "alive"));
  expect(diagnosis.verdict.headline).toBe("The model rejects every request: temperature is not supported.");
  expect(diagnosis.verdict.detail.match(/\d+ (?:tasks|failures)/g)).toEqual(["3 tasks"]);
  expect(diagnosis.verdict.summary).not.toContain("{");
  expect(problems.lead.error).toContain(error);
});

test.each([
  [
    '{"error":{"message":"upstream: {\\"error\\":{\\"message\\":\\"No such model\\"}}","code":"bad_model"}}',
    "No such model",
    "No such model (bad_model)",
  ],
  [
    "Error code: 502 - <!DOCTYPE html><html><title>Bad gateway</title><body>…",
    "Bad gateway",
    "Error code: 502 - Bad gateway",
  ],
  [`Error code: 403 - {'error': {'message': "It's over (request id: 2026a1b2c3d4e5)`, "It's over", "It's over (403)"],
  ["KeyError: 'app_id'", "KeyError: 'app_id'", "KeyError: 'app_id'"],
])("the message of %s", (error, gist, readable) => {
  expect([summarizeError(error).quote, formatErrorForDisplay(error).quote]).toEqual([gist, readable]);
});

test("a group is one chat under one name, whichever of its members waits", () => {
  const home = healthy();
  const asked = home.ask("Clean up", { chat: "team", sender: "ou_anna" }).run("rm -r old", { approval: "pending" });
  home.ask("What is in stock?", { chat: "team", sender: "ou_bo" }).answer("Tea");
  const texts = firstScreen(scopeOf(home, "alive"));
  const id = toChatId(asked.conversationId);
  const label = `Group …${id.slice(-3)}`;
  expect(texts).toEqual([expect.stringContaining(`A request from ${label} is waiting for approval`)]);
  expect(texts[0]).not.toMatch(/another chat|oc_/i);
  expect(items(home)).toMatchObject([{ subject: { id }, evidence: [{ label: asked.id }, { label }] }]);
});

test("a stop that Telegram's adapter records as a crash is a stop everywhere", () => {
  const home = newHome({ generation: 10 }).withAdapter("telegram").start();
  home.wait(HOUR).crash("RuntimeError: This Application is still running!", { chained: false });
  const { figures } = report(home, "dead");
  const scope = scopeOf(home, "dead");
  const { diagnosis, strip } = readOverview(scope);
  expect(diagnosis.verdict.code).toBe("stopped");
  expect(diagnosis.perspectives.lifecycle.map(({ text }) => text).join()).not.toMatch(/crash/);
  expect([
    strip.exits[0].outcome,
    runOutcome(readServicePageData(scope, {}).runs.rows[0]),
    readTimeline(scope, { filter: { lane: "exit" } }).rows[0].state,
  ]).toEqual(["stopped", "stopped", "stopped"]);
  expect(figures.crashes).toBe(0);
});

test("a kill is counted in the report, and its time down is not given as nothing", () => {
  const { figures, uptime } = report(healthy().kill(), "dead", { after: DAY });
  expect(figures).toMatchObject({ crashes: 0, kills: 1 });
  expect(formatUptimeShare(uptime[0], "down")).toBe("0% – 14.3%");
});

test("the report counts a job with no chat, and a run that waits, and says why a post was refused", () => {
  const home = newHome().start();
  const [nowhere, waits, refused] = [{ chat: null }, {}, {}].map((options, n) =>
    home.schedule(`Job ${n}`, { every: 30 * DAY, ...options }),
  );
  nowhere.fire().answer("42 orders");
  waits.fire().run("rm -r old", { approval: "pending" });
  refused.fire().answer("42 orders", { delivery: "refused" });
  const { figures, problems } = report(home);
  expect(figures).toMatchObject({ jobRuns: 3, jobsDone: 0, jobsLost: 2, jobsOpen: 1 });
  expect(problems.find(({ code }) => code === "job-undelivered").title).toContain("no longer in");
  expect(
    items(home)
      .map(({ code }) => code)
      .sort(),
  ).toEqual(["job-awaiting-approval", "job-no-chat", "job-undelivered"]);
});

test("an answer whose delivery is unknown is counted apart", () => {
  const home = healthy();
  home.ask("And the refunds?").answer("None", { delivery: "unknown" });
  expect(report(home).figures).toMatchObject({ requests: 2, answered: 1, unconfirmed: 1 });
});

test("a task that died with its process is cut off in every list, and has no length until that is known", () => {
  const home = healthy();
  const task = home.ask("Wait a while").run("sleep 600", { cutOff: true });
  indexed(home.kill());
  const dead = scopeOf(home, "dead", { after: 4 * DAY });
  expect([readTask(dead, task.id).exchange.outcome, listTasks(dead, {}).rows[0].outcome]).toEqual([
    "cut-off",
    "cut-off",
  ]);
  expect(listActions(dead, {}).rows.map(callOutcome)).toEqual(["cut-off"]);
  expect(readTimeline(dead, { filter: { lane: "action" } }).rows[0].state).toBe("cut-off");

  home.tamper("update artifacts set uri = '/elsewhere/kernel/artifacts/' || substr(uri, -75)");
  const unseen = scopeOf(home, undefined, { after: 4 * DAY });
  const { exchange, calls } = readTask(unseen, task.id);
  expect(exchange.outcome).toBe("unknown");
  const bars = buildTraceSpans({ exchange, calls, claimedAt: null, earlier: false, later: false }, unseen.now).flatMap(
    (span) => span.bars,
  );
  expect(Math.max(...bars.map(({ to }) => to)) - exchange.askedAt).toBeLessThan(MINUTE);
});

test("a task that a reload ran twice is finished, and search finds both of its answers", () => {
  const home = healthy();
  const task = home.ask("How many refunds?").answer("There were five.").wait(SECOND).answer("There were seven.");
  home.tamper(
    `UPDATE events SET payload_json = '{"context":{"recovered_after_interrupt":true}}' WHERE task_id = ? AND event_type = 'step_attempt.updated'`,
    task.id,
  );
  const { exchange, questions } = readTask(scopeOf(home, "alive"), task.id);
  expect(exchange).toMatchObject({
    outcome: "answered",
    answer: { text: { text: "There were five." } },
    secondAnswer: { text: { text: "There were seven." } },
  });
  expect(questions.unfinished).toBe(false);
  expect(found(home, "seven")).toEqual(["answer: There were seven."]);
});

test("a task at the turn limit says so on its page, in the lists and on the timeline", () => {
  const home = healthy();
  const task = home.ask("Fetch the price list");
  for (const _ of [1, 2, 3]) task.run("cat prices.csv", { exitCode: 1 });
  home.log(`${new Date(home.now).toISOString().slice(11, 19)} [warning  ] max_turns_exceeded max_turns=3`);
  task.answer("I could not read it.");
  indexed(home);
  const scope = scopeOf(home, "alive");
  expect(readTask(scope, task.id).exchange.outcome).toBe("turn-limit");
  expect(listTasks(scope, {}).rows.map(({ outcome }) => outcome)).toEqual(["turn-limit", "answered"]);
  expect(readTimeline(scope, { filter: { lane: "task", state: "turn-limit" } }).rows).toMatchObject([
    { taskId: task.id },
  ]);
});

test("a call's length on the timeline leaves out its wait for approval", () => {
  const home = healthy();
  const task = home
    .ask("Clean up")
    .run("rm a", { approval: "pending" })
    .wait(6 * SECOND)
    .resolve("granted")
    .answer("Done");
  indexed(home);
  const scope = scopeOf(home, "alive");
  const ran = callDurationMs(readTask(scope, task.id).calls[0].action);
  expect(ran).toBeLessThan(5 * SECOND);
  expect(readTimeline(scope, { filter: { lane: "action" } }).rows[0].length).toBe(Math.round(ran));
});

test("a long command that Hermit polls is a running tool, not a blocked task", () => {
  const home = healthy({ generation: 20 });
  home.ask("Reindex").block("sh reindex.sh is still running.");
  home.tamper("update step_attempts set status = 'observing' where status = 'blocked'");
  const { verdict } = judge(home, "alive", { after: 2 * MINUTE });
  expect(verdict).toMatchObject({ code: "working", headline: expect.stringContaining("running a tool") });
  expect(verdict.summary).not.toMatch(/blocked|approve/);
});

test("diagnose exits with 1 whenever it says that something needs attention", async () => {
  const home = healthy();
  const diagnose = () =>
    run(["diagnose", "--home", home.path, "--process", "alive", "--now", new Date(home.now + HOUR).toISOString()]);
  expect((await diagnose()).status).toBe(0);
  home.webhook("orders", "New order").fail("database is locked");
  expect(await diagnose()).toMatchObject({ status: 1, stdout: expect.stringContaining("NEEDS ATTENTION") });
});
