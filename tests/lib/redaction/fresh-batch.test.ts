// Measures what a teammate gets with no option chosen. The batch is model-labelled, and every secret in it is invented.
// No rule was corrected against it. Once one is, it measures nothing: write another.
//
// A sample is a chat message, or `COMMAND ⇒ OUTPUT`. ⏎ is a line break. ¦ is dropped, and keeps scanners off the file.
import fs from "node:fs";
import { expect, test } from "vitest";
import { createTranslator } from "@/lib/i18n/translator";
import { captureIncident, MAX_TASKS_PER_INCIDENT, readVolatileEvidence } from "@/lib/incidents/capture";
import { listTexts } from "@/lib/incidents/format/incident";
import { DEFAULT_SHARING } from "@/lib/incidents/sharing";
import { buildSharedCopy } from "@/lib/incidents/teammate-copy";
import { newHome } from "../../support/homes";
import { MARKED, survivors } from "./marked";

const [, secrets, harmless] = fs
  .readFileSync(`${import.meta.dirname}/fresh-batch.txt`, "utf8")
  .split(/^=== \w+\r?\n/m)
  .map((part) => part.replaceAll("¦", "").trim().split(/\r?\n/))
  .map((samples) => samples.map((sample) => sample.replaceAll("⏎", "\n")));

const partsOf = (sample) => sample.replace(MARKED, "$1").split(/ ?⇒ ?/);

/** For each sample, the text of a task that holds it, from a default copy of many such tasks. */
async function share(samples) {
  const story = newHome().start();
  const scope = { home: story.home, adapter: story.adapter, now: story.now, t: createTranslator("en", "UTC") };
  const service = readVolatileEvidence(scope);
  const ids = samples.map(partsOf).map(([first, output]) => {
    const task = story.ask(output === undefined ? first : "Go on");
    if (output !== undefined) task.run(first || "cat file", { stdout: output && `${output}\n` });
    task.answer("Done");
    return task.id;
  });
  const shown = new Map();
  for (let at = 0; at < ids.length; at += MAX_TASKS_PER_INCIDENT) {
    const incident = await captureIncident(scope, ids.slice(at, at + MAX_TASKS_PER_INCIDENT), service);
    const { copy } = buildSharedCopy(incident, DEFAULT_SHARING);
    for (const task of copy.evidence.tasks) {
      const texts = listTexts({ ...copy, evidence: { ...copy.evidence, tasks: [task] } });
      shown.set(task.exchange.taskId, texts.map(({ text }) => text).join("\n"));
    }
  }
  return ids.map((id) => shown.get(id));
}

test("at least 98% of the secrets are hidden", async () => {
  const [frame, ...shown] = await share(["true ⇒", ...secrets]);
  const left = secrets.flatMap((sample, at) => survivors(sample, shown[at], frame));
  const count = secrets.join().match(MARKED).length;
  console.info(`${count - left.length} of ${count} secrets are hidden. Left:`, left);
  expect(left.length / count).toBeLessThanOrEqual(0.02);
});

test("at least 90% of the harmless samples are unchanged", async () => {
  const shown = await share(harmless);
  const changed = harmless.filter((sample, at) => !partsOf(sample).every((part) => shown[at].includes(part)));
  console.info(`${harmless.length - changed.length} of ${harmless.length} are unchanged. Changed:`, changed);
  expect(changed.length / harmless.length).toBeLessThanOrEqual(0.1);
});
