import type { ReactNode } from "react";

/** A button that opens a drop-down panel. `GlobalEventListeners` closes it on Escape or a click elsewhere. */
export function Menu({
  label,
  side = "left",
  open,
  children,
}: {
  label: ReactNode;
  side?: "left" | "right";
  open?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <details data-menu open={open} className="min-w-0 sm:relative">
      <summary className="button button-quiet max-w-full list-none text-ink">
        {label}
        <i
          aria-hidden
          className={`icon-[ChevronDown] size-3.5 shrink-0 text-muted ${side === "right" ? "max-sm:hidden" : ""}`}
        />
      </summary>
      <div
        className={`absolute z-40 mt-1 rounded-lg border bg-surface p-1.5 shadow-lg max-sm:inset-x-2 sm:w-max sm:max-w-lg sm:min-w-64 ${side === "left" ? "sm:left-0" : "sm:right-0"}`}
      >
        {children}
      </div>
    </details>
  );
}
