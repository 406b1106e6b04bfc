import fs from "node:fs";
import path from "node:path";
import { finished } from "node:stream/promises";
import { readBytes } from "@/lib/base/files";
import { ledgerFile } from "@/lib/hermit/homes";
import { builtHome } from "./homes";
import { medians, newFolder } from "./programs";
import { runbookFor } from "./runbook";
import { type Subject, subjectAt } from "./subject";

/** What the parts of one run share. Each is made when a part first asks for it. */
export interface Run {
  large(): Subject;
  baseline(): Subject;
  /** The time of the runbook's six queries on the large home. */
  R(): Promise<number>;
  /** The console's folder, in which the large home's index is kept from one part to the next. */
  store: string;
  /** Another built checkout to compare with. */
  beside?: string;
}

function lazy<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => {
    made ??= make();
    return made;
  };
}

/** Reads a home into the system's file cache. Some systems drop a file from it after a few minutes without use. */
export async function warm({ home }: Subject): Promise<void> {
  const store = path.join(home.path, "kernel", "artifacts");
  for (const entry of fs.existsSync(store) ? fs.readdirSync(store, { recursive: true, withFileTypes: true }) : []) {
    if (entry.isFile()) readBytes(path.join(entry.parentPath, entry.name), 64_000);
  }
  await finished(fs.createReadStream(ledgerFile(home), { highWaterMark: 1 << 20 }).resume());
}

export function createRun(given: { home?: string; baseline?: string; beside?: string }, onR: (R: number) => void): Run {
  const large = lazy(() => subjectAt(given.home ?? builtHome("large")));
  const R = lazy(async () => {
    const [time = 0] = await medians([runbookFor(large())], { warm: 1, timed: 5 });
    onR(time);
    return time;
  });
  return {
    large,
    baseline: lazy(() => subjectAt(given.baseline ?? builtHome("small"))),
    R,
    store: newFolder(),
    beside: given.beside,
  };
}
