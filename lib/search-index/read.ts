import type { Home } from "@/lib/hermit/homes";
import { Failure } from "@/lib/i18n/failure";
import type { Translator } from "@/lib/i18n/translator";
import { withIndex } from "./file";
import { catchUpIndex } from "./keep";
import type { IndexLag } from "./kinds";
import { readIndexedPosition } from "./write-step";

/**
 * Updates the index as far as is possible without a long wait, and then runs `read`. `lag` says how far behind the
 * index still is. `read` may be called twice.
 */
export function readAfterIndexCatchUp<T>(home: Home, read: () => T): { value: T; lag: IndexLag | null } {
  const attempt = () => {
    const lag = catchUpIndex(home);
    return withIndex(home, (index) => ({ lag, value: read(), isEmpty: !readIndexedPosition(index) }));
  };
  const first = attempt();
  // If the index turned out to be damaged during `read`, it was replaced by an empty one, and the result would wrongly
  // say that nothing matches. Try once more in that case.
  const { value, lag } = first.isEmpty && !first.lag ? attempt() : first;
  return { value, lag };
}

export interface IndexReadResult<T> {
  /** Null when the ledger or the index cannot be read. `gaps` then says why. */
  value: T | null;
  lag: IndexLag | null;
  gaps: string[];
}

/**
 * Like `readAfterIndexCatchUp`, but if the ledger or index is unreadable, it returns the error's message in `gaps`
 * instead of throwing. A page can then still show its other evidence.
 */
export function tryReadAfterIndexCatchUp<T>(home: Home, t: Translator, read: () => T): IndexReadResult<T> {
  try {
    return { ...readAfterIndexCatchUp(home, read), gaps: [] };
  } catch (error) {
    if (!(error instanceof Failure) || error.kind !== "unreadable") throw error;
    return { value: null, lag: null, gaps: [t(error.key, error.params)] };
  }
}
