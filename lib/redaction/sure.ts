// Finds only secrets certain enough to tell an operator to rotate. Masking uses looser rules.
import { findSecrets } from "./find";
import { printedSecrets } from "./printed";
import { couldBePassword, isId, isTechnical, looksGenerated } from "./shapes";
import { type Span, textAt } from "./spans";
import { isDistinctive, isWords } from "./values";

const SHORTEST = 6;
const NAME_LIMIT = 60;

/** A quick filter: nearly every secret that `findSecrets` detects has one of these near it. Other texts are skipped. */
const SECRET_HINT =
  /pass|pw|psk|pin\b|pat\b|secret|token|key|auth|cred|bearer|jwt|salt|mnemonic|login|identified|\b[as]k\b|_[as]k\b|密|口令|码|令牌|钥|パスワード|:\S{1,256}@|:(?:\d{4,5}|\*):|\s-[abkpuw]|--user|--from-literal|hook|sqlplus|sudo -S|[sr]k_|AIza|AKI[AD]|LTAI|gsk_|xai-|hf_|npm_|whsec_|lin_api_|shp[a-z]{2}_|ops_ey|SG\.|ya29\.|hvs\.|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|xapp-|eyJ|\b[tu]-\w{20}|\d:AA/i;

/** What manuals and templates put where a secret goes, and what is left of one that somebody hid or cut short. */
const STAND_IN =
  /example|sample|placeholder|dummy|redacted|change[_-]?(?:me|this|it)|replace[_-]?(?:me|this)|\byour(?:\b|_|api|key|pass|secret|token)|[_-]here\b|\b(?:fake|insert|todo|fill)[_-]|^my[_-](?:api[_-]?)?(?:key|password|secret|token)|x{4}|\*{3}|\.{3}|…|•|^<.*>|^\$[{(a-z_]\w*[})]?$|^\[(?:.*\]|[a-z]+)$|^\d+-(?:char|digit|letter)/i;
/** Sequences that mark a key or token as a made-up example. A real password may still contain one. */
const MADE_UP = /123456|abcdefg|abc-?def-?123|abc123/i;
/** A value that only points to a secret's store, or holds the secret encrypted. */
const REFERENCE = /^(?:(?:op|vault|sm|ssm):\/\/|arn:aws:|ENC[[(])/;
/** Feishu's fields for document ids. They are named "token", but are public and grant no access. */
const DOCUMENT_ID =
  /^(?:doc|docx|document|file|folder|node|obj|parent|parent_node|sheet|spreadsheet|wiki)_?token$|^app_token$/;
/** Text before a meeting's passcode, which is meant to be shared. */
const INVITATION = /zoom\.(?:us|com)\/[jw]\/\S*$|(?:meeting pass(?:code|word)|(?:会议|入会)密码)(?: is|[:：是为])? ?$/i;
/**
 * Names of values that need no rotation: they expire by themselves, or are derived from a secret without revealing it.
 */
const NOT_TO_ROTATE = /^(?:cookie|ticket|sig|sign|signature|x-amz-signature|验证码)$|csrf|xsrf|hash$/i;
const PASSWORD_HASH = /^\$(?:[156y]|2[aby]|apr1|argon2i?d?)\$/;

export interface SureSecret {
  value: string;
  name: string | null;
}

function isSure(text: string, span: Span): boolean {
  const { kind, name = "", start } = span;
  const value = textAt(text, span);
  if (kind === "private-key") return /[\w+/]{40}/.test(value);
  if (value.length < SHORTEST || STAND_IN.test(value) || PASSWORD_HASH.test(value) || NOT_TO_ROTATE.test(name))
    return false;
  const before =
    text
      .slice(Math.max(0, start - 80), start)
      .split("\n")
      .at(-1) ?? "";
  if (REFERENCE.test(value) || INVITATION.test(before)) return false;
  if (DOCUMENT_ID.test(name) && /^[A-Za-z\d]{22,28}$/.test(value)) return false;
  if (kind !== "password" && kind !== "url" && MADE_UP.test(value)) return false;
  if (kind !== "password" && kind !== "url") return !isId(value) && couldBePassword(value) && !isFileOrHost(value);
  if (kind === "url" && name) return looksGenerated(value, true);
  // Plain words and numbers count where a setting holds them, and not where a sentence may.
  const isSetting = /(?:=|["']|^[ \t]*[a-z_]+:) ?$/.test(before);
  if (/^\d+$/.test(value)) return kind === "password";
  return isWords(value) ? isSetting && isDistinctive(value, "password") : !/\s/.test(value) || isSetting;
}

const isFileOrHost = (value: string): boolean => isTechnical(value) && !looksGenerated(value);

/** The name to list a secret under: its own field's, or else that of the setting whose value contains it. */
function findName(text: string, { name, start }: Span): string | null {
  const found =
    name || /([A-Za-z]\w+)["']? ?(?:=|: ) ?["']?\S*$/.exec(text.slice(Math.max(0, start - 200), start))?.[1];
  return found?.slice(-NAME_LIMIT) ?? null;
}

export const mayContainSecrets = (text: string): boolean => SECRET_HINT.test(text);

/** The words that could be a secret, by their looks alone. */
export const findOddWords = (text: string): string[] =>
  (text.match(/[A-Za-z\d][\w!#$%&*+./?@^~-]{6,}[\w!#$]/g) ?? []).filter(
    (word) => /[^a-z.-]/.test(word.slice(1)) && couldBePassword(word) && !isTechnical(word) && !isId(word),
  );

/** The secrets in a text. Given the command that printed it, a text that is one bare value counts too. */
export function findSureSecrets(text: string, command?: string): SureSecret[] {
  const spans = mayContainSecrets(text) ? findSecrets(text) : [];
  const isOneWord = command !== undefined && spans.length === 0 && /^\s*\S+\s*$/.test(text);
  const printed = isOneWord ? printedSecrets({ command, output: text }).filter(({ name }) => name) : [];
  return [...spans, ...printed]
    .filter((span) => isSure(text, span))
    .map((span) => ({ value: textAt(text, span), name: findName(text, span) }));
}
