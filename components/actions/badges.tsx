import type { ReactNode } from "react";
import type { View } from "@/components/view";
import type { Action } from "@/lib/actions/action";
import type { Effect } from "@/lib/actions/effects";
import { actionFlagLabels, resultLabel } from "@/lib/actions/labels";
import { Badge, type Tone } from "../kit/badge";

const EFFECT_TONES: Record<Effect, Tone> = {
  reads: "neutral",
  writes: "neutral",
  network: "neutral",
  deletes: "warn",
  unknown: "neutral",
};

interface Props {
  view: View;
  action: Action;
}

/** A badge for each effect of a tool call, such as writing or deleting. They are grey if the call never ran. */
export function EffectBadges({ view, action }: { view: View; action: Pick<Action, "effects" | "outcome"> }): ReactNode {
  return action.effects.map((effect) => (
    <Badge key={effect} tone={action.outcome === "not-run" ? "neutral" : EFFECT_TONES[effect]}>
      {view.t(`actions.effect.${effect}`)}
    </Badge>
  ));
}

export function ResultBadge({ view, action }: Props): ReactNode {
  const { text, tone } = resultLabel(action, view.t);
  return <Badge tone={tone}>{text}</Badge>;
}

export function ActionBadges({ view, action }: Props): ReactNode {
  return (
    <span className="flex flex-wrap items-center gap-1">
      <EffectBadges view={view} action={action} />
      {actionFlagLabels(action, view.t).map(({ text, tone }) => (
        <Badge key={text} tone={tone}>
          {text}
        </Badge>
      ))}
      <ResultBadge view={view} action={action} />
    </span>
  );
}
