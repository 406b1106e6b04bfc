// Lists the secrets exposed in a period, with the most urgent to rotate first.
import { traceSecrets } from "@/lib/actions/secrets";
import type { CallInputAndOutputText } from "@/lib/actions/texts";
import { exposureSeverity, type SecretExposure } from "@/lib/base/exposures";
import type { Exchange } from "@/lib/hermit/exchanges";
import type { Home } from "@/lib/hermit/homes";
import type { Ledger } from "@/lib/hermit/ledger/open";
import type { ServiceScope } from "@/lib/hermit/scope";
import { Failure } from "@/lib/i18n/failure";
import {
  getSecretExposureSummaries,
  getSecretExposures,
  type PageSlice,
  type Period,
  type SecretExposureSummary,
} from "@/lib/search-index/audit";
import { type Index, withIndex } from "@/lib/search-index/file";
import { readAfterIndexCatchUp } from "@/lib/search-index/read";
import { readSecretLeakStatuses, setSecretRotationTime } from "@/lib/store/secrets";

const MAX_EXPOSURES_SHOWN_PER_SECRET = 5;

export interface ListedSecret extends Pick<SecretExposureSummary, "lastAt" | "count"> {
  id: string;
  name: string | null;
  /** The command that printed the secret, with secrets masked. */
  source: string | null;
  /** `seen-again` means that the secret appeared again after it was marked as rotated, so it may still be in use. */
  state: "exposed" | "rotated" | "seen-again";
  rotatedAt: number | null;
  /** The most serious few of the occasions on which this secret was exposed, worst first. */
  exposures: [SecretExposure, ...SecretExposure[]];
}

/**
 * Summarises each secret that was exposed in a period, using the search index. It adds the leaks that are saved in the
 * store but missing from the index, as happens when the ledger was replaced or is not indexed yet.
 */
function summariseSecrets(
  home: Home,
  index: Index,
  period: Period,
): (SecretExposureSummary & Pick<ListedSecret, "state" | "rotatedAt"> & { leak: SecretExposure | null })[] {
  const kept = readSecretLeakStatuses(home);
  const summaries = new Map(getSecretExposureSummaries(index, period).map((secret) => [secret.secretId, secret]));
  for (const [secretId, { leak }] of kept) {
    if (!leak || summaries.has(secretId) || leak.at < (period.from ?? 0) || leak.at > (period.to ?? Infinity)) continue;
    summaries.set(secretId, { secretId, gravity: exposureSeverity(leak), lastAt: leak.at, count: 1 });
  }
  return [...summaries.values()].map((secret) => {
    const { leak = null, rotatedAt = null } = kept.get(secret.secretId) ?? {};
    const state = rotatedAt === null ? "exposed" : secret.lastAt > rotatedAt ? "seen-again" : "rotated";
    return { ...secret, leak, rotatedAt, state };
  });
}

export function listSecrets(
  home: Home,
  index: Index,
  period: Period,
  { skip, limit }: PageSlice,
): { rows: ListedSecret[]; total: number } {
  const isDone = ({ state }: Pick<ListedSecret, "state">): number => Number(state === "rotated");
  const all = summariseSecrets(home, index, period).sort(
    (a, b) => isDone(a) - isDone(b) || b.gravity - a.gravity || b.lastAt - a.lastAt,
  );
  const rows = all
    .slice(skip, skip + limit)
    .flatMap(({ secretId: id, leak, state, rotatedAt, lastAt, count }): ListedSecret[] => {
      const [gravest = leak, ...others] = getSecretExposures(
        index,
        { ...period, secretIds: [id] },
        MAX_EXPOSURES_SHOWN_PER_SECRET,
      );
      if (!gravest) return [];
      const exposures: ListedSecret["exposures"] = [gravest, ...others];
      // Prefer an exposure in a command's output, because there the secret appears beside its name, as in `API_KEY=…`.
      const origin =
        exposures.find(({ source, name }) => source && name) ?? exposures.find(({ name }) => name) ?? gravest;
      return [{ id, name: origin.name, source: origin.source, state, rotatedAt, lastAt, count, exposures }];
    });
  return { rows, total: all.length };
}

/** Records that the user has rotated (replaced) a secret or, if `isRotated` is false, clears that record. */
export function setSecretRotated({ home, now }: ServiceScope, id: string, isRotated: boolean): void {
  const { value: all } = readAfterIndexCatchUp(home, () =>
    withIndex(home, (index) => summariseSecrets(home, index, {})),
  );
  const secret = all.find(({ secretId }) => secretId === id.toLowerCase());
  if (!secret) throw new Failure("not-found", "audit.error.secret", { id });
  // The timestamps in a home copied from another machine may be ahead of this machine's clock. Date the rotation no
  // earlier than the secret's last exposure, or the secret would seem to have been exposed again.
  setSecretRotationTime(
    home,
    secret.secretId,
    isRotated ? Math.max(Math.floor(now), secret.lastAt, secret.leak?.at ?? 0) : null,
  );
}

/**
 * Lists the secrets exposed in a task's messages and in `calls`, most severe first. Leaves out secrets that the user
 * has since marked as rotated.
 */
export function listTaskSecrets(ledger: Ledger, exchange: Exchange, calls: CallInputAndOutputText[]): SecretExposure[] {
  const { exposures } = traceSecrets(ledger, exchange, calls);
  if (exposures.length === 0) return [];
  const statuses = readSecretLeakStatuses(ledger.home);
  return exposures
    .filter(({ secretId, at }) => at > (statuses.get(secretId)?.rotatedAt ?? 0))
    .sort((a, b) => exposureSeverity(b) - exposureSeverity(a));
}
