// Decides whether a field's name suggests a secret. The name's last word decides: `TOKEN_TYPE` names a type, and
// `TYPE_TOKEN` names a token.
import { LRUCache } from "lru-cache";
import type { SecretKind } from "./spans";

/**
 * The kind of secret that a field's name suggests. `sure` is false if harmless fields also have such names, in which
 * case the field's value must look like a secret too.
 */
export type SecretNameMatch = { kind: SecretKind; sure: boolean };

/** Patterns for the words that name a secret. They also match at the end of a longer word, as in `PGPASSWORD`. */
export const SECRET_NAME_SUFFIXES: [SecretKind, string][] = [
  ["password", "passw(?:or)?d|passphrase|passcode|auth_?code|mnemonic|密码|口令|授权码|验证码|パスワード"],
  ["token", "token|令牌"],
  ["secret", "secret|credentials?|creds|密钥|秘钥"],
  [
    "key",
    "(?:api|access|secret|private|encrypt(?:ion)?|signing|account|app|auth|master|license|aes|unseal|recovery)[ _-]?key",
  ],
];

const SECRET_SUFFIX_PATTERNS = SECRET_NAME_SUFFIXES.map(([kind, name]) => [kind, new RegExp(`(?:${name})$`)] as const);

/**
 * Short words that indicate a secret when they end a longer setting name, as in `OSS_SK`. As a whole name, such as
 * `key`, they are too ambiguous to be relied on.
 */
const SHORT_SECRET_SUFFIXES = new Map<string, SecretKind>([
  ...["pass", "pwd", "pw", "psk", "pin"].map((word) => [word, "password"] as const),
  ...["pat", "auth", "jwt", "bearer", "sessdata"].map((word) => [word, "token"] as const),
  ...["ak", "sk", "key", "salt", "pepper"].map((word) => [word, "key"] as const),
]);

/**
 * Matches trailing words that are ignored when deciding whether a name is a secret's, as in `PASSWORD_2`,
 * `SECRET_KEY_BASE` and `TOKEN_PROD`.
 */
const IGNORED_NAME_SUFFIX_PATTERN =
  /^(?:\d+|v|base|b|value|data|string|confirm(?:ation)?|plain|text|raw|hash|hex|old|new|prod(?:uction)?|staging|dev|test|live)$/;
/** Suffixes that show that a name refers to metadata about a secret, as in `TOKEN_TTL`, and not to the secret. */
const METADATA_SUFFIX =
  /^(?:id|name|type|kind|count|limit|length|size|file|path|dir|url|uri|endpoint|ttl|at|in|expiry|version|ref|arn|env|header|prefix|policy|mode|method|algorithm|enabled|required|usage|fingerprint|scope)$/;
const VAULT_SECRET_ID_NAME_PATTERN = /secret[_-]?id$/i;
/**
 * Matches field names that contain "key", "token" or "pass" but hold no secret, such as `primary_key` and `page_token`.
 */
const NON_SECRET_FIELD_NAME_PATTERN =
  /(?:^|_)(?:(?:primary|foreign|sort|partition|cache|routing|idempotency|dedupe?|object|image|file|public|pub|publishable|site|hot|s_3|project|issue|lock|message|event|row)_?key|(?:page|next|continuation|max|min|eos|bos|pad|unk|unexpected|cancellation)_?token|(?:by|com|sur|tres|over|under|multi|first|second|single|render|low|high|tests?|ask|proxy|fastcgi|uwsgi|grpc)_?pass|oldpwd|existing_?secret)$/;

const splitIdentifier = (name: string): string[] =>
  (name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\0-~]+/gu) ?? []).map((word) => word.toLowerCase());

/** Whether a name is all upper case, like an environment variable's. */
export const isEnvName = (name: string): boolean => /^[A-Z][A-Z0-9_]+$/.test(name);

/** Whether a name refers to metadata, as `key_id` and `file` do, and not to a secret's value. */
export const isMetadataName = (name: string): boolean =>
  METADATA_SUFFIX.test(splitIdentifier(name).at(-1) ?? "") && !VAULT_SECRET_ID_NAME_PATTERN.test(name);

export const isHarmlessName = (name: string): boolean =>
  NON_SECRET_FIELD_NAME_PATTERN.test(splitIdentifier(name).join("_"));

function classifyNameUncached(name: string): SecretNameMatch | null {
  const words = splitIdentifier(name);
  while (words.length > 1 && IGNORED_NAME_SUFFIX_PATTERN.test(words.at(-1) ?? "")) words.pop();
  const [last = "", joined] = [words.at(-1), words.join("_")];
  if (isMetadataName(joined) || NON_SECRET_FIELD_NAME_PATTERN.test(joined)) return null;
  const ending = SECRET_SUFFIX_PATTERNS.find(([, pattern]) => pattern.test(joined));
  if (ending) return { kind: ending[0], sure: true };
  if (/.(?:pass|pwd)$|.{4}pw$|^masterauth$/.test(last)) return { kind: "password", sure: true };
  const short = SHORT_SECRET_SUFFIXES.get(last.replace(/^keys$/, "key"));
  const isSetting = isEnvName(name) ? last !== "keys" : /^(?:pass|pwd?|psk|sk|pat)$/.test(last);
  if (short) return { kind: short, sure: words.length > 1 ? isSetting : /^(?:PASS|PIN)$/.test(name) };
  // The secret word may also be in the middle or plural, as in `PASSWORD_ADMIN` or `api_keys`. That is less certain.
  const within = SECRET_NAME_SUFFIXES.find(([, pattern]) => joined.match(`(?:${pattern})s?(?:_|$)`));
  return within ? { kind: within[0], sure: false } : null;
}

/** Caches each name's classification, since tool output repeats the same few names thousands of times. */
const secretNameCache = new LRUCache<string, { named: SecretNameMatch | null }>({
  max: 2000,
  memoMethod: (name) => ({ named: classifyNameUncached(name) }),
});

export const classifySecretName = (name: string): SecretNameMatch | null => secretNameCache.memo(name).named;
