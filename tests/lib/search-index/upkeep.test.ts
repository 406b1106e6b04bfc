import fs from "node:fs";
import path from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { workerFile } from "@/lib/base/package-root";
import * as workers from "@/lib/base/workers";
import { readLedgerOrThrow } from "@/lib/hermit/ledger/open";
import { getTaskArtifacts } from "@/lib/hermit/ledger/records";
import { readHomeActions } from "@/lib/queries/actions";
import { getActionPage } from "@/lib/search-index/actions";
import { generateToolCallCsvChunks } from "@/lib/search-index/actions-csv";
import { discardIndex, indexFile, withIndex } from "@/lib/search-index/file";
import { formatIndexingProgress } from "@/lib/search-index/format-results";
import { catchUpIndex, stopBuildingIndexes } from "@/lib/search-index/keep";
import { search } from "@/lib/search-index/search";
import { getTaskArtifactRowSpan } from "@/lib/search-index/spans";
import { run } from "../../support/cli";
import { newHome, repliedThenKilled, SUPPORTED_SCHEMA_VERSIONS } from "../../support/homes";
import { scopeOf } from "../diagnosis/support";
import { addBacklog } from "./backlog";
import { damagePageWithAnswer } from "./damage";
import { contents, find, found, indexed, rebuilt, t } from "./support";

const WAIT = { timeout: 60_000, interval: 100 };

test.each(SUPPORTED_SCHEMA_VERSIONS)(
  "in generation %s, updating after every step gives what one build gives",
  (generation) => {
    const home = newHome({ generation }).start();
    const old = home.ask("delete the logs");
    const steps = [
      () => old.run("rm -r logs", { approval: "pending" }),
      () => home.ask("meanwhile").run("ls", { stdout: "a" }).answer("one file"),
      () => old.followUp("hurry"),
      () => old.resolve("granted"),
      () => old.answer("deleted"),
      () => home.ask("last").run("sleep 100", { cutOff: true }),
    ];
    for (const step of steps) {
      step();
      expect(catchUpIndex(home.home)).toBeNull();
    }
    expect(contents(home)).toEqual(rebuilt(home));
    const listed = withIndex(home.home, (index) => getActionPage(index, {}, undefined, 10).rows);
    expect(listed.map(({ action }) => action).toReversed()).toEqual(
      readHomeActions(scopeOf(home, "alive", { after: 0 })),
    );
  },
);

test("an answer that an unversioned ledger saves after the last event is picked up", () => {
  const home = newHome({ generation: 0 }).start();
  home.ask("hello").answer("early");
  indexed(home);
  home.tamper("update conversation_messages set content_json = replace(content_json, 'early', 'saved later')");
  expect(found(home, "saved later")).toEqual(["answer: saved later"]);
});

test("a task that has lost its events is still found", () => {
  const home = newHome().start();
  home.ask("orphaned request");
  home.tamper("delete from events");
  expect(found(home, "orphaned")).toEqual(["message: orphaned request"]);
});

test("a step ends early when it holds much text, and the next one goes on from there", () => {
  const home = newHome().start();
  home.batch(() => {
    for (let n = 0; n < 50; n++) home.ask(`${"a ".repeat(45_000)}mark`).answer(`${"b ".repeat(45_000)}mark`);
  });
  expect(indexed(home)).toBeGreaterThan(1);
  expect(find(home, "mark").counts).toEqual({ message: 50, answer: 50 });
});

describe("is rebuilt when it", () => {
  const overwrite = (file, from) => {
    const descriptor = fs.openSync(file, "r+");
    fs.writeSync(descriptor, Buffer.alloc(fs.statSync(file).size - from, 7), 0, undefined, from);
    fs.closeSync(descriptor);
  };
  test.each([
    ["is deleted", (home) => fs.rmSync(path.dirname(indexFile(home)), { recursive: true })],
    ["is emptied", (home) => fs.truncateSync(indexFile(home))],
    ["is cut short", (home) => fs.truncateSync(indexFile(home), 9000)],
    ["is no database", (home) => overwrite(indexFile(home), 0)],
    [
      "is damaged past its first tables",
      (home) => overwrite(indexFile(home), fs.statSync(indexFile(home)).size - 40_960),
    ],
  ])("%s", (_, harm) => {
    const { home } = repliedThenKilled();
    const before = find(home, "cache");
    harm(home.home);
    expect(search(home.home, { text: "cache", limit: 100 }, t)).toEqual(before);
    expect(fs.statSync(indexFile(home.home)).mode & 0o777).toBe(0o600);
  });

  test.each([
    ["renamed over it", fs.renameSync],
    ["copied into it", fs.copyFileSync],
  ])("is of a ledger that had another %s", (_, replace) => {
    const [home, other] = [newHome().start(), newHome().start()];
    const task = home.ask("former words").run("ls");
    other.ask("present words").run("ls").run("pwd");
    const [ledger, replacement] = [home.stop(), other.stop()].map((some) => path.join(some.path, "kernel/state.db"));
    indexed(home);
    replace(replacement, ledger);
    expect(readLedgerOrThrow(home.home, (read) => getTaskArtifactRowSpan(read, task.id), null)).toBeUndefined();
    expect(found(home, "words")).toEqual(["message: present words"]);
    fs.rmSync(ledger);
    expect(found(home, "words")).toEqual([]);
  });
});

