import { expect, test } from "vitest";
import { DAY, MINUTE } from "@/lib/base/durations";
import { readLedgerOrThrow } from "@/lib/hermit/ledger/open";
import {
  getHistoryJobIds,
  getJobHistoryInPeriod,
  getLastSuccessTime,
  getLatestJobHistoryEntries,
} from "@/lib/hermit/schedules/history";
import { newHome } from "../../../support/homes";

const START = Date.UTC(2026, 0, 1);
const at = (minute) => START + minute * MINUTE;

function createHistory() {
  const story = newHome().start();
  const add = (job, minute, success = true, result = "Fine") =>
    story.tamper(
      "INSERT INTO schedule_history (job_id, job_name, started_at, finished_at, success, result_text) VALUES (?, ?, ?, ?, ?, ?)",
      ...[job, job, at(minute) / 1000, at(minute) / 1000 + 5, Number(success), result],
    );
  const fill = (from, to) =>
    story.batch(() => {
      for (let minute = from; minute < to; minute++) add("busy", minute, minute < 100);
    });
  return { add, fill, read: (question) => readLedgerOrThrow(story.home, question, null) };
}

const starts = (entries) => entries.map(({ startedAt }) => (startedAt - START) / MINUTE);

test("finds a job's runs and its last success however far back they lie", () => {
  const { add, fill, read } = createHistory();
  add("dormant", 0);
  fill(1, 700);
  add("dormant", 700, true, "[API Error] overloaded");
  expect(read(getHistoryJobIds).sort()).toEqual(["busy", "dormant"]);
  expect(starts(read((ledger) => getLatestJobHistoryEntries(ledger, "dormant", 5)))).toEqual([700, 0]);
  expect(starts(read((ledger) => getLatestJobHistoryEntries(ledger, "busy", 3, at(257))))).toEqual([256, 255, 254]);
  expect(read((ledger) => getLastSuccessTime(ledger, "dormant"))).toBe(at(0) + 5000);
  expect(read((ledger) => getLastSuccessTime(ledger, "busy"))).toBe(at(99) + 5000);
  expect(read((ledger) => getLastSuccessTime(ledger, "never"))).toBeNull();
});

test("takes in new rows once each, even one from after the clock was set back", () => {
  const { add, fill, read } = createHistory();
  const all = () => read((ledger) => getJobHistoryInPeriod(ledger, START, START + DAY));
  for (const [from, to] of [
    [0, 200],
    [200, 256],
    [256, 600],
  ]) {
    fill(from, to);
    expect(starts(all())).toEqual([...Array(to).keys()]);
  }
  add("late", 10.5);
  expect(starts(read((ledger) => getJobHistoryInPeriod(ledger, at(10), at(11))))).toEqual([10, 10.5, 11]);
});
