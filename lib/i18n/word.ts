import type { Phrase, PhraseValue, Quotation, Sentences } from "./phrase";
import type { MessageParams, Translator } from "./translator";

/** What translating a phrase needs: the language, the current time, and how to show chats and quotations. */
export interface PhraseTranslationContext {
  t: Translator;
  now: number;
  /** The name to show for a conversation. By default, its id. */
  chatName?(id: string): string;
  /** The text to show for a quotation. By default, the quotation itself. */
  quote?(quotation: Quotation): string;
}

/**
 * Matches the placeholder that stands for a time in a translated text: an index between two U+FDD0 characters. Times
 * are filled in last, because whether a time shows its day depends on the previous time in the text.
 */
const TIME_PLACEHOLDER = /\uFDD0(\d+)\uFDD0/g;

/**
 * Matches a space to remove from Chinese text. "Slack" and "Telegram" are inserted with a space on each side, which is
 * wrong next to punctuation or at either end of the text.
 */
const EXTRA_SPACE_IN_CHINESE = /(?<=^|[，。：；]) (?=Slack |Telegram )|(?<= Slack| Telegram) (?=$|[，。：；])/g;

type TimePhraseValue = Extract<PhraseValue, { time: number }>;

function formatPhraseValue(
  value: PhraseValue,
  reader: PhraseTranslationContext,
  times: TimePhraseValue[],
): MessageParams[string] {
  const { t } = reader;
  if (value === null || typeof value !== "object") return value;
  if ("key" in value) return formatWithTimePlaceholders(value, reader, times);
  if ("quote" in value) return reader.quote?.(value) ?? value.quote;
  if ("time" in value) return `\uFDD0${times.push(value) - 1}\uFDD0`;
  if ("duration" in value) return t.duration(value.duration);
  if ("bytes" in value) return t.bytes(value.bytes);
  return value.chats.map((id) => reader.chatName?.(id) ?? id).join(", ");
}

/** Capitalises a phrase that starts a sentence, unless it begins with a file name. */
const capitaliseSentence = (sentence: string): string =>
  sentence.replace(/^[a-z](?![\w-]*[./_])/, (first) => first.toUpperCase());

function formatWithTimePlaceholders(
  said: Phrase | Sentences,
  reader: PhraseTranslationContext,
  times: TimePhraseValue[],
): string {
  if (Array.isArray(said))
    return reader.t.sentences(
      ...said.map((part) => part && capitaliseSentence(formatWithTimePlaceholders(part, reader, times))),
    );
  const values = Object.entries(said.values).map(([name, value]) => [name, formatPhraseValue(value, reader, times)]);
  // A quotation that was cut ends in an ellipsis, which needs no full stop after it.
  return reader.t(said.key, { zone: reader.t.zone, ...Object.fromEntries(values) }).replace(/…[.。]$/, "…");
}

/**
 * Translates texts that the user will read one after another. A time includes its day only if the day differs from that
 * of the previous time. The first time is compared with today.
 */
export function translatePhrasesInOrder(texts: (Phrase | Sentences)[], reader: PhraseTranslationContext): string[] {
  const { t, now } = reader;
  const times: TimePhraseValue[] = [];
  let previous = now;
  function wordTime(mark: string, index: string): string {
    const value = times[Number(index)];
    if (!value) return mark;
    const { time: at, dated } = value;
    const namesDay = dated || t.date(at) !== t.date(previous);
    previous = at;
    return namesDay ? t("unit.timeOnDay", { time: t.time(at), day: t.day(at, now) }) : t.time(at);
  }
  return texts.map((said) =>
    formatWithTimePlaceholders(said, reader, times)
      .replace(TIME_PLACEHOLDER, wordTime)
      .replace(EXTRA_SPACE_IN_CHINESE, ""),
  );
}

export const translatePhrase = (said: Phrase | Sentences, reader: PhraseTranslationContext): string =>
  translatePhrasesInOrder([said], reader).join("");

/**
 * Matches the command in a Python subprocess error, as in `Command '…' timed out after`. If the error was truncated
 * inside the command, it matches to the end of the text.
 */
const COMMAND_IN_PYTHON_ERROR_PATTERN =
  /(?<=\bCommand \\?')(?:.*(?=' (?:timed out after|returned non-zero|died with) )|.*)/s;

/**
 * Creates a `PhraseTranslationContext.quote` function that replaces chat messages and commands with `standIn`. It also replaces a
 * command that appears inside an error message.
 */
export const createQuotationMasker =
  (standIn: string) =>
  ({ quote, isMessage, isCommand, source = "" }: Quotation): string => {
    const mayBePartOfCommand =
      COMMAND_IN_PYTHON_ERROR_PATTERN.test(source) && !COMMAND_IN_PYTHON_ERROR_PATTERN.test(quote);
    return isMessage || isCommand || mayBePartOfCommand
      ? standIn
      : quote.replace(COMMAND_IN_PYTHON_ERROR_PATTERN, standIn);
  };
