import { columnSecrets } from "./columns";
import { commandSecrets } from "./commands";
import { labelSecrets } from "./labels";
import { patternSecrets } from "./patterns";
import { type Span, withoutOverlaps } from "./spans";
import { fieldSecrets } from "./structure";
import { withRealLines } from "./syntax";

/** What surely is a secret in a text, in order. */
export function findSecrets(text: string): Span[] {
  const lines = withRealLines(text);
  const spans = [
    fieldSecrets(text, lines),
    patternSecrets(text, lines),
    columnSecrets(lines),
    labelSecrets(text, lines),
    commandSecrets(text),
  ];
  return withoutOverlaps(spans.flat().filter(({ start, end }) => end > start));
}
