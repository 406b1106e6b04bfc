import type { ReactNode } from "react";
import type { View } from "@/components/view";

export interface Tab {
  name: string;
  to: string;
  count?: number;
  current: boolean;
}

/** A row of tab-like links that each filter a list, and show how many rows match that filter. */
export function Tabs({ view, label, tabs }: { view: View; label: string; tabs: Tab[] }): ReactNode {
  return (
    <nav aria-label={label} className="flex flex-wrap gap-1">
      {tabs.map(({ name, to, count, current }) => (
        <a
          key={name}
          href={view.href(to)}
          aria-current={current}
          className="button button-quiet h-7 aria-[current=true]:bg-accent-tint aria-[current=true]:text-accent"
        >
          {name}
          {count !== undefined && (
            <span className="font-normal tabular-nums">{count.toLocaleString(view.t.locale)}</span>
          )}
        </a>
      ))}
    </nav>
  );
}
