// A phrase is an untranslated statement: a message key with typed values. Rules make phrases, and `word` translates
// them.
import { oneLine } from "@/lib/base/text";
import type { MessageKey } from "./translator";

/** Text from the evidence. An incident may leave messages out. A notice leaves out messages and commands. */
export interface Quotation {
  quote: string;
  /** What a person or the bot said in a chat. */
  isMessage: boolean;
  /** A command, or another tool call, that the bot made or wants to make. */
  isCommand?: boolean;
  /** The full text that the quote was taken from. Redaction may need it to recognise a part, such as a command. */
  source?: string;
}

export interface Phrase {
  key: MessageKey;
  values: Record<string, PhraseValue>;
}

/** Whole sentences in order. A missing one is skipped. */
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
export const timeValue = (time: number): PhraseValue => ({ time });
export const datedTimeValue = (time: number): PhraseValue => ({ time, dated: true });
export const durationValue = (milliseconds: number): PhraseValue => ({ duration: milliseconds });
export const bytesValue = (bytes: number): PhraseValue => ({ bytes });
/** Conversations to put in a phrase. They are shown by the names that the operator gave them. */
export const chatsValue = (...chats: string[]): PhraseValue => ({ chats });

/** Quotes an error or a name for use inside a sentence: on one line, and without a final full stop. */
export const quotedText = (text: string, limit = 300, source = text): Quotation => ({
  quote: oneLine(text, limit).replace(/[.。]$/, ""),
  isMessage: false,
  source,
});

/** The start of a message: enough to tell it from another. */
export const quotedMessage = (text: string, limit = 60): Quotation => ({
  quote: oneLine(text, limit),
  isMessage: true,
});

export const quotedCommand = (text: string, limit = 300): Quotation => ({
  quote: oneLine(text, limit),
  isMessage: false,
  isCommand: true,
});

/** Why a task waits. Hermit gives a code, or else a progress note that holds the running command or its output. */
export const quotedWaitingReason = (text: string, limit?: number): Quotation => ({
  ...quotedText(text, limit),
  isCommand: !/^[a-z]+(_[a-z]+)+$/.test(text),
});
