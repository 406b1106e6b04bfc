// Caches the ledger evidence for a diagnosis until the home changes. Reading it scans the tasks table, which has no
// index on status or time.

import { createCache } from "@/lib/base/cache";
import { type Source, valueOr } from "@/lib/base/source";
import type { LedgerEvidence } from "@/lib/diagnosis/evidence";
import { SENDING_GRACE_PERIOD } from "@/lib/hermit/delivery";
import { hasNoRecentWrite, homeFilesChangeStamp } from "@/lib/hermit/homes";
import { readLedger } from "@/lib/hermit/ledger/open";
import type { Log } from "@/lib/hermit/logs/log";
import type { ServiceScope } from "@/lib/hermit/scope";
import { readLedgerEvidence } from "./work";

const ledgerEvidenceCache = createCache<Source<LedgerEvidence>>();

/**
 * Whether the ledger evidence can be cached. It cannot while an answer may still be sending, since that state changes
 * as time passes.
 */
const isCacheable = ({ exchanges }: LedgerEvidence, now: number): boolean =>
  exchanges.every(({ answer }) => !answer || now - answer.at >= SENDING_GRACE_PERIOD);

export function readCachedLedgerEvidence({ home, adapter, now }: ServiceScope, logs: Log[]): Source<LedgerEvidence> {
  const version = homeFilesChangeStamp(home);
  const settled = hasNoRecentWrite(version);
  return ledgerEvidenceCache(
    `${adapter} ${home.copy} ${home.path}`,
    [version, ...logs.map(({ content }) => valueOr(content, null)?.version)].join(" "),
    () => readLedger(home, (ledger) => readLedgerEvidence(ledger, adapter, logs, now)),
    (work) => settled && work.state === "ok" && isCacheable(work.value, now),
  );
}
