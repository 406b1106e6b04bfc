// Finds output that must be a secret given the command that printed it, such as `jq .secret` or `cat /run/secrets/db`.
import { classifySecretName, isMetadataName, type SecretNameMatch } from "./names";
import { couldBePassword, isTechnicalWord } from "./shapes";
import { type SecretSpan, shiftRange } from "./spans";
import { isNonSecretValue } from "./values";
import { isRareWord } from "./words";

export interface CommandWithOutput {
  /** A shell command or, for any other tool, the tool's name and input. */
  command: string;
  output: string;
}

/**
 * Matches the parts of a command that mention a secret without printing one, such as `TOKEN=…`, `--password …` and
 * `/etc/passwd`. They are removed before deciding whether the command's output is a secret.
 */
const UNPRINTED_SECRET_MENTION_PATTERN =
  /\/etc\/passwd\b|(?:(?<![\w.-])(?:[A-Z_]{1,80}=|\w{1,80}=(?="?\$))|\s(?:-[Hu]|--header|--(?:[a-z]{1,20}-){0,3}(?:password|token|key))[ =]| -p(?=["$])| where |\becho (?=["'][^$"']{1,300}["']))(?:"[^"]{0,300}"|'[^']{0,300}'|\$\([^)]{0,300}\)|\S{0,300})/g;
/**
 * Matches commands whose output is not a secret even when they name one, such as `ls`, `sha256sum` or a redirection to
 * a file. They print only facts about the secret, or nothing.
 */
const METADATA_ONLY_COMMAND_PATTERN =
  /\b(?:ls|wc|find(?!-)|stat|which|list|describe|create secret|secret create|delete|sha\d*sum|md5sum|git (?!config|cred)|grep -\w{0,5}[clq])\b|metadata\.|-d ?.?=.? -f ?1\b|[^2]> ?[\w/.~$]/;
/**
 * Matches commands that print what they read, such as `cat` and `jq`. If such a command names a secret, its output may
 * be that secret even if it consists of plain words.
 */
const PRINTING_COMMAND =
  /\b(?:echo|print(?:f|env)?|cat|head|tail|[jy]q|cut|awk|sed|base64|get|read(?:_file)?|show|output|generic-password|select)\b/i;
/** Matches paths and tools whose output is always a secret, such as `/run/secrets/` and `pass show`. */
const SECRET_STORE_ACCESS_PATTERN =
  /secrets\/|\.pgpass|\b(?:pwgen|op read|(?:go)?pass (?:show )?\w+\/|pass show|sops|secret-tool|keyring|secrets (?:get|versions access))/;
/** Matches `SECRET_STORE_ACCESS_PATTERN`, plus files and tools whose output is only sometimes a secret, such as `.env`. */
const POSSIBLE_SECRET_SOURCE_PATTERN = new RegExp(
  String.raw`${SECRET_STORE_ACCESS_PATTERN.source}|\.(?:env|netrc)\b|base64 -[-dD]|openssl rand|urandom|vault`,
);

const OUTPUT_LINE_VALUE_PATTERN = /^[ \t]*(?:\d\) )?"?([^\s"](?:.*[^\s"])?)/dgm;

function findSecretReadByCommand(command: string): (SecretNameMatch & { name?: string }) | null {
  const pipelines = command.replace(UNPRINTED_SECRET_MENTION_PATTERN, " ").split(/&&|\|\||[;\n]/);
  const asked = pipelines.flatMap((pipeline) => {
    const words = pipeline.match(/[\w-]{2,80}/g) ?? [];
    if (METADATA_ONLY_COMMAND_PATTERN.test(pipeline) || isMetadataName(words.at(-1) ?? "")) return [];
    const named = words.flatMap((name) => {
      const { kind, sure } = classifySecretName(name) ?? {};
      // A file such as `token.json` holds other fields besides the secret, so printing it does not make the whole
      // output a secret.
      return kind
        ? { name, kind, sure: !!sure && PRINTING_COMMAND.test(pipeline) && !pipeline.includes(`${name}.json`) }
        : [];
    });
    return POSSIBLE_SECRET_SOURCE_PATTERN.test(pipeline)
      ? [{ kind: "secret" as const, sure: SECRET_STORE_ACCESS_PATTERN.test(pipeline) }, ...named]
      : named;
  });
  return asked.findLast(({ sure }) => sure) ?? asked.at(-1) ?? null;
}

/**
 * Finds the secrets in the output of a command that reads a secret, such as `echo $TOKEN`. Only output lines that hold
 * a bare value, with no label, are considered. Returns nothing for any other command.
 */
export function findSecretsInCommandOutput({ command, output }: CommandWithOutput): SecretSpan[] {
  const asked = findSecretReadByCommand(command);
  if (!asked) return [];
  // Skip lines that echo part of the command, have a label (`name=…`), or start JSON or XML.
  const lines = Array.from(output.matchAll(OUTPUT_LINE_VALUE_PATTERN)).filter(
    ({ 1: value = "" }) => !command.includes(value) && !/^[\w.-]+(?:=[^=]|:\s)|^[[{<]/.test(value),
  );
  return lines.flatMap(({ 1: value = "", indices }): SecretSpan[] => {
    const [start = 0, end = 0] = indices?.[1] ?? [];
    if (isNonSecretValue(value, "secret") || /^(?:no|error)\b|not (?:found|set)/i.test(value)) return [];
    const isWord = !/\s/.test(value) && (couldBePassword(value) || (lines.length < 4 && isRareWord(value)));
    const isSecret = (isWord && !isTechnicalWord(value)) || (asked.sure && lines.length === 1 && !/\s\s/.test(value));
    return isSecret ? [{ start, end, kind: asked.kind, name: asked.name }] : [];
  });
}

/** Matches a shell prompt and its command, followed by the output lines up to the next prompt. */
const SHELL_COMMAND_AND_OUTPUT_PATTERN =
  /^((?:\[[^\]\n]{1,80}\]|\S{0,80}?)(?:[$%❯]|(?<=[~\]\w])[#>]) (.+)\n)((?:(?!\S{0,80}[$#%>❯] ).+\n?){1,50})/gm;

/** Applies `findSecretsInCommandOutput` to each command and its output in a pasted terminal session. */
export const findSecretsInShellTranscript = (lines: string): SecretSpan[] =>
  Array.from(lines.matchAll(SHELL_COMMAND_AND_OUTPUT_PATTERN)).flatMap(
    ({ 1: prompt = "", 2: command = "", 3: output = "", index }) =>
      findSecretsInCommandOutput({ command, output }).map((span) => shiftRange(span, index + prompt.length)),
  );
