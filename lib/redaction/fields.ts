// Finds secrets that are the values of named fields, in YAML, JSON, XML, environment variables, query strings or source
// code. It uses patterns and not parsers, because evidence holds only fragments of these, inside other text.
import { classifySecretName, isEnvName } from "./names";
import { couldBePassword } from "./shapes";
import type { Range, SecretSpan } from "./spans";
import { createValueEndFinder, type ParsedValue, parseValueAt, QUOTE_CHAR_PATTERN } from "./syntax";
import {
  containsOnlyWords,
  isFunctionCall,
  isNonSecretValue,
  isRemarkNotPassword,
  isVariableOrPlaceholder,
} from "./values";

/**
 * A name and value found in text. `sign` is the separator, such as `=`, and `gap` is any quote or space before it.
 * `nameAt` and `at` are the offsets of the name and the value.
 */
type NameValueField = { name: string; gap: string; sign: string; nameAt: number; at: number };
/**
 * Says that a field holds a secret, and of what kind. If `always` is true, the surrounding structure proves it (as in a
 * Kubernetes Secret), so the value need not look like a secret.
 */
type SecretFieldClassification = Pick<SecretSpan, "kind" | "name"> & { always?: boolean };

const FIELD_NAME_PATTERN = String.raw`(?:\b(?:api|access|secret|private|license) (?=key\b))?[\w.\p{Script=Han}\p{Script=Katakana}ー-]{1,80}`;
const NAME_AND_SEPARATOR_PATTERN = new RegExp(
  String.raw`(?=[=:：＝%])(?<=(?<name>${FIELD_NAME_PATTERN})(?<gap>(?:${QUOTE_CHAR_PATTERN}\]?|\*\*)?(?:: ?(?:str|string))?[ \t]{0,40}))(?<sign>=>|:=|%3D|[=:：＝])(?![=:]|//)(?:\*\* )?[ \t]{0,40}|>(?<=<(?<tag>[a-z][\w:.-]{0,80})(?<attributes>\s[^<>]{0,300}[^/<>])?>)(?:\s{0,200}<value>|<!\[CDATA\[)?`,
  "giu",
);
const NAME_HOLDING_KEY_PATTERN = /^(?:name|key|field|variable|(?:parameter|option|env)_?(?:key|name))$/i;
const VALUE_HOLDING_KEY_PATTERN = /^(?:value|val|string|default|(?:parameter|option|env)_?value)$/i;
const OBJECT_BOUNDARY_PATTERN = /[{}]|\n[+\s\d]*- |\/>|<\/property>/;

function matchAt(pattern: RegExp, text: string, at: number): string {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0] ?? "";
}

function readFields(lines: string): NameValueField[] {
  return Array.from(lines.matchAll(NAME_AND_SEPARATOR_PATTERN), ({ 0: match, index, groups }) => {
    const { name = "", gap = "", sign = ">", tag, attributes } = groups ?? {};
    // In `<entry key="password">…</entry>`, an attribute names the secret. Treat the element's text as a field called
    // `value`, so that it is paired with that attribute later.
    const element = tag && attributes && !classifySecretName(tag) ? "value" : tag;
    return { name: element ?? name, gap, sign, nameAt: index - gap.length - name.length, at: index + match.length };
  });
}

function parseFieldValue(text: string, { sign, at }: NameValueField): ParsedValue | null {
  if (sign !== ">") return parseValueAt(text, at);
  const content = matchAt(
    text.endsWith("[CDATA[", at) ? /.{1,2000}?(?=\]\]>|$)/my : /[^<]+(?=<\/)|[^<\s]+$/y,
    text,
    at,
  );
  const [start, value] = [at + content.length - content.trimStart().length, content.trim()];
  return value ? { start, end: start + value.length, text: value.slice(0, 300), quoted: true, next: at } : null;
}

/**
 * Returns the indentation of the field name at offset `at`, or null if the name is not first on its line. A leading
 * line number, diff `+` or YAML list dash counts as indentation.
 */
const indentAt = (lines: string, at: number): number | null =>
  /\n((?: {0,8}\d{1,6} {0,8}\t|\+)?[ \t]*(?:- +)?)$/.exec(`\n${lines.slice(Math.max(0, at - 100), at)}`)?.[1]?.length ??
  null;

