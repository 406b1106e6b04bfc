// Decides whether a value is a secret, or only ordinary text where a secret could be, as in `token: expired`.
import { looksLikePublicId, looksRandomlyGenerated } from "./shapes";
import type { SecretKind } from "./spans";
import { isRareWord } from "./words";

/** Patterns for values that are never a secret: masks, variables, template slots and bare punctuation. */
const VARIABLE_OR_MASK_PATTERNS = [
  /^(?:\[masked|\*+$|\$[{(]|\{\{|\{[a-z_]*\}?$|<[a-z_ -]*>?$|%[sd(]|[^\p{L}\p{N}]{0,3}$)/iu,
  // Matches the `+set` in the shell's `${KEY:+set}`, YAML tags such as `!vault`, and Terraform's `(sensitive value)`.
  /^(?:[+?][a-z]*|!(?:vault|secret|ref|sub)|\((?:sensitive|known))$/i,
  /^(?:\$[A-Z_]+|(?:[A-Z_]+_)?(?:SECRET|KEY|TOKEN|PASSWORD)|(?:your|YOUR)[A-Za-z_-]+|令牌|密码)$/,
];

export const isVariableOrPlaceholder = (value: string): boolean =>
  VARIABLE_OR_MASK_PATTERNS.some((pattern) => pattern.test(value));

const NON_SECRET_PATTERNS = [
  // These three patterns match source code: a keyword or type name, the start of a list or object such as `["`, and a
  // property such as `config.token`.
  /^(?:none|null|nil|true|false|undefined|str|string|bytes|int|bool|lambda|number|boolean|include|same-origin|omit|await|new)$/i,
  /^[[{(]\\?["']/,
  /^(?:self|this|settings|config|os|process)\.[a-z_]/i,
  // A version number, as in `"jsonwebtoken": "^9.0.2"`.
  /^[~^]?\d{1,3}\.\d{1,3}\.\d{1,3}$/,
  // The name of an authentication scheme or mode.
  /^(?:bearer|basic|digest|oauth2?|oidc|jwt|ldap|saml|login|plain|realm=|on|off|auto|optional)$/i,
  // A file path or URL that says where a secret is. Other rules find a credential inside a URL.
  /^(?:~|\.{1,2}|\/(?:Users|home|root|etc|run|var|srv|opt|tmp))\/[\w./-]*$|^https?:\/\//,
  // A word that describes a secret's status, as in "token: expired".
  /^(?:expired|invalid|missing|required|failed|incorrect|wrong|denied|revoked|enabled|disabled|unknown|yes|no|not)$/i,
  /^(?:rotated|changed|updated|reset|set|unset|empty|unauthorized|forbidden|must|should|cannot|is|was|the|too|at|see)$/i,
  /^(?:[a-z]+_)+(?:error|failed|expired|denied|invalid|exceeded)$|^invalid_[a-z_]+$/,
  /^(?:permission|access|authentication|connection|error|sorry|please|identifier|\d\d?)$/i,
];

/**
 * Matches values that are usually not secrets: a small number, such as a count or a lifetime, and a ticket id, such as
 * `#123` or `OPS-42`.
 */
const SMALL_NUMBER_OR_TICKET_ID = /^(?:\d{1,5}|#\d{1,8}|[A-Z]{2,10}-\d{1,6})$/;

export const isNonSecretValue = (value: string, kind: SecretKind): boolean =>
  isVariableOrPlaceholder(value) ||
  NON_SECRET_PATTERNS.some((pattern) => pattern.test(value)) ||
  (kind !== "password" && SMALL_NUMBER_OR_TICKET_ID.test(value) && (kind !== "url" || value.includes("-")));

/**
 * Matches Chinese words which show that a sentence talks about a password (its rules, status or source) rather than
 * giving the password itself. An example is `至少` ("at least").
 */
const CHINESE_PASSWORD_REMARK_PATTERN =
  /^[已未请问找见无同与和在由用待需可不没您你该此即略空是为就按从向把将再还只仅]|[位个的了吗呢？]|多少|什么|至少|最[少多短长]|必须|不[能得可对符]|需要|应[该当]|建议|包含|长度|字[符母]|数字|错误|正确|失败|成功|过期|[有无失]效|[为留]空|重[置新]|[修更][改换新]|输入|设置|默认|点击|联系|发送|保[存密]|隐藏|忘记|密码|必填|随机|生成/;

/**
 * Whether non-ASCII text after a password's label is a remark, such as `至少八位` ("at least eight characters"), and not
 * the password itself.
 */
export const isRemarkNotPassword = (value: string): boolean =>
  !/^\p{Script=Han}/u.test(value) || CHINESE_PASSWORD_REMARK_PATTERN.test(value);

/** Whether a value is a function call or index expression in source code. Its closing brackets may be missing. */
export const isFunctionCall = (value: string): boolean =>
  /^[a-z_][a-z_.?]{2,60}[([](?:$|\)|\\?["']|(?:[a-z_.]+|\d{1,3})(?:$|[=,([]))/i.test(value);

/** Whether a value holds nothing but words, as `invalid_grant` and `AccessDenied` do. */
export const containsOnlyWords = (value: string): boolean =>
  /^[\p{L}\s_.,:'’?/-]+$/u.test(value) && !looksRandomlyGenerated(value, true);

/**
 * Whether a secret is distinctive enough to mask wherever it appears, even without a label. Masking a common word, a
 * short number or an id everywhere would garble the text, and the gaps would reveal the secret.
 */
export function isSafeToMaskEverywhere(value: string, kind: SecretKind): boolean {
  if (kind === "private-key") return true;
  if (looksLikePublicId(value) || /^\d{0,7}0*$/.test(value)) return false;
  const isPassphrase = kind === "password" && /^[a-z]{3,}(?:[ -][a-z]{3,}){2,}$/i.test(value);
  return isPassphrase || isRareWord(value) || !containsOnlyWords(value);
}
