import fs from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { HOUR, SECOND } from "@/lib/base/durations";
import { exportActions, listActions } from "@/lib/queries/actions";
import { listMemories, readMemory } from "@/lib/queries/memory";
import { readLedgerRowPage } from "@/lib/queries/record";
import { readTask } from "@/lib/queries/task/task";
import { readTimeline } from "@/lib/queries/timeline/timeline";
import { newHome, SUPPORTED_SCHEMA_VERSIONS } from "../../../support/homes";
import { artifactFile } from "../../actions/support";
import { query } from "../../integrity/support";
import { find, found, indexed } from "../../search-index/support";
import { FORGE_APPROVER, scopeOf } from "./support";

/** No cell in these tests needs quotes. */
async function csvOf(home, filter = {}) {
  const [header, ...rows] = (await text(exportActions(scopeOf(home), filter)))
    .trim()
    .split("\r\n")
    .map((line) => line.split(","));
  return rows.map((cells) => Object.fromEntries(header.map((name, n) => [name, cells[n]])));
}

describe("memory", () => {
  const home = newHome().start();
  const teacher = home.ask("Remember: prices in euros").answer("Noted");
  const [euros, old] = [teacher.remember("价格一律用欧元 (euros)"), teacher.remember("The shop closes at six")];
  const asker = home.ask("What does oolong cost?").recall(euros).answer("€9");
  home.tamper("UPDATE memory_records SET expires_at = 1 WHERE memory_id = ?", old.memory_id).stop();
  const scope = scopeOf(home);

  test("names the task that taught it, and those that recalled it", () => {
    expect(readMemory(scope, euros.memory_id.toUpperCase())).toMatchObject({
      state: "active",
      taughtBy: { id: teacher.id },
      recalled: 1,
      recalledBy: [{ id: asker.id }],
    });
    expect(readTask(scope, asker.id).background.context.items).toMatchObject([
      { kind: "recalled", id: euros.memory_id },
    ]);
    expect(readTask(scope, teacher.id).background.relatives.map(({ relation }) => relation)).toEqual([
      "child",
      "child",
    ]);
  });

  test("is not taught by the writing of an earlier memory", () => {
    const home = newHome().start();
    const task = home.ask("Remember two things").answer("Noted");
    const [first, second] = [task.remember("One"), task.remember("Two")];
    const writer = "(SELECT task_id FROM memory_records WHERE memory_id = ?)";
    home.tamper(
      `UPDATE tasks SET parent_task_id = ${writer} WHERE task_id = ${writer}`,
      first.memory_id,
      second.memory_id,
    );
    expect(readMemory(scopeOf(home.stop()), second.memory_id).taughtBy.id).toBe(task.id);
  });

  test("is searched, and is not called active once it has expired", () => {
    const ids = (filter) => listMemories(scope, filter).rows.map(({ id }) => id);
    expect([ids({ text: "欧元 EUROS" }), ids({ state: "expired" })]).toEqual([[euros.memory_id], [old.memory_id]]);
    expect(found(home, "closes at six")).toEqual(["memory: The shop closes at six"]);
  });
});

describe("records", () => {
  test.each(SUPPORTED_SCHEMA_VERSIONS)(
    "every key in a ledger of schema %i opens, and so does every id in its events",
    (generation) => {
      const home = newHome({ generation }).start();
      home.ask("Tidy").run("rm a", { approval: "granted" }).answer("Done");
      const scope = scopeOf(home.close());
      const keyed =
        "select m.name as name, c.name as key from main.sqlite_schema m, pragma_table_info(m.name, 'main') c where m.type = 'table' and c.pk";
      for (const { name, key } of query(home, keyed)) {
        for (const { id } of query(home, `select ${key} as id from main.${name}`))
          expect(readLedgerRowPage(scope, String(id), { table: name }).table).toBe(name);
      }
      const payloads = query(home, "select payload_json from main.events")
        .map((row) => row.payload_json)
        .join();
      for (const id of new Set(payloads.match(/\b[a-z_]+_[0-9a-f]{12}\b/g)))
        expect(readLedgerRowPage(scope, id).id).toBe(id);
    },
  );

  test("a task's id opens its own row, not a cache that is keyed by it", () => {
    const home = newHome().start();
    const task = home.ask("Tidy").answer("Done");
    home.tamper("CREATE TABLE a_cache (task_id TEXT PRIMARY KEY)").tamper("INSERT INTO a_cache VALUES (?)", task.id);
    expect(readLedgerRowPage(scopeOf(home.close()), task.id)).toMatchObject({ table: "tasks", alsoIn: ["a_cache"] });
  });

  test("an event that is opened by its number lists the rows that name its id", () => {
    const home = newHome().start();
    home.ask("Tidy").answer("Done");
    home.tamper("CREATE TABLE notes AS SELECT event_id AS about FROM events WHERE event_seq = 1");
    expect(readLedgerRowPage(scopeOf(home.close()), "1").mentions.map(({ table }) => table)).toContain("notes");
  });

  test("a table that the console has never heard of is linked both ways", () => {
    const home = newHome().start();
    const task = home.ask("Tidy").answer("Done");
    home.tamper('CREATE TABLE "odd ""one""" (gadget_id TEXT PRIMARY KEY, refs_json, data BLOB) WITHOUT ROWID');
    home.tamper(`INSERT INTO "odd ""one""" VALUES ('gadget_0123456789ab', json_array(?), x'00ff')`, task.id).close();
    const scope = scopeOf(home);
    expect(readLedgerRowPage(scope, "gadget_0123456789ab").columns.map(({ text }) => text)).toEqual([
      "gadget_0123456789ab",
      expect.stringContaining(task.id),
      "[2 bytes]",
    ]);
    expect(readLedgerRowPage(scope, task.id).mentions).toContainEqual(
      expect.objectContaining({ table: 'odd "one"', rows: [expect.objectContaining({ id: "gadget_0123456789ab" })] }),
    );
    expect(() => readLedgerRowPage(scope, "gadget_ba9876543210")).toThrow("Nothing here has the id");
  });
});