test("a span finds a task’s artifacts however far the index is behind", () => {
  const home = newHome().start();
  const early = home.ask("early").run("ls");
  const read = (id, spanned) =>
    readLedgerOrThrow(
      home.home,
      (ledger) => getTaskArtifacts(ledger, id, spanned ? getTaskArtifactRowSpan(ledger, id) : undefined),
      [],
    );
  indexed(home);
  const late = home.ask("late").run("pwd");
  early.run("date");
  for (const update of [() => {}, indexed]) {
    update(home);
    for (const { id } of [early, late]) {
      expect(read(id, true).length).toBeGreaterThan(1);
      expect(read(id, true)).toEqual(read(id, false));
    }
  }
  expect(readLedgerOrThrow(home.home, (ledger) => getTaskArtifactRowSpan(ledger, early.id).first, 0)).toBe(1);
});

test("a large backlog is built in the background, and results say so until it is", async () => {
  const home = addBacklog(newHome().start());
  const newest = home.ask("backlog newest");
  const ask = (text) => search(home.home, { text, kind: text === newest.id ? "id" : "message", limit: 100 }, t);
  expect(ask("backlog").lag).toMatchObject({ percent: 0, problem: null });
  expect(ask(newest.id).hits[0].href).toBe(`/tasks/${newest.id}`);
  await vi.waitFor(() => expect(ask("backlog").lag).toBeNull(), WAIT);
  expect(ask("backlog").hits).toHaveLength(9);
});

test("a build that meets a damaged ledger says where it stopped, and why", async () => {
  const home = addBacklog(newHome().start(), 10).stop();
  damagePageWithAnswer(home, "done 8");
  await vi.waitFor(() => expect(catchUpIndex(home.home).problem).toContain("kernel/state.db cannot be read"), WAIT);
  expect(search(home.home, { text: "done 0", limit: 5 }, t)).toMatchObject({ counts: { answer: 1 }, lag: {} });
});

test("stopping kills the running builder, and starts no other", () => {
  const homes = [1, 2].map(() => addBacklog(newHome().start(), 16).home);
  const call = vi.spyOn(workers, "callWorkerInChildProcess");
  onTestFinished(() => call.mockRestore());
  homes.forEach(catchUpIndex);
  stopBuildingIndexes();
  return vi.waitFor(() => {
    expect(call.mock.settledResults).toMatchObject([{ type: "rejected", value: { name: "AbortError" } }]);
  }, WAIT);
});

test("a commit to a ledger that is a symbolic link is seen at once, however long it was quiet before", () => {
  const home = newHome().start();
  home.ask("one").answer("two");
  const linked = newHome().home;
  const link = path.join(linked.path, "kernel/state.db");
  fs.rmSync(path.dirname(link), { recursive: true, force: true });
  fs.mkdirSync(path.dirname(link));
  fs.symlinkSync(path.join(home.path, "kernel/state.db"), link);
  const answers = () => search(linked, { text: "zebra", limit: 5 }, t).counts.answer;
  vi.setSystemTime(Date.now() + 60_000);
  onTestFinished(() => vi.useRealTimers());
  expect([answers(), answers(), answers()]).toEqual([undefined, undefined, undefined]);
  home.ask("find it").answer("a zebra");
  expect(answers()).toBe(1);
});

test("the command removes another build’s index", async () => {
  const home = newHome().start();
  indexed(home);
  const outdated = indexFile(home.home).replace(/-\w+\.db$/, "-00000000.db");
  fs.renameSync(indexFile(home.home), outdated);
  await run(["search", "--home", home.path, "x"], { HERMIT_CONSOLE_DIR: process.env.HERMIT_CONSOLE_DIR });
  expect([outdated, indexFile(home.home)].map(fs.existsSync)).toEqual([false, true]);
});

test("changed rules get another index, and a server that runs the old ones asks for a restart", async () => {
  const home = addBacklog(newHome().start(), 16);
  const { readFileSync } = fs;
  const rebuilt = vi
    .spyOn(fs, "readFileSync")
    .mockImplementation((file, ...rest) => (file === workerFile("index-builder") ? "" : readFileSync(file, ...rest)));
  onTestFinished(() => rebuilt.mockRestore());
  expect(formatIndexingProgress(t, catchUpIndex(home.home))).toContain("Restart it");
  vi.resetModules();
  expect((await import("@/lib/search-index/file")).indexFile(home.home)).not.toBe(indexFile(home.home));
});

test("several processes can build one index at once", async () => {
  const home = addBacklog(newHome().start(), 16).stop();
  const store = { HERMIT_CONSOLE_DIR: process.env.HERMIT_CONSOLE_DIR };
  const results = await Promise.all([1, 2, 3].map(() => run(["search", "done", "--json", "--home", home.path], store)));
  for (const result of results) {
    expect(result.stderr).toContain("for the first search");
    expect(result.json().counts).toEqual({ answer: 16 });
  }
  expect(contents(home)).toEqual(rebuilt(home));
});

test("an export fails, and does not end early, if the index goes away under it", () => {
  const { home } = repliedThenKilled();
  indexed(home);
  const pieces = generateToolCallCsvChunks(home.home, {}, t);
  pieces.next();
  discardIndex(home.home);
  expect(() => [...pieces]).toThrow("would miss rows");
});
