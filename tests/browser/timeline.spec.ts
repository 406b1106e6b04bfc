import { expect, test } from "@playwright/test";
import { HOUR } from "@/lib/base/durations";
import { expectAccessible } from "../support/browser";
import { serve } from "../support/cli";
import { newHome } from "../support/homes";

const STATED = "process=dead&now=2026-03-12T12:00:00Z&tz=Asia/Shanghai";
let server;

test.beforeAll(async () => {
  const home = newHome({ name: "day" }).start();
  home.ask("first request").run("rm a", { approval: "granted" }).answer("lost answer");
  home
    .stop()
    .wait(2 * HOUR)
    .start()
    .wait(HOUR);
  home.at("2026-03-12T17:00:00+08:00").ask("last request").answer("last answer");
  const dense = newHome({ name: "dense" }).start();
  dense.batch(() => {
    for (let n = 0; n < 120; n++) dense.ask(`request ${n}`).answer("ok");
  });
  server = await serve([home.kill(), dense.stop(), newHome({ name: "empty" })].flatMap(({ path }) => ["--home", path]));
});
test.afterAll(() => server.stop());

const rowsOf = (page) => page.locator("#rows tr[data-row]");

test("shows up, down and unknown differently, with each folded gap’s length", async ({ page }) => {
  await page.goto(`${server.url}/timeline?${STATED}`);
  const looks = await page
    .locator("[data-lanes] [data-state]")
    .evaluateAll((spans) => spans.map((span) => getComputedStyle(span).background));
  expect(new Set(looks).size).toBe(3);
  for (const fold of ["down for 2 h", "idle for 1 h 59 min", "not known for 2 h 59 min"]) {
    await expect(page.getByText(fold)).toBeVisible();
  }
  await expect(page.locator("[data-chart]:has([data-bar])")).toHaveCount(6);
  await expectAccessible(page);
  await page.getByRole("link", { name: "Expand idle periods" }).click();
  await expect(page.getByText("down for 2 h")).toBeHidden();
});

test("zooms by dragging and from the keyboard, and a mark opens its record", async ({ page }) => {
  await page.goto(`${server.url}/timeline?${STATED}`);
  await expect(page.locator("[data-chart]:has([data-bar])")).toHaveCount(6);
  const lanes = await page.locator("[data-lanes]").boundingBox();
  const mark = await page.locator("[data-lane=task] a[title*='last request']").boundingBox();
  await page.mouse.move(mark.x + 2, mark.y + 5);
  await page.mouse.down();
  await page.mouse.move(lanes.x + lanes.width + 50, mark.y, { steps: 40 });
  await page.mouse.up();
  await expect(page).toHaveURL(/\/timeline\?.*from=2026-03-12T0(8%3A59|9%3A00).*to=2026-03-12T12/);
  await expect(rowsOf(page).filter({ hasText: "first request" })).toHaveCount(0);

  await page.getByRole("link", { name: "Zoom out" }).press("Enter");
  await expect(rowsOf(page).filter({ hasText: "SIGTERM" })).toHaveCount(0);
  await expect(rowsOf(page).filter({ hasText: "Hermit started" })).toHaveCount(1);
  await page.locator("[data-lane=answer] a").click();
  await expect(page).toHaveURL(/\/tasks\/task_/);
});

test("on a phone, a swipe scrolls the lanes back in time", async ({ browser }) => {
  const page = await browser.newPage({ viewport: { width: 390, height: 844 }, hasTouch: true });
  await page.goto(`${server.url}/timeline?${STATED}`);
  const picture = page.locator("section:has(> div > [data-lanes])");
  const y = (await picture.boundingBox()).y + 40;
  const device = await page.context().newCDPSession(page);
  const touch = (type, ...xs) =>
    device.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x) => ({ x, y })) });
  await touch("touchStart", 150);
  for (let x = 170; x < 340; x += 20) await touch("touchMove", x);
  await touch("touchEnd");
  await expect.poll(() => picture.evaluate(({ scrollLeft }) => scrollLeft)).toBeLessThan(-100);
  expect(page.url()).not.toContain("from=");
  await page.close();
});

