// Measures what a teammate gets with no option chosen. The batch is model-labelled, and every secret in it is invented.
// No rule was corrected against it. Once one is, it measures nothing: write another.
//
// A sample is a chat message, or `COMMAND ⇒ OUTPUT`. ⏎ is a line break. ¦ is dropped, and keeps scanners off the file.
import fs from "node:fs";
import { expect, test } from "vitest";
import { createTranslator } from "@/lib/i18n/translator";
import { captureIncident, readPerishable } from "@/lib/incidents/capture";
import { textsOf } from "@/lib/incidents/format/incident";
import { DEFAULT_SHARING } from "@/lib/incidents/sharing";
import { reduceIncident } from "@/lib/incidents/teammate-copy";
import { newHome } from "../support/homes";
import { MARKED, survivors } from "./marked";

const [, secrets, harmless] = fs
  .readFileSync(`${import.meta.dirname}/fresh-batch.txt`, "utf8")
  .split(/^=== \w+\r?\n/m)
  .map((part) => part.replaceAll("¦", "").trim().split(/\r?\n/))
  .map((samples) => samples.map((sample) => sample.replaceAll("⏎", "\n")));

const partsOf = (sample) => sample.replace(MARKED, "$1").split(/ ?⇒ ?/);

const story = newHome().start();
const scope = { home: story.home, adapter: story.adapter, now: story.now, t: createTranslator("en", "UTC") };
// Read while the home is empty, so that no sample learns from another.
const service = readPerishable(scope);

/** The text of the default copy of a task that holds the sample. */
async function share(sample) {
  const [first, output] = partsOf(sample);
  const task = story.ask(output === undefined ? first : "Go on");
  if (output !== undefined) task.run(first || "cat file", { stdout: output && `${output}\n` });
  task.answer("Done");
  const incident = await captureIncident(scope, [task.id], service);
  return textsOf(reduceIncident(incident, DEFAULT_SHARING).copy)
    .map(({ text }) => text)
    .join("\n");
}

test("at least 98% of the secrets are hidden", { timeout: 600_000 }, async () => {
  const left = [];
  const frame = await share("true ⇒");
  for (const sample of secrets) left.push(...survivors(sample, await share(sample), frame));
  const count = secrets.join().match(MARKED).length;
  console.info(`${count - left.length} of ${count} secrets are hidden. Left:`, left);
  expect(left.length / count).toBeLessThanOrEqual(0.02);
});

test("at least 90% of the harmless samples are unchanged", { timeout: 600_000 }, async () => {
  const changed = [];
  for (const sample of harmless) {
    const shown = await share(sample);
    if (!partsOf(sample).every((part) => shown.includes(part))) changed.push(sample);
  }
  console.info(`${harmless.length - changed.length} of ${harmless.length} are unchanged. Changed:`, changed);
  expect(changed.length / harmless.length).toBeLessThanOrEqual(0.1);
});
