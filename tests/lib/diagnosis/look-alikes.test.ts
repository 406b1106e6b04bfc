// States that resemble another, and must not be taken for it.

import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { describe, expect, test } from "vitest";
import { VerdictsIfRunningOrStopped } from "@/app/verdict/readings";
import { HOUR, MINUTE, SECOND } from "@/lib/base/durations";
import { buildHomeCases } from "@/lib/diagnosis/case";
import { traceMessageInHome } from "@/lib/queries/diagnosis/probe";
import { readEvidence } from "@/lib/queries/diagnosis/read-evidence";
import { readOverview } from "@/lib/queries/overview";
import { readTask } from "@/lib/queries/task/task";
import { addObservations, recordWatchedPeriod } from "@/lib/store/observations";
import { newHome } from "../../support/homes";
import { codes, editStatus, found, healthy, judge, scopeOf, t, traceback } from "./support";

test("crashes that the console watched are a crash loop, with no kill between them", () => {
  const home = newHome({ launcher: "launchd" });
  const began = home.now;
  const see = (value, at) =>
    addObservations(home.home, "feishu", [{ subject: "process", value, pid: home.pid, at, since: at - SECOND }]);
  for (let n = 0; n < 3; n++) {
    const launched = home.now + 2 * SECOND;
    home.start();
    see("alive", launched);
    home.crash().wait(8 * SECOND);
    see("dead", home.now);
  }
  recordWatchedPeriod(home.home, "feishu", { from: began, to: home.now });
  const diagnosis = judge(home, "dead");
  expect([diagnosis.verdict.code, codes(diagnosis).includes("earlier-kill")]).toEqual(["crash-loop", false]);
});

test("a first start is starting until its ledger is overdue", () => {
  const home = newHome().start({ until: "starting" });
  editStatus(home, { phase: "running", run_started_at: new Date(home.now).toISOString() });
  expect([2 * SECOND, MINUTE].map((after) => judge(home, "alive", { after }).verdict.code)).toEqual([
    "starting",
    "ledger-unreadable",
  ]);
});

test("a start that never reached serve is refused, in the script's own words", () => {
  const home = newHome().log(
    "Usage: python -m hermit.surfaces.cli.main [OPTIONS]",
    "╭─ Error ───╮",
    "│ No such command 'serve'.   │",
    "╰───╯",
  );
  const { verdict, nextSteps } = judge(home);
  expect(verdict).toMatchObject({
    code: "start-refused",
    headline: expect.stringContaining("No such command 'serve'"),
  });
  expect(nextSteps.at(-1).command).not.toContain("make");
});

test("a reload that died of an exception is not put down to SIGKILL", () => {
  const home = healthy()
    .reload({ until: "reloading" })
    .log(...traceback("tomllib.TOMLDecodeError: Invalid value"));
  const { summary } = judge(home.kill(), "dead").verdict;
  expect(summary).toContain("TOMLDecodeError: Invalid value");
  expect(summary).not.toContain("SIGKILL");
});

describe.each([7, 10])("on generation %i, a completed task with no text", (generation) => {
  test("is an empty answer, and no model call", () => {
    const home = healthy({ generation });
    home.ask("Say something").run("ls").answer("", { delivery: "undelivered" });
    expect(judge(home, "alive").verdict).toMatchObject({
      code: "reply-undelivered",
      headline: expect.stringContaining("empty answer"),
    });
  });

  test.each(["attachment_ingest", "memory_promotion"])("is finished, and owes nothing, as %s", (kind) => {
    const home = healthy({ generation });
    const { id } = home.ask("internal", { kind }).answer("", { delivery: "unknown" });
    expect(readTask(scopeOf(home), id).exchange).toMatchObject({
      state: "completed",
      answer: { delivery: { basis: "not-a-chat" } },
    });
  });
});

