import { columnSecrets } from "./columns";
import { fieldSecrets } from "./fields";
import { patternSecrets } from "./patterns";
import { transcriptSecrets } from "./printed";
import { type Span, withoutOverlaps } from "./spans";
import { unescapeLineBreaks } from "./syntax";

/** Finds the definite secrets in a text, in order, each with the name of its field if it has one. */
export function findSecrets(text: string): Span[] {
  const lines = unescapeLineBreaks(text);
  const spans = [
    fieldSecrets(text, lines),
    patternSecrets(text, lines),
    columnSecrets(lines),
    transcriptSecrets(lines),
  ];
  return withoutOverlaps(spans.flat().filter(({ start, end }) => end > start));
}
