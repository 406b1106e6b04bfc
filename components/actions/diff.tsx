import type { ReactNode } from "react";
import type { View } from "@/components/view";
import type { DiffLine, LineDiff } from "@/lib/actions/action";
import { CodeBlock, TruncationMark } from "../kit/code";
import { HighlightedText } from "../search/found";

const LINE_STYLES: Record<DiffLine["kind"], [sign: string, className: string]> = {
  added: ["+ ", "block bg-good-tint text-good"],
  removed: ["- ", "block bg-bad-tint text-bad"],
  same: ["  ", "block"],
  gap: ["", "block text-muted"],
};

export function DiffView({ view, diff }: { view: View; diff: LineDiff }): ReactNode {
  return (
    <CodeBlock>
      {diff.lines.map(({ kind, text }, index) => (
        <span key={index} className={LINE_STYLES[kind][1]}>
          <HighlightedText terms={view.found} text={`${LINE_STYLES[kind][0]}${text}\n`} />
        </span>
      ))}
      {diff.lines.length === 0 && <span className="font-sans text-muted">{view.t("actions.diff.none")}</span>}
      {diff.cut && <TruncationMark view={view} />}
    </CodeBlock>
  );
}
