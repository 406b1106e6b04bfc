// Silence is not recovery: a fault stays in sight however much is logged after it, and wherever rotation puts it.
import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { DAY, MINUTE } from "@/lib/base/durations";
import { readLogs } from "@/lib/hermit/logs/files";
import { getLogMarks } from "@/lib/hermit/logs/log";
import { countMarkOccurrences } from "@/lib/hermit/logs/marks";
import { readTaskLines } from "@/lib/hermit/logs/task-lines";
import { readVolatileEvidence } from "@/lib/incidents/capture";
import { readServicePageData } from "@/lib/queries/service";
import { readLogAndExitFilesForSearch } from "@/lib/search-index/search-files";
import { newHome } from "../../support/homes";
import { scratch } from "../../support/scratch";
import { healthy, itemCodes, items, judge, scopeOf, traceback } from "../diagnosis/support";

const logFile = (home) => path.join(home.path, "logs", readLogs(home.home, home.adapter)[0].file);
const times = (count, line) => Array.from({ length: count }, (_, n) => line(n)).join("\n");
const dated = (home, level, text) => `${new Date(home.now).toISOString().slice(11, 19)} [${level.padEnd(9)}] ${text}`;
const received = (n) => `Received msg_id=om_${n} chat=oc_${n % 500} chat_type=p2p sender=ou_1 text=/usage images=0`;
/** Over 1.1 MB. */
const busy = (home) =>
  home.wait(MINUTE).log(times(16_000, (n) => dated(home, "info", `memory_injected entries=${n}`.padEnd(50))));

function refusedOnSlack(refused = true) {
  const home = newHome({ generation: 10 }).withAdapter("slack", "script").start();
  const channel = home.ask("What is in stock today?").answer("Tea").conversationId.split(":")[1];
  const error = traceback("slack_sdk.errors.SlackApiError: The request to the Slack API failed.", "smart_reply");
  const reason = "The server responded with: {'ok': False, 'error': 'not_in_channel'}";
  return refused ? home.log(`Error handling Slack message channel=${channel} ts=1`, ...error, reason) : home;
}

/** Moves the log's text to a file that `name` gives for its path, and keeps its time. */
function rotate(home, name, how = "rename") {
  const file = logFile(home);
  const [rotated, { mtime }, bytes] = [name(file), fs.statSync(file), fs.readFileSync(file)];
  if (how === "copytruncate") fs.writeFileSync(rotated, bytes);
  else if (rotated.endsWith(".gz")) fs.writeFileSync(rotated, gzipSync(bytes));
  else fs.renameSync(file, rotated);
  fs.utimesSync(rotated, mtime, mtime);
  if (how !== "nocreate") fs.writeFileSync(file, "");
  return home;
}

const BURIALS = {
  "1.1 MB of ordinary lines": busy,
  "lines from another clock": (home) => home.log(times(99, (n) => `${n % 2 ? "04" : "16"}:00:00 [info     ] tick`)),
  "logrotate’s rename": (home) => rotate(home, (file) => `${file}.1`),
  "a rename with no new file": (home) => rotate(home, (file) => `${file}.1`, "nocreate"),
  copytruncate: (home) => busy(rotate(home, (file) => `${file}.1`, "copytruncate")),
  "copytruncate under a writer that keeps its offset": (home) => {
    fs.truncateSync(logFile(rotate(home, (file) => `${file}.1`, "copytruncate")), 300_000);
    return busy(home);
  },
  newsyslog: (home) =>
    rotate(home, (file) => `${file}.0.gz`).log("Mar 12 13:30:00 mac newsyslog[7]: logfile turned over"),
  "a dated name": (home) => rotate(home, (file) => `${file}-20260312.gz`),
  "a date before the extension": (home) => rotate(home, (file) => file.replace(/\.out$/, ".2026-03-12.out")),
  "two rotations": (home) => rotate(busy(rotate(home, (file) => `${file}.10.gz`)), (file) => `${file}.9`),
};

describe.each(Object.entries(BURIALS))("after %s", (_, bury) => {
  test("a lost connection stays open, and one that was regained stays closed", () => {
    expect(itemCodes(bury(healthy().dropSocket()))).toEqual(["connection-lost"]);
    expect(itemCodes(bury(healthy().dropSocket()).wait(MINUTE).connect())).toEqual([]);
  });

  test("an answer that Slack refused stays owed", () => {
    expect(itemCodes(bury(refusedOnSlack()))).toEqual(["chat-undelivered"]);
    expect(itemCodes(bury(refusedOnSlack(false)))).toEqual([]);
  });
});

test("rotated files are in the order of their dates, whatever their times", () => {
  const home = rotate(healthy().dropSocket(), (file) => `${file}-20260312`);
  rotate(home.wait(MINUTE).connect(), (file) => `${file}-20260313`);
  fs.utimesSync(`${logFile(home)}-20260312`, home.now / 1000 + 60, home.now / 1000 + 60);
  expect(itemCodes(home)).toEqual([]);
});

test("a line in a rotated file is cited by that file, and is found by its page, a search and an incident", () => {
  const home = busy(rotate(busy(healthy().dropSocket({ error: "the cable was cut" })), (file) => `${file}.1.gz`));
  const { label, href } = items(home)[0].evidence.find(({ label }) => label.includes(".out"));
  const { log, at } = Object.fromEntries(new URL(href, "http://console").searchParams);
  const { lines, parts } = readServicePageData(scopeOf(home, "alive"), { log, around: Number(at) }).log.window.value;
  const line = lines.find(({ offset }) => offset === Number(at));
  expect([label, parts[0].name]).toEqual([`logs/${log}.1.gz:${line.number}`, `${log}.1.gz`]);
  expect(line.text).toContain("the cable was cut");

  const { passages } = readLogAndExitFilesForSearch(home.home).find(({ kind }) => kind === "log").content.value;
  expect(passages.find(({ text }) => text === line.text).href).toBe(`/service?log=${log}&at=${at}#at-${at}`);
  expect(readVolatileEvidence(scopeOf(home, "alive")).logs[0].lines).toContainEqual(
    expect.objectContaining({ text: line.text }),
  );
});

