import { expect, test } from "@playwright/test";
import { expectAccessible } from "../support/browser";
import { serve } from "../support/cli";
import { newHome } from "../support/homes";

const LONG_ANSWER = `${"Every shelf was counted, and nothing was missing from it.\n".repeat(350)}That was the last shelf.`;

function story() {
  const home = newHome().start();
  const tasks = {
    five: home
      .ask("The disk is nearly full. Clear the thumbnail cache.")
      .run("du -sh cache", { stdout: "4G cache\n" })
      .run("rm cache/a.bin", { approval: "granted", waits: 14_000 })
      .run("ls cache", { stdout: "b.bin\n" })
      .write("notes.md", "old\n", "new\n")
      .run("pytest", { exitCode: 1, stdout: "2 passed\n", stderr: "1 failed\n" })
      .answer("Cleared the thumbnail cache, and freed 9.4 GB, but one test fails."),
    plain: home.ask("Good morning").answer("Morning!"),
    wordy: home.ask("Count the shelves").run("ls").answer(LONG_ANSWER),
    failed: home.ask("Hello").fail("Overloaded"),
    waiting: home.ask("Remove the old export").run("rm old.csv", { approval: "pending" }),
    long: home.ask("Count everything"),
  };
  home.batch(() => {
    for (let n = 1; n <= 130; n++) tasks.long.run(`wc -l part-${n}.csv`, { stdout: `lines of part ${n}.\n` });
  });
  tasks.long.answer("Counted");
  const job = home
    .schedule("Morning report", { cron: "0 9 * * *", prompt: "Report the stock" })
    .fire()
    .answer("All in stock");
  const cutOff = home.ask("Rebuild the index").run("sh reindex.sh", { cutOff: true });
  return { home: home.kill(), ...tasks, job, cutOff };
}

let told: ReturnType<typeof story>;
let server: Awaited<ReturnType<typeof serve>>;
test.beforeAll(async () => {
  told = story();
  server = await serve(["--home", told.home.path]);
});
test.afterAll(() => server.stop());
test.use({ viewport: { width: 1360, height: 900 } });

async function open(page, task, query = "") {
  await page.goto(`${server.url}/tasks/${task.id}${query}`);
  // The router takes this over once the page's scripts have run.
  await page.waitForFunction(() => Object.hasOwn(history, "replaceState"));
}

const inspector = (page) => page.locator(".inspector:visible");
const shownText = (page) => page.locator("main").innerText();

/** Holds back some requests, by default each load of the page's values, until the function that it gives is called. */
async function holdResponses(page, address = /[?&]_rsc/) {
  let release: () => void;
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route(address, (route) => released.then(() => route.continue()));
  return release;
}

/** Notes the highlighted row and the detail that is shown, at each frame and at each change to the page. */
function watchChoices(page) {
  return page.evaluate(() => {
    window.seen = new Set();
    const look = () => {
      const row = [...document.querySelectorAll(".trace-row")].filter(
        (one) => getComputedStyle(one).boxShadow !== "none",
      );
      const details = [...document.querySelectorAll(".inspector")].filter((one) => one.checkVisibility());
      // biome-ignore lint/performance/useDomNodeTextContent: only what is shown counts
      window.seen.add(JSON.stringify([row, details].map((parts) => parts.map(({ innerText }) => innerText))));
    };
    new MutationObserver(look).observe(document.body, { subtree: true, childList: true, attributes: true });
    const eachFrame = () => requestAnimationFrame(() => eachFrame(look()));
    eachFrame();
  });
}

async function expectOwnDetailsOnly(page) {
  const seen = (await page.evaluate(() => [...window.seen])).map((one) => JSON.parse(one));
  expect(seen.length).toBeGreaterThan(1);
  for (const [rows, details] of seen) {
    expect([rows.length, details.length]).toEqual([1, 1]);
    const [subject] = rows[0].split("\n");
    expect(details[0].split("\n")[0]).toBe(subject);
    if (details[0].includes("approved")) expect(subject).toBe("rm cache/a.bin");
    const part = /lines of part (\d+)/.exec(details[0])?.[1];
    if (part) expect(subject).toBe(`wc -l part-${part}.csv`);
  }
}

test("the request, the whole answer, the outcome, five calls and the failure are in view at once", async ({ page }) => {
  await open(page, told.five);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(
    "The disk is nearly full. Clear the thumbnail cache.",
  );
  const calls = await page.locator(".trace-row code").all();
  expect(calls).toHaveLength(5);
  const texts = [
    "freed 9.4 GB, but one test fails.",
    "answer not delivered",
    "Deleted files, with approval.",
    "1 failed",
  ];
  for (const part of [...calls, ...texts.map((text) => page.getByText(text).first())])
    await expect(part).toBeInViewport({ ratio: 1 });
  expect(await shownText(page)).not.toMatch(/intact|approved again|new approval|_[0-9a-f]{12}[\s\S]*_[0-9a-f]{12}/i);
  await expectAccessible(page);
});

