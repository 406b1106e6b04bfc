// The fixtures were written by the release that introduced format 1. Add to them, and never rewrite them.
import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import ReactMarkdown from "react-markdown";
import remarkGfm from "remark-gfm";
import { expect, test, vi } from "vitest";
import { DAY } from "@/lib/base/durations";
import { openSqlite } from "@/lib/base/sqlite";
import { Failure } from "@/lib/i18n/failure";
import { mapTexts } from "@/lib/incidents/format/incident";
import { decodeUtf8File, fromJson, JSON_LIMITS } from "@/lib/incidents/json";
import { createShareLink, getActiveShareLink, getShareLinks } from "@/lib/incidents/links";
import { toMarkdown } from "@/lib/incidents/markdown";
import { bulletList, codeBlock, heading, paragraph, serialiseMarkdown } from "@/lib/incidents/markdown-nodes";
import { getIncident, listIncidents, saveIncident } from "@/lib/incidents/store";
import { getTeammateCopy } from "@/lib/incidents/teammate-copy";
import { storeFile } from "@/lib/store/store";
import { toHtml } from "@/server/incidents/document";
import { fingerprint, scratch } from "../../support/scratch";
import { contentOf, inOwnLanguage, teammateCopy } from "./copy";
import { FIXTURES, MARKUP } from "./support";

const fixture = (kind) => fs.readFileSync(path.join(FIXTURES, `${kind}.json`), "utf8");
const changed = (change) => JSON.stringify({ ...JSON.parse(fixture("hermit")), ...change });
const rendered = (markdown) =>
  renderToStaticMarkup(createElement(ReactMarkdown, { remarkPlugins: [remarkGfm] }, markdown));
const tagsIn = (html) => [...new Set(html.match(/(?<=<)[a-z]\w*/g))].sort();

test.each([
  ["hermit", "rm cache/a.bin cache/b.bin"],
  ["collie", "Open valve 3 for an hour?"],
])("a %s export of format 1 opens with nothing lost", (kind, text) => {
  const incident = fromJson(fixture(kind));
  expect(inOwnLanguage(incident)).toMatchObject(contentOf(JSON.parse(fixture(kind))));
  expect(toHtml(incident)).toContain(text);
  expect(toMarkdown(incident)).toContain(text);
});

test("a store of format 1 opens, with its notes, pins and links", () => {
  vi.stubEnv("HERMIT_CONSOLE_DIR", scratch());
  fs.copyFileSync(path.join(FIXTURES, "console.db"), path.join(process.env.HERMIT_CONSOLE_DIR, "console.db"));
  const { rows } = listIncidents(0);
  expect(rows).toMatchObject([{ kind: "collie" }, { kind: "hermit", title: "Silent after 14:03", openLinks: 1 }]);
  const { incident, sharing } = getIncident(rows[1].id);
  expect([inOwnLanguage(incident), sharing]).toMatchObject([
    contentOf(JSON.parse(fixture("hermit"))),
    { aliases: true },
  ]);
  const [link] = getShareLinks(rows[1].id);
  expect(toHtml(getTeammateCopy(getActiveShareLink(link.token, link.createdAt).incidentId))).toMatch(
    /Nobody restarted it.*Key evidence/s,
  );
  vi.unstubAllEnvs();
});

test("an incident of Collie is named in words", () => {
  expect(toMarkdown(fromJson(fixture("collie")))).toMatch(/^# Fault found · collie/);
});

test("a store that a newer release has migrated is refused, and left as it is", () => {
  vi.stubEnv("HERMIT_CONSOLE_DIR", scratch());
  fs.copyFileSync(path.join(FIXTURES, "console.db"), storeFile());
  openSqlite(storeFile()).exec("INSERT INTO __drizzle_migrations (hash, created_at) VALUES ('later', 9e12)").close();
  const before = fingerprint(process.env.HERMIT_CONSOLE_DIR);
  expect(() => saveIncident(fromJson(fixture("hermit")))).toThrow(/newer hermit-console/);
  expect(fingerprint(process.env.HERMIT_CONSOLE_DIR)).toEqual(before);
  vi.unstubAllEnvs();
});

test("a link lasts seven days unless told otherwise", () => {
  const id = saveIncident(fromJson(fixture("hermit")));
  const { token } = createShareLink(id, 0);
  expect(getActiveShareLink(token, 7 * DAY - 1)).toBeDefined();
  expect(getActiveShareLink(token, 7 * DAY)).toBeUndefined();
  for (const days of [0, 366, 1.5, Number.NaN]) expect(() => createShareLink(id, 0, days)).toThrow(/1 to 365/);
});

test("a file reads the same with a byte order mark and other line ends, and names any other encoding", () => {
  const text = `\ufeff\r\n${fixture("hermit").replaceAll("\n", "\r\n")}`;
  expect(fromJson(decodeUtf8File(Buffer.from(text)))).toEqual(fromJson(fixture("hermit")));
  expect(() => decodeUtf8File(Buffer.from(text, "utf16le"))).toThrow(/not UTF-8/);
  expect(() => decodeUtf8File(Buffer.from([0x7b, 0xb9, 0xa4]))).toThrow(/not UTF-8/);
});

test.each([
  ["empty", () => "", /not an incident/],
  ["HTML", () => "<!doctype html>", /not an incident/],
  ["other JSON", () => '{"a": 1}', /not an incident/],
  ["cut short", () => fixture("hermit").slice(0, 900), /not complete JSON/],
  ["newer", () => changed({ version: 3, evidence: null }), /format 3.*up to format 2/],
  ["in no zone", () => changed({ zone: "Mars/Olympus" }), /“zone”/],
  [
    "damaged within",
    () => fixture("hermit").replace('"outcome": "ran"', '"outcome": 1'),
    /evidence\.tasks\.0\..*outcome/,
  ],
  ["too deep", () => `{"a":${"[".repeat(100_000)}`, /nests more than 32/],
  ["too long", () => changed({ notes: "a".repeat(JSON_LIMITS.bytes) }), /too large/],
  ["too many values", () => changed({ pins: Array(JSON_LIMITS.values).fill(0) }), /too large/],
])("a file that is %s is refused by name", (_, text, message) => expect(() => fromJson(text())).toThrow(message));

test.each(["hermit", "collie"])("a %s incident with any one value changed is refused, or renders", (kind) => {
  const places = (value) =>
    Object.entries(value).flatMap(([key, item]) => [
      [value, key],
      ...(item && typeof item === "object" ? places(item) : []),
    ]);
  const value = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.constantFrom(null, "constructor", "\ud800", 8e15, -1, []));
  fc.assert(
    fc.property(fc.nat(), value, (place, replacement) => {
      const given = JSON.parse(fixture(kind));
      const all = places(given);
      const [owner, key] = all[place % all.length];
      owner[key] = replacement;
      try {
        const incident = fromJson(JSON.stringify(given));
        expect(toHtml(incident) + toMarkdown(incident)).toContain("</html>");
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
      }
    }),
  );
});

