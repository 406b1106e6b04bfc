import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { SECOND } from "@/lib/base/durations";
import { toMarkdown } from "@/lib/incidents/markdown";
import { getIncident, listIncidents } from "@/lib/incidents/store";
import { getTeammateCopy } from "@/lib/incidents/teammate-copy";
import { start } from "../../support/cli";
import { programClock } from "../../support/clock";
import { newHome } from "../../support/homes";
import { scratch } from "../../support/scratch";
import { startStandIn } from "../../support/stand-in";
import { receiver } from "../monitor/support";

const clock = programClock();

function watch(home, folder, ...args) {
  const watcher = start(["watch", "--home", home.path, ...args], { HERMIT_CONSOLE_DIR: folder, ...clock.env });
  onTestFinished(() => watcher.stop());
  return (text) => vi.waitFor(() => expect(watcher.output.stdout).toMatch(text), 60 * SECOND);
}

test("a kill is kept with its log, and resolved by the restart, unless that is switched off", async () => {
  const [home, hook, elsewhere] = [newHome(), await receiver(), scratch()];
  const first = await startStandIn(home);
  home.log("LAST-WORDS of the first run");
  const watchers = [
    watch(home, process.env.HERMIT_CONSOLE_DIR, "--webhook", hook.url),
    watch(home, elsewhere, "--no-auto-incidents"),
  ];
  await Promise.all(watchers.map((prints) => prints("No fault found")));

  await first.kill();
  await Promise.all(watchers.map((prints) => prints("Killed")));
  const logs = path.join(home.path, "logs");
  const logFiles = fs.readdirSync(logs).flatMap((name) => (name.endsWith(".out") ? path.join(logs, name) : []));
  for (const file of logFiles) fs.truncateSync(file);
  const second = await startStandIn(home);
  onTestFinished(second.kill);
  await Promise.all(watchers.map((prints) => prints(/Killed.*No fault found/s)));
  await vi.waitFor(() => expect(listIncidents(0).rows).not.toEqual([]), 60 * SECOND);
  await vi.waitFor(() => expect(clock.advance(SECOND) ?? hook.bodies).not.toEqual([]), 60 * SECOND);

  expect(logFiles.map((file) => fs.readFileSync(file, "utf8")).join()).not.toContain("LAST-WORDS");
  const { rows } = listIncidents(0);
  expect(rows).toMatchObject([{ code: "killed", automatic: true }]);
  expect(JSON.stringify(getIncident(rows[0].id).incident.evidence.logs)).toContain("LAST-WORDS of the first run");
  expect(hook.bodies[0]).toMatchObject({
    kind: "restarted",
    text: expect.stringContaining(`/incidents/${rows[0].id}`),
  });
  await vi.waitFor(() => expect(clock.advance(SECOND) ?? listIncidents(0).rows[0].state).toBe("resolved"), 60 * SECOND);
  expect(listIncidents(0).rows).toMatchObject([{ automatic: true, until: expect.any(Number) }]);
  const markdown = toMarkdown(getTeammateCopy(rows[0].id), "en");
  const sections = ["Summary", "Impact", "Chronology", "Cause and fix", "Environment", "Evidence"];
  expect(markdown.match(/(?<=^## ).*/gm)).toEqual(sections);
  expect(markdown).toMatch(/\*\*Resolved.\*\* It lasted .*problem began.*running again.*Python version.*LAST-WORDS/s);

  vi.stubEnv("HERMIT_CONSOLE_DIR", elsewhere);
  expect(listIncidents(0).rows).toEqual([]);
  vi.unstubAllEnvs();
});
