import type { ReactNode } from "react";
import { plain } from "@/lib/base/text";

/**
 * Renders an excerpt with its search matches highlighted. `pieces`, from `splitAtMatches`, has matches at odd indexes.
 */
export function HighlightedExcerpt({ pieces }: { pieces: string[] }): ReactNode {
  // The JSX runtime escapes control characters only in an element's text, so a bare string is escaped here.
  return pieces.map((piece, n) =>
    n % 2 === 0 ? (
      plain(piece)
    ) : (
      <mark key={n} className="rounded-xs bg-warn/25 font-semibold text-ink">
        {piece}
      </mark>
    ),
  );
}
