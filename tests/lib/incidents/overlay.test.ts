// The evidence is frozen. Notes, pins and choices lie over it, and only a mask changes it.
import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { LOCALES } from "@/lib/i18n/translator";
import { redactIncident } from "@/lib/incidents/freeze";
import { fromJson } from "@/lib/incidents/json";
import { maskText, withoutFingerprints } from "@/lib/incidents/masks";
import { getIncident, saveIncident } from "@/lib/incidents/store";
import { newHome } from "../../support/homes";
import { consoleFor } from "./console";
import { FIXTURES, noise } from "./support";

const PASSWORD = `Zq${noise("overlay", 12)}`;
const UNLABELLED = "kT7vQ2xLp9Wd4mRz";

const home = newHome().start();
const earlier = home.ask("Roll back the deploy of Quillon Café").run(`login ${PASSWORD}`).answer("Rolled back");
home.log("a line that the console does not know", "and another");
const latest = home
  .ask("Please deploy 订单表 for Quillon Café, whispered request")
  .run("./deploy.sh 订单表", {
    stdout: `PRINTED-OUTPUT\npassword=${PASSWORD}\nsession ${UNLABELLED}\ncall 13800138000`,
  })
  .fail("[API Error] Error code: 401 - {'type': 'authentication_error', 'message': 'invalid x-api-key'}");
home.kill();
const { post, get, keep, shared } = consoleFor(home);

const AS_JSON = { accept: "application/json" };
const write = async (id, fields) => (await post(`/${id}/notes`, fields, AS_JSON)).json();
const evidenceOf = (id) => getIncident(id).incident.evidence;
const plain = (text) => text.replace(/\[masked-\w+\]/g, "#");

describe("a note", () => {
  test.each([
    "Problem with the API key: authentication_error",
    "API key: rotated",
    "ticket: https://tracker.example/browse/OPS-1234",
  ])("%j is saved as it was typed, and changes no evidence", async (notes) => {
    const id = await keep();
    const before = evidenceOf(id);
    expect(JSON.stringify(before)).toContain("authentication_error");
    expect(await write(id, { notes })).toMatchObject({ notes });
    expect(evidenceOf(id)).toEqual(before);
  });

  test("that calls a part of the evidence a secret is masked alone, on import too", async () => {
    const id = await keep();
    const before = evidenceOf(id);
    expect(plain((await write(id, { notes: `token=${UNLABELLED}` })).notes)).toBe("token=#");
    expect(evidenceOf(id)).toEqual(before);
    const exported = { ...withoutFingerprints(getIncident(id).incident), notes: `token=${UNLABELLED}` };
    const imported = await redactIncident(exported);
    expect([plain(imported.notes), imported.evidence]).toEqual(["token=#", before]);
  });

  test("is never cut as message text", async () => {
    const id = await keep();
    const notes = "She wrote “Please deploy 订单表 for Quillon Café, whispered request”";
    await write(id, { notes });
    await post(`/${id}/sharing`, { withoutMessages: "on" });
    const copy = JSON.parse((await shared(id))[3]);
    expect(copy.notes).toBe(notes);
    expect(JSON.stringify(copy.evidence)).not.toContain("whispered");
  });
});

describe("a mask", () => {
  const typed = `config/Deploy, 看订单表吧, ｄｅｐｌｏｙed by quillon\n cafe\u0301 with x${PASSWORD}x`;

  test("holds for later titles and notes, in any script and inside longer words", async () => {
    const id = await keep();
    for (const text of ["deploy", "订单表", "Quillon Café"]) await post(`/${id}/masks`, { text });
    const { title, notes } = await write(id, { title: "redeploy 订单表", notes: typed });
    expect([plain(title), plain(notes)]).toEqual(["re# #", "config/#, 看#吧, #ed by # with x#x"]);
    expect((await shared(id)).join()).not.toMatch(/deploy|订单表|quillon|fingerprints/i);
  });

  test("of an incident that an earlier release stored holds too", async () => {
    const masked = ["deploy", "订单表"].reduce(maskText, getIncident(await keep()).incident);
    const id = saveIncident(withoutFingerprints(masked), home.path);
    const { notes } = await write(id, { notes: `config/Deploy 看订单表吧 (${PASSWORD})` });
    expect(plain(notes)).toBe("config/# 看#吧 (#)");
    expect((await (await post(`/${id}/tasks`, { task: earlier.id })).json()).error.code).toMatch(/olderMasks/);
  });

  test("says first how many places it will change", async () => {
    const id = await keep();
    const before = JSON.stringify(getIncident(id).incident);
    const { places } = await (await post(`/${id}/mask-count`, { text: "订单表" })).json();
    expect(JSON.stringify(getIncident(id).incident)).toBe(before);
    expect(places).toBe(before.match(/订单表/g).length);
  });

  test("leaves the verdict's code alone", async () => {
    const id = await keep();
    await post(`/${id}/masks`, { text: "killed" });
    expect(evidenceOf(id).verdict.code).toBe("killed");
  });
});

