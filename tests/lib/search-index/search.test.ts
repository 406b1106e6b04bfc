import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readLedgerOrThrow } from "@/lib/hermit/ledger/open";
import { events } from "@/lib/hermit/ledger/tables";
import { formatCursor, parseCursor } from "@/lib/search-index/cursor";
import { discardIndex } from "@/lib/search-index/file";
import { foldForSearch, toSearchableText } from "@/lib/search-index/fold";
import { splitAtMatches } from "@/lib/search-index/format-results";
import { extractId } from "@/lib/search-index/search-ids";
import { run } from "../../support/cli";
import { newHome, repliedThenKilled, SUPPORTED_SCHEMA_VERSIONS } from "../../support/homes";
import { fingerprint } from "../../support/scratch";
import { find, found } from "./support";

function homeWith(...messages) {
  const home = newHome().start();
  return home.batch(() => {
    for (const text of messages) home.ask(text);
  });
}

describe("matching", () => {
  const home = homeWith(
    "请检查Redis缓存是否正常",
    "disk is 95% full",
    "disk is 951 full",
    "rename user_id",
    "rename userXid",
    'say "NEAR(a b)" OR x* ^y -z col:1 \\',
    "ÉCOLE ΟΔΥΣΣΕΥΣ Ｆｕｌｌ，🧹",
  );

  test.each([
    ["缓存", "请检查Redis缓存是否正常"],
    ["查", "请检查Redis缓存是否正常"],
    ["redis", "请检查Redis缓存是否正常"],
    ["is缓", "请检查Redis缓存是否正常"],
    ["正常　检查", "请检查Redis缓存是否正常"],
    ["%", "disk is 95% full"],
    ["95% f", "disk is 95% full"],
    ["r_i", "rename user_id"],
    ["_", "rename user_id"],
    ...['"', '"NEAR(a', "x*", "^y -z", "col:1", "\\"].map((q) => [q, 'say "NEAR(a b)" OR x* ^y -z col:1 \\']),
    ...["école", "οδυσσευς", "full,", "🧹"].map((q) => [q, "ÉCOLE ΟΔΥΣΣΕΥΣ Ｆｕｌｌ，🧹"]),
  ])("%s finds one message", (query, message) => {
    expect(found(home, query)).toEqual([`message: ${message}`]);
  });

  test("shared trigrams are not enough, and every word must occur", () => {
    expect(found(homeWith("abcd bcde"), "abcde")).toEqual([]);
    expect(found(home, "disk redis")).toEqual([]);
  });

  test("agrees with a plain substring test on any text", () => {
    const text = fc.string({ unit: fc.constantFrom(..."aAb缓存%_\"'*é É🧹\\"), minLength: 1, maxLength: 12 });
    const messages = fc.sample(text, 40).map((message) => `#${message}#`);
    const random = homeWith(...messages);
    const has = (message, query) =>
      query.split(" ").every((word) => message.toLowerCase().includes(word.toLowerCase()));
    fc.assert(
      fc.property(fc.constantFrom(...messages), fc.nat(8), fc.integer({ min: 1, max: 5 }), (message, start, length) => {
        const query = [...message].slice(start, start + length).join("");
        fc.pre(query.trim() !== "");
        expect(find(random, query).counts.message).toBe(messages.filter((other) => has(other, query)).length);
      }),
      { numRuns: 80 },
    );
  });

  test("takes any query, and marks only what matched", () => {
    fc.assert(
      fc.property(fc.string({ unit: "binary", maxLength: 6 }), (query) => {
        for (const hit of find(home, query).hits) expect(splitAtMatches(hit).join("")).toBe(hit.excerpt);
      }),
      { numRuns: 60 },
    );
    expect(splitAtMatches(find(home, "REDIS 正常").hits[0])).toEqual(["请检查", "Redis", "缓存是否", "正常", ""]);
  });

  test("folding keeps each character in its place", () => {
    fc.assert(
      fc.property(fc.string({ unit: "binary" }), (text) => {
        const lengths = (some) => [...some].map(({ length }) => length);
        expect(lengths(foldForSearch(toSearchableText(text)))).toEqual(lengths(toSearchableText(text)));
      }),
    );
  });

  test("a cursor comes back as it went, and anything else is refused", () => {
    fc.assert(
      fc.property(fc.maxSafeInteger(), fc.string({ minLength: 1 }), (at, key) => {
        expect(parseCursor(formatCursor({ at, key }))).toEqual({ at, key });
      }),
    );
    expect(() => parseCursor("yesterday")).toThrow("The list has no page at");
  });

  test("refuses a query over its limit", () => {
    expect(() => find(home, "x".repeat(501))).toThrow("at most 500 characters");
  });
});

