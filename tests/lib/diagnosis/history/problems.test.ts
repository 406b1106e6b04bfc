import fs from "node:fs";
import { sql } from "drizzle-orm";
import { describe, expect, test } from "vitest";
import { DAY, HOUR, MINUTE, SECOND } from "@/lib/base/durations";
import { createTranslator } from "@/lib/i18n/translator";
import { AutoIncidentRecorder } from "@/lib/monitor/keeper";
import { takeServiceSnapshot } from "@/lib/monitor/reading";
import { saveProblemFixNote } from "@/lib/queries/problems/problem";
import { listProblemHistory } from "@/lib/queries/problems/problems";
import { dismissAttentionItem } from "@/lib/queries/status";
import { search } from "@/lib/search-index/search";
import { readIncidentsByFault } from "@/lib/store/kept-incidents";
import { setMute } from "@/lib/store/mutes";
import { getOccurrences, MAX_STORED_OCCURRENCES, saveOccurrences } from "@/lib/store/occurrences";
import { MAX_STORED_RUN_SETTINGS, readRecordedSettings } from "@/lib/store/run-settings";
import { openStore, storeFile } from "@/lib/store/store";
import { run } from "../../../support/cli";
import { SUPPORTED_SCHEMA_VERSIONS } from "../../../support/homes";
import { healthy, items, judge, scopeOf, t, traceback } from "../support";
import { pageOf, problemsIn, summaries, watch } from "./support";

const overloaded = (n) => `Error code: 529 - {'error': {'message': 'Overloaded'}, 'request_id': 'req_${n}a7'}`;
const REFUSED = "Error code: 401 - {'error': {'type': 'authentication_error', 'message': 'invalid x-api-key'}}";
const CHATS = ["shop", "stock", "sales"];

function failEverywhere(home, look = () => {}) {
  for (const [n, chat] of [...CHATS, ...CHATS].entries()) {
    home
      .wait(20 * SECOND)
      .ask(`Question ${n}`, { chat })
      .fail(overloaded(n));
    look();
  }
}

function answerEverywhere(home) {
  for (const chat of CHATS)
    home
      .wait(10 * SECOND)
      .ask("And now?", { chat })
      .answer("Yes");
  return home;
}

test("the title of a problem in several chats counts the others", () => {
  const home = healthy();
  for (const chat of CHATS) {
    home.wait(MINUTE).ask("Count them", { chat }).fail("KeyError: 'sku'");
    answerEverywhere(home);
  }
  expect(problemsIn(home)[0].title).toMatch(/^A request from .* and 2 other chats failed/);
});

