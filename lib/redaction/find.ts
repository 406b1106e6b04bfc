import { columnSecrets } from "./columns";
import { fieldSecrets } from "./fields";
import { patternSecrets } from "./patterns";
import { findSecretsInShellTranscript } from "./printed";
import { mergeOverlappingRanges, type SecretSpan } from "./spans";
import { unescapeLineBreaks } from "./syntax";

/** Finds the definite secrets in a text, in order, each with the name of its field if it has one. */
export function findSecrets(text: string): SecretSpan[] {
  const lines = unescapeLineBreaks(text);
  const spans = [
    fieldSecrets(text, lines),
    patternSecrets(text, lines),
    columnSecrets(lines),
    findSecretsInShellTranscript(lines),
  ];
  return mergeOverlappingRanges(spans.flat().filter(({ start, end }) => end > start));
}
