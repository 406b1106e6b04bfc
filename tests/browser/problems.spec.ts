import { expect, test } from "@playwright/test";
import { expectAccessible } from "../support/browser";
import { serve } from "../support/cli";

let server;
test.beforeAll(async () => {
  server = await serve(["--demo", "--lang", "en"]);
});
test.afterAll(() => server.stop());

test("the verdict leads to the same problem's earlier occurrence, and to what fixed it", async ({ page }) => {
  await page.goto(server.url);
  await expect(page.locator("[data-recurrence]")).toContainText(
    /second time Hermit was killed in 7 days.*What fixed it: Rebuilding/,
  );
  await page.getByRole("link", { name: "See last time" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Hermit was killed");
  await expect(page.locator("li:target")).toContainText(/10:47.*Resolved.*Rebuild the product search index/);
  await expect(page.locator("[data-note]")).toContainText("rebuilt the index without that option");
  await expect(page.locator("[data-note]")).toBeInViewport();
  await expectAccessible(page);
});

test("a note is written from the list of problems, and found by search", async ({ page }) => {
  await page.goto(`${server.url}/problems`);
  await expect(page.locator("[data-problem]").first()).toContainText(/Hermit was killed.*Came back/);
  await expectAccessible(page);
  await page.getByRole("link", { name: /^Resolved/ }).click();
  await page.locator("[data-problem=model-overloaded] a[data-primary]").click();
  await page.getByRole("textbox", { name: "What fixed it" }).fill("Waited <b>half</b> an hour for Zanzibar");
  await page.getByRole("button", { name: "Save" }).click();
  await page.goto(`${server.url}/search?q=zanzibar`);
  await page.getByRole("link", { name: /Zanzibar/ }).click();
  await expect(page.locator("[data-note]")).toHaveText("Waited <b>half</b> an hour for Zanzibar");
});

test("the demo's changed settings show in a verdict, on the service's page and on the timeline", async ({ page }) => {
  await page.goto(`${server.url}/?home=dev`);
  await expect(page.locator("[data-verdict]").first()).toContainText(/began with the restart .* edit made to \.env/);
  await page.goto(`${server.url}/service?home=prod`);
  await expect(page.locator("#changes li").first()).toContainText(/18:31.*claude-haiku-4-5 to claude-sonnet-4-5/);
  await page.goto(`${server.url}/timeline?home=prod&lane=change`);
  await expect(page.locator("main [data-row]")).toHaveText([/Changed the model/]);
});

test("on a phone, the service's page shows how the last run ended without scrolling", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 700 });
  await page.goto(`${server.url}/service`);
  await expect(page.locator("#process")).toContainText("Not running");
  await expect(page.locator("#exits li").first().getByText("killed", { exact: true })).toBeInViewport({ ratio: 1 });
});

test("both pages fit a phone, in Chinese", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  const width = () => page.evaluate(() => document.documentElement.scrollWidth);
  await page.goto(`${server.url}/problems?lang=zh`);
  expect(await width()).toBe(390);
  await page.locator("[data-problem] a[data-primary]").first().click();
  await expect(page.getByRole("heading", { name: "解决办法" })).toBeVisible();
  expect(await width()).toBe(390);
});
