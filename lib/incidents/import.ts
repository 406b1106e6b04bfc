// Parses and validates an incident file that another console exported. Nothing in the file is trusted.
import { uniq } from "es-toolkit";
import { sha256 } from "@/lib/base/hash";
import { Failure } from "@/lib/i18n/failure";
import { SECRET_NAME_SUFFIXES } from "@/lib/redaction/names";
import { MASK_PLACEHOLDER_PATTERN } from "@/lib/redaction/spans";
import { TITLE_AND_NOTES_LIMITS } from "./edits";
import { type Incident, listTexts, mapPhrases } from "./format/incident";
import { phraseTextsInAllLanguages } from "./format/phrase";
import { MAX_STORED_TEXT_LENGTH } from "./freeze";
import { decodeUtf8File, fromJson } from "./json";
import { findMasksByCaptureTime } from "./store";

/** Masks and aliases can make a text longer than it was captured or typed, at worst by this factor. */
const MAX_TEXT_GROWTH_FROM_MASKING = 10;
const PLACEHOLDER_OR_ALIAS = new RegExp(String.raw`${MASK_PLACEHOLDER_PATTERN}|\b[a-z]{2,6}-[0-9a-f]{6}\b`, "g");

const exceedsLengthLimit = (text: string, limit: number): boolean =>
  text.length > limit * MAX_TEXT_GROWTH_FROM_MASKING || text.replace(PLACEHOLDER_OR_ALIAS, "_").length > limit;

/**
 * Matches a secret's name followed by an unmasked value, as in `password=abc`. An import with too many matches is
 * rejected, because they are slow to redact and a real export has few.
 */
const UNMASKED_SECRET_FIELD_PATTERN = new RegExp(
  String.raw`(?:${SECRET_NAME_SUFFIXES.map(([, name]) => name).join("|")})[\\"' ]{0,8}[=:：＝](?![\\"' ]{0,8}${MASK_PLACEHOLDER_PATTERN})`,
  "gi",
);
const MAX_UNMASKED_SECRET_FIELDS = 50_000;

function hasTooManyUnmaskedFields(texts: string[]): boolean {
  let count = 0;
  return texts.some((text) => {
    count += text.match(UNMASKED_SECRET_FIELD_PATTERN)?.length ?? 0;
    return count > MAX_UNMASKED_SECRET_FIELDS;
  });
}

/**
 * Returns the full text of every phrase in the incident, for the length check. A whole phrase can be too long even if
 * each of its pieces is short.
 */
function listFullPhraseTexts(incident: Incident): string[] {
  const sentences: string[] = [];
  mapPhrases(incident, (phrase) => {
    sentences.push(...phraseTextsInAllLanguages(phrase));
    return phrase;
  });
  return sentences;
}

/**
 * Parses an incident file, and throws if its text exceeds what a real export could hold. The result is not yet
 * redacted.
 */
export function parseImportedIncident(bytes: Uint8Array): Incident {
  const incident = fromJson(decodeUtf8File(bytes));
  if (
    exceedsLengthLimit(incident.title, TITLE_AND_NOTES_LIMITS.title) ||
    [incident.notes, incident.fix].some((text) => exceedsLengthLimit(text, TITLE_AND_NOTES_LIMITS.notes))
  ) {
    throw new Failure("too-large", "incidents.error.words", TITLE_AND_NOTES_LIMITS);
  }
  const texts = uniq(listTexts(incident).map(({ text }) => text));
  if (
    [...texts, ...listFullPhraseTexts(incident)].some(
      (text) => text.length > MAX_STORED_TEXT_LENGTH * MAX_TEXT_GROWTH_FROM_MASKING,
    )
  ) {
    throw new Failure("too-large", "incidents.error.longText", {
      limit: MAX_STORED_TEXT_LENGTH * MAX_TEXT_GROWTH_FROM_MASKING,
    });
  }
  if (hasTooManyUnmaskedFields(texts)) {
    throw new Failure("too-large", "incidents.error.unmasked", { limit: MAX_UNMASKED_SECRET_FIELDS });
  }
  // An export omits the hashes that recognise masked secrets. Restore them if this console holds the original incident.
  const own = new Map(findMasksByCaptureTime(incident.capturedAt).map((mask) => [mask.placeholder, mask]));
  const masked = incident.masked.map(
    ({ placeholder, kind }) => own.get(placeholder) ?? { placeholder, kind, fingerprints: [] },
  );
  return { ...incident, masked, tracking: null, imported: sha256(JSON.stringify(incident)) };
}
