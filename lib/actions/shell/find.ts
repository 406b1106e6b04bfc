import type { Rule } from "./rule";
import { type Arg, mayBeOption } from "./words";

const TAKES_VALUE =
  /^-(i?(name|path|regex|lname|wholename)|x?type|(max|min)depth|[acmB](time|min|newer)|newer\w{0,2}|size|perm|user|group|[ug]id|links|inum|samefile|fstype|regextype|printf|used)$/;
const PLAIN =
  /^-([HLPEXsxd]|a|o|and|or|not|true|false|empty|depth|prune|quit|print0?|ls|follow|mount|xdev|daystart|noleaf|no(user|group)|readable|writable|executable)$/;
const RUNS = /^-(exec|ok)(dir)?$/;
const WRITES = /^-(fprint[0f]?|fls)$/;

const quoted = ({ text, value }: Arg): string =>
  value === null || /^[\p{L}\p{N}_./~+:,=@%!-]+$/u.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;

export const find: Rule = (args, shell) => {
  const search: Arg[] = [];
  const commands: Arg[][] = [];
  let command: Arg[] | null = null;
  let valueDue = false;
  let deletes = false;
  for (const [index, arg] of args.entries()) {
    const word = arg.value ?? "";
    if (mayBeOption(arg) && (arg.splits || !valueDue)) shell.doubt(arg.text);
    if (command) {
      if (word === ";" || (word === "+" && command.at(-1)?.value === "{}")) command = null;
      else command.push(arg);
    } else if (valueDue) {
      search.push(arg);
      valueDue = false;
    } else if (RUNS.test(word)) {
      command = [];
      commands.push(command);
    } else if (word === "-delete") {
      deletes = true;
    } else {
      if (WRITES.test(word)) shell.writes(args[index + 1]);
      valueDue = TAKES_VALUE.test(word) || WRITES.test(word);
      if (word.startsWith("-") && !valueDue && !PLAIN.test(word)) shell.doubt(`find ${word}`);
      search.push(arg);
    }
  }
  const text = `$(${["find", ...search.map(quoted)].join(" ")})`;
  // What find prints begins with a starting point, so it is never an option.
  const found: Arg = { text, value: null, start: ".", splits: true };
  if (deletes) shell.deletes([found]);
  const substituted = (arg: Arg): Arg => {
    if (arg.value === "{}") return found;
    return arg.value?.includes("{}") ? { ...arg, value: null, start: arg.value.split("{}")[0] || "." } : arg;
  };
  for (const words of commands) shell.runs(words.map(substituted));
};
