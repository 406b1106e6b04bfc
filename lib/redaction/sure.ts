// Finds only the secrets that are certain enough to justify advising the operator to rotate them. Masking uses looser
// rules.
import { findSecrets } from "./find";
import { findSecretsInCommandOutput } from "./printed";
import { couldBePassword, isTechnicalWord, looksLikePublicId, looksRandomlyGenerated } from "./shapes";
import { type SecretSpan, textAt } from "./spans";
import { containsOnlyWords, isSafeToMaskEverywhere } from "./values";

const MIN_SECRET_LENGTH = 6;
const MAX_SECRET_NAME_LENGTH = 60;

/**
 * Matches keywords and prefixes that occur in nearly every text in which `findSecrets` finds a secret. A text with no
 * match is skipped, to save the slower search.
 */
const SECRET_PREFILTER_PATTERN =
  /pass|pw|psk|pin\b|pat\b|secret|token|key|auth|cred|bearer|jwt|salt|mnemonic|login|identified|\b[as]k\b|_[as]k\b|密|口令|码|令牌|钥|パスワード|:\S{1,256}@|:(?:\d{4,5}|\*):|\s-[abkpuw]|--user|--from-literal|hook|sqlplus|sudo -S|[sr]k_|AIza|AKI[AD]|LTAI|gsk_|xai-|hf_|npm_|whsec_|lin_api_|shp[a-z]{2}_|ops_ey|SG\.|ya29\.|hvs\.|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|xapp-|eyJ|\b[tu]-\w{20}|\d:AA/i;

/** Matches dummy values from manuals and templates, such as `changeme`, and values already masked or truncated. */
const DUMMY_VALUE =
  /example|sample|placeholder|dummy|redacted|change[_-]?(?:me|this|it)|replace[_-]?(?:me|this)|\byour(?:\b|_|api|key|pass|secret|token)|[_-]here\b|\b(?:fake|insert|todo|fill)[_-]|^my[_-](?:api[_-]?)?(?:key|password|secret|token)|x{4}|\*{3}|\.{3}|…|•|^<.*>|^\$[{(a-z_]\w*[})]?$|^\[(?:.*\]|[a-z]+)$|^\d+-(?:char|digit|letter)/i;
/**
 * Matches sequences such as `123456`, which show that a key or token is a made-up example. This is not applied to
 * passwords, because real ones often contain them.
 */
const MADE_UP_KEY_SEQUENCE_PATTERN = /123456|abcdefg|abc-?def-?123|abc123/i;
/**
 * Matches values that do not reveal a secret: references to a secret manager, such as `vault://…`, and encrypted
 * values.
 */
const SECRET_STORE_REFERENCE = /^(?:(?:op|vault|sm|ssm):\/\/|arn:aws:|ENC[[(])/;
/** Feishu's fields for document ids. They are named "token", but are public and grant no access. */
const FEISHU_DOCUMENT_ID_FIELD_PATTERN =
  /^(?:doc|docx|document|file|folder|node|obj|parent|parent_node|sheet|spreadsheet|wiki)_?token$|^app_token$/;
/**
 * Matches the text that precedes a video meeting's passcode. Such passcodes are meant to be shared, so are not
 * reported.
 */
const BEFORE_MEETING_PASSCODE_PATTERN =
  /zoom\.(?:us|com)\/[jw]\/\S*$|(?:meeting pass(?:code|word)|(?:会议|入会)密码)(?: is|[:：是为])? ?$/i;
/**
 * Names of values that need no rotation: they expire by themselves, or are derived from a secret without revealing it.
 */
const NAMES_NEEDING_NO_ROTATION = /^(?:cookie|ticket|sig|sign|signature|x-amz-signature|验证码)$|csrf|xsrf|hash$/i;
const PASSWORD_HASH = /^\$(?:[156y]|2[aby]|apr1|argon2i?d?)\$/;

export interface HighConfidenceSecret {
  value: string;
  name: string | null;
}

function isCertainlySecret(text: string, span: SecretSpan): boolean {
  const { kind, name = "", start } = span;
  const value = textAt(text, span);
  if (kind === "private-key") return /[\w+/]{40}/.test(value);
  if (
    value.length < MIN_SECRET_LENGTH ||
    DUMMY_VALUE.test(value) ||
    PASSWORD_HASH.test(value) ||
    NAMES_NEEDING_NO_ROTATION.test(name)
  )
    return false;
  const before =
    text
      .slice(Math.max(0, start - 80), start)
      .split("\n")
      .at(-1) ?? "";
  if (SECRET_STORE_REFERENCE.test(value) || BEFORE_MEETING_PASSCODE_PATTERN.test(before)) return false;
  if (FEISHU_DOCUMENT_ID_FIELD_PATTERN.test(name) && /^[A-Za-z\d]{22,28}$/.test(value)) return false;
  if (kind !== "password" && kind !== "url" && MADE_UP_KEY_SEQUENCE_PATTERN.test(value)) return false;
  if (kind !== "password" && kind !== "url")
    return !looksLikePublicId(value) && couldBePassword(value) && !isFileOrHost(value);
  if (kind === "url" && name) return looksRandomlyGenerated(value, true);
  // Plain words count as a secret only as a setting's value, not in prose. Digits alone count only as a password.
  const isSetting = /(?:=|["']|^[ \t]*[a-z_]+:) ?$/.test(before);
  if (/^\d+$/.test(value)) return kind === "password";
  return containsOnlyWords(value)
    ? isSetting && isSafeToMaskEverywhere(value, "password")
    : !/\s/.test(value) || isSetting;
}

const isFileOrHost = (value: string): boolean => isTechnicalWord(value) && !looksRandomlyGenerated(value);

/**
 * Returns the name to show for a secret: the name of its field or, failing that, of the setting whose value contains
 * it, such as `DATABASE_URL` for a password inside that URL.
 */
function findSecretName(text: string, { name, start }: SecretSpan): string | null {
  const found =
    name || /([A-Za-z]\w+)["']? ?(?:=|: ) ?["']?\S*$/.exec(text.slice(Math.max(0, start - 200), start))?.[1];
  return found?.slice(-MAX_SECRET_NAME_LENGTH) ?? null;
}

export const mayContainSecrets = (text: string): boolean => SECRET_PREFILTER_PATTERN.test(text);

/** Lists the words in a text that look like a secret, without regard to their context. */
export const findSecretLikeWords = (text: string): string[] =>
  (text.match(/[A-Za-z\d][\w!#$%&*+./?@^~-]{6,}[\w!#$]/g) ?? []).filter(
    (word) =>
      /[^a-z.-]/.test(word.slice(1)) && couldBePassword(word) && !isTechnicalWord(word) && !looksLikePublicId(word),
  );

/**
 * Finds the secrets in a text that are certain enough to report to the operator. Pass `command` if the text is a
 * command's output: when the command reads a secret, as `echo $TOKEN` does, a bare one-word output is reported too.
 */
export function findHighConfidenceSecrets(text: string, command?: string): HighConfidenceSecret[] {
  const spans = mayContainSecrets(text) ? findSecrets(text) : [];
  const isOneWord = command !== undefined && spans.length === 0 && /^\s*\S+\s*$/.test(text);
  const printed = isOneWord ? findSecretsInCommandOutput({ command, output: text }).filter(({ name }) => name) : [];
  return [...spans, ...printed]
    .filter((span) => isCertainlySecret(text, span))
    .map((span) => ({ value: textAt(text, span), name: findSecretName(text, span) }));
}
