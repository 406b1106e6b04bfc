import fs from "node:fs";
import { expect, test } from "@playwright/test";
import { addBacklog } from "../lib/search-index/backlog";
import { expectAccessible } from "../support/browser";
import { serve } from "../support/cli";
import { newHome, repliedThenKilled } from "../support/homes";

let server;
let story;
let large;

test.beforeAll(async () => {
  story = repliedThenKilled({ name: "story" });
  story.home.start().ask('<img src=x onerror="document.title=1"> markup').run("sh tidy.sh").answer("ok");
  large = newHome({ name: "large" }).start();
  server = await serve(["--home", story.home.path, "--home", large.path]);
});
test.afterAll(() => server.stop());

test("finds a two-character Chinese word, narrows by kind and opens the task", async ({ page }) => {
  await page.goto(`${server.url}/search`);
  await expectAccessible(page);
  await page.getByRole("searchbox").fill("缓存");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name: "2 matches for “缓存”" })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("link", { name: "Answer 1" }).click();
  await expect(page.locator("mark")).toHaveText(["缓存"]);
  await page.getByRole("link", { name: "缓存目录已经空了" }).click();
  await expect(page).toHaveURL(new RegExp(`/tasks/${story.last.id}`));
});

test("gives one row for each exchange, and narrows to a chat and a day", async ({ page }) => {
  await page.goto(`${server.url}/search?q=cache&tz=Asia/Shanghai`);
  const row = page.locator("[data-row]", { hasText: "rm cache/a.bin" });
  await expect(row).toHaveText(/Message.*thumbnail cache.*Command/);
  await page.getByLabel("Chat").selectOption(story.deletion.conversationId.split(":")[0]);
  await page.getByRole("main").getByRole("button", { name: "Search" }).click();
  await expect(page.getByText(/Showing only Chat: (Group|Direct chat) …/)).toBeVisible();
  await expect(row).toBeVisible();
  await page.getByLabel("From").fill("2026-03-13");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name: "Nothing matches “cache”" })).toBeVisible();
});

test("markup in a query and in a hit stays text", async ({ page }) => {
  await page.goto(`${server.url}/search?q=${encodeURIComponent("<img src=x")}&kind=message`);
  await expect(page.locator("[data-row]")).toContainText('<img src=x onerror="document.title=1"> markup');
  await expect(page.locator("main img")).toHaveCount(0);
});

test("the palette opens from the keyboard, goes to a page, and opens a pasted id", async ({ page }) => {
  const palette = page.getByRole("dialog", { name: "Search" });
  async function open(text) {
    await expect(page.locator("kbd", { hasText: /^(Ctrl |⌘)K$/ })).toBeVisible();
    await expect(async () => {
      if (!(await palette.isVisible())) await page.keyboard.press("ControlOrMeta+k");
      await expect(palette).toBeVisible({ timeout: 2000 });
    }).toPass();
    await page.keyboard.type(text);
    await expect(palette.getByRole("combobox")).toHaveValue(text);
  }
  await page.goto(`${server.url}/tasks?tz=Asia/Shanghai`);
  await open("timel");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/\/timeline\?.*tz=Asia%2FShanghai/);

  await open(story.deletion.id);
  await expect(palette.getByRole("option", { name: /thumbnail cache/, selected: true })).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(new RegExp(`/tasks/${story.deletion.id}`));

  await open("");
  const tabs = await page.getByRole("navigation", { name: "Sections" }).getByRole("link").allTextContents();
  // A link may end in its count of problems.
  await expect(palette.getByRole("option")).toHaveText(tabs.map((name) => new RegExp(`${name.replace(/\d+$/, "")}$`)));
  await page.keyboard.press("Escape");

  await open("cache");
  await expect(palette.getByRole("status")).toContainText("matches for “cache”");
  await page.keyboard.press("Escape");
  await expect(palette).toBeHidden();
  await page.getByRole("link", { name: "Search", exact: true }).click();
  await expect(palette.getByRole("status")).toContainText("matches for “cache”");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/\/search\?.*q=cache/);
});

test("a page that is behind says so, and fills in by itself", async ({ page }) => {
  addBacklog(large, 30);
  const first = await page.goto(`${server.url}/search?home=large&q=done+29&kind=answer`);
  expect(await first.text()).toMatch(/The console has read \d+%/);
  await expect(page.getByRole("link", { name: "done 29" })).toBeVisible({ timeout: 90_000 });
  await expect(page.getByText(/The console has read/)).toBeHidden();
});

test("a page that is filling in stays when the console goes", async ({ page }) => {
  const home = addBacklog(newHome().start(), 30);
  const own = await serve(["--home", home.path]);
  await page.goto(`${own.url}/search?q=done`);
  await own.stop();
  await page.waitForEvent("requestfailed", (request) => request.url().endsWith("/icon.svg"));
  await expect(page.getByText(/The console has read/)).toBeVisible();
});

test("answers “what did it delete this week?” and exports the answer", async ({ page }) => {
  await page.goto(`${server.url}/actions?now=2026-03-13`);
  await expect(page.locator("tbody tr")).toHaveCount(3);
  await page.getByRole("link", { name: /What did it delete/ }).click();
  await expect(page.locator("tbody tr")).toHaveText([/rm cache\/a\.bin cache\/b\.bin.*deletes.*approved/]);
  await expect(page.getByText(/cannot tell what one other call did/)).toBeVisible();
  await expectAccessible(page);
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Export CSV" }).click();
  const lines = fs.readFileSync(await (await download).path(), "utf8").split("\r\n");
  expect(lines.slice(1)).toEqual([expect.stringContaining(",rm cache/a.bin cache/b.bin,deletes,"), ""]);
  await page.getByLabel("Approval", { exact: true }).selectOption("denied");
  await page.getByRole("main").getByRole("button", { name: "Apply" }).click();
  await expect(page.getByText("No tool call matches.")).toBeVisible();
});
