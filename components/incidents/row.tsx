import type { ReactNode } from "react";
import type { View } from "@/components/view";
import type { WordedHermitEvidence } from "@/lib/incidents/format/incident";

/**
 * The view for rendering an incident's evidence. `tools` renders the buttons at the end of the row with that anchor.
 */
export interface IncidentView extends View {
  tools(anchor: string): ReactNode;
}

/**
 * Classes for a button at the end of a row. With a mouse, it is hidden until the row is hovered or it has the focus.
 */
export const ROW_BUTTON_CLASSES =
  "inline-flex h-6 min-w-6 items-center justify-center rounded px-1 font-sans text-xs text-muted hover:text-accent focus:opacity-100 group-hover/row:opacity-100 pointer-fine:opacity-0";

/** Turns a statement's citations into links to rows of the incident. A citation that has no such row gets no link. */
export const linkCitationsToRows = <T extends Pick<WordedHermitEvidence["verdict"], "evidence">>({
  evidence,
  ...statement
}: T) => ({
  ...statement,
  evidence: evidence.map(({ row, ...cited }) => ({ ...cited, href: row ? `#${row}` : "" })),
});

interface AnchoredRowProps {
  view: IncidentView;
  anchor: string;
  /** Removes the vertical padding, for rows that are log lines. */
  dense?: boolean;
  children: ReactNode;
}

export function AnchoredRow({ view, anchor, dense, children }: AnchoredRowProps): ReactNode {
  return (
    <div id={anchor} className="group/row flex items-start target:bg-warn-tint">
      <div className="min-w-0 grow">{children}</div>
      <div className={`flex shrink-0 pr-2 ${dense ? "" : "pt-2 max-sm:flex-col"}`}>{view.tools(anchor)}</div>
    </div>
  );
}
