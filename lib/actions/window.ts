// Reads a limited range (a window) of a task's calls, so that a page stays fast even if the task has thousands.
import { getToolRequestSeqs, type TaskEventSubset } from "@/lib/hermit/ledger/events";
import type { Ledger } from "@/lib/hermit/ledger/open";
import { groupCalls, readCalls, type TaskCalls } from "./calls";

/** A task with at most `whole` tool requests is read in full. A longer task is read `size` requests at a time. */
export const DEFAULT_CALL_WINDOW_SIZES = { whole: 120, size: 30 };

export interface CallWindow extends TaskCalls {
  /** Event ids of the calls just before and just after the window. Each is null if there is no such call. */
  earlier: string | null;
  later: string | null;
}

/** Reads the calls around the event with sequence number `around`. By default, it reads the task's last calls. */
export function readCallWindow(
  ledger: Ledger,
  taskId: string,
  around = Infinity,
  { whole, size } = DEFAULT_CALL_WINDOW_SIZES,
  choice?: TaskEventSubset,
): CallWindow {
  const before = getToolRequestSeqs(ledger, taskId, { first: -Infinity, last: around }, "newest", whole + 1);
  const after = getToolRequestSeqs(ledger, taskId, { first: around + 1, last: Infinity }, "oldest", whole + 1);
  if (before.length + after.length <= whole)
    return { ...readCalls(ledger, taskId, choice), earlier: null, later: null };
  const ahead = Math.min(after.length, Math.max(size >> 1, size - before.length));
  const [first, next] = [before[size - ahead], after[ahead + 1]];
  const read = groupCalls(ledger, taskId, { first: first ?? -Infinity, last: (next ?? Infinity) - 1 }, choice);
  // Hermit records an approved call's request twice, before and after the approval, so a call at either end of the
  // range may be missing events. Remove those calls, and return their ids as `earlier` and `later`.
  const earlier = (first !== undefined && read.calls.shift()?.id) || null;
  const later = (next !== undefined && read.calls.pop()?.id) || null;
  return { ...read, earlier, later };
}