test("why a call was allowed is three sentences, with Hermit's records folded beneath", async ({ page }) => {
  await open(page, told.five, `?call=${told.five.calls[1].execution.receiptId}&tab=why`);
  await page.locator(".trace-row", { hasText: "rm cache/a.bin" }).click();
  await expect(inspector(page).locator("p:visible")).toHaveText([
    "Hermit’s rules require an approval for this call.",
    /^It was approved at [\d:]+, after 14 s\. Hermit recorded no name\.$/,
    "What ran is what was approved.",
  ]);
  await inspector(page).getByText("Hermit’s records").click();
  await expect(inspector(page).getByRole("link", { name: /^approval_/ })).toBeVisible();
  await expectAccessible(page);
});

for (const responses of ["quick", "slow"]) {
  test(`Up then Right, with no pause and ${responses} responses, never shows another call's detail`, async ({
    page,
  }) => {
    await open(page, told.five);
    await page.locator(".trace-row", { hasText: "rm cache/a.bin" }).click();
    await expect(inspector(page)).toContainText("approved");
    await expect(page.locator(".inspector", { hasText: "4G cache" })).toHaveCount(1);
    const release = await holdResponses(page);
    if (responses === "quick") release();
    await watchChoices(page);
    for (const key of ["ArrowUp", "ArrowRight"]) await page.keyboard.press(key);
    expect(await inspector(page).innerText()).toMatch(/^du -sh cache[\s\S]*It only reads/);
    for (const key of ["ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowRight"])
      await page.keyboard.press(key);
    expect(await inspector(page).innerText()).toMatch(/^pytest/);
    expect(page.url()).toContain("tab=receipt");
    release();
    await expect(inspector(page).getByText("The call failed.").last()).toBeVisible();
    await expectOwnDetailsOnly(page);
    await page.reload();
    await expect(inspector(page).getByText("The call failed.").last()).toBeVisible();
  });
}

test("a held key runs up a long task, which goes on to its earlier calls", async ({ page }) => {
  await open(page, told.long);
  const release = await holdResponses(page);
  await watchChoices(page);
  for (let n = 0; n < 20; n++) await page.keyboard.press("ArrowUp");
  expect(await inspector(page).innerText()).toMatch(/^wc -l part-110\.csv/);
  release();
  await expect(inspector(page).getByText("lines of part 110.")).toBeVisible();
  await expectOwnDetailsOnly(page);
  await page.getByRole("link", { name: "Earlier calls" }).click();
  await expect(inspector(page).getByText(/lines of part 10\d\./)).toBeVisible();
  await page.getByRole("link", { name: "Check every call" }).click();
  await expect(page.getByText("It only read data")).toBeVisible();
});

test("a row that is chosen before the script has run is kept, and loaded", async ({ page }) => {
  const release = await holdResponses(page, /\.js$/);
  await page.goto(`${server.url}/tasks/${told.five.id}`, { waitUntil: "commit" });
  await page.locator(".trace-row", { hasText: "du -sh cache" }).click();
  await expect(inspector(page).locator("h2")).toHaveText("du -sh cache");
  release();
  await expect(inspector(page).getByText("4G cache")).toBeVisible();
});

test("a long answer is whole, and leaves the steps in view until it is unfolded", async ({ page }) => {
  await open(page, told.wordy);
  await expect(page.locator(".trace-row code")).toBeInViewport();
  await page.getByText(/Show all 20,\d{3} characters/).click();
  await expect(page.getByText("That was the last shelf.")).toHaveText(LONG_ANSWER);
  expect((await page.locator(".unfolding").boundingBox()).height).toBeGreaterThan(350 * 14);
});

for (const [name, words] of Object.entries({
  plain: /answered\s+Good morning\s+Morning!\s+No tool ran\./,
  failed: /failed\s+Hello\s+\[API Error\] Overloaded/,
  waiting: /waiting for approval\s+Remove the old export\s+There is no answer yet\..* approve: rm old\.csv/,
  cutOff: /cut off\s+Rebuild the index\s+There is no answer\. Hermit stopped in the middle/,
  job: /Scheduled run of Morning report[\s\S]*Report the stock\s+All in stock/,
})) {
  test(`a task opens with what came of it, on a phone too: ${name}`, async ({ page }) => {
    await page.setViewportSize({ width: 390, height: 844 });
    await open(page, told[name]);
    expect(await shownText(page)).toMatch(words);
    await expect(inspector(page)).toHaveCount(1);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    await expectAccessible(page);
  });
}
