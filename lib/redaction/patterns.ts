// Finds secrets by their format, or by their position in a header, URL, sentence or command. Every pattern starts with
// a literal or has a bounded lookbehind, so matching takes linear time.
import { SECRET_ARGUMENT_RULES } from "./commands";
import { SECRET_NAME_SUFFIXES } from "./names";
import { couldBePassword, isTechnicalWord, looksLikePublicId } from "./shapes";
import { type SecretKind, type SecretSpan, TRUNCATION_PATTERN } from "./spans";
import { createValueEndFinder, parseValueAt, QUOTE_CHAR_PATTERN } from "./syntax";
import { isFunctionCall, isNonSecretValue, isVariableOrPlaceholder } from "./values";

/**
 * A rule for finding a secret. If `pattern` has a capture group named `secret`, that group is the secret. Otherwise the
 * secret is the value that follows the match, minus any prefix that `skip` matches. Two more groups are optional:
 * `name` captures the secret's label, and `said` matches prose such as "the password is", after which the value must
 * also look like a secret.
 */
type SecretPatternRule = { kind: SecretKind; pattern: RegExp; skip?: RegExp; isArgument?: boolean };

const compileRules = (kind: SecretKind, flags: string, patterns: string[]): SecretPatternRule[] =>
  patterns.map((pattern) => ({ kind, pattern: new RegExp(pattern, `dg${flags}`) }));

const SECRET_PATTERN_RULES: SecretPatternRule[] = [
  ...compileRules("token", "i", [
    String.raw`(?<name>authorization)(?:${QUOTE_CHAR_PATTERN})? {0,3}[:=] {0,3}(?:${QUOTE_CHAR_PATTERN})?(?:(?:bearer|basic|token|bot) {1,4}|(?:[\w-]{2,20} )?(?=[\w.~+/-]{12})(?=\S{0,64}\d))(?<secret>[\w.~+/=-]+)`,
    String.raw`bearer(?: {1,4}|%20)(?![a-z]{1,15}(?![\w~+/=…-]|\.\w))(?<secret>[\w.~+/=-]*[\w=])`,
    String.raw`(?<name>cookie)(?:${QUOTE_CHAR_PATTERN})?: {0,3}(?:${QUOTE_CHAR_PATTERN})?(?<secret>[\w.-]{1,80}=(?:(?<==)"(?! )[^\n"]{1,500}"|[^\n"'\\│])+)`,
  ]),
  ...compileRules("url", "i", [
    // A password in a URL. If it was not percent-encoded, it may contain `@`, `/` or both.
    String.raw`://[^\s/:@"']{0,256}:(?!\d{1,5}[?/])(?<secret>[^\s/@"']{1,64}@[^\s/.:"']{0,20}/[^\s@"',?]{1,40}(?<!/)|[^\s/"']{1,256}|[^\s@"']{1,64})@(?!sha256:)`,
    String.raw`://[\w.-]{1,64}:(?!\d{1,5}\b|latest\b)(?<secret>[^\s/@"'…]{1,256})(?=${TRUNCATION_PATTERN})`,
    String.raw`[?&](?<name>access_key|key|ticket|sig|sign|signature|auth|x-amz-signature)=(?<secret>[\w.~+/%=-]{8,})`,
    String.raw`(?:/bot/v2/hook/|hooks\.slack\.com/services/|/api/webhooks/)(?<secret>[\w/-]+)`,
    // A MySQL address as Go writes it (`user:password@tcp(…)`), and an Oracle login (`user/password@…`).
    String.raw`(?=@(?:tcp[46]?|unix)\()(?<=(?<![^\s="'\x60(/])[\w.-]{1,64}:(?<secret>[^\s"']{1,128}?))`,
    String.raw`(?:jdbc:oracle:\w{1,8}:|\b(?:connect(?= \S{1,200}@)|sqlplus(?: -\w)?|sqlldr|expdp|impdp) )[\w$#]{1,64}/(?<secret>[^\s"'@]{1,128})`,
  ]),
  ...SECRET_NAME_SUFFIXES.flatMap(([kind, name]) =>
    compileRules(kind, "i", [
      String.raw`(?<!\S)--(?!no-)(?<name>[\w-]{0,30}?(?:${name})) {1,4}(?!-)`,
      String.raw`(?<name>${name})(?<said>(?: (?:for|of|to|on)(?: [^ \n]{1,40}){1,4}?)? is:? | ?(?:[是为]|[改设换][成为]了?)[:：]? ?)`,
    ]),
  ),
  ...compileRules("password", "im", [
    String.raw`\b(?:identified(?: with \w{1,40})? by|(?:with|encrypted) password) (?=${QUOTE_CHAR_PATTERN})`,
    String.raw`\bdefine\( ?${QUOTE_CHAR_PATTERN}(?<name>\w{0,60}(?:password|key|salt|secret))${QUOTE_CHAR_PATTERN}, ?(?=${QUOTE_CHAR_PATTERN})`,
    // A login call in source code, whose last argument is the password, after the user name.
    String.raw`(?:\bauth=|BasicAuth|\.login|\.auth)\((?:[^\n,()]{1,100}, ?){1,3}(?=${QUOTE_CHAR_PATTERN})`,
    String.raw`(?<!\S)--(?<name>pass|pwd?) {1,4}(?!-)`,
    // The next four patterns match the passwords in `.netrc`, `.pgpass`, `redis.conf` and `/etc/shadow`, in that order.
    String.raw`\b(?:(?:machine\s{1,20}\S{1,100}|default)\s{1,40}login\s{1,20}\S{1,100}|machine (?:localhost|\S{1,60}\.\w{1,20}))\s{1,40}password[ \t]{1,20}`,
    String.raw`(?<=^|["'])[\w*./-]{1,100}(?<!\.(?:py|[jt]sx?|go|java|log|md|txt)):(?:\d{4,5}|\*):[a-z_*][\w-]{0,62}:[a-z_*][\w.@-]{0,62}:(?<secret>[^\s"']{1,200})(?= *$|["'])`,
    String.raw`(?<![\w-])(?<name>requirepass|masterauth) {1,4}(?=\S)`,
    String.raw`(?<secret>\$(?:[156y]|2[aby]|apr1|argon2i?d?)\$[\w./$=,+]{20,})`,
    // These match a password that is piped to a program, as in `echo PASSWORD | sudo -S` or with `chpasswd`.
    String.raw`\b(?:echo|printf) (?:-n |(?:${QUOTE_CHAR_PATTERN})?%s(?: {0,8}\n)?(?:${QUOTE_CHAR_PATTERN})? )?(?:${QUOTE_CHAR_PATTERN})?(?<secret>[^\n"'|\\]{1,200}?)(?=\s?(?:${QUOTE_CHAR_PATTERN})? ?\| ?(?:sudo -S|[^\n|]{0,200}--(?:password-)?stdin))`,
    String.raw`:(?<secret>[^\s"'|:]{1,200}?)(?:${QUOTE_CHAR_PATTERN})? ?\| ?(?:sudo )?[\w/]{0,20}chpasswd`,
    String.raw`:(?<=\bchpasswd ?<<[^:]{1,80}:(?:\S{1,100} {0,8}\n[\w.-]{1,40}:){0,20})`,
  ]),
  ...SECRET_ARGUMENT_RULES.map((command): SecretPatternRule => ({ ...command, kind: "password", isArgument: true })),
  // These patterns need no full length or closing marker, so they also find a key that was truncated.
  ...compileRules("private-key", "", [
    String.raw`(?<secret>-----BEGIN[A-Z0-9 ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----(?:(?!-----)[\s!-~│])*(?:-----END[A-Z0-9 ]{0,40}-----)?)`,
    // This matches the end of a private key whose start is missing, as in the output of `tail` or in a diff.
    String.raw`(?=-----END[A-Z0-9 ]{0,30}PRIVATE KEY)(?<=(?<secret>(?:[\w+/]{40,80} {0,8}\n){0,100}[\w+/=]{1,80}) {0,8}\n)`,
  ]),
  ...compileRules("key", "", [
    String.raw`(?<secret>sk-(?:ant|proj|svcacct|admin|or)-[\w-]+)`,
    String.raw`(?<![A-Za-z0-9])(?<secret>sk-(?![a-z]{1,12}(?:-[a-z]{1,12}){1,8}(?![\w-]))[\w-]{16,}|sk-[A-Za-z0-9]{4,}(?=${TRUNCATION_PATTERN})|[sr]k_(?:live|test)_\w+|AIza[\w-]{6,}|AKIA[A-Z0-9]{6,}|(?:LTAI|AKID|gsk_|xai-|hf_|npm_|whsec_|lin_api_|shp[a-z]{2}_|ops_ey|SG\.|ya29\.|hvs\.)(?=[a-z]{0,20}[A-Z\d])[\w-]{16,}(?:\.[\w-]{8,})?)`,
  ]),
  // The first pattern matches GitHub, GitLab and Slack tokens, JWTs, and Feishu's tenant and user tokens. The second
  // matches Telegram bot tokens.
  ...compileRules("token", "", [
    String.raw`(?<![A-Za-z0-9])(?<secret>(?:gh[pousr]_|github_pat_|glpat-|xox[a-z]-|xapp-)[\w-]{4,}|eyJ[\w-]{12,}(?:\.[\w-]+){1,4}|[tu]-(?=[\w.]{0,24}\d)[\w.]{24,})`,
    String.raw`(?<!\d)(?<secret>\d{8,12}:AA[\w-]{6,})`,
  ]),
];

