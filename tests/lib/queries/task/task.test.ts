import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { resultLabel } from "@/lib/actions/labels";
import { countDeletedPaths } from "@/lib/actions/questions";
import { buildTraceSpans } from "@/lib/actions/spans";
import { DEFAULT_CALL_WINDOW_SIZES, readCallWindow } from "@/lib/actions/window";
import { HOUR, SECOND } from "@/lib/base/durations";
import { getEvent } from "@/lib/hermit/ledger/events";
import { readLedgerOrThrow } from "@/lib/hermit/ledger/open";
import { readAction, readReceipt } from "@/lib/queries/action";
import { listEvents, readEvent } from "@/lib/queries/events";
import { readTask } from "@/lib/queries/task/task";
import { newHome, SUPPORTED_SCHEMA_VERSIONS } from "../../../support/homes";
import { artifactFile } from "../../actions/support";
import { FORGE_APPROVER, scopeOf } from "./support";

const withSelected = (page) => ({ ...page, detail: page.details.find(({ action }) => action.id === page.selection) });

function traced(story, { generation = 7, ...changes } = {}) {
  const home = newHome({ generation }).start();
  const task = home.ask("Please see to it");
  story(task, home);
  const scope = scopeOf(home.close(), { stated: "alive", ...changes });
  const page = withSelected(readTask(scope, task.id));
  const spans = buildTraceSpans({ ...page, ...page.background, earlier: false, later: false }, scope.now);
  return { home, task, scope, page, spans };
}

const secondsIn = (spans, kind) =>
  Math.round(
    spans.flatMap(({ bars }) => bars).reduce((sum, bar) => sum + (bar.kind === kind ? bar.to - bar.from : 0), 0) /
      SECOND,
  );

describe("the waterfall", () => {
  test("tells model, approval and tool time apart", () => {
    const { spans } = traced((task) =>
      task
        .run("ls", { takes: 3 * SECOND })
        .run("rm a", { approval: "granted", waits: 14 * SECOND, takes: SECOND })
        .answer("Done"),
    );
    expect(spans.map(({ kind }) => kind)).toEqual(["calls", "calls", "answer"]);
    expect(["model", "approval", "tool"].map((kind) => secondsIn(spans, kind))).toEqual([6, 14, 4]);
  });

  test("gives the model a row of its own where it took much of the time", () => {
    const { spans } = traced((task) =>
      task
        .run("ls")
        .wait(40 * SECOND)
        .run("pwd")
        .answer("Done"),
    );
    expect(spans.map(({ kind }) => kind)).toEqual(["calls", "gap", "calls", "answer"]);
  });

  test("does not give a read-only tool's time to the model", () => {
    const { spans } = traced((task) => task.read("a.txt").answer("Read"));
    expect([secondsIn(spans, "model"), secondsIn(spans, "model-or-tool")]).toEqual([2, 2]);
  });

  test.each(SUPPORTED_SCHEMA_VERSIONS)(
    "in schema %i, its bars follow one another from the request to the answer",
    (generation) => {
      const { spans, page } = traced(
        (task) => task.run("ls").run("rm a", { drift: true }).write("a", "1", "2").answer("Done"),
        { generation },
      );
      const bars = spans.flatMap((span) => span.bars).sort((a, b) => a.from - b.from || a.to - b.to);
      expect(bars.filter((bar, n) => bar.from < (bars[n - 1]?.to ?? page.exchange.askedAt))).toEqual([]);
      expect(bars.at(-1).to).toBe(page.exchange.answer.at);
    },
  );

  test("folds repeated calls, but not one that ends another way", () => {
    const { spans } = traced((task) => {
      for (const exitCode of [1, 1, 1, 0]) task.run("cat a", { exitCode });
    });
    expect(spans.flatMap((span) => span.calls?.length ?? [])).toEqual([3, 1]);
  });

  test("does not fold writes of different text to one file", () => {
    const { spans } = traced((task) => {
      for (const content of ["1", "1", "2"]) task.use("write_file", "write_local", { path: "a.txt", content });
    });
    expect(spans.flatMap((span) => span.calls?.length ?? [])).toEqual([2, 1]);
  });

  test("draws a pending approval, and a model call that hangs, up to now", () => {
    for (const story of [(task) => task.run("rm a", { approval: "pending" }), () => {}]) {
      const { spans, scope } = traced(story);
      expect(Math.max(...spans.flatMap(({ bars }) => bars.map(({ to }) => to)))).toBe(scope.now);
    }
  });
});

