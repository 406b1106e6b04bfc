import type { ReactNode } from "react";
import type { View } from "@/components/view";
import type { Diff, DiffLine } from "@/lib/actions/action";
import { Code, Cut } from "../kit/code";
import { Found } from "../search/found";

const LOOKS: Record<DiffLine["kind"], [sign: string, className: string]> = {
  added: ["+ ", "block bg-good-tint text-good"],
  removed: ["- ", "block bg-bad-tint text-bad"],
  same: ["  ", "block"],
  gap: ["", "block text-muted"],
};

export function DiffView({ view, diff }: { view: View; diff: Diff }): ReactNode {
  return (
    <Code>
      {diff.lines.map(({ kind, text }, index) => (
        <span key={index} className={LOOKS[kind][1]}>
          <Found terms={view.found} text={`${LOOKS[kind][0]}${text}\n`} />
        </span>
      ))}
      {diff.lines.length === 0 && <span className="font-sans text-muted">{view.t("actions.diff.none")}</span>}
      {diff.cut && <Cut view={view} />}
    </Code>
  );
}
