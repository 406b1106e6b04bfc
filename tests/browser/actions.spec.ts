import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "@playwright/test";
import { artifactFile } from "../lib/actions/support";
import { query } from "../lib/integrity/support";
import { expectAccessible } from "../support/browser";
import { serve } from "../support/cli";
import { newHome } from "../support/homes";
import { scratch } from "../support/scratch";

function story() {
  const home = newHome().start();
  const tasks = {
    drifted: home
      .ask("Delete the old export")
      .run("ls exports", { stdout: "\u001b[31mold.csv\u001b[0m <img src=x>\n", stderr: "slow disk", exitCode: 3 })
      .run("rm exports/old.csv", { drift: true })
      .write("shop.toml", "limit = 199\n", "limit = 99\n")
      .answer("Deleted"),
    unasked: home.ask("Clear the cache").run("find cache -name '*.bin' -delete").answer("Cleared"),
    large: home
      .ask("Show the log")
      .run("cat app.log", { stdout: "a line of the log\n".repeat(200_000) })
      .answer("Here"),
    masked: home.ask("Tidy up").run("rm old.log || true").answer("Tidied"),
    damaged: home.ask("Look around"),
    long: home.ask("Count everything"),
  };
  for (const stdout of ["to be altered", "to be removed", "to be linked"]) tasks.damaged.run("ls", { stdout });
  home.batch(() => {
    for (let n = 1; n <= 45; n++) tasks.long.run(`wc -l part-${n}.csv`);
  });
  const cutOff = home.ask("Rebuild the index").run("sh reindex.sh", { cutOff: true });
  return { home: home.kill(), ...tasks, cutOff };
}

let told: ReturnType<typeof story>;
let server: Awaited<ReturnType<typeof serve>>;
test.beforeAll(async () => {
  told = story();
  server = await serve(["--home", told.home.path]);
});
test.afterAll(() => server.stop());

const open = (page, address) => page.goto(server.url + address);
async function openAnswers(page, task) {
  await open(page, `/tasks/${task.id}`);
  await page.getByText("Details", { exact: true }).click();
}
const answerTo = (page, question) => page.getByRole("region", { name: question });
const outputOf = (task, n = 0) => task.calls[n].execution.output.id;

test("the three questions unfold beneath a task’s answer", async ({ page }) => {
  await openAnswers(page, told.drifted);
  await expect(answerTo(page, "read-only").locator("strong")).toHaveText("No");
  await expect(answerTo(page, "deleted")).toContainText(/Yes.*exports\/old\.csv/);
  await expect(answerTo(page, "new approval")).toContainText(/Yes.*Hermit asked for a new approval/);
  await page.locator("main details").evaluateAll((folds) => folds.map((fold) => fold.toggleAttribute("open", true)));
  await expectAccessible(page);

  await openAnswers(page, told.unasked);
  await expect(answerTo(page, "deleted")).toContainText(/find cache -name '\*\.bin'.*ran it without asking/);

  await openAnswers(page, told.cutOff);
  await expect(answerTo(page, "read-only")).toContainText(/Not known.*cut off/);
  await expect(page.getByText("Hermit stopped before this call reported back")).toBeVisible();
});

test("a reader goes from a task to a receipt, its output and the next action", async ({ page }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await open(page, `/tasks/${told.drifted.id}`);
  await page.locator(".inspector:visible label", { hasText: "Receipt" }).click();
  await page.getByRole("link", { name: "Open the receipt" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("ls exports");
  await expect(page.getByText("means only that the tool returned").last()).toBeVisible();
  await expect(page.getByText("slow disk")).toBeVisible();
  const colourOf = (text) => page.getByText(text).evaluate((span) => getComputedStyle(span).color);
  expect(await colourOf("old.csv")).not.toBe(await colourOf("<img src=x>"));
  await expectAccessible(page);

  await page.getByRole("link", { name: "Next call" }).click();
  await expect(page.getByRole("heading", { level: 1 })).not.toHaveText("ls exports");
  await page.getByText("Hermit’s records, step by step").click();
  await expect(page.locator("li").getByText(/It was approved at [\d:]+, after 20 s/)).toHaveCount(2);
  await page.getByText("What the approver was shown").first().click();
  await expect(page.getByText("Command Preview").first()).toBeVisible();
  await page
    .getByRole("link", { name: /^receipt_/ })
    .first()
    .click();
  await expect(page.getByText("This receipt is for the answer to an approval")).toBeVisible();

  await page.getByRole("link", { name: "Next call" }).click();
  await expect(page.locator("pre").first()).toHaveText("- limit = 199\n+ limit = 99\n");
  await expectAccessible(page);
});

test("a long task lists every call, and fits a phone in Chinese", async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 700 });
  await open(page, `/tasks/${told.long.id}?lang=zh-CN`);
  const commands = page.locator(".trace-row code");
  await expect(commands).toHaveText(Array.from({ length: 45 }, (_, n) => `wc -l part-${n + 1}.csv`));
  await commands.first().click();
  await expect(page.locator(".inspector:visible h2")).toHaveText("wc -l part-1.csv");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
});

