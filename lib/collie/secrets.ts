// Masks agents' bearer tokens. The console never prints one itself, but an agent's response, a log or a chat message
// may contain one.

import { uniq } from "es-toolkit";
import { groupBy } from "@/lib/base/collections";
import { asString, parseJson } from "@/lib/base/json";
import { MASKED_SECRET_PLACEHOLDER } from "@/lib/hermit/logs/host-secrets";

/** Tokens with fewer characters than this are not masked: they are invalid, and masking would garble ordinary words. */
const MIN_TOKEN_LENGTH = 8;

/**
 * A text that matches at least this many characters at the start of a token is masked, even if the rest of the token is
 * missing. Collie truncates the messages that it records, which can cut a token short.
 */
const MIN_MASKED_TOKEN_PREFIX_LENGTH = 16;

/**
 * Finds the bearer tokens in the text of `sources.json`. It uses a pattern and not a parser, so that it still finds
 * them if the JSON is invalid or the `token` field is misspelt.
 */
export const findBearerTokens = (text: string): string[] =>
  [...text.matchAll(/["'{,\s]to\w?k\w{0,3}['"]?\s{0,9}:\s{0,9}(?:("(?:[^"\\\n]|\\.)*")|['"]?([^\s,'"}]+))/gi)].map(
    ([, quoted, bare]) => bare ?? asString(parseJson(quoted ?? null)) ?? "",
  );

function countMatchingCharacters(text: string, at: number, secret: string): number {
  let length = 0;
  while (length < secret.length && text[at + length] === secret[length]) length++;
  return length;
}

function maskSecretsWithPrefix(text: string, [start, secrets]: [string, string[]]): string {
  let masked = "";
  let from = 0;
  for (let at = text.indexOf(start); at >= 0; at = text.indexOf(start, from)) {
    masked += text.slice(from, at) + MASKED_SECRET_PLACEHOLDER;
    from = at + Math.max(...secrets.map((secret) => countMatchingCharacters(text, at, secret)));
  }
  return masked + text.slice(from);
}

export type TokenMasker = (text: string) => string;

export function createTokenMasker(tokens: string[]): TokenMasker {
  const spellings = tokens
    .map((token) => token.trim().toWellFormed())
    .filter((token) => token.length >= MIN_TOKEN_LENGTH)
    .flatMap((token) => [token, JSON.stringify(token).slice(1, -1), encodeURIComponent(token)])
    .sort((a, b) => b.length - a.length);
  const byStart = [...groupBy(uniq(spellings), (secret) => secret.slice(0, MIN_MASKED_TOKEN_PREFIX_LENGTH))];
  return (text) => byStart.reduce(maskSecretsWithPrefix, text);
}

/**
 * The fields that hold the console's own fault codes and translation keys. They are never masked, because a user's
 * placeholder token, such as `token-short`, can match one of them, and masking would then corrupt it.
 */
const NEVER_MASKED_FIELDS = ["code", "key"];

/** Returns a deep copy of a JSON value, with `mask` applied to the strings in it. */
export const maskNestedStrings = <T>(value: T, mask: TokenMasker): T =>
  JSON.parse(
    JSON.stringify(value, (key, item) =>
      typeof item === "string" && !NEVER_MASKED_FIELDS.includes(key) ? mask(item) : item,
    ),
  );
