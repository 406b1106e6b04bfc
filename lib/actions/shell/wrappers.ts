// Programs that run another program, or shell source.
import { byOptions, each, type Rule, type Shell } from "./rule";
import { type Arg, commandSubstitution, constant } from "./words";

/** A rule for a wrapper such as `nice`, which runs the command that follows its options and `skipped` operands. */
const prefix = (flags: string, valued = "", skipped = 0): Rule =>
  byOptions({ valued, ordered: true }, ({ only, operands }, shell) => {
    if (!only(flags) || operands.slice(0, skipped).some(({ splits }) => splits)) shell.doubt();
    shell.runs(operands.slice(skipped));
  });

function runWithAssignments(words: Arg[], shell: Shell): void {
  const first = words.findIndex(({ start }) => !start.includes("="));
  for (const { start } of first < 0 ? words : words.slice(0, first)) shell.exports(start.split("=")[0] ?? "");
  if (first >= 0) shell.runs(words.slice(first));
}

/** Words that a program joins with spaces and hands to a shell. */
const joined = (words: Arg[]): Arg => ({
  ...constant(words.map(({ text }) => text).join(" ")),
  ...(words.some(({ value }) => value === null) && { value: null }),
});

const shellProgram = (foreign: boolean): Rule =>
  byOptions({ valued: "-o", ordered: true }, ({ has, only, operands: [source] }, shell) => {
    const script = has("-c") ? source : source && !has("-s") ? null : shell.document;
    if (script) shell.evaluates(script);
    // A command in a script on standard input can consume a part of it, and so change what runs next.
    if (script && !has("-c")) shell.doubt();
    // The ledger does not hold the contents of script files or shell profiles, so their effects are unknown.
    if (!has("-c") && source) shell.doubt(source.text);
    else if (foreign || !source || !only("-c -e -u -x -v -f --norc --noprofile --posix")) shell.doubt();
  });

const xargs = byOptions(
  { valued: "-I -J -n -P -L -d -s -E -a --max-args --max-procs --delimiter", attached: "-i", ordered: true },
  ({ all, only, operands }, shell) => {
    if (!only("-0 --null -r --no-run-if-empty -t -x")) shell.doubt();
    const [replacing] = all("-I -J -i");
    const marker = replacing?.value ? replacing.value.value : "{}";
    if (marker === null) shell.doubt();
    const list = all("-a")[0]?.value;
    const input = list ? commandSubstitution(`cat ${list.text}`) : shell.input;
    const replaced = (arg: Arg): Arg => {
      if (!marker || !arg.value?.includes(marker)) return arg;
      if (arg.value === marker) return input;
      return { ...arg, value: null, start: arg.value.split(marker)[0] ?? "" };
    };
    if (operands.length > 0) shell.runs(replacing ? operands.map(replaced) : [...operands, input]);
  },
);

export const WRAPPERS: Record<string, Rule> = {
  ...each("sh bash dash ash", shellProgram(false)),
  ...each("zsh ksh", shellProgram(true)),
  ...each("builtin exec busybox", prefix("")),
  ...each("timeout gtimeout", prefix("--foreground --preserve-status -v", "-s --signal -k --kill-after", 1)),
  ...each(
    "sudo doas",
    byOptions({ valued: "-u -g", ordered: true }, ({ only, operands }, shell) => {
      if (!only("-n -E -H")) shell.doubt();
      runWithAssignments(operands, shell);
    }),
  ),
  xargs,
  nice: prefix("", "-n"),
  ionice: prefix("", "-c -n"),
  stdbuf: prefix("", "-i -o -e"),
  setsid: prefix("-f -w"),
  time: prefix("-p -v -l", "-f"),
  // It appends to nohup.out only when its output is a terminal, and Hermit gives it a pipe.
  nohup: prefix(""),
  command: byOptions({ ordered: true }, ({ has, operands }, shell) => has("-v -V") || shell.runs(operands)),
  env: byOptions({ valued: "-u --unset", ordered: true }, ({ only, operands }, shell) => {
    if (!only("-i -0")) shell.doubt();
    runWithAssignments(operands, shell);
  }),
  eval: (args, shell) => shell.evaluates(joined(args)),
  trap: byOptions({ ordered: true }, ({ operands: [source] }, shell) => source && shell.evaluates(source)),
  watch: byOptions({ valued: "-n", ordered: true }, ({ only, operands }, shell) => {
    if (!only("-d -t")) shell.doubt();
    shell.evaluates(joined(operands));
  }),
};
