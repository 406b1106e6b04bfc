import { expect, test, vi } from "vitest";
import { buildExchangeLogContext, readExchanges } from "@/lib/hermit/exchanges";
import { readLedgerOrThrow } from "@/lib/hermit/ledger/open";
import { getTasksById } from "@/lib/hermit/ledger/tasks";
import { newHome } from "../../support/homes";
import { eventsRead } from "./counting";

const context = buildExchangeLogContext(Date.now());
const exchangeOf = (home, { id }) =>
  readLedgerOrThrow(home, (ledger) => readExchanges(ledger, getTasksById(ledger, [id]), context)[0], null);

/** The same home under a path that nothing has been kept for. */
let spellings = 0;
const afresh = (home) => ({ ...home, path: home.path + "/.".repeat(++spellings) });

test("where a long task stands is read from the events that it has gained", () => {
  const story = newHome().start();
  const task = story.ask("keep going").run("ls").event("tool.progressed", {}, 3000);
  expect(eventsRead(() => exchangeOf(story.home, task))).toBeGreaterThan(3000);
  task.run("pwd");
  expect(eventsRead(() => exchangeOf(story.home, task))).toBeLessThan(300);
});

test.each([3, 7, 20])("in generation %s, that gives what a search of all its events gives", (generation) => {
  const story = newHome({ generation }).start();
  const task = story.ask("keep going").event("tool.progressed", {}, 2500);
  const steps = [
    () => task.run("ls"),
    () => task.run("rm a", { approval: "pending" }),
    () => task.followUp("hurry"),
    () => task.resolve("granted"),
    () => task.run("rm b", { approval: "denied" }),
    () => task.followUp("why not"),
    () => task.answer("done"),
    () => task.event("tool.progressed"),
    () => story.tamper("delete from events where rowid > 2400"),
  ];
  for (const step of steps) {
    step();
    expect(exchangeOf(story.home, task)).toEqual(exchangeOf(afresh(story.home), task));
  }
});

test("a chat’s topics are parsed again only once they have changed", () => {
  const story = newHome().start();
  const [first, second] = [story.ask("one").answer("1"), story.ask("two")];
  const parse = vi.spyOn(JSON, "parse");
  const parsings = () => parse.mock.calls.filter(([text]) => String(text).includes("feishu_task_topics")).length;
  for (const task of [first, second, first]) exchangeOf(story.home, task);
  expect(parsings()).toBe(1);
  second.answer("2");
  expect(exchangeOf(story.home, second).answer.delivery.state).toBe("confirmed");
  parse.mockRestore();
});
