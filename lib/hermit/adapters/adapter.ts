import type { JsonObject } from "@/lib/base/json";
import type { LogPatterns } from "../logs/marks";

/** An adapter's record of whether it sent one task's answer and card. Hermit calls this the task's topic. */
export interface TaskDeliveryRecord {
  answerSent: boolean | null;
  cardPosted: boolean;
  approvalCardPosted: boolean;
  messageId: string | null;
}

/** Why a platform refuses to send a message. Each cause has its own words and its own remedy. */
export type SendRefusalCause =
  "token" | "scope" | "quota" | "removed" | "muted" | "flood" | "audit" | "format" | "recalled";

/** All that the console knows of one chat platform. */
export interface Adapter {
  /** As in `hermit serve --adapter NAME`. */
  name: string;
  /** The prefix of every conversation id on this platform. */
  idPrefix: string;
  /** The shapes of its ids, where they can be told from other text. An incident's aliases replace chats and users. */
  ids?: { chat: RegExp; user: RegExp; message?: RegExp };
  /** Matches a whole conversation id, so that pages can link it wherever it appears in text. */
  conversationId?: RegExp;
  /** Captures the user in the id of a direct chat, on a platform that names the chat after its user. */
  directChatUser?: RegExp;
  /** The XML-like tags that the adapter adds to a message before Hermit stores it. The first holds the message's id. */
  tags: string[];
  logLines: LogPatterns;
  /** Lines that look like errors and are none, or that repeat a line above. */
  harmless?: RegExp;
  /** What its SDK puts before each line. Python's root logger then writes the same line again without it. */
  sdkPrefix?: RegExp;
  /**
   * Matches the SDK's exception for refused credentials. The group `id` is the error code, and `detail` its message.
   */
  tokenRefused?: RegExp;
  /** The line after an error in which its SDK gives the platform's own reason. */
  reasonLine?: RegExp;
  /** What a traceback holds when the platform refused an answer, for an adapter that logs all its errors alike. */
  sendFrame?: RegExp;
  /** Matches an exception that the adapter recovers from, which is therefore not the root cause of a later one. */
  handledError?: RegExp;
  /** The adapter's SDK logs each failed poll, but neither a poll that times out nor the recovery. */
  logsEachRetry?: boolean;
  /** A message that begins with "/" never reaches Hermit. */
  losesSlashCommands?: boolean;
  /** The adapter sends an answer only if it is ready when the message handler returns. Later answers are never sent. */
  sendsOnlyAtOnce?: boolean;
  /** A task that goes on after an approval counts its tokens in the conversation of whoever approved. */
  chargesApprover?: boolean;
  /** The adapter handles one message at a time, so a task that hangs silences every chat. */
  handlesOneAtATime?: boolean;
  /** Each start discards the messages that were sent while it was not listening. */
  dropsWaitingMessages?: boolean;
  /** `hermit reload` ends serve instead of reloading it. */
  reloadEndsIt?: boolean;
  /** The error with which an ordinary stop ends. */
  stopError?: RegExp;
  /** Matches the platform's access tokens, so that they can be masked in errors. */
  token?: RegExp;
  /** When a message was sent, on platforms whose message ids contain the time. */
  sentAt?(messageId: string): number;
  /** The platform's codes and words for each cause of a refused message. The first match wins. */
  refusals: Partial<Record<SendRefusalCause, RegExp>>;
  /** Where in a conversation's metadata the adapter records what it has sent, if it does. */
  topics?: { key: string; sentField: string; cardField: string; read(topic: JsonObject): TaskDeliveryRecord };
}
