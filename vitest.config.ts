import fs from "node:fs";
import { defineConfig } from "vitest/config";

const tests = fs
  .readdirSync(`${import.meta.dirname}/tests`, { recursive: true, encoding: "utf8" })
  .filter((name) => name.endsWith(".test.ts"))
  .map((name) => `tests/${name}`);

/** These start no program, but each takes several seconds to build its large homes or try its many cases. */
const HEAVY = [
  "diagnosis/attention",
  "incidents/capture",
  "incidents/format",
  "incidents/import",
  "incidents/overlay",
  "incidents/teammate-copy",
  "integrity/changes",
  "monitor/delivery",
  "monitor/keeper",
  "monitor/notices",
  "monitor/policy",
  "monitor/quotes",
  "redaction/fresh-batch",
  "redaction/redact",
  "search-index/clock-steps",
  "search-index/threads",
  "shapes/incidents",
  "shapes/runaway",
  "trace/ledger",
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