/**
 * Returns the ranges of the lines that are nested under the line at offset `at`, as in a YAML block. They end at the
 * first line that is indented by `indent` characters or fewer.
 */
function findIndentedLineRanges(lines: string, at: number, indent: number): Range[] {
  const ranges: Range[] = [];
  for (let start = lines.indexOf("\n", at) + 1; start > 0 && start < lines.length; ) {
    const [line, lead] = [matchAt(/.*/y, lines, start), matchAt(/(?: {0,8}\d{1,6} {0,8}\t|\+)?[ \t]*/y, lines, start)];
    if (line.trim() && lead.length <= indent) break;
    ranges.push({ start: start + lead.length, end: start + line.trimEnd().length });
    start += line.length + 1;
  }
  return ranges;
}

/**
 * Finds a secret's name in a sibling field, as when `value: …` stands beside `name: DB_PASSWORD` or `type: password`.
 */
function classifySecretBySiblingField(
  fields: NameValueField[],
  place: number,
  lines: string,
): SecretFieldClassification | null {
  const siblings = [-1, 1].flatMap((step) => {
    const near = [1, 2, 3, 4].flatMap((far) => fields[place + step * far] ?? []);
    const own = fields[place]?.nameAt ?? 0;
    const isApart = ({ name, nameAt }: NameValueField): boolean =>
      VALUE_HOLDING_KEY_PATTERN.test(name) ||
      Math.abs(own - nameAt) > 400 ||
      OBJECT_BOUNDARY_PATTERN.test(lines.substring(own, nameAt));
    return near.filter((_, count) => !near.slice(0, count + 1).some(isApart));
  });
  const [name = "", type = ""] = [NAME_HOLDING_KEY_PATTERN, /^type$/i].map((role) => {
    const sibling = siblings.find((field) => role.test(field.name));
    return sibling && parseFieldValue(lines, sibling)?.text;
  });
  const named = classifySecretName(
    /^(?:password|SecureString)$/i.test(type) ? "password" : /\s/.test(name) ? "" : name,
  );
  return named?.sure ? { kind: named.kind, name, always: true } : null;
}

/** Whether the field is part of a connection string, such as `Pwd` in `Server=db;Pwd=…;`. */
const isInConnectionString = ({ name, at }: NameValueField, text: string): boolean => text.endsWith(`;${name}=`, at);

/**
 * Whether unquoted text is a setting's literal value, and not a variable (`token = user.token`) or a remark (`密码：至少八位`,
 * "password: at least eight characters").
 */
function isLiteralSettingValue(
  { name, gap, sign, nameAt }: NameValueField,
  { text: value, end }: ParsedValue,
  lines: string,
): boolean {
  if (sign === "=" && gap === "" && isEnvName(name)) return true;
  if (/^\P{ASCII}/u.test(value)) return classifySecretName(name)?.kind === "password" && !isRemarkNotPassword(value);
  if (/passw|token|secret|key|credential|\./i.test(value) && (gap !== "" || /[,;)]/.test(lines.charAt(end))))
    return false;
  if (!/[:：]/.test(sign) || (classifySecretName(name)?.kind === "password" && name !== "passwd")) return true;
  return (
    indentAt(lines, nameAt) !== null && /^[a-z]|^[A-Z_]+$/.test(name) && !/^ \p{L}/u.test(lines.slice(end, end + 2))
  );
}

function isSecret(
  field: NameValueField,
  value: ParsedValue,
  { kind, always }: SecretFieldClassification,
  lines: string,
): boolean {
  if (always) return !isVariableOrPlaceholder(value.text) && !/^(?:null|None)$/.test(value.text);
  // Skip known non-secrets: Collie's check `durable-token:AGENT`, Go's `--- PASS: Test`, and Redis's `token:user:7`.
  if (matchAt(/durable-token:|PASS:|token:\w+:/y, lines, field.nameAt)) return false;
  if (isNonSecretValue(value.text, kind) || (field.name === "pwd" && /^(?:[/~]|\w:\\)/.test(value.text))) return false;
  const isText = containsOnlyWords(value.text) || /^\P{ASCII}/u.test(value.text);
  return value.quoted || (!isFunctionCall(value.text) && (!isText || isLiteralSettingValue(field, value, lines)));
}

