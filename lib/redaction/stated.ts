// Finds passwords that are stated in a sentence, such as "the password is blue river stone". They may be plain words,
// digits or Chinese, so only the surrounding words show that they are passwords.
import { looksLikePublicId } from "./shapes";
import { type Range, shiftRange } from "./spans";
import { allMatches } from "./syntax";
import { isNonSecretValue, isRemarkNotPassword } from "./values";
import { isEverydayWord } from "./words";

export const PASSWORD_LABEL = String.raw`pass(?:wor[dt]s?|wd|phrase|code)|(?<![a-z]|--- )(?:pass(?! \d:|[,/]| +[#/]| (?!is |was )[a-z]+ )|pwd?|psk|pin(?! (?:the|an?|this|that|it) )|otp|totp|2fa|mfa|cvv)\b|(?:access|door|gate|alarm|verification|security|login|sms|auth|recovery|backup|unlock|seed|secret|invite|one-time) ?(?:codes?|phrase|words?|answer|question)|mnemonic|(?:safe|lock) combination|(?:setup|recovery|licen[sc]e|network|wpa2?) key|(?:snmp\S{0,8} |r[ow])community|密[码碼]|口令|暗号|密保|助记词|(?:授权|验证|激活|提取|邀请|恢复|动态|门禁|解锁|安全|访问)码`;
export const LOGIN_LABEL = String.raw`\blog(?:ged)? ?[io]n|\bsign ?in|\bcred(?:ential)?s?\b|wi-?fi|[账帐][号户]|账密|用户名|登[录陆]`;

/**
 * The range of Chinese characters, for use in a regex character class. `\p{Script=Han}` is avoided because it needs the
 * `u` flag, which makes this file's patterns several times slower.
 */
const HAN_CHARACTER_RANGE = "\u3400-\u9fff";
const LABEL_VALUE_SEPARATOR_PATTERN = String.raw`(?: (?:is|was|to|as|be)(?: now| still| just)?:? |'s |[:：=?？] ?| ?[是为成了][:：]? ?| ->? |(?:\?\?|\|\||,) (?=\\?["']))`;
/**
 * A lookahead for the end of a clause, such as punctuation or "and". Plain words count as a passphrase only if this
 * follows them, so that the first few words of a longer sentence are not mistaken for one.
 */
const CLAUSE_END_LOOKAHEAD = String.raw`(?=[\\"'\x60”」*]|[.,;!)]?$|[.,;!] | \(| ?[，。（）${HAN_CHARACTER_RANGE}]| (?:and|but|if|for|now|on|-|—) )`;
const PASSPHRASE_VALUE_PATTERN = `(?<![a-z])[a-z]{2,}(?:[ ._-][a-z]{2,}){0,23}?${CLAUSE_END_LOOKAHEAD}`;
const NUMERIC_PASSWORD_PATTERN = String.raw`(?:\d{4,}|\d{3}(?=[ -]\d{3})|\d\d-\d\d-\d\d)(?:[ -]\d{3,6})*(?![\w%]|[.:/-]\d| ?[秒次天年位]| [a-z]+s\b)|[a-z\d]{4}(?:[ -][a-z\d]{4}){3,7}\b`;
const QUOTED_PASSWORD_PATTERN = String.raw`(?<=["'\x60“「])\w[^"'\x60”」\\]{3,80}(?=\\?["'\x60”」])`;
const MIXED_CHARACTER_PASSWORD_PATTERN = String.raw`(?<![\w$@])(?=[a-z\d]{0,40}(?:\d[a-z]|[a-z]\d|[!@#$%^&*]\w))[\w!@#$%^&*]{6,60}(?![\w(/:=-]|\.\w)`;

