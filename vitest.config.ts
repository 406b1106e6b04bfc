import fs from "node:fs";
import { defineConfig } from "vitest/config";

const tests = fs
  .readdirSync(`${import.meta.dirname}/tests`, { recursive: true, encoding: "utf8" })
  .filter((name) => name.endsWith(".test.ts"))
  .map((name) => `tests/${name}`);

/** These start no program, but each takes several seconds to build its large homes or try its many cases. */
const HEAVY = [
  "lib/diagnosis/attention",
  "lib/incidents/capture",
  "lib/incidents/format",
  "lib/incidents/import",
  "lib/incidents/overlay",
  "lib/incidents/teammate-copy",
  "lib/integrity/changes",
  "lib/monitor/delivery",
  "lib/monitor/keeper",
  "lib/monitor/notices",
  "lib/monitor/policy",
  "lib/monitor/quotes",
  "lib/redaction/fresh-batch",
  "lib/redaction/redact",
  "lib/search-index/clock-steps",
  "system/shapes/incidents",
  "system/shapes/runaway",
  "lib/queries/task/ledger",
].map((name) => `tests/${name}.test.ts`);

const startsProgram = (file: string): boolean =>
  /support\/cli/.test(fs.readFileSync(`${import.meta.dirname}/${file}`, "utf8"));

const slow = [...HEAVY, ...tests.filter(startsProgram)];

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    globalSetup: ["tests/support/build.ts"],
    setupFiles: ["tests/support/setup.ts"],
    // Vitest would leave one core idle, and these tests often wait for a process or a disk.
    maxWorkers: "100%",
    testTimeout: 90_000,
    hookTimeout: 90_000,
    projects: [
      { extends: true, test: { name: "quick", include: tests.filter((file) => !slow.includes(file)) } },
      { extends: true, test: { name: "slow", include: slow } },
    ],
  },
});
