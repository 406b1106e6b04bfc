import { sql } from "drizzle-orm";
import { expect, test, vi } from "vitest";
import { HOUR, MINUTE, SECOND } from "@/lib/base/durations";
import { translateIncident } from "@/lib/incidents/in-language";
import { getIncident, listIncidents } from "@/lib/incidents/store";
import { CRASH_LOOP_INCIDENT_LIMIT } from "@/lib/monitor/keeper";
import { diagnoseHome } from "@/lib/queries/diagnosis/diagnose";
import { readProblem } from "@/lib/queries/problems/problem";
import { listProblemHistory } from "@/lib/queries/problems/problems";
import { openStore } from "@/lib/store/store";
import { newHome } from "../../support/homes";
import { emptyLogs, pass, serving, sleep, t, watch, watched } from "./ticking";

// A process for each of these many incidents would only take longer. It has tests of its own.
vi.mock("@/lib/incidents/child-process", async () => ({
  captureIncidentInChildProcess: (await import("@/lib/incidents/capture")).captureIncident,
}));

const KEEPING = { autoIncidents: true, origin: "http://127.0.0.1:8330" };

/** Oldest first. */
const kept = () =>
  listIncidents(0)
    .rows.map(({ id }) => ({ id, ...translateIncident(getIncident(id).incident, "en").evidence }))
    .reverse();
const codes = () => kept().map(({ verdict }) => verdict.code);
const lastWords = () => kept().map(({ logs }) => /LAST-WORDS (\d+)/.exec(JSON.stringify(logs))?.[1]);
const firstStep = ({ home }) => diagnoseHome({ home, adapter: "feishu", now: Date.now(), t }).nextSteps[0];

test("a second kill within ten minutes keeps its own incident, to which its notice and the verdict link", async () => {
  let { home, hook, kill } = await watched(KEEPING);
  const steps = [];
  for (const n of [1, 2]) {
    home.log(`LAST-WORDS ${n}`);
    await kill();
    expect(firstStep(home).command).toContain("hermit-console share");
    await pass(MINUTE);
    steps.push(firstStep(home));
    ({ kill } = await serving(home));
    await pass(MINUTE);
  }
  expect([codes(), lastWords()]).toEqual([
    ["killed", "killed"],
    ["1", "2"],
  ]);
  const links = kept().map(({ id }) => `/incidents/${id}`);
  expect(steps).toEqual(links.map((href) => ({ href, text: expect.stringContaining("was kept") })));
  const faults = hook.bodies.filter(({ event }) => event === "fault");
  expect(faults.map(({ incident }) => incident)).toEqual(links.map((link) => KEEPING.origin + link));
});

test("each of several quick kills leads from the history to its own incident, however late that is saved", async () => {
  let { home, kill } = await watched(KEEPING);
  home.ask("Hello").fail("KeyError: 'content'");
  for (let n = 0; n < 3; n++) {
    await pass(4 * SECOND, 4 * SECOND);
    await kill();
    ({ kill } = await serving(home));
  }
  await pass(MINUTE, MINUTE);
  openStore().run(sql`update incidents set saved_at = saved_at + ${20 * SECOND}`);
  const scope = { home: home.home, adapter: "feishu", now: Date.now(), t };
  const { id } = listProblemHistory(scope, {}).problems.find(({ code }) => code === "killed");
  const linked = readProblem(scope, id, {}).occurrences.map(({ incidentId }) => incidentId);
  expect(codes()).toEqual(["task-failed", "killed", "killed", "killed"]);
  expect(linked.reverse()).toEqual(
    kept()
      .slice(1)
      .map((one) => one.id),
  );
});

