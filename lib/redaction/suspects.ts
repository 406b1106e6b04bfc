// Guesses: strings that look like a credential. They are hidden in a copy that leaves, and the owner can undo that.
// The more that the text around a word speaks of credentials, the less the word has to look like one.
import { isAttribute, isHarmlessName, secretNamed } from "./names";
import { couldBePassword, isId, isTechnical, isUuid, looksChosen, looksGenerated } from "./shapes";
import { type Range, shifted, withBlankPlaceholders, withoutOverlaps } from "./spans";
import { LOGIN, PASSWORD, statedPasswords } from "./stated";
import { withRealLines } from "./syntax";
import { isOrdinary } from "./values";
import { isRareWord } from "./words";

/** How many characters are looked at: of a word, and on each side of it. */
const REACH = { word: 200, before: 100, after: 40 };

/** A password is likely to come next: after its name in the same sentence, after a user, or after an option for one. */
const LEADS_TO_PASSWORD = new RegExp(
  String.raw`(?<!\$\w{0,30})(?:${PASSWORD}|[密秘]钥|(?:auth|login|connect|credential)[a-z]{0,10}(?: = )?\(\\?["'])(?:[^.;!?。$\0]|\.\S){0,45}$|(?:\b(?:admin|root)(?:\\?["'])?(?: ?/|[:,])|@[\w.-]+ /|(?: -[uU]|--user).* -[pP]| -pw|_secret|\bcred(?:ential)?s?(?: are)?:?) ?\\?["']?$`,
  "i",
);
const NAMED_NEXT = new RegExp(
  String.raw`^(?:，| ?[(（]|\W? (?:as|is|for) (?:the|a|your|my) (?:\w+ )?| ?(?:这个|作为|是))(?:${PASSWORD})`,
  "i",
);
const ABOUT_PASSWORDS = new RegExp(
  String.raw`${PASSWORD}|${LOGIN}|assword|pw\b|secret|unlock|auth(?:enticate)?\b|secure|recovery|(?:set|add|create)[ _-]?user|\b(?:admin|root) $|\b(?:hmac|aes|crypt|cipher|sign)\b|(?: [-/][pakw]|\bp)[ :]{0,2}\\?["']?$|[密秘]钥`,
  "i",
);
const ABOUT_KEYS =
  /key|token|bearer|auth(?!or\b)|licen[sc]e|cookie|session_?id|\bsid\b|\bsig(?:nature)?\b|\b[as]k\b|salt|seed|hook|\bping\b|\bcode[=:]|\bapi\b|令牌|凭[证据]|私钥|卡密/i;
const ABOUT_HASHES =
  /sha|hash|digest|commit|\bgit\b|\brev|head|merge|branch|buil[dt]|release|deploy|image|docker|\bref|parent|提交|校验/i;

/** After these, even a random string is an id, a hash, a public key or a document's address. */
const PUBLIC_LABEL =
  /(?:(?<!(?:secret|sess|session|key)_?)(?:(?<![a-z])(?:ids?|[ug]uid)|(?:request|trace|span|order|client|user|message|open)id)|sha\d*(?:sum)?|(?<!api_)hash|md5|h1|slack|digest|checksum|sums to|etag|commit|revision|version|fingerprint|serial|serial number|trace(?:parent)?|request|nonce|cursor|boundary|integrity|;base64|public key|gpg: key|ssh-(?:rsa|ed25519)|nistp\d+|model|container|volume|record|table|\bvin|,v|[单编水型]号|代码|错误码|error code|replid|\/(?:docx?|docs|wiki|sheets|base|d|file|folder|minutes|blob|tree|commits?|video|youtu\.be))$/i;
/** After these, a word that merely could be a password is a user, a host, a product or a resource. */
const OTHER_LABEL =
  /(?:(?<![\w-])(?:user(?:name)?|for|of|on|in|at|from|by|via|the|an?|your|our|see|host|ssid|named?|-[uhn]|(?:get|describe|delete|create) secrets?|(?<=--- )PASS|durable-token|unexpected token)|[账帐][号户]|用户名?|名称|在)$/i;
