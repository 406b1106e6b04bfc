// Parses a shell command and collects its possible effects, using the rule for each program that it runs. Anything not
// known to be harmless gets the effect `unknown`. Effects are collected from every branch of an `if`, `case` or `||`,
// since the ledger does not say which branches ran.
import { type Command, forEachChild, parse, type Redirect, type SyntaxNode } from "unbash";
import { oneLine } from "@/lib/base/text";
import { type Effect, MAX_PATHS_PER_COMMAND, type PossibleEffects, sortEffects } from "../effects";
import { findProgramRule } from "./programs";
import type { EffectReporter } from "./rule";
import { type Arg, commandSubstitutionArg, constantArg, parseArgument } from "./words";

export const MAX_COMMAND_LENGTH = 100_000;
export const MAX_NESTED_COMMAND_DEPTH = 12;
/**
 * The maximum number of characters to parse for one shell command. Nested code, such as the argument of `sh -c`, is
 * parsed a second time, and so counts twice.
 */
const MAX_TOTAL_PARSED_CHARACTERS = 3 * MAX_COMMAND_LENGTH;
/**
 * A command with more substitutions (`$(…)`) and here-documents than this is not parsed, and its effects are unknown.
 * The parser becomes very slow when there are thousands of them.
 */
const MAX_SUBSTITUTIONS = 200;
const MAX_SYNTAX_TREE_DEPTH = 400;
const MAX_UNKNOWN_EFFECT_REASONS = 10;

const NON_FILE_DEVICE_PATTERN = /^\/dev\/(null|stdout|stderr|tty|fd\/[12])$/;
const SOCKET_DEVICE_PATH = /^\/dev\/(tcp|udp)\//;
/** Matches environment variables that are safe to export: they cannot make a program run other code. */
const HARMLESS_ENV_VARIABLE_PATTERN =
  /^(LANG|LANGUAGE|LC_\w+|TZ|TERM|COLUMNS|LINES|NO_COLOR|CLICOLOR|IFS|[a-z][a-z\d_]*)$/;
/**
 * Matches the variables whose assignment makes a command's effects unknown, because their value can change what runs.
 * The shell either obeys them (`PATH`), evaluates them as arithmetic (`RANDOM`), or has probably exported them to other
 * programs already (`PAGER`).
 */
const BEHAVIOUR_CHANGING_VARIABLE =
  /PATH$|^(LD|DYLD|GIT|XDG|SSH)_|^(BASH|HIST)|PAGER|CONFIG|OPT(ION)?S$|^(ENV|HOME|PWD|OPTIND|S?RANDOM|SECONDS|LINENO|MAILCHECK|SHELL|EDITOR|PS4|LESS\w*)$|\W|^$/;
const UNKNOWN_FOLDER_PLACEHOLDER = "$PWD";
const SUBSHELL_NODE_TYPES = ["Subshell", "CommandExpansion", "ProcessSubstitution"];
const BRANCHING_NODE_TYPES = ["If", "Elif", "Case", "For", "ArithmeticFor", "Select", "While", "Function"];
const INTEGER_PATTERN = /^\s*-?\d+$/;

/**
 * A file that a shell command changes and names literally, with no glob or variable. A relative `path` starts from the
 * folder in which the command began.
 */
export interface FileTarget {
  path: string;
  /** `moves` means that the file was moved away from this path. */
  effect: "writes" | "deletes" | "moves";
}

interface CommandAnalysisState {
  effects: Set<Effect>;
  targets: FileTarget[];
  /** The command can also change files that are not in `targets`. */
  hasUnnamedTargets: boolean;
  madeFolders: Set<string>;
  deleted: Map<string, boolean>;
  doubts: Set<string>;
  /** True if an exit code of 0 for the whole command would prove that the current syntax node ran and succeeded. */
  decisive: boolean;
  /** The command has a deletion that could fail or be skipped while the exit code is still 0. */
  unconfirmed: boolean;
  /** The working folder after any `cd`, relative to the folder in which the command began. */
  folder: string;
  nesting: number;
  depth: number;
  parsed: number;
}

/** Describes what a pipeline passes to a command's standard input. */
interface PipedInput {
  /** The source text of the earlier commands in the pipeline. */
  producer: string;
  /** If the previous command is a `cat` of a here-document (`cat <<EOF | …`), the here-document's text. */
  document: Arg | null;
}

function recordUnknownEffect(walk: CommandAnalysisState, subject: string): void {
  walk.effects.add("unknown");
  if (walk.doubts.size < MAX_UNKNOWN_EFFECT_REASONS) walk.doubts.add(oneLine(subject, 60));
}

