// Takes an error's message out of the dictionary, JSON or web page that it came in.
import { oneLine } from "@/lib/base/text";
import type { LogMark } from "@/lib/hermit/logs/marks";
import { STRUCTLOG_PREFIX } from "@/lib/hermit/logs/patterns";
import { type Phrase, type Quotation, quotedText, say } from "@/lib/i18n/phrase";

const MAX_ERROR_LENGTH = 2000;
const ERROR_PREFIX_PATTERN = /^\[(?:API|Stream) Error\] */;

/**
 * Matches one of `keys` and its string value in a Python dict or JSON. A truncated value may lack its closing quote.
 */
const dictionaryEntryPattern = (keys: string): RegExp =>
  new RegExp(String.raw`["'](?:${keys})["'] ?: ?(?:"((?:[^"\\]|\\.)+)|'((?:[^'\\]|\\.)+))`, "g");

const extractValuesForKeys = (text: string, keys: string): string[] =>
  [...text.matchAll(dictionaryEntryPattern(keys))].map(([, double, single]) =>
    (double ?? single ?? "").replace(/\\[nrt]/g, " ").replace(/\\(.)/g, "$1"),
  );

/** Extracts the most deeply nested error message, since an API relay may wrap the provider's response in its own. */
function innermostMessage(text: string): string {
  const [inner] = [
    ...extractValuesForKeys(text, "message|msg|error_description|detail"),
    ...extractValuesForKeys(text, "error"),
  ];
  if (inner) return innermostMessage(inner);
  const page = /<(?:!doctype|html)\b/i.exec(text);
  return page ? text.slice(0, page.index) + (/<title>([^<]*)/i.exec(text)?.[1] ?? "HTML") : text;
}