test.each([
  ["kill", "script", "killed", /was killed/],
  ["kill", "launchd", "killed", /was killed/],
  ["crash", "script", "crashed", /crashed: Connection reset/],
])(
  "a %s that a restart by %s covers between two looks has its own verdict and log",
  async (end, launcher, code, headline) => {
    const { home, hook, kill, pid } = await watched({ ...KEEPING, home: newHome({ launcher }) });
    home.ask("Hello").answer("Yes");
    home.log("LAST-WORDS 1 password=Zq81kLm0");
    await pass(2 * SECOND, SECOND);
    home.ask("Still there?");
    if (end === "crash") home.crash();
    await kill();
    await serving(home);
    await pass(MINUTE);
    const [incident, ...others] = kept();
    expect(others).toEqual([]);
    expect(incident).toMatchObject({
      verdict: { code, headline: expect.stringMatching(headline) },
      process: { state: "dead", pid },
    });
    expect(incident.status.record.pid).toBe(pid);
    await pass(SECOND);
    expect(getIncident(incident.id).incident.ending).toMatchObject({ sign: "started" });
    expect(JSON.stringify(incident.logs)).toContain("LAST-WORDS 1 password=[masked-");
    expect(hook.bodies).toMatchObject([{ kind: "restarted", incident: expect.stringContaining(incident.id) }]);
  },
);

test("a log that a new start empties before it writes its status is kept as it was", async () => {
  const { home, kill } = await watched(KEEPING);
  home.log("LAST-WORDS 1");
  await pass(2 * SECOND, SECOND);
  await kill();
  emptyLogs(home);
  await pass(MINUTE);
  expect([codes(), lastWords()]).toEqual([["killed"], ["1"]]);
});

test("a crash keeps one incident, once its process has gone", async () => {
  const { home, kill } = await watched(KEEPING);
  home.crash();
  await pass(2 * SECOND, SECOND);
  await kill();
  await pass(2 * MINUTE);
  expect(codes()).toEqual(["crashed"]);
});

test("a planned restart and a brief drop keep nothing, and a stop that lasts is kept", async () => {
  const { home, stop } = await watched(KEEPING);
  await stop();
  await pass(20 * SECOND);
  const second = await serving(home);
  home.dropSocket();
  await pass(20 * SECOND);
  home.connect();
  await pass(MINUTE);
  expect(codes()).toEqual([]);
  await second.stop();
  await pass(MINUTE);
  expect(codes()).toEqual(["stopped"]);
});

test.each([
  ["a kill", ({ kill }) => kill()],
  ["a lost connection", ({ home }) => home.dropSocket()],
  ["a failed request", ({ home }) => home.ask("Hello").fail("KeyError: 'content'")],
  ["a dead thread", ({ home }) => home.log("Exception in thread kernel-dispatch-loop:")],
])("%s that is there when the console starts is kept once, not at every start", async (_, cause) => {
  const service = await serving();
  await cause(service);
  for (let start = 0; start < 3; start++) {
    sleep(HOUR);
    service.home.log("An ordinary line");
    const monitor = watch(service.home, KEEPING);
    await pass(MINUTE, MINUTE);
    monitor.stop();
    expect(kept()).toHaveLength(1);
  }
  expect(firstStep(service.home).href).toBe(`/incidents/${kept()[0].id}`);
});

test("two consoles keep a death once", async () => {
  const { home, kill } = await watched(KEEPING);
  watch(home, KEEPING);
  await kill();
  await pass(5 * SECOND);
  expect(codes()).toEqual(["killed"]);
});

test("chats that fail of one cause share an incident, and the verdict links to none that is older than its problem", async () => {
  const { home } = await watched(KEEPING);
  for (const chat of ["first", "second", "third"]) {
    home.ask("Hello", { chat }).answer("Yes", { delivery: "refused" });
    await pass(MINUTE, MINUTE);
  }
  expect(kept()).toHaveLength(1);
  expect(firstStep(home).command).toContain("hermit-console share");
});

test("of a long loop, the first deaths and the latest are kept", async () => {
  let { home, kill } = await watched(KEEPING);
  for (let n = 1; n <= CRASH_LOOP_INCIDENT_LIMIT + 3; n++) {
    home.log(`LAST-WORDS ${n}`).crash();
    await kill();
    await pass(2 * SECOND);
    ({ kill } = await serving(home));
    await pass(2 * SECOND);
  }
  expect(lastWords().map(Number)).toEqual([
    ...Array.from({ length: CRASH_LOOP_INCIDENT_LIMIT }, (_, n) => n + 1),
    CRASH_LOOP_INCIDENT_LIMIT + 3,
  ]);
});