const PUBLIC_BLOCK = /-----BEGIN (?:CERTIFICATE|PUBLIC KEY)-----[\w\s+/=]*/g;

/** `before` begins with the earlier line that leads up to this one, if there is one. */
type Place = Record<"before" | "after", string>;

function isHash(word: string, { before, after }: Place): boolean {
  const isHex = /^[0-9a-f]+$/.test(word) && [24, 32, 40, 56, 64, 96, 128].includes(word.length);
  if (!isHex || /(?:key|token|secret|[钥牌码])\W*$/i.test(before)) return false;
  if (/^ [ *]\S/.test(after) || (word.length > 32 ? ABOUT_HASHES : /md5/i).test(before)) return true;
  const isMeant = [ABOUT_PASSWORDS, ABOUT_KEYS].some((cue) => cue.test(before + after));
  return word.length !== 32 && !isMeant && !/(?:[=:/(]| -\w+ )\s*\\?["']?$/.test(before);
}

function isSuspect(word: string, place: Place): boolean {
  const { before, after } = place;
  const label = before.slice(-60).replace(/(?:[\s"'`\\=:：,/#*(<[>-]{1,20}| is |[是为] ?)$/, "");
  const name = label.split(/[^\w-]/).at(-1) ?? "";
  if (PUBLIC_LABEL.test(label) || (/[a-z]I[dD]$/.test(name) && isAttribute(name)) || isHarmlessName(name)) return false;
  const isLed = LEADS_TO_PASSWORD.test(before) || NAMED_NEXT.test(after);
  if (/^\d+$/.test(word)) return isLed && !/^ ?(?:[a-z]+s\b|[秒次])/.test(after);
  if (isHash(word, place) || isTechnical(word)) return false;
  if (looksGenerated(word)) return true;
  // Any other word may be a name: of a variable or an error, of a fact about a secret, or of whose it is.
  const isName = /^(?:\\?["'])?(?: ?=|\(|: )|^\\?["']:/.test(after) || OTHER_LABEL.test(label) || isAttribute(name);
  if ((isName && !/\w[!#$@]/.test(word)) || isOrdinary(word, "key")) return false;
  const isGiven = isLed || (/(?:[=:"']| is) *$/.test(before) && secretNamed(name) !== null);
  if (!couldBePassword(word)) return isGiven && !(/.[A-Z]/.test(word) && secretNamed(word));
  if (isGiven || looksChosen(word)) return true;
  // The short form of a hash.
  if (/^[0-9a-f]{7,12}$/.test(word) && !/(?:key|token|secret)\b/i.test(before)) return false;
  const [nearPassword, nearKey] = [ABOUT_PASSWORDS, ABOUT_KEYS].map((cue) => cue.test(before) || cue.test(after));
  if (nearPassword || (nearKey && (looksGenerated(word, true) || /[,/:：] ?$/.test(before)))) return true;
  if (isUuid(word)) return /(?:^| )(?:[A-Z_]+=|\w+:\/\/)$/.test(before);
  // A word and a number, if the word is rare, or they are all of a line, or are given to a program.
  if (/^[a-z]{5,}\d{3,}$/i.test(word) && isRareWord(word.replace(/\d+$/, ""))) return true;
  return /^[a-z]{5,}\d{2,}$/i.test(word) && (before + after === "" || /(?: -[cst] |(?:, ?|\w )\\?["'])$/.test(before));
}

const FILE =
  /^(?:~|\.{1,2}|\/(?:var|tmp|home|usr|opt|srv|etc|Users|private|data|mnt|run|proc|sys|dev|nix|root|app)|[a-z._-]{3,}\/[a-z][a-z\d_.-]+)\//;

/** A word whole, or the segments of an address. A file's path and a package's checksum have none. */
function segments(word: string): { part: string; at: number }[] {
  const isAddress = /^\/\/|^[\w.-]+\.[a-z]{2,}\/|^\d+\//.test(word);
  if (!isAddress && (FILE.test(word) || /^sha\d+-/.test(word))) return [];
  const hasParts = isAddress || /^\/?[a-z_-]+\d{0,3}\/|\/[a-z]{4,}\/|^.{16,}@[\w-]+\.\w/.test(word);
  if (!hasParts) return [{ part: word, at: 0 }];
  const parts = word.matchAll(/(?:[^/@]|@(?![\w-]+\.\w|[0-9a-f]{40})){4,}/g);
  return Array.from(parts, ({ 0: part, index: at }) => ({ part, at }));
}

const WORD = /(?<![\w\\*-])(\*\*)?([\w+/!@#$%^&*~-][\w+/.!@#$%^&*~?-]{2,}[\w+/!@#$%^&~-](?:={1,2}(?![\w"'/\\]))?)/g;
/** A generated password may hold brackets and separators too. */
const JUMBLE =
  /(?<=^|[\s"'=：])(?=\S{0,40}[a-z])(?=\S{0,40}[A-Z])(?=\S{0,40}\d)[!#-&(-[\]-_a-~]{8,40}(?=$|[\s\\"'，。])/g;

function suspectWords(line: string, lead: string): Range[] {
  const placeAt = ({ start, end }: Range): Place => ({
    before: (lead + line.slice(Math.max(0, start - REACH.before), start)).slice(-REACH.before),
    after: line.slice(end, end + REACH.after),
  });
  const words = Array.from(line.matchAll(WORD)).flatMap(({ 1: stars = "", 2: word = "", index }) =>
    segments(word).flatMap(({ part, at }) => {
      const range = shifted({ start: at, end: at + part.length }, index + stars.length);
      const head = part.slice(0, REACH.word);
      const isCandidate = (/^\d{6,}$/.test(head) || isRareWord(head) || couldBePassword(head)) && !isId(head);
      return isCandidate && isSuspect(head, placeAt(range)) ? range : [];
    }),
  );
  const jumbles = Array.from(line.matchAll(JUMBLE)).flatMap(({ 0: word, index: start }) => {
    const range = { start, end: start + word.length };
    const isJumble = /\w[^\w./=:-]+\w/.test(word) && !/[a-z]{5}|[A-Z]{4}/.test(word) && !/^\w+[([]\w+[)\]]/.test(word);
    return isJumble && [ABOUT_PASSWORDS, ABOUT_KEYS].some((cue) => cue.test(placeAt(range).before)) ? range : [];
  });
  return [...words, ...jumbles];
}

/** The places of the strings that look like a credential, in order and without overlaps. Never a placeholder. */
export function findSuspects(text: string): Range[] {
  const lines = withRealLines(withBlankPlaceholders(text))
    .replace(PUBLIC_BLOCK, ({ length }) => " ".repeat(length))
    // In an address, these end a word.
    .replace(/[?&](?=[\w.-]{1,40}=[^=\s])|%3A|#(?<=\/(?:[a-z]+\/|[a-z]*\?)[\w%=&.-]{1,200}#)/g, ({ length }) =>
      ",".repeat(length),
    );
  const found: Range[] = [];
  // A line such as "Recovery codes:" speaks of the lines that follow, as long as each is a single value.
  let heading = "";
  for (const { 0: line, index } of lines.matchAll(/^.*\S/gm)) {
    const isValue = /^(?:[-*\d.)]{1,4} +|(?:default|value) ?[=:] *)?(?:\S+|[\d -]+|\w+: \S+)$/.test(line.trim());
    const lead = isValue ? heading : "";
    for (const range of suspectWords(line, lead && `${lead} `)) found.push(shifted(range, index));
    for (const range of statedPasswords(line, lead)) found.push(shifted(range, index));
    if (/[:：{?？]$/.test(line)) heading = line.slice(-REACH.before);
    else if (!isValue) heading = /[=:：\0]/.test(line) ? "" : `${line.slice(-REACH.before)}.`;
  }
  return withoutOverlaps(found);
}
