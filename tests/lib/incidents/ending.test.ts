// An incident ends on evidence that its problem is over, and says what fixed it.
import { expect, test } from "vitest";
import { DAY, HOUR, MINUTE } from "@/lib/base/durations";
import { buildHomeCases } from "@/lib/diagnosis/case";
import { findProblems } from "@/lib/diagnosis/problems/find";
import { toChatId } from "@/lib/hermit/markup";
import { createTranslator } from "@/lib/i18n/translator";
import { captureIncident, readVolatileEvidence } from "@/lib/incidents/capture";
import { canResolveByHand, copyFixToIncidents, recordRecoveries, saveFixNote } from "@/lib/incidents/ending";
import { toMarkdown } from "@/lib/incidents/markdown";
import { maskText } from "@/lib/incidents/masks";
import { getIncident, listIncidents, listIncidentsLinkedToProblems, saveIncident } from "@/lib/incidents/store";
import { HistoryRecorder } from "@/lib/monitor/history";
import { readEvidence } from "@/lib/queries/diagnosis/read-evidence";
import { readProblem, saveProblemFixNote } from "@/lib/queries/problems/problem";
import { setChatName } from "@/lib/store/chat-names";
import { newHome } from "../../support/homes";
import { consoleFor } from "./console";
import { teammateCopy } from "./copy";
import { SECRETS } from "./support";

const t = createTranslator("en", "UTC");
const scopeOf = (story, stated) => ({ home: story.home, adapter: "feishu", now: story.now, stated, t });
const keep = async (story, stated, change = (incident) => incident) =>
  saveIncident(change(await captureIncident(scopeOf(story, stated), [])), story.path);
const rowOf = (id) => listIncidents(0).rows.find((row) => row.id === id);

function readPresent(story, stated) {
  const cases = buildHomeCases(readEvidence(scopeOf(story, stated)));
  return { cases, problems: findProblems(cases, new Map()) };
}

/** What the monitor does with a reading. */
const look = (story, stated) =>
  recordRecoveries(story.home, readPresent(story, stated), listIncidentsLinkedToProblems(story.home, "open"));

test("a kill stays open while Hermit is down or cannot be seen, and ends at the next start, whatever is masked", async () => {
  const home = newHome().start();
  home.ask("Hello").answer("Hi");
  const id = await keep(home.kill().wait(HOUR), "dead", (incident) => maskText(incident, "feishu"));
  const { evidence } = getIncident(id).incident;
  look(home.wait(HOUR), "dead");
  expect(rowOf(id)).toMatchObject({ state: "open", until: null });

  const startedAt = home.now;
  look(home.start().wait(DAY), "alive");
  expect(rowOf(id)).toMatchObject({ state: "resolved", until: expect.closeTo(startedAt, -4), mayBeShorter: true });
  expect(getIncident(id).incident).toMatchObject({ evidence, ending: { sign: "started" } });
});

test("a stop that is too brief to have a history ends too", async () => {
  const home = newHome().start().wait(HOUR).stop();
  const id = await keep(home.wait(MINUTE), "dead");
  const startedAt = home.now;
  look(home.start().wait(HOUR), "alive");
  expect(rowOf(id)).toMatchObject({ state: "resolved", until: expect.closeTo(startedAt, -4) });
});

test("an outage of the model ends with an answer, and neither with a restart nor with silence", async () => {
  const home = newHome().start();
  const fail = (chat) => home.wait(MINUTE).ask("Hello", { chat }).fail("[API Error] Error code: 529 - Overloaded");
  for (const chat of ["a", "b", "c"]) fail(chat);
  const id = await keep(home, "alive");
  fail("d");
  look(
    home
      .stop()
      .start()
      .wait(9 * DAY),
    "alive",
  );
  expect(rowOf(id).state).toBe("open");
  home.ask("Now?", { chat: "a" }).answer("Yes");
  look(home.wait(HOUR), "alive");
  expect(getIncident(id).incident.ending).toMatchObject({ sign: "worked", requests: 4 });
  expect(rowOf(id).problem).toMatch(/overloaded/i);
});

function deliveredTwice(reply) {
  const home = newHome().start();
  const pay = () => reply(home.ask("Pay the invoice"));
  const first = pay();
  home.stop().start();
  const sameMessage =
    "UPDATE ingresses SET prompt_ref = (SELECT prompt_ref FROM ingresses WHERE chosen_task_id = ?) WHERE chosen_task_id = ?";
  home.tamper(sameMessage, first.id, pay().id);
  return home;
}

