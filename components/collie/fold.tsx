import type { ReactNode } from "react";

/** A section of a panel that starts collapsed. The browser expands it when a link targets an element inside it. */
export function CollapsibleSection({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <details className="not-first:border-t">
      <summary className="px-4 py-2.5 text-sm font-medium -outline-offset-2 hover:bg-sunken/70">{title}</summary>
      {children}
    </details>
  );
}
