// A home's own credentials, which are masked wherever they appear: whole, in part, or encoded.
import type { Home } from "@/lib/hermit/homes";
import { readSettingsFiles, type SettingsFile } from "@/lib/hermit/settings";
import { findSecrets } from "./find";
import { escapedSpellings, TextMatcher } from "./known";
import { classifySecretName } from "./names";
import { isUuid, looksRandomlyGenerated } from "./shapes";
import { type Range, textAt } from "./spans";
import { findSuspectedSecretRanges } from "./suspects";
import { isNonSecretValue, isPlainWords } from "./values";
import { isEverydayWord } from "./words";

/** The shortest fragment of a credential that is recognised on its own. */
const MIN_FRAGMENT_LENGTH = 8;

const textsAt = (text: string, ranges: Range[]): string[] => ranges.map((range) => textAt(text, range));

function credentialsInSetting({ name, value }: SettingsFile["settings"][number]): string[] {
  const [named, line] = [classifySecretName(name), `${name}: ${value}`];
  if (named?.sure && !isNonSecretValue(value, named.kind))
    return [value, value.replace(/^(?:bearer|basic|token) /i, "")];
  // Under a name that is not clearly a secret's, a value still counts as a credential if it looks random.
  const guesses = textsAt(line, findSuspectedSecretRanges(line)).filter(
    (guess) => named || looksRandomlyGenerated(guess, isUuid(guess)),
  );
  return [...textsAt(line, findSecrets(line)), ...guesses];
}

/**
 * Lists the credentials in a home's settings. The raw text is searched too, for commented-out keys and invalid files.
 */
export const readCredentials = (home: Home): string[] =>
  readSettingsFiles(home).flatMap(({ text, settings }) => [
    ...textsAt(text, findSecrets(text)),
    ...settings.flatMap(credentialsInSetting),
  ]);

/** The credential as `base64`, `xxd -p` and `rev` print it. Base64 has three forms, depending on its byte offset. */
function listEncodedForms(credential: string): string[] {
  const bytes = Buffer.from(credential);
  const base64 = [0, 1, 2].flatMap((skip) => {
    const rest = bytes.subarray(skip);
    return [rest.toString("base64").replace(/=+$/, ""), rest.toString("base64url")];
  });
  const hex = bytes.toString("hex");
  return [...base64, hex, hex.toUpperCase(), [...credential].reverse().join("")];
}

/** Whether a matched fragment is unlikely to be a coincidence, as a short word, date or number could be. */
const isUnlikelyByChance = (part: string): boolean =>
  part.length >= 3 * MIN_FRAGMENT_LENGTH ||
  (!/^[\d\W]*$/.test(part) && !isPlainWords(part.replace(/^\d{1,4}|\d{1,4}$/, "")));

/** Gives a function that finds the credentials in a text. */
export function createCredentialFinder(credentials: Iterable<string>): (text: string) => Range[] {
  const wholes = new TextMatcher();
  const parts = new Set<string>();
  for (const credential of credentials) {
    if (isEverydayWord(credential)) continue;
    for (const spelling of [...escapedSpellings(credential), ...listEncodedForms(credential)]) {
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
      if (isUnlikelyByChance(text.slice(start, last + MIN_FRAGMENT_LENGTH)))
        found.push({ start, end: last + MIN_FRAGMENT_LENGTH });
      start = last;
    }
    return found;
  };
}
