import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "@playwright/test";
import {
  age,
  answers,
  bootLines,
  cachedCopy,
  cachedRows,
  closeAgents,
  makeCollie,
  socketAgent,
  urlAgent,
} from "../lib/collie/world";
import { expectAccessible } from "../support/browser";
import { serve } from "../support/cli";
import { fingerprint, scratch } from "../support/scratch";

const fingerprints = ({ config, state }) => [fingerprint(config), fingerprint(state)];
let server = null;

async function serveCollie(entries, state = {}, env = {}) {
  const folders = makeCollie(entries, { config: { "collie.log": bootLines(entries) }, state });
  const args = ["--home", scratch(), "--collie-config", folders.config, "--collie-state", folders.state];
  server = await serve(args, env);
  return folders;
}

test.afterEach(async () => {
  await server.stop();
  closeAgents();
});

test("someone with Collie and no Hermit starts on Collie's page", async ({ page }) => {
  const { config, state } = makeCollie([]);
  server = await serve(["--collie-config", config, "--collie-state", state]);
  await page.goto(server.url);
  await expect(page).toHaveURL(/\/collie/);
  await expect(page.getByRole("main")).toContainText("This Collie has no agents");
  await expect(page.getByText("Everything here is invented")).toHaveCount(0);
});

test("from an unreachable agent to its fix, and from a healthy one to its open question", async ({ page }) => {
  const [pump, desk] = [await socketAgent(), await socketAgent()];
  const folder = path.dirname(pump.socket);
  fs.chmodSync(folder, 0o755);
  const receipt = { requestId: "a1", at: Date.now(), paneId: "rows", askId: "q1", optionId: "allow", state: "unsent" };
  const folders = await serveCollie([pump.entry("pump"), desk.entry()], {
    [cachedCopy("pump", "rows")]: cachedRows({
      k: "item",
      item: { id: "r2", kind: "reply", text: "<b>Still dry.</b>" },
    }),
    "answer-receipts.json": { receipts: [receipt] },
  });
  const before = fingerprints(folders);
  await page.goto(server.url);
  await page.getByRole("navigation").getByRole("link", { name: "Collie" }).click();

  const verdict = page.locator("[data-verdict]");
  await expect(verdict).toContainText("Agent pump is unreachable.");
  await expect(page.getByText(`its folder ${folder} has mode 0755`)).toHaveCount(1);
  await expect(page.getByText("Make the folder private")).toHaveCount(1);
  await verdict.getByRole("link", { name: "durable-socket:pump" }).click();
  await expect(page.locator(":target")).toContainText("socket-not-private");
  await expect(page.locator("#agent-pump [data-fault]")).toHaveText(`${path.basename(folder)}0755 · must be 0700`);
  await expect(page.locator("#chat-pump")).toContainText("From Collie’s cached copy");
  await expect(page.locator("#chat-pump")).toContainText("<b>Still dry.</b>");
  await expect(page.locator("#taps li")).toContainText(["Not acceptedAnswer Open valve 3 for an hour? → Allow"]);
  await page.getByText("13 known problems").click();
  await page.getByText("Why an agent can be unreachable").click();
  await expect(page.getByText("the descendant check needs Bun on Linux")).toBeVisible();
  await expectAccessible(page);
  expect(pump.connections).toBe(0);

  execFileSync("sh", ["-c", await verdict.locator("code").innerText()]);
  await page.getByRole("link", { name: "Check again" }).click();
  await expect(page.getByRole("heading", { name: "pump Ready" })).toBeVisible();

  await page.getByRole("row", { name: /desk/ }).getByRole("link", { name: "1 question" }).click();
  const chat = page.locator("#chat-desk");
  await expect(chat.locator("[data-question]")).toContainText("Open valve 3 for an hour?It uses 400 litres.");
  await expect(chat.locator("[data-question]")).toBeInViewport();
  await expect(chat).toContainText("From the agent");
  await expect(chat.getByText("Last reply")).toBeVisible();
  await page.locator("#agent-desk").getByRole("link", { name: "Seed order" }).click();
  await expect(chat).toContainText("Order basil.");

  expect((await page.request.get(`${server.url}/api/collie?agent=desk&conversation=none`)).status()).toBe(404);
  expect(fingerprints(folders)).toEqual(before);
  expect([...pump.requests, ...desk.requests].filter(({ method }) => method !== "GET")).toEqual([]);
});