test("on a phone, a tap on a mark or a bar stays on the page", async ({ browser }) => {
  const page = await browser.newPage({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });
  await page.goto(`${server.url}/timeline?${STATED}`);
  const address = page.url();
  const bar = page.locator("[data-chart=tokens] [data-bar]");
  await bar.scrollIntoViewIfNeeded();
  const { x, y } = await bar.boundingBox();
  await page.touchscreen.tap(x + 3, y + 3);
  await page.waitForLoadState("networkidle");
  await page.locator("[data-lane=answer] a[title*='last answer']").tap();
  await expect(page.getByRole("status").filter({ hasText: "last answer" })).toBeVisible();
  expect(page.url()).toBe(address);
  await page.getByRole("link", { name: "Open", exact: true }).tap();
  await expect(page).toHaveURL(/\/tasks\/task_/);
  await page.close();
});

test("keeps its filter and its marked time through every way of zooming", async ({ page }) => {
  await page.goto(`${server.url}/timeline?lane=answer&around=2026-03-12+16:30&${STATED}`);
  const moves = [
    () => page.getByRole("link", { name: "Zoom in" }).click(),
    () => page.getByRole("link", { name: "Last 24 hours" }).click(),
    () => page.getByRole("link", { name: "Everything" }).click(),
    () => page.getByRole("form", { name: "Period" }).getByRole("button").click(),
    async () => {
      await page.waitForLoadState("networkidle");
      const { x, y, width } = await page.locator("[data-lanes]").boundingBox();
      await page.mouse.move(x + 30, y + 10);
      await page.mouse.down();
      await page.mouse.move(x + width - 5, y + 10, { steps: 10 });
      await page.mouse.up();
    },
  ];
  for (const move of moves) {
    const before = page.url();
    await move();
    await expect(page).not.toHaveURL(before);
    await expect(page.locator("#moment")).toContainText("16:30:00");
    await expect(page.locator("#rows [aria-current=true]")).toContainText("Answers");
  }
});

test("jumps to a typed time, and to the moment around any row", async ({ page }) => {
  await page.goto(`${server.url}/timeline?${STATED}`);
  await page.getByLabel("Jump to a time").fill("16:30");
  await page.keyboard.press("Enter");
  await expect(page.locator("#moment")).toContainText("16:30:00");
  await expect(page.locator("#moment + tr")).toContainText("connected");

  await page.goto(`${server.url}/search?q=lost+answer&${STATED}`);
  await page.getByRole("link", { name: /^13:00:\d\d$/ }).click();
  await expect(page.locator("#moment + tr")).toContainText("lost answer");
});

test("a chart’s bar leads to its rows, and needs no recharts", async ({ page }) => {
  const scripts = [];
  page.on("response", (response) => response.url().endsWith(".js") && scripts.push(response.text()));
  const loaded = async () => (await Promise.all(scripts.splice(0))).some((text) => text.includes("recharts-surface"));
  await page.goto(`${server.url}/timeline?${STATED}`);
  const bar = page.locator("[data-chart=undelivered] [data-bar]");
  await expect(page.locator("[data-chart=undelivered]").getByRole("link")).toHaveText("03-12 13:00 1");
  await bar.scrollIntoViewIfNeeded();
  expect(await loaded()).toBe(false);
  page.removeAllListeners("response");
  const { x, y } = await bar.boundingBox();
  await page.mouse.click(x + 3, y + 3);
  await expect(rowsOf(page)).toHaveText([/lost answer.*not delivered/]);
});

test("a dense range is drawn in bars that zoom, and an empty home says that it is empty", async ({ page }) => {
  await page.goto(`${server.url}/timeline?home=dense&lang=zh&theme=dark&${STATED}`);
  await expect(page.locator("[data-lane=task] path")).toBeVisible();
  await expectAccessible(page);
  await page.locator("[data-lanes] a").nth(40).click();
  await expect(page.locator("[data-lanes] svg")).toHaveCount(0);
  await expect(rowsOf(page).first()).toBeVisible();

  await page.goto(`${server.url}/timeline?home=empty`);
  await expect(page.getByText("Hermit has recorded nothing here yet.")).toBeVisible();
  await expectAccessible(page);
});
