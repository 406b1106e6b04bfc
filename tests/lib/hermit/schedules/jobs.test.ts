import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { DAY, HOUR, MINUTE } from "@/lib/base/durations";
import { createTranslator } from "@/lib/i18n/translator";
import { listJobs, readJob } from "@/lib/queries/schedules";
import { dismissAttentionItem, readStatus } from "@/lib/queries/status";
import { listTasks } from "@/lib/queries/tasks";
import { readTimeline } from "@/lib/queries/timeline/timeline";
import { newHome, SUPPORTED_SCHEMA_VERSIONS } from "../../../support/homes";
import { fileIn, scopeOf } from "../../diagnosis/support";

const scope = (home, stated = "alive", after = 15 * MINUTE) => scopeOf(home, stated, { after });
const only = (home, ...rest) => listJobs(scope(home, ...rest)).jobs[0];
const outcomes = (home, { id }) => readJob(scope(home), id).rows.map(({ outcome }) => outcome);

function withBriefing(options = {}, job = {}) {
  const home = newHome(options).start();
  const briefing = home.schedule("Morning briefing", { every: DAY, ...job });
  const fire = (how?) => {
    home.wait(DAY);
    return briefing.fire(how);
  };
  return { home, briefing, fire };
}

describe.each(SUPPORTED_SCHEMA_VERSIONS)("in generation %i", (generation) => {
  test("each run has its result and its task", () => {
    const { home, briefing, fire } = withBriefing({ generation });
    const tasks = [fire().fail("overloaded"), fire().run("ls").answer("42 orders")];
    const { job, rows } = readJob(scope(home), briefing.id.toUpperCase());
    expect(job).toMatchObject({ name: "Morning briefing", state: "scheduled", problem: null, chatId: briefing.chatId });
    expect(rows).toMatchObject([
      { outcome: generation >= 7 ? "delivered" : "unconfirmed", result: "42 orders", taskId: tasks[1].id },
      { outcome: "failed", why: expect.stringContaining("overloaded"), taskId: tasks[0].id },
    ]);
  });

  test("a failed run is the job's problem until a later one succeeds", () => {
    const { home, fire } = withBriefing({ generation });
    fire().fail("credit balance is too low");
    expect(only(home).problem).toMatchObject({ code: "job-failed", text: expect.stringContaining("credit balance") });
    const next = fire();
    expect(only(home, "alive", MINUTE).problem.code).toBe("job-failed");
    next.answer("42 orders");
    expect(only(home).problem).toBeNull();
  });
});