test.each(["a2a", "signal", "competition", "metaloop"])("a task from %s is no chat's", (channel) => {
  const home = healthy();
  const { id } = home.ask("Some work").answer("Done", { delivery: "unknown" });
  home.tamper("UPDATE tasks SET source_channel = ? WHERE task_id = ?", channel, id);
  expect(readTask(scopeOf(home), id).exchange.answer.delivery.basis).toBe("not-a-chat");
});

test("schema 20 has a dispatcher of another name, and far more than four workers", () => {
  const home = healthy({ generation: 20 });
  for (const chat of "abcd") home.ask("Think hard about this", { chat });
  expect(codes(judge(home, "alive"))).not.toContain("workers-busy");
  home.log("Exception in thread kernel-pool-dispatch-loop:", ...traceback("KeyError: 'role'"));
  expect(codes(judge(home, "alive"))).toContain("dispatcher-dead");
});

describe("undelivered answers in one chat", () => {
  function story(count, every) {
    const home = newHome().start();
    home.batch(() => {
      for (let n = 0; n < count; n++)
        home.ask(`Question ${n}`).answer("Answer", { delivery: n % every === 0 ? "undelivered" : "confirmed" });
    });
    const { diagnosis, strip } = readOverview(scopeOf(home, "alive"));
    return { diagnosis, outcomes: strip.tasks.map(({ outcome }) => outcome) };
  }

  test("are all counted, and all drawn", () => {
    const { diagnosis, outcomes } = story(30, 5);
    expect(found(diagnosis, "answer-undelivered").text).toContain("5 more requests");
    expect(outcomes.filter((outcome) => outcome === "lost")).toHaveLength(6);
  });

  test("are visibly cut when there are too many, and an unread one is not drawn as fine", () => {
    const { diagnosis, outcomes } = story(80, 2);
    expect(codes(diagnosis)).toContain("window-cut");
    expect(outcomes[0]).toBeNull();
  });
});

describe("the message check", () => {
  const check = (home, at, stated) =>
    traceMessageInHome(home.home, buildHomeCases(readEvidence(scopeOf(home, stated, { after: 4 * HOUR }))), at, t);

  test("lists both of two messages with the same text", () => {
    const home = healthy().wait(HOUR);
    home.ask("Where is my report?").fail("Overloaded");
    home.ask("Where is my report?").answer("Here");
    expect(codes(check(home, home.now, "alive")).filter((code) => code === "probe-ledger")).toHaveLength(2);
  });

  test("fits no old line to a message that was sent hours after a kill", () => {
    const home = healthy().dropMessage("approve").dropMessage("Anybody there?").kill();
    expect(check(home, home.now + 3 * HOUR, "dead").reached).toBe("nowhere");
  });
});

test("a troubled reading of a copied home is not drawn as no fault found", () => {
  const home = healthy();
  editStatus(home.log("Failed to do the thing").kill(), { pid: 1 });
  const view = { t, now: home.now, href: (path) => path, frozen: false };
  const html = renderToStaticMarkup(
    createElement(VerdictsIfRunningOrStopped, { view, readings: judge(home).readings }),
  );
  expect(html).toMatch(/text-bad[^>]*>Needs attention</);
  expect(html).not.toContain("No fault found");
});

test("of two answers to a task that a reload queued again, the first is the one that was sent", () => {
  const home = healthy();
  const task = home.ask("Count the refunds").answer("Five").answer("Seven");
  home.tamper(
    `UPDATE events SET payload_json = '{"context":{"recovered_after_interrupt":true}}' WHERE task_id = ? AND event_type = 'step_attempt.updated'`,
    task.id,
  );
  expect(judge(home, "alive").lastReply).toMatchObject({ text: "Five", delivery: "confirmed" });
});

test("an answer after an approval at the command line may be on the card", () => {
  const home = healthy();
  home.ask("Delete the cache").run("rm -r cache", { approval: "granted" }).answer("Done");
  expect(judge(home, "alive").lastReply.delivery).toBe("undelivered");
  home.tamper("DELETE FROM events WHERE event_type = 'task.queued'");
  expect(judge(home, "alive").lastReply.delivery).toBe("unknown");
});
