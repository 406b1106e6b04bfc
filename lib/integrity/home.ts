import { availableParallelism } from "node:os";
import { sumBy } from "es-toolkit";
import { statOrNull } from "@/lib/base/files";
import { startThread, type Thread } from "@/lib/base/workers";
import { type Home, ledgerFile } from "@/lib/hermit/homes";
import { requireLedger } from "@/lib/hermit/ledger/open";
import { pauseForCheckpoints } from "@/lib/hermit/ledger/wal";
import { Failure } from "@/lib/i18n/failure";
import { planCheckJobs } from "./jobs";
import { checkMissingLedger } from "./missing-ledger";
import { mergeTally, type Tally } from "./tally";

/** More threads would be quicker still, but each one takes memory. */
const THREAD_LIMIT = 4;
const WORK_PER_THREAD = 10_000;

/** Checks a whole home, or all of one task, on every core. `onProgress` hears the share that is done. */
export async function checkHome(
  home: Home,
  taskId: string | undefined,
  onProgress: (share: number) => void,
): Promise<Tally> {
  const inode = (): number | undefined => statOrNull(ledgerFile(home))?.ino;
  const original = inode();
  const planned = requireLedger({ ...home, allowLostTables: true }, (ledger) => planCheckJobs(ledger, taskId), null);
  if (!planned) {
    const tally = checkMissingLedger(home);
    if (tally.faults.length > 0 || taskId === undefined) return tally;
    throw new Failure("not-found", "error.notFound", { id: taskId });
  }

  const total = sumBy(planned.jobs, ({ size }) => size);
  const queue = planned.jobs.entries();
  const parts: Tally[] = [];
  let done = 0;
  const threads = Math.min(THREAD_LIMIT, availableParallelism(), Math.ceil(total / WORK_PER_THREAD));
  const workers = Array.from({ length: threads }, () => startThread<Tally>("verify-thread"));
  const shared = planned.home;
  async function feed(worker: Thread<Tally>, pause: () => Promise<void>): Promise<void> {
    for (const [place, job] of queue) {
      await pause();
      parts[place] = await worker.call({ home: shared, job });
      done += job.size;
      onProgress(done / total);
    }
  }
  try {
    await Promise.all(workers.map((worker) => feed(worker, pauseForCheckpoints(planned.home))));
  } finally {
    await Promise.all(workers.map((worker) => worker.stop()));
  }
  if (!planned.home.ledgerCopy && inode() !== original) throw new Failure("unreadable", "integrity.replaced");
  for (const part of parts) mergeTally(planned.tally, part);
  return planned.tally;
}
