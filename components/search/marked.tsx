import { Fragment, type ReactNode } from "react";

/** An excerpt from `piecesOf`, with its matches marked. */
export function HighlightedExcerpt({ pieces }: { pieces: string[] }): ReactNode {
  return pieces.map((piece, n) =>
    n % 2 === 0 ? (
      <Fragment key={n}>{piece}</Fragment>
    ) : (
      <mark key={n} className="rounded-xs bg-warn/25 font-semibold text-ink">
        {piece}
      </mark>
    ),
  );
}
