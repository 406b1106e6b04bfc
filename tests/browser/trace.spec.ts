import path from "node:path";
import { expect, test } from "@playwright/test";
import { FORGE_APPROVER } from "../lib/queries/task/support";
import { expectAccessible } from "../support/browser";
import { run, serve } from "../support/cli";
import { newHome } from "../support/homes";
import { scratch } from "../support/scratch";

function story() {
  const home = newHome().start();
  const teacher = home.ask("Remember: quote prices in euros").answer("Noted");
  const memory = teacher.remember("Prices are quoted in euros");
  const asker = home.ask("乌龙茶多少钱？").recall(memory).answer("€9 a tin");
  const forged = home.ask("Remove the old export").run("rm old.csv", { approval: "granted" }).answer("Removed");
  home.tamper(FORGE_APPROVER, forged.id);
  const stdout = `${"an ordinary line of the log\n".repeat(3000)}the marmalade ran out\n${"and so on\n".repeat(100)}`;
  home.ask("Show the log").run("cat app.log", { stdout }).answer("Here");
  const five = home
    .at("2026-03-12T14:03:12+08:00")
    .ask("Clear the thumbnail cache")
    .recall(memory)
    .run("du -sh cache", { stdout: "4G cache\n" })
    .run("ls cache", { stdout: "a.bin\n" })
    .run("rm cache/a.bin", { approval: "granted" })
    .run("pytest", { exitCode: 1, stdout: "2 passed\n", stderr: "1 failed\n" })
    .write("notes.md", "old\n", "new\n")
    .answer("Cleared, but a test fails");
  const failed = home.at("2026-03-12T14:30:00+08:00").ask("Hello").fail("Overloaded");
  return { home: home.close(), teacher, asker, forged, five, failed };
}

let told: ReturnType<typeof story>;
let server: Awaited<ReturnType<typeof serve>>;
test.beforeAll(async () => {
  told = story();
  server = await serve(["--home", told.home.path, "--tz", "Asia/Shanghai"]);
});
test.afterAll(() => server.stop());

async function open(page, address) {
  await page.goto(server.url + address);
  await page.waitForFunction(() =>
    Object.keys(document.querySelector("main")).some((key) => key.startsWith("__react")),
  );
}
const inspected = (page) => page.locator(".inspector:visible h2");
const tab = (page, name) => page.locator(".inspector:visible label", { hasText: name });

