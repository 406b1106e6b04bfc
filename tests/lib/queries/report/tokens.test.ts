import { expect, test } from "vitest";
import { readLedgerOrThrow } from "../../../../lib/hermit/ledger/open";
import { readPeriodTokenUsage } from "../../../../lib/queries/report/tokens";
import { newHome } from "../../../support/homes";
import { watch } from "../../diagnosis/history/support";

const at = (day, time) => `2026-03-${day}T${time}+08:00`;
const dayOf = (home, day) =>
  readLedgerOrThrow(home.home, (ledger) =>
    readPeriodTokenUsage(
      ledger,
      { from: Date.parse(at(day, "00:00:00")), to: Date.parse(at(day, "23:59:59.999")) },
      String,
    ),
  );
/** What the builder charges for a request of one character with one tool call. */
const ONE = { input: 2 * 4201 + 3800, output: 91, cacheRead: 3800, cacheWrite: 0 };
const times = (n) => Object.fromEntries(Object.entries(ONE).map(([kind, used]) => [kind, used * n]));
const ask = (home, day, options = {}, time = "14:00:00") =>
  home.at(at(day, time)).ask("?", options).run("ls").answer("!");

test("a chat that lies inside the period counts whole with its cache, and a job's run in the period in which it began", () => {
  const home = newHome().start();
  const run = { channel: "scheduler", source: "digest" };
  for (const sender of ["mei", "jun"])
    ask(home, 12, { chat: "shop", sender }, sender === "mei" ? "14:00:00" : "15:00:00");
  ask(home, 12, run, "23:59:59");
  ask(home, 13, run);
  expect(dayOf(home, 12)).toMatchObject({
    ...times(3),
    unplaced: times(0),
    chats: [times(2)],
    jobs: [{ id: "schedule-digest", ...ONE }],
  });
  expect(dayOf(home, 13)).toMatchObject({ ...ONE, chats: [] });
});

test("a chat that goes on for days cannot be placed without samples, except in a day on which it was silent", () => {
  const home = newHome().start();
  for (const day of [12, 14]) ask(home, day);
  expect(dayOf(home, 12)).toMatchObject({ ...times(0), unplaced: times(2) });
  expect(dayOf(home, 13)).toMatchObject({ ...times(0), unplaced: times(0) });
});

test("the monitor's samples place each day, and leave apart only what it missed", () => {
  const home = newHome().start();
  for (const day of [12, 13]) ask(home, day);
  const look = watch(home);
  look();
  for (const day of [14, 15]) {
    ask(home, day);
    look();
  }
  ask(home, 15, {}, "20:00:00");
  expect([13, 14, 15].map((day) => dayOf(home, day))).toMatchObject([
    { ...times(0), unplaced: times(2) },
    { ...times(1), unplaced: times(0) },
    { ...times(2), unplaced: times(0) },
  ]);
});

test("on Slack, the tokens that go to an approver who asked for nothing are counted", () => {
  const home = newHome({ generation: 10 }).start();
  ask(home, 12, { channel: "slack" });
  home.tamper("UPDATE tasks SET conversation_id = 'slack:DOTHER'");
  expect(dayOf(home, 12)).toMatchObject(ONE);
});
