import type { View } from "@/components/view";
import type { TracedCall } from "@/lib/actions/spans";
import type { WordedStoredTask } from "@/lib/incidents/format/incident";

/**
 * The data needed to draw a task's list of steps (its "trace"). A task read from the ledger and a task stored in an
 * incident both fit this type.
 */
export interface TracedTask {
  exchange: WordedStoredTask["exchange"] & { policyProfile?: string | null };
  calls: TracedCall[];
  background: WordedStoredTask["background"];
}

export interface TaskProps {
  view: View;
  task: TracedTask;
}