describe("why did the briefing not come?", () => {
  test.each(["script", "launchd"])("the platform refused it, in a log of %s", (launcher) => {
    const { home, briefing, fire } = withBriefing({ launcher });
    fire().answer("one", { delivery: "refused" });
    const task = fire().answer("two", { delivery: "refused" });
    const { job, rows } = readJob(scope(home), briefing.id);
    expect(job.problem).toMatchObject({ code: "job-undelivered", text: expect.stringContaining("230002") });
    expect(new Set(rows.map(({ evidence }) => evidence[1].href)).size).toBe(2);
    const { answer } = listTasks(scope(home), {}).rows.find(({ taskId }) => taskId === task.id);
    expect(answer.delivery).toMatchObject({ state: "undelivered", basis: "job-refused" });
  });

  test("a refusal whose log is gone is given in the history's words", () => {
    const { home, fire } = withBriefing();
    fire().answer("one", { delivery: "refused" });
    home.stop().start();
    expect(only(home).problem.text).toContain("returned no message_id");
  });

  test("it waits for an approval that nobody was shown", () => {
    const { home, fire } = withBriefing();
    const [id] = fire().run("sort a > b", { approval: "pending" }).calls[0].approvalIds;
    const { text, nextSteps } = only(home).problem;
    expect(text).toMatch(/sort a > b.*nobody was asked/);
    expect(nextSteps[0].command).toBe(`approve ${id}`);
  });

  test("it was approved from a terminal, which posts nothing", () => {
    const { home, briefing, fire } = withBriefing();
    const approved = fire().run("sort a > b", { approval: "pending" });
    fire().answer("a later run");
    approved.wait(HOUR).resolve("granted").answer("done", { delivery: "unknown" });
    expect(outcomes(home, briefing)).toEqual(["delivered", "lost"]);
  });

  test("no worker claimed it, also where the newest run is only a minute old", () => {
    const home = newHome().start();
    const job = home.schedule("Poll", { every: MINUTE });
    for (let run = 0; run < 30; run++) home.wait(MINUTE) && job.fire({ queued: true });
    expect(only(home, "alive", 0).problem).toMatchObject({
      code: "job-stalled",
      text: expect.stringContaining("in the queue"),
    });
  });

  test("serve was killed in the middle of it, which a restart does not hide", () => {
    const { home, fire } = withBriefing();
    fire().run("sleep 600", { cutOff: true });
    expect(only(home, "alive", MINUTE).problem).toBeNull();
    home.kill();
    expect(only(home, "dead", MINUTE).problem.code).toBe("job-cut-off");
    home.start();
    expect(only(home, "alive", MINUTE).problem.code).toBe("job-cut-off");
  });

  test("the model gave no text", () => {
    const { home, fire } = withBriefing();
    fire().answer("");
    expect(only(home).problem.code).toBe("job-empty");
  });

  test("it has no chat, which is a problem only if a chat asked for it", () => {
    const asked = withBriefing({}, { chat: null });
    asked.fire().answer("42 orders");
    expect(only(asked.home).problem.code).toBe("job-no-chat");
    const chore = withBriefing({}, { by: "cli" });
    chore.fire().answer("tidied");
    expect(only(chore.home)).toMatchObject({ problem: null, lastRun: { outcome: "finished" } });
  });

  test("the running serve does not know it, until it is reloaded", () => {
    const home = newHome().start().wait(HOUR);
    home.schedule("Supplier reminder", { at: home.now + HOUR, by: "cli" });
    expect(only(home)).toMatchObject({ state: "not-loaded", problem: { code: "job-not-loaded" } });
    const { state, problem } = only(home, "alive", 2 * HOUR);
    expect([state, problem.code]).toEqual(["overdue", "job-overdue"]);
    expect(problem.nextSteps[0].command).toContain("hermit reload --adapter feishu");
    home.reload();
    expect(only(home)).toMatchObject({ state: "scheduled", problem: null });
  });

  test("serve is down, and later the missed run stays in its history", () => {
    const home = newHome().start();
    const job = home.schedule("Briefing", { cron: "0 1 * * *" });
    home.stop().at("2026-03-13T11:00:00+08:00");
    expect(only(home, "dead").problem.text).toMatch(/due at 09:00:00.*only while Hermit does/);
    home.start();
    job.fire().answer("late");
    expect(readJob(scope(home), job.id).rows).toMatchObject([
      { outcome: "delivered" },
      { outcome: "missed", at: Date.parse("2026-03-13T01:00:00Z") },
    ]);
  });

  test("a gap while serve was up is not called missed", () => {
    const { home, briefing, fire } = withBriefing();
    home.wait(3 * DAY);
    fire().answer("42 orders");
    expect(outcomes(home, briefing)).toEqual(["delivered"]);
  });

  test.each([
    [
      [
        "Exception in thread scheduler:",
        "Traceback (most recent call last):",
        '  File "engine.py", line 1, in _loop',
        "sqlite3.OperationalError: database is locked",
      ],
      "database is locked",
    ],
    [["05:00:09 [info     ] scheduler_disabled"], "turned off"],
    [[], "may have slept"],
  ])("serve is up, and its log has %j", (lines, cause) => {
    const { home } = withBriefing();
    home.log(...lines);
    expect(only(home, "alive", DAY).problem).toBeNull();
    expect(only(home, "alive", DAY + HOUR).problem.text).toContain(cause);
  });

  test("a one-off job lost its time at a start without catch-up", () => {
    const home = newHome().start();
    home.schedule("Invoice", { at: home.now + HOUR });
    home.stop().wait(DAY).start().tamper("UPDATE schedule_specs SET next_run_at = NULL");
    expect(only(home).problem.nextSteps[0].text).toContain("does not run again");
  });
});

test("a removed job keeps its history, and has no problem", () => {
  const { home, briefing, fire } = withBriefing();
  fire().fail("overloaded");
  briefing.remove();
  expect(only(home)).toMatchObject({ name: "Morning briefing", state: "removed", problem: null });
  expect(outcomes(home, briefing)).toEqual(["failed"]);
});

test.each([
  ["0 9 * * 1-5", "en", "At 09:00, Monday through Friday (UTC)"],
  ["*/5 * * * *", "en", "Every 5 minutes"],
  ["0 4 * * *", "en", "Every day at 04:00 (UTC)"],
  ["0 9 * * * 30", "en", "At 09:00:30 (UTC)"],
  ["0 9 * * *", "zh-CN", "每天 09:00（UTC）"],
  ["nonsense", "en", "nonsense (UTC)"],
])("the rule %s in %s", (cron, locale, words) => {
  const { home } = withBriefing();
  home.tamper("UPDATE schedule_specs SET schedule_type = 'cron', cron_expr = ?, next_run_at = NULL", cron);
  expect(listJobs({ ...scope(home), t: createTranslator(locale, "Asia/Shanghai") }).jobs[0].ruleInWords).toBe(words);
});