/**
 * Finds the secrets that match the patterns in `SECRET_PATTERN_RULES`. `lines` must be `text` with each escaped line break (a
 * backslash and `n`) replaced by a real one, padded so that offsets are the same in both.
 */
export const findSecretsByPattern = (text: string, lines: string): SecretSpan[] =>
  SECRET_PATTERN_RULES.flatMap(({ kind, pattern, skip, isArgument }) => {
    if (lines.search(pattern) === -1) return [];
    const findValueEnd = createValueEndFinder(text);
    return Array.from(lines.matchAll(pattern)).flatMap(({ 0: lead, index, indices, groups }): SecretSpan[] => {
      const [[start, end] = [], { name, said } = {}] = [indices?.groups?.secret, groups];
      if (start !== undefined) {
        const found = lines.slice(start, end).trimEnd();
        const isHarmless = kind === "password" ? isVariableOrPlaceholder(found) : isNonSecretValue(found, kind);
        return isHarmless ? [] : [{ start, end: start + found.length, kind, name }];
      }
      const value = parseValueAt(text, index + lead.length);
      const skipped = skip ? skip.exec(value?.text ?? "")?.[0] : "";
      if (!value || skipped === undefined || isNonSecretValue(value.text.slice(skipped.length), kind)) return [];
      if (
        said &&
        (looksLikePublicId(value.text) || isTechnicalWord(value.text) || !(value.quoted || couldBePassword(value.text)))
      )
        return [];
      if (!value.quoted && (/^\P{ASCII}/u.test(value.text) || (isFunctionCall(value.text) && !isArgument))) return [];
      return [{ start: value.start + skipped.length, end: findValueEnd(index + lead.length, value), kind, name }];
    });
  });
