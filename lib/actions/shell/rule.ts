import type { Effect } from "../effects";
import { type Arg, type OptionSyntax, type ParsedArgs, parseArgs } from "./words";

/** The callbacks through which a program's rule reports effects. If a rule calls none, the program is read-only. */
export interface EffectReporter {
  /** Reports effects without naming the files that they touch. */
  does(...effects: Exclude<Effect, "reads" | "unknown">[]): void;
  /** Reports a write to a file. Sinks such as `/dev/null` are ignored. */
  writes(file: Arg | null | undefined): void;
  deletes(paths: Arg[]): void;
  makesFolder(folder: Arg): void;
  /** Whether an earlier part of the command created this folder. */
  isFolder(file: Arg): boolean;
  /** Reports that a file is moved or renamed. */
  moves(file: Arg): void;
  /** Reports that the effects are unknown. `subject` is the text responsible, by default the program's name. */
  doubt(subject?: string): void;
  /** Reports that the program runs another program, given as its name and arguments. */
  runs(words: Arg[]): void;
  /** Reports that the program runs `source` as shell code. */
  evaluates(source: Arg): void;
  /** Reports that the program exports a variable, which later programs may inherit. */
  exports(name: string): void;
  /** Reports that the program sets a shell variable. */
  sets(name: string): void;
  /** Reports a change of working folder. Omit `folder` if the new one is not known. */
  enters(folder?: Arg | null): void;
  /** A placeholder argument for whatever arrives on standard input. */
  input: Arg;
  /** The here-document or here-string on standard input. */
  document: Arg | null;
}

export type ProgramRule = (args: Arg[], shell: EffectReporter) => void;

/**
 * Builds a rule that parses a program's arguments according to `syntax` and passes the result to `judge`. The rule also
 * reports unknown effects if an argument such as `$x` could expand to an option.
 */
export const ruleFromOptions =
  (syntax: OptionSyntax, judge: (parsed: ParsedArgs, shell: EffectReporter) => void): ProgramRule =>
  (args, shell) => {
    const parsed = parseArgs(args, syntax);
    if (parsed.unsure) shell.doubt(parsed.unsure.text);
    judge(parsed, shell);
  };

/** Maps each of the space-separated `names` to the same rule. */
export const ruleForEachName = (names: string, rule: ProgramRule): Record<string, ProgramRule> =>
  Object.fromEntries(
    names
      .trim()
      .split(/\s+/)
      .map((name) => [name, rule]),
  );

/** Returns a placeholder argument, `folder/…`, for unknown files inside a folder. */
export const pathInsideFolder = (folder: Arg): Arg => ({
  ...folder,
  text: `${folder.text.replace(/\/$/, "")}/…`,
  value: null,
});

export const readOnlyRule: ProgramRule = () => {};

export const ruleWithEffects =
  (...effects: Exclude<Effect, "reads">[]): ProgramRule =>
  (_, shell) => {
    for (const effect of effects) {
      if (effect === "unknown") shell.doubt();
      else shell.does(effect);
    }
  };

/** A rule that counts a program as read-only unless it is given one of these options. */
export const readOnlyUnlessOptions = (options: string, syntax: OptionSyntax = {}): ProgramRule =>
  ruleFromOptions(syntax, ({ has }, shell) => has(options) && shell.doubt());

/** A rule that counts a program as read-only if it has only these options and at most `most` operands. */
export const readOnlyWithOptions = (options: string, most: number, syntax: OptionSyntax = {}): ProgramRule =>
  ruleFromOptions(syntax, ({ only, operands }, shell) => {
    if (!only(options) || operands.length > most || (most < Infinity && operands.some(({ splits }) => splits))) {
      shell.doubt();
    }
  });

/** Builds a rule that delegates to one of `rules`, chosen by the first argument. */
export const ruleBySubcommand =
  (rules: Record<string, ProgramRule>): ProgramRule =>
  ([first, ...args], shell) => {
    const name = first?.value ?? "";
    if (Object.hasOwn(rules, name)) rules[name]?.(args, shell);
    else shell.doubt();
  };
