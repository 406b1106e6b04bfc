// What the console says in an incident. A later release may rename or reword any message, so no key is stored: a phrase
// holds its own template in each language, as a list of the console's words and the values that stand between them.
// Reading one only joins that list, so an imported phrase cannot be more than text, or longer than its file.
import { z } from "zod";

const value = z.object({
  /** A `line` is taken from a log line whose meaning the console does not know. An `error` may also be a name. */
  kind: z.enum(["message", "command", "line", "error"]),
  text: z.string(),
  /** The whole error, line or name that `text` is a part of. No teammate's copy holds it. */
  source: z.string().optional(),
});

export const pieceShape = z.union([z.string(), value]);

export type Value = z.output<typeof value>;
export type Piece = z.output<typeof pieceShape>;
type Language = "en" | "zh-CN";
type Templates = { words: Partial<Record<Language, Piece[]>> };

/** A string is a literal: it reads the same in every language, and has no values. */
export type StoredPhrase = string | Templates;

/** The same structure, with a sentence in place of each phrase. */
export type Worded<T> = T extends Templates ? string : T extends object ? { [K in keyof T]: Worded<T[K]> } : T;

/** What stands for withheld text. These are part of the format, and are translated when an incident is read. */
export const STAND_INS = { leftOut: "[left out]", otherChat: "[learnt in another chat; not kept]" };
export const linesLeftOut = (count: number): string => `[${count} line${count === 1 ? "" : "s"} left out]`;

export const pieceText = (piece: Piece): string => (typeof piece === "string" ? piece : piece.text);

/** A phrase that lacks the language reads in the one that it has. */
export function phraseText(phrase: StoredPhrase, language: Language): string {
  if (typeof phrase === "string") return phrase;
  const pieces = phrase.words[language] ?? Object.values(phrase.words)[0] ?? [];
  // A value that was cut ends in an ellipsis, which needs no full stop after it.
  const isAfterCut = (index: number): boolean => pieceText(pieces[index - 1] ?? "").endsWith("…");
  return pieces.map((piece, index) => pieceText(piece).replace(isAfterCut(index) ? /^[.。]/ : /^/, "")).join("");
}

export const inEachLanguage = (phrase: StoredPhrase): string[] => [
  phraseText(phrase, "en"),
  phraseText(phrase, "zh-CN"),
];

/** Changes the template of each language. */
export const mapTemplates = (phrase: Templates, change: (pieces: Piece[]) => Piece[]): Templates => ({
  words: Object.fromEntries(Object.entries(phrase.words).map(([language, pieces]) => [language, change(pieces)])),
});

export const mapPieces = (
  phrase: StoredPhrase,
  words: (text: string) => string,
  values: (value: Value) => Value,
): StoredPhrase =>
  typeof phrase === "string"
    ? words(phrase)
    : mapTemplates(phrase, (pieces) =>
        pieces.map((piece) => (typeof piece === "string" ? words(piece) : values(piece))),
      );
