import { type ProgramRule, readOnlyUnlessOptions } from "./rule";
import { type Arg, commandSubstitutionArg } from "./words";

const EXEC_OPTIONS = "-x --exec -X --exec-batch";
/** Matches the fd option that introduces a command to run. It may come last in a group of flags, as in `-Hx`. */
const EXEC_OPTION_PATTERN = /^(-[HIusigFaLpq0]*[xX]|--exec(-batch)?)$/;
const PATH_PLACEHOLDER_PATTERN = /\{(\/\/?|\/?\.)?\}/;

const searchOnlyRule = readOnlyUnlessOptions(EXEC_OPTIONS, { valued: "-e -t -d -E" });

/** The rule for `fd`, which runs the arguments between `-x` and `;` as a command on each file that it finds. */
export const fd: ProgramRule = (args, shell) => {
  const start = args.findIndex(({ value }) => EXEC_OPTION_PATTERN.test(value ?? ""));
  if (start === -1) return searchOnlyRule(args, shell);
  const stop = args.findIndex(({ value }, n) => n > start && value === ";");
  const command = args.slice(start + 1, stop === -1 ? undefined : stop);
  const search = [...args.slice(0, start), ...(stop === -1 ? [] : args.slice(stop + 1))];
  searchOnlyRule(search, shell);
  // When fd runs a command, it starts each path that it found with `./`. Set `start` to say so, so that the command's
  // rule does not treat the path as a possible option.
  const found: Arg = { ...commandSubstitutionArg(["fd", ...search.map(({ text }) => text)].join(" ")), start: "." };
  const placed = command.map((arg) =>
    arg.value === "{}"
      ? found
      : PATH_PLACEHOLDER_PATTERN.test(arg.value ?? "")
        ? { ...arg, value: null, start: "" }
        : arg,
  );
  shell.runs(command.some(({ text }) => PATH_PLACEHOLDER_PATTERN.test(text)) ? placed : [...command, found]);
};
