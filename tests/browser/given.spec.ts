import { expect, test } from "@playwright/test";
import { expectAccessible } from "../support/browser";
import { run, serve } from "../support/cli";
import { newHome } from "../support/homes";

function story() {
  const home = newHome()
    .edit("context.md", "We sell tea.")
    .start({ settings: { memory: true } });
  const [mei, jun] = ["mei", "jun"].map((sender) => ({ chat: "shop", sender }));
  const rule = home.ask("Give prices in euros from now on", mei).recall().answer("Will do");
  const obeyed = home.ask("What does oolong cost?", mei).carry(rule).answer("**€9** a tin");
  home
    .ask("Remember: mention the discount", { chat: "jun" })
    .answer("Noted")
    .remember("Mention the discount", { standing: true });
  const between = home.ask("Is the shop open?", mei).carry(obeyed).answer("Until six");
  home.ask("What does oolong cost?", mei).carry(between).answer("$10 a tin");
  const removal = home.ask("Remove the old price list", mei).run("rm prices.csv", { approval: "pending" });
  home.dropMessage(`approve ${removal.calls[0].approvalIds[0]}`, jun);
  removal.resolve("granted").answer("Removed");
  return { home: home.close(), obeyed, removal };
}

let told: ReturnType<typeof story>;
let server: Awaited<ReturnType<typeof serve>>;
test.beforeAll(async () => {
  told = story();
  server = await serve(["--home", told.home.path, "--tz", "Asia/Shanghai"]);
});
test.afterAll(() => server.stop());

test("a reader finds why an answer ignored an instruction", async ({ page }) => {
  await page.goto(`${server.url}/tasks`);
  await expect(page.locator("[data-row]", { hasText: "€9 a tin" })).not.toContainText("**");
  await expect(page.locator("[data-row]", { hasText: "Promote" })).toContainText("Hermit’s own background task");
  await page
    .locator("[data-row]", { hasText: "$10 a tin" })
    .getByRole("link", { name: /oolong/ })
    .click();
  await page.waitForURL(/tasks\/task_/);
  await page.getByText("What the model was given", { exact: true }).click();
  const [given, notGiven] = ["Given", "Not given"].map((name) => page.getByRole("region", { name, exact: true }));
  await expect(given).toContainText(/Is the shop open\?.*We sell tea\./);
  await expect(given).not.toContainText(/euros|discount/);
  await expect(notGiven).toContainText(/waiting for a restart.*Mention the discount.*Give prices in euros from now on/);
  await expectAccessible(page);

  await page.getByText("Compare", { exact: true }).click();
  await expect(page.locator("[data-first]")).toContainText(
    /One earlier exchange.*Is the shop open.*Give prices in euros/s,
  );
  await expectAccessible(page);
  const { stdout } = await run(["task", told.obeyed.id, "--compare", "--home", told.home.path]);
  expect(stdout).toMatch(/Given\n.*Give prices in euros.*Not given\n.*first differ in what the model was given/s);
});

test("a person is named, filters the lists, and stands out for approving another's request", async ({ page }) => {
  const jun = told.home.kernel.ids.named("ou", "jun", 32);
  await page.goto(`${server.url}/tasks?person=${jun}`);
  await page.getByLabel("Name this person").fill("Jun");
  await page.getByRole("button", { name: "Save name" }).click();
  await expect(page.locator("[data-row]")).toHaveText([/Jun.*Remember: mention the discount/]);

  await page.goto(`${server.url}/tasks/${told.removal.id}?tab=why`);
  await expect(page.getByText(/^Jun approved, though Person …\w+ had asked\./)).toBeVisible();
  await expect(page.getByText(/^Jun approved it at/).first()).toBeVisible();
  const csv = async (query) => (await page.request.get(`${server.url}/api/actions.csv${query}`)).text();
  await expect.poll(() => csv("")).toMatch(new RegExp(`rm prices.csv.*,Jun,${jun}`));
  expect(await csv(`?person=${jun}`)).not.toContain("rm prices.csv");
});
