import type { Home } from "@/lib/hermit/homes";
import { requireLedger } from "@/lib/hermit/ledger/open";
import { getTaskIds, getTasksById } from "@/lib/hermit/ledger/tasks";
import type { Action } from "./action";
import { readActions } from "./assemble";

/** A reader holds back Hermit's checkpoints, so a long read lets go of the ledger between batches. */
const TASKS_PER_READ = 200;

/** The calls of a whole home or of one task, oldest first. Null if there is no such task. */
export function readHomeActions(home: Home, taskId?: string): Action[] | null {
  const ids = requireLedger(
    home,
    (ledger) => (taskId === undefined ? getTaskIds(ledger) : getTasksById(ledger, [taskId]).map(({ id }) => id)),
    [],
  );
  if (taskId !== undefined && ids.length === 0) return null;
  const batches: Action[][] = [];
  for (let from = 0; from < ids.length; from += TASKS_PER_READ) {
    const batch = ids.slice(from, from + TASKS_PER_READ);
    batches.push(requireLedger(home, (ledger) => batch.flatMap((id) => readActions(ledger, id)), []));
  }
  return taskId === undefined ? batches.flat().sort((a, b) => a.at - b.at) : batches.flat();
}
