import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { HOUR } from "@/lib/base/durations";
import { buildCaseForSingleService } from "@/lib/diagnosis/case";
import { traceMessageInHome } from "@/lib/queries/diagnosis/probe";
import { readEvidence } from "@/lib/queries/diagnosis/read-evidence";
import { newHome } from "../../support/homes";
import { codes, editStatus, fileIn, found, items, judge, scopeOf, t } from "./support";

const on = (clock) => `2026-03-12T${clock}:00+08:00`;
const caseIn = (home, stated?) => buildCaseForSingleService(readEvidence(scopeOf(home, stated)));
const ends = (home) => caseIn(home).runs.map(({ end }) => (end.doubtful ? "doubtful" : end.kind));
const sentAt = (home, clock, stated?) =>
  traceMessageInHome(home.home, [caseIn(home, stated)], Date.parse(on(clock)), t);

function answered(options?) {
  const home = newHome(options).start();
  home.ask("How many orders came in today?").answer("Twelve.");
  return home;
}

/** As `cp -r` leaves them. */
function touchAll(home) {
  for (const name of fs.readdirSync(fileIn(home, "logs")))
    fs.utimesSync(fileIn(home, `logs/${name}`), new Date(), new Date());
  return home;
}

test("a reload is no death, and is not called one once its log is gone", () => {
  const home = answered().wait(HOUR).reload().stop();
  expect(ends(home)).toEqual(["exit"]);
  expect(ends(home.refuseStart())).toEqual(["doubtful", "exit"]);
  expect(codes(judge(home))).toEqual(["earlier-gap"]);
});

test("the time between a kill and a restart that crashes is not uptime", () => {
  const home = answered().kill().at(on("20:00")).start().crash();
  expect(ends(home)).toEqual(["unrecorded", "exit"]);
  expect(sentAt(home, "17:00").service).toBe("unknown");
  expect(judge(home).verdict.headline).toMatch(/^Hermit crashed/);
});

test("work that a stopped serve finishes while it lingers is no further run", () => {
  const home = newHome().start();
  const task = home.ask("Rebuild the index");
  home.stop().wait(40_000);
  task.answer("Done");
  expect(codes(judge(home.wait(HOUR).start(), "alive"))).toEqual([]);
});

test("a later exit in the history outranks an old status", () => {
  const home = answered().kill();
  const status = fs.readFileSync(fileIn(home, "logs/serve-feishu-status.json"));
  home.wait(HOUR).start().stop();
  fs.writeFileSync(fileIn(home, "logs/serve-feishu-status.json"), status);
  expect(judge(home).verdict.code).toBe("stopped");
});

test("a change of the clocks does not move the death past the log's last write", () => {
  const home = answered().at(on("14:00")).connect().kill();
  editStatus(home, { run_started_at: "2026-03-12T12:00:00+07:00", updated_at: "2026-03-12T12:00:00+07:00" });
  expect(judge(home, undefined, { after: 2 * HOUR }).verdict.detail).toContain("sign of life was at 14:00:00");
});

test("a scheduled task shows that the only serve was still up", () => {
  const home = answered();
  home.at(on("15:00")).ask("Nightly", { channel: "scheduler" });
  expect(judge(home.kill()).verdict.detail).toContain("sign of life was at 15:00:00");
});

describe("another launcher's old log", () => {
  test("does not date a drop in this run", () => {
    const home = answered({ launcher: "menubar" }).dropSocket().stop().withAdapter("feishu", "script");
    home.at(on("15:00")).start().wait(HOUR);
    expect(sentAt(home, "15:30", "alive").findings.map(({ code }) => code)).not.toContain("probe-socketDown");
  });

  test("does not vouch for a run that was started by hand", () => {
    const home = answered().stop().withAdapter("feishu", "terminal").at(on("15:00")).start().wait(HOUR);
    expect(sentAt(home, "15:30", "alive").reached).toBe("unknown");
    expect(codes(judge(home, "alive"))).toEqual(["no-log"]);
  });

  test("does not become a refusal when a copy gives it a new time", () => {
    const home = newHome({ launcher: "launchd" })
      .refuseStart()
      .withAdapter("feishu", "script")
      .wait(HOUR)
      .start()
      .kill();
    const { verdict, nextSteps } = judge(touchAll(home));
    expect([verdict.code, nextSteps.at(-1).command]).toEqual(["killed", "make env-up ENV=prod"]);
  });
});

