// Queues the full integrity checks requested from the server. One runs at a time, since each uses several cores.

import { errorMessage } from "@/lib/base/text";
import { callInProcess } from "@/lib/base/workers";
import { type Home, ledgerVersion } from "@/lib/hermit/homes";
import type { IntegrityTally } from "./tally";

const MAX_RETAINED_FULL_CHECKS = 20;

export interface CheckRequest {
  home: Home;
  taskId?: string;
}

export interface FullCheck extends CheckRequest {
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

const fullChecksByKey = new Map<string, FullCheck>();
let queue = Promise.resolve();

const checkKey = ({ home, taskId }: CheckRequest): string => JSON.stringify([home.path, taskId]);

/**
 * Runs a check in a child process. The process keeps normal CPU priority, because a slow reader of the ledger would
 * delay Hermit's WAL checkpoints.
 */
async function runFullCheck(check: FullCheck): Promise<void> {
  Object.assign(check, { startedAt: Date.now(), version: ledgerVersion(check.home) });
  const request: CheckRequest = { home: check.home, taskId: check.taskId };
  check.tally = await callInProcess("verify-run", request, { onProgress: (share) => Object.assign(check, { share }) });
}

export const getFullCheck = (request: CheckRequest): FullCheck | undefined => fullChecksByKey.get(checkKey(request));

/** Queues a full integrity check of a home or task, unless the same check is already queued or running. */
export function startFullCheck(request: CheckRequest): void {
  if (getFullCheck(request)?.endedAt === null) return;
  const check: FullCheck = { ...request, startedAt: null, endedAt: null, version: "", share: 0 };
  fullChecksByKey.delete(checkKey(request));
  fullChecksByKey.set(checkKey(request), check);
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
