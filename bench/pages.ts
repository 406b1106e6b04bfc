// The server on the large home: its first index build, its pages and its memory.
import fs from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { statOrNull } from "@/lib/base/files";
import { links, withQuery } from "@/lib/base/links";
import { withoutMarkup } from "@/lib/hermit/markup";
import { timed } from "./programs";
import { againstBaseline, memory, ofR } from "./results";
import { type Run, warm } from "./run";
import { pageTimes, Server } from "./server";
import type { Subject } from "./subject";
import type { Result } from "./table";

const BETWEEN_VISITS = 500;
const BUILDER_EXIT_WAIT = 2000;

export async function measureIndex({ large, store, R }: Run): Promise<Result[]> {
  const limit = ofR(await R(), 8);
  await warm(large());
  const server = await Server.start([large()], store);
  let slowest = 0;
  const value = await timed(async () => {
    slowest = await server.longestWait("/", BETWEEN_VISITS, server.indexed());
  });
  // Stopping the server kills a builder that has not yet exited, and with it the figure for its memory.
  await setTimeout(BUILDER_EXIT_WAIT);
  const { children } = (await server.program.stop()).memory();
  const folder = path.join(store, "index");
  const size = fs.readdirSync(folder).reduce((sum, name) => sum + (statOrNull(path.join(folder, name))?.size ?? 0), 0);
  return [
    { what: "First index build", value, unit: "time", limit },
    { what: "Slowest load of `/` meanwhile", value: slowest, unit: "time" },
    { what: "Index on disk", value: size, unit: "size", limit: { value: large().ledgerSize / 4, rule: "ledger/4" } },
    memory("the index builder", children),
  ];
}

/** Each takes another path through the index. */
export function searchPages({ task }: Subject): { what: string; href: string }[] {
  const request = [...withoutMarkup(task.goal)];
  const searches = {
    "a phrase": request.slice(0, 6).join(""),
    "two characters": request.slice(0, 2).join(""),
    "one common letter": "e",
    "an id": task.id,
    "a part of an id": task.id.slice(-8),
  };
  return Object.entries(searches).map(([what, q]) => ({
    what: `Search for ${what}`,
    href: withQuery(links.search, { q }),
  }));
}

export async function measurePages({ large, baseline, store, R }: Run): Promise<Result[]> {
  const [strict, medium, loose] = [ofR(await R(), 1 / 75), ofR(await R(), 1 / 50), ofR(await R(), 1 / 25)];
  const [main, small] = [await Server.start([large()], store), await Server.start([baseline()])];
  await Promise.all([main.indexed(), small.indexed()]);
  const results: Result[] = [];
  const compared: [string, (subject: Subject) => string, Result["limit"]][] = [
    ["`/`", () => "/", strict],
    ["A task", ({ task }) => links.task(task.id), strict],
    ["`/events`", () => "/events", loose],
  ];
  for (const [what, hrefIn, limit] of compared) {
    const times = await pageTimes([main, hrefIn(main.subject)], [small, hrefIn(small.subject)]);
    results.push({ what, value: times[0] ?? 0, unit: "time", limit }, againstBaseline(what, times, 2));
  }
  await small.program.stop();
  const others = [
    { what: "`/tasks`", href: "/tasks", limit: loose },
    { what: "`/problems`", href: "/problems", limit: loose },
    { what: "`/actions`", href: "/actions", limit: loose },
    { what: "`/audit`", href: "/audit", limit: loose },
    { what: "`/timeline`", href: "/timeline", limit: medium },
    ...searchPages(main.subject).map((page) => ({ ...page, limit: medium })),
  ];
  for (const { what, href, limit } of others) {
    const [value = 0] = await pageTimes([main, href]);
    results.push({ what, value, unit: "time", limit });
  }
  return [...results, memory("the server", (await main.program.stop()).memory().own, 300e6)];
}
