// An incident stores a fingerprint (keyed hashes) of each masked text, never the text itself. That lets the same text
// be masked in notes and tasks that are added later.

import { Failure } from "@/lib/i18n/failure";
import { createFingerprint, createFingerprintFinder, type FingerprintMatch } from "@/lib/redaction/fingerprints";
import { KnownStringMatcher, listEscapedForms } from "@/lib/redaction/known";
import { createPlaceholder, type Redactor, type Secret } from "@/lib/redaction/redact";
import { blankOutMaskPlaceholders, mergeOverlappingRanges, replaceRanges } from "@/lib/redaction/spans";
import { isSafeToMaskEverywhere } from "@/lib/redaction/values";
import { redactionKey } from "@/lib/store/keys";
import { type Incident, mapPhrases, mapTexts } from "./format/incident";
import { mapPhraseInEachLanguage, type PhrasePiece, phrasePieceText } from "./format/phrase";

export const MASK_LENGTH_LIMITS = { shortest: 2, longest: 500 };
/**
 * A secret with fewer characters than this gets no fingerprint, so it is masked only where a label such as `password=`
 * identifies it.
 */
const MIN_FINGERPRINTED_LENGTH = 6;
/**
 * Roughly how many substrings of one text may be hashed in a brute-force search for masked secrets. That search is
 * needed for secrets that were stored with only a placeholder, and no fingerprint to look for.
 */
const MAX_SUBSTRINGS_HASHED_PER_TEXT = 200_000;

type MaskedSecretRecord = Incident["masked"][number];

function createMaskedSecretRecord(key: Buffer, placeholder: string, { secret, kind }: Secret): MaskedSecretRecord {
  const isKnowable = secret.length >= MIN_FINGERPRINTED_LENGTH && secret.length <= MASK_LENGTH_LIMITS.longest;
  const holdsLater = kind === "custom" || (isKnowable && isSafeToMaskEverywhere(secret, kind));
  return {
    placeholder,
    kind,
    fingerprints: holdsLater ? listEscapedForms(secret).map((text) => createFingerprint(key, text)) : [],
  };
}

/** Returns the incident with an entry in `masked` for each new secret that the redactor has replaced. */
export function withMasksForFoundSecrets(incident: Incident, { used }: Redactor): Incident {
  const key = redactionKey();
  const listed = new Set(incident.masked.map(({ placeholder }) => placeholder));
  const added = [...used].flatMap(([placeholder, secret]) =>
    listed.has(placeholder) ? [] : createMaskedSecretRecord(key, placeholder, secret),
  );
  return { ...incident, masked: [...incident.masked, ...added] };
}

/**
 * Removes the hashes that must not leave this console: the fingerprints of masked texts, the hashes that link the
 * incident to a problem (`tracking`), and the hash of the file that it was imported from (`imported`).
 */
export const withoutFingerprints = (incident: Incident): Incident => ({
  ...incident,
  tracking: null,
  imported: null,
  masked: incident.masked.map(({ placeholder, kind }) => ({ placeholder, kind })),
});

const createMaskedSecretFinder = (key: Buffer, masks: MaskedSecretRecord[]): ((text: string) => FingerprintMatch[]) =>
  createFingerprintFinder(
    key,
    masks.flatMap(({ placeholder, fingerprints = [] }) => fingerprints.map((print) => ({ ...print, placeholder }))),
  );

/**
 * Finds masked secrets in `text` by brute force. A placeholder contains a hash of its secret, so this hashes each
 * substring and compares the result with the placeholders in `masks`. For a mask that was stored without fingerprints,
 * there is no other way to keep its secret out of new notes.
 */
function findSecretsByPlaceholderHash(key: Buffer, masks: MaskedSecretRecord[], text: string): FingerprintMatch[] {
  const kinds = new Map(masks.map(({ placeholder, kind }) => [placeholder, kind]));
  const longest =
    kinds.size === 0
      ? 0
      : Math.min(MASK_LENGTH_LIMITS.longest, Math.ceil(MAX_SUBSTRINGS_HASHED_PER_TEXT / text.length));
  const blanked = blankOutMaskPlaceholders(text);
  const matches: FingerprintMatch[] = [];
  function attempt(start: number, end: number): void {
    const part = blanked.slice(start, end);
    for (const placeholder of Array.from(new Set([part, part.toLowerCase()]), (one) => createPlaceholder(key, one))) {
      const kind = kinds.get(placeholder);
      if (kind && (kind === "custom" || isSafeToMaskEverywhere(part, kind))) matches.push({ start, end, placeholder });
    }
  }
  for (let length = MASK_LENGTH_LIMITS.shortest; length <= longest; length++) {
    for (let start = 0; start + length <= text.length; start++) attempt(start, start + length);
  }
  // In a long text the loop above tries only short substrings, so also try each whole word.
  for (const { 0: word, index } of longest > 0 ? blanked.matchAll(/[\w+/=-]+(?:[.@][\w+/=-]+)*/g) : []) {
    attempt(index, index + word.length);
  }
  return matches;
}

