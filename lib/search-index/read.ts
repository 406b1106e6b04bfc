import type { Home } from "@/lib/hermit/homes";
import { Failure } from "@/lib/i18n/failure";
import type { Translator } from "@/lib/i18n/translator";
import { withIndex } from "./file";
import { catchUpIndex } from "./keep";
import type { IndexLag } from "./kinds";
import { readIndexedPosition } from "./write-step";

/** Runs `read` once the index has caught up as far as it can at once. `read` may run twice. */
export function readAfterIndexCatchUp<T>(home: Home, read: () => T): { value: T; lag: IndexLag | null } {
  const attempt = () => {
    const lag = catchUpIndex(home);
    return withIndex(home, (index) => ({ lag, value: read(), isEmpty: !readIndexedPosition(index) }));
  };
  const first = attempt();
  // If `read` found the index damaged, it is now empty, and its result would wrongly say that nothing matches.
  const { value, lag } = first.isEmpty && !first.lag ? attempt() : first;
  return { value, lag };
}

export interface IndexReadResult<T> {
  /** Null when the ledger or the index cannot be read. `gaps` then says why. */
  value: T | null;
  lag: IndexLag | null;
  gaps: string[];
}

/** As `readAfterIndexCatchUp`, for a page that has other evidence to show too. */
export function tryReadAfterIndexCatchUp<T>(home: Home, t: Translator, read: () => T): IndexReadResult<T> {
  try {
    return { ...readAfterIndexCatchUp(home, read), gaps: [] };
  } catch (error) {
    if (!(error instanceof Failure) || error.kind !== "unreadable") throw error;
    return { value: null, lag: null, gaps: [t(error.key, error.params)] };
  }
}
