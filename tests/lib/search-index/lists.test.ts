import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { withQuery } from "@/lib/base/links";
import { serve } from "../../support/cli";
import { newHome } from "../../support/homes";
import { addBacklog } from "./backlog";

/** A name for each match that a row of results stands for. */
const matchesIn = ({ kind, href, excerpt, taskId, exchange }) =>
  exchange
    ? Array.from({ length: 1 + exchange.others.length + exchange.more }, (_, n) => `${taskId} ${n}`)
    : `${kind} ${href} ${excerpt}`;

const busy = newHome({ name: "busy" }).start();
const tools = newHome({ name: "tools" }).start();
const large = newHome({ name: "large" }).start();
let server;
let pending;

// Building a home blocks this process for longer than the server keeps a connection.
const get = (path, query) => fetch(server.url + withQuery(path, query), { headers: { connection: "close" } });
const json = async (path, query) => (await get(`/api${path}`, query)).json();
const caughtUp = (home) =>
  vi.waitFor(async () => expect((await json("/actions", { home })).lag).toBeNull(), { timeout: 60_000, interval: 100 });

beforeAll(async () => {
  pending = busy.ask("item waits").run("rm item", { approval: "pending" });
  busy.batch(() => {
    for (let n = 0; n < 30; n++) {
      const task = busy.ask(`item ${n}`);
      // Calls in one instant put equal times on both sides of a page's end.
      const at = busy.now;
      for (let call = 0; call < 9; call++) task.at(at).run(`echo item ${n} ${call}`);
      task.answer(`item ${n} done`);
    }
  });
  tools.at("2026-03-01T10:00:00Z").ask("old").run("rm old.log", { approval: "granted" }).answer("ok");
  const draft = tools.at("2026-03-03T10:00:00Z").ask("draft").write("draft.md", null, "text").answer("ok");
  draft.event("rollback.recorded", { receipt_ref: draft.calls[0].execution.receiptId, status: "executing" });
  draft.event("rollback.updated", { status: "succeeded" });
  tools
    .at("2026-03-12T10:00:00Z")
    .ask("new")
    .read("notes.md")
    .run("find 缓存 -delete")
    .run('=HYPERLINK("x","a,b")\nls', { exitCode: -9 })
    .run(" @sum")
    .run("rm -r backups", { approval: "denied" });
  server = await serve([busy, tools, large].flatMap(({ path }) => ["--home", path]));
});
afterAll(() => server.stop());

describe("paging reaches every row exactly once while a writer appends", () => {
  const lists = [
    ["/events", {}, (page) => page.rows.map(({ id }) => id)],
    ["/actions", {}, (page) => page.rows.map(({ id }) => id)],
    ["/timeline", {}, (page) => page.rows.map(({ key }) => key)],
    ["/search", { q: "item" }, (page) => page.hits.flatMap(matchesIn)],
  ];

  async function follow(path, query, rowsOf, between) {
    const rows = [];
    for (let before, pages = 0; before !== null; pages++) {
      const page = await json(path, { ...query, before, home: "busy" });
      rows.push(...rowsOf(page));
      before = page.next;
      if (pages < 4) between();
    }
    return rows;
  }

  test.each(lists)("%s", async (path, query, rowsOf) => {
    await caughtUp("busy");
    const still = await follow(path, query, rowsOf, () => {});
    const moving = await follow(path, query, rowsOf, () => {
      busy.ask("later").run("echo later").answer("later");
      // This rewrites the oldest task’s rows in the index.
      pending.event("tool.progressed");
    });
    expect(still.length).toBeGreaterThan(250);
    expect(new Set(still).size).toBe(still.length);
    expect(moving).toEqual(still);
  });

  test("the lists hold as many rows as they count", async () => {
    const totals = { "/actions": ({ total }) => total, "/timeline": sumOfCounts, "/search": sumOfCounts };
    for (const [path, query, rowsOf] of lists.slice(1)) {
      const rows = await follow(path, query, rowsOf, () => {});
      expect(rows.length, path).toBe(totals[path](await json(path, { ...query, home: "busy" })));
    }
  });

  test("/events, oldest first, goes on into the new rows", async () => {
    const seqs = [];
    for (let after, pages = 0; after !== null; pages++) {
      const page = await json("/events", { order: "oldest", after, home: "busy" });
      seqs.push(...page.rows.map(({ seq }) => seq));
      after = page.next;
      if (pages < 4) busy.ask("later still");
    }
    const [newest] = (await json("/events", { home: "busy" })).rows;
    expect(seqs).toEqual(Array.from({ length: newest.seq }, (_, n) => n + 1));
  });
});

