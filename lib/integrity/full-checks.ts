// Queues the full integrity checks requested from the server. One runs at a time, since each uses several cores.

import { errorMessage } from "@/lib/base/text";
import { callWorkerInChildProcess } from "@/lib/base/workers";
import { type Home, ledgerChangeStamp } from "@/lib/hermit/homes";
import type { IntegrityTally } from "./tally";

const MAX_RETAINED_FULL_CHECKS = 20;

export interface IntegrityCheckRequest {
  home: Home;
  taskId?: string;
}

export interface FullIntegrityCheck extends IntegrityCheckRequest {
  /** When the check started. Null while the check is still queued. */
  startedAt: number | null;
  endedAt: number | null;
  /** The ledger's version (a value that changes whenever the ledger does) when the check started. */
  version: string;
  share: number;
  tally?: IntegrityTally;
  /** Why the check could not finish. */
  cause?: string;
}

const fullChecksByKey = new Map<string, FullIntegrityCheck>();
let queue = Promise.resolve();

const fullCheckMapKey = ({ home, taskId }: IntegrityCheckRequest): string => JSON.stringify([home.path, taskId]);

/**
 * Runs a check in a child process. The process keeps normal CPU priority, because a slow reader of the ledger would
 * delay Hermit's WAL checkpoints.
 */
async function runFullCheck(check: FullIntegrityCheck): Promise<void> {
  Object.assign(check, { startedAt: Date.now(), version: ledgerChangeStamp(check.home) });
  const request: IntegrityCheckRequest = { home: check.home, taskId: check.taskId };
  check.tally = await callWorkerInChildProcess("verify-run", request, {
    onProgress: (share) => Object.assign(check, { share }),
  });
}

export const getFullCheck = (request: IntegrityCheckRequest): FullIntegrityCheck | undefined =>
  fullChecksByKey.get(fullCheckMapKey(request));

/** Queues a full integrity check of a home or task, unless the same check is already queued or running. */
export function startFullCheck(request: IntegrityCheckRequest): void {
  if (getFullCheck(request)?.endedAt === null) return;
  const check: FullIntegrityCheck = { ...request, startedAt: null, endedAt: null, version: "", share: 0 };
  fullChecksByKey.delete(fullCheckMapKey(request));
  fullChecksByKey.set(fullCheckMapKey(request), check);
  for (const [key, { endedAt }] of fullChecksByKey)
    if (fullChecksByKey.size > MAX_RETAINED_FULL_CHECKS && endedAt !== null) fullChecksByKey.delete(key);
  queue = queue
    .then(() => runFullCheck(check))
    .catch((error) => {
      check.cause = errorMessage(error);
    })
    .then(() => {
      check.endedAt = Date.now();
    });
}