test("what it deleted leaves out a denied call, and a failed one deleted no path", async () => {
  const home = newHome().start();
  home
    .ask("a")
    .run("rm gone", { approval: "granted" })
    .run("rm locked", { exitCode: 1 })
    .run("rm -rf backups", { approval: "denied" });
  const filter = { effect: "deletes" } as const;
  expect(listActions(scopeOf(home.close()), filter)).toMatchObject({ total: 2, notRun: 1 });
  expect(await csvOf(home)).toMatchObject([
    { command: "rm -rf backups", deleted_paths: "", deleted_paths_exact: "", tried_to_delete: "backups" },
    { command: "rm locked", deleted_paths: "", deleted_paths_exact: "", tried_to_delete: "locked", failed: "true" },
    { command: "rm gone", deleted_paths: "gone", deleted_paths_exact: "true", tried_to_delete: "" },
  ]);
  expect(await csvOf(home, filter)).toHaveLength(2);
});

test("the list and its CSV flag evidence that was changed after it was indexed", async () => {
  const home = newHome().start();
  const task = home.ask("a").run("rm a", { approval: "granted" }).run("pytest", { exitCode: 3 }).run("ls");
  indexed(home.close());
  const output = artifactFile(home, task.calls[1].execution.output.id);
  fs.writeFileSync(output, fs.readFileSync(output, "utf8").replace("3", "0"));
  home.tamper(FORGE_APPROVER, task.id).close();
  expect((await csvOf(home)).map((row) => row.evidence_warning)).toEqual(["", "artifact-altered", "event-altered"]);
  expect(listActions(scopeOf(home), {}).rows).toMatchObject([
    { damage: null },
    { damage: "altered" },
    { eventAltered: true },
  ]);
});

test("search finds a written line, a denial's reason, a plan and a labelled id", () => {
  const home = newHome().start();
  const task = home
    .ask("a")
    .write("shop.toml", null, 'limit = 9\ncurrency = "CNY"\n')
    .run("rm b", { approval: "denied" });
  home.tamper(
    "UPDATE events SET payload_json = json_set(payload_json, '$.resolution.reason', 'the auditors need it') WHERE event_type = 'approval.denied'",
  );
  home.ask("b").plan("## Plan\n1. Make a folder for each year");
  const kinds = (text) => find(home.close(), text).hits.map(({ kind }) => kind);
  expect(['currency = "CNY"', "auditors need", "folder for each year"].map(kinds)).toEqual([
    ["command"],
    ["error"],
    ["plan"],
  ]);
  for (const typed of [`task_id: ${task.id}`, `"task_id": "${task.id}",`])
    expect(find(home, typed).hits[0].href).toBe(`/tasks/${task.id}`);
});

test("a home that was indexed without its artifacts recovers when they arrive", () => {
  const home = newHome().start();
  home.ask("a").run("cat notes", { stdout: "marmalade" }).answer("Done");
  const folder = path.join(home.stop().path, "kernel/artifacts");
  fs.renameSync(folder, `${folder}.away`);
  expect(find(home, "marmalade")).toMatchObject({ hits: [], gaps: [expect.stringContaining("missing or changed")] });
  expect(listActions(scopeOf(home), {}).rows[0].damage).toBe("missing");
  fs.renameSync(`${folder}.away`, folder);
  expect(listActions(scopeOf(home), {}).rows).toMatchObject([{ damage: null, command: "cat notes" }]);
  expect(find(home, "marmalade")).toMatchObject({ hits: [{ kind: "output" }], gaps: [] });
});

describe("the timeline", () => {
  const later = (home, length, stated = "alive") => scopeOf(home.close(), { now: home.now + length, stated });

  test("keeps an approval that has been pending since before the range", () => {
    const home = newHome().start();
    home.ask("old").answer("Done");
    home.ask("wipe it").run("rm -r b", { approval: "pending" });
    const scope = later(home, 3 * HOUR);
    const { marks, rows, counts } = readTimeline(scope, { from: scope.now - HOUR });
    expect(rows).toMatchObject([
      { lane: "approval", openUntil: scope.now },
      { lane: "task", openUntil: scope.now },
    ]);
    expect([marks.length, counts.task, counts.approval]).toEqual([2, 1, 1]);
  });

  test("draws an open task up to now, unless its serve has died", () => {
    const home = newHome().start();
    const task = home.ask("hello");
    const scope = later(home, 6 * HOUR);
    const alive = readTimeline(scope, { filter: { lane: "task" } });
    expect(alive).toMatchObject({ rows: [{ taskId: task.id, openUntil: scope.now }], busy: [{ to: scope.now }] });
    expect(readTimeline({ ...scope, stated: "dead" }, { from: scope.now - HOUR }).rows).toEqual([]);
  });

  test("takes the median of two answers to lie between them", () => {
    const home = newHome().start();
    for (const length of [1.5 * SECOND, 8 * SECOND]) {
      const task = home.ask("hello");
      task.at(home.now + length).answer("Hi");
    }
    const { note } = readTimeline(later(home, HOUR), {}).charts.find(({ name }) => name === "answer-times");
    expect(note).toBe("median 4.8 s · longest 8 s");
  });
});
