import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { HOUR, MINUTE, SECOND } from "@/lib/base/durations";
import { VERDICT_CODES } from "@/lib/diagnosis/verdict";
import { createTranslator } from "@/lib/i18n/translator";
import { newHome, repliedThenKilled, SUPPORTED_SCHEMA_VERSIONS } from "../../support/homes";
import { scratch } from "../../support/scratch";
import { editStatus, fileIn, judge } from "./support";

function answered(options?) {
  const home = newHome(options).start();
  home.ask("How many orders came in today?").answer("Twelve.");
  return home;
}

function andThen(home, story) {
  story(home);
  return home;
}

const crashes = (home, count, apart = 30 * SECOND) => {
  for (let crash = 0; crash < count; crash++) home.wait(apart).start().crash("ValueError: bad token");
  return home;
};

/** For each verdict: the story, the process, and what the summary must say. */
const STORIES = {
  "never-started": [() => newHome(), "dead", "never been started"],
  "start-refused": [() => answered().stop().refuseStart("No app secret."), "dead", "could not start: No app secret."],
  "crash-loop": [() => crashes(newHome(), 3), "dead", "keeps crashing: bad token. It crashed 3 times"],
  crashed: [() => answered().crash("lark.ws.ClientException: too many"), "dead", "crashed: too many."],
  stopped: [() => answered().stop("SIGINT"), "dead", "(SIGINT)"],
  "adapter-stopped": [() => answered().stopAdapter(), "dead", "Nobody told it to stop"],
  killed: [() => repliedThenKilled().home, "dead", "The bot replied at 14:03:22, then Hermit was killed"],
  "exit-unknown": [
    () => andThen(answered().kill(), (home) => fs.writeFileSync(fileIn(home, "logs/serve-feishu-status.json"), "{")),
    "dead",
    "is unreadable",
  ],
  "stuck-stopping": [() => answered().stop(), "alive", "has not finished stopping"],
  starting: [() => newHome().start({ until: "starting" }), "alive", "is starting", MINUTE],
  "stuck-starting": [() => answered().reload({ until: "reloading" }), "alive", "reloading. It began 15 min ago"],
  "ledger-unreadable": [
    () => andThen(answered().close(), (home) => fs.writeFileSync(fileIn(home, "kernel/state.db"), "x".repeat(8192))),
    "alive",
    "not a database",
  ],
  "connection-lost": [() => answered().dropSocket({ retries: 3 }), "alive", "3 attempts to reconnect have failed"],
  "awaiting-approval": [
    () => andThen(answered(), (home) => home.ask("Clean up").run("rm -r old", { approval: "pending" })),
    "alive",
    "to run “rm -r old”",
  ],
  "task-failed": [
    () => andThen(answered(), (home) => [1, 2, 3].map(() => home.ask("Summarise the day").fail("Overloaded"))),
    "alive",
    "The last 3 tasks failed that way",
  ],
  "task-stalled": [
    () => andThen(answered(), (home) => home.ask("Think hard")),
    "alive",
    "for 15 min, and is waiting for the model",
  ],
  working: [() => andThen(answered(), (home) => home.ask("Think hard")), "alive", "progress 9 min ago", 9.5 * MINUTE],
  "reply-undelivered": [
    () => andThen(answered(), (home) => home.ask("Clean up").run("rm a", { approval: "granted" }).answer("Done")),
    "alive",
    "did not send the answer",
  ],
  "no-fault-found": [() => answered(), "alive", "would not show here"],
  "cannot-verify": [
    () => andThen(answered().kill(), (home) => editStatus(home, { pid: 1 })),
    undefined,
    "in a container",
  ],
};

