import fs from "node:fs";
import { test as base, expect } from "@playwright/test";
import { expectAccessible } from "../support/browser";
import { serve } from "../support/cli";
import { newHome } from "../support/homes";

async function startConsole() {
  const intact = newHome({ name: "intact" }).start();
  const sound = intact.ask("Please clear the cache").run("rm cache/a.bin", { approval: "granted" }).answer("Done");
  const huge = intact.ask("Poll for a long time").event("tool.progressed", {}, 2500).answer("Done");
  const changed = newHome({ name: "changed" }).start();
  const edited = changed.ask("Please clear the cache").run("rm -r orders", { approval: "granted" }).answer("Done");
  changed.tamper("update events set payload_json = replace(payload_json, 'rm -r orders', 'ls')");
  return { ...(await serve(["--home", intact.stop().path, "--home", changed.stop().path])), sound, huge, edited };
}

const test = base.extend({
  served: [
    async ({ browserName: _ }, use) => {
      const served = await startConsole();
      await use(served);
      await served.stop();
    },
    { scope: "worker" },
  ],
});

test("check a whole home, and save its head hashes", async ({ page, served }) => {
  await page.goto(`${served.url}/integrity`);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Check all records" }).click();
  await expect(page.getByRole("heading", { name: "Nothing shows that Hermit’s records were changed." })).toBeVisible({
    timeout: 60_000,
  });
  await expect(page.getByText("can also recompute its checksums")).toBeVisible();
  await expectAccessible(page);
  const saving = page.waitForEvent("download");
  await page.getByRole("link", { name: "Save each task’s latest checksum" }).click();
  const { heads } = JSON.parse(fs.readFileSync(await (await saving).path(), "utf8"));
  expect(Object.keys(heads).sort()).toEqual([served.sound.id, served.huge.id].sort());
});

test("follow a problem to the first broken record", async ({ page, served }) => {
  await page.goto(`${served.url}/integrity?home=changed`);
  await page.getByRole("button", { name: "Check all records" }).click();
  await expect(page.getByRole("heading", { name: /records were changed, lost or damaged/ })).toBeVisible({
    timeout: 60_000,
  });
  await expectAccessible(page);
  await page.getByRole("link", { name: "Show where" }).first().click();
  await expect(page).toHaveURL(/\/events\/event_/);
  await expect(page.getByRole("main")).toContainText("approval.requested");
});

test("a task shows its own result, and a huge one is checked on request", async ({ page, served }) => {
  const panel = page.locator("#integrity");
  await page.goto(`${served.url}/tasks/${served.edited.id}`);
  await expect(panel).toContainText("does not match its checksum");
  await page.goto(`${served.url}/tasks/${served.huge.id}`);
  await expect(panel).toContainText("Not checked yet");
  await page.getByText("Details", { exact: true }).click();
  await panel.getByRole("button", { name: "Check all of this task" }).click();
  await expect(page.getByText("Latest checksum, which")).toBeVisible({ timeout: 60_000 });
  await expect(page.getByText(/^2,5\d\d events/)).toBeVisible();
});
