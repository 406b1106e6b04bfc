import type { Rule } from "./rule";
import { type Arg, constant, mayBeOption } from "./words";

const TAKES_VALUE =
  /^-(i?(name|path|regex|lname|wholename)|x?type|(max|min)depth|[acmB](time|min|newer)|newer\w{0,2}|size|perm|user|group|[ug]id|links|inum|samefile|fstype|regextype|printf|used)$/;
const PLAIN =
  /^-([HLPEXsxd]|a|o|and|or|not|true|false|empty|depth|prune|quit|print0?|ls|follow|mount|xdev|daystart|noleaf|no(user|group)|readable|writable|executable)$/;
const RUNS = /^-(exec|ok)(dir)?$/;
const WRITES = /^-(fprint[0f]?|fls)$/;
const ACTION_LIMIT = 20;

const quoted = ({ text, value }: Arg): string =>
  value === null || /^[\p{L}\p{N}_./~+:,=@%!-]+$/u.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;

/** One word of the search, or an action with the command that it runs. */
interface Term {
  text: string;
  command?: Arg[];
}

/**
 * Builds a `$(find …)` argument that lists the files one action applies to. Tests after the action do not narrow it.
 */
function filesMatchedForAction(action: Term, terms: Term[]): Arg {
  const implied = action === terms.at(-1) && !terms.some(({ text }) => /^(-or?|,)$/.test(text));
  const words = terms.flatMap((term) => {
    if (term === action) return implied ? [] : ["-print"];
    return /^-(print0?|ls)$/.test(term.text) ? [] : [term.text];
  });
  // What find prints begins with a starting point, so it is never an option.
  return { text: `$(${["find", ...words].join(" ")})`, value: null, start: ".", splits: true };
}

export const find: Rule = (args, shell) => {
  const terms: Term[] = [];
  let command: Arg[] | null = null;
  let valueDue = false;
  for (const [index, arg] of args.entries()) {
    const word = arg.value ?? "";
    if (mayBeOption(arg) && (arg.splits || !valueDue)) shell.doubt(arg.text);
    if (command) {
      if (word === ";" || (word === "+" && command.at(-1)?.value === "{}")) command = null;
      else command.push(arg);
    } else if (valueDue) {
      terms.push({ text: quoted(arg) });
      valueDue = false;
    } else if (RUNS.test(word)) {
      command = [];
      terms.push({ text: `${word} …`, command });
    } else if (word === "-delete") {
      terms.push({ text: "…", command: [constant("rm"), constant("{}")] });
    } else {
      if (WRITES.test(word)) shell.writes(args[index + 1]);
      valueDue = TAKES_VALUE.test(word) || WRITES.test(word);
      if (word.startsWith("-") && !valueDue && !PLAIN.test(word)) shell.doubt(`find ${word}`);
      terms.push({ text: quoted(arg) });
    }
  }
  const actions = terms.filter((term) => term.command);
  if (actions.length > ACTION_LIMIT) shell.doubt();
  for (const action of actions.slice(0, ACTION_LIMIT)) {
    const found = filesMatchedForAction(action, terms);
    const substituted = (arg: Arg): Arg => {
      if (arg.value === "{}") return found;
      return arg.value?.includes("{}") ? { ...arg, value: null, start: arg.value.split("{}")[0] || "." } : arg;
    };
    if (action.text.endsWith("dir …") && !action.command?.some(({ value }) => value === "{}")) shell.enters();
    shell.runs(action.command?.map(substituted) ?? []);
  }
};
