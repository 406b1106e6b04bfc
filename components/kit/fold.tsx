import type { ReactNode } from "react";

/** A collapsible section with a one-line title. It needs no JavaScript. */
export function Collapsible({
  title,
  className = "",
  open,
  children,
}: {
  title: string;
  className?: string;
  open?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <details open={open} className={`[&[open]>summary>i]:rotate-90 ${className}`}>
      <summary className="flex w-fit list-none items-center gap-1 py-1 text-sm text-muted hover:text-ink">
        <i aria-hidden className="icon-[ChevronRight] size-3.5" />
        {title}
      </summary>
      <div className="pt-1">{children}</div>
    </details>
  );
}
