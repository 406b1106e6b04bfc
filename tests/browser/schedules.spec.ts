import { expect, test } from "@playwright/test";
import { expectAccessible } from "../support/browser";
import { serve } from "../support/cli";
import { scratch } from "../support/scratch";

const store = { HERMIT_CONSOLE_DIR: scratch() };
let server;
test.beforeAll(async () => {
  server = await serve(["--demo"], store);
});
test.afterAll(() => server.stop());

test("an operator goes from the first screen to a job's failed run, and dismisses it for good", async ({ page }) => {
  const open = page.locator("#attention > div > ul > [data-problem=job-failed]");
  await page.goto(server.url);
  await expect(page.locator("[data-problem=chat-approval]")).toContainText("cp data/stocktake.csv");
  await open.locator("summary").first().click();
  await open.getByRole("link", { name: "Sales report" }).click();

  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Sales report");
  await expect(page.locator("[data-outcome=delivered]")).toContainText("612 orders");
  const failed = page.locator("[data-outcome=failed]");
  await expect(failed).toContainText("prompt is too long");
  await expectAccessible(page);
  await failed.getByRole("link", { name: "the task" }).click();
  await expect(page).toHaveURL(/\/tasks\/task_/);
  await expect(page.getByText("prompt is too long").first()).toBeVisible();

  await page.goto(server.url);
  await open.locator("summary").first().click();
  await open.getByRole("button", { name: "Dismiss" }).click();
  await expect(open).toHaveCount(0);

  await server.stop();
  server = await serve(["--demo"], store);
  await page.goto(server.url);
  await expect(page.locator("[data-problem=chat-approval]")).toBeVisible();
  await expect(open).toHaveCount(0);
  await expect(page.locator("details [data-problem=job-failed]")).toHaveCount(1);
});

test("an operator names the group that a job posts to, and the name stands for its id", async ({ page }) => {
  await page.goto(`${server.url}/schedules`);
  await expectAccessible(page);
  const row = page.locator("tr[data-row]", { hasText: "Sales report" });
  await row.locator("a[href*=conversations]").click();
  await page.getByLabel("Name this group").fill("<b>店铺</b> team");
  await page.getByRole("button", { name: "Save name" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("<b>店铺</b> team");
  await expectAccessible(page);
  for (const path of ["/schedules", "/conversations", "/tasks", "/"]) {
    await page.goto(server.url + path);
    await expect(page.getByText("<b>店铺</b> team").filter({ visible: true }).first()).toBeVisible();
  }
});
