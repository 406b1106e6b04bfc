// Finds suspected secrets: strings that look like a credential but may not be one. A shared incident masks them unless
// its owner chooses to show them. The more the surrounding text mentions credentials, the looser the test for a word.
import { classifySecretName, isHarmlessName, isMetadataName } from "./names";
import {
  couldBePassword,
  isTechnicalWord,
  isUuid,
  looksLikeHumanPassword,
  looksLikePublicId,
  looksLikeWeakPassword,
  looksRandomlyGenerated,
} from "./shapes";
import { blankOutMaskPlaceholders, mergeOverlappingRanges, type Range, shiftRange } from "./spans";
import { findPasswordsInProse, LOGIN_LABEL, PASSWORD_LABEL } from "./stated";
import { allMatches, unescapeLineBreaks } from "./syntax";
import { isNonSecretValue } from "./values";
import { isRareWord } from "./words";

/** The most characters to examine of a word itself, and of the text before and after it. */
const MAX_CHARS_EXAMINED = { word: 200, before: 100, after: 40 };

/**
 * Matches text that is likely to be followed by a password, such as the word "password", a user name like `admin:`, or
 * a command's password option.
 */
const PASSWORD_LABEL_BEFORE = new RegExp(
  String.raw`(?<!\$\w{0,30})(?:${PASSWORD_LABEL}|[密秘]钥|(?:auth|login|connect|credential)[a-z]{0,10}(?: = )?\(\\?["'])(?:[^.;!?。$\0]|\.\S){0,45}$|(?:\b(?:admin|root)(?:\\?["'])?(?: ?/|[:,])|@[\w.-]+ /|(?: -[uU]|--user).* -[pP]| -pw|_secret|\bcred(?:ential)?s?(?: are)?:?) ?\\?["']?$`,
  "i",
);
const PASSWORD_LABEL_AFTER = new RegExp(
  String.raw`^(?:，| ?[(（]|\W? (?:as|is|for) (?:the|a|your|my) (?:\w+ )?| ?(?:这个|作为|是))(?:${PASSWORD_LABEL})`,
  "i",
);
/**
 * Matches keywords that hint at a password. `PASSWORD_LABEL_BEFORE`, `PASSWORD_LABEL_AFTER` and `findPasswordsInProse`
 * are slow and cannot match without one of these keywords, so they are skipped for lines that have none.
 */
const SECRET_KEYWORD_PATTERN =
  /pass|pw|psk|pin\b|otp|[2m]fa|cvv|code|(?:phrase|words?|answer|question|key)\b|mnemonic|combinat|communit|log(?:ged)? ?[io]n|sign ?in|cred|wi-?fi|admin|root|cookie|auth|salt|connect|secret| -p|@[\w.-]+ \/|[密码碼令号户录陆词钥]|(?: [a-z]{3,8}){11}/i;
const PASSWORD_CONTEXT_PATTERN = new RegExp(
  String.raw`${PASSWORD_LABEL}|${LOGIN_LABEL}|assword|pw\b|secret|unlock|\blocked\b|\bto open\b|auth(?:enticate)?\b|secure|recovery|(?:set|add|create)[ _-]?user|\b(?:admin|root) $|\b(?:hmac|aes|crypt|cipher|sign)\b|(?: [-/][pakw]|\bp)[ :]{0,2}\\?["']?$|[密秘]钥`,
  "i",
);
const KEY_CONTEXT_PATTERN =
  /key|token|bearer|auth(?!or\b)|licen[sc]e|cookie|session_?id|\bsid\b|\bsig(?:nature)?\b|\b[as]k\b|salt|seed|hook|\bping\b|\bcode[=:]|\bapi\b|令牌|凭[证据]|私钥|卡密/i;
const HASH_CONTEXT_PATTERN =
  /sha(?![a-z])|hash|digest|commit|\bgit\b|\brev(?!o)|head\b|merge|branch|buil[dt]|release|deploy|image|docker|\brefs?\b|parent|sum\b|pick|提交|校验|哈希|回滚|版本|镜像/i;
