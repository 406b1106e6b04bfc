import { expect, test } from "vitest";
import { parseCron } from "@/lib/hermit/schedules/cron";
import { readJob } from "@/lib/queries/schedules";
import { newHome } from "../../../support/homes";
import { scopeOf } from "../../diagnosis/support";

// The times are those that croniter 6.2.0 gives after Friday, 27 February 2026, at 06:50 in UTC.
test.each([
  ["0/15 * * * *", "02-27T07:00", "02-27T07:15"],
  ["0 22-6 * * *", "02-27T22:00", "02-27T23:00", "02-28T00:00"],
  ["0 9 * * FRI-mon", "02-27T09:00", "02-28T09:00", "03-01T09:00", "03-02T09:00", "03-06T09:00"],
  ["0 9 * * L5", "02-27T09:00", "03-27T09:00"],
  ["0 9 * * 5#2", "03-13T09:00", "04-10T09:00"],
  ["0 9 ? * 1", "03-02T09:00", "03-09T09:00"],
  ["0 9 3 * 1", "03-02T09:00", "03-03T09:00", "03-09T09:00"],
  ["0 9 * * 7", "03-01T09:00", "03-08T09:00"],
  ["0 9 */10 * *", "03-01T09:00", "03-11T09:00"],
  ["0 9 L * *", "02-28T09:00", "03-31T09:00"],
  ["0 9 * * * 10/30", "02-27T09:00:10", "02-27T09:00:40", "02-28T09:00:10"],
  ["0 23-3/2 * * *", "02-27T23:00", "02-28T02:00"],
  ["0 9-9 * * *", "02-27T07:00", "02-27T08:00"],
  ["@weekly", "03-01T00:00", "03-08T00:00"],
])("%s is due when Hermit says", (expression, ...times) => {
  const expected = times.map((time) => Date.parse(`2026-${time}Z`));
  const after = [Date.parse("2026-02-27T06:50Z"), ...expected.slice(0, -1)];
  expect(after.map(parseCron(expression))).toEqual(expected);
});

test.each([
  ["0 1 * * fri-mon", ["delivered", "missed"], false],
  ["0 1 ? * 1", ["delivered"], false],
  ["R 1 * * *", ["delivered"], true],
  ["0 1 13 * 5#2", ["delivered"], true],
])("after serve was down on a Friday, the page of %s lists %j", (cron, outcomes, missedRunsUnknown) => {
  const home = newHome().start();
  const job = home.schedule("Briefing", { cron });
  home.stop().at("2026-03-14T08:00:00+08:00").start();
  job.fire().answer("late");
  const page = readJob(scopeOf(home, "alive"), job.id);
  expect(page).toMatchObject({ missedRunsUnknown, rows: outcomes.map((outcome) => ({ outcome })) });
});
