import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import { FIXTURES, leaksIn, leakyHome } from "../lib/incidents/support";
import { expectAccessible } from "../support/browser";
import { serve } from "../support/cli";
import { newHome, repliedThenKilled } from "../support/homes";
import { scratch } from "../support/scratch";

let server;
test.afterEach(() => server.stop());

const press = (page, name) => page.getByRole("button", { name, exact: true }).first().click();

const unfold = (page, name) => page.locator("summary", { hasText: name }).first().click();
async function openNotes(page) {
  const notes = page.getByRole("textbox", { name: "Notes" });
  await expect(page.getByText("Write a title and notes")).toBeVisible();
  if (!(await notes.isVisible())) await unfold(page, "Write a title and notes");
  return notes;
}

async function download(page, name) {
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name, exact: true }).click(),
  ]);
  const saved = path.join(scratch(), file.suggestedFilename());
  await file.saveAs(saved);
  return saved;
}

test("a teammate opens a link after the home is deleted, and is refused once it is revoked", async ({
  page,
  browser,
}) => {
  const { home } = repliedThenKilled();
  server = await serve(["--home", home.path, "--tz", "Asia/Shanghai", "--share-listen", "127.0.0.1:0"]);
  await page.goto(server.url);
  await press(page, "Keep this evidence");
  await expect(page.getByText("Nothing has changed.")).toBeVisible();
  await expect(page.getByRole("textbox", { name: "Notes" })).toBeHidden();
  await openNotes(page);
  await page.getByLabel("Title").fill("Silent after 14:03");
  await press(page, "Save");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Silent after 14:03");
  await page.getByRole("textbox", { name: "Notes" }).fill("Nobody restarted it.");
  for (const fold of await page.locator("details:has(#task-1) > summary").all()) await fold.click();
  const call = page.locator("#task-1-call-1");
  await call.getByRole("button", { name: "Pin" }).click();
  await expect(call.getByRole("button", { name: "Unpin" })).toBeVisible();
  await expectAccessible(page);
  const incident = page.url();
  await call.getByRole("link", { name: "Link" }).click();
  await press(page, "Create a link");
  const link = await page.getByRole("link", { name: /\/share\// }).getAttribute("href");
  expect(new URL(link).origin).not.toBe(server.url);
  await expectAccessible(page);

  const teammate = await (await browser.newContext()).newPage();
  await teammate.goto(link);
  await expect(teammate.locator(":target")).toContainText("ls cache | wc -l");
  await expect(teammate.locator(":target")).toBeInViewport();
  const seen = await teammate.locator("body").innerText();
  expect(seen).toMatch(
    /Silent after 14:03.*Asia\/Shanghai.*replied at .*14:03:22.*Nobody restarted it.*Key evidence.*缓存目录已经空了/s,
  );
  await expect(teammate.locator("#status")).toBeHidden();
  await expectAccessible(teammate);

  fs.rmSync(home.path, { recursive: true });
  await teammate.reload();
  expect(await teammate.locator("body").innerText()).toBe(seen);

  await teammate.getByRole("link", { name: "中文" }).click();
  await expect(teammate.getByRole("heading", { name: "经过" })).toBeVisible();
  await teammate.getByRole("link", { name: "English" }).click();

  await press(page, "Revoke");
  await expect(page.getByText(/revoked at/)).toBeVisible();
  expect((await teammate.reload()).status()).toBe(404);
  await expect(teammate.getByRole("heading")).toHaveText("This link does not open");
  await page.goto(incident);
  await expect(page.getByText(/The Hermit folder at .* is gone/)).toBeVisible();
});

test("the HTML file opens offline, with no request made and no script run", async ({ page, browser }) => {
  const { home, task } = leakyHome();
  server = await serve(["--home", home.path]);
  await page.goto(`${server.url}/tasks/${task.id}`);
  await press(page, "Share");
  await expect(page.getByLabel("Only this machine")).toBeChecked();
  const address = pathToFileURL(await download(page, "HTML file")).href;

  const offline = await (await browser.newContext({ offline: true, colorScheme: "dark" })).newPage();
  const happened = [];
  offline.on("request", (request) => happened.push(request.url()));
  offline.on("dialog", (dialog) => happened.push(dialog.message()));
  offline.on("console", (message) => happened.push(message.text()));
  await offline.goto(address);
  await offline.locator(".trace-row", { hasText: "curl" }).click();
  await expect(offline.locator("#task-1-call-1").getByText(/OUTPUT-MARKER/)).toContainText("<script>alert(1)</script>");
  await expect(offline.locator("body")).toHaveCSS("background-color", "rgb(14, 17, 22)");
  expect(leaksIn(await offline.content())).toEqual([]);
  expect(happened).toEqual([address]);
  await expectAccessible(offline);
});

test("an owner masks and withholds, sees it in the preview, and copies Markdown", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  server = await serve(["--home", leakyHome().home.path]);
  await page.goto(server.url);
  await press(page, "Share");
  const preview = page.frameLocator("iframe").locator("body");
  await expect(preview).toContainText("shop.example");
  await page.getByLabel("More text to mask").fill("Shop.Example");
  await press(page, "Mask");
  await expect(page.getByText("your mask")).toBeVisible();
  await expect(preview).toContainText("greenhouse");
  await expect(preview).not.toContainText("shop.example");
  await page.getByLabel("Leave out message text").click();
  await expect(preview).toContainText("Message text is left out.");
  await expect(preview).not.toContainText("greenhouse");
  await expect(page.getByLabel("Leave out message text")).toBeEnabled();
  await press(page, "Copy as Markdown");
  await expect(page.getByText("Copied")).toBeVisible();
  const markdown = await page.evaluate(() => navigator.clipboard.readText());
  expect(markdown).toMatch(/^# .*crashed.*\[left out\]/s);
  expect(markdown).toBe(fs.readFileSync(await download(page, "Markdown"), "utf8"));
});

test("an operator imports incidents, is told what is wrong with a bad file, and deletes one", async ({ page }) => {
  server = await serve(["--home", repliedThenKilled().home.path]);
  async function importFile(file) {
    await page.goto(`${server.url}/incidents`);
    await page.getByLabel("A JSON file").setInputFiles(file);
    await press(page, "Import");
  }
  await importFile({
    name: "a.json",
    mimeType: "application/json",
    buffer: Buffer.from('{"format": "hermit-console-incident", "version": 3}'),
  });
  await expect(page.getByText(/This incident is in format 3/)).toBeVisible();
  await importFile(path.join(FIXTURES, "collie.json"));
  await page.getByLabel("Row to pin").selectOption({ index: 1 });
  await press(page, "Pin");
  await expect(page.locator(":target")).toHaveAttribute("data-check");
  await expectAccessible(page);
  await importFile(path.join(FIXTURES, "hermit.json"));
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Silent after 14:03");
  await page.locator("summary", { hasText: /^Delete$/ }).click();
  await press(page, "Delete this incident");
  await expect(page.getByRole("row")).toHaveCount(2);
  await expectAccessible(page);
});

test("typed notes survive an export and Share, and an older tab undoes nothing", async ({ page, context }) => {
  const { home } = repliedThenKilled();
  server = await serve(["--home", home.path]);
  await page.goto(server.url);
  await page.getByRole("button", { name: "Keep this evidence" }).first().dblclick();
  const notes = (tab) => tab.getByRole("textbox", { name: "Notes" });
  await openNotes(page);
  const older = await context.newPage();
  await older.goto(page.url());
  expect((await (await fetch(`${server.url}/api/incidents`)).json()).rows).toHaveLength(1);

  await page.bringToFront();
  await page.waitForLoadState("networkidle");
  await notes(page).fill("Typed before the export");
  expect(fs.readFileSync(await download(page, "HTML file"), "utf8")).toContain("Typed before the export");
  await expect(page.getByText("Saved.", { exact: true })).toBeVisible();
  await notes(page).fill("Typed before Share, about the cache");
  await page.getByRole("main").getByRole("link", { name: "Share", exact: true }).click();
  const preview = page.frameLocator("iframe").locator("body");
  await expect(preview).toContainText("Typed before Share");
  await page.getByLabel("More text to mask").fill("cache");
  await expect(page.getByText(/^This will change \d+ places\.$/)).toBeVisible();
  await press(page, "Mask");
  await expect(page.getByText("your mask")).toBeVisible();

  await older.locator("#verdict").getByRole("button", { name: "Pin" }).click();
  await expect(older.getByText("Key evidence")).toBeVisible();
  await expect(await openNotes(older)).toHaveValue(/^Typed before Share, about the \[masked-\w+\]$/);
  await older.getByLabel("Choose another task").fill(" task_none ");
  await press(older, "Add task");
  await expect(older.locator("#add-task").getByRole("alert")).toContainText("task_none");
  await expect(older.getByLabel("Choose another task")).toHaveAccessibleDescription(/task_none/);
});

test("the owner shows a hidden string and a phone number again, and leaves a chat out", async ({ page }) => {
  const home = newHome().start();
  home.ask("Delete the payroll export", { chat: "finance" }).run("rm payroll.csv", { approval: "pending" });
  home.ask("Log in with kT7vQ2xLp9Wd4mRz and call 13800138000").answer("Done");
  server = await serve(["--home", home.kill().path]);
  await page.goto(server.url);
  await press(page, "Share");
  const preview = page.frameLocator("iframe").locator("body");
  await expect(preview).toContainText(/Log in with \[masked-\w+\] and call phone-/);
  await expect(preview).toContainText("payroll");
  await expectAccessible(page);
  await page.getByRole("checkbox", { name: /kT7vQ2xLp9Wd4mRz$/ }).uncheck();
  await page.getByLabel("Hide phone").uncheck();
  await page.getByRole("checkbox", { name: "Delete the payroll export" }).uncheck();
  await expect(preview).toContainText("Some chats or tasks are left out.");
  await expect(preview).toContainText("Log in with kT7vQ2xLp9Wd4mRz and call 13800138000");
  await expect(preview).not.toContainText("payroll");
});

test("a tab that was left open copies and shows what another tab has withheld", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  server = await serve(["--home", leakyHome().home.path]);
  await page.goto(server.url);
  await press(page, "Share");
  await expect(page.getByLabel("Leave out message text")).toBeEnabled();
  // It hears of no change until it has copied.
  await page.route("**/version*", (route) => route.abort());
  const other = await context.newPage();
  await other.goto(page.url());
  await other.getByLabel("More text to mask").fill("shop.example");
  await press(other, "Mask");
  await expect(other.getByText("your mask")).toBeVisible();
  await other.getByLabel("Leave out message text").check();
  await expect(other.frameLocator("iframe").locator("body")).toContainText("Message text is left out.");

  await page.bringToFront();
  await press(page, "Copy as Markdown");
  await expect(page.getByText("Copied", { exact: true })).toBeVisible();
  const markdown = await page.evaluate(() => navigator.clipboard.readText());
  expect([/^# .*crashed/.test(markdown), markdown.match(/shop\.example|greenhouse/g)]).toEqual([true, null]);
  await page.unroute("**/version*");
  await expect(page.getByLabel("Leave out message text")).toBeChecked();
  await expect(page.frameLocator("iframe").locator("body")).toContainText("Message text is left out.");

  await server.stop();
  await page.getByLabel("Leave out tool output").click();
  await expect(page.getByText("Not saved. Try again.")).toBeVisible();
  await expect(page.getByLabel("Leave out tool output")).not.toBeChecked();
  await press(page, "Copy as Markdown");
  await expect(page.getByText("Not copied")).toBeVisible();
});

test("the owner chooses between two tabs' notes, and loses none when the console stops", async ({ page, context }) => {
  server = await serve(["--home", repliedThenKilled().home.path]);
  const notes = (tab) => tab.getByRole("textbox", { name: "Notes" });
  const stored = async () =>
    (await (await fetch(page.url().replace("/incidents", "/api/incidents"))).json()).incident.notes;
  async function save(tab, text) {
    await tab.bringToFront();
    await expect(tab.getByRole("button", { name: "Live" })).toBeVisible();
    await tab.waitForLoadState("networkidle");
    await (await openNotes(tab)).fill(text);
    await press(tab, "Save");
  }
  await page.goto(server.url);
  await press(page, "Keep this evidence");
  await save(page, "Mei Zhang deleted it");
  await expect.poll(stored).toBe("Mei Zhang deleted it");
  const older = await context.newPage();
  await older.goto(page.url());
  await save(page, "Mei Zhang deleted it\nRestarted");
  await expect.poll(stored).toContain("Restarted");

  await save(older, "Somebody deleted it");
  await expect(older.getByRole("group", { name: "Another tab has saved these notes" })).toContainText("Restarted");
  await expect(notes(older)).toHaveValue("Somebody deleted it");
  await expectAccessible(older);
  await press(older, "Replace with mine");
  await expect.poll(stored).toBe("Somebody deleted it");
  await save(page, "Mei Zhang deleted it\nRestarted twice");
  await press(page, "Discard mine");
  await expect(notes(page)).toHaveValue("Somebody deleted it");
  await expect(page.getByText("Saved.", { exact: true })).toBeVisible();

  await page.waitForLoadState("networkidle");
  await server.stop();
  await notes(page).fill("Typed while it was down");
  for (let attempt = 0; attempt < 2; attempt++) {
    await Promise.all([
      page.waitForEvent("requestfailed", (request) => request.method() === "POST"),
      press(page, "Save"),
    ]);
    await expect(page.getByText("Not saved. Your text is still here.")).toBeVisible();
  }
  await expect(notes(page)).toHaveValue("Typed while it was down");
});