test("an old task’s page has the lines that followed its message", () => {
  const home = healthy();
  const { messageId } = getLogMarks(readLogs(home.home, "feishu")[0])
    .map(({ id }) => ({ messageId: id }))
    .at(-1);
  rotate(busy(home.log("reply failed: code=230002 msg=Not in the chat")), (file) => `${file}.1`);
  const task = { taskId: "task_1", messageId, from: 0, to: 0 };
  const lines = readTaskLines(home.home, readLogs(busy(home).home, "feishu"), task);
  expect(lines.at(-1).text).toContain("230002");
});

test("a dismissal outlasts a rotation", () => {
  const home = rotate(healthy({ launcher: "menubar" }), (file) => `${file}.2`).log("Failed to frob");
  const [{ revision }] = items(home);
  fs.rmSync(`${logFile(home).replace("stderr", "stdout")}.2`, { force: true });
  fs.rmSync(`${logFile(home)}.2`, { force: true });
  expect(items(rotate(home, (file) => `${file}.1`))).toMatchObject([{ revision }]);
});

test.each([
  ["bz2", (bytes) => bytes],
  ["gz", (bytes) => gzipSync(bytes).subarray(0, 40)],
])("a rotated .%s that cannot be read is named, unless it is an earlier run’s", (extension, damage) => {
  const home = healthy();
  const file = logFile(home);
  const isNamed = () => judge(home, "alive").findings.some(({ text }) => text.includes(`.1.${extension}`));
  fs.writeFileSync(`${file}.1.${extension}`, damage(fs.readFileSync(file)));
  expect(isNamed()).toBe(false);
  fs.writeFileSync(file, "");
  busy(home);
  expect(isNamed()).toBe(true);
});

test("an earlier run’s files are read for a week", () => {
  const parts = (gap) => {
    const home = healthy({ launcher: "launchd" }).stop();
    rotate(home, (file) => `${file}.1`)
      .wait(gap)
      .start();
    return readLogs(home.home, "feishu")[0].content.value.parts.length;
  };
  expect([parts(6 * DAY), parts(8 * DAY)]).toEqual([2, 1]);
});

describe("a flood of lines pushes out", () => {
  const kept = (home) => getLogMarks(readLogs(home.home, "feishu")[0]);

  test("neither the start, nor one error, nor the message that it follows", () => {
    const home = healthy().log("Exception in thread scheduler:", ...traceback("OSError: no"));
    home.log(
      times(20_000, received),
      times(3000, (n) =>
        [`Exception in thread Thread-${n}:`, ...traceback(`KeyError: k${"x".repeat(n % 300)}`)].join("\n"),
      ),
    );
    expect(itemCodes(home)).toContain("thread-died");
    const kinds = kept(home).map(({ kind }) => kind);
    expect(kinds.slice(0, 6)).toEqual([
      "preflight",
      "cycle-start",
      "adapter-start",
      "socket-up",
      "received",
      "thread-died",
    ]);
    expect(kinds.length).toBeLessThan(3000);
  });

  test("not the first drop, nor the count of retries, nor the reconnection", () => {
    const home = healthy().dropSocket().wait(MINUTE).connect().wait(MINUTE);
    const [since, clock] = [home.now, "[Lark] [2026-03-12 13:10:00,000] [ERROR]"];
    home.dropSocket({ retries: 0 }).wait(10 * MINUTE);
    home.log(times(10_000, (n) => `${clock} connect failed, err: no route ${n}`));
    expect(Math.abs(Date.parse(items(home)[0].since) - since)).toBeLessThan(2000);
    expect(countMarkOccurrences(kept(home).filter(({ text }) => text.includes("no route")))).toBe(10_000);
    expect(itemCodes(home.connect().log(times(5000, received)))).toEqual([]);
  });
});

describe("a log that is a symbolic link", () => {
  function linked(name) {
    const home = healthy();
    // A command's output is an artifact, whose path shows where the home was written.
    home.ask("List the files").run("ls").answer("None");
    home.wait(MINUTE).dropSocket();
    const [file, target] = [logFile(home), path.join(scratch(), name)];
    fs.cpSync(file, target, { preserveTimestamps: true });
    fs.rmSync(file);
    fs.symlinkSync(target, file);
    return { home, target };
  }
  const state = (home) => readLogs(home, "feishu")[0].content.state;

  test("is followed in a home that was written here, with the rotated files beside its target", () => {
    const { home, target } = linked("hermit.log");
    expect(itemCodes(home)).toEqual(["connection-lost"]);
    fs.renameSync(target, `${target}.1`);
    fs.writeFileSync(target, "");
    expect(itemCodes(home)).toEqual(["connection-lost"]);
  });

  test("is still followed after the ledger becomes unreadable", () => {
    const { home } = linked("hermit.log");
    expect(state(home.close().home)).toBe("ok");
    fs.writeFileSync(path.join(home.path, "kernel/state.db"), "not a ledger ".repeat(400));
    expect(state(home.home)).toBe("ok");
  });

  test("is not followed in a copy, or to a file that is no log", () => {
    const copy = path.join(scratch(), "copy");
    fs.cpSync(linked("hermit.log").home.close().path, copy, { recursive: true, verbatimSymlinks: true });
    expect([state({ path: copy }), state(linked(".env").home.home)]).toEqual(["unreadable", "unreadable"]);
  });
});
