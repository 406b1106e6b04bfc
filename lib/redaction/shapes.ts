// Classifies a string by its characters alone: randomly generated, like a human's password, or clearly neither.
import { isEverydayWord, isRareWord } from "./words";

/** Matches pairs of letters that are rare in English words and in identifiers, and so suggest a random string. */
const RARE_LETTER_PAIR =
  /a(?=[ehjoqz])|b(?=[^aceijloprstuy])|c(?=[^acehiklorstuy])|d(?=[^acdegilorsuvy])|e(?=[hjz])|f(?=[^aefilortuy])|g(?=[^aeghilmnorsu])|h(?=[^aeimorstuy])|i(?=[hijquwy])|j(?=[^aeosu])|k(?=[^aeilns])|l(?=[bghjkmnqrwxz])|m(?=[^abeilmopsu])|n(?=[hjqwxz])|o(?=[hjqyz])|p(?=[^aehiloprstuy])|q(?=[^u])|r(?=[hjqxz])|s(?=[bdgjrvxz])|t(?=[bdgjkqvwxz])|u(?=[hjkquvwxyz])|v(?=[^aeio])|w(?=[^aehinors])|x(?=[^ceipt])|y(?=[^aeilmnpst])|z(?=[^aeio])/gi;

/**
 * Scores how random a string of letters and digits looks. The score is the fraction of its positions at which a new
 * word or number begins, or a rare pair of letters occurs. This method was chosen in a trial on 18,000 random strings,
 * where it detected 98% and an entropy test only 14%. A BPE tokenizer detected all of them, but would add 170 ms and 40
 * MB to every capture of an incident.
 */