const PASSWORD_IN_PROSE_PATTERNS = [
  String.raw`(?:${PASSWORD_LABEL})(?:[^\n,;:，。\0]{0,40}?${LABEL_VALUE_SEPARATOR_PATTERN}|[:：=] ?\0+ )?[ (\\"'\x60“「*]{0,4}(?<value>${QUOTED_PASSWORD_PATTERN}|${MIXED_CHARACTER_PASSWORD_PATTERN}|${NUMERIC_PASSWORD_PATTERN}|${PASSPHRASE_VALUE_PATTERN})`,
  String.raw`(?<value>(?<![\w.-])\d{4,8}(?= ?(?:is|是)[^.。]{0,30}(?:${PASSWORD_LABEL}|code))|(?<=(?:your|the|my) (?:(?!error|exit|status|zip|post)\w{1,20} )?code (?:[a-z ]{1,30} )?(?:is|was):? )\d{4,8}\b)`,
  String.raw`(?:提取|访问|验证|邀请)码[:：是 ]{0,2}(?<value>[a-z\d]{4,8})\b`,
  String.raw`(?:密码|口令|暗号)(?:是|为|[改设换]成了?)[“「"]?(?<value>[${HAN_CHARACTER_RANGE}]{4,12}\d*)(?=[”」"，。]|$)`,
  // A quoted phrase directly beside a label such as "password" counts as a password, even if its words are common.
  `(?:${PASSWORD_LABEL}) ["“](?! )(?<phrase>${QUOTED_PASSWORD_PATTERN})`,
  String.raw`(?<phrase>${QUOTED_PASSWORD_PATTERN})["'\x60”」] ?(?:is (?:the|my|our) (?:\w+ )?|是.{0,6})(?:${PASSWORD_LABEL})`,
  // This matches 12 to 24 short words in a row, which may be a crypto wallet's recovery phrase even with no label.
  String.raw`(?<![\w-])(?<value>[a-z]{3,8}(?: [a-z]{3,8}){11,23})(?![\w-])`,
  // A user name and password separated by a slash, as in `admin / hunter2`.
  String.raw`(?:(?:${LOGIN_LABEL})[^\n/]{0,30}?[\w@.-]{2}|(?<![\w/.-])(?:admin|root)) ?/ ?(?<value>[a-z\d]{5,})(?![\w/-]|\.\w)`,
  String.raw`[a-z]_(?:cookie|auth|salt|community)["']?(?:=|: )["']?(?<value>[a-z]{8,})\b`,
].map((pattern) => new RegExp(pattern, "dgi"));

const ENGLISH_STOP_WORD_PATTERN =
  /^(?:an?|the|to|of|[io]n|is|it|be|by|at|as|or|and|for|not|no|you|we|was|are|has|can|too|with|from)$/i;

const isCommonWord = (word: string): boolean =>
  isEverydayWord(word) ||
  isNonSecretValue(word, "password") ||
  /(?:[^e]ed|ing|[^fi]ly|ble|[st]ion|ive|[^s]ers)$/.test(word);

function isPlausiblePasswordInProse(value: string): boolean {
  if (/^\p{Script=Han}/u.test(value)) return !isRemarkNotPassword(value);
  if (isNonSecretValue(value, "password") || looksLikePublicId(value)) return false;
  if (/[\d!@#$%^&*]/.test(value)) return !/^\d{1,4}[a-z]+$/.test(value);
  if (/^(?:admin|root|guest|postgres)$/.test(value)) return true;
  const words = value.split(/[ ._-]/);
  if (words.length < 3) return value.length >= 5 && !/Error$/.test(value) && !words.some(isCommonWord);
  return (
    words.filter(isCommonWord).length <= words.length / 2 && !words.some((word) => ENGLISH_STOP_WORD_PATTERN.test(word))
  );
}

/**
 * Finds the passwords stated in a line of prose. `lead` is an earlier line that may introduce `line`, such as
 * "Password:", or an empty string.
 */
export function findPasswordsInProse(line: string, lead: string): Range[] {
  const before = /[:：?？]$/.test(lead) && !/[:=]/.test(line) ? lead : "";
  const [text, indent] = [before + line.trimStart(), line.length - line.trimStart().length];
  return PASSWORD_IN_PROSE_PATTERNS.flatMap((pattern) => allMatches(text, pattern)).flatMap(({ indices, groups }) => {
    const [start = 0, end = 0] = indices?.groups?.value ?? indices?.groups?.phrase ?? [];
    const isFound =
      start >= before.length && (groups?.phrase?.includes(" ") ?? isPlausiblePasswordInProse(text.slice(start, end)));
    return isFound ? shiftRange({ start, end }, indent - before.length) : [];
  });
}
