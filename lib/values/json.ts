export type Fields = Record<string, unknown>;

/** Strings are matched only to be stepped over. */
const STRING_OR_WORD = /"[^"\\]*(?:\\.[^"\\]*)*"?|\b(?:NaN|Infinity)\b/gs;
const STAND_INS: Record<string, string> = { NaN: "null", Infinity: "1e999" };

/** The value of JSON as Python writes it, with `Infinity`, and with null for `NaN`. Undefined if it is not JSON. */
export function parseJson(text: string | null): unknown {
  if (text === null) return undefined;
  try {
    const plain = /NaN|Infinity/.test(text) ? text.replace(STRING_OR_WORD, (match) => STAND_INS[match] ?? match) : text;
    return JSON.parse(plain);
  } catch {
    return undefined;
  }
}

// Evidence is written by many versions of another program, so each field is taken only if it has the expected type.

export const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);
export const fields = (value: unknown): Fields => (isFields(value) ? value : {});
export const parseFields = (text: string | null): Fields => fields(parseJson(text));
export const string = (value: unknown): string | null => (typeof value === "string" && value !== "" ? value : null);
export const number = (value: unknown): number | null => (Number.isFinite(value) ? (value as number) : null);
export const list = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const strings = (value: unknown): string[] => list(value).filter((item) => typeof item === "string");
