// How smoothly a very long task's events scroll in Chromium: `npm run bench -- scroll`.
import { chromium, type Page } from "@playwright/test";
import { withQuery } from "@/lib/base/links";
import { createHome } from "@/lib/demo/builder/home";
import { launchOptions } from "../scripts/browser.js";
import { newFolder, Program } from "./programs";

const EVENTS = 20_000;
const FRAMES = 600;
/** 3,600 pixels a second at 60 frames: quicker than anyone reads. */
const PIXELS_PER_FRAME = 60;

async function measure(page: Page, what: string, pixels: number): Promise<void> {
  const lengths = await page.evaluate(
    async ({ frames, step }) => {
      const times: number[] = [];
      while (times.length <= frames) {
        times.push(await new Promise(requestAnimationFrame));
        scrollBy(0, step);
      }
      return times.slice(1).map((time, index) => time - (times[index] ?? time));
    },
    { frames: FRAMES, step: pixels },
  );
  lengths.sort((a, b) => a - b);
  const [median, high] = [0.5, 0.95].map((share) => lengths[Math.floor(FRAMES * share)]?.toFixed(0));
  console.log(`| ${what} | ${median} ms | ${high} ms |`);
}

const home = createHome(newFolder()).start();
const task = home.ask("Report as you go").event("tool.progressed", { summary: "Still going" }, EVENTS).answer("Done");
home.stop();

const server = new Program(
  ["serve", "--port", "0", "--no-open", "--no-auto-incidents", "--home", home.path],
  newFolder(),
);
const browser = await chromium.launch(launchOptions);
try {
  const page = await browser.newPage();
  await page.goto(
    (await server.printed(/http:\/\/127\.0\.0\.1:\d+(?=\s)/)) +
      withQuery("/events", { task: task.id, order: "oldest" }),
  );
  console.log("| Scrolling | Median frame | 95th percentile |\n| --- | --- | --- |");
  await measure(page, "Down, as rows load", PIXELS_PER_FRAME);
  const reachesEnd = (count: number): boolean => {
    scrollTo(0, document.body.scrollHeight);
    return document.querySelectorAll(".event-rows li").length > count;
  };
  await page.waitForFunction(reachesEnd, EVENTS, { polling: 50, timeout: 0 });
  await measure(page, "Up, with every row loaded", -PIXELS_PER_FRAME);
} finally {
  await browser.close();
  await server.stop();
}
