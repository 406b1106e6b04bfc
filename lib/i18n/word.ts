import type { Phrase, Quotation, Sentences, Value } from "./phrase";
import type { Params, Translator } from "./translator";

/** What wording a phrase needs: the language, the present time, and how to show chats and quotations. */
export interface Reader {
  t: Translator;
  now: number;
  /** What stands for a conversation's id. By default, the id. */
  chatName?(id: string): string;
  /** What stands for a quotation. By default, its text. */
  quote?(quotation: Quotation): string;
}

function wordValue(value: Value, reader: Reader): Params[string] {
  const { t, now } = reader;
  if (value === null || typeof value !== "object") return value;
  if ("key" in value) return word(value, reader);
  if ("quote" in value) return reader.quote?.(value) ?? value.quote;
  if ("time" in value) return value.dated ? t.dateTime(value.time) : t.moment(value.time, now);
  if ("duration" in value) return t.duration(value.duration);
  if ("bytes" in value) return t.bytes(value.bytes);
  return value.chats.map((id) => reader.chatName?.(id) ?? id).join(", ");
}

/** A sentence may begin with a phrase that elsewhere stands inside one. The name of a file stays as it is. */
const capitalised = (sentence: string): string =>
  sentence.replace(/^[a-z](?![\w-]*[./_])/, (first) => first.toUpperCase());

export function word(said: Phrase | Sentences, reader: Reader): string {
  if (Array.isArray(said)) return reader.t.sentences(...said.map((part) => part && capitalised(word(part, reader))));
  const values = Object.entries(said.values).map(([name, value]) => [name, wordValue(value, reader)]);
  // A quotation that was cut ends in an ellipsis, which needs no full stop after it.
  return reader.t(said.key, { zone: reader.t.zone, ...Object.fromEntries(values) }).replace(/…[.。]$/, "…");
}

/** How Python reports a command that timed out or failed. The quotation may have been cut before the command ends. */
const COMMAND_IN_ERROR = /(?<=\bCommand \\?')(?:.*(?=' (?:timed out after|returned non-zero|died with) )|.*)/s;

/** For `Reader.quote`: puts `standIn` in place of each message and each command, even one that an error repeats. */
export const withoutMessagesOrCommands =
  (standIn: string) =>
  ({ quote, isMessage, isCommand, source = "" }: Quotation): string => {
    const mayBePartOfCommand = COMMAND_IN_ERROR.test(source) && !COMMAND_IN_ERROR.test(quote);
    return isMessage || isCommand || mayBePartOfCommand ? standIn : quote.replace(COMMAND_IN_ERROR, standIn);
  };
