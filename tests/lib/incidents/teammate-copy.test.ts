// What leaves by default, and under each choice, in every form.
import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { DAY, HOUR } from "@/lib/base/durations";
import { createTranslator } from "@/lib/i18n/translator";
import { captureIncident } from "@/lib/incidents/capture";
import { listChats } from "@/lib/incidents/chats";
import { mapTexts } from "@/lib/incidents/format/incident";
import { fromJson } from "@/lib/incidents/json";
import { maskText } from "@/lib/incidents/masks";
import { saveIncident } from "@/lib/incidents/store";
import { setChatName } from "@/lib/store/chat-names";
import { EXPORT_FORMATS } from "@/server/incidents/files";
import { newHome } from "../../support/homes";
import { consoleFor } from "./console";
import { teammateCopy } from "./copy";
import { FIXTURES } from "./support";

const capture = (home, taskIds = [], locale = "en") =>
  captureIncident(
    { home: home.home, adapter: "feishu", now: home.now + HOUR, stated: "alive", t: createTranslator(locale, "UTC") },
    taskIds,
  );
const readable = (file) => file.replace(/<style>.*<\/style>/s, "").replaceAll("\\", "");
const filesOf = (incident, choices) =>
  Object.values(EXPORT_FORMATS).map(({ write }) => readable(write(teammateCopy(incident, choices))));
const found = (files, pattern) => files.flatMap((file) => readable(file).match(pattern) ?? []);

/** Each chat's words, names and commands hold its own animal. */
function busyHome() {
  const home = newHome().start();
  const job = home.schedule("Heron count", { every: DAY, prompt: "Count each heron by the lake", by: "cli" });
  home.wait(DAY);
  const heron = job.fire().fail("No heron table", { delivery: "refused" });
  const otter = home.ask("Otter salaries, please\nand the otter bonuses too", { chat: "a", sender: "mei" });
  const memory = otter.remember("The otter budget is private");
  otter.run("cat otter.csv", { stdout: "otter rows" }).answer("The otter total is 9", { delivery: "refused" });
  const badger = home.ask("badger", { chat: "b" }).run("rm badger", { approval: "pending" });
  home.dropMessage("A marten message that never became a task", { chat: "c" });
  const crane = home.ask("Check the crane delivery", { chat: "d" }).recall(memory);
  home.log("00:00:00 [error    ] tool_failed error='Otter salaries, please'");
  crane.run("ls crane", { stdout: "crane rows" }).answer("The crane arrives today");
  setChatName(otter.conversationId.split(":")[0], "Otter club");
  setChatName(badger.conversationId, "獾 badger");
  return { home, tasks: { heron, otter, badger, crane } };
}

const { home, tasks } = busyHome();
const { post, get, keep, shared } = consoleFor(home);
const ANIMALS = ["heron", "otter", "badger", "marten", "crane"];
const tracesOf = (animal) => {
  const { id, conversationId = "", calls = [] } = tasks[animal] ?? {};
  const ids = [id, ...conversationId.split(":"), ...calls.flatMap(({ approvalIds }) => approvalIds)];
  return new RegExp(`.{0,80}(?:${[animal, ...ids].filter(Boolean).join("|")})`, "gi");
};

