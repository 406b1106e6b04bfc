// Homes built at random. Every surface must give each thing the same outcome, and tell each fact once.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import fc from "fast-check";
import { expect, test } from "vitest";
import { DAY, HOUR, MINUTE } from "@/lib/base/durations";
import { judge } from "@/lib/diagnosis/judge";
import { OUTCOME_TONES } from "@/lib/diagnosis/outcomes/request";
import { runOutcome } from "@/lib/diagnosis/outcomes/run";
import { readConversation } from "@/lib/queries/conversations";
import { readEvidence } from "@/lib/queries/diagnosis/read-evidence";
import { readOverview } from "@/lib/queries/overview";
import { FIGURE_DEFINITIONS } from "@/lib/queries/report/model";
import { readReport } from "@/lib/queries/report/report";
import { readJob } from "@/lib/queries/schedules";
import { readServicePageData } from "@/lib/queries/service";
import { readTask } from "@/lib/queries/task/task";
import { listTasks } from "@/lib/queries/tasks";
import { readTimeline } from "@/lib/queries/timeline/timeline";
import { MAIN, run } from "../../support/cli";
import { newHome, SUPPORTED_SCHEMA_VERSIONS } from "../../support/homes";
import { scratch } from "../../support/scratch";
import { indexed } from "../search-index/support";
import { scopeOf } from "./support";

const ENDINGS = {
  answered: (task) => task.run("ls").answer("Done"),
  unsent: (task) => task.answer("Done", { delivery: "undelivered" }),
  refused: (task) => task.answer("Done", { delivery: "refused" }),
  unrecorded: (task) => task.answer("Done", { delivery: "unknown" }),
  empty: (task) => task.answer(""),
  failed: (task) => task.fail("Error code: 529 - {'type': 'error', 'error': {'message': 'Overloaded'}}"),
  waiting: (task) => task.run("rm a", { approval: "pending" }),
  denied: (task) => task.run("rm a", { approval: "denied" }),
  hung: (task) => task,
};
const EXITS = {
  kill: (home) => home.kill(),
  stop: (home) => home.stop(),
  crash: (home) => home.crash(),
  quit: (home) => home.stopAdapter(),
};

const pick = (choices) => fc.constantFrom(...Object.keys(choices));
const stories = fc.record({
  generation: fc.constantFrom(...SUPPORTED_SCHEMA_VERSIONS),
  steps: fc.array(
    fc.oneof(
      {
        weight: 5,
        arbitrary: fc.record({ chat: fc.constantFrom("oc_one", "oc_two", "oc_three"), ending: pick(ENDINGS) }),
      },
      { weight: 2, arbitrary: fc.record({ job: fc.constantFrom(0, 1), ending: pick(ENDINGS) }) },
      { weight: 1, arbitrary: fc.record({ exit: pick(EXITS) }) },
    ),
    { minLength: 3, maxLength: 12 },
  ),
  last: fc.option(pick(EXITS), { freq: 2 }),
});

function build({ generation, steps, last }) {
  const home = newHome({ generation, launcher: "launchd" }).start();
  const jobs = [
    home.schedule("Posts", { every: 30 * DAY }),
    home.schedule("Posts nowhere", { every: 30 * DAY, chat: null }),
  ];
  for (const { chat, job, ending, exit } of steps) {
    home.wait(3 * MINUTE);
    if (exit) EXITS[exit](home).wait(MINUTE).start();
    else ENDINGS[ending](chat ? home.ask("Please do the thing", { chat }) : jobs[job].fire());
  }
  if (last) EXITS[last](home.wait(MINUTE));
  indexed(home);
  return { home, jobs, scope: scopeOf(home, last ? "dead" : "alive", { after: HOUR }) };
}

const reportRows = (scope, figure) => readReport(scope, { rows: { figure } }).rows.rows;
const timelineRows = (scope, lane) => readTimeline(scope, { filter: { lane } }).rows;
const states = (rows) => rows.map(({ state, outcome }) => outcome ?? state).sort();

