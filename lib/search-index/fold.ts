import { stripVTControlCharacters } from "node:util";

/**
 * Prepares text for search and display. It removes terminal colour codes, and replaces NUL characters with spaces,
 * because SQLite's text functions stop at a NUL.
 */
export const toSearchableText = (text: string): string =>
  stripVTControlCharacters(text).replaceAll("\0", " ").toWellFormed();

const foldedCharacterCache = new Map([["İ", "i"]]);

function normalizeCharacterForSearch(character: string): string {
  const known = foldedCharacterCache.get(character);
  if (known) return known;
  const narrow = character.normalize("NFKC");
  const forms = [narrow.toUpperCase().toLowerCase(), narrow.toLowerCase(), character.toLowerCase()];
  const folded = forms.find((form) => form.length === character.length && [...form].length === 1) ?? character;
  foldedCharacterCache.set(character, folded);
  return folded;
}

/** Normalises case and full-width characters for search. Offsets are preserved, so matches map back to the original. */
export const foldForSearch = (text: string): string =>
  text.replace(/\p{Changes_When_NFKC_Casefolded}/gu, normalizeCharacterForSearch);