test.each([
  ["the last call", (task) => task.run("ls").run("pwd").answer("Done"), "pwd"],
  ["a call that failed", (task) => task.run("false", { exitCode: 1 }).run("pwd").answer("Done"), "false"],
  ["a call that policy denied", (task) => task.run("sudo ls", { deniedByPolicy: true }), "sudo ls"],
  ["the model's error", (task) => task.run("ls").fail("Overloaded"), "answer"],
  ["the answer, with no call", (task) => task.answer("Hello"), "answer"],
])("a trace opens on %s", (_, story, opened) => {
  const { page } = traced(story);
  expect(page.detail?.action.command ?? page.selection).toBe(opened);
});

test.each([
  ["Error: Error executing tool delete_product: database is locked", true],
  ["Error calling MCP tool stock/delete: timeout", true],
  [{ success: false, error: "message_id is required" }, true],
  ["Errors found: 0", false],
  [{ success: true, error: null }, false],
])("a tool that returns %j has failed: %s", (returns, failed) => {
  const { page, scope } = traced((task) => task.use("mcp__stock__delete", "external_mutation", {}, { returns }));
  expect(resultLabel(page.detail.action, scope.t).text).toBe(failed ? "failed" : "succeeded");
});

test.each([
  ["each path once", (task) => task.run("rm -f a b").run("rm -f a"), 2],
  ["none beside a pattern", (task) => task.run("rm a").run("rm *.log"), null],
  ["none beside a deletion that failed part-way", (task) => task.run("rm a").run("rm b c", { exitCode: 1 }), null],
  ["none beside a script", (task) => task.run("rm a").run("sh tidy.sh"), null],
])("the count of deleted paths gives %s", (_, story, count) => {
  expect(countDeletedPaths(traced((task) => story(task).answer("Done")).page.questions)).toBe(count);
});

test("a call that ran under another call's contract says so", () => {
  const decision = { decision_type: "execution_authorization", verdict: "allow", contract_ref: "contract_1" };
  const { page } = traced((task) => task.run("ls").run("pwd").event("decision.recorded", decision));
  expect(page.detail.chain.filter(({ kind }) => kind === "contract")).toMatchObject([
    { id: "contract_1", reused: true },
  ]);
});

describe("a call that never reported back", () => {
  const hangs = (task) => task.run("sh reindex.sh", { cutOff: true });
  test.each([
    ["a kill", (home) => home.kill(), "dead"],
    ["a recorded stop", (home) => home.stop(), undefined],
    ["a restart", (home) => home.kill().wait(HOUR).start(), "alive"],
  ])("was cut off by %s", (_, end, stated) => {
    const { page, scope } = traced((task, home) => hangs(task) && end(home), { stated });
    expect(page.exchange.outcome).toBe("cut-off");
    expect(page.detail.action).toMatchObject({ outcome: "unknown", cutOff: true });
    expect(readAction(scope, page.selection).detail.action.cutOff).toBe(true);
  });

  test("may be running still while its serve is", () => {
    expect(traced(hangs).page).toMatchObject({
      exchange: { outcome: "working" },
      detail: { action: { cutOff: false } },
    });
  });
});

test("a task has its own lines of the log, and not its neighbours'", () => {
  const { page } = traced((task, home) => {
    task.fail("Overloaded");
    home.wait(HOUR).ask("Another").fail("Out of credit");
  });
  expect(page.background.log).toMatchObject([
    { level: "info", text: expect.stringContaining("Please see to it") },
    { level: "error", text: expect.stringMatching(/provider_call_error.*Overloaded/) },
  ]);
});

test("a sub-agent's refused calls are read from the log", () => {
  const { page } = traced((task, home) => {
    task.use("delegate_coder", "delegate_reasoning", { task: "tidy the cache" });
    const box = (request, call) => [
      `  ┌─ subagent:coder [tools: bash]`,
      `  │ ${request}`,
      `  │   ▸ ${call}`,
      "  │   → Error executing bash: task context is missing.",
      "  └─ done (2 turns, 1 tool calls)",
    ];
    home.log(...box("something else", "bash(command='ls')"), ...box("tidy the cache", "bash(command='rm a')"));
  });
  expect(page.background.subagents).toMatchObject([
    { actionId: page.selection, name: "coder", calls: [{ call: "bash(command='rm a')", failed: true }] },
  ]);
});