test.each(["hermit", "collie"])("markup in every text of a %s incident stays text", (kind) => {
  const json = fixture(kind).replaceAll('"href": ""', '"href": "javascript:alert(1)"');
  const incident = mapTexts(fromJson(json), (text) => `${text}"></style>${MARKUP}\n# [a](javascript:alert(3))`);
  const html = toHtml(incident);
  expect(tagsIn(html).filter((tag) => ["script", "img", "iframe", "form"].includes(tag))).toEqual([]);
  expect(html.match(/ (?:href|src)="(?!#|data:,")[^"]*/g)).toBeNull();
  expect(
    tagsIn(rendered(toMarkdown(incident))).filter((tag) => !/^(h[1-3]|p|ul|li|pre|code|strong)$/.test(tag)),
  ).toEqual([]);
});

test("no text breaks out of a fence, or becomes Markdown in a sentence", () => {
  const pieces = [
    "`",
    "```",
    "~~~",
    "\n",
    "\r",
    " ",
    "a",
    "*",
    "_",
    "#",
    "-",
    "1.",
    ">",
    "<b>",
    "[a](b)",
    "|",
    "\\",
    "www.a.b",
    "a@b.c",
    "=",
  ];
  const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((chosen) => chosen.join(""));
  fc.assert(
    fc.property(texts, (text) => {
      expect(rendered(serialiseMarkdown([codeBlock(text), paragraph("after")]))).toMatch(
        /^<pre><code[^<]*<\/code><\/pre>\n<p>after<\/p>$/,
      );
      const html = rendered(serialiseMarkdown([heading(1, text), paragraph(text), bulletList([text])]));
      expect(tagsIn(html).filter((tag) => !/^(h1|p|code|ul|li)$/.test(tag))).toEqual([]);
    }),
  );
});

test("the Markdown of a Collie incident has each fault, and the calls that printed nothing", () => {
  const incident = fromJson(fixture("collie"));
  const { verdict, findings, agents } = incident.evidence;
  findings.push({ ...verdict, text: "A second fault" });
  const call = { kind: "tool", id: "x", at: null, name: "close_valve", summary: "valve 9", status: "done" };
  agents
    .find(({ conversations }) => conversations.shown)
    .conversations.shown.items.push({ ...call, output: { text: "", cut: false } });
  expect(toMarkdown(incident)).toMatch(/A second fault.*close_valve · valve 9 · done/s);
});

test("messages are left out of a format 1 incident, whose sentences quote them", () => {
  const { evidence } = JSON.parse(fixture("hermit"));
  evidence.verdict = { ...evidence.verdict, headline: "It said: no.", detail: "It was asked “机密”." };
  evidence.quotes.push("机密");
  evidence.rewordings = [{ text: "It said: no.", withoutMessages: "It said: [left out]." }];
  const copy = teammateCopy(fromJson(changed({ evidence })), { withoutMessages: true });
  expect(inOwnLanguage(copy).evidence.verdict).toMatchObject({
    headline: "It said: [left out].",
    detail: "It was asked “[left out]”.",
  });
});

test("a task of format 1 keeps its standing memories, names no approver “user”, and can wait for its plan", () => {
  const file = path.join(FIXTURES, "../e5ffce0/incident_81d6badbc312.json");
  const old = JSON.parse(fs.readFileSync(file, "utf8"));
  const [{ exchange, background }] = old.evidence.tasks;
  Object.assign(exchange, { state: "open", stage: "blocked", reason: "awaiting_plan_confirmation", answer: null });
  background.context.packs.push({ artifactId: "artifact_1", at: 0, damage: null });
  background.context.items.push({ kind: "standing", id: "memory_1", text: "Flag walnuts", outcome: null, at: 0 });
  const incident = fromJson(JSON.stringify(old));
  expect([old, incident].map((one) => JSON.stringify(one).includes('"detail":"user"'))).toEqual([true, false]);
  expect(toHtml(incident)).toMatch(/always given.*Flag walnuts/s);
  expect(toMarkdown(incident)).toContain("waiting for its plan to be confirmed");
});
