// Shapes of data that could stall the server, each on a home of its own.
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { SECOND } from "@/lib/base/durations";
import { links } from "@/lib/base/links";
import { openSqlite } from "@/lib/base/sqlite";
import { SimulatedClock } from "@/lib/demo/builder/clock";
import { IdGenerator } from "@/lib/demo/builder/hashes";
import { SimulatedKernel } from "@/lib/demo/builder/kernel";
import { readLedgerOrThrow } from "@/lib/hermit/ledger/open";
import { getTaskIds } from "@/lib/hermit/ledger/tasks";
import { command, ROUNDS } from "./commands";
import { builtHome, type HomeName } from "./homes";
import { medians, newFolder, Program } from "./programs";
import { against, againstBaseline, memory, ofR } from "./results";
import type { Run } from "./run";
import { pageTimes, Server } from "./server";
import { homeFlags, type Subject, subjectAt } from "./subject";
import type { Result } from "./table";

const BETWEEN_REQUESTS = 20;
const GAINED_EVENTS = 10;

const builtSubject = (name: HomeName): Subject => subjectAt(builtHome(name));

const waited = (meanwhile: string, value: number, most = 200): Result => ({
  what: `Longest wait of a request ${meanwhile}`,
  value,
  unit: "time",
  limit: { value: most },
});

/** A home under another path. Its files are hard links, apart from a ledger that is to be written to. */
function duplicateHome({ home }: Subject, ledger: "linked" | "copied"): Subject {
  const twin = newFolder();
  for (const entry of fs.readdirSync(home.path, { recursive: true, withFileTypes: true })) {
    const from = path.join(entry.parentPath, entry.name);
    const to = path.join(twin, path.relative(home.path, from));
    if (entry.isDirectory()) fs.mkdirSync(to, { recursive: true });
    else if (entry.name === "state.db" && ledger === "copied") fs.copyFileSync(from, to);
    else fs.linkSync(from, to);
  }
  return subjectAt(twin);
}

export async function measureRunaway(): Promise<Result[]> {
  const subject = duplicateHome(builtSubject("runaway"), "copied");
  const [small = "", long = ""] = readLedgerOrThrow(subject.home, getTaskIds, []);
  const [server, plain] = [await Server.start([subject]), await Server.start([builtSubject("small")])];
  const whileBuilding = await server.longestWait("/api/live", BETWEEN_REQUESTS, server.indexed());
  await plain.indexed();
  const first = await pageTimes([server, "/"], [plain, "/"]);
  const pages = await pageTimes([server, links.task(long)], [server, links.task(small)]);
  await plain.program.stop();

  const clock = new SimulatedClock(subject.stated.now, "UTC");
  const kernel = new SimulatedKernel(subject.home.path, 7, clock, new IdGenerator(randomUUID()));
  async function gain(taskId: string): Promise<void> {
    for (let gained = 0; gained < GAINED_EVENTS; gained++) {
      kernel.event({ task_id: taskId, step_id: null }, "tool.progressed", ["step_attempt", "attempt"], {});
      await server.indexed();
      await setTimeout(200);
    }
  }
  const costs: number[] = [];
  for (const id of [long, small]) costs.push((await server.program.cpuDuring(() => gain(id))) / GAINED_EVENTS);
  const whileGaining = await server.longestWait("/api/live", BETWEEN_REQUESTS, gain(long));
  kernel.ledger.close();
  const { own, children } = (await server.program.stop()).memory();
  return [
    against("A task of 5,000 calls gains one event, processor time", "for a small task", costs, 2),
    waited("meanwhile", whileGaining),
    waited("while that task is first indexed", whileBuilding),
    memory("the server with that task", own, 300e6),
    memory("its index builder", children),
    against("`/` with that task", "with small ones", first, 2),
    against("That task’s page", "for a small task’s", pages, 2),
  ];
}

