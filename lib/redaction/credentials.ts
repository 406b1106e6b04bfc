// Reads the credentials in a home's settings, such as API keys, and finds them in other text so that they can be
// masked. They are recognised whole, in fragments, or encoded.
import type { Home } from "@/lib/hermit/homes";
import { readSettingsFiles, type SettingsFile } from "@/lib/hermit/settings";
import { findSecrets } from "./find";
import { KnownStringMatcher, listEscapedForms } from "./known";
import { classifySecretName } from "./names";
import { isUuid, looksRandomlyGenerated } from "./shapes";
import { type Range, textAt } from "./spans";
import { findSuspectedSecretRanges } from "./suspects";
import { containsOnlyWords, isNonSecretValue } from "./values";
import { isEverydayWord } from "./words";

/** The shortest fragment of a credential that is recognised on its own. */
const MIN_FRAGMENT_LENGTH = 8;

const substringsAtRanges = (text: string, ranges: Range[]): string[] => ranges.map((range) => textAt(text, range));

function credentialsInSetting({ name, value }: SettingsFile["settings"][number]): string[] {
  const [named, line] = [classifySecretName(name), `${name}: ${value}`];
  if (named?.sure && !isNonSecretValue(value, named.kind))
    return [value, value.replace(/^(?:bearer|basic|token) /i, "")];
  // If the setting's name only hints at a secret, accept any suspected secret in its value. If the name gives no hint,
  // accept only values that look randomly generated.
  const guesses = substringsAtRanges(line, findSuspectedSecretRanges(line)).filter(
    (guess) => named || looksRandomlyGenerated(guess, isUuid(guess)),
  );
  return [...substringsAtRanges(line, findSecrets(line)), ...guesses];
}

/**
 * Lists the credentials in a home's settings. The raw text is searched too, for commented-out keys and invalid files.
 */
export const readCredentials = (home: Home): string[] =>
  readSettingsFiles(home).flatMap(({ text, settings }) => [
    ...substringsAtRanges(text, findSecrets(text)),
    ...settings.flatMap(credentialsInSetting),
  ]);

/**
 * Lists the forms that a credential takes in the output of `base64`, `xxd -p` and `rev`. Inside longer data, its Base64
 * form depends on its byte offset modulo 3, so all three forms are listed.
 */
function listEncodedForms(credential: string): string[] {
  const bytes = Buffer.from(credential);
  const base64 = [0, 1, 2].flatMap((skip) => {
    const rest = bytes.subarray(skip);
    return [rest.toString("base64").replace(/=+$/, ""), rest.toString("base64url")];
  });
  const hex = bytes.toString("hex");
  return [...base64, hex, hex.toUpperCase(), [...credential].reverse().join("")];
}

/**
 * Whether text that equals part of a credential is distinctive enough to mask. A short word, date or number is not,
 * because it could match by coincidence.
 */
const isDistinctiveFragment = (part: string): boolean =>
  part.length >= 3 * MIN_FRAGMENT_LENGTH ||
  (!/^[\d\W]*$/.test(part) && !containsOnlyWords(part.replace(/^\d{1,4}|\d{1,4}$/, "")));

/** Gives a function that finds the credentials in a text. */
export function createCredentialFinder(credentials: Iterable<string>): (text: string) => Range[] {
  const wholes = new KnownStringMatcher();
  const parts = new Set<string>();
  for (const credential of credentials) {
    if (isEverydayWord(credential)) continue;
    for (const spelling of [...listEscapedForms(credential), ...listEncodedForms(credential)]) {
      wholes.add(spelling);
      for (let at = 0; at + MIN_FRAGMENT_LENGTH <= spelling.length; at++)
        parts.add(spelling.slice(at, at + MIN_FRAGMENT_LENGTH));
    }
  }
  return (text) => {
    const found = wholes.find(text);
    for (let start = 0; parts.size > 0 && start + MIN_FRAGMENT_LENGTH <= text.length; start++) {
      let last = start - 1;
      while (parts.has(text.slice(last + 1, last + 1 + MIN_FRAGMENT_LENGTH))) last++;
      if (last < start) continue;
      if (isDistinctiveFragment(text.slice(start, last + MIN_FRAGMENT_LENGTH)))
        found.push({ start, end: last + MIN_FRAGMENT_LENGTH });
      start = last;
    }
    return found;
  };
}
