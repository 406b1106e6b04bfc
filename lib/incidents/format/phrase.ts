// Defines how an incident stores a sentence that the console wrote: for each language, a list of fixed words and quoted
// values. No message key is stored, since a later release may rename the key. Displaying such a phrase only joins the
// list, so an imported phrase can never be more than plain text.
import * as z from "zod";

const quotedValueShape = z.object({
  /**
   * The type of the quoted text. `line` is text from an unrecognised log line. `error` covers both errors and names.
   */
  kind: z.enum(["message", "command", "line", "error"]),
  text: z.string(),
  /** The whole error, line or name that `text` was taken from. It is removed from shared copies. */
  source: z.string().optional(),
});

export const phrasePieceShape = z.union([z.string(), quotedValueShape]);

export type QuotedValue = z.output<typeof quotedValueShape>;
export type PhrasePiece = z.output<typeof phrasePieceShape>;
type Language = "en" | "zh-CN";
type TemplatesByLanguage = { words: Partial<Record<Language, PhrasePiece[]>> };

/** A sentence as an incident stores it. A plain string is the same in every language, and quotes nothing. */
export type StoredPhrase = string | TemplatesByLanguage;

/** The type `T` after translation: each stored phrase in it becomes a string. */
export type WithTranslatedPhrases<T> = T extends TemplatesByLanguage
  ? string
  : T extends object
    ? { [K in keyof T]: WithTranslatedPhrases<T[K]> }
    : T;

/** Placeholders for withheld text. They are stored in English, and translated when an incident is displayed. */
export const WITHHELD_PLACEHOLDERS = { leftOut: "[left out]", otherChat: "[learnt in another chat; not kept]" };
export const omittedLinesPlaceholder = (count: number): string => `[${count} line${count === 1 ? "" : "s"} left out]`;

export const phrasePieceText = (piece: PhrasePiece): string => (typeof piece === "string" ? piece : piece.text);

/** Joins a phrase's pieces into text. If the phrase was not stored in `language`, its first stored language is used. */
export function phraseText(phrase: StoredPhrase, language: Language): string {
  if (typeof phrase === "string") return phrase;
  const pieces = phrase.words[language] ?? Object.values(phrase.words)[0] ?? [];
  // Drop the full stop that follows a truncated value, since that value already ends in an ellipsis.
  const isAfterCut = (index: number): boolean => phrasePieceText(pieces[index - 1] ?? "").endsWith("…");
  return pieces.map((piece, index) => phrasePieceText(piece).replace(isAfterCut(index) ? /^[.。]/ : /^/, "")).join("");
}

export const phraseTextsInAllLanguages = (phrase: StoredPhrase): string[] => [
  phraseText(phrase, "en"),
  phraseText(phrase, "zh-CN"),
];

/** Returns a copy of a phrase with `change` applied to the list of pieces for each language. */
export const mapPhraseInEachLanguage = (
  phrase: TemplatesByLanguage,
  change: (pieces: PhrasePiece[]) => PhrasePiece[],
): TemplatesByLanguage => ({
  words: Object.fromEntries(Object.entries(phrase.words).map(([language, pieces]) => [language, change(pieces)])),
});

export const mapPhraseTextAndQuotations = (
  phrase: StoredPhrase,
  words: (text: string) => string,
  values: (value: QuotedValue) => QuotedValue,
): StoredPhrase =>
  typeof phrase === "string"
    ? words(phrase)
    : mapPhraseInEachLanguage(phrase, (pieces) =>
        pieces.map((piece) => (typeof piece === "string" ? words(piece) : values(piece))),
      );
