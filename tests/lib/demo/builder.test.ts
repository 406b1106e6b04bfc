import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { HOUR } from "@/lib/base/durations";
import { buildExchangeLogContext, readExchanges } from "@/lib/hermit/exchanges";
import { ledgerFile } from "@/lib/hermit/homes";
import { getSchemaVersion, readLedgerOrThrow } from "@/lib/hermit/ledger/open";
import { getTaskPage } from "@/lib/hermit/ledger/tasks";
import { readExitHistory, readPidFile, readServiceStatusFile } from "@/lib/hermit/lifecycle";
import { readLogs } from "@/lib/hermit/logs/files";
import { identifyProcess } from "@/lib/hermit/processes/identify";
import { readProcessTable } from "@/lib/hermit/processes/table";
import { newHome, repliedThenKilled, SUPPORTED_SCHEMA_VERSIONS } from "../../support/homes";
import { startStandIn } from "../../support/stand-in";

const marksOf = ({ home }) => readLogs(home, "feishu").map(({ content }) => content.value.marks);

function exchangeOf(built, task) {
  const context = buildExchangeLogContext(built.now + HOUR, readLogs(built.home, "feishu"));
  const read = (ledger) => readExchanges(ledger, getTaskPage(ledger, {}, 50).rows, context);
  return readLedgerOrThrow(built.home, read, []).find(({ taskId }) => taskId === task.id);
}

describe.each(SUPPORTED_SCHEMA_VERSIONS)("generation %i", (generation) => {
  test("a reply and a kill read back", () => {
    const { home, last } = repliedThenKilled({ generation });
    const { answer, ...exchange } = exchangeOf(home, last);
    expect(readLedgerOrThrow(home.home, getSchemaVersion, null)).toBe(generation || null);
    expect(exchange).toMatchObject({ state: "completed", request: { text: "缓存目录现在还剩几个文件？" } });
    expect(answer.text?.text).toBe(generation === 3 ? undefined : "缓存目录已经空了 ✅");
    expect(answer.delivery.state).toBe(generation >= 7 ? "confirmed" : "unknown");
    expect(new Date(answer.at).toISOString()).toMatch(/T06:03:22/);
    expect(readServiceStatusFile(home.home, "feishu").value).toMatchObject({
      phase: "running",
      pid: home.pid,
      utcOffset: 480,
    });
  });

  test("each way to leave a task reads as that state", () => {
    const home = newHome({ generation }).start();
    const stories = [
      [home.ask("a").run("rm a", { approval: "pending" }), { pendingApproval: { subject: "rm a" } }],
      [home.ask("b").run("rm b", { approval: "denied" }), { state: "denied" }],
      [
        home.ask("c").run("sudo c", { deniedByPolicy: true }),
        { state: "failed", reason: expect.stringMatching(/^Policy forbids/) },
      ],
      [home.ask("d").fail("Overloaded"), { state: "failed", reason: expect.stringContaining("Overloaded") }],
      [home.ask("e", { queued: true }), { stage: "unclaimed" }],
      [home.ask("f").write("f", null, "f\n"), { state: "open" }],
      [home.ask("g").run("sleep 9", { cutOff: true }), { stage: generation % 20 ? "tool" : "model-or-tool" }],
      [home.ask("h").answer("h", { delivery: "refused" }), { answer: { delivery: { basis: "send-refused" } } }],
      [home.ask("i").run("rm i", { drift: true }).answer("i"), { state: "completed" }],
      [home.ask("j").run("rm j", { approval: "pending" }).resolve("granted").answer("j"), { state: "completed" }],
      [
        home.ask("k", { channel: "cli" }).answer("k"),
        { channel: "cli", answer: { delivery: { basis: "not-a-chat" } } },
      ],
      [home.ask("l", { channel: "slack" }).block("no_route"), { channel: "slack", stage: "blocked" }],
    ];
    home.kill();
    for (const [task, expected] of stories) expect(exchangeOf(home, task)).toMatchObject(expected);
  });
});

test("a kill leaves the rows in the WAL alone, and a stop leaves no WAL", () => {
  const { home } = repliedThenKilled();
  expect(fs.statSync(ledgerFile(home.home)).size).toBe(4096);
  expect(fs.statSync(`${ledgerFile(home.home)}-wal`).size).toBeGreaterThan(4096);
  home.start().stop();
  expect(fs.readdirSync(`${home.path}/kernel`).sort()).toEqual(["artifacts", "state.db"]);
});

test("a live writer's rows are read as it commits them", () => {
  const home = newHome().start();
  const task = home.ask("Still there?").followUp("Hello?");
  expect(exchangeOf(home, task)).toMatchObject({ stage: "model", followUps: [{ text: { text: "Hello?" } }] });
  expect(exchangeOf(home, task.answer("Yes")).state).toBe("completed");
  home.stop();
});

test("each recorded exit reaches the history, and removes the PID file", () => {
  const { home } = newHome().start().stop("SIGINT").start().reload().stopAdapter().start().crash("OSError: no route");
  const { records } = readExitHistory(home, "feishu").value;
  expect(records.map(({ reason, signal }) => signal ?? reason)).toEqual(["SIGINT", "adapter_stopped", "exception"]);
  expect(records[2].exception.traceback).toMatch(/OSError: no route\n\nThe above exception.*RuntimeError/s);
  expect(readPidFile(home, "feishu").state).toBe("absent");
});

test("the script's log holds the last start alone, and launchd's holds them all", () => {
  const kinds = (launcher) => {
    const home = newHome({ launcher }).start().kill().start().dropSocket({ retries: 1 }).kill().refuseStart();
    return marksOf(home).flatMap((marks) => marks.map(({ kind }) => kind));
  };
  expect(kinds("script")).toEqual(["preflight", "preflight-failed"]);
  expect(kinds("launchd")).toEqual(
    expect.arrayContaining(["adapter-start", "stale-pid", "socket-up", "socket-down", "socket-retry"]),
  );
});

test("a stand-in is its home's serve until it is killed", async () => {
  const built = newHome();
  const standIn = await startStandIn(built);
  const question = { home: built.home, adapter: "feishu", recordedPid: standIn.pid, statusWrittenAt: built.now };
  expect(readPidFile(built.home, "feishu").value).toBe(standIn.pid);
  expect(identifyProcess(question, readProcessTable).serve.pid).toBe(standIn.pid);
  await standIn.kill();
  expect(identifyProcess(question, readProcessTable).state).toBe("dead");
});
