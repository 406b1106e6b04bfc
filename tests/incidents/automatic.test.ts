import fs from "node:fs";
import path from "node:path";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { DAY, HOUR, MINUTE } from "@/lib/base/durations";
import { createTranslator } from "@/lib/i18n/translator";
import { keepAutomatically, keepIfRestarted } from "@/lib/incidents/automatic";
import { createLink } from "@/lib/incidents/links";
import { AUTOMATIC_LIMITS, changeIncident, getIncident, listIncidents, saveIncident } from "@/lib/incidents/store";
import { getTeammateCopy } from "@/lib/incidents/teammate-copy";
import { readEvidence } from "@/lib/queries/diagnosis/read-evidence";
import { newHome } from "../support/homes";
import { scratch } from "../support/scratch";
import { startStandIn } from "../support/stand-in";

// A process for each of these many incidents would only take longer. It has tests of its own.
vi.mock("@/lib/incidents/child-process", async () => ({
  captureInChild: (await import("@/lib/incidents/capture")).captureIncident,
}));

const { home } = newHome().start().kill();
const t = createTranslator("en", "UTC");
const keep = (code, later = 0, id = "item_service") =>
  keepAutomatically({ home, adapter: "feishu", now: Date.now() + later, t }, { id, code });
const ids = () => listIncidents(0).rows.map(({ id }) => id);

beforeEach(() => void vi.stubEnv("HERMIT_CONSOLE_DIR", scratch()));

test("a crash loop makes one incident, however long it lasts, and a later crash another", async () => {
  const first = await keep("crashed");
  for (const [code, later] of [
    ["killed", 8 * MINUTE],
    ["crashed", 16 * MINUTE],
    ["crash-loop", 3 * HOUR],
  ]) {
    expect(await keep(code, later)).toBe(first);
  }
  expect(ids()).toEqual([first]);
  expect(await keep("crashed", 4 * HOUR)).not.toBe(first);
});

test("items that open together share an incident, and a crash after a stop has its own", async () => {
  const together = await Promise.all([keep("stopped"), keep("job-overdue", 0, "item_job")]);
  expect(ids()).toEqual([...new Set(together)]);
  expect(together[0]).toBe(together[1]);
  expect(await keep("crashed", MINUTE)).not.toBe(together[0]);
});

test("automatic incidents are capped and pruned, but never one that a person has touched or shared", async () => {
  const kept = [];
  for (let n = 0; n < 4; n++) kept.push(await keep(`fault-${n}`));
  const [untouched, edited, linked, exported] = kept;
  changeIncident(edited, ({ incident }) => ({ incident: { ...incident, title: "Mine" } }));
  createLink(linked, 0);
  getTeammateCopy(exported);
  const byHand = saveIncident(getIncident(untouched).incident, home.path);
  const later = [];
  for (let n = 1; n < AUTOMATIC_LIMITS.count; n++) later.push(await keep(`later-${n}`));
  expect(getIncident(untouched).automatic).toBe(true);
  await keep("one-more");
  expect(() => getIncident(untouched)).toThrow(untouched);
  expect(getIncident(later[0]).automatic).toBe(true);
  await keep("much-later", (AUTOMATIC_LIMITS.days + 1) * DAY);
  expect(ids().filter((id) => !getIncident(id).automatic || later.includes(id))).toEqual([
    byHand,
    exported,
    linked,
    edited,
  ]);
});

test.each([
  ["kill", 1],
  ["stop", 0],
])("a %s and a restart between two readings keep %i incident, with the log that was emptied", async (end, count) => {
  const story = newHome();
  function read() {
    const scope = { home: story.home, adapter: "feishu", now: Date.now(), t };
    return keepIfRestarted(scope, readEvidence(scope));
  }
  const first = await startStandIn(story);
  story.log("LAST-WORDS password=Zq81kLm0");
  await read();
  await first[end]();
  const logs = path.join(story.path, "logs");
  for (const name of fs.readdirSync(logs)) if (name.endsWith(".out")) fs.truncateSync(path.join(logs, name));
  onTestFinished((await startStandIn(story)).kill);
  await read();
  await read();
  const kept = ids().map((id) => getIncident(id));
  expect(kept).toHaveLength(count);
  for (const { automatic, incident } of kept) {
    expect([automatic, incident.title]).toEqual([true, "Serve for feishu died and was restarted at once"]);
    const earlier = incident.evidence.logs.filter(({ file }) => file.endsWith("(before the restart)"));
    expect(JSON.stringify(earlier)).toContain("LAST-WORDS password=[masked-");
  }
});
