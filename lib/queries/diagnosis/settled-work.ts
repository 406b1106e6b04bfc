// Caches the work until the home changes. Reading it scans the tasks, which Hermit indexes by neither status nor time.

import { createCache } from "@/lib/base/cache";
import { type Source, valueOr } from "@/lib/base/source";
import type { LedgerEvidence } from "@/lib/diagnosis/evidence";
import { SENDING_GRACE_PERIOD } from "@/lib/hermit/delivery";
import { hasNoRecentWrite, homeFilesVersion } from "@/lib/hermit/homes";
import { readLedger } from "@/lib/hermit/ledger/open";
import type { Log } from "@/lib/hermit/logs/log";
import type { ServiceScope } from "@/lib/hermit/scope";
import { readLedgerEvidence } from "./work";

const ledgerEvidenceCache = createCache<Source<LedgerEvidence>>();

/** Whether the work can be cached. Only an answer that may still be on its way changes with the time. */
const isCacheable = ({ exchanges }: LedgerEvidence, now: number): boolean =>
  exchanges.every(({ answer }) => !answer || now - answer.at >= SENDING_GRACE_PERIOD);

export function readCachedLedgerEvidence({ home, adapter, now }: ServiceScope, logs: Log[]): Source<LedgerEvidence> {
  const version = homeFilesVersion(home);
  const settled = hasNoRecentWrite(version);
  return ledgerEvidenceCache(
    `${adapter} ${home.copy} ${home.path}`,
    [version, ...logs.map(({ content }) => valueOr(content, null)?.version)].join(" "),
    () => readLedger(home, (ledger) => readLedgerEvidence(ledger, adapter, logs, now)),
    (work) => settled && work.state === "ok" && isCacheable(work.value, now),
  );
}