describe("at the first start", () => {
  test.each(SUPPORTED_SCHEMA_VERSIONS)(
    "a healthy week with planned restarts has no problems, in schema %i",
    (generation) => {
      const home = healthy({ generation });
      for (let day = 0; day < 3; day++) home.wait(DAY).stop().wait(MINUTE).start().ask("Hello").answer("Hi");
      expect(problemsIn(home)).toEqual([]);
    },
  );

  test.each([7, 10, 20])("an outage of the model is one occurrence, open or past, in schema %i", (generation) => {
    const home = healthy({ generation });
    failEverywhere(home);
    const [open] = problemsIn(home);
    expect(summaries(home)).toEqual(["model-overloaded open 1 6"]);
    answerEverywhere(home.wait(HOUR));
    expect(problemsIn(home)).toMatchObject([{ id: open.id, title: open.title, state: "resolved", affectedCount: 3 }]);
    const [{ since, until, tasks }] = pageOf(home, open.id).occurrences;
    expect([Math.round((until - since) / HOUR), tasks[0].request]).toEqual([1, "Question 5"]);

    failEverywhere(home.wait(2 * DAY));
    expect(summaries(home)).toEqual(["model-overloaded returned 2 12"]);
    expect(judge(home, "alive").recurrence.earlier.text).toMatch(/^This is the second time in 7 days\..* lasted 1 h/);
  });

  test("a chat that is still owed an answer stays open when the outage is over", () => {
    const home = healthy();
    failEverywhere(home);
    home.ask("And now?", { chat: "shop" }).answer("Yes");
    expect(summaries(home)).toEqual(["chat-failed open 1 4", "model-overloaded resolved 1 6"]);
  });

  test("crashes are grouped by their error, and a loop is one occurrence", () => {
    const home = healthy().crash("OSError: port 8321 is taken");
    home.wait(DAY).start().ask("Hello").answer("Hi");
    home.crash("KeyError: 'chat'").wait(DAY).start().wait(HOUR);
    for (const port of [8322, 8323, 8324, 8325]) home.crash(`OSError: port ${port} is taken`).start();
    expect(summaries(home)).toEqual(["crash-loop resolved 2 0", "crashed resolved 1 0"]);
  });

  test("a kill holds the request that it cut off, and a long stop counts", () => {
    const home = healthy().stop().wait(HOUR).start().stop().start();
    home.ask("Rebuild it").run("make", { cutOff: true });
    home.kill().wait(HOUR).start().ask("Hello").answer("Hi");
    expect(summaries(home)).toEqual(["killed resolved 1 1", "stopped resolved 1 0"]);
    expect(pageOf(home, problemsIn(home)[0].id).occurrences).toMatchObject([{ mayBeShorter: true }]);
  });

  test.each([3, 7, 20])("a job's failures last until a run that works, in schema %i", (generation) => {
    const home = healthy({ generation });
    const job = home.schedule("Report", { every: DAY });
    for (const works of [true, false, false, true, false]) {
      home.wait(DAY);
      if (works) job.fire().answer("All well");
      else job.fire().fail("Error code: 400 - prompt is too long: 214530 tokens");
    }
    expect(problemsIn(home)).toMatchObject([
      { code: "job-failed", status: "returned", count: 2, requests: 3, affected: [{ name: "Report" }] },
    ]);
  });

  test("a problem that lapses was never resolved, and a dismissed one is muted", () => {
    const home = healthy();
    home.ask("Send it", { chat: "stock" }).answer("Sent", { delivery: "refused" });
    const [{ id, revision }] = items(home);
    dismissAttentionItem(scopeOf(home, "alive"), id, revision);
    expect(problemsIn(home)).toMatchObject([{ state: "muted", status: "dismissed" }]);
    const look = watch(home);
    look()
      .wait(8 * DAY)
      .ask("Hello")
      .answer("Hi");
    look();
    expect([items(home), problemsIn(home)]).toMatchObject([[], [{ state: "open", status: "unresolved", count: 1 }]]);
  });

  test("an open problem is muted while notices are, and its page says what to do until it is over", () => {
    const home = healthy().crash().start();
    failEverywhere(home);
    setMute([home.home], home.now + HOUR);
    const states = (after) => problemsIn(home, "alive", { after }).map(({ state }) => state);
    expect([states(MINUTE), states(2 * HOUR)]).toEqual([
      ["muted", "resolved"],
      ["open", "resolved"],
    ]);
    expect(problemsIn(home).map(({ id }) => pageOf(home, id).open)).toMatchObject([
      { text: expect.stringContaining("Overloaded"), nextSteps: expect.arrayContaining([expect.anything()]) },
      null,
    ]);
  });

  test("a period has what was open in it, and knows of an end that came after it", () => {
    const home = healthy();
    const from = home.wait(3 * DAY).now;
    failEverywhere(home);
    answerEverywhere(home.wait(2 * DAY)).wait(3 * DAY);
    expect(summaries(home, "alive", {}, { from, to: from + MINUTE })).toEqual(["model-overloaded resolved 1 6"]);
    expect(summaries(home, "alive", {}, { to: from })).toEqual([]);
    expect(summaries(home, "alive", {}, { days: 1 })).toEqual([]);
    expect(summaries(home, "alive", { after: 200 * DAY })).toHaveLength(1);
  });

  test("an unreadable ledger is a gap, and the exits still count", () => {
    const home = healthy().crash();
    fs.writeFileSync(`${home.path}/kernel/state.db`, "not a database, and long enough to be read as one");
    expect(listProblemHistory(scopeOf(home, "dead"), {})).toMatchObject({
      problems: [{ code: "crashed" }],
      gaps: [expect.stringContaining("state.db")],
    });
  });
});

