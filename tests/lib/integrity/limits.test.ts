import fs from "node:fs";
import { expect, test } from "vitest";
import { ledgerFile } from "@/lib/hermit/homes";
import { MAX_REPORTED_FAULTS } from "@/lib/integrity/tally";
import { PAGE_LOAD_CHECK_LIMITS } from "@/lib/integrity/task";
import { newHome } from "../../support/homes";
import { artifactOf, codes, ofHome, ofTask, story } from "./support";

test("a huge task is left to the full check, which lists a bounded number of problems and counts the rest", async () => {
  const home = newHome().start();
  const task = home
    .ask("Poll for a long time")
    .event("tool.progressed", {}, PAGE_LOAD_CHECK_LIMITS.events)
    .answer("Done");
  home.tamper("update events set payload_json = '1' where event_type = 'tool.progressed'").stop();
  expect(ofTask(home, task)).toMatchObject({ state: "deferred", checked: [], fullCheck: `/integrity?task=${task.id}` });
  const { problems, omitted } = await ofHome(home, task);
  expect([problems.length, omitted]).toEqual([
    MAX_REPORTED_FAULTS,
    PAGE_LOAD_CHECK_LIMITS.events - MAX_REPORTED_FAULTS,
  ]);
});

test("a huge file is left to the full check, and the task is not called intact meanwhile", async () => {
  const { home, task } = story();
  fs.truncateSync(artifactOf(home, task, "tool_output").file, PAGE_LOAD_CHECK_LIMITS.fileBytes + 1);
  const result = ofTask(home, task);
  expect(result).toMatchObject({ state: "partial", problems: [], fullCheck: `/integrity?task=${task.id}` });
  expect(result.unchecked.join()).toContain("1 stored file, too much to check");
  expect(codes(await ofHome(home, task))).toEqual(["artifact-altered"]);
});

test("in a large ledger a task's artifacts are found by id, and the result says so", () => {
  const { home, task } = story();
  home.tamper("update artifacts set rowid = rowid + ?", PAGE_LOAD_CHECK_LIMITS.scannedArtifacts).close();
  fs.rmSync(artifactOf(home, task, "tool_output").file);
  const result = ofTask(home, task);
  expect(codes(result)).toEqual(["artifact-missing"]);
  expect(result.unchecked.at(-1)).toContain("none of the task’s tool calls or receipts name");
});

test("a home of many jobs has every event and artifact checked once", async () => {
  const home = newHome().start();
  home.batch(() => {
    for (let n = 0; n < 6; n++)
      home.ask(`Task number ${n}`).event("tool.progressed", {}, 2500).run("ls").answer("Done");
  });
  home.tamper(`insert into artifacts (artifact_id, kind, uri, content_hash)
    select 'artifact_copy' || event_seq, kind, uri, content_hash from events, (select * from artifacts limit 1)`);
  const count = (table) =>
    home.kernel.ledger.statement(`select count(*) from ${table}`).pluck().get().toLocaleString("en");
  const [events, artifacts] = [count("events"), count("artifacts")];
  const { checked, problems, heads } = await ofHome(home.stop());
  expect(problems).toEqual([]);
  expect(Object.keys(heads)).toHaveLength(6);
  expect(checked[0]).toMatch(new RegExp(`^${events} events`));
  expect(checked.at(-1)).toMatch(new RegExp(`^${artifacts} stored files`));
});

test("a ledger that is replaced during the check gives no result, instead of false alarms", async () => {
  const [{ home }, other] = [story(), story()];
  const checking = ofHome(home);
  fs.renameSync(ledgerFile(other.home.home), ledgerFile(home.home));
  await expect(checking).rejects.toThrow("replaced during the check");
});
