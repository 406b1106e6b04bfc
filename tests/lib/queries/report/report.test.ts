import { expect, test } from "vitest";
import { DAY, HOUR, MINUTE, SECOND } from "@/lib/base/durations";
import { createTranslator } from "@/lib/i18n/translator";
import { listActions } from "@/lib/queries/actions";
import { formatReportAsLines, formatUptimeShare } from "@/lib/queries/report/format-report";
import { listHeadlineFigures } from "@/lib/queries/report/headlines";
import { FIGURE_DEFINITIONS, FIGURE_NAMES } from "@/lib/queries/report/model";
import { resolveCurrentAndPreviousRange } from "@/lib/queries/report/range";
import { readReport } from "@/lib/queries/report/report";
import { newHome } from "../../../support/homes";

const t = createTranslator("en", "Asia/Shanghai");
const on = (time) => Date.parse(`2026-03-${time}+08:00`);
const DAY_12 = { to: on("13T00:00:00") - 1 };

const home = newHome({ at: on("11T12:00:00") }).start();
home.at(on("11T23:59:58")).ask("Just before midnight").at(on("12T00:00:10")).answer("Counted on the 11th");
for (const [hour, seconds] of [
  ["01", 10],
  ["02", 20],
  ["03", 60],
]) {
  const asked = on(`12T${hour}:00:00`);
  home
    .at(asked)
    .ask(`At ${hour}`)
    .at(asked + seconds * SECOND)
    .answer("Fine");
}
home
  .at(on("12T04:00:00"))
  .ask("Clear it")
  .run("rm a.bin", { approval: "granted", waits: 30 * SECOND })
  .answer("Lost behind its card");
for (const id of ["req_011CX1", "req_011CY2"]) home.ask("Again").fail(`Error code: 529 - overloaded (${id})`);
home.ask("Who am I?").fail("Error code: 401 - overloaded (req_011CZ3)");
home.ask("Save it").write("a.txt", null, "text", { approval: "pending" });
home.ask("Not a chat", { channel: "cli" }).write("b.txt", null, "text").answer("Written");
home.webhook("orders", "A new order").fail("Error code: 529 - overloaded (req_011CV5)");
const job = home.schedule("Briefing", { cron: "0 1 * * *", prompt: "Brief us", by: "cli" });
job.fire().answer("Briefed");
job.fire().fail("Error code: 529 - overloaded (req_011CW4)");
home.at(on("12T06:00:00")).crash("OSError: disk on fire");
home.at(on("12T08:00:00")).start();
home.at(on("12T18:00:00")).ask("The last one").at(on("12T18:00:30")).answer("Bye");
home.kill();

const scope = { home: home.home, adapter: "feishu", now: on("13T09:00:00"), t };
const report = readReport(scope, DAY_12);
/** The builder's events take a moment each. */
const about = (length) => expect.toSatisfy((value) => Math.abs(value - length) < 2 * SECOND);

test("a day's figures, beside those of the day before", () => {
  expect(report.figures).toMatchObject({
    ...{ requests: 9, answered: 4, lost: 1, failed: 3, unanswered: 1, calledOff: 0 },
    ...{ answerMedian: about(25 * SECOND), answerLongest: about(MINUTE) },
    ...{ jobRuns: 2, jobsDone: 1, jobsFailed: 1, jobsLost: 0 },
    ...{ approvals: 2, granted: 1, pending: 1, waitMedian: about(30 * SECOND) },
    ...{ filesWritten: 1, filesDeleted: 1, writes: 1, deletes: 1, crashes: 1 },
  });
  expect(report.previous).toMatchObject({
    from: on("11T00:00:00"),
    figures: { requests: 1, answered: 1, waitMedian: null },
  });
  const problems = report.problems.map(({ code, count, requests }) => `${code} ${count} ${requests}`);
  expect([problems.slice(0, 3).sort(), problems[3], problems.length, report.problemCount]).toEqual([
    ["crashed 1 0", "killed 1 0", "model-login-refused 1 1"],
    "chat-failed 1 2",
    5,
    8,
  ]);
});

test("the opening figures give a direction only where unknown time cannot reverse it", () => {
  expect(listHeadlineFigures(report, t).map(({ text, change }) => `${text} | ${change}`)).toEqual([
    "9 | ↑ from 1",
    "4 | ↑ from 0",
    expect.stringMatching(/^2\d s \| ↑ from 1\d s$/),
    "≥ 66.7% | Before: ≥ 0%",
    "1 | ↑ from 0",
  ]);
});

