import { expect, test } from "@playwright/test";
import { expectAccessible } from "../support/browser";
import { serve } from "../support/cli";
import { repliedThenKilled } from "../support/homes";
import { TOKEN, WITHOUT_SOCKET_OWNERS } from "../support/token";

test.use({ extraHTTPHeaders: {} });

const { home } = repliedThenKilled();
let server;
test.afterEach(() => server?.stop());

test("the owner's browser needs no step", async ({ page }) => {
  test.skip(!["linux", "darwin"].includes(process.platform), "This system cannot tell whose a connection is.");
  server = await serve(["--home", home.path]);
  await page.goto(server.url);
  await expect(page.locator("[data-verdict=killed]").first()).toBeVisible();
});

test("a browser that is refused signs in once, and follows links from other sites after that", async ({ page }) => {
  server = await serve(["--home", home.path], WITHOUT_SOCKET_OWNERS);
  await page.goto(server.url);
  await expect(page.getByRole("heading")).toHaveText("This console needs a token");
  await expectAccessible(page);
  for (const address of [`${server.url}/?token=${TOKEN}`, `${server.url}/`]) {
    await page.goto(`data:text/html,<a href="${address}">Open</a>`);
    await page.getByRole("link").click();
    await expect(page.locator("[data-verdict=killed]").first()).toBeVisible();
    expect(page.url()).toBe(`${server.url}/`);
  }
  expect((await page.waitForResponse(/\/api\/live/)).status()).toBe(200);
});
