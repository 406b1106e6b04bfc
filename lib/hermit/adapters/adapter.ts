import type { Fields } from "@/lib/base/json";
import type { LogPatterns } from "../logs/marks";

/** What an adapter noted about the answer to one task. Hermit calls it the task's topic. */
export interface Topic {
  answerSent: boolean | null;
  cardPosted: boolean;
  approvalCardPosted: boolean;
  messageId: string | null;
}

/** Why a platform refuses to send a message. Each cause has its own words and its own remedy. */
export type RefusalCause =
  "token" | "scope" | "quota" | "removed" | "muted" | "flood" | "audit" | "format" | "recalled";

/** All that the console knows of one chat platform. */
export interface Adapter {
  /** As in `hermit serve --adapter NAME`. */
  name: string;
  /** How the id of each of its conversations begins. */
  idPrefix: string;
  /** The shapes of its ids, where they can be told from other text. An incident's aliases replace chats and users. */
  ids?: { chat: RegExp; user: RegExp; message?: RegExp };
  /** A conversation's whole id, which a page links wherever it stands. */
  conversationId?: RegExp;
  /** Captures the user in the id of a direct chat, on a platform that names the chat after its user. */
  directChatUser?: RegExp;
  /** The tags in which it wraps a message before Hermit stores it. The first holds the message's id. */
  tags: string[];
  logLines: LogPatterns;
  /** Lines that look like errors and are none, or that repeat a line above. */
  harmless?: RegExp;
  /** What its SDK puts before each line. Python's root logger then writes the same line again without it. */
  sdkPrefix?: RegExp;
  /** The exception with which its SDK reports refused credentials. The groups `id` and `detail` are the code and the words. */
  tokenRefused?: RegExp;
  /** The line after an error in which its SDK gives the platform's own reason. */
  reasonLine?: RegExp;
  /** What a traceback holds when the platform refused an answer, for an adapter that logs all its errors alike. */
  sendFrame?: RegExp;
  /** An exception that it handles by trying another way, and that is therefore not the cause of a later one. */
  handledError?: RegExp;
  /** Its SDK logs each failed poll, but neither a poll that times out nor the recovery. */
  logsEachRetry?: boolean;
  /** A message that begins with "/" never reaches Hermit. */
  losesSlashCommands?: boolean;
  /** It sends only an answer that is ready when the message's own handler returns, and none that comes later. */
  sendsOnlyAtOnce?: boolean;
  /** A task that goes on after an approval counts its tokens in the conversation of whoever approved. */
  chargesApprover?: boolean;
  /** It handles one message at a time, so a task that hangs silences every chat. */
  handlesOneAtATime?: boolean;
  /** Each start discards the messages that were sent while it was not listening. */
  dropsWaitingMessages?: boolean;
  /** `hermit reload` ends serve instead of reloading it. */
  reloadEndsIt?: boolean;
  /** The error with which an ordinary stop ends. */
  stopError?: RegExp;
  /** The form of its tokens, which errors may quote. */
  token?: RegExp;
  /** When a message was sent, where its id tells. */
  sentAt?(messageId: string): number;
  /** The platform's codes and words for each cause of a refused message. The first match wins. */
  refusals: Partial<Record<RefusalCause, RegExp>>;
  /** Where in a conversation's metadata it notes what it has sent, if it does. */
  topics?: { key: string; sentField: string; cardField: string; read(topic: Fields): Topic };
}
