import fc from "fast-check";
import { expect, test, vi } from "vitest";
import * as workers from "@/lib/base/workers";
import { readOverview } from "@/lib/queries/overview";
import { readTask } from "@/lib/queries/task/task";
import { catchUpIndex } from "@/lib/search-index/keep";
import { advanceIndex } from "@/lib/search-index/update";
import { addBacklog } from "../../lib/search-index/backlog";
import { contents, found, indexed, rebuilt, t } from "../../lib/search-index/support";
import { newHome, SUPPORTED_SCHEMA_VERSIONS } from "../../support/homes";
import { eventsRead } from "./counting";

const WAIT = { timeout: 80_000, interval: 100 };

/** A task of over 4,000 events. */
function runaway() {
  const story = newHome().start();
  const task = story.ask("keep going");
  story.batch(() => {
    for (let n = 0; n < 150; n++) task.read(`file-${n}`).event("tool.progressed", {}, 25);
  });
  return { story, task };
}

test("the index, the first screen and the task’s page read only the end of a long task", () => {
  const { story, task } = runaway();
  const scope = { home: story.home, adapter: "feishu", now: story.now, stated: "alive", t };
  indexed(story);
  task.run("echo newest", { stdout: "at the very end" });
  expect(eventsRead(() => expect(catchUpIndex(story.home)).toBeNull())).toBeLessThan(500);
  expect(found(story, "very end")).toEqual(["output: at the very end"]);
  expect(found(story, "file-0")).toHaveLength(1);

  const [{ actions, earlierActions }] = readOverview(scope).walk;
  expect(actions.map(({ subject }) => subject)).toEqual([
    "echo newest",
    ...[149, 148, 147].map((n) => `read_file file-${n}`),
  ]);
  expect(earlierActions).toBeNull();

  const cost = () => eventsRead(() => [readOverview(scope), readTask(scope, task.id)]);
  const before = cost();
  story.batch(() => {
    for (let n = 0; n < 150; n++) task.read(`file-${n}`).event("tool.progressed", {}, 25);
  });
  task.run("echo newest");
  cost();
  task.event("tool.progressed");
  expect(cost()).toBeLessThan(before * 1.1);
});

test("a long task that has to be read whole is left to the builder", () => {
  const { story, task } = runaway();
  indexed(story);
  task.event("rollback.recorded", { receipt_ref: "receipt_0123456789ab" });
  expect(advanceIndex(story.home, "brief").portions).toBe(1);
  expect(advanceIndex(story.home, "any").portions).toBe(0);
});

test("so is a short task with long outputs", () => {
  const story = newHome().start();
  const task = story.ask("print it all");
  for (let n = 0; n < 12; n++) task.run(`cat ${n}`, { stdout: `${n} `.repeat(60_000) });
  expect(advanceIndex(story.home, "brief").portions).toBe(1);
});

const STEPS = {
  run: (task, n) => task.run(`echo ${n}`, { stdout: `${n}` }),
  same: (task) => task.run("ls"),
  read: (task, n) => task.read(`${n}.md`),
  write: (task, n) => task.write(`${n}.md`, null, "new"),
  granted: (task) => task.run("rm a", { approval: "granted" }),
  denied: (task) => task.run("rm a", { approval: "denied" }),
  drifted: (task) => task.run("rm b", { drift: "rm c" }),
  refused: (task) => task.run("sudo ls", { deniedByPolicy: true }),
  cutOff: (task) => task.run("sleep 9", { cutOff: true }),
  followUp: (task) => task.followUp("hurry"),
  answer: (task) => task.answer("done"),
  approvedLate: (task) => {
    const waiting = task.run("rm late", { approval: "pending" }).calls.at(-1);
    return () => waiting.resolve("granted");
  },
  rolledBack: (task) => {
    const receipt_ref = task.write("old.md", "a", "b").calls.at(-1).execution.receiptId;
    return () => task.event("rollback.recorded", { receipt_ref }).event("rollback.updated", { status: "succeeded" });
  },
};

test.each(SUPPORTED_SCHEMA_VERSIONS)(
  "in generation %s, reading on from a bookmark gives what one build gives",
  (generation) => {
    const names = fc.array(fc.constantFrom(...Object.keys(STEPS)), { minLength: 10, maxLength: 14 });
    const property = fc.property(names, (steps) => {
      const story = newHome({ generation }).start();
      const task = story.ask("keep going").run("pwd").run("date").run("id");
      const later = [];
      const take = (step) => {
        later.push(step());
        expect(catchUpIndex(story.home)).toBeNull();
      };
      for (const [n, name] of steps.entries()) take(() => STEPS[name](task, n));
      expect(contents(story)).toEqual(rebuilt(story));
      for (const step of later.filter((one) => typeof one === "function")) take(step);
      expect(contents(story)).toEqual(rebuilt(story));
    });
    fc.assert(property, { numRuns: 3, seed: generation, endOnFailure: true });
  },
);

test("homes are built one at a time, and the one last asked about goes next", async () => {
  const homes = [1, 2, 3].map(() => addBacklog(newHome().start(), 3).home);
  const build = vi.spyOn(workers, "callWorkerInChildProcess");
  for (const home of homes) expect(catchUpIndex(home)).toMatchObject({ problem: null });
  expect(build).toHaveBeenCalledOnce();
  await vi.waitFor(() => expect(advanceIndex(homes[1], "none").portions).toBe(0), WAIT);
  expect(build.mock.calls.map(([, home]) => home)).toEqual([homes[0], homes[2], homes[1]]);
});
