import type { CommandArgument, WordPart } from "unbash";

/** One argument of a shell command, described as far as is possible without running the command. */
export interface Arg {
  /** The argument for display: without its quotes if it is constant, otherwise as typed. */
  text: string;
  /** The argument's literal value. Null if it depends on a shell expansion, such as a variable or a glob. */
  value: string | null;
  /**
   * The text that the argument is certain to start with after expansion, such as `src/` for `src/*.ts`. It is empty if
   * the start cannot be predicted.
   */
  start: string;
  /** True if the shell may expand this argument into several. */
  splits: boolean;
}

export const constantArg = (value: string): Arg => ({ text: value, value, start: value, splits: false });

/**
 * Builds the placeholder argument `$(producer)`, which stands for the output of the command `producer`. For example,
 * `ls | xargs rm` is treated as `rm $(ls)`.
 */
export const commandSubstitutionArg = (producer: string): Arg => ({
  text: `$(${producer})`,
  value: null,
  start: "",
  splits: true,
});

const GLOB_PART_TYPES = ["Glob", "ExtendedGlob", "BraceExpansion"];
const FIELD_SPLIT_PART_TYPES = ["SimpleExpansion", "ParameterExpansion", "CommandExpansion"];

const unwrapQuotedParts = (part: WordPart): readonly WordPart[] =>
  part.type === "DoubleQuoted" || part.type === "LocaleString" ? part.parts : [part];

const literalValue = (part: WordPart): string | null =>
  part.type === "Literal" || part.type === "SingleQuoted" || part.type === "AnsiCQuoted" ? part.value : null;

/**
 * Predicts how a shell expansion's value starts, to show that it cannot be an option. Returns "0" for an expansion that
 * gives a number, such as `$?`, and "/" for `$HOME` or a quoted `$PWD`. Returns null for any other expansion.
 */
function predictExpansionPrefix({ text }: WordPart, quoted: boolean): string | null {
  if (/^\$([?#$!]|\{#\w+\})$/.test(text)) return "0";
  return /^\$(HOME|\{HOME\})$/.test(text) || (quoted && /^\$(PWD|\{PWD\}|\(pwd\))$/.test(text)) ? "/" : null;
}

export function parseArgument(word: CommandArgument): Arg {
  if (word.type === "Assignment") return { text: word.text, value: null, start: `${word.name}=`, splits: false };
  const outer = word.parts ?? [];
  const parts = outer.flatMap(unwrapQuotedParts);
  const firstDynamic = parts.findIndex((part) => literalValue(part) === null);
  const dynamic = parts[firstDynamic];
  if (!dynamic) return constantArg(word.value);
  if (parts[0]?.type === "ProcessSubstitution") return { text: word.text, value: null, start: "/", splits: false };
  const fields =
    outer.some((part) => FIELD_SPLIT_PART_TYPES.includes(part.type) && predictExpansionPrefix(part, false) === null) ||
    parts.some((part) => FIELD_SPLIT_PART_TYPES.includes(part.type) && /^\$(@|\{.*@)/s.test(part.text));
  return {
    text: word.text,
    value: null,
    start: fields
      ? ""
      : parts.slice(0, firstDynamic).map(literalValue).join("") || (predictExpansionPrefix(dynamic, true) ?? ""),
    splits: fields || outer.some(({ type }) => GLOB_PART_TYPES.includes(type)),
  };
}

/** Whether an argument could expand to an option. Even a glob can, since a file may be named `-delete`. */
export const mayBeOption = ({ value, start }: Arg): boolean => value === null && (start === "" || start[0] === "-");

export interface OptionSyntax {
  /** The options that take a value, such as `-o --output`. */
  valued?: string;
  /** The short options whose value is optional, and so must follow the option with no space, as in `sed -i.bak`. */
  attached?: string;
  /** If true, everything after the first operand is an operand too. In `sudo rm -f x`, `-f` is not sudo's option. */
  ordered?: boolean;
}

export interface ParsedArgs {
  options: { name: string; value: Arg | null }[];
  operands: Arg[];
  /** The first argument that could turn out to be an option once the shell expands it, such as `$x`. */
  unsure: Arg | null;
  /**
   * Returns the options on the command line that are among the space-separated `names`, such as `-o --output`. An
   * abbreviated long option, such as `--out`, matches too.
   */
  all(names: string): ParsedArgs["options"];
  has(names: string): boolean;
  /** Whether every option on the command line is either in `names` or declared in the `OptionSyntax`. */
  only(names: string): boolean;
}

const matchesOptionName = (names: string, name: string): boolean =>
  names.split(" ").some((known) => known === name || (name.startsWith("--") && known.startsWith(name)));

/** Splits a command's words into options and operands, as getopt would. */
export function parseArgs(args: Arg[], { valued = "", attached = "", ordered = false }: OptionSyntax = {}): ParsedArgs {
  const options: ParsedArgs["options"] = [];
  const operands: Arg[] = [];
  const takesValue = valued.split(" ");
  let unsure: Arg | null = null;
  let ended = false;
  let waiting: ParsedArgs["options"][number] | null = null;
  for (const arg of args) {
    const word = arg.value ?? arg.start;
    const rest = (from: number): Arg =>
      arg.value === null ? { ...arg, start: word.slice(from) } : constantArg(word.slice(from));
    if (waiting) {
      waiting.value = arg;
      waiting = null;
      if (arg.splits && (ordered || mayBeOption(arg))) unsure ??= arg;
    } else if (!ended && !arg.splits && /^--[^=]+=/.test(word)) {
      options.push({ name: word.slice(0, word.indexOf("=")), value: rest(word.indexOf("=") + 1) });
    } else if (ended || arg.value === null || !/^-./s.test(word)) {
      if (!ended && mayBeOption(arg)) unsure ??= arg;
      operands.push(arg);
      ended ||= ordered;
    } else if (word === "--") {
      ended = true;
    } else {
      const names = word.startsWith("--")
        ? [word]
        : word
            .slice(1)
            .split("")
            .map((letter) => `-${letter}`);
      for (const [index, name] of names.entries()) {
        const takesRest = index < names.length - 1 && (takesValue.includes(name) || matchesOptionName(attached, name));
        const option = { name, value: takesRest ? rest(index + 2) : null };
        options.push(option);
        if (takesRest) break;
        if (takesValue.includes(name)) waiting = option;
      }
    }
  }
  const all = (names: string): ParsedArgs["options"] => options.filter(({ name }) => matchesOptionName(names, name));
  return {
    options,
    operands,
    unsure,
    all,
    has: (names) => all(names).length > 0,
    only: (names) => options.every(({ name }) => `${names} ${valued} ${attached}`.split(" ").includes(name)),
  };
}
