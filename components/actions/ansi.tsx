import Anser, { type AnserJsonEntry } from "anser";
import type { CSSProperties, ReactNode } from "react";
import type { SearchTerms } from "@/lib/search-index/matching";
import { HighlightedText } from "../search/found";

/** The most coloured spans to render for one output. The text after them is shown without colour. */
const MAX_STYLED_SPANS = 2000;

/** Turns an ANSI colour into a CSS colour of the same hue, with a lightness that is readable in both themes. */
const toLegibleColour = (rgb: string): string =>
  `light-dark(oklch(from rgb(${rgb}) min(l, 0.45) c h), oklch(from rgb(${rgb}) max(l, 0.78) c h))`;

function ansiToCss({ fg, bg, decorations }: AnserJsonEntry): CSSProperties {
  return {
    color: fg ? toLegibleColour(fg) : undefined,
    background: bg ? `rgb(${bg}, 0.18)` : undefined,
    fontWeight: decorations.includes("bold") ? 700 : undefined,
    fontStyle: decorations.includes("italic") ? "italic" : undefined,
    textDecoration: decorations.includes("underline") ? "underline" : undefined,
  };
}

/**
 * Renders terminal output with its ANSI colours. A carriage return starts a new line, so no text is overwritten. Do not
 * rename the `output` prop to `text`: `components/jsx/` escapes control characters in every prop named `text`, which
 * would destroy the colour codes.
 */
export function AnsiText({ output, found }: { output: string; found?: SearchTerms }): ReactNode {
  const pieces = Anser.ansiToJson(output.replace(/\r+\n?/g, "\n"), { remove_empty: true });
  const rest = pieces.slice(MAX_STYLED_SPANS).map(({ content }) => content);
  return (
    <>
      {pieces.slice(0, MAX_STYLED_SPANS).map((piece, index) => (
        <span key={index} style={ansiToCss(piece)}>
          <HighlightedText terms={found} text={piece.content} />
        </span>
      ))}
      <HighlightedText terms={found} text={rest.join("")} />
    </>
  );
}
