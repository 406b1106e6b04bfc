import fs from "node:fs";
import { expect, test, vi } from "vitest";
import { HOUR, MINUTE, SECOND } from "@/lib/base/durations";
import { diagnoseHome } from "@/lib/queries/diagnosis/diagnose";
import {
  addObservations,
  MAX_STORED_OBSERVATIONS,
  readObservationsAndWatchPeriods,
  recordWatchedPeriod,
} from "@/lib/store/observations";
import { storeFile } from "@/lib/store/store";
import { newHome } from "../../support/homes";
import { seen, serving, sleep, stepClock, t, tick, values, watch } from "./ticking";

test("a kill and a restart between two ticks still record the death", async () => {
  const first = await serving();
  watch(first.home);
  await first.kill();
  const second = await serving(first.home);
  tick();
  expect(seen(first.home, "process")).toMatchObject([
    { value: "alive", pid: first.pid, since: null },
    { value: "dead", pid: first.pid, since: expect.any(Number) },
    { value: "alive", pid: second.pid },
  ]);
  const { findings } = diagnoseHome({ home: first.home.home, adapter: "feishu", now: Date.now() + SECOND, t });
  expect(findings).toContainEqual(expect.objectContaining({ code: "earlier-kill", certainty: "recorded" }));
});

test("a second serve beside the first is no death", async () => {
  const { home } = await serving();
  watch(home);
  await serving(home);
  tick();
  expect(values(home, "process")).toEqual(["alive", "alive"]);
});

test("a clock that is stepped forward is no death", async () => {
  const { home } = await serving();
  watch(home);
  stepClock(HOUR);
  tick(31);
  expect(values(home, "process")).toEqual(["alive"]);
});

test("a death while nobody watched has no time", async () => {
  const { home, pid, kill } = await serving();
  watch(home).stop();
  await kill();
  watch(home);
  expect(seen(home, "process").at(-1)).toMatchObject({ value: "dead", pid, since: null });
});

test("status, socket and verdict are recorded when they change, and only then", async () => {
  const { home, stop } = await serving(newHome(), { until: "starting" });
  watch(home);
  for (const step of [
    () => home.reload(),
    () => home.dropSocket(),
    () => home.log("idle"),
    () => home.connect(),
    stop,
  ]) {
    await step();
    tick(2);
  }
  expect(values(home, "status")).toEqual(["starting", "running", "stopped"]);
  expect(values(home, "socket")).toEqual(["up", "down", "up"]);
  expect(values(home, "verdict")).toEqual([
    "starting",
    "no-fault-found",
    "connection-lost",
    "no-fault-found",
    "stopped",
  ]);
});

test("an idle home is read every half minute, which is when a verdict ages", async () => {
  const { home } = await serving();
  home.ask("Still there?");
  const onNews = vi.fn();
  watch(home, { onNews });
  tick(29);
  expect(onNews).toHaveBeenCalledTimes(1);
  sleep(11 * MINUTE);
  tick();
  expect(values(home, "verdict")).toEqual(["working", "task-stalled"]);
});

test("an adapter that starts later is watched too", async () => {
  const { home } = await serving();
  watch(home);
  const slack = await serving(home.withAdapter("slack"));
  tick();
  await slack.kill();
  tick();
  expect(values(home, "verdict", "slack")).toEqual(["no-fault-found", "killed"]);
  expect(values(home, "verdict")).toEqual(["no-fault-found", "troubled"]);
});

test("a sleep is left out of the spans, and widens a death's window", async () => {
  const { home, kill } = await serving();
  watch(home);
  tick();
  await kill();
  sleep(HOUR);
  tick();
  const [before, after] = readObservationsAndWatchPeriods(home.home, "feishu").value.spans;
  const death = seen(home, "process").at(-1);
  expect(after.from - before.to).toBeGreaterThanOrEqual(HOUR);
  expect([death.since, death.at]).toEqual([before.to, after.from]);
});

test("old rows go, and a flood of verdicts leaves a death in place", () => {
  const built = newHome();
  const observation = (subject, at) => ({ subject, at, since: null, value: "dead", pid: 7 });
  addObservations(built.home, "feishu", [observation("process", 0)]);
  const times = Array.from({ length: MAX_STORED_OBSERVATIONS + 2 }, (_, at) => at);
  addObservations(
    built.home,
    "feishu",
    times.map((at) => observation("verdict", at)),
  );
  for (const at of times) recordWatchedPeriod(built.home, "feishu", { from: at, to: at });
  expect(seen(built, "process")).toHaveLength(1);
  expect(seen(built, "verdict").map(({ at }) => at)).toEqual(times.slice(2));
  expect(readObservationsAndWatchPeriods(built.home, "feishu").value.spans.map(({ from }) => from)).toEqual(
    times.slice(2),
  );
});

test("a failing store is reported once, and recording goes on when it works", async () => {
  const { home } = await serving();
  fs.mkdirSync(storeFile());
  const { troubles } = watch(home);
  tick(20);
  expect(troubles).toEqual([expect.stringContaining("cannot be recorded")]);
  fs.rmdirSync(storeFile());
  tick(6);
  expect(values(home, "process")).toEqual(["alive"]);
});
