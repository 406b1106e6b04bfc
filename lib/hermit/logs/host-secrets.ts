import { stripVTControlCharacters } from "node:util";
import { joinAdapterPatterns } from "../adapters";

export const MASK = "[masked]";

/** The Feishu SDK logs its socket address with the credentials that open it. */
const SOCKET_CREDENTIAL = /\b((?:access_key|ticket)=)[^&\s"'[\]]+/gi;

/**
 * A setting as a traceback's local variables print it: `app_secret='…'` or `'x-api-key': '…'`.
 * The value may have been cropped, in which case its closing quote is missing.
 */
const SECRET_SETTING_PATTERN =
  /((?:secret|(?:api|access|encrypt|private)[_-]?key|token|ticket|password|authorization|_headers)['"]? {0,40}[=:] {0,3}b?['"])[^'"\n│]+/gi;

const ADAPTER_TOKEN_PATTERN = new RegExp(
  joinAdapterPatterns(({ token }) => token),
  "g",
);

/** Strips terminal colours, then masks socket tickets and host credentials. These are hidden even from the owner. */
export const maskHostSecrets = (text: string): string =>
  stripVTControlCharacters(text)
    .replace(SOCKET_CREDENTIAL, `$1${MASK}`)
    .replace(SECRET_SETTING_PATTERN, `$1${MASK}`)
    .replace(ADAPTER_TOKEN_PATTERN, MASK);