test("one adapter's refused start is not another's", () => {
  const home = answered().stop().refuseStart();
  expect(judge(home, "dead", { adapter: "slack" }).verdict.code).toBe("never-started");
});

test("a start that died on an import is told beside the stop before it", () => {
  const home = answered({ launcher: "launchd" })
    .stop()
    .wait(HOUR)
    .log("ModuleNotFoundError: No module named 'lark_oapi'");
  const diagnosis = judge(home);
  expect(found(diagnosis, "start-died")).toBeDefined();
  expect(diagnosis.verdict.summary).toContain("No module named 'lark_oapi'");
  expect(codes(judge(answered().crash()))).toEqual([]);
});

test("under launchd a dead receiver is a lost connection, though the dated lines are in the other file", () => {
  const home = answered({ launcher: "launchd" });
  fs.appendFileSync(fileIn(home, "logs/feishu-stderr.log"), "Unhandled exception in Feishu WebSocket receive task.\n");
  expect(judge(home, "alive").verdict.code).toBe("connection-lost");
});

test.each([
  ["Exception in thread kernel-dispatch-loop:", "has stopped taking tasks"],
  ["SIGTERM received", "has not finished stopping"],
])("“%s” is never told as all clear", (line, words) => {
  const { verdict, nextSteps } = judge(answered().log(line), "alive");
  expect(verdict).toMatchObject({ code: "no-fault-found", troubled: true, summary: expect.stringContaining(words) });
  expect(nextSteps.map(({ command }) => command)).toEqual([
    expect.stringContaining("share"),
    "make env-restart ENV=prod",
  ]);
});

test("a waiting chat and a run of failures are followed past the newest tasks", () => {
  const home = newHome().start();
  const lost = home.ask("Clean up", { chat: "quiet" }).answer("Done", { delivery: "undelivered" });
  home.batch(() => Array.from({ length: 40 }, () => home.ask("Hello there").fail("Overloaded")));
  expect(judge(home, "alive").verdict.summary).toContain("last 40 tasks failed");
  home.batch(() => Array.from({ length: 15 }, () => home.ask("Hello there").answer("Hello")));
  expect(items(home).map(({ subject }) => subject.id)).toContain(lost.conversationId);
});

test("a refused scheduled push does not lose the last reply", () => {
  const home = answered({ generation: 0 }).log("send failed: code=230002 msg=The bot is not in the chat");
  expect(judge(home, "alive").lastReply.delivery).toBe("unknown");
});

test("a ledger without its WAL is not acted on", () => {
  const home = answered().close();
  const { verdict, nextSteps } = judge(home, "alive");
  expect(verdict.summary).toContain("state.db-wal, which is gone");
  expect(nextSteps.at(-1).text).toContain("look again before you act");
});

test("a home that has been silent is read again as soon as it changes, or is asked about an earlier time", () => {
  const home = newHome().start();
  home.ask("Hello there").answer("Lost", { delivery: "undelivered" });
  for (const name of ["state.db", "state.db-wal"]) fs.utimesSync(fileIn(home, `kernel/${name}`), 1, 1);
  expect(judge(home, "alive").lastReply.delivery).toBe("undelivered");
  expect(judge(home, "alive", { after: 1000 }).lastReply.delivery).toBe("unknown");
  home.ask("Hello again").answer("Seen");
  expect(judge(home, "alive").lastReply.text).toBe("Seen");
});