describe("with the monitor", () => {
  test("what both it and the ledger saw counts once", () => {
    const home = healthy();
    const look = watch(home);
    failEverywhere(home, look);
    answerEverywhere(home);
    look();
    for (const error of ["OSError: one", "OSError: two", "OSError: three", "OSError: four"]) {
      home.crash(error);
      look("dead").start();
      look();
    }
    home.wait(HOUR).ask("Hello").answer("Hi");
    look().kill();
    look("dead").start();
    look();
    expect(summaries(home)).toEqual([
      "killed resolved 1 0",
      "crash-loop resolved 1 0",
      "model-overloaded resolved 1 6",
    ]);
  });

  test("it adds what a restart takes out of the log", () => {
    const home = healthy().dropSocket({ retries: 6 });
    const look = watch(home);
    look().wait(HOUR).stop();
    look("dead").start();
    look().ask("Send it").answer("Sent", { delivery: "refused" });
    look("alive", MINUTE);
    const [lost] = problemsIn(home);
    home.stop().start().ask("Hello").answer("Hi");
    look();
    expect(summaries(home)).toEqual(["chat-undelivered resolved 1 1", "connection-lost resolved 1 0"]);
    expect(problemsIn(home)[0]).toMatchObject({ id: lost.id, title: lost.title });
  });

  test("an error that vanishes with its log is not resolved until a chat is answered", () => {
    const home = healthy().log(...traceback("ValueError: no such route"));
    const look = watch(home);
    look().stop().start();
    look();
    expect(summaries(home)).toEqual(["unexplained-error unresolved 1 0"]);
    home.ask("Hello").answer("Hi");
    expect(summaries(home)).toEqual(["unexplained-error resolved 1 0"]);
  });

  test("what it stored reads in either language, keeps no key, and outlives a renamed message", () => {
    const key = ["sk", "ant", "api03", "Zq8Lm2Vx7Rt4Nb9Kc3Wd6Yf1Hg5Js0PaUe"].join("-");
    const home = healthy().log(...traceback(`ValueError: bad key ${key}`));
    watch(home)().stop().start();
    const title = (locale) => problemsIn(home, "alive", { t: createTranslator(locale, "UTC") })[0].title;
    expect([title("en"), title("zh-CN")]).toEqual([
      expect.stringMatching(/^[ -~]*bad key/),
      expect.stringMatching(/[一-龥].*bad key/),
    ]);
    expect(["", "-wal"].some((end) => fs.readFileSync(storeFile() + end).includes(key.slice(-20)))).toBe(false);
    openStore().run(sql`update occurrences set facts = replace(facts, 'unexplained-error.title', 'old.title')`);
    expect(title("en")).toMatch(/^Unexplained-error: bad key/);
  });

  test("each occurrence leads to the incident that was kept for it", async () => {
    const home = healthy({ at: Date.now() - 2 * DAY }).crash();
    home.start().wait(DAY).ask("Hello").answer("Hi");
    home.crash();
    const scope = { ...scopeOf(home, "dead"), now: Date.now() };
    const keeper = new AutoIncidentRecorder(expect.fail);
    keeper.look(scope, takeServiceSnapshot(scope));
    await Promise.all(keeper.pending.values());
    const [{ incidentId }] = readIncidentsByFault(home.home).values();
    const { occurrences } = pageOf(home, problemsIn(home, "dead")[0].id, "dead");
    expect(occurrences.map((one) => one.incidentId)).toEqual([incidentId, null]);
  });

  test("more open problems than are kept are not written again and again", () => {
    const home = healthy();
    home.batch(() => {
      for (let n = 0; n < 210; n++) home.schedule(`Job ${n}`, { every: HOUR, by: "cli" });
    });
    const look = watch(
      home
        .stop()
        .start()
        .wait(2 * HOUR),
    );
    const rows = () => getOccurrences(look().home, 0).map(({ row }) => row);
    expect(rows()).toEqual(rows());
    expect(problemsIn(home)).toMatchObject([{ code: "job-overdue", count: 1, affectedCount: 210 }]);
  });

  test("a year of flapping leaves a bounded store", { timeout: 300_000 }, () => {
    const home = healthy();
    const look = watch(home);
    const sizeAfter = (days) => {
      for (let day = 0; day < days; day++) {
        home.wait(DAY).crash().edit("context.md", `Day ${day}`);
        look("dead").start();
        look();
      }
      return openStore().get(sql`select sum(length(facts)) as size from occurrences where home like ${`%${home.path}`}`)
        .size;
    };
    const early = sizeAfter(250);
    expect(sizeAfter(115)).toBeLessThan(early * 1.01);
    const kept = getOccurrences(home.home, 0);
    expect([kept.length, readRecordedSettings(home.home, "feishu").length]).toEqual([
      MAX_STORED_OCCURRENCES.ofProblem,
      MAX_STORED_RUN_SETTINGS,
    ]);
    expect(summaries(home, "alive", {}, { days: 365 })).toEqual(["crashed resolved 365 0"]);

    const different = Array.from({ length: 2500 }, (_, n) => ({ ...kept[0], row: undefined, problemId: `other ${n}` }));
    openStore().transaction(() => saveOccurrences(home.home, different));
    expect(getOccurrences(home.home, 0)).toHaveLength(MAX_STORED_OCCURRENCES.ofHome);
  });
});

