import fs from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { HOUR, SECOND } from "@/lib/base/durations";
import { openSqlite } from "@/lib/base/sqlite";
import { createDaysAgoToTimestamp, LAST_REPLY_TIME } from "@/lib/demo/calendar";
import { buildDemo } from "@/lib/demo/demo";
import { ledgerFile } from "@/lib/hermit/homes";
import { createTranslator } from "@/lib/i18n/translator";
import { diagnoseHome } from "@/lib/queries/diagnosis/diagnose";
import { run } from "../../support/cli";
import { fingerprint, scratch } from "../../support/scratch";

const NOW = Date.parse("2026-03-12T15:20:00+08:00");
const folder = scratch();
const homes = buildDemo(folder, NOW, "Asia/Shanghai");

const diagnosisOf = (home, now = NOW) =>
  diagnoseHome({ home, adapter: "feishu", now, t: createTranslator("en", "Asia/Shanghai") });

test("each home has its own verdict, by the real process table", () => {
  const verdicts = homes.map((home) => [home.name, diagnosisOf(home).verdict.code]);
  expect(Object.fromEntries(verdicts)).toEqual({ prod: "killed", dev: "crash-loop", test: "stopped" });
});

test("prod replied at 14:03:22, and had been killed once before", () => {
  const { lastReply, findings } = diagnosisOf(homes[0]);
  expect(lastReply).toMatchObject({ at: expect.stringMatching(/^2026-03-12T06:03:22/), delivery: "confirmed" });
  expect(findings.map(({ code }) => code)).toContain("earlier-kill");
});

test("the week holds each kind of action", async () => {
  const { actions } = (await run(["actions", "--home", homes[0].path, "--json"])).json();
  const wanted = [
    { approval: "granted", outcome: "ran", effects: expect.arrayContaining(["deletes"]) },
    { approval: "none", outcome: "ran", command: expect.stringContaining("-delete") },
    { approval: "denied", outcome: "not-run" },
    { deniedByPolicy: true },
    { outcome: "unknown" },
    { exitCode: 1 },
    { tool: "write_file" },
  ];
  for (const action of wanted) expect(actions).toContainEqual(expect.objectContaining(action));
});

test("every home verifies", async () => {
  for (const { path } of homes) expect((await run(["verify", "--home", path, "--json"])).json().problems).toEqual([]);
});

test("the story is in one language, with the same ids in each", () => {
  const chinese = buildDemo(scratch(), NOW, "Asia/Shanghai", "zh-CN");
  const [en, zh] = [homes, chinese].map((built) =>
    built.flatMap((home) => {
      const ledger = openSqlite(ledgerFile(home), { readonly: true });
      const tasks = ledger.prepare("SELECT task_id, goal FROM tasks WHERE parent_task_id IS NULL").all();
      ledger.close();
      return tasks;
    }),
  );
  expect(zh.map(({ task_id }) => task_id)).toEqual(en.map(({ task_id }) => task_id));
  expect(en.filter(({ goal }) => /\p{sc=Han}/u.test(goal))).toEqual([]);
  expect(zh.filter(({ goal }) => !/\p{sc=Han}/u.test(goal))).toEqual([]);
});

test("a second build is the same", () => {
  // SQLite salts each WAL at random, and artifacts are dated by the real clock.
  const contents = () =>
    Object.entries(fingerprint(folder))
      .filter(([name]) => !name.includes("state.db"))
      .map(([name, print]) => `${name} ${print.split(" ")[0]}`);
  const first = { files: contents(), reply: diagnosisOf(homes[0]).lastReply };
  fs.rmSync(folder, { recursive: true });
  buildDemo(folder, NOW, "Asia/Shanghai");
  expect({ files: contents(), reply: diagnosisOf(homes[0]).lastReply }).toEqual(first);
});

test("the last reply is at the latest 14:03:22 that has passed, in any zone", () => {
  const zones = fc.constantFrom("UTC", "Asia/Shanghai", "America/New_York", "Australia/Lord_Howe", "Asia/Kathmandu");
  fc.assert(
    fc.property(fc.integer({ min: 1.7e12, max: 1.9e12 }), zones, (now, zone) => {
      const at = createDaysAgoToTimestamp(now, zone)(0, LAST_REPLY_TIME);
      expect(createTranslator("en", zone).time(at)).toBe("14:03:22");
      expect(now - at).toBeGreaterThanOrEqual(SECOND);
      expect(now - at).toBeLessThanOrEqual(25 * HOUR + SECOND);
    }),
  );
});