const resolveArgPath = (folder: string, { text, value }: Arg): string =>
  folder === "" || (value === null ? /^"?[/~$]/ : /^[/~]/).test(text) ? text : `${folder.replace(/\/$/, "")}/${text}`;

/** Whether an argument always names the same single file, with nothing left to expand at run time. */
const isLiteralFilePath = ({ folder }: CommandAnalysisState, arg: Arg): boolean =>
  arg.value !== null && (resolveArgPath(folder, arg) === arg.text || !/[$`*?[]/.test(folder));

function recordChangedFile(
  walk: CommandAnalysisState,
  file: Arg | null | undefined,
  effect: FileTarget["effect"],
): void {
  if (file?.value && isLiteralFilePath(walk, file) && walk.targets.length < MAX_PATHS_PER_COMMAND) {
    walk.targets.push({ path: resolveArgPath(walk.folder, constantArg(file.value)), effect });
  } else {
    walk.hasUnnamedTargets = true;
  }
}

function recordFileWrite(walk: CommandAnalysisState, file: Arg | null | undefined): void {
  if (SOCKET_DEVICE_PATH.test(file?.start ?? "")) {
    walk.effects.add("network");
  } else if (!NON_FILE_DEVICE_PATTERN.test(file?.value ?? "")) {
    walk.effects.add("writes");
    recordChangedFile(walk, file, "writes");
  }
}

const checkVariableAssignment = (walk: CommandAnalysisState, name: string): void =>
  void (BEHAVIOUR_CHANGING_VARIABLE.test(name) && recordUnknownEffect(walk, `${name}=`));

function withNestingLimit(walk: CommandAnalysisState, subject: string, body: () => void): void {
  walk.nesting++;
  if (walk.nesting > MAX_NESTED_COMMAND_DEPTH) recordUnknownEffect(walk, subject);
  else body();
  walk.nesting--;
}

function applyProgramRule(
  walk: CommandAnalysisState,
  [program, ...args]: Arg[],
  input: Arg,
  document: Arg | null = null,
): void {
  if (!program) return;
  const shell: EffectReporter = {
    input,
    document,
    does: (...effects) => {
      for (const effect of effects) walk.effects.add(effect);
      walk.hasUnnamedTargets ||= effects.some((effect) => effect !== "network");
    },
    moves: (file) => {
      walk.effects.add("writes");
      recordChangedFile(walk, file, "moves");
    },
    writes: (file) => recordFileWrite(walk, file),
    makesFolder: (folder) => {
      recordFileWrite(walk, folder);
      walk.madeFolders.add(resolveArgPath(walk.folder, folder).replace(/\/$/, ""));
    },
    isFolder: (file) => walk.madeFolders.has(resolveArgPath(walk.folder, file)),
    deletes: (paths) => {
      walk.effects.add("deletes");
      walk.unconfirmed ||= !walk.decisive;
      for (const arg of paths) {
        walk.deleted.set(resolveArgPath(walk.folder, arg), isLiteralFilePath(walk, arg));
        recordChangedFile(walk, arg, "deletes");
      }
    },
    doubt: (subject = program.text) => recordUnknownEffect(walk, subject),
    runs: (words) => withNestingLimit(walk, program.text, () => applyProgramRule(walk, words, input, document)),
    evaluates: ({ text, value }) => {
      if (value === null) recordUnknownEffect(walk, text);
      withNestingLimit(walk, program.text, () => parseAndVisitSource(walk, value ?? text.replace(/^"(.*)"$/s, "$1")));
    },
    exports: (name) => HARMLESS_ENV_VARIABLE_PATTERN.test(name) || recordUnknownEffect(walk, `${name}=`),
    sets: (name) => checkVariableAssignment(walk, name),
    enters: (folder) => {
      walk.folder = oneLine(
        folder && folder.text !== "-" ? resolveArgPath(walk.folder, folder) : UNKNOWN_FOLDER_PLACEHOLDER,
        1000,
      );
    },
  };
  const rule = program.value === null ? undefined : findProgramRule(program.value);
  const folder = walk.folder;
  if (rule) rule(args, shell);
  else shell.doubt();
  if (!/^(cd|pushd|popd|eval|builtin|command)$/.test(program.text)) walk.folder = folder;
}

function visitRedirect(walk: CommandAnalysisState, { operator, target, descriptor }: Redirect): void {
  const file = target && parseArgument(target);
  if (descriptor?.type === "FileDescriptorVariable") checkVariableAssignment(walk, descriptor.name);
  const copiesDescriptor = operator === "<&" || (operator === ">&" && /^(\d+-?|-)$/.test(file?.value ?? ""));
  if (operator === "<" ? SOCKET_DEVICE_PATH.test(file?.start ?? "") : !copiesDescriptor) recordFileWrite(walk, file);
}

/** Returns the here-document or here-string that is a command's standard input, or null if it has none. */
function findHereDocument({ redirects }: Command): Arg | null {
  const last = redirects.findLast(({ operator, descriptor }) => operator.startsWith("<") && !descriptor);
  if (last?.type === "HereString") return last.target ? parseArgument(last.target) : null;
  if (last?.type !== "HereDoc") return null;
  const { text } = last.body;
  const expands = !last.delimiter?.quoted && /[$`\\]/.test(text);
  return expands ? { text, value: null, start: "", splits: false } : constantArg(text);
}

/** If `node` is a `cat` with no arguments that reads a here-document, returns the text that it prints. */
const textPrintedByCat = (node: SyntaxNode | undefined): Arg | null =>
  node?.type === "Command" && node.name?.value === "cat" && node.args.length === 0 ? findHereDocument(node) : null;

function visitCommand(walk: CommandAnalysisState, node: Command, { producer, document }: PipedInput): void {
  for (const part of node.prefix) {
    if (part.type !== "Assignment") continue;
    if (node.name && !HARMLESS_ENV_VARIABLE_PATTERN.test(part.name)) recordUnknownEffect(walk, `${part.name}=`);
    checkVariableAssignment(walk, part.name);
  }
  if (!node.name) return;
  const redirects = node.redirects.filter((part) => part.type === "Redirect");
  const file = redirects.findLast(({ operator }) => operator === "<")?.target;
  const input = commandSubstitutionArg(file ? `cat ${file.text}` : producer || "cat");
  applyProgramRule(
    walk,
    [node.name, ...node.args].map(parseArgument),
    input,
    findHereDocument(node) ?? (file ? null : document),
  );
  // Unlike Bash, plain `sh` reads `a &> file b` as two commands, `a &` and `> file b`. So also check the arguments
  // after `&>` as a command of their own.
  const both = redirects.find(({ operator }) => operator.startsWith("&>"));
  if (both) applyProgramRule(walk, node.args.filter(({ pos }) => pos > both.pos).map(parseArgument), input);
}

/**
 * Whether Bash might run text from a variable as a command when it evaluates this node. For example, `$((x))` runs
 * `cmd` if `x` holds the text `a[$(cmd)]`.
 */
function mayEvaluateTextAsCode(node: SyntaxNode): boolean {
  switch (node.type) {
    case "ArithmeticWord":
      return !INTEGER_PATTERN.test(node.value);
    case "ArithmeticCommandExpansion":
    case "Coproc":
    case "Transform":
    case "Unknown":
      return true;
    case "Slice":
      return [node.offset, node.length].some((word) => word && !INTEGER_PATTERN.test(word.text));
    case "Assignment":
      return node.index !== undefined && !INTEGER_PATTERN.test(node.index.text);
    case "ArrayValue":
      return node.elements.some(({ text }) => text.startsWith("["));
    case "ParameterExpansion":
      return node.prefix === "!" || !/^(-?\d+|[@*])$/.test(node.index?.text ?? "0");
    case "TestUnary":
      return node.operator === "-v";
    case "TestBinary":
      return (
        /^-(eq|ne|[lg][te])$/.test(node.operator) &&
        [node.left, node.right].some(({ text }) => !INTEGER_PATTERN.test(text))
      );
    default:
      return false;
  }
}

/**
 * Whether a node is Bash syntax that plain `sh` could read as a redirection or another command. Hermit runs commands
 * with `sh`, which may not be Bash.
 */
function parsesDifferentlyInPlainSh(node: SyntaxNode, source: string): boolean {
  switch (node.type) {
    case "ArithmeticCommand":
      return true;
    case "TestBinary":
      return node.operator === ">";
    case "TestLogical":
      return node.operator === "||" && node.operands.slice(1).some(({ pos }) => source[pos] !== "-");
    case "AnsiCQuoted":
      return node.text.includes("\\'");
    default:
      return false;
  }
}

/** Whether the success of the syntax node `whole` proves that its child `part` ran and succeeded. */
function successProvesChildSucceeded(whole: SyntaxNode, part: SyntaxNode): boolean {
  switch (whole.type) {
    case "Script":
    case "CompoundList":
      return part === whole.commands.at(-1);
    case "Pipeline":
      return part === whole.commands.at(-1) && whole.prefixes.every(({ type }) => type === "Time");
    case "AndOr":
      return !whole.operators.includes("||");
    case "Statement":
      return !whole.background;
    default:
      return ["Subshell", "BraceGroup", "Redirected"].includes(whole.type);
  }
}

function visitChildren(walk: CommandAnalysisState, node: SyntaxNode, source: string, pipe: PipedInput): void {
  const { decisive } = walk;
  let previous: SyntaxNode | undefined;
  let settled: string | undefined;
  forEachChild(node, (child) => {
    const { folder } = walk;
    const piped = node.type === "Pipeline" && previous && !["Time", "Negation"].includes(previous.type);
    walk.decisive = decisive && successProvesChildSucceeded(node, child);
    const producer = piped ? source.slice(node.pos, Math.min(previous?.end ?? 0, node.pos + 500)) : null;
    visitNode(walk, child, source, producer === null ? pipe : { producer, document: textPrintedByCat(previous) });
    // A `cd` inside a condition, loop or function may or may not have run, so mark the working folder as unknown.
    if (BRANCHING_NODE_TYPES.includes(node.type) && walk.folder !== folder) walk.folder = UNKNOWN_FOLDER_PLACEHOLDER;
    if (node.type === "Pipeline") walk.folder = folder;
    settled ??= walk.folder;
    previous = child;
  });
  if (node.type === "AndOr" && walk.folder !== settled) walk.folder = UNKNOWN_FOLDER_PLACEHOLDER;
  walk.decisive = decisive;
}

function visitNode(
  walk: CommandAnalysisState,
  node: SyntaxNode,
  outer: string,
  pipe: PipedInput = { producer: "", document: null },
): void {
  const source = node.type === "Script" ? (node.source ?? outer) : outer;
  const text = (): string => source.slice(node.pos, Math.min(node.end, node.pos + 500));
  const folder = walk.folder;
  if (mayEvaluateTextAsCode(node) || (node.type === "Script" && node.errors?.length)) recordUnknownEffect(walk, text());
  if (parsesDifferentlyInPlainSh(node, source)) recordUnknownEffect(walk, text());
  // A shell function can shadow any program, so defining one makes the effects unknown.
  if (node.type === "Function") recordUnknownEffect(walk, `${node.name.text}()`);
  if (node.type === "For" || node.type === "Select") checkVariableAssignment(walk, node.name.value);
  if (node.type === "ParameterExpansion" && node.operation?.operator.endsWith("="))
    checkVariableAssignment(walk, node.parameter);
  if (node.type === "Redirect") visitRedirect(walk, node);

  const substitutes = /(Command|Arithmetic)Expansion|Substitution/.test(node.type);
  if (substitutes) walk.parsed += node.end - node.pos;
  if (++walk.depth > MAX_SYNTAX_TREE_DEPTH || (substitutes && walk.parsed > MAX_TOTAL_PARSED_CHARACTERS)) {
    recordUnknownEffect(walk, text());
  } else {
    visitChildren(walk, node, source, pipe);
  }
  walk.depth--;

  if (node.type === "Command") visitCommand(walk, node, pipe);
  if (SUBSHELL_NODE_TYPES.includes(node.type) || (node.type === "Statement" && node.background)) walk.folder = folder;
}

function parseAndVisitSource(walk: CommandAnalysisState, source: string): void {
  walk.parsed += source.length;
  if (
    walk.parsed > MAX_TOTAL_PARSED_CHARACTERS ||
    source.split(/[$<>]\(|<</, MAX_SUBSTITUTIONS + 2).length > MAX_SUBSTITUTIONS + 1
  )
    recordUnknownEffect(walk, source);
  else visitNode(walk, parse(source), source);
}

function analyseShellCommand(source: string): CommandAnalysisState {
  const walk: CommandAnalysisState = {
    effects: new Set(),
    targets: [],
    hasUnnamedTargets: false,
    madeFolders: new Set(),
    deleted: new Map(),
    doubts: new Set(),
    decisive: true,
    unconfirmed: false,
    folder: "",
    nesting: 0,
    depth: 0,
    parsed: 0,
  };
  if (source.length > MAX_COMMAND_LENGTH) recordUnknownEffect(walk, source);
  parseAndVisitSource(walk, source.slice(0, MAX_COMMAND_LENGTH));
  return walk;
}

/** The files that a shell command writes, moves or deletes, as far as its text names them. */
export function listCommandFileTargets(source: string): Pick<CommandAnalysisState, "targets" | "hasUnnamedTargets"> {
  const { targets, hasUnnamedTargets } = analyseShellCommand(source);
  return { targets, hasUnnamedTargets };
}

/** What a shell command can do, judged from its text alone. */
export function inferCommandEffects(source: string): PossibleEffects {
  const walk = analyseShellCommand(source);
  return {
    effects: walk.effects.size === 0 ? ["reads"] : sortEffects(walk.effects),
    deletedPaths: [...walk.deleted.keys()].slice(0, MAX_PATHS_PER_COMMAND),
    deletedPathsExact: walk.deleted.size <= MAX_PATHS_PER_COMMAND && [...walk.deleted.values()].every(Boolean),
    deletionUnconfirmed: walk.unconfirmed,
    doubts: [...walk.doubts],
  };
}
