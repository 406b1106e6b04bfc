import type { ReactNode } from "react";

/**
 * Renders an excerpt with its search matches highlighted. `pieces`, from `splitAtMatches`, has matches at odd indexes.
 */
export function HighlightedExcerpt({ pieces }: { pieces: string[] }): ReactNode {
  return pieces.map((piece, n) =>
    n % 2 === 0 ? (
      piece
    ) : (
      <mark key={n} className="rounded-xs bg-warn/25 font-semibold text-ink">
        {piece}
      </mark>
    ),
  );
}
