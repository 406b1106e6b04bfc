// Builds an incident's sentences in English and Chinese at once. Text quoted from the evidence is stored separately
// from the sentence around it, so that it can be withheld later.
import { asJsonObject, isJsonObject } from "@/lib/base/json";
import type { Quotation } from "@/lib/i18n/phrase";
import { createTranslator, LOCALES, type Translator } from "@/lib/i18n/translator";
import type { PhrasePiece, QuotedValue, StoredPhrase } from "./format/phrase";

/** A quotation is stored with the full error that it came from. That error is truncated to this many characters. */
const MAX_QUOTATION_SOURCE_LENGTH = 2000;
/** Matches a temporary slot in a sentence: the index of a quoted value, between two Unicode noncharacters. */
const QUOTATION_PLACEHOLDER_PATTERN = /\uFDD1(\d+)\uFDD1/;

function toQuotedValue({ quote: text, isMessage, isCommand, source }: Quotation): QuotedValue {
  if (isMessage) return { kind: "message", text };
  return { kind: isCommand ? "command" : "error", text, source: source?.slice(0, MAX_QUOTATION_SOURCE_LENGTH) };
}

/**
 * Calls `build` once in English and once in Chinese, and merges the two results. A string that differs between the
 * languages, or contains a quotation, is replaced by a `StoredPhrase` object. The return type still calls it a string,
 * so use the result only as part of an incident.
 */
export function buildBilingualPhrases<T>(
  zone: string,
  build: (t: Translator, quote: (one: Quotation) => string) => T,
): T {
  const values: QuotedValue[] = [];
  const quote = (one: Quotation): string => one.quote && `\uFDD1${values.push(toQuotedValue(one)) - 1}\uFDD1`;
  const toPieces = (text: string): PhrasePiece[] =>
    text
      .split(QUOTATION_PLACEHOLDER_PATTERN)
      .flatMap((part, index) => (index % 2 === 0 ? part : values[Number(part)]) || []);
  const toPhrase = (english: string, chinese: string): StoredPhrase =>
    english === chinese && !QUOTATION_PLACEHOLDER_PATTERN.test(english)
      ? english
      : { words: { en: toPieces(english), "zh-CN": toPieces(chinese) } };
  function merge(english: unknown, chinese: unknown): unknown {
    if (typeof english === "string") return toPhrase(english, typeof chinese === "string" ? chinese : english);
    if (Array.isArray(english)) return english.map((item, index) => merge(item, (chinese as unknown[])?.[index]));
    if (!isJsonObject(english)) return english;
    return Object.fromEntries(
      Object.entries(english).map(([name, item]) => [name, merge(item, asJsonObject(chinese)[name])]),
    );
  }
  const [english, chinese] = LOCALES.map((locale) => build(createTranslator(locale, zone), quote));
  return merge(english, chinese) as T;
}