describe.each(SUPPORTED_SCHEMA_VERSIONS)("generation %s", (generation) => {
  test("finds each kind of text, and leads to it", () => {
    const home = newHome({ generation }).start();
    const task = home
      .ask("count the 订单")
      .run("wc -l orders.csv", { stdout: "\u001b[31m41\u001b[0m2 lines\0", stderr: "slow disk" })
      .answer("There are 412.");
    home.ask("again").fail("overloaded_error");

    expect(found(home, "订单")).toEqual(["message: count the 订单"]);
    expect(found(home, "wc -l")).toEqual(["command: wc -l orders.csv"]);
    expect(found(home, "412 lines")).toEqual(["output: 412 lines slow disk"]);
    expect(found(home, "feishu_msg_id")).toEqual([]);
    expect(find(home, "wc -l").hits[0]).toMatchObject({ taskId: task.id, href: expect.stringMatching(/^\/actions\//) });
    // Schema 3 keeps no answer, and before schema 5 only the log has a model's error.
    expect(found(home, "there are")).toEqual(generation === 3 ? [] : ["answer: There are 412."]);
    expect(find(home, "overloaded").hits[0].kind).toBe(generation < 5 ? "log" : "error");
  });

  test("finds the id of every event and of all that events are about", () => {
    const { home, last } = repliedThenKilled({ generation });
    const rows = readLedgerOrThrow(home.home, ({ db }) => db.select().from(events).all(), []);
    const artifacts = rows.flatMap(({ payload }) => payload.match(/artifact_[0-9a-f]{12}/g) ?? []);
    const ids = [rows[0].id, ...artifacts.slice(0, 2), last.conversationId, ...rows.map(({ entityId }) => entityId)];
    for (const id of new Set(ids)) {
      expect(find(home, id).hits[0], id).toMatchObject({ kind: "id", excerpt: expect.stringContaining(id) });
    }
  });
});

test("an id may be pasted in capitals, in quotes or in part, and an approval leads to its action", () => {
  const { home, deletion } = repliedThenKilled();
  for (const pasted of [
    deletion.id.toUpperCase(),
    `"${deletion.id}",`,
    deletion.id.slice(-8),
    deletion.id.slice(0, 12),
  ]) {
    expect(find(home, pasted).hits[0]).toMatchObject({ source: "task", href: `/tasks/${deletion.id}` });
  }
  const action = find(home, "rm cache").hits.find(({ kind }) => kind === "command");
  expect(find(home, deletion.calls[0].approvalIds[0]).hits[0]).toMatchObject({ source: "approval", href: action.href });
  const messageId = /msg_id=(\S+)/.exec(find(home, "msg_id=om_ clear").hits[0].excerpt)[1];
  expect(find(home, messageId).hits[0]).toMatchObject({ source: "message", taskId: deletion.id });
  fc.assert(fc.property(fc.stringMatching(/^\w+$/), (id) => extractId(` (\`${id}\`). `) === id));
});

test("an id is found with the punctuation, key or address that was copied with it", () => {
  const { home, last } = repliedThenKilled();
  const { id } = last;
  for (const pasted of [
    `“${id}”。`,
    `（${id}），`,
    `${id}:`,
    `task_id=${id}`,
    `http://127.0.0.1:1/tasks/${id}?tz=UTC`,
  ]) {
    expect(find(home, pasted).hits[0], pasted).toMatchObject({ kind: "id", href: `/tasks/${id}` });
  }
});

test("says how many answers Hermit did not keep", () => {
  const home = newHome({ generation: 0 }).start();
  home.ask("How many orders?").answer("forty-two");
  expect(find(home, "forty-two")).toMatchObject({ counts: { answer: 1 }, gaps: [] });
  discardIndex(home.stop().home);
  expect(find(home, "forty-two")).toMatchObject({ hits: [], gaps: [expect.stringContaining("one answer")] });
});

test("finds follow-ups, written files, refusals and the titles of Hermit’s own tasks", () => {
  const home = newHome().start();
  home.ask("first").followUp("and the second thing").write("notes.md", null, "周末促销").answer("ok");
  home.ask("Promote durable memory", { kind: "memory_promotion" }).answer("kept");
  expect(found(home, "second thing")).toEqual(["message: and the second thing"]);
  expect(found(home, "促销")).toEqual([expect.stringMatching(/^command: write_file .*周末促销/)]);
  expect(found(home, "durable")).toEqual(["title: Promote durable memory"]);
});

test("finds exit records once, and never a masked secret", () => {
  const home = newHome().start().stop().start();
  home.log("connected to wss://gateway.example/ws?access_key=plantedkey&ticket=plantedticket");
  home.crash("ValueError: bad app_secret='plantedsecret'");
  expect(found(home, "sigterm")).toEqual([expect.stringMatching(/^exit: stopped · signal · SIGTERM/)]);
  expect(found(home, "ValueError")).toEqual([expect.stringContaining("app_secret='[masked]'")]);
  expect(find(home, "planted").hits).toEqual([]);
  expect(find(home, "ticket=").hits[0].excerpt).toContain("ticket=[masked]");
});

test("shows the part of a long text that matched, and says when a text or a log was cut", () => {
  const home = newHome().start();
  home.ask("dump").run("cat big", { stdout: `${"填充 ".repeat(20_000)}needle ${"filler ".repeat(20_000)}beyond` });
  home.log("noise ".repeat(200_000));
  const { hits, gaps } = find(home, "needle");
  expect(hits.map(({ excerpt }) => excerpt)).toEqual([
    expect.stringMatching(/^…[填充 ]{50,60}needle [filer ]{100,200}…$/),
  ]);
  expect(gaps).toEqual([
    expect.stringContaining("One very long text"),
    expect.stringContaining("newest part of logs/"),
  ]);
});

describe("the command", () => {
  test("prints JSON, says what it left out, and changes nothing in the home", async () => {
    const { home, last } = repliedThenKilled();
    const before = fingerprint(home.path);
    const result = await run(["search", "缓存", "--home", home.path, "--limit", "1", "--json"]);
    expect(result.status).toBe(0);
    expect(result.json()).toMatchObject({
      total: 3,
      hits: [
        {
          taskId: last.id,
          kind: "answer",
          excerpt: "缓存目录已经空了 ✅",
          href: `/tasks/${last.id}`,
          at: expect.stringMatching(/^2026-03-12T06:03:22/),
        },
      ],
    });
    expect(result.stderr).toContain("1 of 3");
    expect(fingerprint(home.path)).toEqual(before);
  });

  test("prints for a person, with no control character from the evidence", async () => {
    const home = homeWith("ring \u0007 the \u202e bell").stop();
    const { stdout } = await run(["search", "--home", home.path, "--kind", "Message", "bell", "ring"]);
    expect(stdout).toContain("1 match for “bell ring”");
    expect(stdout).toContain("ring \\u0007 the \\u202e bell");
  });

  test("names a bad option, or a ledger that cannot be read", async () => {
    const home = homeWith("hello").stop();
    const refusal = async (...args) => {
      const { status, stderr } = await run(["search", "--home", home.path, ...args]);
      return `${status} ${stderr}`;
    };
    expect(await refusal(" ")).toMatch(/^2 .*Give some text/);
    expect(await refusal("x", "--limit", "0")).toMatch(/^2 .*--limit must be/);
    fs.writeFileSync(path.join(home.path, "kernel/state.db"), "not a ledger ".repeat(400));
    expect(await refusal("hello")).toMatch(/^2 .*kernel\/state.db cannot be read/);
  });
});
