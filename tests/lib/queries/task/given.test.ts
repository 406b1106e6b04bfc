import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { withoutMarkdown } from "../../../../lib/base/text";
import { writeStartupContextArtifact } from "../../../../lib/demo/builder/memory";
import { readMemory } from "../../../../lib/queries/memory";
import { explainTask, taskExplanationToJson } from "../../../../lib/queries/task/explain";
import { describeComparison, firstDifference } from "../../../../lib/queries/task/format-model-input";
import { newHome } from "../../../support/homes";
import { scopeOf } from "./support";

const started = (options = {}) => newHome(options).start({ settings: { memory: true } });
const inGroup = (sender) => ({ chat: "shop", sender });
const inputOf = (home, task) => explainTask(scopeOf(home), task.id).input;
const texts = (items, kind) => items.filter((item) => item.kind === kind).map(({ text }) => text);
const teach = (home, text) =>
  home.ask("Remember this", { chat: "jun" }).answer("Noted").remember(text, { standing: true });

describe("what the model was given", () => {
  test.each([7, 10, 20])("in schema %i, a standing memory waits for the next start or reload", (generation) => {
    const home = started({ generation });
    const memory = teach(home, "Flag walnuts");
    const before = home.ask("Draft the sign").recall().answer("Done");
    expect(readMemory(scopeOf(home), memory.memory_id).standing).toBe("waiting");
    const after = home.reload().ask("Draft it again").recall().answer("Done");
    expect(texts(inputOf(home, before).given, "standing")).toEqual([]);
    expect(texts(inputOf(home, before).notGiven, "waiting")).toEqual(["Flag walnuts"]);
    expect(inputOf(home, after).given[0]).toMatchObject({
      ...{ kind: "standing", text: "Flag walnuts", certainty: "recorded" },
      origin: { person: home.kernel.ids.named("ou", "jun", 32) },
    });
    expect(readMemory(scopeOf(home), memory.memory_id).standing).toBe("given");
  });

  test("another service's start changes nothing for this one", () => {
    const home = started({ generation: 10 });
    teach(home, "Flag walnuts");
    home.withAdapter("slack").start({ settings: { memory: true } });
    const task = home.ask("Draft the sign").recall().answer("Done");
    expect(texts(inputOf(home, task).notGiven, "waiting")).toEqual(["Flag walnuts"]);
  });

  test("a run that left no record of its start takes the newest that was not a command's", () => {
    const home = started();
    teach(home, "Flag walnuts");
    home.reload().wait(1000);
    writeStartupContextArtifact(home.kernel);
    home.ask("From a terminal", { channel: "cli" }).answer("Done");
    const task = home.ask("Draft the sign").recall().answer("Done");
    const { given, startedAt } = inputOf(home, task);
    fs.rmSync(`${home.path}/logs`, { recursive: true });
    expect(given[0]).toMatchObject({ text: "Flag walnuts", certainty: "recorded" });
    expect(inputOf(home, task)).toMatchObject({ startedAt, given: [{ certainty: "inferred" }, { kind: "request" }] });
  });

  test("only three standing memories of a category fit", () => {
    const home = started();
    for (const text of ["a", "b", "c", "d"]) teach(home, text);
    const { given, notGiven } = inputOf(home, home.reload().ask("Hello").recall().answer("Hi"));
    expect([texts(given, "standing"), texts(notGiven, "surplus")]).toEqual([["d", "c", "b"], ["a"]]);
  });

  test("one exchange is carried over, and the rest of the group's messages are not", () => {
    const home = started();
    home.ask("Use ounces", inGroup("mei")).answer("Will do");
    home.ask("Elsewhere", { chat: "other" }).answer("Yes");
    home.ask("Be brief", inGroup("jun")).answer("OK");
    const last = home.ask("How much rye?", inGroup("mei")).answer("494 oz");
    const task = home.ask("Enough for Saturday?", inGroup("mei")).carry(last).answer("14 kg will do");
    home.ask("Later", inGroup("mei")).answer("Yes");
    const scope = scopeOf(home);
    expect(taskExplanationToJson(explainTask(scope, task.id), scope.t)).toMatchObject({
      askedBy: home.kernel.ids.named("ou", "mei", 32),
      given: [{ kind: "earlier", text: "How much rye?\n↳ 494 oz" }, { kind: "request" }],
      notGiven: [
        { kind: "message", text: "Use ounces\n↳ Will do" },
        { kind: "group-message", text: "Be brief\n↳ OK" },
      ],
    });
  });

  test("context.md is shown only while it is as the start read it", () => {
    const home = newHome()
      .edit("context.md", "Closed on Tuesdays")
      .start({ settings: { memory: true } });
    const first = home.ask("Open?").recall().answer("No");
    expect(texts(inputOf(home, first).given, "context-file")).toEqual(["Closed on Tuesdays"]);
    const second = home.edit("context.md", "Open daily").ask("Open?").recall().answer("No");
    expect(inputOf(home, first)).toMatchObject({
      given: [{ kind: "request" }],
      notGiven: [],
      gaps: ["context-edited"],
    });
    expect(texts(inputOf(home, second).notGiven, "context-edit")).toEqual(["Open daily"]);
  });

  test("without Hermit's record, nothing is claimed either way", () => {
    const home = started();
    const [early, lost] = [home.ask("One").answer("1"), home.ask("Two").recall().answer("2")];
    fs.rmSync(`${home.path}/kernel/artifacts`, { recursive: true });
    expect(inputOf(home, early)).toMatchObject({ given: [], notGiven: [], gaps: ["no-pack"] });
    expect(inputOf(home, lost)).toMatchObject({ given: [], notGiven: [], gaps: ["damaged"] });
  });
});

