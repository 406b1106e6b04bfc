import type { ComponentProps, ReactNode } from "react";
import { Badge } from "@/components/kit/badge";
import type { View } from "@/components/view";
import { OUTCOME_TONES, type Outcome } from "@/lib/diagnosis/outcomes/request";
import { RUN_OUTCOME_TONES, type RunOutcome } from "@/lib/diagnosis/outcomes/run";
import type { DeliveryStateReason } from "@/lib/hermit/delivery";

/** A badge for the outcome of a request or a scheduled job's run. Its tooltip says whether the answer was delivered. */
export function OutcomeBadge({
  view: { t },
  outcome,
  answer,
  quiet,
}: {
  view: View;
  outcome: Outcome;
  answer?: { delivery: { basis: DeliveryStateReason } } | null;
  quiet?: boolean;
}): ReactNode {
  const Look = quiet ? BadgeIfProblemElseText : Badge;
  return (
    <Look tone={OUTCOME_TONES[outcome]} title={answer ? t(`basis.${answer.delivery.basis}`) : undefined}>
      {t(`outcome.${outcome}`)}
    </Look>
  );
}

/** A badge for lists. A good or neutral state is shown as plain text, so that problems stand out. */
export function BadgeIfProblemElseText(props: ComponentProps<typeof Badge>): ReactNode {
  const { tone = "neutral", title, children } = props;
  if (tone !== "good" && tone !== "neutral") return <Badge {...props} />;
  return (
    <span title={title} className="text-xs text-muted">
      {children}
    </span>
  );
}

/** A badge that says how a run of `hermit serve` ended. */
export const RunOutcomeBadge = ({ view, outcome }: { view: View; outcome: RunOutcome }): ReactNode => (
  <Badge tone={RUN_OUTCOME_TONES[outcome]}>{view.t(`run.${outcome}`)}</Badge>
);
