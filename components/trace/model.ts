import type { View } from "@/components/view";
import type { TracedCall } from "@/lib/actions/spans";
import type { FrozenTask } from "@/lib/incidents/format/incident";

/** The part of a task that a trace shows, which a page and an incident both have. */
export interface TracedTask {
  exchange: FrozenTask["exchange"] & { policyProfile?: string | null };
  calls: TracedCall[];
  background: FrozenTask["background"];
}

export interface TaskProps {
  view: View;
  task: TracedTask;
}
