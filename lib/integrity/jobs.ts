// Splits a full integrity check into jobs. Each job reads the ledger only briefly, because a long read would block a
// running Hermit's WAL checkpoints.

import { groupBy } from "@/lib/base/collections";
import { links } from "@/lib/base/links";
import type { Home } from "@/lib/hermit/homes";
import { FULL_SEQ_RANGE, type SeqRange } from "@/lib/hermit/ledger/events";
import { homeWithSharedLedgerCopy, type Ledger, readLedger } from "@/lib/hermit/ledger/open";
import {
  getApprovalIds,
  getArtifactRowNumberAfter,
  getArtifactRows,
  getEventCountsByTask,
  getEventSeqGaps,
  getEventSeqsWithoutTask,
  getHighestIssuedSeq,
  getTaskEventCountAndBytes,
  getTaskStatus,
} from "@/lib/hermit/ledger/proofs";
import { Failure } from "@/lib/i18n/failure";
import { checkForHashesWithoutEvents, checkTasklessEvents } from "./chain";
import { checkArtifactFiles } from "./files";
import { checkReceivedMessageRows } from "./ingresses";
import { emptyTally, type IntegrityTally, MAX_REPORTED_FAULTS, reportFault } from "./tally";
import { checkTask } from "./task";

const ARTIFACTS_PER_JOB = 5000;

/**
 * How many events one job checks. The number is smaller if Hermit may be using the ledger, because a long read would
 * delay its WAL checkpoints.
 */
const eventsPerJob = ({ access }: Ledger): number => (access === "shared" ? 1000 : 5000);

/** One batch of an integrity check's work. `size` is roughly how many events or artifacts the batch covers. */
export type IntegrityCheckJob = { size: number } & (
  | { kind: "tasks"; tasks: { id: string; approvalIds: string[] }[] }
  | { kind: "taskless"; range: SeqRange }
  | { kind: "files"; range: SeqRange; taskId?: string }
);

export interface IntegrityCheckPlan {
  /** The home that the jobs should read. If the console had to copy the ledger to read it, this points to the copy. */
  home: Home;
  jobs: IntegrityCheckJob[];
  /** The results of the checks made while planning, which find gaps in event numbers and hashes that have no event. */
  tally: IntegrityTally;
}

function planTaskCheckJobs(ledger: Ledger, sizes: Map<string | null, number>, only?: string): IntegrityCheckJob[] {
  const approvals = groupBy(getApprovalIds(ledger, only), ({ taskId }) => taskId);
  const jobs: Extract<IntegrityCheckJob, { kind: "tasks" }>[] = [];
  for (const [id, size] of sizes) {
    if (id === null) continue;
    const open = jobs.at(-1);
    const job = open && open.size < eventsPerJob(ledger) ? open : { kind: "tasks" as const, size: 0, tasks: [] };
    if (job !== open) jobs.push(job);
    job.size += size + 1;
    job.tasks.push({ id: String(id), approvalIds: (approvals.get(id) ?? []).map((approval) => approval.id) });
  }
  return jobs;
}

function planTasklessEventJobs(ledger: Ledger): IntegrityCheckJob[] {
  const seqs = getEventSeqsWithoutTask(ledger);
  const size = eventsPerJob(ledger);
  return Array.from({ length: Math.ceil(seqs.length / size) }, (_, n) => {
    const batch = seqs.slice(n * size, (n + 1) * size);
    return { kind: "taskless", size: batch.length, range: { first: batch[0] ?? 0, last: batch.at(-1) ?? 0 } };
  });
}

function planArtifactFileJobs(ledger: Ledger): IntegrityCheckJob[] {
  const jobs: IntegrityCheckJob[] = [];
  for (let after = -Infinity; after < Infinity; ) {
    const last = getArtifactRowNumberAfter(ledger, after, ARTIFACTS_PER_JOB) ?? Infinity;
    jobs.push({ kind: "files", size: last < Infinity ? ARTIFACTS_PER_JOB : 1, range: { first: after + 1, last } });
    after = last;
  }
  return jobs;
}

function checkEventNumbering(ledger: Ledger, tally: IntegrityTally): void {
  for (const { first, last, besideId } of getEventSeqGaps(ledger, getHighestIssuedSeq(ledger), MAX_REPORTED_FAULTS)) {
    const params = { n: last - first + 1, first: String(first), last: String(last) };
    reportFault(tally, {
      code: "events-missing",
      taskId: null,
      params,
      href: besideId ? links.event(besideId) : links.events,
    });
  }
}

export function planCheckJobs(ledger: Ledger, taskId?: string): IntegrityCheckPlan {
  const home = homeWithSharedLedgerCopy(ledger);
  const tally = emptyTally();
  if (taskId === undefined) {
    checkEventNumbering(ledger, tally);
    checkForHashesWithoutEvents(ledger, tally, null);
    const jobs = [
      ...planTaskCheckJobs(ledger, getEventCountsByTask(ledger)),
      ...planTasklessEventJobs(ledger),
      ...planArtifactFileJobs(ledger),
    ];
    return { home, jobs, tally };
  }
  if (!taskExists(ledger, taskId)) throw new Failure("not-found", "error.notFound", { id: taskId });
  const files: IntegrityCheckJob = { kind: "files", size: 1, range: FULL_SEQ_RANGE, taskId };
  return { home, jobs: [...planTaskCheckJobs(ledger, new Map([[taskId, 0]]), taskId), files], tally };
}

/** Whether the ledger has a row or any events for a task. A task whose row was deleted must still be checked. */
export const taskExists = (ledger: Ledger, id: string): boolean =>
  getTaskStatus(ledger, id) !== undefined || getTaskEventCountAndBytes(ledger, id, 1).events > 0;

export function runIntegrityCheckJob(home: Home, job: IntegrityCheckJob): IntegrityTally {
  const read = readLedger(home, (ledger) => {
    const tally = emptyTally();
    if (job.kind === "tasks") for (const task of job.tasks) checkTask(ledger, tally, task.id, task.approvalIds);
    if (job.kind === "taskless") checkTasklessEvents(ledger, tally, job.range);
    if (job.kind === "taskless") checkReceivedMessageRows(ledger, tally, job.range);
    return { tally, artifacts: job.kind === "files" ? getArtifactRows(ledger, job.range, job.taskId) : [] };
  });
  if (read.state !== "ok") {
    const params = { cause: read.state === "unreadable" ? read.cause : read.state, n: job.size };
    return { ...emptyTally(), faults: [{ code: "ledger-damaged", taskId: null, params, href: links.sources }] };
  }
  // Hash the files only after the ledger is closed, since large files would otherwise keep it open for too long.
  checkArtifactFiles(home, read.value.tally, read.value.artifacts);
  return read.value.tally;
}
