// A phrase is an untranslated statement: a message key with typed values. Rules make phrases, and `word.ts` translates
// them.
import { oneLine } from "@/lib/base/text";
import type { MessageKey } from "./translator";

/**
 * Text quoted from the evidence. Its flags decide where it may be shown: an incident can be shared without chat
 * messages, and a notification omits both messages and commands.
 */
export interface Quotation {
  quote: string;
  /** True if the quote is something that a person or the bot said in a chat. */
  isMessage: boolean;
  /** True if the quote is a command or other tool call that the bot made or wants to make. */
  isCommand?: boolean;
  /** The full text that the quote was taken from. Redaction may need it to recognise a part, such as a command. */
  source?: string;
}

export interface Phrase {
  key: MessageKey;
  values: Record<string, PhraseValue>;
}

/** A list of phrases that are joined as consecutive sentences. Null, undefined and false entries are skipped. */
export type Sentences = (Phrase | Sentences | null | undefined | false)[];

export type PhraseValue =
  | string
  | number
  | boolean
  | null
  | Phrase
  | Quotation
  | { time: number; dated?: boolean }
  | { duration: number }
  | { bytes: number }
  | { chats: string[] };

export const say = (key: MessageKey, values: Phrase["values"] = {}): Phrase => ({ key, values });

/** Wraps a time for use in a phrase. The date is shown too, unless the surrounding text is already about that day. */
export const timePhraseValue = (time: number): PhraseValue => ({ time });
export const dateAndTimePhraseValue = (time: number): PhraseValue => ({ time, dated: true });
export const durationPhraseValue = (milliseconds: number): PhraseValue => ({ duration: milliseconds });
export const byteSizePhraseValue = (bytes: number): PhraseValue => ({ bytes });
/** Conversations to put in a phrase. They are shown by the names that the operator gave them. */
export const chatListPhraseValue = (...chats: string[]): PhraseValue => ({ chats });

/** Quotes an error or a name for use inside a sentence: on one line, and without a final full stop. */
export const quotedText = (text: string, limit = 300, source = text): Quotation => ({
  quote: oneLine(text, limit).replace(/[.。]$/, ""),
  isMessage: false,
  source,
});

/** Quotes the start of a chat message for use in a phrase. The default length is enough to recognise the message. */
export const quotedMessage = (text: string, limit = 60): Quotation => ({
  quote: oneLine(text, limit),
  isMessage: true,
});

export const quotedCommand = (text: string, limit = 300): Quotation => ({
  quote: oneLine(text, limit),
  isMessage: false,
  isCommand: true,
});

/**
 * Quotes the reason why a task is waiting. Hermit gives either a snake_case code or a progress note. A note may contain
 * the running command or its output, so it is flagged as a command.
 */
export const quotedWaitingReason = (text: string, limit?: number): Quotation => ({
  ...quotedText(text, limit),
  isCommand: !/^[a-z]+(_[a-z]+)+$/.test(text),
});