/** The message, followed by the status and the codes that came with it: "Overloaded (529 overloaded_error)". */
export function formatErrorForDisplay(error: string, limit = 260): Quotation {
  const text = error.slice(0, MAX_ERROR_LENGTH).replace(ERROR_PREFIX_PATTERN, "");
  const innermost = innermostMessage(text);
  const message = innermost.replace(REQUEST_ID_PATTERN, "");
  if (innermost === text) return quotedText(message, limit, text);
  const codes = [/^[^{<]*?\b(\d{3})\b/.exec(text)?.[1], ...extractValuesForKeys(text, "type|code")].filter(
    (code) => code && code !== "error" && !message.includes(code),
  );
  const { quote } = quotedText(message, limit);
  return quotedText(codes.length > 0 ? `${quote} (${[...new Set(codes)].join(" ")})` : quote, limit + 80, text);
}

const REQUEST_ID_PATTERN = /[(（]? ?(?:request|trace|log)[ _-]?id[:=：] ?[\w-]+[)）]?/gi;
/** Matches ids in an error: twelve or more characters that mix digits and letters, unlike words and model names. */
const LONG_ID_PATTERN = /\b(?=[\w-]{12})(?:[a-z]+_)*(?:[a-z]*\d+[a-z]+\d[a-z\d]{5,}|[\da-f]{8}-[\da-f-]{27})\b/gi;

/** Shortens an error for a title: the start of its message, without exception class, code, ids or JSON. */
export function summarizeError(error: string): Quotation {
  const message = innermostMessage(error.slice(0, MAX_ERROR_LENGTH).replace(ERROR_PREFIX_PATTERN, ""));
  const said =
    /\berr(?:or=["']?|: )(.+?)["']?(?: \w+=.*| \[conn_id.*)?$/.exec(message)?.[1] ??
    message.replace(/^(?:\[[^\]]*\] ){3}/, "");
  const bare = said
    .replace(REQUEST_ID_PATTERN, "")
    .replace(LONG_ID_PATTERN, "…")
    .replace(/[\s:-]*[{[]["'{].*/s, "");
  const words = bare.replace(/^(?:[\w.]*(?:Error|Exception): |\[Errno -?\d+\] |Error code: |\d{3,}(?: -|:) )+/, "");
  // If the message is a single word, keep the exception class before it: `'name'` means nothing without `KeyError`.
  return quotedText((/\s\S|[^\0-~]/.test(words) ? words : bare).split(/(?<=\w{3}\.) [A-Z]|。/)[0] || "?", 70, error);
}

const looksLikeErrorCode = (word: string): boolean =>
  /^[\w.[\]-]+$/.test(word) && /Error|Exception|Errno|[\d_]/.test(word);

/** The part of an error that `summarizeError` leaves out, for the text beneath a title. Null if nothing was left out. */
export function describeErrorBeyondSummary(error: string, isMessage = false): Phrase | null {
  const whole = formatErrorForDisplay(error, 360);
  const rest = whole.quote
    .replace(summarizeError(error).quote, " ")
    .replace(/^Error code: (\d+) -/, "$1")
    .replace(/[\s:()]+/g, " ")
    .trim();
  if (rest === "") return null;
  const [before, after = ""] = whole.quote.split(summarizeError(error).quote);
  const [, more] = (before === "" && /^(?:\. |。)(.+)/.exec(after)) || [];
  if (more) return say("problem.errorAdds", { error: { ...quotedText(more, 360, error), isMessage } });
  const onlyCodes = !isMessage && rest.length < 60 && rest.split(" ").every(looksLikeErrorCode);
  return onlyCodes
    ? say("problem.errorCode", { code: quotedText(rest, 60, error) })
    : say("problem.error", { error: { ...whole, isMessage } });
}

/** Reduces an error to its message without ids, times and numbers, so that repeats of the error compare equal. */
export const errorFingerprint = (error: string): string =>
  oneLine(
    innermostMessage(
      error
        .slice(0, MAX_ERROR_LENGTH)
        .replace(ERROR_PREFIX_PATTERN, "")
        .replace(/\\(?=["'])/g, ""),
    )
      .replace(/^\w+Error: /, "")
      .replace(REQUEST_ID_PATTERN, "")
      .replace(/[\w.:-]*\d[\w.:-]*/g, "#"),
    200,
  );

/**
 * Returns the error code and error text from a log line about a message that the chat platform refused to send. `id` is
 * normally the error code. If the line names a chat, `id` is a message id instead, and is left out.
 */
export const formatSendRefusal = ({
  id,
  chat,
  detail,
  text,
}: Pick<LogMark, "id" | "chat" | "detail" | "text">): string =>
  [!chat && id, detail].filter(Boolean).join(" ") || text.replace(STRUCTLOG_PREFIX, "");

/**
 * Shortens a logged error for a title. An unrecognised structlog line gives only its event name, since its fields may
 * hold anything.
 */
export function summarizeLoggedError(mark: LogMark): Quotation {
  const line = mark.text.replace(STRUCTLOG_PREFIX, "");
  return summarizeError(mark.cause ?? mark.detail ?? (line === mark.text ? line : line.replace(/ +\w+=.*/, "")));
}

/**
 * Formats a logged error as one string: the log line without its time and level, followed by the root cause that was
 * logged below it, if any.
 */
export function formatLoggedError({ text, cause }: LogMark): string {
  const line = text.replace(STRUCTLOG_PREFIX, "");
  return cause === null || line.includes(cause.slice(0, 40)) ? (cause ?? line) : `${oneLine(line, 120)} — ${cause}`;
}

/**
 * Whether a failed task's `reason` is really the bot's answer to the user, and not an error. Hermit stores errors as
 * answers too, but tags them, as in `[API Error]`. So a reason that equals the answer and has no tag is a real answer.
 * Only the first 200 characters are compared, because the two texts are truncated at different lengths.
 */
export const isFailureReasonTheAnswer = ({
  reason,
  answer,
}: {
  reason: string | null;
  answer: { text: { text: string } | null } | null;
}): boolean =>
  reason !== null && reason.slice(0, 200) === answer?.text?.text.slice(0, 200) && !ERROR_PREFIX_PATTERN.test(reason);
