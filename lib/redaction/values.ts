// Whether a value is a secret, or ordinary text in a place where a secret could be.
import { catalog } from "@/messages";
import type { SecretKind } from "./spans";

/** A mask, a variable, a template or mere punctuation: nothing that could be a secret, wherever it stands. */
const REFERENCE = [
  /^(?:\[masked|\*+$|\$[{(]|\{\{|\{[a-z_]*\}?$|<[a-z_ -]*>?$|%[sd(]|[^\p{L}\p{N}]{0,3}$)/iu,
  // YAML's tag for a secret that is kept elsewhere, and Terraform's words for one that it does not show.
  /^(?:!(?:vault|secret|ref|sub)|\((?:sensitive|known))$/i,
  /^(?:\$[A-Z_]+|[A-Z_]+_(?:SECRET|KEY|TOKEN|PASSWORD))$/,
];

export const isReference = (value: string): boolean => REFERENCE.some((pattern) => pattern.test(value));

const ORDINARY = [
  // Source code: a literal, a type, a bracket or a setting.
  /^(?:none|null|nil|true|false|undefined|str|string|bytes|int|number|boolean|include|same-origin|omit|await|new)$/i,
  /^[[{]\\?["']/,
  /^(?:self|this|settings|config|os|process)\.[a-z_]/i,
  // A version, as of the package `jsonwebtoken`.
  /^[~^]?\d{1,3}\.\d{1,3}\.\d{1,3}$/,
  // A way to log in.
  /^(?:bearer|basic|digest|oauth2?|oidc|jwt|ldap|saml|login|plain|realm=|on|off|auto|optional)$/i,
  // The file or the page that holds a secret. Other rules find a credential inside an address.
  /^(?:~|\.{1,2}|\/(?:Users|home|root|etc|run|var|srv|opt|tmp))\/[\w./-]*$|^https?:\/\//,
  // A report on a secret, as in "token: expired".
  /^(?:expired|invalid|missing|required|failed|incorrect|wrong|denied|revoked|enabled|disabled|unknown|yes|no|not)$/i,
  /^(?:rotated|changed|updated|reset|set|unset|empty|unauthorized|forbidden|must|should|cannot|is|was|the|too|at|see)$/i,
  /^(?:[a-z]+_)+(?:error|failed|expired|denied|invalid|exceeded)$|^invalid_[a-z_]+$/,
  /^(?:permission|access|authentication|connection|error|sorry|please|identifier|\d\d?)$/i,
];

/** A count, a lifetime, or a ticket in an issue tracker. */
const NUMBERED = /^(?:\d{1,5}|#\d{1,8}|[A-Z]{2,10}-\d{1,6})$/;

export const isOrdinary = (value: string, kind: SecretKind): boolean =>
  isReference(value) ||
  ORDINARY.some((pattern) => pattern.test(value)) ||
  (kind !== "password" && NUMBERED.test(value) && (kind !== "url" || value.includes("-")));

/** Chinese words with which a sentence speaks about a password: of a rule for it, its state, or where to get it. */
const REMARK =
  /^[已未请问找见无同与和在由用待需可不没您你该此即略空是为就按从向把将再还只仅]|[位个的了吗呢？]|至少|最[少多短长]|必须|不[能得可对符]|需要|应[该当]|建议|包含|长度|字[符母]|数字|错误|正确|失败|成功|过期|[有无失]效|[为留]空|重[置新]|[修更][改换新]|输入|设置|默认|点击|联系|发送|保[存密]|隐藏|忘记|密码|必填|随机|生成/;

/** Whether the text after a password's label, in another script, is a remark such as `至少八位`. If not, it is the password. */
export const isRemark = (value: string): boolean => !/^\p{Script=Han}/u.test(value) || REMARK.test(value);

/** A call or a look-up in source code, less its closing brackets. */
export const isCall = (value: string): boolean =>
  /^[a-z_][a-z_.?]{2,60}[([](?:$|\)|\\?["']|(?:[a-z_.]+|\d{1,3})(?:$|[=,]))/i.test(value);

const isPronounceable = (word: string): boolean =>
  word.length < 4 || (word.length < 20 && /[aeiouy]/i.test(word) && !/[^aeiouy]{6}/i.test(word));

/** The words of a value that holds nothing else, as `invalid_grant` and `AccessDenied` do. Otherwise none. */
function wordsIn(value: string): string[] {
  if (!/^[\p{L}\s_.,:'’?/-]+$/u.test(value)) return [];
  const words = value.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\0-~]/gu) ?? [];
  const isJumble = /[a-z][A-Z].*[a-z][A-Z]/.test(value) && value.length / words.length < 3.5;
  return !isJumble && words.every(isPronounceable) ? words : [];
}

export const isWords = (value: string): boolean => wordsIn(value).length > 0;

let ownWords: Set<string> | undefined;

/** Whether the console itself uses the word, or it is a stock password. Masking it everywhere would spell it out. */
export function isEverydayWord(value: string): boolean {
  ownWords ??= new Set(Object.values(catalog).flatMap(([english]) => english.toLowerCase().match(/[a-z]+/g) ?? []));
  return ownWords.has(value.toLowerCase()) || /^(?:postgres|example|\d{0,7}0*)$/i.test(value);
}

const isMixed = (text: string): boolean => /\d/.test(text) && /[a-z]/i.test(text);

/** The ids of Feishu, Hermit and a model's tool calls, a key's fingerprint, and the name of an algorithm. */
const PUBLIC =
  /^(?:(?:o[cumn]|cli|toolu|call|msg|req)_|[a-z_]{3,20}_[0-9a-f]{12}$|SHA256:|(?:sha\d+|base64|argon2i?d?|pbkdf2)$)/i;
const UUID = /^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

/** Whether a value meets the usual rules for a password, and is no path, address or name of an error. */
export const looksChosen = (value: string): boolean =>
  [/^[!-~]{8,}$/, /[a-z]/, /[A-Z]/, /\d/].every((rule) => rule.test(value)) &&
  !/^\/|\/\w+[/.]|\.[a-z]{2,4}(?::\d+)?$|@[\w-]+\.[a-z]+$|(?:Error|Exception)$|^\w+=/.test(value) &&
  !PUBLIC.test(value);

/** Whether a program seems to have made the value. */
export const looksGenerated = (value: string): boolean => !value.startsWith("/") && randomLooking(value).length > 0;

/** Whether a value looks like a secret of its kind, for a place where the name alone does not say that it is one. */
export function looksSecret(value: string, kind: SecretKind): boolean {
  if (PUBLIC.test(value)) return false;
  if (kind === "password") return looksChosen(value) || (value.length >= 6 && value.split(/[/._:=-]/).some(isMixed));
  const isBase64 = /^[A-Za-z0-9][A-Za-z0-9+/]{31,}={0,2}$/.test(value) && /[A-Z]/.test(value) && isMixed(value);
  return (
    isBase64 || UUID.test(value) || looksGenerated(value) || (value.match(/[A-Za-z0-9+]{14,}/g) ?? []).some(isMixed)
  );
}

/**
 * Whether a secret is also masked where nothing marks it as one. A word, a short number or an id is not: that would
 * garble the evidence and the console's own sentences, and the gaps would spell the secret out.
 */
export function isDistinctive(value: string, kind: SecretKind): boolean {
  if (kind === "private-key") return true;
  if (PUBLIC.test(value) || /^\d{0,7}0*$/.test(value)) return false;
  const isPassphrase = kind === "password" && /^[a-z]{3,}(?:-[a-z]{3,}){2,}$/i.test(value);
  return isPassphrase || !isWords(value);
}

/** Changes between digits, capitals and small letters, other than from a capital to the rest of its word. */
const changesIn = (piece: string): number => (piece.match(/\d+|[A-Z]+[a-z]*|[a-z]+|[^A-Za-z\d]/g) ?? []).length - 1;

/** The strings in a text that look generated, and are not an id or a hash. Any of them may be a secret. */
export function randomLooking(text: string): string[] {
  return (text.match(/[\w+/!@#$%^*-]{10,}={0,2}/g) ?? []).flatMap((run) => {
    const isBase64 = /^[A-Za-z0-9][A-Za-z0-9+/]{30,}=*$/.test(run) && !/\/[a-z]{3,}\//.test(run);
    return (isBase64 ? [run] : run.split("/")).filter((word) => {
      if (PUBLIC.test(word) || UUID.test(word) || /^(?:[0-9a-f]{1,19}|[0-9a-f]{40}|[0-9a-f]{64})$/.test(word))
        return false;
      const isRandom = (piece: string): boolean =>
        piece.length >= 10 && !/^[0-9a-f]{1,19}$/.test(piece) && changesIn(piece) >= Math.max(4, piece.length / 5);
      return word.split(/[-_]/).some((piece) => isRandom(piece) && !isWords(piece));
    });
  });
}
