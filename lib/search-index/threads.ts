// A long backlog is cut into stretches. Two threads read them side by side, and this one writes them in order.
import { on } from "node:events";
import { Worker } from "node:worker_threads";
import { workerFile } from "@/lib/base/package-root";
import { type Home, ledgerVersion } from "@/lib/hermit/homes";
import { homeForThreads, type Ledger, requireLedger } from "@/lib/hermit/ledger/open";
import { withIndex } from "./file";
import { backlogOf, continues, type Step, type Stretch, stretchFrom, TEXT_BUDGET } from "./read-step";
import type { Position } from "./tables";
import { positionOf, writeSteps } from "./write-step";

/** Writing takes less than half as long as reading, so a third reader would mostly wait. */
const READERS = 2;
/** Enough for the readers to go on during a write. */
const READ_AHEAD = 2 * READERS;
/** A write to the index costs much the same whatever its size. */
const STEPS_PER_WRITE = 6;

function plan(ledger: Ledger, start: Position, version: string): (Stretch & { percent: number })[] {
  const stretches = [];
  for (let from = start, left = backlogOf(ledger, start, version); left.portions > 0; ) {
    const stretch = stretchFrom(ledger, from, version);
    from = stretch.to;
    left = backlogOf(ledger, from, version);
    stretches.push({ ...stretch, percent: left.percent });
  }
  return stretches;
}

/** A thread that answers the stretches that it is given, in their order. */
class Reader {
  private readonly worker: Worker;
  private readonly answers: AsyncIterator<[Step | null]>;
  private owed = 0;

  constructor(home: Home) {
    const resourceLimits = { maxYoungGenerationSizeMb: 24 };
    this.worker = new Worker(workerFile("index-reader"), { workerData: home, resourceLimits });
    this.answers = on(this.worker, "message") as AsyncIterator<[Step | null]>;
  }

  ask(stretch: Stretch | undefined): void {
    if (!stretch) return;
    this.owed++;
    this.worker.postMessage(stretch);
  }

  /** Null if the stretch cannot be read, or the thread has failed. */
  async answer(): Promise<Step | null> {
    this.owed--;
    const answer = await this.answers.next().catch(() => null);
    return answer?.value?.[0] ?? null;
  }

  /** Ending a thread while it is inside SQLite's addon can abort the process. */
  async end(): Promise<void> {
    while (this.owed > 0) await this.answer();
    await this.worker.terminate();
  }
}

/** The step of each stretch in order, up to one that cannot be read, or that ends early for the size of its text. */
async function* readSteps(home: Home, stretches: Stretch[]): AsyncGenerator<Step> {
  const readers = Array.from({ length: READERS }, () => new Reader(home));
  const readerOf = (n: number): Reader => readers[n % READERS] as Reader;
  try {
    for (let n = 0; n < READ_AHEAD; n++) readerOf(n).ask(stretches[n]);
    for (const [n, { to }] of stretches.entries()) {
      const step = await readerOf(n).answer();
      if (!step) return;
      yield step;
      if (step.position.events.row !== to.events.row) return;
      readerOf(n).ask(stretches[n + READ_AHEAD]);
    }
  } finally {
    await Promise.all(readers.map((reader) => reader.end()));
  }
}

const isEnough = (steps: Step[]): boolean =>
  steps.length >= STEPS_PER_WRITE || steps.reduce((sum, { characters }) => sum + characters, 0) >= TEXT_BUDGET;

/** Moves an index on that has been begun. It may stop short, and leaves the rest, with any fault, to `advance`. */
export async function advanceOnThreads(home: Home, onProgress: (percent: number) => void): Promise<void> {
  const version = ledgerVersion(home);
  const start = withIndex(home, positionOf);
  const planned = requireLedger(
    home,
    (ledger) =>
      start && continues(ledger, start) && { home: homeForThreads(ledger), stretches: plan(ledger, start, version) },
    null,
  );
  if (!planned) return;
  const unwritten: Step[] = [];
  const write = (): boolean => {
    const steps = unwritten.splice(0);
    return withIndex(home, (index) => writeSteps(home, index, steps));
  };
  let read = 0;
  for await (const step of readSteps(planned.home, planned.stretches)) {
    unwritten.push(step);
    if (isEnough(unwritten) && !write()) return;
    onProgress(planned.stretches[read++]?.percent ?? 0);
  }
  write();
}
