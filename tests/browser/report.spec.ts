import { expect, test } from "@playwright/test";
import { expectAccessible } from "../support/browser";
import { serve } from "../support/cli";
import { repliedThenKilled } from "../support/homes";

let server;
test.beforeAll(async () => {
  server = await serve(["--home", repliedThenKilled().home.path]);
});
test.afterAll(() => server.stop());

test("a quiet day leads to the last busy one, whose figures and bars lead to their rows", async ({ page }) => {
  await page.goto(`${server.url}/report?tz=Asia/Shanghai`);
  await page.getByRole("link", { name: "See 2026-03-12" }).click();
  const chart = page.locator("[data-chart=requests]");
  await expect(chart.locator(".recharts-xAxis-tick-labels")).toContainText("00:00");
  await expect(chart.locator(".recharts-yAxis-tick-labels")).toContainText("1");
  await expectAccessible(page);

  await page.locator("[data-figure=lost]").getByRole("link").click();
  await expect(page.locator("#rows li")).toHaveText([/clear the thumbnail cache.*not delivered/]);
  await chart.locator("path.recharts-rectangle[fill*=good]").click();
  await expect(page.locator("#rows li")).toHaveText([/14:03:18.*缓存目录.*answered/]);

  await page.goBack();
  await page.locator("[data-figure=filesDeleted]").getByRole("link").click();
  await expect(page.locator("#rows li").first()).toHaveText(/cache\/a\.bin.*deleted/);
  await page.locator("[data-figure=deletes]").getByRole("link").click();
  await expect(page.locator("main [data-row]")).toHaveText([/rm cache\/a\.bin/]);
});

test("it opens with its figures, and steps back and forward", async ({ page }) => {
  await page.goto(`${server.url}/report?to=2026-03-12&tz=Asia/Shanghai`);
  const wrong = page.locator("[data-headline=wentWrong]");
  await expect(wrong).toHaveText(/1↑ from 0/);
  await expect(page.getByText("Each bar is one hour").first()).toBeInViewport();
  await page.getByRole("link", { name: "Later" }).click();
  await expect(page.getByLabel("From", { exact: true })).toHaveValue("2026-03-13 00:00:00");
  await expect(wrong).toHaveText(/0↓ from 1/);
  await page.getByRole("link", { name: "Earlier" }).click();
  await expect(wrong).toHaveText(/1↑ from 0/);
  await wrong.click();
  await expect(page.locator("#rows li")).toHaveText([/clear the thumbnail cache/]);
  await page.getByRole("link", { name: "Last 24 hours" }).click();
  await expect(page.getByRole("link", { name: "Later" })).toHaveCount(0);
});

test.describe("under a finger", () => {
  test.use({ hasTouch: true, viewport: { width: 390, height: 800 } });

  test("a bar shows its figures, and the page stays", async ({ page }) => {
    const address = `${server.url}/report?to=2026-03-12`;
    await page.goto(address);
    const chart = page.locator("[data-chart=requests]");
    await chart.locator("path.recharts-rectangle[fill*=good]").tap();
    await expect(chart.locator(".recharts-tooltip-wrapper")).toContainText("Answered 1");
    expect(page.url()).toBe(address);
  });
});

test("it fits a phone, in Chinese and in the dark", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto(`${server.url}/report?to=2026-03-12&period=week&lang=zh&theme=dark`);
  await expect(page.locator("[data-chart=uptime] .recharts-surface")).toBeVisible();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await expectAccessible(page);
});
