// Which changes of verdict are worth a notice. Webhooks and browsers follow the same rule.
import { isFault } from "@/lib/diagnosis/verdict";

export type Turn = "fault" | "recovered";

/** A start is no recovery yet: it may end in the same crash. So it neither makes a turn nor stands before one. */
export const isSettled = (verdict: string): boolean => verdict !== "starting";

/** `former` is the last settled verdict, if one was ever seen. */
export function turnOf(former: string | undefined, verdict: string): Turn | null {
  if (former === undefined || former === verdict || !isSettled(verdict)) return null;
  return isFault(verdict) ? "fault" : isFault(former) ? "recovered" : null;
}