function stoppedOften() {
  const home = newHome().start();
  for (let n = 0; n < 6; n++) home.wait(MINUTE).ask(`Shelf ${n}?`).answer("Tea") && home.stop().start();
  return home;
}

test.each([
  ["an answer that was given twice", () => deliveredTwice((task) => task.answer("Paid")), "resolved"],
  ["a command that ran twice", () => deliveredTwice((task) => task.run("sh pay.sh").answer("Paid")), "unresolved"],
  ["a loop of stops", stoppedOften, "resolved"],
])("silence does not resolve %s, as a problem or as an incident", async (_, tell, afterAnswer) => {
  const home = tell().wait(MINUTE);
  const recorder = new HistoryRecorder();
  recorder.record(home.home, readPresent(home, "alive"));
  const id = await keep(home, "alive");
  const { problemId, kind } = getIncident(id).incident.tracking;
  expect(kind).toMatch(/ran-twice|stop-loop/);
  function states(after) {
    recorder.record(home.home, readPresent(home.wait(after), "alive"));
    look(home, "alive");
    return [readProblem(scopeOf(home, "alive"), problemId, {}).summary.status, rowOf(id).state];
  }
  expect(states(3 * DAY)).toEqual(["unresolved", "open"]);
  home.ask("Hello").answer("Hi");
  expect(states(HOUR)).toEqual([afterAnswer, afterAnswer === "resolved" ? "resolved" : "open"]);
  expect(canResolveByHand(getIncident(id), [home.home], home.now)).toBe(afterAnswer === "unresolved");
});

test.each([
  ["is refused", (home) => home.refuseStart()],
  ["crashes at once", (home) => home.start().crash("ValueError: no such table")],
])("a death is not ended by a start that %s", async (_, tryStart) => {
  const home = newHome().start().wait(HOUR).crash("MemoryError");
  const id = await keep(home.wait(HOUR), "dead");
  tryStart(home);
  look(home.wait(HOUR), "dead");
  expect(rowOf(id).state).toBe("open");
  const startedAt = home.now;
  look(home.start().wait(HOUR), "alive");
  expect(rowOf(id)).toMatchObject({ state: "resolved", until: expect.closeTo(startedAt, -4) });
});

test("a problem whose log lines have no time begins no later than the replies that it lost", async () => {
  const home = newHome().start();
  home.ask("Hello").answer("Hi", { delivery: "undelivered" });
  const lostBy = home.log("reply failed: code=99991663 msg=Invalid access token for authorization").now;
  home.wait(HOUR).log("reply failed: code=99991663 msg=Invalid access token for authorization");
  const { problem } = getIncident(await keep(home, "alive")).incident.evidence;
  expect(problem).toMatchObject({ severity: "down", requests: 1, mayBeShorter: true });
  expect(problem.since).toBeLessThanOrEqual(lostBy);
});

test("a crash is not over while Hermit keeps crashing", async () => {
  const home = newHome().start();
  for (const _ of [1, 2])
    home
      .wait(8 * MINUTE)
      .crash("MemoryError")
      .start();
  const id = await keep(home.wait(8 * MINUTE).crash("MemoryError"), "dead");
  look(home.start().wait(7 * MINUTE), "alive");
  expect(rowOf(id).state).toBe("open");
  look(home.wait(HOUR), "alive");
  expect(rowOf(id).state).toBe("resolved");
});

test("the note on one chat's lost reply is not given to another's, which the owner can close once it has lapsed", async () => {
  const home = newHome().start();
  const lose = (chat) => home.wait(DAY).ask("Hello", { chat }).answer("Hi", { delivery: "refused" }) && home.wait(HOUR);
  const [first, second] = [await keep(lose("a"), "alive"), await keep(lose("b"), "alive")];
  const { problemId, lastAt } = getIncident(first).incident.tracking;
  expect(getIncident(second).incident.tracking.problemId).toBe(problemId);
  copyFixToIncidents(scopeOf(home, "alive"), problemId, "Added the bot to b again");
  expect([first, second].map((id) => getIncident(id).incident.fix)).toEqual(["", "Added the bot to b again"]);
  const canCloseAfter = (days) => canResolveByHand(getIncident(first), [home.home], lastAt + days * DAY);
  expect([6, 8].map(canCloseAfter)).toEqual([false, true]);
});