test("a large artifact is cut visibly, and downloads whole", async ({ page, request }) => {
  const id = outputOf(told.large);
  await open(page, `/artifacts/${id}`);
  await expect(page.getByText("Only the start of this file of 3.8 MB is shown")).toBeVisible();
  await expect(page.getByText("unchanged since")).toBeVisible();
  await expectAccessible(page);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Download" }).click(),
  ]);
  const hash = createHash("sha256").update(fs.readFileSync(await download.path()));
  expect(path.basename(artifactFile(told.home, id))).toBe(`${hash.digest("hex")}.json`);
  const response = await request.head(download.url());
  expect(response.headers()).toMatchObject({ "content-type": "application/octet-stream" });
});

test("an altered, missing or linked file says so", async ({ page, request }) => {
  const ids = [0, 1, 2].map((n) => outputOf(told.damaged, n));
  const [altered, removed, linked] = ids.map((id) => artifactFile(told.home, id));
  const outside = path.join(scratch(), "outside.json");
  fs.writeFileSync(outside, "private words");
  fs.appendFileSync(altered, " ");
  fs.rmSync(removed);
  fs.rmSync(linked);
  fs.symlinkSync(outside, linked);
  const cases = [
    ["has been altered", 200],
    ["is missing", 404],
    ["a symbolic link leads to it", 409],
  ] as const;
  for (const [n, [words, status]] of cases.entries()) {
    await open(page, `/artifacts/${ids[n]}`);
    await expect(page.getByText(words)).toBeVisible();
    expect(await page.content()).not.toContain("private words");
    expect((await request.get(`${server.url}/api/artifacts/${ids[n]}/download`)).status()).toBe(status);
  }
});

test("an unknown id answers 404, and a bad parameter 400", async ({ request }) => {
  for (const kind of ["tasks", "actions", "receipts", "artifacts"]) {
    for (const prefix of ["", "/api"]) {
      expect((await request.get(`${server.url}${prefix}/${kind}/nothing`)).status()).toBe(404);
    }
  }
  expect((await request.get(`${server.url}/api/tasks/${told.long.id}?read=some`)).status()).toBe(400);
});

test("a deletion whose failure would not show is only probable", async ({ page }) => {
  await openAnswers(page, told.masked);
  await expect(answerTo(page, "deleted").locator("strong")).toHaveText("Likely");
  await expect(answerTo(page, "deleted")).toContainText(/old\.log.*may have failed or been skipped/);
});

test("every event of a long task arrives once, even when crossings are reported together", async ({ page }) => {
  await page.addInitScript(() => {
    window.IntersectionObserver = class extends IntersectionObserver {
      constructor(report, options) {
        super((entries) => report([{ isIntersecting: false, target: entries[0].target }, ...entries]), options);
      }
    };
  });
  await open(page, `/events?task=${told.long.id}&order=oldest`);
  const [events] = query(told.home, "select count(*) as total from events where task_id = ?", told.long.id);
  const numbers = page.locator(".event-rows li > :first-child");
  await expect(async () => {
    await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
    expect(await numbers.count()).toBe(events.total);
  }).toPass({ intervals: [50], timeout: 90_000 });
  expect(new Set(await numbers.allTextContents()).size).toBe(events.total);
});