/** Matches context in which a UUID is probably just an id: a noun such as "request", or a log line's timestamp. */
const ID_CONTEXT_PATTERN =
  /(?<![a-z])(?:id|req|request|trace|job|task|run|order|event|message|user|item|file|record|disk|device|tenant|chat|thread|agent|session|conversation|transaction)s?(?![a-z])|\d\d:\d\d:\d\d|任务|请求|订单|消息|记录|实例|文件/i;
/**
 * Tests whether a word is a cell in a table or CSV. The input is the text before the word, a line break in place of the
 * word, and the text after it.
 */
const TABLE_CELL_CONTEXT = /^(?:[a-z]+:)?\n$|(?:[|\t] ?|\S {2,})\n|\n(?: ?[|\t]| {2}|,\S)/;
/** Matches the settings of proxy protocols such as VMess, in which a client's id serves as its password. */
const PROXY_PROTOCOL_KEYWORD_PATTERN = /vmess|vless|tuic|alterId/i;

/**
 * Matches labels such as "id", "sha256" and "commit". A random-looking string after one is not a secret: it is an id, a
 * hash, a public key or part of a document's URL.
 */
const PUBLIC_ID_OR_HASH_LABEL_PATTERN =
  /(?:(?<!(?:secret|sess|session|key)_?)(?:(?<![a-z])(?:ids?|[ug]uid)|(?:request|trace|span|order|client|user|message|open)id)|sha\d*(?:sum)?|(?<!api_)hash|md5|h1|slack|digest|checksum|sums to|etag|commit|revision|version|fingerprint|serial|serial number|trace(?:parent)?|request|nonce|cursor|boundary|integrity|;base64|public key|gpg: key|ssh-(?:rsa|ed25519)|nistp\d+|\bvin|,v|[单编水型]号|代码|错误码|error code|replid|\/(?:(?:doc(?:x|ument)?|sheet|page|file|folder|design|board|commit|video|track|album|playlist|post|article|item|product)s?|wiki|base|d|dp|explore|minutes|blob|tree|youtu\.be))$/i;
/**
 * Matches labels such as "container" and "table", which are normally followed by an id and not a secret. It does not
 * match in a phrase such as "the token for that table: …", where a secret does follow.
 */
const RESOURCE_ID_LABEL_PATTERN =
  /(?<!\b(?:token|key|secret|password) (?:for|of|to) [\w ]{0,30})(?<![a-z])(?:model|container|volume|record|table)$/i;
/**
 * Matches words such as "user", "host" and "from", which usually precede the name of a user, host, product or resource.
 * After one of them, a word that only loosely resembles a password is not masked.
 */
const WORD_BEFORE_PLAIN_NAME_PATTERN =
  /(?:(?<![\w-])(?:user(?:name)?|for|of|on|in|at|from|by|via|the|an?|your|our|see|host|ssid|named?|-[uhn]|(?:get|describe|delete|create) secrets?|(?<=--- )PASS|durable-token|unexpected token)|[账帐][号户]|用户名?|名称|(?<!现)在)$/i;
const PUBLIC_PEM_BLOCK_PATTERN = /-----BEGIN (?:CERTIFICATE|PUBLIC KEY)-----[\w\s+/=]*/g;

/**
 * The text before and after a word that may be a secret. `before` includes any earlier line that introduces the word,
 * such as "Recovery codes:". `isCued` is true if that line or the word's own has a keyword such as "pass".
 */
type WordContext = Record<"before" | "after", string> & { isCued: boolean };
/**
 * A word, or a segment of a URL, that may be a secret, with its offsets. `isMixed` is true if its characters alone make
 * it a plausible password, as when it mixes letters and digits.
 */
type SecretCandidate = Range & { word: string; isMixed: boolean };

