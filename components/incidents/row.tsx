import type { ReactNode } from "react";
import type { View } from "@/components/view";
import type { WordedHermit } from "@/lib/incidents/format/incident";

/** The reader of an incident's evidence. `tools` is what stands at the end of each row. */
export interface Reader extends View {
  tools(anchor: string): ReactNode;
}

/** Hidden until its row is pointed at, on a device that can point. */
export const TOOL =
  "inline-flex h-6 min-w-6 items-center justify-center rounded px-1 font-sans text-xs text-muted hover:text-accent focus:opacity-100 group-hover/row:opacity-100 pointer-fine:opacity-0";

/** What a statement cites is a link where the incident holds it. */
export const linkedToRows = <T extends Pick<WordedHermit["verdict"], "evidence">>({ evidence, ...statement }: T) => ({
  ...statement,
  evidence: evidence.map(({ row, ...cited }) => ({ ...cited, href: row ? `#${row}` : "" })),
});

interface RowProps {
  view: Reader;
  anchor: string;
  /** A line of a log, with no room above and below. */
  dense?: boolean;
  children: ReactNode;
}

export function Row({ view, anchor, dense, children }: RowProps): ReactNode {
  return (
    <div id={anchor} className="group/row flex items-start target:bg-warn-tint">
      <div className="min-w-0 grow">{children}</div>
      <div className={`flex shrink-0 pr-2 ${dense ? "" : "pt-2 max-sm:flex-col"}`}>{view.tools(anchor)}</div>
    </div>
  );
}
