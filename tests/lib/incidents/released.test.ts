// `fixtures/e5ffce0` was written by that release: its store, and the JSON file that it gave for each incident with a
// live link. Never rewrite them.
import fs from "node:fs";
import path from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { openSqlite } from "@/lib/base/sqlite";
import { LOCALES } from "@/lib/i18n/translator";
import { translateIncident } from "@/lib/incidents/in-language";
import { getActiveShareLink, getShareLinks } from "@/lib/incidents/links";
import { changeIncident, getIncident, listIncidents } from "@/lib/incidents/store";
import { getTeammateCopy } from "@/lib/incidents/teammate-copy";
import { readChatNames } from "@/lib/store/chat-names";
import { readDismissals } from "@/lib/store/dismissals";
import { getObservations } from "@/lib/store/observations";
import { firstWaitingNotice } from "@/lib/store/outbox";
import { openStore, storeFile } from "@/lib/store/store";
import { toHtml } from "@/server/incidents/document";
import { newHome } from "../../support/homes";
import { scratch } from "../../support/scratch";
import { consoleFor } from "./console";
import { contentOf, inOwnLanguage } from "./copy";

const FOLDER = path.join(import.meta.dirname, "../../fixtures/e5ffce0");
const HOME = { name: "prod", path: "/home/operator/.hermit" };
const IDS = {
  verdict: "incident_81d6badbc312",
  withoutMessages: "incident_d506af54834a",
  aliases: "incident_b9b110e9eda1",
  withoutOutput: "incident_c3289f847124",
  collie: "incident_d5458ef7332b",
};

const exported = (id) => fs.readFileSync(path.join(FOLDER, `${id}.json`), "utf8");

function readTables() {
  const client = openSqlite(storeFile());
  const names = client.prepare("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB '__*'").pluck();
  const tables = names.all().map((name) => [name, client.prepare(`SELECT * FROM ${name}`).all()]);
  client.close();
  return Object.fromEntries(tables);
}

beforeEach(() => {
  vi.stubEnv("HERMIT_CONSOLE_DIR", scratch());
  fs.copyFileSync(path.join(FOLDER, "console.db"), storeFile());
});
afterEach(() => vi.unstubAllEnvs());

test("the store of e5ffce0 keeps every row of every table", () => {
  const before = readTables();
  expect(Object.values(before).map((rows) => rows.length > 0)).toEqual(Array(10).fill(true));
  openStore();
  const parsed = ({ incidents, notified_items, ...tables }) => ({
    ...tables,
    // tests/monitor/upgrade.test.ts has what becomes of the items.
    notified_items: notified_items.map(({ items: _, ...row }) => row),
    incidents: incidents.map((row) => ({
      ...row,
      sharing: JSON.parse(row.sharing),
      document: JSON.parse(row.document),
    })),
  });
  expect(parsed(readTables())).toMatchObject(parsed(before));
  expect([...readChatNames().values()]).toEqual(["仓库"]);
  expect(readDismissals(HOME).size).toBe(1);
  expect(getObservations(HOME, "feishu").map(({ value }) => value)).toContain("killed");
  expect(JSON.parse(firstWaitingNotice(before.outbox[0].webhook).body).event).toBe("recovered");
  expect(listIncidents(0).rows.map(({ automatic }) => automatic)).toEqual([...Array(5).fill(false), true]);
  for (const { id, document } of before.incidents)
    expect(inOwnLanguage(getIncident(id).incident)).toMatchObject(contentOf(JSON.parse(document)));
});

test("what was dismissed with e5ffce0 stays dismissed", () => {
  const client = openSqlite(storeFile());
  client.exec("DELETE FROM dismissals");
  const insert = client.prepare("INSERT INTO dismissals VALUES (?, ?, ?)");
  insert.run(HOME.path, "service:feishu", "disk-full 41 1700");
  insert.run(HOME.path, "service:slack", "41 1700 slack-stderr.log 90");
  insert.run(HOME.path, "service:telegram", "killed 41 1700 task_1");
  client.close();
  expect([...readDismissals(HOME).keys()].sort()).toEqual([
    "service:feishu:disk-full",
    "service:slack:unexplained-error",
    "service:telegram",
  ]);
});

test.each(Object.entries(IDS))("a link of e5ffce0 shows what it showed: %s", (_, id) => {
  const [link] = getShareLinks(id);
  const copy = getTeammateCopy(getActiveShareLink(link.token, link.createdAt).incidentId);
  // A copy no longer has the steps that only its owner can take.
  const shown = contentOf(JSON.parse(exported(id), (name, value) => (/^(nextSteps|steps)$/.test(name) ? [] : value)));
  // Only the JSON file had the input of a call whose diff is shown.
  for (const call of shown.evidence.tasks?.flatMap(({ calls }) => calls) ?? []) if (call.change) call.input.text = "";
  expect(inOwnLanguage(copy)).toMatchObject(shown);
  expect(toHtml(copy)).toContain("</html>");
});

test("its incidents are listed as they are once they have been saved again, and keep their own sentences", () => {
  const before = listIncidents(0).rows;
  for (const { id } of before) changeIncident(id, () => ({}), "by the console");
  expect(listIncidents(0).rows).toMatchObject(before.map(({ problem: _, ...row }) => row));
  const { incident } = getIncident(IDS.verdict);
  const { headline } = JSON.parse(exported(IDS.verdict)).evidence.verdict;
  for (const locale of LOCALES) expect(translateIncident(incident, locale).evidence.verdict.headline).toBe(headline);
});

test("an automatic incident that nobody had touched gets today's defaults", () => {
  const { id } = listIncidents(0).rows.find(({ automatic }) => automatic);
  const given = (one) => JSON.stringify(getTeammateCopy(one)).match(/13800138000|kT7vQ2xLp9Wd4mRz|home\/operator/g);
  expect([given(id), new Set(given(IDS.verdict)).size]).toEqual([null, 3]);
});

test("its revoked link stays closed, and its mask holds for a new note", async () => {
  const [, revoked] = getShareLinks(IDS.verdict);
  expect(getActiveShareLink(revoked.token, revoked.createdAt)).toBeUndefined();
  await consoleFor(newHome()).post(`/${IDS.verdict}/notes`, { notes: "About QUILLON CAFÉ" });
  expect(getIncident(IDS.verdict).incident.notes).toMatch(/^About \[masked-\w+\]$/);
});

test.each(Object.entries(IDS))("an export of e5ffce0 is imported whole: %s", async (_, id) => {
  const imported = await consoleFor(newHome()).importFile(exported(id));
  const { incident } = getIncident(/incident_\w+/.exec(imported.headers.get("location"))[0]);
  expect(inOwnLanguage(incident)).toMatchObject(contentOf(JSON.parse(exported(id))));
});

test("a member who was named in several groups keeps every name, as a person", () => {
  const client = openSqlite(storeFile());
  client.exec(`INSERT INTO chat_names VALUES ('oc_1:ou_a', 'Mei'), ('oc_2:ou_a', '小梅'), ('oc_3:ou_a', 'Mei'),
    ('slack:C1:U1', 'Jun'), ('tg:-100:42', 'Bo'), ('tg:42', 'With Bo'), ('slack:C1', 'Shop')`);
  client.close();
  expect(Object.fromEntries(readChatNames())).toMatchObject({
    ...{ ou_a: "Mei / 小梅", U1: "Jun", 42: "Bo" },
    ...{ "tg:42": "With Bo", "slack:C1": "Shop" },
  });
  expect(readChatNames().size).toBe(6);
});
