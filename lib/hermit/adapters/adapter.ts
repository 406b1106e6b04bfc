import type { JsonObject } from "@/lib/base/json";
import type { LogPatterns } from "../logs/marks";

/**
 * An adapter's record of what it sent to the chat for one task: the answer, and any card (an interactive message that
 * shows progress or asks for approval). Hermit calls this record the task's "topic".
 */
export interface TaskDeliveryRecord {
  answerSent: boolean | null;
  cardPosted: boolean;
  approvalCardPosted: boolean;
  messageId: string | null;
}

/**
 * Why a chat platform refused to send a message. The console shows a different explanation and remedy for each cause.
 */
export type SendRefusalCause =
  "token" | "scope" | "quota" | "removed" | "muted" | "flood" | "audit" | "format" | "recalled";

/** Describes one chat platform: the format of its ids and log lines, and how Hermit behaves on it. */
export interface Adapter {
  /** The adapter's name, as given to `hermit serve --adapter NAME`. */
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
  /** Extracts the user's id from the conversation id of a direct chat, on platforms that put it there (`tg:12345`). */
  directChatUser?: RegExp;
  /** The XML-like tags that the adapter adds to a message before Hermit stores it. The first holds the message's id. */
  tags: string[];
  logLines: LogPatterns;
  /** Matches log lines to ignore: they look like errors but are harmless, or they repeat an earlier line. */
  harmless?: RegExp;
  /**
   * Matches the prefix that the platform's SDK puts on its log lines. Each such line is logged a second time without
   * the prefix, and the console uses this pattern to drop the duplicate.
   */
  sdkPrefix?: RegExp;
  /**
   * Matches the SDK's exception for refused credentials. The group `id` is the error code, and `detail` its message.
   */
  tokenRefused?: RegExp;
  /** Matches the log line, following an error, in which the SDK gives the platform's reason for that error. */
  reasonLine?: RegExp;
  /**
   * Matches the traceback of a failure to send a message. It tells such failures apart from others when the adapter
   * logs the same line for every kind of error.
   */
  sendFrame?: RegExp;
  /** Matches an exception that the adapter recovers from, which is therefore not the root cause of a later one. */
  handledError?: RegExp;
  /** True if the SDK logs each failed poll for new messages, but logs nothing when a poll times out or works again. */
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
  /** True if `hermit reload` makes the service exit instead of reloading. */
  reloadEndsIt?: boolean;
  /** Matches the error that the adapter raises during a normal shutdown. */
  stopError?: RegExp;
  /** Matches the platform's access tokens, so that they can be masked in errors. */
  token?: RegExp;
  /** When a message was sent, on platforms whose message ids contain the time. */
  sentAt?(messageId: string): number;
  /**
   * For each reason why the platform may refuse a message, a pattern for its error codes and texts. The first match
   * wins.
   */
  refusals: Partial<Record<SendRefusalCause, RegExp>>;
  /**
   * Says where a conversation's metadata holds the adapter's record of what it sent for each task (Hermit's "topics"),
   * and how to read one record. Absent if the adapter stores no such records.
   */
  topics?: { key: string; sentField: string; cardField: string; read(topic: JsonObject): TaskDeliveryRecord };
}
