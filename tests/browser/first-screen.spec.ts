import { expect, test } from "@playwright/test";
import { expectAccessible } from "../support/browser";
import { serve } from "../support/cli";
import { newHome, repliedThenKilled } from "../support/homes";

const MINUTE = 60_000;
const API_ERROR =
  "Error code: 400 - {'type': 'error', 'error': {'type': 'invalid_request_error', 'message': 'temperature is not supported'}, 'request_id': 'req_011CZ8a7f3Kq9x2LmN4pR6sT'}";

function answered(name, options = {}) {
  const home = newHome({ name, ...options }).start();
  home.ask("What is in stock today?").run("cat stock.csv").answer("Tea");
  return home.wait(MINUTE);
}

/** Each home with whether its process runs. */
function buildHomes() {
  const rejected = answered("rejected");
  for (const chat of ["a", "b", "c", "d", "e"]) rejected.ask("Hello?", { chat }).run("ls").run("pwd").fail(API_ERROR);

  const crowded = answered("crowded");
  crowded.batch(() => {
    for (let n = 0; n < 50; n++) {
      crowded.ask(`Delete report ${n}`, { chat: `team ${n}`, sender: "mei" }).run("rm -r old", { approval: "pending" });
    }
  });

  const interrupted = answered("interrupted");
  interrupted
    .schedule("Sales report", { every: 60 * MINUTE, prompt: "Sum up" })
    .fire()
    .fail(API_ERROR);
  interrupted.ask("Rebuild the index", { chat: "ops" }).run("ls").run("python reindex.py", { cutOff: true });
  interrupted.kill();

  const twoPlatforms = answered("two-platforms");
  twoPlatforms.withAdapter("slack", "script").start().crash(`SlackApiError: ${API_ERROR}`);

  return [
    [answered("healthy"), "alive"],
    [repliedThenKilled({ name: "killed" }).home, "dead"],
    [rejected, "alive"],
    [crowded, "alive"],
    [interrupted, "dead"],
    [twoPlatforms, "alive"],
    [answered("offline").dropSocket({ retries: 6 }), "alive"],
  ];
}

let server;
let demo;
let addresses;
/** Held for as long as the tests run: a builder that is collected closes its ledger. */
let homes;
test.beforeAll(async () => {
  homes = buildHomes();
  const container = newHome({ name: "container" }).start({ pid: 1 });
  container.ask("What is in stock today?").answer("Tea");
  container.kill();
  const paths = [...homes.map(([home]) => home.path), container.path];
  [server, demo] = await Promise.all([
    serve([...paths.flatMap((path) => ["--home", path]), "--tz", "Asia/Shanghai"]),
    serve(["--demo"]),
  ]);
  addresses = Object.fromEntries([
    ...homes.map(([{ home, now }, process]) => [
      home.name,
      `${server.url}/?home=${home.name}&process=${process}&now=${new Date(now + 15 * MINUTE).toISOString()}`,
    ]),
    ["container", `${server.url}/?home=container`],
    ["demo", `${demo.url}/?tz=Asia/Shanghai`],
  ]);
});
test.afterAll(() => Promise.all([server.stop(), demo.stop()]));
test.use({ viewport: { width: 1360, height: 900 } });

const RAW = /\b[a-z]+_[0-9a-z]{12,}|\b[0-9a-f]{16,}|[{[]\s*["'{]|["']\s*[}\]]|\blogs\/|\/tmp\//i;

for (const lang of ["en", "zh-CN"]) {
  test(`in ${lang}, no heading or sentence holds an id or a dictionary, and the last reply is in view`, async ({
    page,
  }) => {
    for (const [name, address] of Object.entries(addresses)) {
      await page.goto(`${address}&lang=${lang}`);
      for (const part of ["h1", "#probe", "#walk [data-last-reply]"])
        await expect(page.locator(part), `${part} of ${name}`).toBeInViewport({ ratio: 1 });
      // What is folded counts too. Commands and the full error are code, and stay as they are.
      const texts = await page.locator("main").evaluate((main) => {
        const copy = main.cloneNode(true);
        for (const code of copy.querySelectorAll("pre, code")) code.remove();
        return [...copy.querySelectorAll("h1, h2, h3, p, summary, a")].map(({ textContent }) => textContent);
      });
      expect(texts.length, name).toBeGreaterThan(10);
      expect(
        texts.filter((text) => RAW.test(text)),
        name,
      ).toEqual([]);
    }
  });
}

test("the count in the navigation is of the problems that the first screen tells", async ({ page }) => {
  const count = page.getByRole("navigation").getByTitle(/attention/);
  await page.goto(addresses.healthy);
  await expect(count).toHaveCount(0);
  await expect(page.getByRole("heading", { name: "What to do" })).toHaveCount(0);

  await page.goto(addresses.crowded);
  await expect(count).toHaveText("50");
  await expect(page.locator("#attention [data-problem=chat-approval]")).toHaveCount(49);
  await expect(page.locator("#attention [data-problem]:visible")).toHaveCount(5);
  await expectAccessible(page);
});

test("on a phone, the message check comes straight after the verdict", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 900 });
  await page.goto(addresses.killed);
  await expect(page.getByLabel("Check an unanswered message")).toBeInViewport();
});

test("what the operator says of a process out of sight holds on every page, until it is undone", async ({ page }) => {
  const verdict = page.locator("[data-verdict]");
  await page.goto(addresses.container);
  await expect(verdict).toHaveAttribute("data-verdict", "cannot-verify");
  await page.getByRole("button", { name: "It is not running" }).click();
  await expect(verdict).toHaveAttribute("data-verdict", "killed");

  await page.goto(`${server.url}/tasks?home=container`);
  const told = page.getByRole("complementary");
  await told.getByText("Change").click();
  const time = told.getByLabel("Show how things stood at");
  await time.fill("teatime");
  await time.press("Enter");
  await expect(told.getByRole("alert")).toContainText("“teatime” is not a time");
  await expectAccessible(page);
  await time.fill("2026-03-12 13:30");
  await time.press("Enter");
  await expect(told).toContainText("13:30:00");

  await page.goto(addresses.container);
  await expect(verdict).toContainText("has not replied for 29 min");
  const { verdict: unaided } = await (await page.request.get(`${server.url}/api/diagnosis?home=container`)).json();
  expect(unaided.code).toBe("cannot-verify");
  await page.getByRole("button", { name: "Undo" }).click();
  await page.goto(addresses.container);
  await expect(verdict).toHaveAttribute("data-verdict", "cannot-verify");
});
