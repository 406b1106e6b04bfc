// Does the console harm a live Hermit, or wear itself out? `node scripts/bench.js soak [--seconds N] [--copy]`
import { type ChildProcess, fork, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { SECOND } from "@/lib/base/durations";
import { statOrNull } from "@/lib/base/files";
import { packageRoot } from "@/lib/base/package-root";
import { openSqlite } from "@/lib/base/sqlite";
import { errorMessage } from "@/lib/base/text";
import { WAL_CHECKPOINT_THRESHOLD_BYTES } from "@/lib/hermit/ledger/wal";
import { type WriterMessage, write } from "./soak-writer";

const MB = 1_000_000;
const LIMITS = { wal: 3 * WAL_CHECKPOINT_THRESHOLD_BYTES, memory: 300 * MB, descriptorGrowth: 10 };
/** In a run of under ten minutes, the server is still warming up at the end. */
const MEMORY_GROWTH = { full: 15 * MB, short: 60 * MB };
const LONGEST_RUN = 40 * SECOND;

const { values, positionals } = parseArgs({
  options: { seconds: { type: "string", default: "600" }, copy: { type: "boolean" }, adapter: { type: "string" } },
  allowPositionals: true,
});

interface Sample {
  memory: number;
  descriptors: number;
  wal: number;
}

const seen = {
  committed: [] as string[],
  slowestTask: 0,
  endings: { SIGKILL: 0, SIGTERM: 0 },
  writerErrors: [] as string[],
  requests: 0,
  badAnswers: [] as string[],
  samples: [] as Sample[],
};

/** Runs the writer again and again: killed twice, then stopped cleanly once, which removes its WAL. */
async function keepWriting(home: string, length: number, running: () => boolean): Promise<void> {
  for (let turn = 1; running(); turn++) {
    // With these arguments it passes for the home's service.
    const writer = fork(fileURLToPath(import.meta.url), ["hermit", "serve", "--adapter", "feishu"], {
      env: { ...process.env, HERMIT_BASE_DIR: home },
    });
    const exited = once(writer, "exit");
    // An interrupted soak must not leave it writing into the folder that is being removed.
    const end = (): boolean => writer.kill("SIGKILL");
    process.prependListener("exit", end);
    writer.on("message", (message: WriterMessage) => {
      if ("error" in message) seen.writerErrors.push(message.error);
      else {
        seen.committed.push(message.committed);
        seen.slowestTask = Math.max(seen.slowestTask, message.took);
      }
    });
    await Promise.race([once(writer, "message"), exited]);
    const until = Date.now() + Math.min(LONGEST_RUN, length / 4);
    while (running() && Date.now() < until) await sleep(100);
    const signal = turn % 3 === 0 ? "SIGTERM" : "SIGKILL";
    if (!writer.kill(signal)) seen.writerErrors.push(`the writer ended by itself, with status ${writer.exitCode}`);
    seen.endings[signal]++;
    await exited;
    process.off("exit", end);
    await sleep(SECOND / 2);
  }
}

async function startServer(home: string, store: string): Promise<{ server: ChildProcess; signIn: URL }> {
  const args = ["serve", "--home", home, "--port", "0", "--no-open", ...(values.copy ? ["--copy"] : [])];
  const server = spawn(process.execPath, [path.join(packageRoot, "dist/main.js"), ...args], {
    env: { ...process.env, HERMIT_CONSOLE_DIR: store },
  });
  process.prependListener("exit", () => server.kill());
  // A page that fails still answers 200, but the server reports each of its own faults here.
  server.stderr.on("data", (text) => seen.badAnswers.push(`stderr: ${text}`));
  for await (const text of server.stdout.iterator({ destroyOnReturn: false })) {
    const address = /http:\S+token=\w+/.exec(String(text))?.[0];
    if (address) return { server, signIn: new URL(address) };
  }
  throw new Error(`serve did not start: ${seen.badAnswers}`);
}

/** One user, who asks for these addresses in turn. Any refusal counts: the ledger is never really unreadable. */
async function keepAsking(signIn: URL, addresses: string[], pause: number, running: () => boolean): Promise<void> {
  const headers = { authorization: `Bearer ${signIn.searchParams.get("token")}` };
  for (let turn = 0; running(); turn++) {
    const [method, address] = (addresses[turn % addresses.length] ?? "").split(" ");
    const url = `${signIn.origin}${address}`.replace("TASK", seen.committed.at(-1) ?? "");
    try {
      const response = await fetch(url, { method, headers });
      const body = await response.text();
      const unreadable = /state\.db cannot be read[^"<]*/.exec(body)?.[0];
      if (!response.ok || unreadable)
        seen.badAnswers.push(`${response.status} ${address} ${unreadable ?? body.slice(0, 200)}`);
    } catch (error) {
      seen.badAnswers.push(`${address}: ${errorMessage(error)}`);
    }
    seen.requests++;
    await sleep(pause);
  }
}

async function keepSampling(pid: number | undefined, ledger: string, running: () => boolean): Promise<void> {
  while (running()) {
    const kilobytes = /VmRSS:\s*(\d+)/.exec(fs.readFileSync(`/proc/${pid}/status`, "utf8"))?.[1];
    const descriptors = fs.readdirSync(`/proc/${pid}/fd`).length;
    seen.samples.push({ memory: Number(kilobytes) * 1024, descriptors, wal: statOrNull(`${ledger}-wal`)?.size ?? 0 });
    await sleep(100);
  }
}

/** What is wrong with the ledger once everything has ended. */
function damageTo(ledger: string): string[] {
  const db = openSqlite(ledger);
  const kept = new Set(db.prepare("SELECT task_id FROM tasks").pluck().all());
  const check = String(db.pragma("integrity_check", { simple: true }));
  db.close();
  return [
    ...seen.committed.filter((id) => !kept.has(id)).map((id) => `${id} was lost`),
    ...(check === "ok" ? [] : [check]),
  ];
}

function report(damage: string[]): void {
  const { samples } = seen;
  const sorted = (part: Sample[], name: keyof Sample): number[] =>
    part.map((sample) => sample[name]).sort((a, b) => a - b);
  const peak = (name: keyof Sample, part = samples): number => sorted(part, name).at(-1) ?? 0;
  const fifth = (n: number): Sample[] => samples.slice((samples.length * (n - 1)) / 5, (samples.length * n) / 5);
  const median = (name: keyof Sample, n: number): number => sorted(fifth(n), name)[fifth(n).length >> 1] ?? 0;
  const megabytes = (bytes: number): number => Number((bytes / MB).toFixed(1));
  // The first two fifths are left for the server to warm up in.
  const growth = (name: keyof Sample): number => median(name, 5) - median(name, 3);

  const rows = [1, 2, 3, 4, 5].map((n) => ({
    "server MB (median)": megabytes(median("memory", n)),
    "descriptors (median)": median("descriptors", n),
    "WAL MB (peak)": megabytes(peak("wal", fifth(n))),
  }));
  console.table(Object.fromEntries(rows.map((row, index) => [`fifth ${index + 1}`, row])));
  const { SIGKILL, SIGTERM } = seen.endings;
  console.log(
    `${seen.requests} requests beside ${seen.committed.length} tasks, ${SIGKILL} kills and ${SIGTERM} stops.`,
  );
  console.log(`The slowest task took the writer ${Math.round(seen.slowestTask)} ms.`);

  const checks: [name: string, value: number, limit: number][] = [
    ["writer errors", seen.writerErrors.length, 0],
    ["faults in the ledger", damage.length, 0],
    ["failed requests", seen.badAnswers.length, 0],
    ["WAL peak, MB", megabytes(peak("wal")), megabytes(LIMITS.wal)],
    ["memory peak, MB", megabytes(peak("memory")), megabytes(LIMITS.memory)],
    [
      "memory growth, MB",
      megabytes(growth("memory")),
      megabytes(MEMORY_GROWTH[Number(values.seconds) < 600 ? "short" : "full"]),
    ],
    ["descriptor growth", growth("descriptors"), LIMITS.descriptorGrowth],
  ];
  for (const [name, value, limit] of checks) {
    console.log(`${value <= limit ? "ok  " : "FAIL"} ${name}: ${value} (at most ${limit})`);
    if (value > limit) process.exitCode = 1;
  }
  for (const line of [...seen.writerErrors, ...damage, ...seen.badAnswers].slice(0, 20)) console.log(line);
}

async function soak(length: number): Promise<void> {
  const scratch = fs.mkdtempSync(path.join(tmpdir(), "hermit-console-soak-"));
  process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));
  process.on("SIGINT", () => process.exit(2));
  const home = path.join(scratch, ".hermit");
  const ledger = path.join(home, "kernel/state.db");
  let end = Infinity;
  const running = (): boolean => Date.now() < end;

  const writing = keepWriting(home, length, running);
  while (seen.committed.length + seen.writerErrors.length === 0) await sleep(50);
  const { server, signIn } = await startServer(home, path.join(scratch, "console"));
  end = Date.now() + length;
  const pages = ["/", "/tasks", "/tasks/TASK", "/events", "/conversations", "/service", "/timeline", "/actions"];
  const searches = ["/search?q=缓存", "/api/search/suggestions?q=batch", "/search?q=TASK"];
  const get = (addresses: string[]): string[] => addresses.map((address) => `GET ${address}`);
  await Promise.all([
    writing,
    keepAsking(signIn, get(pages), 200, running),
    keepAsking(signIn, get(searches), 500, running),
    keepAsking(signIn, get(["/api/live", "/api/diagnosis"]), 500, running),
    keepAsking(signIn, ["POST /integrity"], Math.min(60 * SECOND, length / 2), running),
    keepSampling(server.pid, ledger, running),
  ]);
  server.kill();
  await once(server, "exit");
  report(damageTo(ledger));
}

if (positionals[0] === "hermit") write(process.env.HERMIT_BASE_DIR ?? "");
else if (process.platform === "linux" && Number(values.seconds) >= 5) await soak(Number(values.seconds) * SECOND);
else {
  console.error("The soak reads /proc, so it needs Linux, and --seconds must be a number of at least 5.");
  process.exitCode = 2;
}
