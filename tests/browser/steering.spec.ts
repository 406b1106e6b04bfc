import { expect, test } from "@playwright/test";
import { serve } from "../support/cli";
import { homeFullOfSteering, RAW, SPELLED } from "../support/steering";

const PAGES_OF_A_KIND = 4;

let server;
test.beforeAll(async () => {
  server = await serve(["--home", homeFullOfSteering().path]);
});
test.afterAll(() => server.stop());

/** Every text and tooltip of the page, shown or folded away. */
const readPage = (page) =>
  page.evaluate(() => {
    const copy = document.documentElement.cloneNode(true);
    for (const script of copy.querySelectorAll("script, style")) script.remove();
    const hints = [...copy.querySelectorAll("[title], [aria-label]")].map((one) => `${one.title} ${one.ariaLabel}`);
    return [copy.textContent, ...hints].join("\n");
  });

const rawIn = (text) => new RegExp(`.{0,40}(?:${RAW.source}).{0,10}`, "u").exec(text)?.[0];

test("no page shows a control character or a direction override raw", async ({ page }) => {
  test.slow();
  const waiting = new Set(["/", "/search?q=walnut", "/search?q=%E2%80%AE"]);
  const [kinds, raw, spelled] = [[], [], new Set()];
  for (const address of waiting) {
    await page.goto(server.url + address);
    const text = await readPage(page);
    if (rawIn(text)) raw.push(`${address}: ${JSON.stringify(rawIn(text))}`);
    if (text.includes(SPELLED)) spelled.add(address.split(/[/?]/)[1]);
    for (const href of await page.locator("a[href^='/']").evaluateAll((links) => links.map((link) => link.href))) {
      const { pathname, search, searchParams } = new URL(href);
      const kind = `${pathname.replace(/(?<=.\/).+/, "ID")} ${searchParams.get("tab")}`;
      const isEnough = kinds.filter((one) => one === kind).length >= (kind.includes("ID") ? PAGES_OF_A_KIND : 1);
      if (isEnough || pathname.startsWith("/api/") || waiting.has(pathname + search)) continue;
      kinds.push(kind);
      waiting.add(pathname + search);
    }
  }
  expect(raw).toEqual([]);
  const sections = ["", "tasks", "conversations", "schedules", "actions", "events", "memory", "search", "timeline"];
  expect([...spelled]).toEqual(expect.arrayContaining([...sections, "service", "report", "artifacts"]));
  await page.goto(`${server.url}/actions`);
  expect(await readPage(page)).toContain(String.raw`\u001b]0;owned\u0007`);
});

test("what the browser draws by itself is spelled out too", async ({ page }) => {
  await page.goto(server.url);
  await expect(async () => {
    await page.keyboard.press("Control+k");
    await page.getByRole("combobox").fill("walnut", { timeout: 2000 });
  }).toPass();
  await expect(page.getByRole("option").first()).toContainText(SPELLED);
  expect(rawIn(await readPage(page))).toBeUndefined();
});

test("nor does the share link, an exported file, the CSV or a route's JSON hold one", async ({ page, request }) => {
  const post = (address, form) => request.post(server.url + address, { form, maxRedirects: 0 });
  const [kept] = (await post("/api/incidents", {})).headers().location.split("?");
  await post(`/api${kept}/links`, { days: "7" });
  await page.goto(`${server.url}${kept}/share`);
  const [link] = /\/share\/[\w-]{20,}/.exec(await page.content());
  const exports = ["html", "md", "json"].map((format) => `/api${kept}/export?format=${format}`);
  for (const address of [link, ...exports, "/api/actions.csv", "/api/diagnosis", "/api/status"]) {
    const body = await (await request.get(server.url + address)).text();
    expect(rawIn(body), address).toBeUndefined();
    expect(body, address).toContain("u202etxt.exe");
  }
});