export async function measureKeeping(): Promise<Result[]> {
  const [subject, store] = [builtSubject("large-outputs"), newFolder()];
  // The server's only child is then the one that keeps the incident.
  await new Program(["search", "e", ...homeFlags(subject)], store).finished();
  const server = await Server.start([subject], store);
  const longest = await server.longestWait("/api/live", BETWEEN_REQUESTS, server.post("/api/incidents"));
  const { own, children } = (await server.program.stop()).memory();
  return [
    memory("keeping an incident of 240 calls that each print 1.6 MB, with the server", own + children),
    waited("meanwhile", longest),
  ];
}

export async function measureIncidentPage(): Promise<Result[]> {
  const server = await Server.start([builtSubject("long-task")]);
  await server.indexed();
  const incident = await server.post("/api/incidents");
  await server.post(`/api${incident}/links`);
  const [{ token }] = JSON.parse(await server.get(`/api${incident}/share`)).links;
  const measurePageSize = async (what: string, href: string): Promise<Result> => ({
    what,
    value: Buffer.byteLength(await server.get(href)),
    unit: "size",
    limit: { value: 3e6 },
  });
  const sizes = [await measurePageSize("The page of an incident of 500 calls", incident)];
  sizes.push(await measurePageSize("The page at its link", links.share(token)));
  const [value = 0] = await pageTimes([server, links.share(token)]);
  await server.program.stop();
  return [...sizes, { what: "A repeated view of that link", value, unit: "time" }];
}

export async function measureTopics(): Promise<Result[]> {
  const times: number[] = [];
  for (const name of ["chat-with-topics", "chat"] as const) {
    times.push(
      (await new Program(["search", "nowhere", ...homeFlags(builtSubject(name))], newFolder()).finished()).cpu(),
    );
  }
  return [against("Indexing a chat of 20,000 turns with Feishu topics, processor time", "without", times, 1.5)];
}

export async function measureTenHomes(): Promise<Result[]> {
  const subjects = Array.from({ length: 10 }, () => duplicateHome(builtSubject("medium"), "linked"));
  const server = await Server.start(subjects);
  await Promise.all(subjects.map((subject) => server.indexed(subject)));
  return [memory("the server and its builders on ten homes", (await server.program.stop()).memoryTogether(), 600e6)];
}

export async function measureLock(): Promise<Result[]> {
  const store = newFolder();
  const server = await Server.start([builtSubject("small")], store);
  const other = openSqlite(path.join(store, "console.db")).exec("BEGIN IMMEDIATE");
  // The monitor writes at least once in 15 seconds, and tries again after 5.
  const longest = await server.longestWait("/", BETWEEN_REQUESTS, setTimeout(22 * SECOND));
  other.close();
  await server.program.stop();
  return [waited("while `console.db` is locked", longest, SECOND)];
}

/** The third home has the same jobs and the same last days, so it shows what the history alone costs. */
export async function measureJobs({ R, baseline }: Run): Promise<Result[]> {
  const subjects = [builtSubject("jobs"), baseline(), builtSubject("new-jobs")];
  const compare = (what: string, [long = 0, small = 0, short = 0]: number[]): Result[] => [
    againstBaseline(`${what} with 500 jobs, 100,000 runs and 5,000 chats`, [long, small], 1.5),
    against(`${what} there`, "after 1,500 runs", [long, short], 1.5),
  ];
  const commands = subjects.map((subject) => command("status", subject));
  const results = compare("`status`", await medians(commands, ROUNDS));
  const servers = await Promise.all(subjects.map((subject) => Server.start([subject])));
  await Promise.all(servers.map((server) => server.indexed()));
  results.push(
    ...compare("`/report`", await pageTimes(...servers.map((server): [Server, string] => [server, "/report"]))),
  );
  for (const href of ["/api/status", "/schedules"]) {
    const [value = 0] = await pageTimes([servers[0] as Server, href]);
    results.push({ what: `\`${href}\` there`, value, unit: "time", limit: ofR(await R(), 1 / 75) });
  }
  await Promise.all(servers.map((server) => server.program.stop()));
  return results;
}
