// Hides personal data: email addresses, user names, and phone, card and identity numbers. These are not secrets, so an
// incident's owner may choose to show them.
import os from "node:os";
import { isTruncatedAt, KnownStringMatcher } from "./known";
import { createPlaceholder } from "./redact";
import { type Range, replaceRanges } from "./spans";
import { unescapeLineBreaks } from "./syntax";

type PersonalDataKind = "email" | "id" | "card" | "phone" | "user";
type PersonalDataRange = Range & { kind: PersonalDataKind };

/** Makes a pattern match only where it is not part of a longer word, id or decimal number. */
const compileWholeWordPattern = (pattern: string): RegExp =>
  new RegExp(String.raw`(?<!\w|\d[.-])(?:${pattern})(?!\w|[.-]\d)`, "g");

function passesLuhn(number: string): boolean {
  const digits = Array.from(number, Number).reverse();
  return (
    digits.reduce((sum, digit, place) => sum + (place % 2 ? digit * 2 - (digit > 4 ? 9 : 0) : digit), 0) % 10 === 0
  );
}

/**
 * The rules for finding personal data. Each has the kind of data, a pattern, and an optional function that confirms a
 * match. If a pattern has a capture group, the text of that group is a prefix that stays visible, such as `/home/`.
 */
const PERSONAL_DATA_RULES: [PersonalDataKind, RegExp, ((found: string) => boolean)?][] = [
  // An email address. Lookalikes such as `git@github.com`, `logo@2x.png` and `hermit@prod.service` are excluded.
  [
    "email",
    /(?<![\w.+-])(?!git@)[\w.+-]{1,64}(?:@|%40)(?:[a-z0-9-]{1,63}\.){1,6}[a-z]{2,20}(?![\w-])/gi,
    (found) => !/\.(?:png|jpe?g|gif|svg|webp|tgz|js|json|service|socket|timer)$/.test(found),
  ],
  // The user name in a home directory's path on macOS, Linux or Windows. Slashes may be JSON-escaped or URL-encoded.
  [
    "user",
    /(\/(?:Users|home)\\{0,4}\/|\\Users\\{1,4}|%2F(?:Users|home)%2F)(?!user-[0-9a-f]{6}\b|(?:Shared|linuxbrew)\/)[\p{L}\p{N}_.@-]+/gu,
  ],
  // China's resident id, which holds a date of birth, and a US social security number.
  [
    "id",
    compileWholeWordPattern(String.raw`[1-9]\d{5}(?:19|20)\d\d(?:0[1-9]|1[0-2])[0-3]\d{4}[\dXx]|\d{3}-\d\d-\d{4}`),
  ],
  ["id", compileWholeWordPattern(String.raw`[1-9]\d{5} (?:19|20)\d\d ?[01]\d[0-3]\d \d{3}[\dXx]`)],
  ["card", compileWholeWordPattern(String.raw`[2-6]\d{3}(?:[ -]\d{4}){3}(?:[ -]\d{3})?|3\d{3}[ -]\d{6}[ -]\d{5}`)],
  ["card", compileWholeWordPattern(String.raw`[3-6]\d{14,18}`), (found) => found.startsWith("62") || passesLuhn(found)],
  // A mobile or a landline in China, a North American or British number, and any number with its country code.
  [
    "phone",
    compileWholeWordPattern(
      String.raw`(?:\+?86[ -]?)?1[3-9]\d[ -]?\d{4}[ -]?\d{4}|(?:0\d{2,3}-|\(0\d{2,3}\) ?)\d{3,4}[ -]?\d{4}`,
    ),
  ],
  ["phone", compileWholeWordPattern(String.raw`07\d{3} \d{3} ?\d{3}|0[12]\d{1,2} \d{3,4} \d{4}`)],
  [
    "phone",
    compileWholeWordPattern(
      String.raw`\(\d{3}\) ?\d{3}[ .-]\d{4}|\d{3}-\d{3}-\d{4}|[2-9]\d\d\.\d{3}\.\d{4}|\+[1-9](?:[ ()-]{0,2}\d){8,14}`,
    ),
  ],
];

/** Converts full-width digits and signs, as a Chinese keyboard types them, to ASCII. No character's offset changes. */
const withHalfWidthDigits = (text: string): string =>
  text.replace(/[０-９＠＋－]/g, (character) => character.normalize("NFKC"));

function findPersonalData(text: string): PersonalDataRange[] {
  if (!/[\d０-９]{4}|[@＠]|%40|Users|home|\+\d/.test(text)) return [];
  const lines = withHalfWidthDigits(unescapeLineBreaks(text));
  return PERSONAL_DATA_RULES.flatMap(([kind, pattern, confirm]) =>
    // User folders are matched in the raw text, since the `\n` in `C:\Users\nina` is not a line break.
    Array.from((kind === "user" ? text : lines).matchAll(pattern)).flatMap(({ 0: match, 1: lead = "", index }) =>
      confirm?.(match) === false ? [] : { kind, start: index + lead.length, end: index + match.length },
    ),
  );
}

/**
 * Returns the alias that replaces a piece of personal data, such as `phone-1a2b3c`. The same key and value always give
 * the same alias.
 */
export const createPersonalDataAlias = (key: Buffer, kind: string, value: string): string =>
  `${kind}-${createPlaceholder(key, value).slice(-7, -1)}`;

/**
 * Returns a function that replaces personal data with aliases such as `phone-1a2b3c`. A value that appears in full in
 * one of `texts` is also recognised where a log line or a quotation truncated it.
 */
export function createPersonalDataHider(key: Buffer, texts: string[]): (text: string) => string {
  const found = new Map([...new Set(texts)].map((text) => [text, findPersonalData(text)]));
  const known = new KnownStringMatcher();
  const kinds = new Map<string, PersonalDataKind>();
  for (const [text, places] of found) {
    for (const { kind, start, end } of places.filter((place) => place.kind !== "user")) {
      known.add(text.slice(start, end));
      kinds.set(text.slice(start, end), kind);
    }
  }
  function findCut(text: string): PersonalDataRange[] {
    const heads = known.find(text).filter(({ end }) => end < text.length && isTruncatedAt(text, end));
    return heads.map((head) => ({
      ...head,
      kind: kinds.get(known.complete(text.slice(head.start, head.end))) ?? "id",
    }));
  }
  return (text) =>
    replaceRanges(text, [...(found.get(text) ?? findPersonalData(text)), ...findCut(text)], ({ kind, start, end }) => {
      const value = text.slice(start, end);
      if (kind === "user") return createPersonalDataAlias(key, kind, value);
      // Normalise the value first, so that a number gets the same alias however it is spaced, punctuated or truncated.
      const whole = withHalfWidthDigits(kinds.has(value) ? value : known.complete(value));
      return createPersonalDataAlias(key, kind, whole.toLowerCase().replace(/[ ()+-]/g, ""));
    });
}

/**
 * Hides the personal data in every string of a JSON value. The operator's own home directory becomes `~` instead of an
 * alias, so that a suggested command still works.
 */
export function hidePersonalData<T>(key: Buffer, value: T): T {
  const json = JSON.stringify(value);
  const texts: string[] = [];
  JSON.parse(json, (_, item) => typeof item === "string" && texts.push(item));
  const hide = createPersonalDataHider(key, texts);
  const shorten = (text: string): string =>
    text.replace(/(?<![^\s=(“`])\/(?:Users|home)\/[\w.@-]+/g, (folder) => (folder === os.homedir() ? "~" : folder));
  return JSON.parse(json, (_, item) => (typeof item === "string" ? hide(shorten(item)) : item));
}
