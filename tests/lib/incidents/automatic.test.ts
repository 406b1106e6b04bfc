import { beforeEach, expect, test, vi } from "vitest";
import { DAY, HOUR, MINUTE } from "@/lib/base/durations";
import { createTranslator } from "@/lib/i18n/translator";
import { captureIncidentForNewFaults } from "@/lib/incidents/automatic";
import { readVolatileEvidence } from "@/lib/incidents/capture";
import { createShareLink } from "@/lib/incidents/links";
import {
  AUTOMATIC_INCIDENT_RETENTION,
  changeIncident,
  getIncident,
  listIncidents,
  saveIncident,
} from "@/lib/incidents/store";
import { newHome } from "../../support/homes";
import { scratch } from "../../support/scratch";
import { consoleFor } from "./console";

// A process for each of these many incidents would only take longer. It has tests of its own.
vi.mock("@/lib/incidents/child-process", async () => ({
  captureIncidentInChildProcess: (await import("@/lib/incidents/capture")).captureIncident,
}));

const { home } = newHome().start().kill();
const t = createTranslator("en", "UTC");
function keep(name, later = 0) {
  const scope = { home, adapter: "feishu", now: Date.now() + later, t };
  const faults = [{ name, isEnd: false, since: scope.now }];
  return captureIncidentForNewFaults(scope, { faults, alongside: [], read: () => readVolatileEvidence(scope) });
}
const ids = () => listIncidents(0).rows.map(({ id }) => id);

beforeEach(() => void vi.stubEnv("HERMIT_CONSOLE_DIR", scratch()));

test("a fault that returns within ten minutes keeps its first incident, and a later one has its own", async () => {
  const first = await keep("lost");
  for (const later of [8 * MINUTE, 16 * MINUTE]) expect(await keep("lost", later)).toBeNull();
  expect([await keep("lost", HOUR), first]).toEqual(ids());
});

test("automatic incidents are capped and pruned, but never one that a person has touched or shared", async () => {
  const kept = [];
  for (let n = 0; n < 4; n++) kept.push(await keep(`fault-${n}`));
  const [untouched, edited, linked, exported] = kept;
  changeIncident(edited, ({ incident }) => ({ incident: { ...incident, title: "Mine" } }));
  createShareLink(linked, 0);
  const { open } = consoleFor({ home });
  await open(`/${exported}/export`);
  for (const page of ["", "/share", "/preview"]) expect((await open(`/${untouched}${page}`)).status).toBe(200);
  const byHand = saveIncident(getIncident(untouched).incident, home.path);
  const later = [];
  for (let n = 1; n < AUTOMATIC_INCIDENT_RETENTION.count; n++) later.push(await keep(`later-${n}`));
  expect(getIncident(untouched).automatic).toBe(true);
  await keep("one-more");
  expect(() => getIncident(untouched)).toThrow(untouched);
  expect(getIncident(later[0]).automatic).toBe(true);
  await keep("much-later", (AUTOMATIC_INCIDENT_RETENTION.days + 1) * DAY);
  expect(ids().filter((id) => !getIncident(id).automatic || later.includes(id))).toEqual([
    byHand,
    exported,
    linked,
    edited,
  ]);
});