test("a stalled task says what it is polling", () => {
  const { page } = traced(
    (task, home) => {
      home.tamper(
        "CREATE TABLE observation_tickets (ticket_id TEXT PRIMARY KEY, task_id, observer_kind, status, poll_after_seconds, hard_deadline_at, ticket_data_json, created_at, last_polled_at)",
      );
      for (const status of ["active", "resolved"]) {
        home.tamper(
          "INSERT INTO observation_tickets VALUES (?, ?, 'tool_call', ?, 5, NULL, ?, 100, 160)",
          `obs_${status}`,
          task.id,
          status,
          '{"display_name":"Build","job_id":"j7"}',
        );
      }
    },
    { generation: 20 },
  );
  expect(page.background.polls).toEqual([
    {
      id: "obs_active",
      subject: "Build · j7 · tool_call",
      since: 100_000,
      every: 5000,
      lastPolledAt: 160_000,
      deadline: null,
    },
  ]);
});

test("a changed approver is flagged wherever it is shown", () => {
  const { page, scope, task } = traced((task, home) => {
    task.run("rm a", { approval: "granted" }).answer("Done");
    home.tamper(FORGE_APPROVER, task.id);
  });
  const { call } = readReceipt(scope, task.calls[0].execution.receiptId);
  for (const { action, chain } of [page.detail, call.detail]) {
    expect(action.eventAltered).toBe(true);
    expect(chain.filter(({ altered }) => altered)).toMatchObject([{ kind: "approval", resolvedBy: "mallory" }]);
  }
  expect(call.problems[0].code).toBe("event-altered");
  const flagged = listEvents(scope, { taskId: task.id, order: "oldest" }).rows.filter(({ altered }) => altered);
  expect(flagged).toMatchObject([{ says: "Approval was granted:", detail: "mallory" }]);
  expect(readEvent(scope, flagged[0].id).altered).toBe(true);
});

test("a change deep in a large output is flagged", () => {
  const { home, task, scope } = traced((task) => task.run("cat log", { stdout: "line\n".repeat(50_000) }));
  fs.appendFileSync(artifactFile(home, task.calls[0].execution.output.id), " ");
  expect(readTask(scope, task.id).calls[0].action.damage).toBe("altered");
});

describe("a long task", () => {
  const count = DEFAULT_CALL_WINDOW_SIZES.whole + 10;
  const { home, task, scope, page } = traced((task, home) =>
    home.batch(() => {
      task.run("rm first", { approval: "granted" });
      for (let n = 1; n < count; n++) task.run(`echo ${n}`, n % 7 === 0 ? { drift: true } : {});
    }),
  );

  test("is read from its end, and does not answer for the calls that it did not read", () => {
    expect(page.calls.length).toBeLessThanOrEqual(DEFAULT_CALL_WINDOW_SIZES.size);
    expect(page).toMatchObject({ questions: null, later: null, detail: { action: { command: `echo ${count - 1}` } } });
    expect(readTask(scope, task.id, { everyCall: true }).questions.deleted.reply).toBe("yes");
  });

  test("has the same calls in its windows as when it is read whole", () => {
    readLedgerOrThrow(
      home.home,
      (ledger) => {
        const summary = ({ id, events, approvals, receipt }) =>
          [id, events.length, approvals.length, receipt?.id].join();
        const whole = readCallWindow(ledger, task.id, Infinity, { whole: 10_000, size: 0 }).calls.map(summary);
        for (const [side, start] of [
          ["earlier", Infinity],
          ["later", 0],
        ] as const) {
          const seen = new Set();
          for (let around = start; around !== undefined; ) {
            const window = readCallWindow(ledger, task.id, around);
            for (const call of window.calls) seen.add(summary(call));
            around = window[side] ? getEvent(ledger, window[side]).seq : undefined;
          }
          expect([...seen].sort()).toEqual(whole.toSorted());
        }
      },
      null,
    );
  });

  test("opens any call by its receipt or its id", () => {
    const { action } = readReceipt(scope, task.calls[0].execution.receiptId).call.detail;
    expect(withSelected(readTask(scope, task.id, { call: action.id }))).toMatchObject({
      earlier: null,
      detail: { action: { command: "rm first" } },
    });
  });
});