describe("a stale form", () => {
  test("that pins changes no notes", async () => {
    const id = await keep();
    await write(id, { notes: "newer" });
    await post(`/${id}/notes`, { pin: "verdict", title: "", notes: "older" });
    expect(getIncident(id).incident).toMatchObject({ notes: "newer", pins: ["verdict"] });
  });

  test("saves nothing over a newer title or notes, and says which are in conflict", async () => {
    const id = await keep();
    await write(id, { title: "Newer", notes: "first\nnewer" });
    const stale = { titleWas: "", notesWas: "first\r\ndropped" };
    expect(await write(id, { ...stale, title: "", notes: "first\r\ndropped" })).toEqual({
      title: "Newer",
      notes: "first\nnewer",
      conflicts: [],
    });
    expect(await write(id, { ...stale, title: "Older", notes: "first\r\ndropped\r\nmine" })).toEqual({
      title: "Newer",
      notes: "first\nnewer",
      conflicts: ["title", "notes"],
    });
    const withoutScript = await post(`/${id}/notes`, { ...stale, notes: "typed with no script" });
    expect([withoutScript.status, await withoutScript.text()]).toEqual([
      409,
      expect.stringContaining("typed with no script"),
    ]);
    expect(getIncident(id).incident.notes).toBe("first\nnewer");
  });

  test("that ticks aliases leaves the messages out", async () => {
    const id = await keep();
    await post(`/${id}/sharing`, { withoutMessages: "on" });
    await post(`/${id}/sharing`, [
      ["aliases", "off"],
      ["aliases", "on"],
    ]);
    expect((await shared(id)).join()).not.toMatch(/whispered|13800138000/);
    await post(`/${id}/sharing`, { withoutMessages: "off" });
    expect(getIncident(id).sharing).toMatchObject({ withoutMessages: false, withoutOutput: false, aliases: true });
  });
});

test("a double click makes one incident, link and mask, and deletes once", async () => {
  const twice = (act) => Promise.all([act(), act()]);
  const [id, again] = await twice(() => keep({ once: "a" }));
  expect([again, await keep({ once: "b" })].map((other) => other === id)).toEqual([true, false]);
  await twice(() => post(`/${id}/links`, { once: "c" }));
  const answers = await twice(() => post(`/${id}/masks`, { text: "deploy" }));
  const { links, masked } = await get(`/${id}/share`);
  expect([links.length, masked.filter(({ kind }) => kind === "custom").length]).toEqual([1, 1]);
  answers.push(...(await twice(() => post(`/${id}/delete`, { once: "d" }))));
  expect(answers.map(({ status }) => status)).toEqual([303, 303, 303, 303]);
});

