import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { HOUR, MINUTE } from "@/lib/base/durations";
import { createHome } from "@/lib/demo/builder/home";
import { readEvidence } from "@/lib/queries/diagnosis/read-evidence";
import { newHome, SUPPORTED_SCHEMA_VERSIONS } from "../../support/homes";
import { codes, diagnose, fileIn, found, judge, scopeOf } from "./support";

test.each(SUPPORTED_SCHEMA_VERSIONS)("a healthy home of generation %i has nothing to report", (generation) => {
  const home = newHome({ generation }).start();
  home.ask("List the files").run("ls").answer("Two files.");
  home.stop().start().ask("And now?").answer("The same.");
  expect(judge(home, "alive").findings).toEqual([]);
});

describe("an answer that was never delivered", () => {
  test("is reported after later answers, and its chat is named while it still waits", () => {
    const home = newHome().start();
    const lost = home.ask("Clean up", { chat: "oc_waiting" }).run("rm a", { approval: "granted" }).answer("Done");
    home.ask("Hello there").answer("Hello");
    const diagnosis = judge(home, "alive");
    expect(found(diagnosis, "answer-undelivered").evidence[0]).toEqual({
      label: lost.id,
      name: "the task",
      href: `/tasks/${lost.id}`,
    });
    expect(diagnosis.verdict.summary).toContain(`never reached Direct chat …${lost.conversationId.slice(-3)}`);

    home.ask("Never mind", { chat: "oc_waiting" }).answer("Fine");
    home.ask("Hello again").answer("Hello");
    expect(codes(judge(home, "alive"))).toEqual(["answer-undelivered"]);
  });

  test("is not called lost while it may still be on its way", () => {
    const home = newHome().start();
    home.ask("Hello there").answer("Hello", { delivery: "undelivered" });
    expect(judge(home, "alive", { after: 2000 }).lastReply.delivery).toBe("unknown");
    expect(judge(home, "alive").lastReply.delivery).toBe("undelivered");
  });
});

test("an approval that is pending in another chat is reported, however old", () => {
  const home = newHome().start();
  const pending = home.ask("Clean up", { chat: "oc_other" }).run("rm -r old", { approval: "pending" });
  home.batch(() => Array.from({ length: 20 }, () => home.ask("Hello there").answer("Hello")));
  expect(found(judge(home, "alive"), "approval-pending")).toMatchObject({
    text: expect.stringContaining("rm -r old"),
    evidence: [{ label: pending.id }, {}],
  });
});

test("a click that may have been lost gets the typed approval as its remedy", () => {
  const home = newHome().start();
  const task = home.ask("Clean up").run("rm -r old", { approval: "pending" });
  const { verdict, nextSteps } = judge(home, "alive");
  expect(verdict.detail).toContain("or the click was lost");
  expect(nextSteps.at(-1).command).toBe(`approve ${task.calls[0].approvalIds[0]}`);
});

describe("a kill that a restart hid", () => {
  test.each(SUPPORTED_SCHEMA_VERSIONS)("is found in generation %i, with the task that it orphaned", (generation) => {
    const home = newHome({ generation }).start();
    const task = home.at("2026-03-12T13:10:00+08:00").ask("Rebuild the index").run("sleep 999", { cutOff: true });
    home.kill();
    expect(found(judge(home), "task-cut-off").evidence[0].label).toBe(task.id);

    home.at("2026-03-12T13:30:00+08:00").start().ask("Hello there", { chat: "oc_other" }).answer("Hello");
    const diagnosis = judge(home, "alive");
    expect(found(diagnosis, "earlier-kill").text).toMatch(/between 13:10:0\d and 13:30:00/);
    expect(found(diagnosis, "task-orphaned").evidence[0].label).toBe(task.id);
  });

  test("is found from the stale PID alone when that run did nothing", () => {
    const home = newHome().start().kill().wait(HOUR).start();
    expect(found(judge(home, "alive"), "earlier-kill").evidence[0].label).toBe("logs/prod-restart-service.out:1");
  });

  test.each([7, 10])("is not invented from a reload in generation %i", (generation) => {
    const home = newHome({ generation }).start();
    home.ask("Hello there").answer("Hello");
    expect(codes(judge(home.wait(HOUR).reload(), "alive"))).toEqual([]);
  });
});

describe("the dispatcher", () => {
  test("is reported dead from its thread's traceback", () => {
    const home = newHome().start();
    home.log(
      "Exception in thread kernel-dispatch-loop:",
      "Traceback (most recent call last):",
      "sqlite3.OperationalError: database is locked",
    );
    home.ask("Summarise the day", { queued: true });
    expect(found(judge(home, "alive"), "dispatcher-dead")).toMatchObject({
      certainty: "recorded",
      text: expect.stringContaining("database is locked"),
    });
  });

  test("is inferred to be dead when work waits beside free workers", () => {
    const home = newHome().start();
    home.ask("Summarise the day", { queued: true });
    expect(codes(judge(home, "alive", { after: 5 * MINUTE }))).toEqual([]);
    expect(found(judge(home, "alive"), "dispatcher-idle").certainty).toBe("inferred");
  });

  test("is not blamed when hung calls fill the workers", () => {
    const home = newHome().start();
    for (const chat of ["oc_a", "oc_b", "oc_c", "oc_d"]) home.ask("Think hard", { chat });
    home.ask("Summarise the day", { queued: true });
    const diagnosis = judge(home, "alive");
    expect(found(diagnosis, "workers-busy").text).toContain("4 are open");
    expect(codes(diagnosis)).not.toContain("dispatcher-idle");
  });
});

