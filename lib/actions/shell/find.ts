import type { ProgramRule } from "./rule";
import { type Arg, constantArg, mayBeOption } from "./words";

const OPTION_WITH_VALUE =
  /^-(i?(name|path|regex|lname|wholename)|x?type|(max|min)depth|[acmB](time|min|newer)|newer\w{0,2}|size|perm|user|group|[ug]id|links|inum|samefile|fstype|regextype|printf|used)$/;
const HARMLESS_FLAG =
  /^-([HLPEXsxd]|a|o|and|or|not|true|false|empty|depth|prune|quit|print0?|ls|follow|mount|xdev|daystart|noleaf|no(user|group)|readable|writable|executable)$/;
const EXEC_ACTION = /^-(exec|ok)(dir)?$/;
const FILE_WRITING_ACTION = /^-(fprint[0f]?|fls)$/;
const MAX_FIND_ACTIONS = 20;

const quoteArg = ({ text, value }: Arg): string =>
  value === null || /^[\p{L}\p{N}_./~+:,=@%!-]+$/u.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;

/** One term of a `find` expression: a single argument, or an action such as `-exec` with its command. */
interface FindExpressionTerm {
  text: string;
  command?: Arg[];
}

/**
 * Builds a placeholder argument for the files that one action, such as `-delete`, applies to. For example,
 * `find . -name x -delete` gives `$(find . -name x)`. If more terms follow the action, `-print` takes its place,
 * because later tests do not limit which files the action applies to.
 */
function filesMatchedForAction(action: FindExpressionTerm, terms: FindExpressionTerm[]): Arg {
  const implied = action === terms.at(-1) && !terms.some(({ text }) => /^(-or?|,)$/.test(text));
  const words = terms.flatMap((term) => {
    if (term === action) return implied ? [] : ["-print"];
    return /^-(print0?|ls)$/.test(term.text) ? [] : [term.text];
  });
  // Every path that find prints begins with a folder that it searched, such as `.`, and never with a dash. `start` is
  // set so that the path is not treated as a possible option.
  return { text: `$(${["find", ...words].join(" ")})`, value: null, start: ".", splits: true };
}

export const find: ProgramRule = (args, shell) => {
  const terms: FindExpressionTerm[] = [];
  let command: Arg[] | null = null;
  let valueDue = false;
  for (const [index, arg] of args.entries()) {
    const word = arg.value ?? "";
    if (mayBeOption(arg) && (arg.splits || !valueDue)) shell.doubt(arg.text);
    if (command) {
      if (word === ";" || (word === "+" && command.at(-1)?.value === "{}")) command = null;
      else command.push(arg);
    } else if (valueDue) {
      terms.push({ text: quoteArg(arg) });
      valueDue = false;
    } else if (EXEC_ACTION.test(word)) {
      command = [];
      terms.push({ text: `${word} …`, command });
    } else if (word === "-delete") {
      terms.push({ text: "…", command: [constantArg("rm"), constantArg("{}")] });
    } else {
      if (FILE_WRITING_ACTION.test(word)) shell.writes(args[index + 1]);
      valueDue = OPTION_WITH_VALUE.test(word) || FILE_WRITING_ACTION.test(word);
      if (word.startsWith("-") && !valueDue && !HARMLESS_FLAG.test(word)) shell.doubt(`find ${word}`);
      terms.push({ text: quoteArg(arg) });
    }
  }
  const actions = terms.filter((term) => term.command);
  if (actions.length > MAX_FIND_ACTIONS) shell.doubt();
  for (const action of actions.slice(0, MAX_FIND_ACTIONS)) {
    const found = filesMatchedForAction(action, terms);
    const substituted = (arg: Arg): Arg => {
      if (arg.value === "{}") return found;
      return arg.value?.includes("{}") ? { ...arg, value: null, start: arg.value.split("{}")[0] || "." } : arg;
    };
    if (action.text.endsWith("dir …") && !action.command?.some(({ value }) => value === "{}")) shell.enters();
    shell.runs(action.command?.map(substituted) ?? []);
  }
};