test("every page gives each request, job run and run of serve one outcome", () => {
  fc.assert(
    fc.property(stories, (story) => {
      const { jobs, scope } = build(story);
      const listed = listTasks(scope, {}).rows;
      const requests = listed.filter(({ channel }) => channel === "feishu");
      const [timeline, report, overview] = [
        timelineRows(scope, "task"),
        reportRows(scope, "requests"),
        readOverview(scope),
      ];
      for (const { taskId, conversationId, outcome } of requests) {
        const isOwn = (one) => one.taskId === taskId;
        expect({
          page: readTask(scope, taskId).exchange.outcome,
          chat: readConversation(scope, conversationId).rows.find(isOwn).outcome,
          timeline: timeline.find(isOwn).state,
          report: report.find(({ href }) => href.endsWith(taskId)).state,
          strip: overview.strip.tasks.find(isOwn)?.outcome ?? outcome,
        }).toEqual({ page: outcome, chat: outcome, timeline: outcome, report: outcome, strip: outcome });
      }

      const jobRuns = jobs.flatMap(({ id }) => readJob(scope, id).rows);
      expect(states(timelineRows(scope, "job"))).toEqual(states(jobRuns));
      expect(states(reportRows(scope, "jobRuns"))).toEqual(states(jobRuns));
      for (const { taskId, outcome } of jobRuns.filter(({ taskId }) => taskId))
        expect(listed.find((task) => task.taskId === taskId).outcome).toBe(outcome);

      const ended = readServicePageData(scope, {})
        .runs.rows.filter(({ end }) => end.kind !== "running")
        .map(runOutcome)
        .sort();
      expect(states(timelineRows(scope, "exit"))).toEqual(ended);
      const { figures } = readReport(scope, {});
      const count = (outcome) => ended.filter((one) => one === outcome).length;
      expect(figures).toMatchObject({ crashes: count("crashed"), kills: count("killed") });
      const parts = ["answered", "unconfirmed", "lost", "failed", "unanswered", "calledOff"];
      expect(parts.reduce((sum, name) => sum + figures[name], 0)).toBe(requests.length);
    }),
    { numRuns: 25 },
  );
});

test("no fact is in two problems, no problem is shown twice, and no request that went wrong is left out", () => {
  fc.assert(
    fc.property(stories, (story) => {
      const { scope } = build(story);
      const { problems } = judge(readEvidence(scope));
      const facts = problems.flatMap((problem) => problem.facts);
      expect(facts).toEqual([...new Set(facts)]);
      const wrong = listTasks(scope, { channel: "feishu" }).rows.filter(
        ({ outcome }) => OUTCOME_TONES[outcome] === "bad" || outcome === "waiting",
      );
      expect(facts).toEqual(expect.arrayContaining(wrong.map(({ taskId }) => taskId)));

      const { lead, open, notes } = readOverview(scope).problems;
      const shown = [lead, ...open, ...notes].filter(Boolean);
      expect(new Set(shown.map(({ id }) => id)).size).toBe(shown.length);
      for (const { title } of shown) expect(title).toMatch(/^(?!.*(?:[{}]|\b(?:oc|task|approval)_)).{1,100}$/);
    }),
    { numRuns: 40 },
  );
});

test("the command line and MCP give the pages' outcomes", async () => {
  // MCP judges by the clock and the process table, so these homes have ended, and their runs are long over.
  for (const story of fc.sample(stories, { numRuns: 3, seed: 20 })) {
    const { home, jobs } = build({ ...story, last: story.last ?? "kill" });
    const scope = { ...scopeOf(home), now: Date.now() };
    const tasks = listTasks(scope, { channel: "feishu" }).rows;
    const range = ["--from", "2026-03-12", "--to", "2026-03-12"];
    expect((await run(["diagnose", "--home", home.path, "--json"])).json().lastTask.outcome).toBe(tasks[0].outcome);
    const { figures } = (await run(["report", "--home", home.path, ...range, "--json"])).json();
    for (const [name, { states }] of Object.entries(FIGURE_DEFINITIONS).filter(
      ([, one]) => one.kind === "request" && one.states && !one.measure,
    ))
      expect(figures[name], name).toBe(tasks.filter(({ outcome }) => states.includes(outcome)).length);

    const client = new Client({ name: "test", version: "1" });
    const env = { HOME: scratch(), HERMIT_CONSOLE_DIR: scratch() };
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args: [MAIN, "mcp", "--home", home.path], env }),
    );
    const ask = async (name, input) => (await client.callTool({ name, arguments: input })).structuredContent.data;
    expect((await ask("tasks", { channel: "feishu" })).tasks.map(({ outcome }) => outcome)).toEqual(
      tasks.map(({ outcome }) => outcome),
    );
    for (const { id } of jobs)
      expect(states((await ask("schedules", { id })).runs)).toEqual(states(readJob(scope, id).rows));
    await client.close();
  }
});
