// Where the secrets in one text are. Every pattern starts at a literal or looks back a bounded way, so time is linear.
import { rules as presetRules } from "@secretlint/secretlint-rule-preset-recommend";

export type SecretKind = "key" | "token" | "password" | "secret" | "private-key" | "url" | "ticket" | "custom";

export interface Span {
  start: number;
  end: number;
  kind: SecretKind;
}

/** How a text goes on where Hermit, a traceback or one of our readers cut it. */
export const CUT = String.raw`…|\.\.\.| \[…\]| images=\d|$`;

/** The start of a word, in plain text or after an escaped line break in JSON. */
const START = String.raw`(?:(?<![A-Za-z0-9])|(?<=\\[nrt]))`;
const QUOTE = String.raw`\\{0,7}["'\x60]`;

/** In quotes, which may be escaped, and whose end may have been cropped. */
const QUOTED = String.raw`[bfr]?(?<quote>${QUOTE})(?<quoted>(?:(?!\k<quote>)(?:\\.|[^\n│…]))*)`;
/** Without quotes, a value runs to the next space, escaped line break or parameter. */
const BARE = String.raw`(?<bare>(?:(?!\\[nrt]|\\*["'\x60](?!\w)|[&;,][\w-]{1,40}=|</)[!-~])+|[^\s!-~│…，。][^\s│…，。]*)`;
const VALUE = `(?:${QUOTED}|${BARE})`;

const NAMES: [SecretKind, string][] = [
  ["password", "pass(?:word|wd|phrase)|[_-](?:pwd|pass)|密码|口令"],
  ["ticket", "ticket"],
  ["token", "token|令牌"],
  ["secret", "secret|credentials?|密钥|秘钥"],
  ["key", "(?:api|access|secret|private|encrypt(?:ion)?|signing|account|app|auth|master)[ _-]?key"],
];

const named = ([kind, name]: [SecretKind, string]): [SecretKind, RegExp][] => [
  [
    kind,
    new RegExp(
      String.raw`(?:${name})(?:${QUOTE}\]?|\*\*)?[ \t]{0,40}(?<sign>=>|:=|[=:：＝])(?![=:])[ \t]{0,40}${VALUE}`,
      "dgi",
    ),
  ],
  [kind, new RegExp(String.raw`(?<!\S)--[\w-]{0,30}?(?:${name}) {1,4}(?!-)${VALUE}`, "dgi")],
  [kind, new RegExp(String.raw`(?:${name})(?: is | ?[是为] ?)(?=[!-~]{0,64}\d)${VALUE}`, "dgi")],
];

const shaped = (kind: SecretKind, pattern: string, flags = ""): [SecretKind, RegExp] => [
  kind,
  new RegExp(pattern, `dg${flags}`),
];

/** These ask for no length and no ending, unlike the preset's, so they also find a key that was cut short. */
const RULES: [SecretKind, RegExp][] = [
  shaped(
    "private-key",
    String.raw`(?<secret>-----BEGIN[A-Z0-9 ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----(?:(?!-----)[\s!-~│])*(?:-----END[A-Z0-9 ]{0,40}-----)?)`,
  ),
  shaped("key", String.raw`(?<secret>sk-(?:ant|proj|svcacct|admin|or)-[\w-]+)`),
  shaped("key", String.raw`${START}(?<secret>sk-[\w-]{16,}|sk-[A-Za-z0-9]{4,}(?=${CUT})|[sr]k_(?:live|test)_\w+)`),
  shaped(
    "key",
    String.raw`${START}(?<secret>AIza[\w-]{6,}|A[KS]IA[A-Z0-9]{6,}|(?:gsk_|xai-|hf_|npm_|ops_ey)[A-Za-z0-9+/=]{16,}|SG\.[\w-]{22}\.[\w-]{0,42}(?=${CUT}))`,
  ),
  shaped(
    "token",
    String.raw`${START}(?<secret>(?:gh[pousr]_|github_pat_|glpat-|xox[a-z]-|xapp-|lin_api_|shp(?:pa|ca|at|ss)_)[\w-]{4,})`,
  ),
  shaped("token", String.raw`${START}(?<secret>eyJ[\w-]{12,}(?:\.[\w-]+){0,4})`),
  // Feishu's tenant and user tokens, and Telegram's bot token.
  shaped("token", String.raw`${START}(?<secret>[tu]-(?=[\w.]{0,24}\d)[\w.]{24,})`),
  shaped("token", String.raw`(?<!\d)(?<secret>\d{8,12}:AA[\w-]{6,})`),
  shaped("token", String.raw`bearer(?: {1,4}|%20)(?![a-z]{1,15}(?![\w~+/=…-]|\.\w))(?<secret>[\w.~+/=-]*[\w=])`, "i"),
  shaped(
    "token",
    String.raw`authorization(?:${QUOTE})? {0,3}[:=] {0,3}(?:${QUOTE})?(?:(?:bearer|basic|token|bot) {1,4}(?<secret>[\w.~+/=-]+)|(?<bare>[\w.~+/=-]{16,}))`,
    "i",
  ),
  shaped("token", String.raw`cookie(?:${QUOTE})?: {0,3}(?:${QUOTE})?(?<secret>[\w.-]{1,80}=[^\n"'\\│]+)`, "i"),
  shaped("url", String.raw`://[^\s/:@"']{0,256}:(?<secret>[^\s/"']{1,256})@`),
  shaped("url", String.raw`://[\w.-]{1,64}:(?!\d{1,5}\b)(?<secret>[^\s/@"'…]{1,256})(?=${CUT})`),
  shaped("url", String.raw`://(?<secret>[\w-]{20,256})(?::[\w-]{0,20})?@`),
  shaped("url", String.raw`[?&](?:key|sig|sign|signature|auth|x-amz-signature)=(?<secret>[\w.~+/%=-]{8,})`, "i"),
  shaped("url", String.raw`(?:/bot/v2/hook/|hooks\.slack\.com/services/|/api/webhooks/)(?<secret>[\w/-]+)`),
  shaped("password", String.raw`\bcurl\b[^\n]{0,300}? (?:-u ?|--user[ =])["']?[^\s:]{1,100}:(?<secret>[^\s"']+)`),
  shaped("password", String.raw`\b(?:(?:mysql\w{0,5}|mariadb)\b[^\n]{0,300}? -p|sshpass -p ?)${VALUE}`),
  shaped("password", String.raw`\bpassword[ \t]{1,40}(?=[!-~]{0,64}\d)(?=\w[!-~]{5})${BARE}`, "i"),
  shaped("secret", String.raw`<(?:password|secret|token|api_?key)>(?<secret>[^<\n]+)</`, "i"),
  shaped(
    "key",
    `(?:SECRET|TOKEN|PASSWORD|_KEY)(?:_[A-Z0-9]{1,20}){0,3}(?<!_(?:ID|FILE|PATH|URL|LIMIT))(?<sign>=)${VALUE}`,
  ),
  ...NAMES.flatMap(named),
];

