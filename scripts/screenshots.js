// Takes the screenshots for the READMEs and the guide from the demo, in English and Chinese.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { chromium } from "@playwright/test";
import { launchOptions } from "./browser.js";

/** Names to give the demo's chats, starting with the most recently active one. */
const CHAT_NAMES = { en: ["Operations", "Warehouse", "Shop team"], "zh-CN": ["运维", "仓库", "店铺群"] };

/** @param {import("@playwright/test").Page} page @param {string} url @param {keyof typeof CHAT_NAMES} language */
async function captureScreenshots(page, url, language) {
  /** @param {string} name @param {number} height */
  const shoot = async (name, height) => {
    await page.setViewportSize({ width: 1200, height });
    await page.mouse.move(0, 0);
    await page.waitForTimeout(1000);
    await page.screenshot({ path: `docs/${name}${language === "en" ? "" : `.${language}`}.png` });
  };
  for (const [index, name] of CHAT_NAMES[language].entries()) {
    await page.goto(`${url}/conversations`);
    await page.locator("td:first-child a[href^='/conversations/']").nth(index).click();
    await page.locator("input[name=name]").first().fill(name);
    await Promise.all([page.waitForEvent("load"), page.keyboard.press("Enter")]);
  }
  await page.goto(url);
  await shoot("verdict", 816);
  await page.locator("[data-problem=job-failed] summary").first().click();
  await page.locator("[data-problem=job-failed] a[href^='/schedules/']").first().click();
  await shoot("job", 704);
  await page.goto(`${url}/tasks`);
  await page
    .getByRole("link", { name: /Clear the thumbnail cache|把缩略图缓存清掉/ })
    .first()
    .click();
  await shoot("task", 704);
  await page.goto(url);
  await page.locator("form[action^='/api/incidents'] [value=share]").first().click();
  await page.waitForURL(/\/share/);
  await shoot("share", 760);
}

// Pass a time zone in which it is now after 14:03, so that the demo's last reply is today's and shows no date.
const [zone = "Asia/Shanghai"] = process.argv.slice(2);
const browser = await chromium.launch(launchOptions);
for (const language of /** @type {const} */ (["en", "zh-CN"])) {
  const folder = fs.mkdtempSync(path.join(tmpdir(), "hermit-console-"));
  const options = ["--demo", "--port", "0", "--no-open", "--lang", language, "--tz", zone, "--no-auto-incidents"];
  const env = { ...process.env, HERMIT_CONSOLE_DIR: folder };
  const server = spawn(process.execPath, ["dist/main.js", "serve", ...options], { env });
  try {
    let printed = "";
    while (!/http:\S+\s/.test(printed)) printed += await once(server.stdout, "data");
    await captureScreenshots(
      await browser.newPage({ locale: language }),
      /http:\/\/[\d.:]+/.exec(printed)?.[0] ?? "",
      language,
    );
  } finally {
    server.kill();
    await once(server, "close");
    fs.rmSync(folder, { recursive: true });
  }
}
await browser.close();
