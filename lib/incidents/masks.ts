// An incident stores a fingerprint (keyed hashes) of each masked text, never the text itself. That lets the same text
// be masked in notes and tasks that are added later.

import { Failure } from "@/lib/i18n/failure";
import { createFingerprint, createFingerprintFinder, type FingerprintMatch } from "@/lib/redaction/fingerprints";
import { escapedSpellings, TextMatcher } from "@/lib/redaction/known";
import { createPlaceholder, type Redactor, type Secret } from "@/lib/redaction/redact";
import { mergeOverlappingRanges, replaceRanges, withBlankPlaceholders } from "@/lib/redaction/spans";
import { isSafeToMaskEverywhere } from "@/lib/redaction/values";
import { redactionKey } from "@/lib/store/keys";
import { type Incident, mapPhrases, mapTexts } from "./format/incident";
import { mapTemplates, type PhrasePiece, pieceText } from "./format/phrase";

export const MASK_LENGTH_LIMITS = { shortest: 2, longest: 500 };
/**
 * A secret with fewer characters than this gets no fingerprint, so it is masked only where a label such as `password=`
 * identifies it.
 */
const MIN_FINGERPRINTED_LENGTH = 6;
/** The budget of substrings to hash per text, when searching for secrets whose masks have no fingerprint. */
const SUBSTRING_LIMIT = 200_000;

type Mask = Incident["masked"][number];

function toMask(key: Buffer, placeholder: string, { secret, kind }: Secret): Mask {
  const isKnowable = secret.length >= MIN_FINGERPRINTED_LENGTH && secret.length <= MASK_LENGTH_LIMITS.longest;
  const holdsLater = kind === "custom" || (isKnowable && isSafeToMaskEverywhere(secret, kind));
  return {
    placeholder,
    kind,
    fingerprints: holdsLater ? escapedSpellings(secret).map((text) => createFingerprint(key, text)) : [],
  };
}

/** Adds the secrets that a redactor has masked to the incident's list. */
export function withMasksForFoundSecrets(incident: Incident, { used }: Redactor): Incident {
  const key = redactionKey();
  const listed = new Set(incident.masked.map(({ placeholder }) => placeholder));
  const added = [...used].flatMap(([placeholder, secret]) =>
    listed.has(placeholder) ? [] : toMask(key, placeholder, secret),
  );
  return { ...incident, masked: [...incident.masked, ...added] };
}

/** Removes what must not leave this console: the fingerprints of masked texts, and the tracking and import digests. */
export const withoutFingerprints = (incident: Incident): Incident => ({
  ...incident,
  tracking: null,
  imported: null,
  masked: incident.masked.map(({ placeholder, kind }) => ({ placeholder, kind })),
});

const createMaskFinder = (key: Buffer, masks: Mask[]): ((text: string) => FingerprintMatch[]) =>
  createFingerprintFinder(
    key,
    masks.flatMap(({ placeholder, fingerprints = [] }) => fingerprints.map((print) => ({ ...print, placeholder }))),
  );

/**
 * Finds masked texts by hashing substrings and comparing the placeholders. This is the only way to keep a text out of
 * new notes if its mask was stored without fingerprints.
 */
function findByPlaceholder(key: Buffer, masks: Mask[], text: string): FingerprintMatch[] {
  const kinds = new Map(masks.map(({ placeholder, kind }) => [placeholder, kind]));
  const longest = kinds.size === 0 ? 0 : Math.min(MASK_LENGTH_LIMITS.longest, Math.ceil(SUBSTRING_LIMIT / text.length));
  const blanked = withBlankPlaceholders(text);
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

const withPlaceholders = (text: string, matches: FingerprintMatch[]): string =>
  replaceRanges(text, matches, ({ placeholder }) => placeholder);

/** Gives a function that applies the masks to a new text. */
export function createMaskApplier(masks: Mask[]): (text: string) => string {
  const key = redactionKey();
  const find = createMaskFinder(key, masks);
  const unprinted = masks.filter(({ fingerprints }) => !fingerprints);
  return (text) => withPlaceholders(text, [...find(text), ...findByPlaceholder(key, unprinted, text)]);
}

/** Lowercases the text and blanks its placeholders, without changing any character's offset. */
const lowercaseKeepingOffsets = (text: string): string =>
  withBlankPlaceholders(text).replace(/[^İ]+/g, (part) => part.toLowerCase());

/** Masks matches that may span several pieces of a phrase. The placeholder goes in the first of those pieces. */
function maskAcrossPieces(pieces: PhrasePiece[], matches: FingerprintMatch[]): PhrasePiece[] {
  let from = 0;
  return pieces.map((piece) => {
    const [whole, offset] = [pieceText(piece), from];
    from += whole.length;
    const own = matches
      .filter(({ start, end }) => start < from && end > offset)
      .map(({ start, end, placeholder }) => ({
        ...{ start: Math.max(0, start - offset), end: end - offset },
        placeholder: start < offset ? "" : placeholder,
      }));
    const text = withPlaceholders(whole, own);
    return typeof piece === "string" ? text : { ...piece, text };
  });
}

/**
 * Masks `typed` throughout the incident, ignoring case and spacing and including truncated copies. Counts the matches.
 */
export function previewMask(incident: Incident, typed: string): { masked: Incident; places: number; isKnown: boolean } {
  const [secret, key] = [typed.trim(), redactionKey()];
  if (secret.length < MASK_LENGTH_LIMITS.shortest || secret.length > MASK_LENGTH_LIMITS.longest) {
    throw new Failure("bad-input", "incidents.error.maskLength", MASK_LENGTH_LIMITS);
  }
  const placeholder = createPlaceholder(key, secret.toLowerCase());
  const mask = toMask(key, placeholder, { secret, kind: "custom" });
  const find = createMaskFinder(key, [mask]);
  const heads = new TextMatcher();
  heads.add(lowercaseKeepingOffsets(secret));
  let places = 0;
  const inPhrases = mapPhrases(incident, (phrase) =>
    typeof phrase === "string"
      ? phrase
      : mapTemplates(phrase, (pieces) => {
          const matches = mergeOverlappingRanges(find(pieces.map(pieceText).join("")));
          places += matches.length;
          return maskAcrossPieces(pieces, matches);
        }),
  );
  const masked = mapTexts(inPhrases, (text) => {
    const cut = heads.find(lowercaseKeepingOffsets(text)).map((range) => ({ ...range, placeholder }));
    const matches = mergeOverlappingRanges([...find(text), ...cut]);
    places += matches.length;
    return withPlaceholders(text, matches);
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
