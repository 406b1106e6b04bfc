// Walks a parsed command, and lets each program's rule say what it can do. Whatever is not known to be
// harmless is a doubt. Every branch counts, since the ledger does not say which ones were taken.
import { type Command, forEachChild, parse, type Redirect, type SyntaxNode } from "unbash";
import { oneLine } from "@/lib/values/text";
import { type Effect, inOrder, type Judgement, PATH_LIMIT } from "../effects";
import { ruleFor } from "./programs";
import type { Shell } from "./rule";
import { type Arg, argOf } from "./words";

export const COMMAND_LIMIT = 100_000;
export const NESTING_LIMIT = 12;
/** Source within source is parsed again at each level, so the characters are counted over all of them. */
const PARSE_BUDGET = 3 * COMMAND_LIMIT;
/** The parser slows down badly on thousands of substitutions or here-documents. */
const OPENING_LIMIT = 200;
const TREE_DEPTH_LIMIT = 400;
const DOUBT_LIMIT = 10;

const SINK = /^\/dev\/(null|stdout|stderr|tty|fd\/[12])$/;
const SOCKET = /^\/dev\/(tcp|udp)\//;
/** Variables that a program may inherit without being made to run something else. */
const HARMLESS_EXPORT = /^(LANG|LANGUAGE|LC_\w+|TZ|TERM|COLUMNS|LINES|NO_COLOR|CLICOLOR|IFS|[a-z][a-z\d_]*)$/;
/** Variables that the shell obeys, or that are likely to be exported already. */
const STEERING =
  /PATH$|^(LD|DYLD|GIT|XDG|SSH)_|^BASH|PAGER|CONFIG|OPT(ION)?S$|^(ENV|HOME|SHELL|EDITOR|PS4|LESS\w*)$|\W|^$/;
const NUMBER = /^\s*-?\d+$/;

interface Walk {
  effects: Set<Effect>;
  deleted: Map<string, boolean>;
  doubts: Set<string>;
  /** Where `cd` has led, relative to where the command began. */
  folder: string;
  nesting: number;
  depth: number;
  parsed: number;
}

function doubt(walk: Walk, subject: string): void {
  walk.effects.add("unknown");
  if (walk.doubts.size < DOUBT_LIMIT) walk.doubts.add(oneLine(subject, 60));
}

const within = (folder: string, path: string): string =>
  folder === "" || /^"?[/~$]/.test(path) ? path : `${folder.replace(/\/$/, "")}/${path}`;

function write(walk: Walk, file: Arg | null | undefined): void {
  if (SOCKET.test(file?.start ?? "")) walk.effects.add("network");
  else if (!SINK.test(file?.value ?? "")) walk.effects.add("writes");
}

const set = (walk: Walk, name: string): void => void (STEERING.test(name) && doubt(walk, `${name}=`));

function nest(walk: Walk, subject: string, body: () => void): void {
  walk.nesting++;
  if (walk.nesting > NESTING_LIMIT) doubt(walk, subject);
  else body();
  walk.nesting--;
}

