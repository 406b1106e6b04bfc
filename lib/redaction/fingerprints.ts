// Lets the console find a sensitive string in later texts without storing the string. It stores a fingerprint instead:
// the string's length, a fast keyed hash to find possible matches, and a strong keyed hash to confirm them.
import { createHmac } from "node:crypto";
import { blankOutMaskPlaceholders, type Range } from "./spans";

interface Fingerprint {
  length: number;
  quick: number;
  strong: string;
}

export type FingerprintMatch = Range & { placeholder: string };

/**
 * The modulus of the rolling hash that finds possible matches. This prime is small enough that multiplying two hashes
 * gives an exact integer, and that a stored hash reveals little about its text.
 */
const ROLLING_HASH_MODULUS = 1_048_573;

/**
 * Normalises letter case, width, accent encoding and spacing. `places` maps each offset in the result, and its end,
 * back to an offset in the original.
 */
function normaliseWithOffsets(original: string): { text: string; places: number[] } {
  const parts: string[] = [];
  const places: number[] = [];
  let at = 0;
  for (const character of blankOutMaskPlaceholders(original)) {
    const plain = character <= "~" ? character : character.normalize("NFKD").replace(/\p{Cf}/u, "");
    const folded = /\s/.test(character) ? (parts.at(-1) === " " ? "" : " ") : plain.toUpperCase().toLowerCase();
    if (folded) parts.push(folded);
    for (let unit = 0; unit < folded.length; unit++) places.push(at);
    at += character.length;
  }
  places.push(at);
  return { text: parts.join(""), places };
}

const strongHash = (key: Buffer, text: string): string =>
  createHmac("sha256", key).update(`fingerprint ${text}`).digest("base64").slice(0, 12);

const deriveRollingHashBase = (key: Buffer): number => 256 + (key.readUInt32BE() % (ROLLING_HASH_MODULUS - 256));

/**
 * Computes the rolling hash of every prefix of a text. The hash of any substring can then be derived in constant time,
 * from the prefixes that end at its start and at its end.
 */
function prefixHashes(text: string, base: number): Int32Array {
  const heads = new Int32Array(text.length + 1);
  for (let at = 0; at < text.length; at++)
    heads[at + 1] = ((heads[at] ?? 0) * base + text.charCodeAt(at)) % ROLLING_HASH_MODULUS;
  return heads;
}

export function createFingerprint(key: Buffer, original: string): Fingerprint {
  const { text } = normaliseWithOffsets(original);
  const quick = prefixHashes(text, deriveRollingHashBase(key)).at(-1) ?? 0;
  return { length: text.length, quick, strong: strongHash(key, text) };
}

/**
 * Returns a function that searches a text for the strings from which `fingerprints` were made, even inside longer
 * words. It scans the text once for each distinct string length.
 */
export function createFingerprintFinder(
  key: Buffer,
  fingerprints: (Fingerprint & Pick<FingerprintMatch, "placeholder">)[],
): (text: string) => FingerprintMatch[] {
  const base = deriveRollingHashBase(key);
  const placeholders = new Map(fingerprints.map(({ strong, placeholder }) => [strong, placeholder]));
  const byLength = new Map<number, { power: number; quick: Set<number> }>();
  for (const { length, quick } of fingerprints.filter((fingerprint) => fingerprint.length > 0)) {
    const power =
      byLength.get(length)?.power ?? Array.from({ length }).reduce<number>((p) => (p * base) % ROLLING_HASH_MODULUS, 1);
    byLength.set(length, { power, quick: (byLength.get(length)?.quick ?? new Set<number>()).add(quick) });
  }
  return (original) => {
    if (byLength.size === 0) return [];
    const { text, places } = normaliseWithOffsets(original);
    const heads = prefixHashes(text, base);
    const matches: FingerprintMatch[] = [];
    for (const [length, { power, quick }] of byLength) {
      for (let at = 0; at + length <= text.length; at++) {
        const hash =
          ((heads[at + length] ?? 0) + (ROLLING_HASH_MODULUS - (heads[at] ?? 0)) * power) % ROLLING_HASH_MODULUS;
        const placeholder = quick.has(hash) && placeholders.get(strongHash(key, text.slice(at, at + length)));
        if (!placeholder) continue;
        // Normalising may have expanded one character into several, so extend the match to the end of that character.
        let next = at + length;
        while (places[next] === places[at + length - 1]) next++;
        matches.push({ start: places[at] ?? 0, end: places[next] ?? original.length, placeholder });
        at += length - 1;
      }
    }
    return matches;
  };
}
