// Classifies error messages by cause, so that the right remedy can be suggested. In each list the first match wins.
import { adapterNamed } from "@/lib/hermit/adapters";
import type { SendRefusalCause } from "@/lib/hermit/adapters/adapter";
import type { Exchange } from "@/lib/hermit/exchanges";

/**
 * A pattern for an HTTP status in an error. For a gateway's HTML page the SDK reports no status, so `<title>` is
 * checked too.
 */
const httpStatusPattern = (codes: string): string =>
  String.raw`(?:^|code|status|error|http|<title>(?:[^<|]{0,80}\|)?)\W{0,3}(?:${codes})\b`;
const anyOfPatterns = (...patterns: string[]): RegExp => new RegExp(patterns.join("|"), "i");

const NETWORK_ERROR_PATTERN = anyOfPatterns(
  "connection (?:error|refused|reset|attempts)|name resolution|nodename|getaddrinfo|unreachable|certificate|urlopen error",
  "closed connection|server disconnected|incomplete ?read|name or service|cannot connect|(?:connect|read|resolution)error|(?:connect|read)timeout",
  // Excludes "timed out after N", which is a shell command's timeout that Hermit also tags as an API error.
  "timed out(?! after \\d)",
);

const MODEL_ERROR_PATTERNS = {
  context: anyOfPatterns(
    "prompt is too long|input is too long|context[_ ](?:length|window|limit)|maximum context|request[_ ]too[_ ]large",
    "exceeds the maximum number of tokens|model token limit|range of input length|prompt exceeds max",
    httpStatusPattern("413"),
  ),
  /** A subscription's usage limit, which resets by itself. */
  allowance: anyOfPatterns(
    "usage_limit_reached|(?:usage|-hour|weekly) limit (?:has been )?reached|hit your (?:usage )?limit|小时的使用上限",
  ),
  credit: anyOfPatterns(
    "credit balance|insufficient[_ ](?:user_)?(?:quota|balance|credit|funds)|current quota|余额不足|欠费|额度(?:不足|已用尽)|预扣费额度失败",
    // The lookbehind skips "billing" in a URL, since a rate limit's message may link to a billing page.
    "(?<!/)billing|budget has been exceeded",
    "spend(?:ing)? (?:limit|cap)|usage[_ ]limit",
    httpStatusPattern("402"),
  ),
  region: anyOfPatterns(
    "request not allowed|unsupported_country|in your (?:region|country)|location is not supported",
    "proxy ?error|(?:connect to|socks) proxy|tunnel connection failed",
    httpStatusPattern("407"),
  ),
  // A wrong model name. An API relay answers 503 for a model that it lacks, and 403 for one that the key may not use.
  name: anyOfPatterns(
    "model_not_found|not_found_error.{0,40}model|model(?: \\S+)? (?:does |is )?not (?:exist|found|supported)",
    "(?:invalid|unknown|not a valid|access to) model\\b|no available channel|no endpoints found|无可用渠道|模型不存在|无权(?:使用|访问)模型",
  ),
  login: anyOfPatterns(
    "authentication_error|permission_error|invalid[_ ](?:x-api-key|api[_ ]key|grant)|refresh[_ ]token|unauthori[sz]ed",
    "(?:log|sign)(?:g?ing)? ?in again|token.{0,20}(?:expired|revoked)|organization has been disabled",
    "auth\\.json|run /login|could not resolve authentication|无效的?令牌|令牌.{0,4}(?:过期|无效)",
    `(?:${httpStatusPattern("403")}).{0,200}(?:api[_ ]key|account|organization)`,
    httpStatusPattern("401"),
  ),
  rate: anyOfPatterns("rate[_ ]limit|too many requests", httpStatusPattern("429")),
  address: anyOfPatterns("invalid url|not_found_error|page not found", httpStatusPattern("40[45]")),
  overload: anyOfPatterns(
    "overloaded|server[_ ]error|service unavailable|bad gateway|负载已饱和",
    httpStatusPattern("5\\d\\d"),
  ),
  network: NETWORK_ERROR_PATTERN,
};

