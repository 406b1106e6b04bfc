// Two network namespaces, joined by a virtual cable and to nothing else, stand for two machines.
import { execSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { chromium, expect, test } from "@playwright/test";
import { launchOptions } from "../../scripts/browser.js";
import { expectAccessible } from "../support/browser";
import { serve } from "../support/cli";
import { repliedThenKilled } from "../support/homes";
import { scratch } from "../support/scratch";

const [OWNER, TEAMMATE] = ["owner", "teammate"].map((name) => `hc-${name}-${process.pid}`);
const ip = (command) => execSync(`ip ${command}`);
const toStop = [];

function browserIn(namespace) {
  const executablePath = path.join(scratch(), "chromium");
  const real = launchOptions.executablePath ?? chromium.executablePath();
  fs.writeFileSync(executablePath, `#!/bin/sh\nexec ip netns exec ${namespace} "${real}" "$@"\n`, { mode: 0o700 });
  return chromium.launch({ ...launchOptions, executablePath, args: [...launchOptions.args, "--no-proxy-server"] });
}

test.beforeAll(() => {
  test.skip(spawnSync("ip", ["netns", "add", OWNER]).status !== 0, "Only root on Linux can make a network namespace");
  toStop.push(() => ip(`netns delete ${OWNER}`));
  ip(`netns add ${TEAMMATE}`);
  toStop.push(() => ip(`netns delete ${TEAMMATE}`));
  ip(`link add eth0 netns ${OWNER} type veth peer name eth0 netns ${TEAMMATE}`);
  for (const [index, namespace] of [OWNER, TEAMMATE].entries()) {
    ip(`-n ${namespace} address add 10.77.0.${index + 1}/24 dev eth0`);
    for (const device of ["lo", "eth0"]) ip(`-n ${namespace} link set ${device} up`);
  }
});

test.afterAll(async () => {
  for (const stop of toStop.reverse()) await stop();
});

test("a link made with only the pages opens on another machine, until it is closed or revoked", async () => {
  const args = ["--home", repliedThenKilled().home.path];
  const env = { NETWORK_NAMESPACE: OWNER, HERMIT_CONSOLE_DIR: scratch() };
  let server = await serve(args, env);
  const [ownBrowser, otherBrowser] = await Promise.all([OWNER, TEAMMATE].map(browserIn));
  toStop.push(() => Promise.all([server.stop(), ownBrowser.close(), otherBrowser.close()]));

  const page = await (await ownBrowser.newContext()).newPage();
  const press = (name) => page.getByRole("button", { name, exact: true }).first().click();
  await page.goto(server.url);
  await press("Share");
  await page.getByLabel("Teammates on this network").check();
  await expect(page.getByText("This opens a port on this machine.")).toBeVisible();
  await press("Create a link");
  await expect(page.getByText("Listening at 10.77.0.1:8331.")).toBeVisible();
  await expectAccessible(page);
  const link = await page.getByRole("link", { name: /\/share\// }).getAttribute("href");
  const sharePath = new URL(page.url()).pathname;

  /** The status that the teammate gets, or the browser's error. */
  async function visit(address, locale = "en-US", check = async () => {}) {
    const context = await otherBrowser.newContext({ locale, extraHTTPHeaders: {}, javaScriptEnabled: false });
    const teammate = await context.newPage();
    const result = await teammate.goto(address).then(
      (response) => response.status(),
      ({ message }) => /ERR_\w+/.exec(message)[0],
    );
    await check(teammate);
    await context.close();
    return result;
  }
  const REFUSED = "ERR_CONNECTION_REFUSED";

  const english = { locale: "en-US", lang: "en", name: "English", title: "Hermit was killed" };
  const chinese = { locale: "zh-CN", lang: "zh-CN", name: "中文", title: "Hermit 被强制终止了" };
  async function expectLanguage(teammate, { lang, title }) {
    await expect(teammate.locator("html")).toHaveAttribute("lang", lang);
    await expect(teammate.getByRole("heading", { level: 1 })).toHaveText(title);
    await expect(teammate.locator("body")).toContainText("缓存目录已经空了");
  }
  for (const [own, other] of [
    [english, chinese],
    [chinese, english],
  ]) {
    const readAndSwitch = async (teammate) => {
      await expectLanguage(teammate, own);
      await teammate.getByRole("link", { name: other.name }).click();
      await expectLanguage(teammate, other);
    };
    expect(await visit(link, own.locale, readAndSwitch)).toBe(200);
  }
  for (const other of ["/", "/api/status", "/metrics", sharePath, `/share/${"0".repeat(48)}`]) {
    expect(await visit(new URL(other, link).href), other).toBe(404);
  }
  expect(await visit(server.url.replace("127.0.0.1", "10.77.0.1"))).toBe(REFUSED);

  await server.stop();
  server = await serve(args, env);
  expect(await visit(link), "after a restart").toBe(200);

  await page.goto(server.url + sharePath);
  await press("Stop listening");
  await expect(page.getByLabel("Only this machine")).toBeChecked();
  expect(await visit(link), "once closed").toBe(REFUSED);

  await page.getByLabel("Teammates on this network").check();
  await press("Apply to existing links");
  await expect(page.getByText("Listening at")).toBeVisible();
  expect(await visit(link), "once opened again").toBe(200);

  await press("Revoke");
  await expect(page.getByText("Not listening.")).toBeVisible();
  expect(await visit(link), "once revoked").toBe(REFUSED);
});