test("a teammate is told where lines were left out, a pinned one included", async () => {
  const id = await keep();
  const { logs } = evidenceOf(id);
  const log = logs.findIndex(({ lines }) => lines.some(({ text }) => text === "and another"));
  const anchor = `log-${log + 1}-at-${logs[log].lines.find(({ text }) => text === "and another").offset}`;
  await post(`/${id}/notes`, { pin: anchor });
  await post(`/${id}/sharing`, { withoutOutput: "on" });
  const [page, , markdown] = await shared(id);
  expect(page).toMatch(new RegExp(`Key evidence.*href="#${anchor}"[^>]*>\\[1 line left out\\].* id="${anchor}"`, "s"));
  expect(markdown).toMatch(/Key evidence\n\n- Log: \\\[1 line left out/);
  expect(page + markdown).not.toMatch(/and another|does not know/);
});

test("a task that is added later comes under the masks, and moves nothing", async () => {
  const id = await keep({ task: (await get(`/${await keep()}`)).incident.evidence.tasks[0].exchange.taskId });
  await post(`/${id}/masks`, { text: "quillon café" });
  const before = evidenceOf(id);
  expect((await get(`/${id}`)).otherTasks).toEqual([{ id: earlier.id, title: expect.stringMatching(/^Roll back/) }]);
  for (const task of [earlier.id.toUpperCase(), earlier.id]) {
    expect((await post(`/${id}/tasks`, { task })).headers.get("location")).toMatch(/#task-2$/);
  }
  const { tasks, addedTasks, ...rest } = evidenceOf(id);
  expect({ ...rest, tasks: tasks.slice(0, 1), addedTasks: [] }).toEqual({
    ...before,
    chats: rest.chats,
    chatNames: rest.chatNames,
  });
  expect([tasks.length, plain(tasks[1].exchange.request.text)]).toEqual([2, "Roll back the deploy of #"]);
  for (const file of await shared(id)) expect(file).not.toContain(PASSWORD);
  expect((await shared(id))[0]).toContain("This task was added after the capture");
  for (const task of ["task_none", " "]) expect((await post(`/${id}/tasks`, { task })).status).toBe(404);
  const imported = saveIncident(fromJson(fs.readFileSync(path.join(FIXTURES, "hermit.json"), "utf8")));
  expect((await post(`/${imported}/tasks`, { task: earlier.id })).status).toBe(400);
});

test("a password that was typed in the notes is masked once a task that names it is added", async () => {
  const id = await keep({ task: earlier.id });
  await write(id, { title: `About ${PASSWORD}`, notes: `She logged in with ${PASSWORD} again` });
  await post(`/${id}/tasks`, { task: latest.id });
  const { incident } = getIncident(id);
  expect([plain(incident.title), plain(incident.notes)]).toEqual(["About #", "She logged in with # again"]);
  expect(JSON.stringify(incident)).not.toContain(PASSWORD);
});

test("in any order, and from stale forms, only masks change the evidence and nothing hidden comes back, in either language", async () => {
  const MASKS = ["deploy", "订单表", "Quillon Café"];
  const HIDDEN = { withoutMessages: "whispered", withoutOutput: "PRINTED-OUTPUT", aliases: "13800138000" };
  const CHOICES = Object.keys(HIDDEN);
  const pieces = [
    ...MASKS,
    "config/DEPLOY",
    "看订单表吧",
    PASSWORD,
    "password: authentication_error",
    "token=killed",
    "\n",
  ];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 4 }).map((chosen) => chosen.join(" "));
  const step = fc.oneof(
    fc.record({ type: fc.constant("write"), tab: fc.nat(), field: fc.constantFrom("title", "notes"), text }),
    fc.record({
      type: fc.constantFrom("pin", "unpin"),
      tab: fc.nat(),
      row: fc.constantFrom("verdict", "task-1", "task-1-call-1"),
    }),
    fc.record({ type: fc.constant("mask"), text: fc.constantFrom(...MASKS) }),
    fc.record({ type: fc.constant("choose"), name: fc.constantFrom(...CHOICES), on: fc.boolean() }),
  );
  const captured = getIncident(await keep()).incident;
  const property = fc.asyncProperty(fc.array(step, { minLength: 4, maxLength: 12 }), async (steps) => {
    const id = saveIncident(captured);
    const [tabs, masks, chosen] = [[captured], [], {}];
    for (const { type, tab, field, text, row, name, on } of steps) {
      const before = getIncident(id).incident;
      const { title, notes } = tabs[(tab ?? 0) % tabs.length];
      const form = { title, notes, titleWas: title, notesWas: notes };
      if (type === "write") await post(`/${id}/notes`, { ...form, [field]: `${form[field]} ${text}`.slice(-200) });
      else if (type === "mask") await post(`/${id}/masks`, { text }).then(() => masks.push(text));
      else if (type === "choose") await post(`/${id}/sharing`, { [name]: on ? "on" : "off" });
      else await post(`/${id}/notes`, { ...form, [type]: row });
      if (type === "choose") chosen[name] = on;

      const { incident, sharing } = getIncident(id);
      expect(incident.evidence).toEqual((type === "mask" ? maskText(before, text) : before).evidence);
      expect(sharing).toMatchObject(chosen);
      for (const other of ["title", "notes"].filter((one) => type !== "mask" && one !== field)) {
        expect(incident[other]).toBe(before[other]);
      }
      const stored = JSON.stringify(incident).toLowerCase();
      expect([PASSWORD, ...masks].filter((one) => stored.includes(one.toLowerCase()))).toEqual([]);
      tabs.push(incident);
    }
    const hidden = [PASSWORD, ...masks, ...CHOICES.filter((name) => chosen[name]).map((name) => HIDDEN[name])];
    for (const locale of LOCALES) {
      const files = await shared(id, locale);
      expect(files[0]).toContain(`<html lang="${locale}"`);
      expect(hidden.filter((one) => files.join().toLowerCase().includes(one.toLowerCase()))).toEqual([]);
    }
  });
  await fc.assert(property, { numRuns: 25 });
});