test("an incident that is kept for one fault is about that one, though the verdict tells another", async () => {
  const home = newHome().start();
  const job = home.schedule("Heron count", { every: DAY, by: "cli" });
  home.wait(DAY);
  job.fire().fail("KeyError: 'heron'");
  home.ask("Clean up").run("rm old.log", { approval: "pending" });
  const scope = scopeOf(home.wait(HOUR), "alive");
  const perishable = readVolatileEvidence(scope);
  const { fingerprint } = findProblems(buildHomeCases(perishable.evidence), new Map()).find(
    ({ subject }) => subject.kind === "job",
  );
  const incident = await captureIncident(scope, [], { ...perishable, faults: [fingerprint] });
  expect(incident.evidence).toMatchObject({ verdict: { code: "awaiting-approval" }, problem: { isVerdict: false } });
  expect(toMarkdown(teammateCopy(incident))).toMatch(/^# .*Heron count/);
});

test("what fixed it is shared with the problem's note, redacted, and only for the newest occurrence", async () => {
  const home = newHome().start();
  const crash = async () => {
    const id = await keep(home.wait(HOUR).crash("ValueError: no such table").wait(HOUR), "dead");
    look(home.start().wait(HOUR), "alive");
    return id;
  };
  const [first, second] = [await crash(), await crash()];
  const [scope, { problemId }] = [scopeOf(home, "alive"), getIncident(second).incident.tracking];
  const fixes = () => [first, second].map((id) => getIncident(id).incident.fix);

  saveFixNote(scope, first, "Restarted it", [home.home]);
  expect([fixes(), readProblem(scope, problemId, {}).note]).toEqual([["Restarted it", ""], null]);
  saveFixNote(scope, second, "Added the table", [home.home]);
  expect(readProblem(scope, problemId, {}).note.text).toBe("Added the table");
  saveProblemFixNote(scope, problemId, `Used ${SECRETS.key}`);
  copyFixToIncidents(scope, problemId, `Used ${SECRETS.key}`);
  expect(fixes()).toEqual(["Restarted it", expect.stringMatching(/^Used \[masked-\w+\]$/)]);
});

test("a note from the problem's page loses the chats that an incident lacks, but one typed on the incident does not", async () => {
  const home = newHome().start();
  const otters = home.ask("Count the otters", { chat: "otters" }).answer("Nine");
  const herons = home.wait(DAY).ask("Count the herons", { chat: "herons" }).answer("Two");
  for (let n = 0; n < 3; n++) home.ask("Again", { chat: "herons" }).answer("Two");
  const [otterId, heronId] = [otters, herons].map(({ conversation }) => toChatId(conversation.id));
  setChatName(otterId, "Otter club");
  setChatName(heronId, "Heron club");
  const id = await keep(home.start().crash("ValueError: no such table").wait(HOUR), "dead");
  const [scope, { problemId }] = [scopeOf(home, "dead"), getIncident(id).incident.tracking];
  const fixIn = (one) => teammateCopy(getIncident(one).incident).fix;
  const note = `Told Otter club (${otterId}) and Heron club (${heronId})`;
  const copied = `Told [left out] ([left out]) and Heron club (${heronId})`;

  saveProblemFixNote(scope, problemId, note);
  copyFixToIncidents(scope, problemId, note);
  const later = await keep(home, "dead");
  expect([id, later].map(fixIn)).toEqual([copied, copied]);
  saveFixNote(scope, id, note, [home.home]);
  expect([id, later].map(fixIn)).toEqual([note, copied]);
});

test("the owner can mark only an incident that the console does not follow", async () => {
  const home = newHome().start().kill();
  const { keep: keepNow, post, shared, importFile } = consoleFor(home);
  const own = await keepNow();
  const imported = /incident_\w+/.exec((await importFile((await shared(own))[3])).headers.get("location"))[0];
  expect((await post(`/${own}/ending`, { resolved: "on" })).status).toBe(400);
  await post(`/${imported}/ending`, { fix: "Rebooted", resolved: "on" });
  expect([own, imported].map(rowOf)).toMatchObject([{ state: "open" }, { state: "resolved", imported: true }]);
  for (const file of await shared(imported)) expect(file).toContain("Rebooted");
  await post(`/${imported}/ending`, { resolved: "off" });
  expect(rowOf(imported).state).toBe("open");
});
