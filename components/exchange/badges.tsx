import type { ReactNode } from "react";
import { Badge } from "@/components/kit/badge";
import type { View } from "@/components/view";
import { OUTCOME_TONES, type Outcome } from "@/lib/diagnosis/outcomes/request";
import { RUN_TONES, type RunOutcome } from "@/lib/diagnosis/outcomes/run";
import type { DeliveryBasis } from "@/lib/hermit/delivery";

/** What came of a request or of a job's run. What is known of its answer's delivery is in the tooltip. */
export function OutcomeBadge({
  view: { t },
  outcome,
  answer,
}: {
  view: View;
  outcome: Outcome;
  answer?: { delivery: { basis: DeliveryBasis } } | null;
}): ReactNode {
  return (
    <Badge tone={OUTCOME_TONES[outcome]} title={answer ? t(`basis.${answer.delivery.basis}`) : undefined}>
      {t(`outcome.${outcome}`)}
    </Badge>
  );
}

/** How a run of serve ended. */
export const RunBadge = ({ view, outcome }: { view: View; outcome: RunOutcome }): ReactNode => (
  <Badge tone={RUN_TONES[outcome]}>{view.t(`run.${outcome}`)}</Badge>
);