test("a message that reached the log and not the ledger is reported, and a command is not", () => {
  const home = newHome().start();
  home.ask("Hello there").answer("Hello");
  expect(codes(judge(home.dropMessage("/help").dropMessage("批准 approval_1"), "alive"))).toEqual([]);
  const finding = found(judge(home.dropMessage("Where is my report?"), "alive"), "message-not-in-ledger");
  expect(finding.text).toContain("Where is my report?");
  expect(finding.evidence[0].href).toMatch(/^\/service\?log=.+&at=\d+#at-\d+$/);
});

test("a preflight loop under launchd outranks last week's clean stop, and is counted", () => {
  const home = newHome({ launcher: "launchd" })
    .start()
    .stop()
    .wait(7 * 24 * HOUR);
  for (let start = 0; start < 767; start++) home.refuseStart();
  const { verdict } = judge(home);
  expect(verdict.code).toBe("start-refused");
  expect(verdict.detail).toContain("767 times in a row");
});

test("a connection that dropped and came back is noted, with sleep as a possible cause", () => {
  const home = newHome().start().dropSocket().connect().dropSocket().connect();
  expect(found(judge(home, "alive"), "socket-reconnected").text).toMatch(/2 times.*slept/);
});

test("one chat in two homes is reported", () => {
  const prod = newHome({ seed: "one app" }).start();
  prod.ask("Hello there", { chat: "oc_shared" }).answer("Hello");
  expect(codes(judge(prod, "alive"))).toEqual([]);
  const dev = createHome(path.join(prod.path, "../.hermit-dev"), { seed: "one app" }).start().stop().start();
  const stolen = dev.ask("Are you there?", { chat: "oc_shared" }).answer("Yes");
  const finding = found(judge(prod, "alive"), "chat-in-two-homes");
  expect(finding.text).toContain("The “dev” Hermit");
  expect(finding.evidence.at(-1).label).toBe(stolen.id);
});

describe("a full disk", () => {
  test("is reported from the space that is left, and is put right before the restart", () => {
    const evidence = readEvidence(scopeOf(newHome().start().kill()));
    expect(evidence.disk.freeBytes).toBeGreaterThan(0);
    const diagnosis = diagnose({ ...evidence, disk: { freeBytes: 4096, freeInodes: 10 } });
    expect(found(diagnosis, "disk-full").text).toContain("only 4.1 kB free");
    expect(diagnosis.nextSteps[1].command).toMatch(/^df -h /);
  });

  test("is reported from the log, and the status that it emptied is not taken for a kill", () => {
    const home = newHome()
      .start()
      .log(...Array(3).fill("OSError: [Errno 28] No space left on device"))
      .kill();
    fs.writeFileSync(fileIn(home, "logs/serve-feishu-status.json"), "");
    const diagnosis = judge(home);
    expect(diagnosis.verdict.code).toBe("exit-unknown");
    expect(found(diagnosis, "disk-was-full").text).toContain("3 times");
  });
});

test("failures from a revoked login are one finding", () => {
  const home = newHome().start();
  home.ask("Earlier").fail("Error code: 529 - overloaded");
  expect(codes(judge(home, "alive"))).toEqual(["chat-waiting"]);
  for (const _ of [1, 2]) home.ask("Hello there").fail("Error code: 401 - authentication_error");
  expect(found(judge(home, "alive"), "model-login-refused").text).toContain("The last 2 tasks");
});

test("thousands of sends refused for a spent quota are one finding with a count", () => {
  const home = newHome().start();
  home.ask("Hello there").answer("Hello", { delivery: "undelivered" });
  home.log(...Array(3000).fill("reply failed: code=99991403 msg=quota exceeded"));
  const diagnosis = judge(home, "alive");
  expect(codes(diagnosis)).toEqual(["quota-spent", "answer-undelivered"]);
  expect(diagnosis.findings[0].text).toContain("3,000 times");
});

test("a user who types a log marker changes no verdict", () => {
  const home = newHome().start();
  home.ask("x\nPre-start checks failed:\nreply failed: code=1").answer("Odd", { delivery: "unknown" });
  expect(judge(home, "alive")).toMatchObject({ verdict: { code: "no-fault-found" }, findings: [] });
  expect(judge(home.kill()).verdict.code).toBe("killed");
});

test("a newer schema opens with a notice", () => {
  const home = newHome({ generation: 20 }).start();
  home.ask("Hello there").answer("Hello");
  const diagnosis = judge(home.tamper("UPDATE kernel_meta SET value = '31' WHERE key = 'schema_version'"), "alive");
  expect(diagnosis.lastReply.text).toBe("Hello");
  expect(found(diagnosis, "schema-newer").text).toContain("version 31");
});