describe("compare", () => {
  const home = started();
  const stock = (command, stdout, answer) => home.ask("Stock?").recall().run(command, { stdout }).answer(answer);
  const runs = [
    stock("cat stock", "rye 14", "14 kg"),
    stock("cat stock", "rye 14", "14 kg"),
    stock("cat stock", "rye 14", "494 oz"),
    stock("cat stock", "rye 9", "9 kg"),
    stock("head stock", "rye 9", "9 kg"),
  ];
  teach(home, "Use ounces");
  home.reload();
  runs.push(stock("head stock", "rye 9", "317 oz"));
  const single = home.ask("Is it in Stock?").answer("Yes");
  const compare = (task, other: string | true = true) => explainTask(scopeOf(home), task.id, other).comparison;

  test("marks the first thing that differs from the run before", () => {
    expect(runs.slice(1).map((task) => firstDifference(compare(task))?.part)).toEqual([
      undefined,
      "answer",
      "output",
      "call",
      "standing",
    ]);
    expect(firstDifference(compare(runs[3])).own.pieces.filter((piece, n) => piece && n % 2)).toEqual(["9"]);
  });

  test("takes the next run for the first, any task on request, and none for a request that ran once", () => {
    expect(compare(runs[0])).toMatchObject({ other: { taskId: runs[1].id }, runs: { length: 5 } });
    expect(compare(runs[0], single.id).other.taskId).toBe(single.id);
    expect(describeComparison(compare(single), scopeOf(home).t)).toMatch(/at no other time/);
    expect(() => compare(single, "task_000000000000")).toThrow();
  });
});

test.each([
  ["## Stock\n**14 kg** of `rye_flour`, *fresh*", "Stock\n14 kg of rye_flour, fresh"],
  ["共**3**单，见[报表](https://example.com/a)", "共3单，见报表"],
  ["…kg** left, and **more to…", "…kg left, and more to…"],
  ["rm *.log *.tmp; 2 ** 3; `**kwargs`; src/**/a and b/**/c", "rm *.log *.tmp; 2 ** 3; **kwargs; src/**/a and b/**/c"],
])("a list shows %j without its Markdown", (text, shown) => expect(withoutMarkdown(text)).toBe(shown));