const NUMERIC_CODE_PATTERN = /^(?:\d{6,}|\d{4,6}-\d{4,6})$/;

const mentionsPasswordOrKey = (text: string): boolean =>
  PASSWORD_CONTEXT_PATTERN.test(text) || KEY_CONTEXT_PATTERN.test(text);

function isHash(word: string, { before, after }: WordContext, label: string): boolean {
  // Notion's links end in a page's title and a 32-digit hex id. Treat that as a hash, not a secret.
  if (/^[A-Z]\w*-(?:\w+-)*[0-9a-f]{32}$/.test(word) && before.endsWith("/")) return true;
  const isHex = /^[0-9a-f]+$/.test(word) && [16, 24, 32, 40, 56, 64, 96, 128].includes(word.length);
  if (!isHex || /(?:key|token|secret|[钥牌码])\W*$/i.test(before)) return false;
  if (/^ [ *]\S/.test(after) || (word.length > 32 ? HASH_CONTEXT_PATTERN : /md5/i).test(before)) return true;
  // Treat the word as a hash if it starts a line or sentence, or if the text around it suggests a hash.
  const isPlaced =
    /(?:^|\. )[\s"'*-]*$/.test(before) ||
    WORD_BEFORE_PLAIN_NAME_PATTERN.test(label) ||
    HASH_CONTEXT_PATTERN.test(after);
  return word.length !== 32 && isPlaced && !mentionsPasswordOrKey(before + after);
}

function isSuspectedSecret({ word, isMixed }: SecretCandidate, place: WordContext): boolean {
  const { before, after, isCued } = place;
  const isValue = /(?:[=:"']| is) *$/.test(before.slice(-20));
  if (!isMixed && !isCued && !isValue) return false;
  const label = before.slice(-60).replace(/(?:[\s"'`\\=:：,/#*(<[>-]{1,20}| is |[是为] ?)$/, "");
  const name = /(?<![\w-])[\w-]*$/.exec(label)?.[0] ?? "";
  if (
    PUBLIC_ID_OR_HASH_LABEL_PATTERN.test(label) ||
    RESOURCE_ID_LABEL_PATTERN.test(label) ||
    (/[a-z]I[dD]$/.test(name) && isMetadataName(name)) ||
    isHarmlessName(name)
  )
    return false;
  const isLed = isCued && (PASSWORD_LABEL_BEFORE.test(before) || PASSWORD_LABEL_AFTER.test(after));
  if (NUMERIC_CODE_PATTERN.test(word)) return isLed && !/^ ?(?:[a-z]+s\b|[秒次])/.test(after);
  if (isHash(word, place, label)) return false;
  if (looksRandomlyGenerated(word)) return true;
  // A UUID after a collection's name in a path, as in `/orders/…`, is an id.
  if (isUuid(word) && before.endsWith("s/") && ID_CONTEXT_PATTERN.test(name)) return false;
  // Rule out a word that is a name and not a value, judging by the text around it. For example, it follows a label such
  // as "user" or `key_id`, or it is followed by `=`, `(` or `:` like a variable, function or error.
  const isLabelled = WORD_BEFORE_PLAIN_NAME_PATTERN.test(label) || (isMetadataName(name) && !/\(\\?["']$/.test(before));
  const isName = isLabelled || /^(?:\\?["'])?(?: ?=|\(|: )|^\\?["']:/.test(after);
  if ((isName && !/\w[!#$@]/.test(word)) || isNonSecretValue(word, "key")) return false;
  const isGiven = isLed || ((isValue || isMixed) && classifySecretName(name) !== null);
  if (!isMixed) return isGiven && !(/.[A-Z]/.test(word) && classifySecretName(word));
  if (isGiven || looksLikeHumanPassword(word)) return true;
  // Rule out an abbreviated hash, such as a short commit id.
  if (/^[0-9a-f]{7,12}$/.test(word) && !/(?:key|token|secret)\b/i.test(before)) return false;
  const [nearPassword, nearKey] = [PASSWORD_CONTEXT_PATTERN, KEY_CONTEXT_PATTERN].map(
    (cue) => cue.test(before) || cue.test(after),
  );
  if (nearPassword || (nearKey && (looksRandomlyGenerated(word, true) || /[,/:：] ?$/.test(before)))) return true;
  // Many services use a UUID as an API key, so a UUID is a suspect unless its context shows it to be an id.
  if (isUuid(word.replace(/^[a-z]{2,3}[-_]/, "")))
    return !ID_CONTEXT_PATTERN.test(before + after) && !TABLE_CELL_CONTEXT.test(`${before}\n${after}`);
  // Inside a URL's path, a word that looks like a weak password is more likely a user's name.
  return looksLikeWeakPassword(word) && !/\/\/\S+\/$/.test(before);
}

const FILE_PATH_PATTERN =
  /^(?:~|\.{1,2}|\/(?:var|tmp|home|usr|opt|srv|etc|Users|private|data|mnt|run|proc|sys|dev|nix|root|app)|[a-z._-]{3,}\/[a-z][a-z\d_.-]+)\//;

/**
 * Splits a word into the parts that are each checked for a secret. A URL gives its segments, and most other words stay
 * whole. A file path or a package checksum gives no parts, since it is not a secret.
 */
function splitUrlSegments(word: string): { part: string; at: number }[] {
  const isAddress = /^\/\/|^[\w.-]+\.[a-z]{2,}\/|^\d+\//.test(word);
  if (!isAddress && (FILE_PATH_PATTERN.test(word) || /^sha\d+-/.test(word))) return [];
  const hasParts = isAddress || /^\/?[a-z_-]+\d{0,3}\/|\/[a-z]{4,}\/|^.{16,}@[\w-]+\.\w/.test(word);
  if (!hasParts) return [{ part: word, at: 0 }];
  const parts = word.matchAll(/(?:[^/@]|@(?![\w-]+\.\w|[0-9a-f]{40})){4,}/g);
  return Array.from(parts, ({ 0: part, index: at }) => ({ part, at }));
}

const CANDIDATE_WORD_PATTERN =
  /(?<![\w\\*-])(\*\*)?([\w+/!@#$%^&*~-][\w+/.!@#$%^&*~?-]{2,}[\w+/!@#$%^&~-](?:={1,2}(?![\w"'/\\]))?)/g;
/**
 * Matches a generated password that contains punctuation such as brackets or commas. The normal search for words would
 * split such a password into pieces and miss it.
 */
const PUNCTUATED_PASSWORD =
  /(?<![^\s"'=：])(?=\S{0,40}\d)(?=\S{0,40}[A-Z])(?=\S{0,40}[a-z])[!#-&(-[\]-_a-~]{8,40}(?=$|[\s\\"'，。])/g;

/**
 * Caches the results of `findSecretCandidatesInWord` by word, since texts repeat their words. A microtask clears the cache once the
 * current synchronous work ends. It is a plain `Map` because an LRU cache is too slow here.
 */
const secretCandidatesByWord = new Map<string, SecretCandidate[]>();

/**
 * Returns the parts of a word that are unusual enough to be a secret, such as a rare word or letters mixed with digits.
 * The caller then decides from the surrounding text whether each is one.
 */
function findSecretCandidatesInWord(whole: string): SecretCandidate[] {
  const earlier = secretCandidatesByWord.get(whole);
  if (earlier) return earlier;
  const candidates: SecretCandidate[] = [];
  for (const { part, at } of splitUrlSegments(whole)) {
    const word = part.slice(0, MAX_CHARS_EXAMINED.word);
    if (!NUMERIC_CODE_PATTERN.test(word) && (looksLikePublicId(word) || isTechnicalWord(word))) continue;
    const isMixed = couldBePassword(word);
    const isUnusual =
      isMixed || NUMERIC_CODE_PATTERN.test(word) || isRareWord(word) || /^[a-z]+(?:[A-Z][a-z]+){2,}$/.test(word);
    if (isUnusual) candidates.push({ word, isMixed, start: at, end: at + part.length });
  }
  if (secretCandidatesByWord.size === 0) queueMicrotask(() => secretCandidatesByWord.clear());
  if (secretCandidatesByWord.size < 100_000) secretCandidatesByWord.set(whole, candidates);
  return candidates;
}

function findSuspectedSecretsInLine(line: string, heading: string, isProxy: boolean): Range[] {
  const lead = heading && `${heading} `;
  const isCued = SECRET_KEYWORD_PATTERN.test(lead + line);
  const placeAt = ({ start, end }: Range): WordContext => ({
    before: (lead + line.slice(Math.max(0, start - MAX_CHARS_EXAMINED.before), start)).slice(
      -MAX_CHARS_EXAMINED.before,
    ),
    after: line.slice(end, end + MAX_CHARS_EXAMINED.after),
    isCued,
  });
  const found = isCued ? findPasswordsInProse(line, heading) : [];
  for (const { 1: stars = "", 2: word = "", index } of allMatches(line, CANDIDATE_WORD_PATTERN)) {
    for (const candidate of findSecretCandidatesInWord(word)) {
      const [start, end] = [index + stars.length + candidate.start, index + stars.length + candidate.end];
      if ((isProxy && isUuid(candidate.word)) || isSuspectedSecret(candidate, placeAt({ start, end })))
        found.push({ start, end });
    }
  }
  for (const { 0: word, index: start } of /\w[^\w\s./=:"'-]+\w/.test(line)
    ? allMatches(line, PUNCTUATED_PASSWORD)
    : []) {
    const range = { start, end: start + word.length };
    const isJumble = /\w[^\w./=:-]+\w/.test(word) && !/[a-z]{5}|[A-Z]{4}/.test(word) && !/^\w+[([]\w+[)\]]/.test(word);
    const { before } = placeAt(range);
    if (isJumble && (mentionsPasswordOrKey(before) || PASSWORD_LABEL_BEFORE.test(before))) found.push(range);
  }
  return found;
}

/**
 * Returns the ranges of the strings that look like a credential, in order and without overlaps. Placeholders of already
 * masked secrets are skipped.
 */
export function findSuspectedSecretRanges(text: string): Range[] {
  const lines = unescapeLineBreaks(blankOutMaskPlaceholders(text))
    .replace(PUBLIC_PEM_BLOCK_PATTERN, ({ length }) => " ".repeat(length))
    // Turn a URL's separators into commas, so that they end a word.
    .replace(/[?&](?=[\w.-]{1,40}=[^=\s])|%3A|#(?<=\/(?:[a-z]+\/|[a-z]*\?)[\w%=&.-]{1,200}#)/g, ({ length }) =>
      ",".repeat(length),
    );
  const found: Range[] = [];
  const isProxy = PROXY_PROTOCOL_KEYWORD_PATTERN.test(lines);
  // A line such as "Recovery codes:" is context for the lines below it, for as long as each holds a single value.
  let heading = "";
  for (const { 0: line, index } of allMatches(lines, /^.*\S/gm)) {
    const isValue = /^(?:[-*\d.)]{1,4} +|(?:default|value) ?[=:] *)?(?:\S+|[\d -]+|\w+: \S+)$/.test(line.trim());
    for (const range of findSuspectedSecretsInLine(line, isValue ? heading : "", isProxy))
      found.push(shiftRange(range, index));
    if (/[:：{?？]$/.test(line)) heading = line.slice(-MAX_CHARS_EXAMINED.before);
    else if (!isValue) heading = /[=:：\0]/.test(line) ? "" : `${line.slice(-MAX_CHARS_EXAMINED.before)}.`;
  }
  return mergeOverlappingRanges(found);
}
