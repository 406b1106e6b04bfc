import { isJsonObject } from "@/lib/base/json";
import { createTranslator, type Locale, type Translator } from "@/lib/i18n/translator";
import type { Incident, TranslatedIncident } from "./format/incident";
import { phraseText, type StoredPhrase, WITHHELD_PLACEHOLDERS } from "./format/phrase";

/** Returns a stored phrase or string in the language of `t`, translating placeholders such as "[left out]" too. */
export function translateStoredPhrase(phrase: StoredPhrase, t: Translator): string {
  const text = phraseText(phrase, t.locale);
  if (!text.includes("]")) return text;
  return text
    .replaceAll(WITHHELD_PLACEHOLDERS.leftOut, t("incidents.leftOut"))
    .replaceAll(WITHHELD_PLACEHOLDERS.otherChat, t("incidents.fromOtherChat"))
    .replace(/^\[(\d{1,9}) lines? left out\]$/, (_, count) => t("incidents.linesLeftOut", { count: Number(count) }));
}

/** Returns the incident with every phrase turned into text in one language. Its time zone does not change. */
export function translateIncident(incident: Incident, locale: Locale): TranslatedIncident {
  const t = createTranslator(locale, incident.zone);
  function word(value: unknown): unknown {
    if (typeof value === "string" || (isJsonObject(value) && "words" in value))
      return translateStoredPhrase(value as StoredPhrase, t);
    if (Array.isArray(value)) return value.map(word);
    return isJsonObject(value)
      ? Object.fromEntries(Object.entries(value).map(([name, one]) => [name, word(one)]))
      : value;
  }
  return {
    ...incident,
    locale,
    fix: translateStoredPhrase(incident.fix, t),
    evidence: word(incident.evidence),
  } as TranslatedIncident;
}