test("time before the first run, and after a kill that nothing dated, is unknown", () => {
  expect(report.uptime).toEqual([
    {
      adapter: "feishu",
      up: about(16 * HOUR + 30 * SECOND),
      down: about(2 * HOUR),
      unknown: about(6 * HOUR - 30 * SECOND),
      afterKill: about(6 * HOUR - 30 * SECOND),
    },
  ]);
  // A crash does not record when its run began, so that run counts from its first task.
  expect(report.previous.uptime).toMatchObject([{ up: about(2 * SECOND), down: 0, unknown: about(DAY - 2 * SECOND) }]);
  const future = readReport(scope, { from: on("13T00:00:00"), period: "day" });
  expect(future.uptime).toMatchObject([{ up: 0, down: 0, unknown: 9 * HOUR }]);
  expect(
    ["up", "down"].map((state) => formatUptimeShare({ up: DAY, down: SECOND, unknown: 0, afterKill: 0 }, state)),
  ).toEqual(["99.9%", "<0.1%"]);
});

test("each count is that of its rows, and the sum of its trend", () => {
  for (const figure of FIGURE_NAMES.filter((name) => !FIGURE_DEFINITIONS[name].measure)) {
    const { rows } = readReport(scope, { ...DAY_12, rows: { figure } });
    const trend = report.trend.reduce((sum, { figures }) => sum + figures[figure], 0);
    expect([figure, rows.rows.length, trend]).toEqual([figure, report.figures[figure], report.figures[figure]]);
  }
  expect(listActions(scope, { from: report.from, to: report.to, effect: "deletes", outcome: "ran" }).total).toBe(1);
  expect(report.trend.map(({ label }) => label.slice(-5)).slice(0, 2)).toEqual(["00:00", "01:00"]);
});

test("files are counted by name, and only where the call succeeded", () => {
  const busy = newHome({ at: on("12T09:00:00") }).start();
  busy
    .ask("Tidy up")
    .write("a.txt", null, "one")
    .write("a.txt", "one", "two")
    .use("schedule_create", "scheduler_mutation", { name: "No file" })
    .run("rm b.bin c.bin d.bin")
    .run("rm locked.bin", { exitCode: 1 })
    .run("rm maybe.bin || true")
    .answer("Done");
  busy.stop();
  const read = readReport({ ...scope, home: busy.home }, { ...DAY_12, rows: { figure: "filesDeleted" } });
  expect(read.figures).toMatchObject({ filesWritten: 1, filesDeleted: 3, writes: 3, deletes: 3 });
  expect(read.rows.rows.map(({ text }) => text)).toEqual(["b.bin", "c.bin", "d.bin"]);
});

test("a bar of uptime leads to the same time, though the verdict no longer reads the tasks that show it", () => {
  const old = newHome({ at: on("10T00:00:00") }).start();
  for (const time of ["10T01:00:00", "12T12:00:00"]) old.at(on(time)).ask("Still there?").answer("Yes");
  old.at(on("12T13:00:00")).kill().at(on("13T01:00:00")).start();
  old.batch(() => Array.from({ length: 500 }, () => old.ask("More")));
  old.stop();
  const own = { ...scope, home: old.home };
  const [{ from, to, figures }] = readReport(own, DAY_12).trend;
  expect([figures.up, readReport(own, { from, to }).figures.up]).toEqual([HOUR, HOUR]);
});

test("a day on which the clocks change is still one calendar day", () => {
  const to = Date.parse("2026-03-30T00:00:00+02:00") - 1;
  const lengths = resolveCurrentAndPreviousRange({ to }, to, createTranslator("en", "Europe/Berlin")).map(
    ({ from, to }) => to + 1 - from,
  );
  expect(lengths).toEqual([23 * HOUR, 24 * HOUR]);
});

test("a ledger that cannot be read gives unknown figures, and never zeros", () => {
  const damaged = newHome().start();
  damaged.ask("Hello there").answer("Hello");
  damaged.stop().tamper("alter table tasks rename column goal to aim").close();
  const read = readReport({ ...scope, home: damaged.home }, DAY_12);
  expect(read).toMatchObject({ figures: { requests: null, jobRuns: null, deletes: null }, tokens: null });
  expect(formatReportAsLines(read, t)[1]).toContain("no column tasks.goal");
});
