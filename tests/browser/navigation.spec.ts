import { expect, test } from "@playwright/test";
import { serve } from "../support/cli";
import { newHome } from "../support/homes";

let [home, server, task] = [];
test.beforeAll(async () => {
  home = newHome().start();
  for (let n = 0; n < 40; n++) task = home.ask(`Where is order ${n}?`).run(`grep ${n} orders.csv`).answer("Shipped");
  home.ask("Clear the cache").fail("Timed out");
  server = await serve(["--home", home.path]);
});
test.afterAll(() => server.stop());

/** Opens a page, and gives the list of the documents that are loaded after it. */
async function open(page, address) {
  // The first poll shows that the page's script has started.
  await Promise.all([page.waitForResponse(/api\/live/), page.goto(server.url + address)]);
  const documents = [];
  page.on("request", (request) => request.isNavigationRequest() && documents.push(request.url()));
  return documents;
}

const section = (page, name) => page.locator("#navigation").getByRole("link", { name, exact: true });

async function clickLinkTo(page, href) {
  await page.locator("main").evaluate((main, href) => {
    main.prepend(Object.assign(document.createElement("a"), { href, textContent: "A link" }));
  }, href);
  await page.getByRole("link", { name: "A link" }).click();
}

test("links, filters and Back keep the document, and each page starts afresh", async ({ page }) => {
  const documents = await open(page, "/events");
  await page.mouse.wheel(0, 600);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
  await section(page, "Tasks").click();
  await expect(page).toHaveTitle(/^Tasks/);
  expect(await page.evaluate(() => [scrollY, document.activeElement.tagName])).toEqual([0, "BODY"]);

  const from = page.locator("#filter-from");
  await from.fill("2001-01-01 09:00");
  await from.press("Enter");
  await expect(page).toHaveURL(/from=2001/);
  await page.goBack();
  await expect(from).toHaveValue("");
  await page.goForward();
  await expect(from).toHaveValue(/2001/);
  await page.getByRole("link", { name: "Show all", exact: true }).click();
  await expect(from).toHaveValue("");
  expect(documents).toEqual([]);
});

test("Back shows today's evidence, where the reader left the page", async ({ page }) => {
  await open(page, "/tasks");
  await page.getByRole("button", { name: /^Live/ }).click();
  const last = page.locator("main [data-primary]").last();
  await last.scrollIntoViewIfNeeded();
  await last.click();
  await expect(page).toHaveURL(/tasks\/task_/);
  home.ask("Is the shop open?").answer("It is");
  await page.goBack();
  await expect(page.getByText("Is the shop open?")).toBeAttached();
  expect(await page.evaluate(() => scrollY)).toBeGreaterThan(0);
});

test("a hash marks its target, and Back works across jumps within a page", async ({ page }) => {
  const documents = await open(page, "/tasks");
  await clickLinkTo(page, "/service#sources");
  await expect(page.locator("#sources:target")).toBeInViewport();
  await section(page, "Tasks").click();
  await expect(page).toHaveTitle(/^Tasks/);
  await page.goBack();
  await expect(page.locator("#sources:target")).toBeVisible();
  await clickLinkTo(page, "#process");
  await expect(page.locator("#process:target")).toBeVisible();
  expect(documents).toEqual([]);
  await section(page, "Tasks").click();
  await expect(page).toHaveTitle(/^Tasks/);
  await page.goBack();
  await expect(page.locator("#process:target")).toBeVisible();
});

test("the loading bar shows until the page has come", async ({ page }) => {
  await open(page, "/tasks");
  const held = new Promise((resolve) => page.route(/\/tasks\/task_/, resolve, { times: 1 }));
  await clickLinkTo(page, `/tasks/${task.id}`);
  await expect(page.locator("html[data-loading]")).toBeAttached();
  await (await held).continue();
  await expect(page.locator("html[data-loading]")).toHaveCount(0);
  await expect(page.getByText("grep 39 orders.csv").first()).toBeVisible();
});

test("an unknown id is named, and JSON and downloads are left to the browser", async ({ page }) => {
  const documents = await open(page, "/tasks");
  await Promise.all([page.waitForEvent("download"), clickLinkTo(page, "/api/actions.csv")]);
  await section(page, "Events").click();
  await expect(page).toHaveTitle(/^Events/);
  await clickLinkTo(page, "/tasks/task_000000000000");
  await expect(page.locator("main")).toContainText("task_000000000000");
  await clickLinkTo(page, "/api/tasks");
  await expect(page).toHaveURL(/api\/tasks$/);
  expect(documents).toEqual([`${server.url}/api/actions.csv`, `${server.url}/api/tasks`]);
});