/** What stands where a secret would, and is none: nothing, a mask, a variable, or the code that fetches one. */
const STAND_IN =
  /^(?:\[masked|\*+$|(?:none|null|true|false|undefined|str|bearer)$|\$[{(]|\{\w*\}?$|[[{(]$|[[{]\\?["']|<[a-z_ -]*>?$|(?:self|settings|config|os|process)\.[a-z_])/i;
/** "token: expired" reports on a secret. Taken for one, the word would be masked throughout the incident. */
const REPORT = /^(?:expired|invalid|missing|required|failed|incorrect|denied|revoked|enabled|disabled|unknown)$/i;
const VARIABLE = /^(?:\$[A-Z_]+|[A-Z_]+_(?:SECRET|KEY|TOKEN|PASSWORD))$/;

function spanOf(match: RegExpMatchArray, kind: SecretKind, text: string): Span | null {
  const { secret, quoted, bare } = match.indices?.groups ?? {};
  const [start, fullEnd] = secret ?? quoted ?? bare ?? [0, 0];
  let end = fullEnd;
  while (end > start && (bare ? /[,;.)\]}]/ : /\s/).test(text.charAt(end - 1))) end--;
  const value = text.slice(start, end);
  if (value === "" || [STAND_IN, REPORT, VARIABLE].some((pattern) => pattern.test(value))) return null;
  // "No signing secret: set one" is a sentence.
  const prose = bare && kind !== "password" && match.groups?.sign !== "=" && /^\p{L}{1,15}$/u.test(value);
  return prose && /^(?: \p{L}|[，。])/u.test(text.slice(end, end + 2)) ? null : { start, end, kind };
}

/**
 * Runs secretlint's rules without its engine, which is asynchronous, takes quadratic time over its findings and
 * keeps a profile of every call. The rule that obeys `secretlint-disable` is left out: evidence gives no orders.
 */
function presetSpans(content: string): Span[] {
  const spans: Span[] = [];
  const context = {
    createTranslator: () => () => undefined,
    report: ({ range: [start, end] }: { range: [number, number] }) => spans.push({ start, end, kind: "key" }),
  };
  for (const rule of presetRules.filter(({ meta }) => !meta.id.endsWith("filter-comments"))) {
    rule.create(context as never, {}).file?.({ content, ext: "" } as never);
  }
  return spans;
}

/** The secrets in a text. They may overlap. */
export function findSecrets(text: string): Span[] {
  const own = RULES.flatMap(([kind, pattern]) =>
    Array.from(text.matchAll(pattern), (match) => spanOf(match, kind, text) ?? []).flat(),
  );
  const covered = new Uint8Array(text.length);
  for (const { start, end } of own) covered.fill(1, start, end);
  // The preset reports a whole address or assignment, where a rule above has picked out the secret in it.
  const preset = presetSpans(text).filter(({ start, end }) => {
    const found = text.slice(start, end);
    return !found.includes("[masked") && !(/:\/\/|=./.test(found) && covered.subarray(start, end).includes(1));
  });
  return [...own, ...preset];
}
