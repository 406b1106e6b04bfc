import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { expect, onTestFinished, test, vi } from "vitest";
import { buildIndex } from "@/lib/search-index/build";
import { discardIndex } from "@/lib/search-index/file";
import { advanceIndexInParallel } from "@/lib/search-index/parallel";
import { advanceIndex } from "@/lib/search-index/update";
import { newHome } from "../../support/homes";
import { damagePageWithAnswer } from "./damage";
import { contents, find, rebuilt } from "./support";

/** Each task has 3,000 events, and three of them make a step. */
function addTasks(home, count) {
  home.batch(() => {
    for (let n = 0; n < count; n++) {
      home.ask(`order ${n}`).run(`rm ${n}`).event("step_attempt.updated", {}, 3000).answer(`done ${n}`);
    }
  });
  return home;
}

const left = ({ home }) => advanceIndex(home, "none").portions;

test.each([
  ["an unversioned ledger", 0, false],
  ["a live ledger", 7, false],
  ["a private copy", 20, true],
])("threads read %s to its end, and give what one thread gives", async (_, generation, copy) => {
  const story = newHome({ generation }).start();
  const longRunning = story.ask("go on").run("ls a").run("ls b").run("ls c").run("ls d").run("ls e");
  advanceIndex(story.home, "any");
  addTasks(story, 24);
  longRunning.run("ls f").answer("at last");
  const heard = [];
  await advanceIndexInParallel({ ...story.home, copy }, (percent) => heard.push(percent));
  expect(heard.length).toBeGreaterThan(6);
  expect(heard).toEqual(heard.toSorted((a, b) => a - b));
  expect(left(story)).toBe(0);
  expect(contents(story)).toEqual(rebuilt(story));
});

test("threads stop at a step with very much text, and the build goes on from there", async () => {
  const story = addTasks(newHome().start(), 7);
  story.batch(() => {
    for (let n = 0; n < 50; n++) story.ask(`${"a ".repeat(45_000)}mark`).answer(`${"b ".repeat(45_000)}mark`);
  });
  addTasks(story, 12);
  advanceIndex(story.home, "any");
  await advanceIndexInParallel(story.home, () => {});
  expect(left(story)).toBeGreaterThan(9);
  discardIndex(story.home);
  await buildIndex(story.home);
  expect(left(story)).toBe(0);
  expect(find(story, "mark").counts).toEqual({ message: 50, answer: 50 });
  expect(contents(story)).toEqual(rebuilt(story));
});

test("an index that is deleted under the threads is built again, whole", async () => {
  const story = addTasks(newHome().start(), 21);
  let heard = 0;
  await buildIndex(story.home, () => ++heard === 3 && discardIndex(story.home));
  expect(left(story)).toBe(0);
  expect(contents(story)).toEqual(rebuilt(story));
});

test("a build goes on alone when its threads fail", async () => {
  const story = addTasks(newHome().start(), 21);
  const asked = vi.spyOn(Worker.prototype, "postMessage").mockImplementation(function () {
    this.terminate();
  });
  onTestFinished(() => asked.mockRestore());
  await buildIndex(story.home);
  expect(find(story, "done").counts).toEqual({ answer: 21 });
  expect(asked.mock.calls.length > 0).toBe(availableParallelism() > 1);
});

test("a damaged page that a thread meets ends the build with its cause", async () => {
  const story = addTasks(newHome().start(), 21).stop();
  damagePageWithAnswer(story, "done 13");
  await expect(buildIndex(story.home)).rejects.toMatchObject({ key: "source.unreadable" });
  expect(left(story)).toBeLessThan(13);
});
