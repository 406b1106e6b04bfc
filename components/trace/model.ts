import type { View } from "@/components/view";
import type { TracedCall } from "@/lib/actions/spans";
import type { WordedStoredTask } from "@/lib/incidents/format/incident";

/** The part of a task that a trace shows, which a page and an incident both have. */
export interface TracedTask {
  exchange: WordedStoredTask["exchange"] & { policyProfile?: string | null };
  calls: TracedCall[];
  background: WordedStoredTask["background"];
}

export interface TaskProps {
  view: View;
  task: TracedTask;
}