const replaceMatchesWithPlaceholders = (text: string, matches: FingerprintMatch[]): string =>
  replaceRanges(text, matches, ({ placeholder }) => placeholder);

/** Returns a function that replaces every already masked secret in a new text with that secret's placeholder. */
export function createMaskApplier(masks: MaskedSecretRecord[]): (text: string) => string {
  const key = redactionKey();
  const find = createMaskedSecretFinder(key, masks);
  const unprinted = masks.filter(({ fingerprints }) => !fingerprints);
  return (text) =>
    replaceMatchesWithPlaceholders(text, [...find(text), ...findSecretsByPlaceholderHash(key, unprinted, text)]);
}

/** Lowercases the text and blanks out any `[masked-…]` placeholders in it, without changing any character's offset. */
const lowercaseKeepingOffsets = (text: string): string =>
  blankOutMaskPlaceholders(text).replace(/[^İ]+/g, (part) => part.toLowerCase());

/**
 * Masks the matches in a sentence that is stored as a list of pieces (literal text and inserted values). If a match
 * spans several pieces, its placeholder goes in the first piece, and its text is removed from the others.
 */
function maskMatchesInPhrasePieces(pieces: PhrasePiece[], matches: FingerprintMatch[]): PhrasePiece[] {
  let from = 0;
  return pieces.map((piece) => {
    const [whole, offset] = [phrasePieceText(piece), from];
    from += whole.length;
    const own = matches
      .filter(({ start, end }) => start < from && end > offset)
      .map(({ start, end, placeholder }) => ({
        ...{ start: Math.max(0, start - offset), end: end - offset },
        placeholder: start < offset ? "" : placeholder,
      }));
    const text = replaceMatchesWithPlaceholders(whole, own);
    return typeof piece === "string" ? text : { ...piece, text };
  });
}

/**
 * Returns a copy of the incident in which the text `typed` is masked everywhere, ignoring case and spacing, and even
 * where it was cut short. `places` counts the matches, and `isKnown` is true if the text was already masked.
 */
export function previewMask(incident: Incident, typed: string): { masked: Incident; places: number; isKnown: boolean } {
  const [secret, key] = [typed.trim(), redactionKey()];
  if (secret.length < MASK_LENGTH_LIMITS.shortest || secret.length > MASK_LENGTH_LIMITS.longest) {
    throw new Failure("bad-input", "incidents.error.maskLength", MASK_LENGTH_LIMITS);
  }
  const placeholder = createPlaceholder(key, secret.toLowerCase());
  const mask = createMaskedSecretRecord(key, placeholder, { secret, kind: "custom" });
  const find = createMaskedSecretFinder(key, [mask]);
  const heads = new KnownStringMatcher();
  heads.add(lowercaseKeepingOffsets(secret));
  let places = 0;
  const inPhrases = mapPhrases(incident, (phrase) =>
    typeof phrase === "string"
      ? phrase
      : mapPhraseInEachLanguage(phrase, (pieces) => {
          const matches = mergeOverlappingRanges(find(pieces.map(phrasePieceText).join("")));
          places += matches.length;
          return maskMatchesInPhrasePieces(pieces, matches);
        }),
  );
  const masked = mapTexts(inPhrases, (text) => {
    const cut = heads.find(lowercaseKeepingOffsets(text)).map((range) => ({ ...range, placeholder }));
    const matches = mergeOverlappingRanges([...find(text), ...cut]);
    places += matches.length;
    return replaceMatchesWithPlaceholders(text, matches);
  });
  const others = masked.masked.filter((earlier) => earlier.placeholder !== placeholder);
  return { masked: { ...masked, masked: [...others, mask] }, places, isKnown: others.length < masked.masked.length };
}

/**
 * Masks `typed` throughout the incident, and throws if the text was never there. Masking is the only edit allowed to
 * captured evidence. Masking the same text again changes nothing.
 */
export function maskText(incident: Incident, typed: string): Incident {
  const { masked, places, isKnown } = previewMask(incident, typed);
  if (places === 0 && !isKnown) throw new Failure("bad-input", "incidents.error.maskAbsent", { text: typed.trim() });
  return masked;
}
