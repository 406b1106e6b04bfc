import { createHmac } from "node:crypto";
import type { Home } from "@/lib/hermit/homes";
import { MASKED_SECRET_PLACEHOLDER } from "@/lib/hermit/logs/host-secrets";
import { Failure } from "@/lib/i18n/failure";
import { createCredentialFinder, readCredentials } from "./credentials";
import { findSecrets } from "./find";
import { isTruncatedAt, KnownStringMatcher, listEscapedForms } from "./known";
import { type CommandWithOutput, findSecretsInCommandOutput } from "./printed";
import { mergeOverlappingRanges, replaceRanges, type SecretKind, type SecretSpan, shiftRange, textAt } from "./spans";
import { findSuspectedSecretRanges } from "./suspects";
import { unescapeLineBreaks } from "./syntax";
import { isSafeToMaskEverywhere } from "./values";
import { isEverydayWord } from "./words";

export const MAX_SECRETS_PER_REDACTOR = 20_000;
/**
 * A string that only looks like a secret is normally masked everywhere that it appears. Once a redactor remembers this
 * many secrets, any further such string is masked only where it was detected.
 */
const MAX_SUSPECTED_SECRETS_REMEMBERED = 10_000;

/** Matches ANSI escape sequences, both raw and in the escaped forms that JSON and Python print. */
const ANSI_ESCAPE_PATTERN =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it looks for
  /(?:(?:\x1b|\\{1,4}(?:u001b|x1b))\[|\x9b)[0-?]{0,64}[@-~]|\x1b\][^\x07\x1b\n]{0,2048}(?:\x07|\x1b\\)|\x1b\([A-Z]|[\x1b\u200b\ufeff]/g;

const withoutAnsiEscapes = (text: string): string => text.replace(ANSI_ESCAPE_PATTERN, "");

export type Secret = { secret: string; kind: SecretKind };

/** The input in which a redactor looks for secrets: a text, or a command with its output. */
export type TextToScan = string | CommandWithOutput;

export interface Redactor {
  /** Finds and remembers the secrets in these texts, so that `mask` also hides them where they have no label. */
  learn(material: TextToScan[]): void;
  /** Masks the secrets in a text and strips its terminal codes. Call `learn` first with all the related texts. */
  mask(text: string): string;
  /**
   * Learns from and masks every string in a JSON value that will leave the machine. Suspected secrets are masked too.
   */
  redact<T>(value: T): T;
  /**
   * Maps each placeholder that `mask` has produced to the secret that it replaced. Credentials from the home's settings
   * are never included.
   */
  used: Map<string, Secret>;
}

export const createPlaceholder = (key: Buffer, secret: string): string =>
  `[masked-${createHmac("sha256", key).update(secret).digest("hex").slice(0, 8)}]`;

/** Splits a PEM private key into its Base64 lines, so that each can be masked where a log holds it on its own. */
const privateKeyLines = (key: string): string[] =>
  unescapeLineBreaks(key).match(/[A-Za-z0-9+/=]{20,}|[A-Za-z0-9+/=]+(?=\s{0,20}(?:-----END|$))/g) ?? [];

/**
 * Creates a redactor, which replaces each secret with a placeholder that holds its keyed hash. It remembers the secrets
 * that it finds, so use a new one for each document. Credentials from the settings of `homes` become a plain `[masked]`
 * instead, since a hash could be used to confirm a guess.
 */
export function createRedactor(key: Buffer, homes: Home[] = []): Redactor {
  const credentials = new Set(homes.flatMap(readCredentials));
  const findCredentials = createCredentialFinder(credentials);
  const known = new KnownStringMatcher();
  const secrets = new Map<string, Secret>();
  const used = new Map<string, Secret>();
  const scanned = new Map<string, SecretSpan[]>();
  /**
   * Maps each line of a multi-line text to the secrets found in that line. Logs and diffs are masked one line at a
   * time, and a secret may be recognisable only from the lines around it.
   */
  const inLines = new Map<string, SecretSpan[]>();

  function remember(found: string, kind: SecretKind, everywhere = isSafeToMaskEverywhere(found, kind)): void {
    const spellings = kind === "private-key" ? privateKeyLines(found) : listEscapedForms(found);
    const secret = { secret: kind === "private-key" ? spellings.join("") : found, kind };
    for (const spelling of [found, ...spellings]) if (!secrets.has(spelling)) secrets.set(spelling, secret);
    if (everywhere) for (const spelling of spellings) known.add(spelling);
    if (secrets.size > MAX_SECRETS_PER_REDACTOR) {
      throw new Failure("too-large", "incidents.error.secrets", { limit: MAX_SECRETS_PER_REDACTOR });
    }
  }

  /** Records more ranges to mask in `text`, both for the whole text and for each of its lines alone. */
  function mark(text: string, added: SecretSpan[]): SecretSpan[] {
    const spans = mergeOverlappingRanges([...(scanned.get(text) ?? []), ...added]);
    scanned.set(text, spans);
    let [offset, next] = [0, 0];
    for (const line of added.length > 0 && text.includes("\n") ? text.split("\n") : []) {
      const within: SecretSpan[] = [];
      for (let span = spans[next]; span && span.start < offset + line.length; span = spans[++next]) {
        if (span.start >= offset && span.end <= offset + line.length) within.push(shiftRange(span, -offset));
      }
      if (within.length > 0) inLines.set(line, within);
      offset += line.length + 1;
    }
    return spans;
  }

  function scan(text: string): SecretSpan[] {
    const earlier = scanned.get(text);
    if (earlier) return earlier;
    const spans = mark(text, findSecrets(text));
    for (const span of spans) remember(textAt(text, span), span.kind);
    return spans;
  }

  function learnPrinted({ command, output }: CommandWithOutput): void {
    const text = withoutAnsiEscapes(output);
    const spans = findSecretsInCommandOutput({ command, output: text });
    for (const span of spans) remember(textAt(text, span), span.kind, !isEverydayWord(textAt(text, span)));
    mark(text, [...scan(text), ...spans]);
  }

  function learn(material: TextToScan[]): void {
    for (const one of material) typeof one === "string" ? scan(withoutAnsiEscapes(one)) : learnPrinted(one);
  }

  function mask(raw: string): string {
    const text = withoutAnsiEscapes(raw);
    const repeats = known.find(text).map((range): SecretSpan => ({ ...range, kind: "secret" }));
    const own = findCredentials(text).map((range): SecretSpan => ({ ...range, kind: "secret" }));
    const spans = [...scan(text), ...(inLines.get(text) ?? []), ...repeats, ...own];
    return replaceRanges(text, spans, ({ start, end, kind }) => {
      const found = text.slice(start, end);
      const whole = isTruncatedAt(text, end) || !secrets.has(found) ? known.complete(found) : found;
      const secret = secrets.get(whole) ?? { secret: whole, kind };
      if (credentials.has(secret.secret) || findCredentials(secret.secret).length > 0) return MASKED_SECRET_PLACEHOLDER;
      const placeholder = createPlaceholder(key, secret.secret);
      used.set(placeholder, secret);
      return placeholder;
    });
  }

  function redact<T>(value: T): T {
    const json = JSON.stringify(value);
    // Skip `href` fields, which the console builds itself, so that no part of a link is taken for a suspected secret.
    JSON.parse(json, (name, item) => typeof item === "string" && name !== "href" && learn([item]));
    for (const [text, sure] of [...scanned].reverse()) {
      const rest = replaceRanges(text, sure, ({ start, end }) => "\0".repeat(end - start));
      const guesses = findSuspectedSecretRanges(rest).map((range): SecretSpan => ({ ...range, kind: "secret" }));
      mark(text, guesses);
      for (const guess of guesses)
        if (secrets.size < MAX_SUSPECTED_SECRETS_REMEMBERED) remember(textAt(text, guess), "password");
    }
    return JSON.parse(json, (_, item) => (typeof item === "string" ? mask(item) : item));
  }

  return { learn, mask, redact, used };
}