function run(walk: Walk, [program, ...args]: Arg[], input: Arg): void {
  if (!program) return;
  const shell: Shell = {
    input,
    does: (...effects) => effects.map((effect) => walk.effects.add(effect)),
    writes: (file) => write(walk, file),
    deletes: (paths) => {
      walk.effects.add("deletes");
      for (const { text, value } of paths) {
        const path = within(walk.folder, text);
        walk.deleted.set(path, value !== null && (path === text || !/[$`*?[]/.test(walk.folder)));
      }
    },
    doubt: (subject = program.text) => doubt(walk, subject),
    runs: (words) => nest(walk, program.text, () => run(walk, words, input)),
    evaluates: ({ text, value }) => {
      if (value === null) doubt(walk, text);
      nest(walk, program.text, () => evaluate(walk, value ?? text.replace(/^"(.*)"$/s, "$1")));
    },
    exports: (name) => HARMLESS_EXPORT.test(name) || doubt(walk, `${name}=`),
    sets: (name) => set(walk, name),
    enters: (folder) => {
      walk.folder = oneLine(folder && folder.text !== "-" ? within(walk.folder, folder.text) : "$PWD", 1000);
    },
  };
  const rule = program.value === null ? undefined : ruleFor(program.value);
  const folder = walk.folder;
  if (rule) rule(args, shell);
  else shell.doubt();
  if (!/^(cd|pushd|popd|eval|builtin|command)$/.test(program.text)) walk.folder = folder;
}

function redirect(walk: Walk, { operator, target, descriptor }: Redirect): void {
  const file = target && argOf(target);
  if (descriptor?.type === "FileDescriptorVariable") set(walk, descriptor.name);
  const copiesDescriptor = operator === "<&" || (operator === ">&" && /^(\d+-?|-)$/.test(file?.value ?? ""));
  if (operator === "<" ? SOCKET.test(file?.start ?? "") : !copiesDescriptor) write(walk, file);
}

/** What a command prints, as the words that `xargs` makes of it. */
const outputOf = (producer: string): Arg => ({ text: `$(${producer || "cat"})`, value: null, start: "", splits: true });

function command(walk: Walk, node: Command, producer: string): void {
  for (const part of node.prefix) {
    if (part.type !== "Assignment") continue;
    if (node.name && !HARMLESS_EXPORT.test(part.name)) doubt(walk, `${part.name}=`);
    set(walk, part.name);
  }
  if (node.name) run(walk, [node.name, ...node.args].map(argOf), outputOf(producer));
}

/** Bash evaluates a variable's text in arithmetic, and a subscript in that text can hold a command. */
function evaluatesText(node: SyntaxNode): boolean {
  switch (node.type) {
    case "ArithmeticWord":
      return !NUMBER.test(node.value);
    case "ArithmeticCommandExpansion":
    case "Coproc":
    case "Transform":
    case "Unknown":
      return true;
    case "Slice":
      return [node.offset, node.length].some((word) => word && !NUMBER.test(word.text));
    case "Assignment":
      return node.index !== undefined && !NUMBER.test(node.index.text);
    case "ArrayValue":
      return node.elements.some(({ text }) => text.startsWith("["));
    case "ParameterExpansion":
      return node.prefix === "!" || !/^(-?\d+|[@*])$/.test(node.index?.text ?? "0");
    case "TestUnary":
      return node.operator === "-v";
    case "TestBinary":
      return (
        /^-(eq|ne|[lg][te])$/.test(node.operator) && [node.left, node.right].some(({ text }) => !NUMBER.test(text))
      );
    default:
      return false;
  }
}

function visit(walk: Walk, node: SyntaxNode, outer: string, producer = ""): void {
  const source = node.type === "Script" ? (node.source ?? outer) : outer;
  const text = (): string => source.slice(node.pos, Math.min(node.end, node.pos + 500));
  const folder = walk.folder;
  if (evaluatesText(node) || (node.type === "Script" && node.errors?.length)) doubt(walk, text());
  // A function can take the name of any program, and the plain `sh` reads `>` in `[[ ]]` and `(( ))` as a redirect.
  if (node.type === "Function") doubt(walk, `${node.name.text}()`);
  if (node.type === "TestBinary" && node.operator === ">") doubt(walk, text());
  if (node.type === "ArithmeticCommand") doubt(walk, text());
  if (node.type === "For" || node.type === "Select") set(walk, node.name.value);
  if (node.type === "ParameterExpansion" && node.operation?.operator.endsWith("=")) set(walk, node.parameter);
  if (node.type === "Redirect") redirect(walk, node);

  const substitutes = /(Command|Arithmetic)Expansion|Substitution/.test(node.type);
  if (substitutes) walk.parsed += node.end - node.pos;
  if (++walk.depth > TREE_DEPTH_LIMIT || (substitutes && walk.parsed > PARSE_BUDGET)) {
    doubt(walk, text());
  } else if (node.type === "Pipeline") {
    for (const [index, stage] of node.commands.entries()) {
      const end = node.commands[index - 1]?.end ?? node.pos;
      visit(walk, stage, source, source.slice(node.pos, Math.min(end, node.pos + 500)));
    }
  } else {
    forEachChild(node, (child) => visit(walk, child, source));
  }
  walk.depth--;

  if (node.type === "Command") command(walk, node, producer);
  if (["Subshell", "Pipeline", "CommandExpansion", "ProcessSubstitution"].includes(node.type)) walk.folder = folder;
}

function evaluate(walk: Walk, source: string): void {
  walk.parsed += source.length;
  if (walk.parsed > PARSE_BUDGET || source.split(/[$<>]\(|<</, OPENING_LIMIT + 2).length > OPENING_LIMIT + 1)
    doubt(walk, source);
  else visit(walk, parse(source), source);
}

/** What a shell command can do, judged from its text alone. */
export function judgeCommand(source: string): Judgement {
  const walk: Walk = {
    effects: new Set(),
    deleted: new Map(),
    doubts: new Set(),
    folder: "",
    nesting: 0,
    depth: 0,
    parsed: 0,
  };
  if (source.length > COMMAND_LIMIT) doubt(walk, source);
  evaluate(walk, source.slice(0, COMMAND_LIMIT));
  return {
    effects: walk.effects.size === 0 ? ["reads"] : inOrder(walk.effects),
    deletedPaths: [...walk.deleted.keys()].slice(0, PATH_LIMIT),
    deletedPathsExact: walk.deleted.size <= PATH_LIMIT && [...walk.deleted.values()].every(Boolean),
    doubts: [...walk.doubts],
  };
}