test.each([
  [90_000, "Every 90 seconds"],
  [36 * HOUR, "Every 36 hours"],
  [DAY, "Every day"],
])("an interval of %i ms is given exactly", (every, words) => {
  expect(only(withBriefing({}, { every }).home).ruleInWords).toBe(words);
});

test("rows of the wrong types are shown as far as they go", () => {
  const { home, briefing, fire } = withBriefing();
  fire().answer("42 orders");
  home.tamper("UPDATE schedule_specs SET name = ?, next_run_at = 'soon', created_at = NULL", "x".repeat(100_000));
  home.tamper("UPDATE schedule_history SET started_at = 9e999, finished_at = NULL, result_text = x'ff00'");
  const { job, rows } = readJob(scope(home), briefing.id);
  expect(job.name).toHaveLength(201);
  expect(rows[0].result).toBe("42 orders");
  expect(readTimeline(scope(home), {}).counts.job).toBeGreaterThan(0);
});

test.each([3, 7])("paging meets each run once, in generation %i", (generation) => {
  const { home, briefing, fire } = withBriefing({ generation });
  home.batch(() => {
    for (let run = 0; run < 90; run++) fire().answer(`run ${run}`);
  });
  const results = [];
  for (let before; before !== null; ) {
    const { rows, next } = readJob(scope(home), briefing.id, before);
    results.push(...rows.map(({ result }) => result));
    before = next;
  }
  expect(results.toReversed()).toEqual(Array.from({ length: 90 }, (_, run) => `run ${run}`));
});

test("a ledger that was replaced is read afresh", () => {
  const [first, second] = [withBriefing(), withBriefing({ at: "2026-04-01T13:00:00+08:00" })];
  first.fire().answer("fine");
  second.fire().fail("overloaded");
  for (const { home } of [first, second]) home.stop();
  expect(outcomes(first.home, first.briefing)).toEqual(["delivered"]);
  fs.copyFileSync(fileIn(second.home, "kernel/state.db"), fileIn(first.home, "kernel/state.db"));
  expect(outcomes(first.home, second.briefing)).toEqual(["failed"]);
});

test("the timeline has each run, by what became of it", () => {
  const { home, briefing, fire } = withBriefing();
  fire().answer("one");
  fire().answer("two", { delivery: "refused" });
  fire().run("sort a > b", { approval: "pending" });
  const { rows, counts } = readTimeline(scope(home), { filter: { lane: "job" } });
  expect(rows.map(({ state }) => state)).toEqual(["waiting", "lost", "delivered"]);
  expect(counts.job).toBe(3);
  const before = Number(new URL(rows[1].href, "http://console").searchParams.get("before"));
  expect(readJob(scope(home), briefing.id, before).rows[0].result).toBe("two");
});

describe("attention", () => {
  const items = (home, stated = "alive", after = 15 * MINUTE) =>
    readStatus([home.home], scope(home, stated, after)).attention;

  test("a job's item stands under the model's, when the model is the cause", () => {
    const { home, fire } = withBriefing();
    fire().fail("Error code: 400 - Your credit balance is too low");
    const [model, job] = items(home);
    expect(model.subject.kind).toBe("model");
    expect(job).toMatchObject({ code: "job-failed", subject: { name: "Morning briefing" }, under: model.id });
  });

  test("an overdue job stands under a service that is down, and lapses only if it does not repeat", () => {
    const { home } = withBriefing();
    home.schedule("Once", { at: home.now + HOUR });
    home.stop();
    const [service, ...jobs] = items(home, "dead", 2 * DAY);
    expect(jobs.map(({ under }) => under)).toEqual([service.id, service.id]);
    expect(items(home, "dead", 9 * DAY).map(({ subject }) => subject.kind)).toEqual(["service", "job"]);
  });

  test("a dismissed job returns with its next bad run, and a good one closes it", () => {
    const { home, fire } = withBriefing();
    fire().answer("one", { delivery: "refused" });
    const [{ id, revision }] = items(home);
    dismissAttentionItem(scope(home), id, revision);
    expect(items(home)).toEqual([]);
    fire().answer("two", { delivery: "refused" });
    expect(items(home)).toMatchObject([{ id }]);
    fire().answer("three");
    expect(items(home)).toEqual([]);
  });
});
