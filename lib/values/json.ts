import JSON5 from "json5";

export type Fields = Record<string, unknown>;

/** The value of JSON as Python writes it, `NaN` and `Infinity` included; undefined if it is not JSON. */
export function parseJson(text: string | null): unknown {
  if (text === null) return undefined;
  try {
    return /NaN|Infinity/.test(text) ? JSON5.parse(text.replace(/[\u2028\u2029]/g, escapeCharacter)) : JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** JSON5 accepts raw line separators, but warns about them on the terminal. */
const escapeCharacter = (character: string): string => `\\u${character.charCodeAt(0).toString(16)}`;

// Evidence is written by many versions of another program, so each field is taken only if it has the expected type.

export const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);
export const fields = (value: unknown): Fields => (isFields(value) ? value : {});
export const parseFields = (text: string | null): Fields => fields(parseJson(text));
export const string = (value: unknown): string | null => (typeof value === "string" && value !== "" ? value : null);
export const number = (value: unknown): number | null => (Number.isFinite(value) ? (value as number) : null);
export const list = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const strings = (value: unknown): string[] => list(value).filter((item) => typeof item === "string");
