import type { Home } from "@/lib/hermit/homes";
import type { Translator } from "@/lib/i18n/translator";
import { Failure } from "@/lib/values/failure";
import { catchUp } from "./keep";
import type { Lag } from "./kinds";

export interface Indexed<T> {
  /** Null when the ledger or the index cannot be read. `gaps` then says why. */
  value: T | null;
  lag: Lag | null;
  gaps: string[];
}

/** Runs `read` once the index has caught up as far as it can at once, for a page that has other evidence to show too. */
export function whenIndexed<T>(home: Home, t: Translator, read: () => T): Indexed<T> {
  try {
    const lag = catchUp(home);
    return { value: read(), lag, gaps: [] };
  } catch (error) {
    if (!(error instanceof Failure) || error.kind !== "unreadable") throw error;
    return { value: null, lag: null, gaps: [t(error.key, error.params)] };
  }
}
