import { test as base, expect } from "@playwright/test";
import { expectAccessible } from "../support/browser";
import { serve } from "../support/cli";
import { programClock } from "../support/clock";
import { newHome } from "../support/homes";
import { startStandIn } from "../support/stand-in";

const test = base.extend({
  bot: async ({ browserName: _ }, use) => {
    const home = newHome();
    const standIn = await startStandIn(home);
    home.ask("The first question").answer("The first answer");
    const clock = programClock();
    const server = await serve(["--home", home.path], { ...clock.env, autoIncidents: true });
    await use({ home, standIn, server, clock });
    await server.stop();
    await standIn.kill();
    home.close();
  },
});

const button = (page, name) => page.getByRole("banner").getByRole("button", { name });
const announcement = (page) => page.getByRole("banner").getByRole("status");

async function polls(page, count) {
  for (let poll = 0; poll < count; poll++) await page.waitForResponse(/\/api\/live/);
}

test("a page follows the home, and keeps what was typed in it", async ({ page, bot }) => {
  await page.goto(`${bot.server.url}/tasks`);
  const field = page.getByRole("main").getByRole("textbox").first();
  await field.fill("half a thought");
  bot.home.ask("A question that arrives later").answer("Here");
  await expect(page.getByText("A question that arrives later")).toBeVisible();
  await expect(field).toHaveValue("half a thought");
  await expect(field).toBeFocused();
  await expectAccessible(page);
});

test("a page of an idle home is not loaded again", async ({ page, bot }) => {
  await page.goto(`${bot.server.url}/tasks`);
  await polls(page, 3);
  const asked = [];
  page.on("request", (request) => asked.push(new URL(request.url()).pathname));
  await polls(page, 3);
  expect(new Set(asked)).toEqual(new Set(["/api/live"]));
});

test("a pause holds across pages, and resuming catches up", async ({ page, bot }) => {
  await page.goto(`${bot.server.url}/events`);
  await polls(page, 1);
  await button(page, "Pause live updates").click();
  await page.goto(`${bot.server.url}/tasks`);
  await expect(button(page, "Resume live updates")).toContainText("Paused");
  bot.home.ask("Asked during the pause");
  await polls(page, 3);
  await expect(page.getByText("Asked during the pause")).toBeHidden();
  await expectAccessible(page);
  await button(page, "Resume live updates").click();
  await expect(page.getByText("Asked during the pause")).toBeVisible();
});

test("when the console goes, the page stays and says so", async ({ page, bot }) => {
  await page.goto(`${bot.server.url}/tasks`);
  await polls(page, 3);
  await bot.server.stop();
  await expect(page.getByRole("banner").getByText("Offline")).toBeVisible();
  await expect(announcement(page)).toContainText("not answering");
  await expect(page.getByText("The first question")).toBeVisible();
  await expectAccessible(page);
});

test("a kill is announced, and a background tab notifies once it is asked to", async ({ page, context, bot }) => {
  await context.grantPermissions(["notifications"]);
  // A headless browser has no desktop to show a notification on, and never hides a tab.
  await page.addInitScript(() => {
    window.shown = [];
    window.Notification = class extends Notification {
      constructor(title, options) {
        super(title, options);
        window.shown.push(`${title}: ${options.body}`);
      }
    };
  });
  const shown = () => page.evaluate(() => window.shown);
  await page.goto(`${bot.server.url}/tasks`);
  await polls(page, 2);
  /** Reads a value while the console's clock runs fast. */
  const inTime = (read) => expect.poll(() => bot.clock.advance(5000) ?? read(), { intervals: [200], timeout: 60_000 });
  await bot.standIn.kill();
  await inTime(() => announcement(page).textContent()).toBe("prod/feishu · Killed: Needs attention");
  expect(await shown()).toEqual([]);

  await button(page, "Notify me").click();
  await expect(button(page, "Notify me")).toHaveAttribute("aria-pressed", "true");
  await page.evaluate(() => Object.defineProperty(document, "hidden", { value: true }));
  const restarted = await startStandIn(bot.home);
  await inTime(shown).toEqual(["prod/feishu · Killed: Recovered"]);
  await restarted.kill();
  await inTime(shown).toEqual(["prod/feishu · Killed: Recovered", "prod/feishu · Killed: Keeps happening"]);
});

test("a mute shows on every page until it is ended, and its end is announced", async ({ page, context, bot }) => {
  const other = await context.newPage();
  await other.goto(`${bot.server.url}/events`);
  await polls(other, 2);
  await page.bringToFront();
  await page.goto(`${bot.server.url}/tasks?status=answered`);
  await page.getByTitle("Mute notices").click();
  await expectAccessible(page);
  await button(page, "30 minutes").click();
  await expect(page).toHaveURL(/\/tasks\?status=answered/);
  for (const one of [page, other]) await expect(one.getByText("Notices of prod are muted until")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: "End the mute" }).click();
  for (const one of [page, other]) await expect(one.getByText("are muted until")).toBeHidden();
  await expect(announcement(other)).toHaveText("prod: The mute has ended, and nothing needs attention");
});

test("once a death is kept, the verdict links to it in place of asking to keep it", async ({ page, bot }) => {
  await page.goto(bot.server.url);
  await polls(page, 2);
  await bot.standIn.kill();
  const open = page.getByRole("link", { name: "Open the evidence" });
  await expect(open).toBeVisible({ timeout: 60_000 });
  await expect(page.getByRole("button", { name: "Keep this evidence" })).toBeHidden();
  await open.click();
  await expect(page).toHaveURL(/\/incidents\/incident_/);
  await expect(page.getByRole("main")).toContainText(/killed/i);
});

test("a browser that blocks site data can still pause", async ({ page, bot }) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied", "SecurityError");
    };
    for (const storage of ["localStorage", "sessionStorage"]) Object.defineProperty(window, storage, { get });
  });
  await page.goto(`${bot.server.url}/tasks`);
  await polls(page, 1);
  await button(page, "Pause live updates").click();
  await expect(button(page, "Resume live updates")).toBeVisible();
});
