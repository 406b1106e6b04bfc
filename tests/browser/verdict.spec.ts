import { expect, test } from "@playwright/test";
import { expectAccessible } from "../support/browser";
import { serve } from "../support/cli";
import { newHome, repliedThenKilled } from "../support/homes";

let server;
let story;
test.beforeAll(async () => {
  story = repliedThenKilled();
  const dev = newHome({ name: ".hermit-dev" });
  for (const _ of [1, 2, 3]) dev.start().crash("ValueError: bad token");
  const homes = [story.home, dev, newHome({ name: ".hermit-test" })];
  server = await serve([...homes.flatMap(({ path }) => ["--home", path]), "--tz", "Asia/Shanghai"]);
});
test.afterAll(() => server.stop());

test("an operator walks from the verdict to the last reply, its task, a receipt and the output", async ({ page }) => {
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("request", (request) => request.url().startsWith(server.url) || problems.push(request.url()));
  await page.goto(server.url);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(
    /replied at 14:03:22 on Mar 12.*, then Hermit was killed/,
  );
  await expect(page.getByText("make env-up ENV=prod")).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("link", { name: "缓存目录已经空了 ✅" }).click();
  await expect(page).toHaveURL(new RegExp(`/tasks/${story.last.id}`));
  await expectAccessible(page);

  await page.locator("label[data-tab=receipt]:visible").click();
  await page.getByRole("link", { name: "Open the receipt" }).click();
  await expect(page).toHaveURL(/\/receipts\//);
  await expect(page.getByText("ls cache | wc -l").first()).toBeVisible();
  await expect(page.locator("pre", { hasText: /^0\s*$/ })).toBeVisible();
  await expectAccessible(page);
  expect(problems).toEqual([]);
});

test("a conversation shows which answer never arrived", async ({ page }) => {
  await page.goto(`${server.url}/conversations`);
  await page.getByRole("link", { name: "缓存目录现在还剩几个文件？" }).click();
  await expect(page.getByText("answer not delivered", { exact: true })).toHaveCount(1);
  await expect(page.getByText("answered", { exact: true })).toHaveCount(1);
  await expect(page.getByText(/[\d,]+ tokens in/)).toBeVisible();
  await expectAccessible(page);
});

test("the switcher shows each home's state, and a crash leads to its root cause", async ({ page }) => {
  await page.goto(server.url);
  await page.getByText("Hermit folder and platform").locator("..").click();
  const header = page.getByRole("banner");
  await expect(header.getByRole("link", { name: /^test .*Never started/ })).toBeVisible();
  await header.getByRole("link", { name: /^dev .*Keeps crashing/ }).click();
  await page.getByRole("link", { name: "Hermit’s exit history" }).click();
  await expect(page.getByText("First error").first().locator("..")).toContainText("ValueError: bad token");
  await expectAccessible(page);
});

test("a time for the unanswered message is answered, and a mistyped one keeps the verdict", async ({ page }) => {
  await page.goto(server.url);
  const field = page.getByLabel("Check an unanswered message");
  await field.fill("teatime");
  await field.press("Enter");
  await expect(page.getByText("“teatime” is not a time")).toBeVisible();
  await expect(page.locator("[data-verdict]")).toHaveAttribute("data-verdict", "killed");
  await field.fill("2026-03-12 14:03");
  await field.press("Enter");
  await expect(page.getByText(/arrived at 14:03:18/)).toBeVisible();
});

test("zone, language and theme are chosen once and kept", async ({ page }) => {
  await page.goto(server.url);
  await page.getByText("Time zone").locator("..").click();
  await page.getByLabel("Time zone").fill("America/Los_Angeles");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { level: 1 })).toContainText("23:03:22 on Mar 11");
  await page.getByRole("button", { name: "Use the dark theme" }).click();
  await page.getByRole("button", { name: "中文" }).click();
  await expect(page).toHaveURL(/lang=zh-CN/);
  await page.goto(server.url);
  await expect(page.getByRole("heading", { level: 1 })).toContainText("3月11日 23:03:22 回复");
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
  await expectAccessible(page);
});

test("the keyboard moves between rows and opens one", async ({ page }) => {
  await page.goto(`${server.url}/tasks`);
  await expect(async () => {
    await page.keyboard.press("j");
    await expect(page.locator("[data-primary]:focus")).toHaveCount(1, { timeout: 200 });
  }).toPass();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(new RegExp(story.deletion.id));
});

test("every list fits a phone and is accessible, full and empty", async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 700 });
  for (const path of ["/", "/tasks", "/conversations", "/events", "/service"]) {
    for (const home of ["prod", "test"]) {
      await page.goto(`${server.url}${path}?home=${home}`);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), `${path} of ${home}`).toBe(375);
      await expectAccessible(page);
    }
  }
});

test("an unknown id says so, and offers a way on", async ({ page }) => {
  expect((await page.goto(`${server.url}/tasks/task_000000000000`)).status()).toBe(404);
  await page.getByRole("link", { name: "Go to the home page" }).click();
  await expect(page.locator("[data-verdict]")).toBeVisible();
});

test("a mistyped home is named, and the same page is offered for each real one", async ({ page }) => {
  expect((await page.goto(`${server.url}/tasks?home=prdo`)).status()).toBe(404);
  await expect(page.getByRole("heading", { level: 1 })).toContainText("“prdo”");
  await page.getByRole("link", { name: "prod" }).click();
  await expect(page).toHaveURL(/\/tasks\?home=prod$/);
});

test("a time typed alone is shown with its day, and keeps it", async ({ page }) => {
  await page.goto(`${server.url}/events`);
  await page.getByLabel("From").fill("23:00");
  await page.getByRole("button", { name: "Apply" }).last().click();
  await expect(page.getByLabel("From")).toHaveValue("2026-03-12 23:00:00");
  // No row is left to say which day is meant.
  await page.getByLabel("From").fill("14:00");
  await page.getByRole("button", { name: "Apply" }).last().click();
  await expect(page.getByLabel("From")).toHaveValue("2026-03-12 14:00:00");
});

test("on a phone, the sections are in a menu", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto(server.url);
  const receipts = page.getByRole("navigation").getByRole("link", { name: "Receipts" });
  await expect(receipts).toBeHidden();
  await page.getByRole("button", { name: "Menu" }).click();
  await expectAccessible(page);
  await receipts.click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Receipts");
});
