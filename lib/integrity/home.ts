import { availableParallelism } from "node:os";
import { sumBy } from "es-toolkit";
import { statOrNull } from "@/lib/base/files";
import { startThread, type Thread } from "@/lib/base/workers";
import { type Home, ledgerFile } from "@/lib/hermit/homes";
import { readLedgerOrThrow } from "@/lib/hermit/ledger/open";
import { createWalCheckpointWaiter } from "@/lib/hermit/ledger/wal";
import { Failure } from "@/lib/i18n/failure";
import { planCheckJobs } from "./jobs";
import { checkMissingLedger } from "./missing-ledger";
import { type IntegrityTally, mergeTally } from "./tally";

/** The most worker threads that one integrity check uses. More would be faster, but each thread takes memory. */
const MAX_WORKER_THREADS = 4;
const RECORDS_PER_WORKER_THREAD = 10_000;

/** Checks a whole home, or one task, on several threads. `onProgress` is called with the fraction completed. */
export async function checkHomeIntegrity(
  home: Home,
  taskId: string | undefined,
  onProgress: (share: number) => void,
): Promise<IntegrityTally> {
  const inode = (): number | undefined => statOrNull(ledgerFile(home))?.ino;
  const original = inode();
  const planned = readLedgerOrThrow(
    { ...home, allowLostTables: true },
    (ledger) => planCheckJobs(ledger, taskId),
    null,
  );
  if (!planned) {
    const tally = checkMissingLedger(home);
    if (tally.faults.length > 0 || taskId === undefined) return tally;
    throw new Failure("not-found", "error.notFound", { id: taskId });
  }

  const total = sumBy(planned.jobs, ({ size }) => size);
  const queue = planned.jobs.entries();
  const parts: IntegrityTally[] = [];
  let done = 0;
  const threads = Math.min(MAX_WORKER_THREADS, availableParallelism(), Math.ceil(total / RECORDS_PER_WORKER_THREAD));
  const workers = Array.from({ length: threads }, () => startThread<IntegrityTally>("verify-thread"));
  const shared = planned.home;
  async function feed(worker: Thread<IntegrityTally>, pause: () => Promise<void>): Promise<void> {
    for (const [place, job] of queue) {
      await pause();
      parts[place] = await worker.call({ home: shared, job });
      done += job.size;
      onProgress(done / total);
    }
  }
  try {
    await Promise.all(workers.map((worker) => feed(worker, createWalCheckpointWaiter(planned.home))));
  } finally {
    await Promise.all(workers.map((worker) => worker.stop()));
  }
  if (!planned.home.ledgerCopy && inode() !== original) throw new Failure("unreadable", "integrity.replaced");
  for (const part of parts) mergeTally(planned.tally, part);
  return planned.tally;
}
