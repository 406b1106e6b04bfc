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
  /**
   * Patterns for the platform's ids, if they are recognisable in text. Incidents replace chat and user ids with
   * aliases.
   */
  ids?: { chat: RegExp; user: RegExp; message?: RegExp };
  /** Matches a whole conversation id, so that pages can link it wherever it appears in text. */
  conversationId?: RegExp;
  /** Captures the user in the id of a direct chat, on a platform that names the chat after its user. */
  directChatUser?: RegExp;
  /** The XML-like tags that the adapter adds to a message before Hermit stores it. The first holds the message's id. */
  tags: string[];
  logLines: LogPatterns;
  /** Matches log lines to ignore: they look like errors but are harmless, or they repeat an earlier line. */
  harmless?: RegExp;
  /**
   * Matches the prefix that the platform's SDK puts on its log lines. Python's root logger repeats each line without
   * it.
   */
  sdkPrefix?: RegExp;
  /**
   * Matches the SDK's exception for refused credentials. The group `id` is the error code, and `detail` its message.
   */
  tokenRefused?: RegExp;
  /** Matches the log line, following an error, in which the SDK gives the platform's reason for that error. */
  reasonLine?: RegExp;
  /** Matches a traceback from a refused send. Needed when the adapter logs the same message for every kind of error. */
  sendFrame?: RegExp;
  /** Matches an exception that the adapter recovers from, which is therefore not the root cause of a later one. */
  handledError?: RegExp;
  /** The adapter's SDK logs each failed poll, but neither a poll that times out nor the recovery. */
  logsEachRetry?: boolean;
  /** True if chat messages that begin with "/" never reach Hermit. */
  losesSlashCommands?: boolean;
  /** The adapter sends an answer only if it is ready when the message handler returns. Later answers are never sent. */
  sendsOnlyAtOnce?: boolean;
  /** True if the model tokens that a task uses after an approval are counted in the approver's conversation. */
  chargesApprover?: boolean;
  /** The adapter handles one message at a time, so a task that hangs silences every chat. */
  handlesOneAtATime?: boolean;
  /** True if the adapter, on starting, discards the chat messages that were sent while it was down. */
  dropsWaitingMessages?: boolean;
  /** `hermit reload` ends serve instead of reloading it. */
  reloadEndsIt?: boolean;
  /** Matches the error that the adapter raises during a normal shutdown. */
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