describe("a note of what fixed it", () => {
  function fixedOnce() {
    const home = healthy();
    home.ask("Hello").fail(REFUSED);
    home.ask("Again").answer("Hi");
    const [{ id }] = problemsIn(home);
    saveProblemFixNote(scopeOf(home, "alive"), id, "  Rotated the key in .env\r\n然后重启  ");
    return { home, id };
  }

  test("is shown by the verdict when the problem returns, however much later", () => {
    const { home, id } = fixedOnce();
    expect(judge(home, "alive").recurrence).toBeNull();
    home
      .wait(500 * DAY)
      .ask("Hello")
      .fail(REFUSED);
    expect(judge(home, "alive").recurrence).toEqual({
      href: `/problems/${id}`,
      earlier: null,
      fix: "Rotated the key in .env\n然后重启",
    });
    expect(pageOf(home, id).occurrences).toHaveLength(2);
  });

  test("is found by search, has a limit, and is removed by an empty text", () => {
    const { home, id } = fixedOnce();
    const hits = () => search(home.home, { text: "ROTATED 重启", limit: 5 }, t).hits;
    expect(hits()).toMatchObject([{ kind: "fix", href: `/problems/${id}` }]);
    const scope = scopeOf(home, "alive");
    expect(() => saveProblemFixNote(scope, id, "x".repeat(2001))).toThrow("at most 2,000 characters");
    expect(() => saveProblemFixNote(scope, "nothing", "x")).toThrow("No problem has the id");
    saveProblemFixNote(scope, id, " ");
    expect(hits()).toEqual([]);
  });

  test("is printed by the command", async () => {
    const { home, id } = fixedOnce();
    const args = ["problems", "--home", home.path, "--process", "alive", "--lang", "en"];
    const env = { HERMIT_CONSOLE_DIR: process.env.HERMIT_CONSOLE_DIR };
    const [text, json] = await Promise.all([run(args, env), run([...args, "--json", "--from", "2026-03-12"], env)]);
    expect(text.stdout).toMatch(/1 problem from.*Resolved {2}.*model.*What fixed it: Rotated/s);
    const at = expect.stringMatching(/^2026-03-12T.*Z$/);
    expect(JSON.parse(json.stdout).problems).toMatchObject([
      { id, code: "model-login-refused", state: "resolved", count: 1, firstSeen: at, lastSeen: at },
    ]);
  });
});