test("a URL agent is asked only by a button, once in 10 s, and its token is never shown", async ({ page }) => {
  const [cloud, store] = [await urlAgent(), scratch()];
  const repeated = { k: "item", item: { id: "r2", kind: "reply", text: `My token is ${cloud.token}` } };
  await serveCollie(
    [cloud.entry()],
    { [cachedCopy("cloud", "rows")]: cachedRows(repeated) },
    { HERMIT_CONSOLE_DIR: store },
  );
  await page.goto(`${server.url}/collie`);
  await page.reload();
  const twin = await (await page.request.get(`${server.url}/api/collie`)).text();
  expect(cloud.connections).toBe(0);

  await page.getByRole("button", { name: "Contact agent" }).click();
  await expect(page.getByRole("heading", { name: "cloud Ready" })).toBeVisible();
  // However slow the machine, the first request is now a recent one.
  age(path.join(store, "collie"), -5000);
  await page.getByRole("button", { name: "Read open questions" }).click();
  await expect(page.getByText("Nothing was sent")).toBeVisible();
  expect(cloud.requests).toHaveLength(1);
  await expectAccessible(page);

  age(path.join(store, "collie"), 15_000);
  await page.getByRole("button", { name: "Read open questions" }).click();
  await expect(page.locator("[data-verdict]")).toContainText("cloud is waiting for an answer");
  await page.getByRole("link", { name: "Water the tomatoes." }).click();
  await expect(page.locator("#chat-cloud")).toContainText("My token is [masked]");
  expect(cloud.requests).toHaveLength(2);
  expect([twin, await page.content(), server.output.stdout, server.output.stderr].join()).not.toContain(cloud.token);
});

test("a diagnosis is shared as an incident, with no token in any copy", async ({ page }) => {
  const [cloud, desk] = [await urlAgent(answers({}, 401)), await socketAgent()];
  const repeated = { k: "item", item: { id: "r2", kind: "reply", text: `Try ${cloud.token}` } };
  const folders = await serveCollie([cloud.entry(), desk.entry()], {
    [cachedCopy("cloud", "rows")]: cachedRows(repeated),
  });
  const before = fingerprints(folders);
  await page.goto(`${server.url}/collie`);
  await page.getByRole("button", { name: "Contact agent" }).click();
  await expect(page.locator("[data-verdict]")).toContainText("The token was refused with HTTP 401");
  await page.getByRole("button", { name: "Share" }).click();
  await page.waitForURL(/incidents\/.+\/share/);
  const api = page.url().replace(/\/incidents\/([^/]+)\/share.*/, "/api/incidents/$1");

  for (const format of ["json", "md", "html"]) {
    const copy = await (await page.request.get(`${api}/export?format=${format}`)).text();
    expect(copy).toContain("The token was refused with HTTP 401");
    expect(copy).toContain("Open valve 3 for an hour");
    expect(copy).not.toContain(cloud.token.slice(0, 16));
  }
  await page.goto(`${api}/preview`);
  await expect(page.locator("#chat-cloud")).toContainText("Try [masked]");
  await expect(page.locator("script, form, button")).toHaveCount(0);
  expect(cloud.requests).toHaveLength(1);
  expect(fingerprints(folders)).toEqual(before);
});

test("someone who has no Collie never sees it", async ({ page }) => {
  server = await serve(["--home", scratch()]);
  await page.goto(server.url);
  await expect(page.getByText("Collie")).toHaveCount(0);
  expect((await page.goto(`${server.url}/collie`)).status()).toBe(404);
  expect((await page.request.get(`${server.url}/api/collie`)).status()).toBe(404);
});
