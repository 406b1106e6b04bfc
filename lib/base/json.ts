import { MAX_JSON_DEPTH } from "./python-json";

export type JsonObject = Record<string, unknown>;

/**
 * Matches a JSON string, `NaN` or `Infinity`. Matching whole strings keeps a `NaN` inside a string from being replaced.
 */
const STRING_NAN_OR_INFINITY_PATTERN = /"[^"\\]*(?:\\.[^"\\]*)*"?|\b(?:NaN|Infinity)\b/gs;
const NON_FINITE_REPLACEMENTS: Record<string, string> = { NaN: "null", Infinity: "1e999" };

const TOO_DEEP_PLACEHOLDER = "[nested too deeply]";

const mayExceedMaxDepth = (text: string): boolean =>
  text.length > 2 * MAX_JSON_DEPTH &&
  text.split("[", MAX_JSON_DEPTH).length + text.split("{", MAX_JSON_DEPTH).length > MAX_JSON_DEPTH;

/**
 * Replaces values nested deeper than `MAX_JSON_DEPTH`, which would overflow the stack of code that compares or prints them.
 */
function pruneDeepValues(value: unknown, depth: number): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (depth > MAX_JSON_DEPTH) return TOO_DEEP_PLACEHOLDER;
  if (Array.isArray(value)) return value.map((item) => pruneDeepValues(item, depth + 1));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, pruneDeepValues(item, depth + 1)]));
}

/**
 * Parses JSON written by Python, which may contain `Infinity` and `NaN` (read as null). Returns undefined if invalid.
 */
export function parseJson(text: string | null): unknown {
  if (text === null) return undefined;
  try {
    const plain = /NaN|Infinity/.test(text)
      ? text.replace(STRING_NAN_OR_INFINITY_PATTERN, (match) => NON_FINITE_REPLACEMENTS[match] ?? match)
      : text;
    const value = JSON.parse(plain);
    return mayExceedMaxDepth(text) ? pruneDeepValues(value, 1) : value;
  } catch {
    return undefined;
  }
}

// The helpers below check a JSON value's type, and return null or an empty value if the type is wrong. The console
// reads JSON from many versions of Hermit and Collie, so it cannot assume that a field has the expected type.

export const isJsonObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);
export const asJsonObject = (value: unknown): JsonObject => (isJsonObject(value) ? value : {});
export const parseJsonObject = (text: string | null): JsonObject => asJsonObject(parseJson(text));
export const asString = (value: unknown): string | null => (typeof value === "string" && value !== "" ? value : null);
export const asNumber = (value: unknown): number | null => (Number.isFinite(value) ? (value as number) : null);
/** Converts a time stored in epoch seconds to milliseconds. Null if the value is not a plausible time. */
export const epochSecondsToMillis = (value: unknown): number | null =>
  typeof value === "number" && Math.abs(value) < 1e12 ? value * 1000 : null;
export const asArray = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const asStrings = (value: unknown): string[] => asArray(value).filter((item) => typeof item === "string");