test.each(VERDICT_CODES)("%s is told with its evidence and a next step, in both languages", (code) => {
  const [story, process, words, later] = STORIES[code];
  const home = story();
  const { verdict, nextSteps } = judge(home, process, { after: later });
  expect(verdict.code).toBe(code);
  expect(verdict.summary).toContain(words);
  expect(verdict.evidence[0].href).toMatch(/^\//);
  expect(nextSteps).not.toEqual([]);
  const chinese = judge(home, process, { after: later, t: createTranslator("zh-CN", "UTC") });
  expect(chinese.verdict.summary).toMatch(/\p{Script=Han}{4}/u);
});

describe.each(SUPPORTED_SCHEMA_VERSIONS)("generation %i", (generation) => {
  test("the last reply is found in a killed home", () => {
    const { home, last } = repliedThenKilled({ generation });
    const { verdict, lastTask, lastReply } = judge(home);
    expect(verdict.code).toBe("killed");
    expect(lastTask).toMatchObject({ id: last.id, status: "completed" });
    expect(lastReply).toMatchObject({
      taskId: last.id,
      text: generation === 3 ? null : "缓存目录已经空了 ✅",
      delivery: generation >= 7 ? "confirmed" : "unknown",
    });
  });
});

describe("only the latest run counts", () => {
  test("an earlier SIGTERM does not explain a later kill", () => {
    expect(judge(answered().stop().start().kill()).verdict.code).toBe("killed");
  });

  test("an earlier refusal in an appended log does not explain a later stop", () => {
    expect(judge(newHome({ launcher: "launchd" }).refuseStart().start().stop()).verdict.code).toBe("stopped");
  });

  test("an earlier run's dropped socket is not this run's", () => {
    const home = answered({ launcher: "launchd" }).dropSocket().stop().start({ until: "running" });
    expect(judge(home, "alive").verdict.code).toBe("no-fault-found");
  });

  test("a socket that came back is not lost", () => {
    expect(judge(answered().dropSocket().connect(), "alive").verdict.code).toBe("no-fault-found");
  });

  test("a reply from an earlier run is not told as this run's", () => {
    expect(judge(answered().stop().start().kill()).verdict.headline).toBe("Hermit was killed.");
  });
});

describe("a crash loop", () => {
  test("needs three crashes, minutes apart at most", () => {
    expect(judge(crashes(newHome(), 2)).verdict.code).toBe("crashed");
    expect(judge(crashes(newHome(), 3, HOUR)).verdict.code).toBe("crashed");
    expect(judge(crashes(crashes(newHome(), 2).start().stop(), 1)).verdict.code).toBe("crashed");
  });

  test("holds for the first two minutes of the next start", () => {
    const home = crashes(newHome(), 3).start();
    expect(judge(home, "alive", { after: MINUTE }).verdict.code).toBe("crash-loop");
    expect(judge(home, "alive", { after: 3 * MINUTE }).verdict.code).toBe("no-fault-found");
  });

  test("of refused ledgers is a refused start", () => {
    const home = newHome();
    for (const _ of [1, 2, 3])
      home.start({ until: "starting" }).crash("KernelSchemaError: too old", { chained: false });
    expect(judge(home).verdict.code).toBe("start-refused");
  });
});

describe("the last task", () => {
  test("is the newest that this adapter's chats asked for", () => {
    const home = newHome().start();
    const asked = home.ask("From the chat").answer("Yes.");
    home.ask("Remember this", { kind: "memory_promotion" });
    home.ask("Nightly report", { channel: "scheduler" }).fail("Overloaded");
    const slack = home.withAdapter("slack").start();
    const other = slack.ask("From Slack");
    expect(judge(home, "alive")).toMatchObject({ verdict: { code: "no-fault-found" }, lastTask: { id: asked.id } });
    expect(judge(slack, "alive")).toMatchObject({ verdict: { code: "task-stalled" }, lastTask: { id: other.id } });
  });

  test("is finished once its approval is denied", () => {
    const home = andThen(answered(), (built) => built.ask("Wipe it").run("rm -r data", { approval: "denied" }));
    expect(judge(home, "alive").verdict.code).toBe("no-fault-found");
  });

  test.each([
    ["taking tasks from its queue", (home) => home.ask("a", { queued: true })],
    ["running a tool", (home) => home.ask("a").run("sleep 9999", { cutOff: true })],
    ["with nothing to approve", (home) => home.ask("a").block("no_route")],
    ["waiting for the model", (home) => home.ask("a").write("a.txt", null, "a")],
  ])("is stalled: %s", (where, story) => {
    expect(judge(andThen(answered(), story), "alive").verdict.summary).toContain(where);
  });

  test("makes no progress by being nagged", () => {
    const home = andThen(answered(), (built) => built.ask("Think hard").wait(HOUR).followUp("continue"));
    const { verdict } = judge(home, "alive", { after: SECOND });
    expect(verdict.code).toBe("task-stalled");
    expect(verdict.detail).toContain("One later message was added to it");
  });
});

test("the reply that the user saw is found behind many undelivered ones", () => {
  const home = newHome().start();
  const seen = home.ask("First").answer("Seen");
  home.batch(() => Array.from({ length: 40 }, () => home.ask("Again").answer("Lost", { delivery: "undelivered" })));
  const { lastReply, lastDeliveredReply } = judge(home, "alive");
  expect(lastReply).toMatchObject({ text: "Lost", delivery: "undelivered" });
  expect(lastDeliveredReply).toMatchObject({ taskId: seen.id, text: "Seen", delivery: "confirmed" });
});

test("an old task that is approved late gives the last reply", () => {
  const home = newHome({ generation: 20 }).start();
  const old = home.ask("Delete it").run("rm a", { approval: "pending" });
  home.batch(() => Array.from({ length: 20 }, () => home.ask("Other").answer("Fine")));
  old.resolve("granted").answer("Deleted");
  expect(judge(home, "alive").lastReply.taskId).toBe(old.id);
});

describe("a copied home", () => {
  const copyOf = (built) => {
    const copy = scratch();
    fs.cpSync(built.path, copy, { recursive: true, preserveTimestamps: true });
    return { home: { name: "copy", path: copy } };
  };

  test("shows both readings when its status says that it was up", () => {
    const { home } = repliedThenKilled();
    const { verdict, readings, process } = judge(home, undefined, copyOf(home));
    expect([verdict.code, process.state]).toEqual(["cannot-verify", "unverifiable"]);
    expect([readings.dead.code, readings.alive.code]).toEqual(["killed", "no-fault-found"]);
  });

  test("still gives a recorded exit its own verdict", () => {
    const home = andThen(newHome().start(), (built) => built.ask("List").run("ls").answer("Done")).stop();
    expect(judge(home, undefined, copyOf(home)).verdict).toMatchObject({ code: "stopped", signal: "SIGTERM" });
  });
});

describe("next steps keep the evidence first, then restart as serve was launched", () => {
  test.each([
    [{ launcher: "script", name: ".hermit-dev" }, /^make env-up ENV=dev$/],
    [
      { launcher: "menubar", name: "my $(home)" },
      /^HERMIT_BASE_DIR='.*\/my \$\(home\)' hermit serve --adapter feishu$/,
    ],
  ])("%o", (options, command) => {
    const [keep, restart] = judge(answered(options).kill()).nextSteps;
    expect(keep.text).toContain("in case Hermit restarts");
    expect(restart.command).toMatch(command);
  });
});