test("a reader goes from an answer to the memory behind it, and on to the task that taught it", async ({ page }) => {
  await open(page, `/tasks/${told.asker.id}`);
  await page.getByText("What the model was given").click();
  await page.getByRole("link", { name: /Prices are quoted in euros/ }).click();
  await expect(page.getByRole("link", { name: "乌龙茶多少钱？" })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("link", { name: "Remember: quote prices in euros" }).click();
  await expect(page).toHaveURL(new RegExp(`/tasks/${told.teacher.id}`));
  await open(page, "/memory?q=EUROS");
  await expect(page.locator("[data-row]")).toContainText("used for 2 requests");
  await expectAccessible(page);
});

test("the verdict leads to a failed task's lines of the log", async ({ page }) => {
  await open(page, "/");
  await page.locator(`a[href^="/tasks/${told.failed.id}"][href$="#log"]`).click();
  await expect(page.locator("#log")).toContainText(/provider_call_error.*Overloaded/);
});

test("a changed approver is flagged on the receipt's page and the event's", async ({ page }) => {
  await open(page, `/receipts/${told.forged.calls[0].execution.receiptId}`);
  await expect(page.getByText("A record of this call was changed")).toBeVisible();
  await expect(page.locator("li", { hasText: /mallory approved it/ })).toContainText("record altered");
  await page.getByRole("link", { name: "Show where" }).first().click();
  await expect(page.getByText("This event was changed after Hermit wrote it")).toBeVisible();
});

test("a shared incident shows the same trace with no script", async ({ browser }) => {
  const file = path.join(scratch(), "incident.html");
  await run(["share", "--home", told.home.path, "--task", told.five.id, "--out", file]);
  const page = await browser.newPage({ javaScriptEnabled: false });
  await page.goto(`file://${file}`);
  const trace = page.locator(".trace", { hasText: "pytest" });
  await expect(inspected(trace)).toHaveText("pytest");
  await trace.locator(".trace-row", { hasText: "rm cache/a.bin" }).click();
  await tab(trace, "Why allowed").click();
  await expect(trace.getByText(/It was approved at/).first()).toBeVisible();
  await trace.locator(".trace-row", { hasText: "ls cache" }).click();
  await page.keyboard.press("ArrowUp");
  await expect(inspected(trace)).toHaveText("du -sh cache");
  await expect(trace.locator(".inspector:visible")).toContainText("It only reads", { useInnerText: true });
  await page.getByText("What the model was given").click();
  await expect(page.getByText("Prices are quoted in euros")).toBeVisible();

  const anchor = await trace.locator(".inspector", { hasText: "4G cache" }).getAttribute("id");
  await page.goto("about:blank");
  await page.goto(`file://${file}#${anchor}`);
  await expect(inspected(trace)).toHaveText("du -sh cache");
  await expect(inspected(trace)).toBeInViewport();
  await trace.locator(".trace-row", { hasText: "pytest" }).click();
  await expect(inspected(trace)).toHaveText("pytest");
  await page.close();
});

test("a hit deep in a long output is marked and in view", async ({ page }) => {
  await open(page, "/search?q=marmalade+ran");
  await page.locator("[data-primary]").click();
  await expect(page.locator("pre mark")).toHaveText("marmalade ran");
  await expect(page.locator("pre mark")).toBeInViewport();
});

test("Chinese is composed in the palette, and the Enter that ends it opens nothing", async ({ page }) => {
  await open(page, "/tasks");
  await expect(async () => {
    await page.keyboard.press("Control+k");
    await expect(page.getByRole("combobox", { name: "Search" })).toBeFocused({ timeout: 3000 });
  }).toPass();
  const input = await page.context().newCDPSession(page);
  for (const text of ["w", "wu", "wu long", "乌龙"]) {
    await input.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
  }
  await input.send("Input.dispatchKeyEvent", {
    type: "rawKeyDown",
    key: "Enter",
    code: "Enter",
    windowsVirtualKeyCode: 229,
  });
  await input.send("Input.insertText", { text: "乌龙" });
  await expect(page.getByRole("combobox", { name: "Search" })).toHaveValue("乌龙");
  await expect(page.getByRole("option").first()).toContainText("乌龙茶多少钱");
  await expect(page).toHaveURL(/\/tasks$/);
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(new RegExp(`/tasks/${told.asker.id}`));
});

test("a range of bare times takes in its last minute, on the day being viewed", async ({ page }) => {
  for (const list of ["/tasks", "/timeline"]) {
    await open(page, list);
    await page.getByLabel("From", { exact: true }).fill("2pm");
    await page.getByLabel("To", { exact: true }).fill("14:03");
    await page.keyboard.press("Enter");
    await page.waitForURL(/from=2pm/);
    await expect(page.locator("tbody")).toContainText("Clear the thumbnail cache");
    await expect(page.locator("tbody")).not.toContainText("Hello");
  }
});

test("a mistyped time or zone is explained beside its field, and the page stays", async ({ page }) => {
  await open(page, "/tasks?from=teatime");
  await expect(page.getByLabel("From", { exact: true })).toHaveValue("teatime");
  await expect(page.getByLabel("From", { exact: true })).toHaveAccessibleDescription(/is not a time/);
  await page.locator("header summary", { hasText: "Asia/Shanghai" }).click();
  await page.locator("input[list=zones]").fill("CST");
  await page.keyboard.press("Enter");
  await expect(page.locator("input[list=zones]")).toHaveAccessibleDescription(/could be several/);
  await expect(page.locator("tbody")).toContainText("Clear the thumbnail cache");
  await page.locator("input[list=zones]").fill("+09:00");
  await page.keyboard.press("Enter");
  await expect(page.locator("tbody")).toContainText("15:03:12");
});

test("zooming in keeps the marked time in view", async ({ page }) => {
  await open(page, `/tasks/${told.failed.id}`);
  await page
    .getByRole("link", { name: /14:30:00/ })
    .first()
    .click();
  for (let n = 0; n < 4; n++) {
    await page.goto(server.url + (await page.getByRole("link", { name: "Zoom in" }).getAttribute("href")));
    expect(await page.getByRole("link", { name: "Zoom in" }).getAttribute("href")).toContain("around=");
    await expect(page.locator("#moment")).toContainText("14:30:00");
  }
});

test("on a phone, each list shows a row's text and outcome, and the strip keeps off its legend", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  for (const list of ["/tasks", "/conversations", "/timeline?lane=task"]) {
    await open(page, list);
    const row = page.locator("tbody tr").first();
    await row.scrollIntoViewIfNeeded();
    for (const text of ["Hello", "failed"])
      await expect(row.getByText(text, { exact: true })).toBeInViewport({ ratio: 1 });
  }
  await open(page, "/");
  const [lanes, legend] = await page.locator("section:has(.hatched) > div").all();
  const bottoms = await lanes
    .locator("span")
    .evaluateAll((spans) => spans.map((span) => span.getBoundingClientRect().bottom));
  expect(Math.max(...bottoms)).toBeLessThanOrEqual((await legend.boundingBox()).y);
});

test("the events follow the ledger again after a scroll to a second page and back", async ({ page }) => {
  await open(page, "/events");
  await expect(async () => {
    await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
    expect(await page.locator(".event-rows li").count()).toBeGreaterThan(100);
  }).toPass();
  await page.evaluate(() => scrollTo(0, 0));
  told.home.ask("One more thing").answer("A late answer");
  told.home.close();
  await expect(page.locator(".event-rows li").first()).toContainText("A late answer", { timeout: 20_000 });
});