/**
 * Returns the length of an unquoted password that may contain spaces, as in `password: open the door`. Such a password
 * runs to the end of the line, or to the next `;` in a connection string. Returns 0 for any other value.
 */
function multiWordPasswordLength(
  field: NameValueField,
  value: ParsedValue,
  { kind, always }: SecretFieldClassification,
  lines: string,
): number {
  if (value.quoted || !(always || kind === "password")) return 0;
  if (isInConnectionString(field, lines)) return matchAt(/[^;\n"'│]{1,300}(?=;)/y, lines, value.start).length;
  const indent = indentAt(lines, field.nameAt);
  // An unindented line may be a sentence and not a setting. If it seems to be, only the first word is the password.
  const isWhole = indent === 0 && (couldBePassword(value.text) || !/^[a-z]/.test(field.name));
  if (indent === null || isWhole || !(field.sign === ":" || field.gap.endsWith(" "))) return 0;
  return matchAt(/(?:(?! #)[^\n"│]){1,300}/y, lines, value.start).trimEnd().length;
}

const isBase64EncodedText = (value: string): boolean =>
  /^(?:[\w+/]{4})+(?:[\w+/]{2}[\w+/=]=)?$/.test(value) && /^[\n -~]{6,}$/.test(Buffer.from(value, "base64").toString());

/**
 * Finds secrets that are the values of named fields, such as `password: …`. `lines` must be `text` with each escaped
 * line break (a backslash and `n`) replaced by a real one, padded so that offsets are the same in both.
 */
export function findSecretsInNamedFields(text: string, lines: string): SecretSpan[] {
  const [fields, endOf] = [readFields(lines), createValueEndFinder(text)];
  const kinds = fields.flatMap((field) => (field.name === "kind" ? (parseValueAt(text, field.at)?.text ?? "") : []));
  const [hasSecret, hasConfig] = [kinds.some((kind) => kind.startsWith("Secret")), kinds.includes("ConfigMap")];
  let [dataEnd, blockEnd] = [0, 0];

  function claimOn(field: NameValueField, place: number): SecretFieldClassification | null {
    const { name, at, nameAt } = field;
    // Every value under `data` in a Kubernetes Secret is secret, unlike in a ConfigMap. If the text names both kinds or
    // neither, treat a value as secret only if it is base64-encoded text.
    const isData =
      at < dataEnd && (hasSecret === hasConfig ? isBase64EncodedText(parseValueAt(text, at)?.text ?? "") : hasSecret);
    if (isData) return { kind: "secret", name, always: true };
    if (at >= dataEnd && /^(?:data|stringData)$/.test(name)) {
      const beneath = lines[at] === "\n" ? findIndentedLineRanges(lines, at, indentAt(lines, nameAt) ?? Infinity) : [];
      dataEnd = beneath.at(-1)?.end ?? at + matchAt(/\{[^{}]*/y, lines, at).length;
    }
    const named = classifySecretName(name);
    const isPassword = named?.kind === "password" && (isInConnectionString(field, text) || name === "pwd");
    if (named?.sure || isPassword) return { kind: named.kind, name };
    return VALUE_HOLDING_KEY_PATTERN.test(name) ? classifySecretBySiblingField(fields, place, lines) : null;
  }

  return fields.flatMap((field, place): SecretSpan[] => {
    const claim = field.at < blockEnd ? null : claimOn(field, place);
    if (!claim) return [];
    const { kind, name } = claim;
    if (matchAt(/[|>][+-]? *\n/y, lines, field.at)) {
      const block = findIndentedLineRanges(lines, field.at, indentAt(lines, field.nameAt) ?? Infinity);
      blockEnd = block.at(-1)?.end ?? blockEnd;
      return block.map((range) => ({ ...range, kind, name })).filter(({ start }) => !text.startsWith("[masked", start));
    }
    const value = parseFieldValue(text, field);
    if (!value || !isSecret(field, value, claim, lines)) return [];
    const end = Math.max(endOf(field.at, value), value.start + multiWordPasswordLength(field, value, claim, lines));
    return [{ start: value.start, end, kind, name }];
  });
}
