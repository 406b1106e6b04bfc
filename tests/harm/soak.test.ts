import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";

test.runIf(process.platform === "linux")(
  "a short soak harms neither a live writer nor the server",
  { timeout: 300_000 },
  () => {
    const soak = spawnSync(process.execPath, ["scripts/bench.js", "soak", "--seconds", "20"], { encoding: "utf8" });
    expect(soak.status, soak.stdout + soak.stderr).toBe(0);
    expect(soak.stdout).toMatch(/[1-9]\d* requests beside [1-9]\d* tasks, [1-9]\d* kills/);
  },
);