function randomnessScore(run: string): number {
  const parts = run.match(/\d+|[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? [];
  return parts.reduce((sum, part) => sum + 1 + (part.match(RARE_LETTER_PAIR)?.length ?? 0), -1) / run.length;
}

/** Whether most of a text is whole words, as in `McpClientManager`. */
function isMostlyWords(text: string): boolean {
  const words = (text.match(/(?:[A-Z]|(?<=[^A-Za-z\d]))[a-z]{3,}/g) ?? []).filter(
    (word) => randomnessScore(word) === 0,
  );
  return words.join("").length > text.length / 2;
}

export const isUuid = (word: string): boolean => /^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i.test(word);

const isHex = (run: string): boolean => /^(?:0x)?[0-9a-f]+$/i.test(run);

/** Groups of equal length joined by hyphens, as in a licence key, a recovery key or an app password. */
const LICENCE_KEY_FORMAT_PATTERN =
  /^(?:[a-z\d]{4}(?:-[a-z\d]{4}){3,}|[a-z\d]{5}(?:-[a-z\d]{5}){2,}|\d{6}(?:-\d{6}){4,})$/i;

/** Whether a word looks randomly generated. Pass `expected` if its context suggests a secret, to loosen the test. */
export function looksRandomlyGenerated(word: string, expected = false): boolean {
  if (isUuid(word)) return expected;
  if (LICENCE_KEY_FORMAT_PATTERN.test(word) && (/\d[a-z]|^[\d-]{30}/i.test(word) || isRareWord(word))) return true;
  const runs = word.replace(/%[0-9A-F]{2}/g, "-").match(/[A-Za-z0-9]+/g) ?? [];
  const isRandom = (run: string): boolean => {
    if (isHex(run))
      return /[a-f]/i.test(run) && /\d/.test(run) && run.length >= (expected ? 10 : run === word ? 16 : 20);
    if (expected) return run.length >= 8 && randomnessScore(run) > 0.24 && !isMostlyWords(run);
    if (run === word && run.length >= 8 && /[a-z]\d+[a-z]+\d/i.test(run) && randomnessScore(run) > 0.45) return true;
    if (/^(?:[A-Z]{1,4}[a-z]*|[a-z]+)\d*$/.test(run) && run.length < 16) return false;
    const shortest = /[a-z]/.test(run) && /[A-Z]/.test(run) ? 10 : 13;
    return run.length >= shortest && randomnessScore(run) > (run.length < 16 ? 0.38 : 0.3) && !isMostlyWords(run);
  };
  if (runs.some(isRandom)) return true;
  // A generated word may contain symbols, so also judge its alphanumeric runs joined together.
  const joined = runs.filter((run) => expected || !isHex(run)).join("");
  if (expected) return joined.length >= 10 && randomnessScore(joined) > 0.36 && !isMostlyWords(word);
  const shortest = /[a-z][A-Z\d].*[a-z][A-Z\d]/.test(word) ? 12 : 16;
  return joined.length >= shortest && /[A-Z]/.test(joined) && randomnessScore(joined) > 0.45;
}

/**
 * Matches ids that look random but are not secret, by the prefixes that Hermit, Feishu, Slack and model providers use.
 */
const PUBLIC_ID_PATTERN =
  /^(?:(?:o[cumn]|cli|(?:srv)?toolu|call|msg|req|resp|img)_\w[\w-]+|[a-z_]{3,24}_[0-9a-f]{12}|[CDGTUW](?=[A-Z]*\d)[0-9A-Z]{8,10})$/;

export const looksLikePublicId = (word: string): boolean => PUBLIC_ID_PATTERN.test(word);

const NON_SECRET_TECHNICAL_PATTERN = new RegExp(
  [
    // A number, date, time, version or IP address, with an optional unit.
    String.raw`^[v^~+-]?\d[\d.,:/+*T_-]*(?:(?<!^\d{6,})[a-z]{1,2}|[%sZ]|[mnu]s|[KMGT]?i?B|[kmg]?[br]ps|min|bits?|days?)?$|^.{0,24}\d\.\d+[.+]\w.{0,16}$|deb\d+u\d|^[0-9a-f]{7,40}\.{2,3}[0-9a-f]{7,40}$|^(?:en|wl)p\d+s\d|^(?:\d+[dhms]){2,4}$`,
    String.raw`^(?:sha|md|aes|rsa|[erh]s|ed|x|base|utf|nvme|enp|socks|argon|pbkdf|o?auth|tlsv?|https?|ipv|wpa|u?int|float|python|ssh)[\d_.-]+[a-z]{0,3}$`,
    String.raw`^(?:claude|gpt|gemini|deepseek|qwen|llama|glm|kimi|doubao|mistral)[\d.]*-`,
    String.raw`^(?:\d+-)?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)-\d+$|(?:Error|Exception)$|^--[a-z][a-z\d-]+$|^-(?:sha\d+|base64)$|^\$[a-z_]+$|^(?:com|org|java|io|net|hashlib)\.[\w.$@]+$|^[a-z]{2}-[a-z]+-\d$|^#\d|^\d+#[a-z]+-\d+$`,
    // The id of a pod, a cloud resource or a payment, or a package's checksum.
    String.raw`^(?:chatcmpl|sha\d+|i|ep|req|file|pvc)-|^(?:file|run|cus|pi|ch|evt|sub|pk_live|pk_test)_|-[a-z0-9]{8,10}-[a-z0-9]{5}$|^(?:subnet|vol|sg|vpc|ami)-[0-9a-f]+$|^[a-z]+_\d{9,}$|^wx[0-9a-f]{16}$|^iZ\w{20,21}Z$`,
    // A file name, hostname or email address.
    String.raw`\.(?:[cm]?[jt]sx?|json|ya?ml|toml|ini|conf|cfg|env|xml|html?|css|map|md|txt|log|csv|tsv|xlsx?|docx?|pptx?|pdf|png|jpe?g|gif|svg|webp|mp[34]|wav|so(?:\.\d+)*|zip|t?gz|tar|xz|jar|whl|deb|rpm|iso|sql|db|bak|tmp|py|go|rs|rb|sh|java|php|pem|crt|key|pub|service|sock|com|net|org|io|cn|dev|app|local|internal|example)$`,
  ].join("|"),
  "i",
);

export const isTechnicalWord = (word: string): boolean =>
  (NON_SECRET_TECHNICAL_PATTERN.test(word) && !LICENCE_KEY_FORMAT_PATTERN.test(word)) ||
  /^[A-Z]{2,6}(?:-\d+|\d{1,3})$|^01[0-9A-Z]{24}$|^[a-z]+@[a-z-]+\d{0,2}$/.test(word);

/** Whether the word is built as people build passwords: `Admin@123`, `Summer2024` or `Tea-Kettle-77`. */
export function looksLikeHumanPassword(word: string): boolean {
  if (word.length < 8 || word.length > 48 || !/\d/.test(word) || !/[a-z]/i.test(word)) return false;
  if (/^[a-z]{0,6}(?:123456|1qaz|1q2w|qwer|asdf|zxcv)/i.test(word)) return true;
  const hasBothCases = /[a-z]/.test(word) && /[A-Z]/.test(word);
  if (/%[0-9A-F]{2}|[/=]|^[A-Z]\w*![A-Z]\d+$|\*\*|\d\.\d/.test(word)) return false;
  if (/\w[!$^&*?]+\w|[a-z]@\d{3}|\d[!#$@]+$/i.test(word) || (hasBothCases && /[!@#$%^&*+~]/.test(word))) return true;
  // Digits that stand for letters, as in `s3cret`.
  if (/^[A-Za-z]*[a-z][0134][a-z]{3,}(?:[A-Z][a-z]+|\d+)$|pass(?:word)?\d+$|\d(?:token|pass)$/.test(word)) return true;
  const parts = word.split(/[-_.]/);
  const isPhrase = parts.every((part) => /^[a-z]*(?:[A-Z][a-z]+|\d+(?!\d)[a-z]*)*$/.test(part));
  const isLong = word.length >= 10 && !/(?:8|16|32|64|256|V\d|S3|Ec2)[A-Z]|\./.test(word);
  return hasBothCases && isPhrase && (isLong || parts.length > 2 || /\d{3}/.test(word));
}

/**
 * Matches words with digits that resemble weak passwords but are not: a library (`libssl3`), a host (`web01`), a bit
 * width (`uint64`), a short hash, or a flight or order code (`CA1234`).
 */
const NON_PASSWORD_WITH_DIGITS_PATTERN =
  /^lib[^e]|^[a-z]+0{1,2}\d$|\D(?:16|32|64|128|256|512)$|^[0-9a-f]+$|^[A-Z]{1,4}\d+$/;

/**
 * Whether a word looks like a weak password, such as `sunflower77`, `n0tpublic` or `mango#tree`. It returns false for
 * similar-looking names such as `worker12`, `urllib3` and `html2text`.
 */
export function looksLikeWeakPassword(word: string): boolean {
  if (word.length < 7 || NON_PASSWORD_WITH_DIGITS_PATTERN.test(word)) return false;
  if (
    /^[a-z]{2,}\d{4,}[a-z]*$|^[a-z]{4,}\d{3}$|^\d{4,}[a-z]{2,}\d*$|^[a-z]{3,}[!@#$&^](?:[a-z]{3,}|\d\d+)$/i.test(word)
  )
    return true;
  if (/^(?=.{8})[a-z]+(?:[013-57][a-z]+)+\d*$/i.test(word)) return true;
  const [, letters] =
    /^((?:[a-z]+_(?=[a-z]+\d))?[a-z]{4,})(?:\d\d[a-z]*|[_.]\d{2,})$/i.exec(word) ??
    /^([A-Z][a-z]+)\d$/.exec(word) ??
    [];
  return letters?.split("_").some((part) => !isEverydayWord(part)) ?? false;
}

/**
 * Matches words that are built like a password: letters mixed with digits or symbols, or four words joined by hyphens.
 */
const PASSWORD_LIKE_WORD_PATTERN =
  /[a-z]\d|\d[a-z]|[a-z][_.-]\d+$|[a-z]_\d{3,}_|[a-z][!@#$%^&*+]+\w|^[a-z]{4,}(?:-[a-z]{4,}){3}$/i;

/** Whether a word is plausible as a password. This is a loose test, for use where the context already suggests one. */
export const couldBePassword = (word: string): boolean =>
  word.length >= 6 &&
  (PASSWORD_LIKE_WORD_PATTERN.test(word) ||
    looksLikeHumanPassword(word) ||
    looksRandomlyGenerated(word, true) ||
    looksRandomlyGenerated(word));
