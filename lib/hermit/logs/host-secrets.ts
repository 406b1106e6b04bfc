import { stripVTControlCharacters } from "node:util";
import { joinAdapterPatterns } from "../adapters";

export const MASKED_SECRET_PLACEHOLDER = "[masked]";

/** Matches the credentials in the WebSocket URL that Feishu's SDK writes to the log. */
const SOCKET_CREDENTIAL = /\b((?:access_key|ticket)=)[^&\s"'[\]]+/gi;

/**
 * Matches a secret setting among the local variables that a traceback prints, such as `app_secret='…'` or
 * `'x-api-key': '…'`. The closing quote is optional, because the traceback may have truncated the value.
 */
const SECRET_SETTING_PATTERN =
  /((?:secret|(?:api|access|encrypt|private)[_-]?key|token|ticket|password|authorization|_headers)['"]? {0,40}[=:] {0,3}b?['"])[^'"\n│]+/gi;

const ADAPTER_TOKEN_PATTERN = new RegExp(
  joinAdapterPatterns(({ token }) => token),
  "g",
);

/**
 * Removes terminal colour codes from text, and masks Hermit's own credentials in it, such as API keys and bot tokens.
 * The console never shows these, even to the home's owner.
 */
export const maskHostSecrets = (text: string): string =>
  stripVTControlCharacters(text)
    .replace(SOCKET_CREDENTIAL, `$1${MASKED_SECRET_PLACEHOLDER}`)
    .replace(SECRET_SETTING_PATTERN, `$1${MASKED_SECRET_PLACEHOLDER}`)
    .replace(ADAPTER_TOKEN_PATTERN, MASKED_SECRET_PLACEHOLDER);