function sumOfCounts({ counts }) {
  return Object.values(counts).reduce((sum, count) => sum + count);
}

describe("the actions of a home", () => {
  test.each([
    [{ effect: "deletes" }, ["find 缓存 -delete", "rm old.log"]],
    [{ effect: "deletes", outcome: "not-run" }, ["rm -r backups"]],
    [{ effect: "Deletes", outcome: "ran", from: "2026/3/6" }, ["find 缓存 -delete"]],
    [{ effect: "reads" }, ["read_file notes.md"]],
    [{ outcome: "failed" }, ['=HYPERLINK("x","a,b") ls']],
    [{ outcome: "rolled-back" }, ["write_file draft.md"]],
    [{ conversation: "oc_nobody" }, []],
    [{ approval: "denied" }, ["rm -r backups"]],
    [{ tool: "READ_FILE" }, ["read_file notes.md"]],
    [{ to: "2026-03-01" }, ["rm old.log"]],
  ])("filtered by %o", async (filter, subjects) => {
    const { rows, total } = await json("/actions", { home: "tools", ...filter });
    expect(rows.map(({ subject }) => subject)).toEqual(subjects);
    expect(total).toBe(subjects.length);
  });

  test("are at /receipts too", async () => {
    expect(await json("/receipts", { home: "tools" })).toEqual(await json("/actions", { home: "tools" }));
  });

  test("a filter on deletions counts the calls that could not be judged", async () => {
    expect(await json("/actions", { home: "tools", effect: "deletes" })).toMatchObject({ unjudged: 2 });
  });

  test("a bad filter is named, for the list and for its export", async () => {
    for (const path of ["/api/actions", "/api/actions.csv"]) {
      const response = await get(path, { effect: "burns" });
      expect([response.status, (await response.json()).error.message]).toEqual([400, expect.stringContaining("burns")]);
    }
  });

  test("the export opens in a spreadsheet with its formulas as text", async () => {
    const response = await get("/api/actions.csv", { home: "tools", from: "2026-03-12", tz: "Asia/Shanghai" });
    const text = Buffer.from(await response.arrayBuffer()).toString();
    const lines = text.split("\r\n");
    expect(response.headers.get("content-disposition")).toMatch(/^attachment; filename=".*\.csv"$/);
    expect(lines[0]).toMatch(/^\ufefftime,zone,time_utc,tool,command,/);
    expect(lines).toHaveLength(7);
    expect(lines[2]).toContain(",bash,' @sum,");
    expect(lines[3]).toContain(`,bash,"'=HYPERLINK(""x"",""a,b"")\nls",unknown,,,ran,-9,`);
    expect(lines[4]).toMatch(/^2026-03-12 18:00:\d\d,Asia\/Shanghai,2026-03-12T10:00:.*,find 缓存 -delete,deletes,/);
  });

  test("the export has every row of a long list", async () => {
    await caughtUp("busy");
    const lines = (await (await get("/api/actions.csv", { home: "busy" })).text()).trimEnd().split("\r\n");
    expect(new Set(lines).size - 1).toBe((await json("/actions", { home: "busy" })).total);
  });

  test("the export is refused while the index is behind, and the verdict is not", async () => {
    addBacklog(large, 30);
    expect((await get("/api/actions.csv", { home: "large" })).status).toBe(409);
    expect((await json("/diagnosis", { home: "large" })).lastReply.text).toBe("done 29");
    await caughtUp("large");
    expect((await get("/api/actions.csv", { home: "large" })).status).toBe(200);
  });
});

test("an id that another home has is pointed to", async () => {
  const { hits, elsewhere } = await json("/search", { home: "tools", q: pending.id });
  expect(hits).toEqual([]);
  expect(elsewhere).toMatchObject([{ home: "busy", hit: { href: `/tasks/${pending.id}` } }]);
});
