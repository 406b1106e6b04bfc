import { findSecretsInTableColumns } from "./columns";
import { findSecretsInNamedFields } from "./fields";
import { findSecretsByPattern } from "./patterns";
import { findSecretsInShellTranscript } from "./printed";
import { mergeOverlappingRanges, type SecretSpan } from "./spans";
import { unescapeLineBreaks } from "./syntax";

/**
 * Finds the secrets in a text that a label, a known format or their position identifies, in order of appearance. A
 * secret that is a field's value comes with the field's name.
 */
export function findSecrets(text: string): SecretSpan[] {
  const lines = unescapeLineBreaks(text);
  const spans = [
    findSecretsInNamedFields(text, lines),
    findSecretsByPattern(text, lines),
    findSecretsInTableColumns(lines),
    findSecretsInShellTranscript(lines),
  ];
  return mergeOverlappingRanges(spans.flat().filter(({ start, end }) => end > start));
}
