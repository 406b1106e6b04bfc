import type { View } from "@/components/view";
import type { TracedCall } from "@/lib/actions/spans";
import type { TranslatedStoredTask } from "@/lib/incidents/format/incident";

/**
 * The data needed to draw a task's list of steps (its "trace"). A task read from the ledger and a task stored in an
 * incident both fit this type.
 */
export interface TaskWithToolCalls {
  exchange: TranslatedStoredTask["exchange"] & { policyProfile?: string | null };
  calls: TracedCall[];
  background: TranslatedStoredTask["background"];
}

export interface TaskProps {
  view: View;
  task: TaskWithToolCalls;
}
