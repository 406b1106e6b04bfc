import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { afterAll, expect, test } from "vitest";
import { ledgerFile } from "@/lib/hermit/homes";
import { serve } from "../../support/cli";
import { newHome } from "../../support/homes";
import { AUTHORIZATION } from "../../support/token";
import { crawl, faultsIn, get } from "./crawl";

const MB = 1_000_000;

const home = newHome().start();
const task = home
  .ask("Print the whole archive")
  .run("cat archive.txt", { stdout: `${"x".repeat(99)}\n`.repeat(MB / 2) })
  .event("tool.progressed", { detail: "y".repeat(5 * MB) })
  .event("tool.progressed", {}, 5000)
  .answer("It is long.");
const log = path.join(home.path, "logs", "prod-restart-service.out");
fs.truncateSync(log, 1000 * MB);
fs.appendFileSync(log, "\nthe last line\n");
const output = home.kernel.ledger.statement("select artifact_id from artifacts where kind = 'tool_output'");
const hugeArtifact = output.pluck().get();
const server = await serve(["--home", home.path]);

afterAll(async () => {
  await server.stop();
  fs.rmSync(home.stop().path, { recursive: true });
});

test("a 50 MB artifact, a 5 MB event, a long task and a 1 GB log all give pages of a bounded size", async () => {
  const more = [`/artifacts/${hugeArtifact}`, `/tasks/${task.id}`, "/search?q=xxxx"];
  const answers = (await crawl(server.url, {}, 1, more)).filter(({ address }) => !address.includes("/download"));
  expect(faultsIn(answers)).toEqual([]);
  expect(answers.filter(({ body }) => body.length > 3 * MB).map(({ address }) => address)).toEqual([]);
  const artifact = JSON.parse((await get(server.url, `/api/artifacts/${hugeArtifact}`)).body);
  expect(artifact.content.value).toMatchObject({ cut: true, intact: true });
});

test("a client that stalls in a download holds back neither checkpoints nor other pages", async () => {
  const request = http.get(`${server.url}/api/artifacts/${hugeArtifact}/download`, { headers: AUTHORIZATION });
  const [stalled] = await once(request, "response");
  expect(stalled.statusCode).toBe(200);
  home.ask("Written during the download").event("tool.progressed", {}, 100).answer("Done");
  expect((await get(server.url, "/api/tasks")).body).toContain("Written during the download");
  // This kind of checkpoint succeeds only when no reader is left on the WAL.
  const checkpoint = () => home.kernel.ledger.open().pragma("wal_checkpoint(TRUNCATE)")[0].busy;
  await expect.poll(checkpoint, { timeout: 30_000 }).toBe(0);
  expect(fs.statSync(`${ledgerFile(home.home)}-wal`).size).toBe(0);
  expect(stalled.complete).toBe(false);
  request.destroy();
});
