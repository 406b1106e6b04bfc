import { expect, test } from "@playwright/test";
import { expectAccessible } from "../support/browser";
import { serve } from "../support/cli";
import { newHome } from "../support/homes";

const [DOOR, DATABASE] = ["Plum-Anchor-5528-reed", "Zt4mQ9xw2Lp7Vd3k"];
let server;
let editor;

test.beforeAll(async () => {
  const home = newHome().start();
  const inTeam = (sender) => ({ chat: "team", sender });
  home.ask("Write the menu", inTeam("mei")).write("menu.txt", "Tea 2\n", "Tea 2\nBun 3\n").answer("Done");
  editor = home.ask("The bun is 4 now", inTeam("jun")).run("sed -i 's/3/4/' menu.txt").answer("Done");
  home
    .ask("Door code?", inTeam("mei"))
    .run("cat door.conf", { stdout: `door_password=${DOOR}\n` })
    .answer(`Use ${DOOR}`);
  home
    .ask("Which host?")
    .run("cat db.env", { stdout: `DB_PASSWORD=${DATABASE}\n` })
    .answer("The local one");
  server = await serve(["--home", home.close().path, "--lang", "en"]);
});
test.afterAll(() => server.stop());

test("a user finds who changed a file, and what it held before", async ({ page }) => {
  await page.goto(`${server.url}/audit`);
  await expect(page.locator("#unasked [data-row]").first()).toContainText(/sed -i.*mistaken for read-only/);
  await expectAccessible(page);
  await page
    .locator("#files")
    .getByRole("link", { name: /^menu\.txt/ })
    .click();
  const [edit, write] = [0, 1].map((n) => page.locator("main section").nth(n));
  await expect(edit).toContainText(new RegExp(`${editor.conversationId.slice(-3)} “The bun is 4 now”.*Bun 3`, "s"));
  await write.getByText("What it held before").click();
  await expect(write.locator("details pre")).toHaveText("Tea 2");
  await expectAccessible(page);
  await edit.getByRole("link", { name: /^sed -i/ }).click();
  await expect(page).toHaveURL(/\/receipts\//);
  await expect(page.locator("main")).toContainText("mistook a command");
});

test("a user finds which secret to rotate first, and marks it", async ({ page }) => {
  const attention = async () => (await page.request.get(`${server.url}/api/status?process=alive`)).text();
  expect(await attention()).toContain("The secret door_password was posted in a group");
  await page.goto(`${server.url}/audit`);
  const secrets = page.locator("[data-secret]");
  await expect(secrets).toHaveText([/door_password.*posted in a group/, /DB_PASSWORD.*read by the model/]);
  expect(await page.content()).not.toMatch(new RegExp(`${DOOR}|${DATABASE}`));
  await secrets
    .first()
    .getByRole("link", { name: /^Group/ })
    .click();
  await page.getByRole("link", { name: "See what to rotate" }).click();
  await secrets.first().getByRole("button", { name: "Mark as rotated" }).click();
  await expect(secrets).toHaveText([/DB_PASSWORD/, /door_password.*Marked as rotated/]);
  expect(await attention()).not.toContain("secret-in-group");
});
