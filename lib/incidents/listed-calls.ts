// Decides which tool calls an incident's page shows in full detail (a "trace"), and which as one row of a list. A trace
// takes ten times the HTML of a row, so a long incident traces only the last calls of each task.
import { sumBy } from "es-toolkit";
import type { StoredTask } from "./format/incident";

type StoredToolCall = StoredTask["calls"][number];

/**
 * If an incident has at most `whole` tool calls, all get a full trace. Otherwise only the final `last` calls of each
 * task do, and the rest are shown as a list.
 */
const DETAILED_TOOL_CALL_LIMITS = { whole: 60, last: 20 };

/** Returns, for each task, how many of its earliest tool calls are shown as list rows instead of in full detail. */
export function countCallsShownAsListRows(tasks: StoredTask[]): number[] {
  const total = sumBy(tasks, ({ calls }) => calls.length);
  return tasks.map(({ calls }) =>
    total > DETAILED_TOOL_CALL_LIMITS.whole ? Math.max(0, calls.length - DETAILED_TOOL_CALL_LIMITS.last) : 0,
  );
}

/** Whether a tool call that is shown only as a list row still includes the steps by which it was allowed or refused. */
export const shouldShowPermissionDecisions = ({ action }: Pick<StoredToolCall, "action">): boolean =>
  action.approvalIds.length > 0 || action.outcome === "not-run" || action.eventAltered;

function stripHiddenCallData(task: StoredTask, listed: number, withoutListedChanges: boolean): StoredTask {
  const calls = task.calls.map((whole, place) => {
    const call = { ...whole };
    if (place < listed)
      Object.assign(call, { events: [], chain: shouldShowPermissionDecisions(call) ? call.chain : [] });
    if (place < listed && withoutListedChanges) Object.assign(call, { change: null, comparison: null });
    // For a call that changed a file, the page shows the diff instead of the call's input. Blank the input, because it
    // also holds the unchanged lines, which the page does not show.
    return call.change && call.input ? { ...call, input: { ...call.input, text: "", cut: false } } : call;
  });
  const shown = new Set(calls.slice(withoutListedChanges ? listed : 0).map(({ action }) => action.id));
  const subagents = task.background.subagents.filter(({ actionId }) => shown.has(actionId));
  return { ...task, calls, background: { ...task.background, subagents } };
}

/** Removes the tool call data that the page does not show, so that an export contains no more than its preview. */
export function withoutHiddenCallData(tasks: StoredTask[], withoutListedChanges: boolean): StoredTask[] {
  const listed = countCallsShownAsListRows(tasks);
  return tasks.map((task, index) => stripHiddenCallData(task, listed[index] ?? 0, withoutListedChanges));
}
