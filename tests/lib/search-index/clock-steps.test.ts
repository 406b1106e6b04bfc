import { expect, test } from "vitest";
import { DAY, HOUR } from "@/lib/base/durations";
import { readLedgerOrThrow } from "@/lib/hermit/ledger/open";
import { listEvents } from "@/lib/queries/events";
import { newHome } from "../../support/homes";
import { indexed, t } from "./support";

function seqsFound({ home }, filter) {
  const pages = [];
  for (let next; next !== null; next = pages.at(-1).next) {
    pages.push(listEvents({ home, t }, { ...filter, [filter.order === "newest" ? "before" : "after"]: next }));
  }
  return { seqs: pages.flatMap(({ rows }) => rows.map(({ seq }) => seq)), pages };
}

/** Both orders give just the events of the range that a scan of the whole ledger gives. */
function expectNoneDropped(home, from, to) {
  const query = "select event_seq from main.events where occurred_at * 1000 between ? and ? order by 1";
  const expected = readLedgerOrThrow(home.home, ({ db }) => db.$client.prepare(query).pluck().all(from, to), []);
  expect(expected).not.toEqual([]);
  const [oldest, newest] = ["oldest", "newest"].map((order) => seqsFound(home, { from, to, order }));
  expect([oldest.seqs, newest.seqs.reverse()]).toEqual([expected, expected]);
  return oldest.pages;
}

/** One short task at a time when the clock was wrong by `step`. Gives the range that holds it. */
function stepAndReturn(home, step) {
  const from = home.wait(step).now - 1;
  home.ask("Asked while the clock was wrong").answer("Yes");
  const to = home.now + 1;
  home.wait(-step);
  return [from, to];
}

const work = (home, events) =>
  home.batch(() => home.wait(HOUR).ask("Work").event("tool.progressed", {}, events).answer("Done"));

test.each([-3 * HOUR, 400 * DAY])("a time filter drops no event of a clock that was stepped by %i ms", (step) => {
  const home = newHome().start();
  work(home, 200);
  const range = stepAndReturn(home, step);
  work(home, 200);
  expectNoneDropped(home, ...range);
});

test("in a ledger too large to scan, each stretch of a wrong clock is found on the first page", () => {
  const home = newHome().start();
  work(home, 14_500);
  const brief = stepAndReturn(home, -30 * DAY);
  work(home, 14_000);
  const lasting = stepAndReturn(home.wait(-9 * DAY), 0);
  work(home, 3000);
  expectNoneDropped(home, ...lasting);
  indexed(home);
  const afterIndex = stepAndReturn(home, 60 * DAY);
  for (const range of [brief, lasting, afterIndex]) expect(expectNoneDropped(home, ...range)).toHaveLength(1);
  indexed(home);
  expect(expectNoneDropped(home, ...afterIndex)).toHaveLength(1);

  const { seqs, pages } = seqsFound(home, { type: "task.created", order: "newest" });
  expect([seqs.length, pages.map(({ budgetSpent }) => budgetSpent)]).toEqual([6, [true, false]]);
});
