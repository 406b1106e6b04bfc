import type { View } from "@/components/view";
import type { TracedCall } from "@/lib/actions/spans";
import type { WordedStoredTask } from "@/lib/incidents/format/incident";

/** The task data that a trace needs. Both a live task page and a stored incident can supply it. */
export interface TracedTask {
  exchange: WordedStoredTask["exchange"] & { policyProfile?: string | null };
  calls: TracedCall[];
  background: WordedStoredTask["background"];
}

export interface TaskProps {
  view: View;
  task: TracedTask;
}
