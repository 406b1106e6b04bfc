import crypto from "node:crypto";
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { TITLE_AND_NOTES_LIMITS } from "@/lib/incidents/edits";
import { parseImportedIncident } from "@/lib/incidents/import";
import { getIncident, listIncidents } from "@/lib/incidents/store";
import { consoleFor } from "./console";
import { FIXTURES, leakyHome } from "./support";

const EXPORT = JSON.parse(fs.readFileSync(path.join(FIXTURES, "hermit.json"), "utf8"));
const { post, keep, shared, importFile } = consoleFor(leakyHome().home);

const imported = async (json) => /incident_\w+/.exec((await importFile(json)).headers.get("location"))[0];
const flood = (length) => "password=".repeat(length / 9);
/** 13 MB in all, in texts that are each within the limit. */
const spread = (unit) => ({
  evidence: {
    ...EXPORT.evidence,
    chats: Array.from({ length: 650 }, (_, n) => n + unit.repeat(20_000 / unit.length)),
  },
});

test.each([
  ["notes of 1 MB", { notes: flood(1e6) }, "words"],
  ["notes of 14 MB", { notes: flood(14e6) }, "words"],
  ["notes of placeholders", { notes: "[masked]".repeat(1e6) }, "words"],
  ["a long title", { title: flood(900) }, "words"],
  ["a long text in the evidence", { evidence: { ...EXPORT.evidence, home: flood(1e6) } }, "longText"],
  ["passwords in many texts", spread("password="), "unmasked"],
  ["keys in many texts", spread("API_KEY: x1 "), "unmasked"],
])("an import with %s is refused before it is redacted", async (_, change, code) => {
  const json = JSON.stringify({ ...EXPORT, ...change });
  expect(() => parseImportedIncident(Buffer.from(json))).toThrow(
    expect.objectContaining({ key: `incidents.error.${code}` }),
  );
  const before = listIncidents(0).rows.length;
  expect([(await importFile(json)).status, listIncidents(0).rows.length]).toEqual([413, before]);
});

test("a sentence of many short pieces is held to the limit of a text, and is cut in the list", async () => {
  const own = JSON.parse((await shared(await keep()))[3]);
  function withTitle(pieces) {
    const title = { words: { "zh-CN": Array(pieces).fill("word ".repeat(200)) } };
    const problem = { title, isVerdict: true, severity: "down", adapter: null, since: 0, mayBeShorter: false };
    const evidence = { ...own.evidence, problem: { ...problem, affected: [], affectedCount: 0, requests: 0 } };
    return JSON.stringify({ ...own, evidence });
  }
  expect((await importFile(withTitle(5000))).status).toBe(413);
  const id = await imported(withTitle(20));
  expect(listIncidents(0).rows.find((row) => row.id === id).problem).toMatch(/^[word ]{250,299}…$/);
});

test("the same file imported twice is one incident, marked as an import", async () => {
  const json = JSON.stringify({ ...EXPORT, title: "Sent twice" });
  const ids = [...(await Promise.all([imported(json), imported(json)])), await imported(`\ufeff${json}\n`)];
  expect(listIncidents(0).rows.filter(({ title }) => title === "Sent twice")).toMatchObject([
    { id: ids[0], imported: true },
  ]);
  expect(new Set(ids).size).toBe(1);
});

test("masked passwords do not count against an import", () => {
  const json = JSON.stringify({ ...EXPORT, ...spread("password=[masked-0123abcd] ") });
  expect(parseImportedIncident(Buffer.from(json)).evidence.chats).toHaveLength(650);
});

test("notes that only masks and aliases have taken past the limit are imported", async () => {
  const notes = `${"a ".repeat(TITLE_AND_NOTES_LIMITS.notes / 2 - 10)}[masked-0123abcd] phone-0123ab [masked-0123abcd]`;
  expect(getIncident(await imported(JSON.stringify({ ...EXPORT, notes }))).incident.notes).toBe(notes);
});

test("a note takes no more hashing on an import than on an incident of this console", async () => {
  const masked = [...EXPORT.masked, { placeholder: "[masked-0123abcd]", kind: "custom" }];
  const ids = [await keep(), await imported(JSON.stringify({ ...EXPORT, masked }))];
  const hashing = vi.spyOn(crypto, "createHmac");
  syncBuiltinESMExports();
  const counts = [];
  for (const id of ids) {
    hashing.mockClear();
    await post(`/${id}/notes`, { notes: `${"It was restarted. ".repeat(55)}password=Zq81c0ffee42d7` });
    counts.push(hashing.mock.calls.length);
  }
  hashing.mockRestore();
  syncBuiltinESMExports();
  expect(counts[1]).toBeGreaterThan(0);
  expect(counts[1]).toBeLessThanOrEqual(counts[0]);
});

test("the masks of this console's own file hold for notes on its import", async () => {
  const id = await keep();
  await post(`/${id}/masks`, { text: "greenhouse" });
  const again = await imported((await shared(id))[3]);
  await post(`/${again}/notes`, { notes: "Two GREENHOUSES" });
  expect(getIncident(again).incident.notes).toMatch(/^Two \[masked-\w+\]S$/);
});
