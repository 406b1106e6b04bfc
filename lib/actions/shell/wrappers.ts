// Rules that work out the effects of programs that run another program or shell code, such as `sudo` and `sh -c`.
import { type EffectReporter, type ProgramRule, ruleForEachName, ruleFromOptions } from "./rule";
import { type Arg, commandSubstitutionArg, constantArg } from "./words";

/**
 * Builds the rule for a program that runs another command, such as `nice`. `skipped` is the number of operands that
 * come before that command: for example, 1 for `timeout 5 COMMAND`.
 */
const wrapperRule = (flags: string, valued = "", skipped = 0): ProgramRule =>
  ruleFromOptions({ valued, ordered: true }, ({ only, operands }, shell) => {
    if (!only(flags) || operands.slice(0, skipped).some(({ splits }) => splits)) shell.doubt();
    shell.runs(operands.slice(skipped));
  });

function reportEnvAssignmentsAndCommand(words: Arg[], shell: EffectReporter): void {
  const first = words.findIndex(({ start }) => !start.includes("="));
  for (const { start } of first < 0 ? words : words.slice(0, first)) shell.exports(start.split("=")[0] ?? "");
  if (first >= 0) shell.runs(words.slice(first));
}

/** Joins arguments into one string with spaces, as `eval` and `watch` do before they run the string as shell code. */
const joinArgs = (words: Arg[]): Arg => ({
  ...constantArg(words.map(({ text }) => text).join(" ")),
  ...(words.some(({ value }) => value === null) && { value: null }),
});

const shellProgramRule = (foreign: boolean): ProgramRule =>
  ruleFromOptions({ valued: "-o", ordered: true }, ({ has, only, operands: [source] }, shell) => {
    const script = has("-c") ? source : source && !has("-s") ? null : shell.document;
    if (script) shell.evaluates(script);
    // Report unknown effects for a script that comes from standard input. A command in the script can read the same
    // input, and so change which of the later lines run.
    if (script && !has("-c")) shell.doubt();
    // The ledger does not hold the contents of script files or shell profiles, so their effects are unknown.
    if (!has("-c") && source) shell.doubt(source.text);
    else if (foreign || !source || !only("-c -e -u -x -v -f --norc --noprofile --posix")) shell.doubt();
  });

const xargs = ruleFromOptions(
  { valued: "-I -J -n -P -L -d -s -E -a --max-args --max-procs --delimiter", attached: "-i", ordered: true },
  ({ all, only, operands }, shell) => {
    if (!only("-0 --null -r --no-run-if-empty -t -x")) shell.doubt();
    const [replacing] = all("-I -J -i");
    const marker = replacing?.value ? replacing.value.value : "{}";
    if (marker === null) shell.doubt();
    const list = all("-a")[0]?.value;
    const input = list ? commandSubstitutionArg(`cat ${list.text}`) : shell.input;
    const replaced = (arg: Arg): Arg => {
      if (!marker || !arg.value?.includes(marker)) return arg;
      if (arg.value === marker) return input;
      return { ...arg, value: null, start: arg.value.split(marker)[0] ?? "" };
    };
    if (operands.length > 0) shell.runs(replacing ? operands.map(replaced) : [...operands, input]);
  },
);

export const WRAPPER_PROGRAM_RULES: Record<string, ProgramRule> = {
  ...ruleForEachName("sh bash dash ash", shellProgramRule(false)),
  ...ruleForEachName("zsh ksh", shellProgramRule(true)),
  ...ruleForEachName("builtin exec busybox", wrapperRule("")),
  ...ruleForEachName(
    "timeout gtimeout",
    wrapperRule("--foreground --preserve-status -v", "-s --signal -k --kill-after", 1),
  ),
  ...ruleForEachName(
    "sudo doas",
    ruleFromOptions({ valued: "-u -g", ordered: true }, ({ only, operands }, shell) => {
      if (!only("-n -E -H")) shell.doubt();
      reportEnvAssignmentsAndCommand(operands, shell);
    }),
  ),
  xargs,
  nice: wrapperRule("", "-n"),
  ionice: wrapperRule("", "-c -n"),
  stdbuf: wrapperRule("", "-i -o -e"),
  setsid: wrapperRule("-f -w"),
  time: wrapperRule("-p -v -l", "-f"),
  // `nohup` writes to nohup.out only when its output is a terminal. Hermit gives it a pipe, so it writes nothing.
  nohup: wrapperRule(""),
  command: ruleFromOptions({ ordered: true }, ({ has, operands }, shell) => has("-v -V") || shell.runs(operands)),
  env: ruleFromOptions({ valued: "-u --unset", ordered: true }, ({ only, operands }, shell) => {
    if (!only("-i -0")) shell.doubt();
    reportEnvAssignmentsAndCommand(operands, shell);
  }),
  eval: (args, shell) => shell.evaluates(joinArgs(args)),
  trap: ruleFromOptions({ ordered: true }, ({ operands: [source] }, shell) => source && shell.evaluates(source)),
  watch: ruleFromOptions({ valued: "-n", ordered: true }, ({ only, operands }, shell) => {
    if (!only("-d -t")) shell.doubt();
    shell.evaluates(joinArgs(operands));
  }),
};