describe("a shared task", () => {
  test("is that task alone, under its own title", async () => {
    const id = await keep({ task: tasks.crane.id });
    const files = await shared(id);
    for (const file of files) expect(file).toMatch(/Check the crane delivery.*crane rows/s);
    expect(files[2]).toMatch(/^# Check the crane delivery\n/);
    for (const animal of ANIMALS.slice(0, -1)) expect(found(files, tracesOf(animal))).toEqual([]);
    expect((await get("")).rows[0]).toMatchObject({ code: "task", headline: "Check the crane delivery" });

    await post(`/${id}/sharing`, { withoutMessages: "on" });
    expect((await shared(id))[2]).toMatch(/^# Task · /);
  });

  test("keeps what Hermit learnt in its own chat", async () => {
    const story = newHome().start();
    const memory = story.ask("I like short answers").answer("Noted").remember("Prefers brevity");
    const task = story.ask("Status?").recall(memory).answer("Fine");
    expect(filesOf(await capture(story, [task.id]))[0]).toContain("Prefers brevity");
  });
});

describe("a verdict's incident", () => {
  const animalOf = (chat) => ANIMALS.find((animal) => JSON.stringify(chat).toLowerCase().includes(animal));

  test.each(["en", "zh-CN"])("holds nothing of the chats or tasks that are left out, in %s", async (locale) => {
    const incident = await capture(home, [], locale);
    const chats = listChats(incident.evidence, []);
    expect(chats.map(animalOf).sort()).toEqual(ANIMALS.toSorted());
    const property = fc.property(fc.subarray(chats, { minLength: 1 }), fc.boolean(), (gone, withoutOutput) => {
      const files = filesOf(incident, { leftOut: gone.map(({ keys }) => keys[0]), withoutOutput });
      for (const chat of chats) {
        const traces = found(files, tracesOf(animalOf(chat)));
        if (gone.includes(chat)) expect(traces).toEqual([]);
        else expect(traces).not.toEqual([]);
      }
    });
    fc.assert(property, { numRuns: 15, examples: chats.map((chat) => [[chat], false]) });
    for (const chat of chats.filter(({ kind, tasks }) => kind === "chat" && tasks.length > 0)) {
      const files = filesOf(incident, { leftOut: chat.tasks.map(({ key }) => key) });
      const words = new RegExp(`.{0,80}(?:${animalOf(chat)}(?! club)|${chat.tasks[0].id})`, "gi");
      expect(found(files, words).filter((text) => !text.endsWith("獾 badger"))).toEqual([]);
    }
  });

  test("keeps the anchors and pins of what stays, whatever is masked or added later", async () => {
    const id = saveIncident(await capture(home), home.path);
    const chats = Object.fromEntries((await get(`/${id}/share`)).chats.map((chat) => [animalOf(chat), chat]));
    const [gone, stays] = [chats.crane.tasks[0].key, chats.badger.tasks[0].key];
    for (const pin of [`${gone}-call-1`, stays]) await post(`/${id}/notes`, { pin });
    for (const animal of ["crane", "marten"]) await post(`/${id}/sharing`, { leaveOut: chats[animal].keys[0] });
    await post(`/${id}/masks`, { text: "oc_" });
    await post(`/${id}/tasks`, { task: home.ask("Another crane", { chat: "d" }).answer("Yes").id });
    const files = await shared(id);
    expect(found(files, /crane|marten/gi)).toEqual([]);
    expect(files[0]).toMatch(new RegExp(`href="#${stays}"[^>]*>badger<.* id="${stays}"`, "s"));
    expect(fromJson(files[3]).pins).toEqual([stays]);

    await post(`/${id}/sharing`, { include: chats.crane.keys.at(-1) });
    expect((await shared(id))[0]).toContain("Another crane");
    expect((await post(`/${id}/sharing`, { leaveOut: "task-99" })).status).toBe(400);
  });
});

test("what fixed it loses the chat and the messages that are left out, in both languages", async () => {
  const fix = `Added the bot to Otter club again, and sent “The otter total is 9” for ${tasks.otter.id}`;
  const incident = { ...(await capture(home)), fix };
  const { keys } = listChats(incident.evidence, []).find(({ name }) => name === "Otter club");
  const copy = teammateCopy(incident, { leftOut: keys });
  expect(copy.fix).toBe("Added the bot to [left out] again, and sent “[left out]” for [left out]");
  expect(EXPORT_FORMATS.md.write(copy, "zh-CN")).toContain("已略去] again");
  expect(teammateCopy(incident, { withoutMessages: true }).fix).not.toContain("otter total");
  expect(teammateCopy(incident, { aliases: true }).fix).not.toContain("Otter club");
});

describe("by default", () => {
  const SUSPECT = "kT7vQ2xLp9Wd4mRz";
  const PERSONAL = /13800138000|mei@shop|quillon|11010519491231002X|4111 1111/g;
  const story = newHome().start();
  story
    .ask(`${"word ".repeat(14)}${SUSPECT}, call 13800138000 or mei@shop.example`)
    .run("cat /Users/quillon/ids", { stdout: "11010519491231002X 4111 1111 1111 1111 Tr0ub4dor" })
    .answer(`Used ${SUSPECT}`);
  const own = consoleFor(story.kill());

  test("personal data is hidden, in notes too, until the owner shows it for one incident", async () => {
    const [id, other] = [await own.keep(), await own.keep()];
    await own.post(`/${id}/notes`, { title: "Call 13800138000", notes: "Ask mei@shop.example" });
    expect(found(await own.shared(id), PERSONAL)).toEqual([]);
    await own.post(`/${id}/sharing`, { withoutPersonal: "off" });
    expect(new Set(found(await own.shared(id), PERSONAL)).size).toBe(5);
    expect(found(await own.shared(other), PERSONAL)).toEqual([]);
  });

  test("a suspect is hidden, even where it is cut short, until the owner shows it", async () => {
    const id = await own.keep();
    await own.post(`/${id}/notes`, { title: SUSPECT, notes: `Was it ${SUSPECT}?` });
    expect(found(await own.shared(id), /kT7vQ2/g)).toEqual([]);
    const { suspects, masked } = await own.get(`/${id}/share`);
    const { placeholder } = suspects.listed.find(({ text }) => text === SUSPECT);
    expect(masked.map((one) => one.placeholder)).not.toContain(placeholder);
    await own.post(`/${id}/sharing`, { show: placeholder });
    for (const file of await own.shared(id)) expect(file).toContain(`Used ${SUSPECT}`);
    await own.post(`/${id}/sharing`, { hide: placeholder });
    expect(found(await own.shared(id), /kT7vQ2/g)).toEqual([]);
  });

  test("what the notes call a password is hidden in the evidence too", async () => {
    const id = await own.keep();
    await own.post(`/${id}/notes`, { notes: "password=Tr0ub4dor" });
    expect(found(await own.shared(id), /Tr0ub4dor/g)).toEqual([]);
  });

  test("the chips of a Collie socket's path name no user", () => {
    const incident = fromJson(fs.readFileSync(path.join(FIXTURES, "collie.json"), "utf8"));
    const steps = ["/", "/home", "/home/quillon", "/home/quillon/a.sock"];
    const parts = steps.map((step) => ({
      name: path.basename(step) || "/",
      path: step,
      mode: "0700",
      owner: 1,
      fault: null,
    }));
    incident.evidence.agents[0].path = parts;
    for (const choices of [{}, { aliases: true, withoutPersonal: false }]) {
      expect(found(filesOf(incident, choices), /quillon/g)).toEqual([]);
    }
    expect(filesOf(incident)[0]).toMatch(/>home<.*>user-\w{6}<.*>a\.sock</s);
  });
});

describe("no file holds more than the preview", () => {
  const story = newHome().start();
  const task = story.ask("Tidy up");
  task.write("prices.txt", `OLD-TEXT\n${"same\n".repeat(30)}FAR-LINE\n`, `NEW-TEXT\n${"same\n".repeat(30)}FAR-LINE\n`);
  story.batch(() => {
    for (let n = 0; n < 63; n++) task.run(`cat ${n}`, { stdout: `line ${n}` });
  });
  task.answer("Done");

  test("when a task of 64 calls overwrites a file", async () => {
    const incident = await capture(story, [task.id]);
    const holds = (text, choices) => filesOf(incident, choices).map((file) => file.includes(text));
    expect(holds("OLD-TEXT")).toEqual([true, true, true]);
    expect(holds("FAR-LINE")).toEqual([false, false, false]);
    expect(holds("OLD-TEXT", { withoutOutput: true })).toEqual([false, false, false]);
    expect(holds("OLD-TEXT", { withoutListedChanges: true })).toEqual([false, false, false]);
  });

  test("of any message or output", async () => {
    const fixtures = ["hermit", "collie"].map((name) =>
      fromJson(fs.readFileSync(path.join(FIXTURES, `${name}.json`), "utf8")),
    );
    for (const incident of [await capture(story), await capture(home), ...fixtures]) {
      const marks = new Map();
      const marked = mapTexts(incident, (text, role) => {
        if (!text || (role !== "message" && role !== "output")) return text;
        if (!marks.has(text)) marks.set(text, `MARK ${marks.size} END`);
        return marks.get(text);
      });
      const [page, ...files] = filesOf(marked);
      const unseen = [...marks].filter(([, mark]) => files.join().includes(mark) && !page.includes(mark));
      expect(unseen.map(([text]) => text)).toEqual([]);
    }
  });
});

test("the page and the Markdown say that a task waits for its plan, even if its reason is masked", async () => {
  const story = newHome().start();
  const [plan, held] = [story.ask("Plan the move"), story.ask("Move it")];
  plan.block("awaiting_plan_confirmation");
  held.block("no_route");
  const waitsForPlan = async (task, mask) => {
    const copy = teammateCopy(maskText(await capture(story, [task.id]), mask));
    return ["html", "md"].map((kind) => EXPORT_FORMATS[kind].write(copy).includes("for its plan to be confirmed"));
  };
  expect(await waitsForPlan(plan, "plan_confirmation")).toEqual([true, true]);
  expect(await waitsForPlan(held, "no_route")).toEqual([false, false]);
});
