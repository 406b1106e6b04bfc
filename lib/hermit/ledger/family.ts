// Queries for a task's parent task and child tasks.
import { uniq } from "es-toolkit";
import { isPresent } from "@/lib/base/collections";
import { asString } from "@/lib/base/json";
import { getRow, getRows, getTable } from "./any-table";
import type { Ledger } from "./open";

/** `parent_task_id` has no index, so children are looked for among this many later tasks. */
const MAX_ROWS_SCANNED_FOR_CHILD_TASKS = 2000;
const MAX_CHILD_TASKS = 50;

/** Returns the id of a task's parent. If a task has no real parent, Hermit records the conversation's previous task. */
export const getParentTaskId = (ledger: Ledger, taskId: string): string | null =>
  asString(getRow(ledger, "tasks", taskId)?.parent_task_id);

export function getChildTaskIds(ledger: Ledger, { id, row }: { id: string; row: number }): string[] {
  const [tasks, delegations] = ["tasks", "delegations"].map((name) => getTable(ledger, name));
  const later = `where rowid between ? and ? and parent_task_id = ? limit ${MAX_CHILD_TASKS}`;
  const children = tasks?.columns.includes("parent_task_id")
    ? getRows(ledger, tasks, later, [row, row + MAX_ROWS_SCANNED_FOR_CHILD_TASKS, id], 100)
    : [];
  const delegated = delegations
    ? getRows(ledger, delegations, `where parent_task_id = ? limit ${MAX_CHILD_TASKS}`, [id], 100)
    : [];
  return uniq([
    ...children.map(({ id }) => id),
    ...delegated.map(({ values }) => asString(values.child_task_id)),
  ]).filter(isPresent);
}
