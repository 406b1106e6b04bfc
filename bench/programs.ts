// Runs the console as a user does, through its launcher, and measures it from outside.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { SECOND } from "@/lib/base/durations";
import { packageRoot } from "@/lib/base/package-root";

const scratch = fs.mkdtempSync(path.join(tmpdir(), "hermit-console-bench-"));
const running = new Set<ChildProcess>();
process.on("exit", () => {
  for (const child of running) child.kill();
  fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
});
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(2));

export const newFolder = (): string => fs.mkdtempSync(path.join(scratch, "run-"));

/** Copies a built checkout as if it were installed, and gives its launcher. A clone would hash its sources at each start. */
export function install(checkout: string): string {
  if (!fs.existsSync(path.join(checkout, ".next", "BUILD_ID"))) {
    throw new Error(`${checkout} is not a built checkout. Run \`npm run compile\` there.`);
  }
  const root = path.join(newFolder(), "node_modules", "hermit-console");
  const { files }: { files: string[] } = JSON.parse(fs.readFileSync(path.join(checkout, "package.json"), "utf8"));
  const isShipped = (file: string): boolean => !file.includes(path.join(".next", "cache"));
  for (const name of ["package.json", ...files.filter((name) => !name.startsWith("!"))]) {
    fs.cpSync(path.join(checkout, name), path.join(root, name), { recursive: true, filter: isShipped });
  }
  fs.symlinkSync(path.resolve(checkout, "node_modules"), path.join(root, "node_modules"));
  return path.join(root, "bin", "hermit-console.js");
}
const ownLauncher = install(packageRoot);

/**
 * How long a program is left to settle, and then watched, for its load when idle.
 * Within two minutes of its last work, V8 collects its garbage once more, which would dominate a shorter watch.
 */
const IDLE = { settling: 10 * SECOND, watched: 120 * SECOND };

interface Usage {
  pid: number;
  started: number;
  at: number;
  /** Peak resident bytes. */
  memory: number;
  /** Milliseconds of processor time. */
  cpu: number;
}

export class Program {
  private readonly child: ChildProcess;
  private readonly usageFile = path.join(newFolder(), "usage.jsonl");
  private readonly closed: Promise<unknown[]>;
  private stdout = "";
  private stderr = "";

  /** `store` is its HERMIT_CONSOLE_DIR. A run that is only timed goes without the probe. */
  constructor(
    private readonly args: string[],
    store: string,
    { probed = true, launcher = ownLauncher }: { probed?: boolean; launcher?: string } = {},
  ) {
    const probe = probed ? `--import=${pathToFileURL(path.join(packageRoot, "bench", "probe.js"))}` : "";
    const env = { ...process.env, HERMIT_CONSOLE_DIR: store, BENCH_USAGE: this.usageFile, NODE_OPTIONS: probe };
    // A benchmark must not post to the user's webhook.
    Reflect.deleteProperty(env, "HERMIT_CONSOLE_WEBHOOK");
    this.child = spawn(process.execPath, [launcher, ...args], { env });
    this.child.stdout?.on("data", (data) => {
      this.stdout = (this.stdout + data).slice(-10_000);
    });
    this.child.stderr?.on("data", (data) => {
      this.stderr = (this.stderr + data).slice(-10_000);
    });
    running.add(this.child);
    this.closed = once(this.child, "close").finally(() => running.delete(this.child));
  }

  private failure(): Error {
    return new Error(`${this.args.join(" ")} failed: ${this.stderr}`);
  }

  /** Status 1 is a finding about the home, and no failure to run. */
  async finished(): Promise<this> {
    const [status] = await this.closed;
    if (status !== 0 && status !== 1) throw this.failure();
    return this;
  }

  async printed(pattern: RegExp): Promise<string> {
    for (; running.has(this.child); await setTimeout(20)) {
      const match = pattern.exec(this.stdout);
      if (match) return match[0];
    }
    throw this.failure();
  }

  async stop(): Promise<this> {
    this.child.kill();
    return this.finished();
  }

  private usages(): Usage[] {
    const lines = fs.existsSync(this.usageFile) ? fs.readFileSync(this.usageFile, "utf8").split("\n") : [];
    return lines.filter(Boolean).map((line) => JSON.parse(line));
  }

  /** Once it has ended: its own peak, and the highest of its children's. */
  memory(): { own: number; children: number } {
    const peak = (own: boolean): number =>
      Math.max(0, ...this.usages().map(({ pid, memory }) => ((pid === this.child.pid) === own ? memory : 0)));
    return { own: peak(true), children: peak(false) };
  }

  /** Once it has ended: its own peak, with the peaks of the most children that ran at one time. */
  memoryTogether(): number {
    const children = this.usages().filter(({ pid }) => pid !== this.child.pid);
    const heldAt = (time: number): number =>
      children.reduce((sum, { started, at, memory }) => sum + (started <= time && time <= at ? memory : 0), 0);
    return this.memory().own + Math.max(0, ...children.map(({ started }) => heldAt(started)));
  }

  /** Its processor time when that was last noted, with that of the children that have ended. */
  cpu(): number {
    const newest = new Map(this.usages().map(({ pid, cpu }) => [pid, cpu]));
    return [...newest.values()].reduce((sum, cpu) => sum + cpu, 0);
  }

  async cpuDuring(work: () => Promise<unknown>): Promise<number> {
    await this.sample();
    const before = this.cpu();
    await work();
    await this.sample();
    return this.cpu() - before;
  }

  private async sample(): Promise<Usage> {
    const noted = this.usages().length;
    this.child.kill("SIGUSR2");
    for (; running.has(this.child); await setTimeout(20)) {
      const usage = this.usages()
        .slice(noted)
        .find(({ pid }) => pid === this.child.pid);
      if (usage) return usage;
    }
    throw this.failure();
  }

  /** The share of one core that it uses, once it has settled. */
  async load(): Promise<number> {
    await setTimeout(IDLE.settling);
    return (await this.cpuDuring(() => setTimeout(IDLE.watched))) / IDLE.watched;
  }
}

export async function timed(job: () => unknown): Promise<number> {
  const start = performance.now();
  await job();
  return performance.now() - start;
}

/** The median time of each job. The jobs take turns, so that a busy spell weighs on all alike. */
export async function medians(jobs: (() => unknown)[], rounds: { warm: number; timed: number }): Promise<number[]> {
  const times = jobs.map((): number[] => []);
  for (let round = -rounds.warm; round < rounds.timed; round++) {
    for (const [n, job] of jobs.entries()) {
      const time = await timed(job);
      if (round >= 0) times[n]?.push(time);
    }
  }
  return times.map((list) => list.sort((a, b) => a - b)[list.length >> 1] ?? Number.NaN);
}
