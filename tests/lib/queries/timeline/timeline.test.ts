import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { HOUR, MINUTE, SECOND } from "@/lib/base/durations";
import { readTimeline } from "@/lib/queries/timeline/timeline";
import { openStore } from "../../../../lib/store/store";
import { observations } from "../../../../lib/store/tables/observations";
import { newHome, repliedThenKilled, SUPPORTED_SCHEMA_VERSIONS } from "../../../support/homes";
import { indexed, t } from "../../search-index/support";

function timelineOf(home, query = {}, stated = "dead") {
  const scope = { home: home.home, adapter: "feishu", now: home.now + HOUR, stated, t };
  return readTimeline(scope, query);
}

const story = ({ rows }) => rows.toReversed().map(({ lane, state }) => `${lane} ${state}`);
const barsOf = ({ charts }, name) =>
  Object.fromEntries(
    charts.find((chart) => chart.name === name).bars.flatMap(({ label, value }) => (value ? [[label, value]] : [])),
  );

function eventful() {
  const home = newHome({ launcher: "launchd" }).start();
  home
    .ask("tidy up")
    .run("rm a", { approval: "granted", waits: 2 * MINUTE })
    .answer("tidied");
  home.wait(HOUR).ask("hello").fail("overloaded");
  home
    .stop()
    .wait(3 * HOUR)
    .start();
  home.ask("test it").run("pytest", { exitCode: 1 }).answer("one fails", { delivery: "refused" });
  home.crash().wait(MINUTE).start();
  home.ask("wipe it").run("rm -r b", { approval: "pending" });
  return home.kill();
}

test("lists the service and its work in one order", () => {
  expect(story(timelineOf(eventful())).filter((row) => !row.startsWith("socket"))).toEqual([
    ...["start started", "task lost", "approval granted", "action deletes"],
    ...["answer lost", "task failed", "answer failed", "exit stopped"],
    ...["task lost", "action failed", "answer lost", "exit crashed"],
    ...["start started", "task waiting", "action not-run"],
    ...["approval pending", "exit killed"],
  ]);
});

test("tells up, down and unknown apart, and folds no change of state away", () => {
  const { stretches, axis, from, to } = timelineOf(eventful());
  // A crash record does not say when its run began.
  expect(stretches.map(({ state }) => state)).toEqual(["unknown", "up", "unknown", "up", "down", "up", "unknown"]);
  expect([stretches[0].from, stretches.at(-1).to]).toEqual([from, to]);
  const folds = axis.filter(({ gap }) => gap);
  expect(folds.map(({ gap }) => t.duration(gap))).toContain("3 h");
  for (const fold of folds) expect(stretches.some((one) => one.from <= fold.from && one.to >= fold.to)).toBe(true);
  expect(timelineOf(eventful(), { unfolded: true }).axis).toHaveLength(1);
});

test("a drop is one row however often it retries, and a stop is no drop", () => {
  const home = newHome({ launcher: "launchd" })
    .start()
    .wait(HOUR)
    .dropSocket({ retries: 40 })
    .connect()
    .wait(HOUR)
    .stop();
  const { rows, outages } = timelineOf(home, { filter: { lane: "socket" } });
  expect(outages).toEqual([{ from: rows[2].at, to: rows[1].at }]);
  expect(story({ rows })).toEqual(["socket up", "socket down", "socket up", "socket closed"]);
  expect(rows[2].text).toBe("no close frame received or sent");
});

test("changes of the socket within one second keep the log’s order", () => {
  const home = newHome().start().wait(HOUR);
  const changes = Array.from({ length: 12 }, (_, n) => (n % 2 ? "connected" : "disconnected"));
  for (const change of changes) home.log(`[Lark] [2026-03-12 13:30:00,000] [INFO] ${change} to ws://gateway.example`);
  const states = timelineOf(home, { filter: { lane: "socket" } }).rows.map(({ state }) => state);
  expect(states.toReversed()).toEqual(["up", ...changes.map((change) => (change === "connected" ? "up" : "down"))]);
});

test("shows the changes that the console saw, and not what it found when it first looked", () => {
  const home = newHome().start();
  const service = { home: home.path, adapter: "feishu", subject: "process", pid: home.pid };
  const seen = [
    { ...service, value: "alive", at: home.now, since: null },
    { ...service, value: "dead", at: home.now + MINUTE, since: home.now + MINUTE - SECOND },
  ];
  openStore().insert(observations).values(seen).run();
  const { rows } = timelineOf(home.kill());
  expect(rows.filter(({ lane }) => lane === "observed")).toMatchObject([{ text: "not running", at: seen[1].at }]);
  expect(rows[1]).toMatchObject({ state: "killed", href: "/service#observations" });
});

