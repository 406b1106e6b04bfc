// Output that is a secret because of the command that printed it, as with `jq .secret` or `cat /run/secrets/db`.
import { isAttribute, type SecretName, secretNamed } from "./names";
import type { Span } from "./spans";
import { isOrdinary, looksSecret } from "./values";

export interface Printed {
  /** A shell command, or another tool with its input. */
  command: string;
  output: string;
}

/** A credential that a command is given, or keeps in a variable, says nothing of what it prints. */
const GIVEN =
  /(?:(?<![\w.-])\w{1,80}=|\s(?:-[Hu]|--header|--(?:[a-z]{1,20}-){0,3}(?:password|token|key))[ =]| -p(?=["$]))(?:"[^"]{0,300}"|'[^']{0,300}'|\$\([^)]{0,300}\)|\S{0,300})/g;
/** These print something about a secret, or nothing. */
const ABOUT =
  /\b(?:ls|wc|find|stat|which|list|describe|create|delete|sha\d*sum|md5sum|git (?!config|cred)|grep -\w{0,5}[clq])\b|[^2]> ?[\w/.~$]/;
/** These print what they read, and so even plain words from them are the secret. */
const READS =
  /\b(?:echo|print(?:f|env)?|cat|head|tail|[jy]q|cut|awk|sed|base64|get|read(?:_file)?|show|output|find-)\b/i;
/** These hold or make secrets, though no word in them names one. */
const SOURCES =
  /\.(?:env|pgpass|netrc)\b|\bbase64 -(?:d|-decode)|\b(?:openssl rand|pwgen|urandom|op read|vault|pass )/i;

const LINE = /^[ \t]*(?:\d\) )?"?(\S(?:.*[^\s"])?)/dgm;

function askedFor(command: string): (SecretName & { name: string }) | null {
  const pipelines = command.replace(GIVEN, " ").split(/&&|\|\||[;\n]/);
  const asked = pipelines.flatMap((pipeline) => {
    const words = pipeline.match(/[\w-]{2,80}/g) ?? [];
    if (ABOUT.test(pipeline) || isAttribute(words.at(-1) ?? "")) return [];
    const named = words.flatMap((name) => {
      const found = secretNamed(name);
      return found ? { name, kind: found.kind, sure: found.sure && READS.test(pipeline) } : [];
    });
    return SOURCES.test(pipeline) ? [{ name: "", kind: "secret" as const, sure: false }, ...named] : named;
  });
  return asked.findLast(({ sure }) => sure) ?? asked.at(-1) ?? null;
}

/** The lines of the output that are a value and nothing else, if the command asks for a secret. */
export function printedSecrets({ command, output }: Printed): Span[] {
  const asked = askedFor(command);
  if (!asked) return [];
  const lines = Array.from(output.matchAll(LINE));
  return lines.flatMap(({ 1: value = "", indices }): Span[] => {
    const [start = 0, end = 0] = indices?.[1] ?? [];
    if (isOrdinary(value, "secret") || /^[\w.-]+(?:=[^=]|:\s)|^[[{<]/.test(value) || command.includes(value)) return [];
    const isWord = !/\s/.test(value) && looksSecret(value, "password");
    return isWord || (asked.sure && lines.length === 1) ? [{ start, end, kind: asked.kind }] : [];
  });
}
