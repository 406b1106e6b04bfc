import type { ReactNode } from "react";
import type { View } from "@/components/view";
import type { TranslatedHermitEvidence } from "@/lib/incidents/format/incident";

/**
 * A `View` for rendering an incident's evidence. Each row of evidence has an HTML id, its `anchor`. `tools(anchor)`
 * returns the buttons to show at the end of that row, such as Pin.
 */
export interface IncidentView extends View {
  tools(anchor: string): ReactNode;
}

/**
 * CSS classes for a button at the end of an evidence row. On devices with a mouse, the button is hidden until the
 * pointer is over the row or the button has the focus.
 */
export const ROW_BUTTON_CLASSES =
  "inline-flex h-6 min-w-6 items-center justify-center rounded px-1 font-sans text-xs text-muted hover:text-accent focus:opacity-100 group-hover/row:opacity-100 pointer-fine:opacity-0";

/**
 * Copies a verdict or finding, and gives each evidence item that it cites an `href` that jumps to the matching row on
 * the incident's page. An item that has no row in the incident gets an empty `href`.
 */
export const linkCitationsToRows = <T extends Pick<TranslatedHermitEvidence["verdict"], "evidence">>({
  evidence,
  ...statement
}: T) => ({
  ...statement,
  evidence: evidence.map(({ row, ...cited }) => ({ ...cited, href: row ? `#${row}` : "" })),
});

interface LinkableEvidenceRowProps {
  view: IncidentView;
  anchor: string;
  /** Removes the vertical padding, for rows that are log lines. */
  dense?: boolean;
  children: ReactNode;
}

export function LinkableEvidenceRow({ view, anchor, dense, children }: LinkableEvidenceRowProps): ReactNode {
  return (
    <div id={anchor} className="group/row flex items-start target:bg-warn-tint">
      <div className="min-w-0 grow">{children}</div>
      <div className={`flex shrink-0 pr-2 ${dense ? "" : "pt-2 max-sm:flex-col"}`}>{view.tools(anchor)}</div>
    </div>
  );
}