export type ModelErrorCause = keyof typeof MODEL_ERROR_PATTERNS | "other";

function firstMatchingCause<Cause extends string>(causes: Record<Cause, RegExp>, text: string): Cause | null {
  return (Object.keys(causes) as Cause[]).find((cause) => causes[cause].test(text)) ?? null;
}

/** Classifies a model error. An otherwise unexplained 403 is taken as a block by a proxy or a regional filter. */
export const causeOfModelError = (error: string): ModelErrorCause =>
  firstMatchingCause(MODEL_ERROR_PATTERNS, error) ??
  (anyOfPatterns(httpStatusPattern("403")).test(error) ? "region" : "other");

/** Matches errors from the local database, files or commands. Hermit tags these as API errors too. */
const LOCAL_ERROR_PATTERN =
  /database (?:is locked|or disk|disk image)|readonly database|open database|disk I\/O|\[Errno (?:2|13|17|24|28|30)\]|^\[API Error\] Command '/;

/**
 * Returns why a task's model call failed, or null if the task failed for another reason. An error with no `[API Error]`
 * tag can count too, because before schema 4 errors are only in the log, where they have no tag.
 */
export function findModelErrorCause({ state, reason, interruption, answer }: Exchange): ModelErrorCause | null {
  if (state !== "failed" || reason === null || interruption !== null) return null;
  const cause = causeOfModelError(reason);
  if (cause === "other" && LOCAL_ERROR_PATTERN.test(reason)) return null;
  return isProviderError(reason) ? cause : answer?.text || cause === "other" ? null : cause;
}

/** Whether an error starts with `[API Error]` or `[Stream Error]`, Hermit's tags for the model provider's errors. */
export const isProviderError = (error: string): boolean => /^\[(?:API|Stream) Error\]/.test(error);

/**
 * Whether the provider rejected an earlier message in the conversation's history. Every later request in that
 * conversation resends the message, and so fails too.
 */
export const isConversationHistoryError = (error: string): boolean =>
  /\b(?:messages|input)[.[]\d|no tool output found/i.test(error);

/** Classifies why a chat platform refused to send a message, from the error's code or text. Null if nothing matches. */
export const classifySendRefusal = (channel: string, error: string): SendRefusalCause | "network" | null =>
  firstMatchingCause(
    { ...adapterNamed(channel)?.refusals, network: NETWORK_ERROR_PATTERN } as Record<
      SendRefusalCause | "network",
      RegExp
    >,
    error,
  );

export const isNetworkError = (error: string): boolean =>
  NETWORK_ERROR_PATTERN.test(error) || MODEL_ERROR_PATTERNS.overload.test(error);

/** Failures that come back after a restart, until their cause is removed. */
const PERSISTENT_ERROR_PATTERNS = {
  missingPackage: anyOfPatterns("No module named '?\\w+(?![\\w.])|pip install [\"']?python-telegram-bot"),
  newerSdk: anyOfPatterns("Invalid `?timeout`? argument|httpx\\.Timeout\\b"),
  otherVersion: anyOfPatterns(
    "ImportError|No module named|cannot import name|module '[\\w.]+' has no attribute|unexpected keyword argument",
  ),
  lark: anyOfPatterns("Incorrect domain name|\\b1000040351\\b"),
  conflict: anyOfPatterns("terminated by other getUpdates"),
  proxy: anyOfPatterns("\\bproxy|_proxy\\b|socks"),
  certificate: anyOfPatterns("certificate"),
  openFiles: anyOfPatterns("too many open files"),
  token: anyOfPatterns(
    "invalid_auth|not_authed|token_(?:revoked|expired)|account_inactive|not_allowed_token_type|InvalidToken|^invalid token|^unauthorized",
    "app[_ ]?(?:id|secret).{0,20}invalid|invalid app[_ ]?(?:id|secret)",
  ),
};

export const findPersistentErrorCause = (error: string): keyof typeof PERSISTENT_ERROR_PATTERNS | null =>
  firstMatchingCause(PERSISTENT_ERROR_PATTERNS, error);
