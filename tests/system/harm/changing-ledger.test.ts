import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { ledgerFile } from "@/lib/hermit/homes";
import { hasProcFilesystem } from "@/lib/hermit/processes/table";
import { serve } from "../../support/cli";
import { newHome } from "../../support/homes";
import { get } from "./crawl";

function homeAnswering(...answers) {
  const home = newHome().start();
  const tasks = answers.map((text) => home.ask("Which fruit is left?").run("ls").answer(text));
  return { home: home.stop(), tasks };
}

test.runIf(hasProcFilesystem())("a thousand polls of a corrupt ledger leak nothing and log nothing", async () => {
  const { home } = homeAnswering("Before the damage");
  const file = ledgerFile(home.home);
  fs.writeFileSync(file, fs.readFileSync(file).fill(0xab, 100));
  const server = await serve(["--home", home.path]);
  onTestFinished(() => server.stop());
  const descriptors = () => fs.readdirSync(`/proc/${server.child.pid}/fd`).length;
  const poll = async (times) => {
    for (let done = 0; done < times; done++) {
      const { status, body } = await get(server.url, done % 10 ? "/api/tasks" : "/api/diagnosis");
      expect([status, body.includes("malformed")]).toEqual([done % 10 ? 409 : 200, true]);
    }
  };
  await poll(20);
  const before = descriptors();
  await poll(1000);
  expect(descriptors()).toBeLessThan(before + 10);
  expect(server.output.stderr).toBe("");
});

test.each([[[]], [["--copy"]]])(
  "a ledger that is swapped under a running server is read afresh (%j)",
  async (options) => {
    const old = homeAnswering("Only apples");
    const fresh = homeAnswering("Only oranges", "And pears");
    const server = await serve(["--home", old.home.path, ...options]);
    onTestFinished(() => server.stop());
    const found = async (word) => JSON.parse((await get(server.url, `/api/search?q=${word}`)).body).hits.length > 0;
    await expect.poll(() => found("apples"), { timeout: 60_000 }).toBe(true);

    fs.renameSync(path.join(old.home.path, "kernel"), path.join(old.home.path, "archived"));
    expect(JSON.parse((await get(server.url, "/api/tasks")).body).rows).toEqual([]);
    fs.renameSync(path.join(fresh.home.path, "kernel"), path.join(old.home.path, "kernel"));

    expect((await get(server.url, `/tasks/${old.tasks[0].id}`)).status).toBe(404);
    expect((await get(server.url, "/api/tasks")).body).toContain("oranges");
    expect(JSON.parse((await get(server.url, "/api/diagnosis")).body).lastTask.id).toBe(fresh.tasks[1].id);
    await expect.poll(() => found("oranges"), { timeout: 60_000 }).toBe(true);
    expect(await found("apples")).toBe(false);
    expect(server.output.stderr).toBe("");
  },
);