describe("charts", () => {
  const home = eventful();

  test("count the range", () => {
    const timeline = timelineOf(home);
    expect(barsOf(timeline, "outcomes")).toEqual({ "answer not delivered": 2, failed: 1, "waiting for approval": 1 });
    expect(barsOf(timeline, "answer-times")).toEqual({ "under 5 s": 2, "1 min to 5 min": 1 });
    expect(barsOf(timeline, "approval-waits")).toEqual({ "1 min to 10 min": 1, "waiting for approval": 1 });
    expect(barsOf(timeline, "exits")).toEqual({ stopped: 1, crashed: 1, killed: 1 });
    expect(Object.values(barsOf(timeline, "undelivered"))).toEqual([1, 1]);
    expect(Object.values(barsOf(timeline, "tokens"))).toEqual([expect.any(Number)]);
    expect(barsOf(timelineOf(home, { from: home.now - MINUTE }), "outcomes")).toEqual({ "waiting for approval": 1 });
  });

  test("lead from each bar to just the rows that it counts", () => {
    const bars = timelineOf(home).charts.flatMap(({ name, bars }) => (name === "tokens" ? [] : bars));
    for (const { href, value } of bars) {
      const { from, to, longer, shorter, ...named } = Object.fromEntries(new URL(href, "http://console").searchParams);
      const filter = { ...named, longer: longer && Number(longer), shorter: shorter && Number(shorter) };
      expect(timelineOf(home, { from: Date.parse(from), to: Date.parse(to), filter }).rows, href).toHaveLength(value);
    }
  });
});

test("an answer counts as delivered once its flag is set, though no event says so", () => {
  const home = newHome().start();
  home.ask("hello").answer("hi", { delivery: "undelivered" });
  expect(story(timelineOf(home))).toContain("answer lost");
  home.tamper("update conversations set metadata_json = replace(metadata_json, 'false', 'true')");
  expect(story(timelineOf(home))).toContain("answer answered");
  expect(barsOf(timelineOf(home), "undelivered")).toEqual({});
});

test.each(SUPPORTED_SCHEMA_VERSIONS)("generation %s shows the last reply before the kill", (generation) => {
  const [exit, answer] = timelineOf(repliedThenKilled({ generation }).home).rows;
  expect([exit.state, answer.lane, t.time(answer.at)]).toEqual(["killed", "answer", "06:03:22"]);
});

describe("a long history", () => {
  const home = newHome().start().stop().wait(HOUR).start();
  const unlisted = home.now;
  home.batch(() => {
    home.ask("in a run that left no record").fail("once");
  });
  home.kill().wait(HOUR).start();
  home.batch(() => {
    for (let n = 0; n < 520; n++)
      home
        .wait(MINUTE)
        .ask(`request ${n}`, { chat: `oc_${n % 40}` })
        .answer("ok");
  });
  indexed(home);

  test("is drawn in buckets that lose no row and no failure", () => {
    const { marks, buckets, counts } = timelineOf(home);
    const sum = (tone) => buckets.reduce((total, bucket) => total + (bucket.counts.task?.[tone] ?? 0), 0);
    expect([marks.length, counts.task, sum("good"), sum("bad")]).toEqual([0, 521, 520, 1]);
  });

  test("does not call the service down while an old task shows that it was up", () => {
    const { stretches } = timelineOf(home, { from: unlisted + 10 * MINUTE, to: unlisted + 20 * MINUTE });
    expect(stretches.map(({ state }) => state)).toEqual(["unknown"]);
  });

  test("around a moment has the rows on both sides of it", () => {
    const around = home.now - 4 * HOUR;
    const { rows, marks, next } = timelineOf(home, { around });
    expect(rows.filter(({ at }) => at < around).length).toBeGreaterThanOrEqual(15);
    expect(rows.filter(({ at }) => at >= around).length).toBeGreaterThanOrEqual(15);
    expect([marks.length, next]).toEqual([rows.length, null]);
  });
});

test("an empty home, and a range with nothing in it, each say so", () => {
  expect(timelineOf(newHome())).toMatchObject({ whole: null, rows: [], gaps: [], stretches: [{ state: "unknown" }] });
  const { home } = repliedThenKilled();
  for (const range of [{ from: 0, to: SECOND }, { to: 0 }, { from: home.now + 9 * HOUR }, { from: -6e13, to: -6e13 }]) {
    expect(timelineOf(home, range)).toMatchObject({ rows: [], stretches: [{ state: "unknown" }] });
  }
});

test("with an unreadable ledger the service is still shown, and the gap is named", () => {
  const home = newHome().start();
  home.ask("hello").answer("hi");
  indexed(home.stop());
  fs.writeFileSync(path.join(home.path, "kernel/state.db"), "not a ledger ".repeat(400));
  const timeline = timelineOf(home);
  expect(story(timeline)).toContain("exit stopped");
  expect(timeline).toMatchObject({ workComplete: false, gaps: [expect.stringContaining("state.db cannot be read")] });
});

test("a request is one row with its chat, and a later message that joined it is another", () => {
  const home = newHome().start();
  const task = home.ask("count the orders", { chat: "team", sender: "anna" }).followUp("only today's").answer("12");
  const { conversationId } = task;
  expect(timelineOf(home).rows.filter(({ lane }) => lane === "task" || lane === "message")).toMatchObject([
    { lane: "message", state: "follow-up", text: "only today's", conversationId },
    { lane: "task", state: "answered", text: "count the orders", conversationId },
  ]);
});
