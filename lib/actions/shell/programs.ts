// Lists the programs whose effects the console knows, each with its rule. Any other program has unknown effects.
import path from "node:path";
import { fd } from "./fd";
import { find } from "./find";
import { git } from "./git";
import { SYSTEM_ADMIN_PROGRAM_RULES } from "./host";
import { NETWORK_PROGRAM_RULES } from "./network";
import {
  type EffectReporter,
  type ProgramRule,
  pathInsideFolder,
  readOnlyRule,
  readOnlyUnlessOptions,
  readOnlyWithOptions,
  ruleBySubcommand,
  ruleForEachName,
  ruleFromOptions,
  ruleWithEffects,
} from "./rule";
import { awk, perl, sed } from "./stream-editors";
import { type Arg, constantArg, mayBeOption, parseArgs } from "./words";
import { WRAPPER_PROGRAM_RULES } from "./wrappers";

/** The programs that are always read-only: no argument makes them write, delete or run another program. */
const READ_ONLY_PROGRAMS = `: true false exit return break continue shift echo pwd sleep type which whereis umask
  ls dir cat tac nl head tail wc grep egrep fgrep cut paste join comm tr rev fold fmt expand unexpand column
  od hexdump strings cmp diff stat du df realpath readlink basename dirname seq expr factor cal numfmt jq zcat bzcat
  cksum sum md5 md5sum sha1sum sha224sum sha256sum sha384sum sha512sum shasum b2sum
  id whoami groups who w users logname uname uptime nproc tty locale getconf printenv free vm_stat sw_vers
  ps pgrep pidof lscpu lsblk netstat mdfind mdls pbpaste zipinfo`;

const WRITING_PROGRAMS = "ln chmod chown chgrp mktemp mkfifo csplit";

/** A rule for a program that writes to each of its operands. */
const writeOperandsRule =
  (valued: string, report: "writes" | "makesFolder" = "writes"): ProgramRule =>
  (args, shell) => {
    const { operands } = parseArgs(args, { valued });
    if (operands.length === 0) shell.does("writes");
    for (const file of operands) shell[report](file);
  };

/**
 * Reports the files that `cp` or `mv` writes, and returns the command's sources and target. The target is treated as a
 * folder only if the command's text shows that it is a folder, for example by a trailing slash or several sources.
 */
function reportCopyWrites(args: Arg[], shell: EffectReporter): { sources: Arg[]; target: Arg | undefined } {
  const { operands: sources, all } = parseArgs(args, { valued: "-t --target-directory -S" });
  const folder = all("-t --target-directory")[0]?.value;
  const target = folder ?? sources.pop();
  const isFolder =
    !!folder ||
    sources.length > 1 ||
    (!!target && shell.isFolder(target)) ||
    /(^|\/)\.{0,2}$|^~$/.test(target?.text ?? "");
  if (sources.length === 0 || target?.value?.startsWith("/dev/")) shell.does("writes");
  for (const { value } of sources) {
    if (!isFolder) shell.writes(target);
    else
      shell.writes(
        value && target?.value ? constantArg(path.posix.join(target.value, path.posix.basename(value))) : null,
      );
  }
  return { sources, target };
}

/**
 * The rule for programs such as `rm`, which delete their operands. `--help` and `--version` prevent the deletion only
 * as the first argument, because BSD's `rm` treats them as file names when they follow an operand.
 */
const deleteOperandsRule: ProgramRule = (args, shell) => {
  if (!/^--(help|version)$/.test(args[0]?.value ?? "")) shell.deletes(parseArgs(args).operands);
};

/** The rule for `zip`. With `-m`, zip deletes the original files once they are in the archive. */
const zip: ProgramRule = (args, shell) => {
  const { has, operands } = parseArgs(args, { valued: "-b -n -t -x -i -P -O" });
  shell.does("writes");
  shell.doubt();
  if (has("-m --move")) shell.deletes(operands.slice(1));
};

/** The rule for `mv`. Moving a file to the trash, or over `/dev/null`, is reported as deleting it. */
const mv: ProgramRule = (args, shell) => {
  const { sources, target } = reportCopyWrites(args, shell);
  if (/^\/dev\/null$|(^|\/)(\.Trash|share\/Trash)\b/.test(target?.text ?? "")) shell.deletes(sources);
  else for (const file of sources) shell.moves(file);
};

const uniq = ruleFromOptions({ valued: "-f --skip-fields -s --skip-chars -w --check-chars" }, ({ operands }, shell) => {
  const [input, output] = operands;
  if (input?.splits) shell.doubt(input.text);
  if (output) shell.writes(output);
});

/** A rule for a program that only reads, except for the file named by one of the `output` options. */
const outputFileOptionRule = (output: string, valued: string, runners = ""): ProgramRule =>
  ruleFromOptions({ valued: `${output} ${valued}` }, ({ all, has }, shell) => {
    for (const { value } of all(output)) shell.writes(value);
    if (has(runners)) shell.doubt();
  });

/**
 * The rule for compressors such as gzip, which replace each file with a packed or unpacked copy unless an option
 * prevents it.
 */
const compressorRule = ruleFromOptions({ valued: "-S --suffix" }, ({ has, only, operands }, shell) => {
  const prints = "-c --stdout --to-stdout -l --list -t --test";
  const files = operands.filter(({ value }) => value !== "-");
  const plain = "-d --decompress -z -k --keep -f --force -r --recursive -q -v -n -1 -2 -3 -4 -5 -6 -7 -8 -9 --best";
  if (!only(`${prints} ${plain}`)) shell.doubt();
  if (files.length === 0 || has(prints)) return;
  shell.does("writes");
  if (!has("-k --keep")) shell.deletes(has("-r --recursive") ? files.map(pathInsideFolder) : files);
});

const tarWithDashesRule = ruleFromOptions(
  { valued: "-f --file -C --directory --exclude" },
  ({ has, only, all, operands }, shell) => {
    const remote = all("-f --file").some(({ value }) => !value?.value || value.value.includes(":"));
    const plain = "-t --list -c --create -x --extract -r -u -v --verbose -z --gzip -j -J -p --strip-components";
    if (remote || !only(`${plain} --remove-files`)) shell.doubt();
    if (has("-c --create -x --extract -r -u")) shell.does("writes");
    for (const { value } of all("-C --directory")) shell.enters(value);
    if (has("--remove-files")) shell.deletes(operands);
  },
);

/**
 * The rule for `tar`. It also handles the old syntax, `tar tfz FILE`, where option letters have no dash and their
 * values follow.
 */
const tar: ProgramRule = (args, shell) => {
  const letters = args[0]?.value ?? "-";
  if (letters.startsWith("-")) return tarWithDashesRule(args, shell);
  if (letters.includes("C")) shell.doubt();
  tarWithDashesRule([constantArg(`-${letters.replace(/f(.*)/s, "$1f")}`), ...args.slice(1)], shell);
};

/**
 * The rule for the shell's `test`. It reports unknown effects if an argument is, or could expand to, `-v`, because
 * `test -v 'a[$(cmd)]'` runs the command in the array subscript.
 */
const testBuiltinRule: ProgramRule = (args, shell) => {
  const mayHaveSubscript = (arg?: Arg): boolean => arg !== undefined && (arg.value ?? "[").includes("[");
  const operator = args.find(
    (arg, index) => arg.value === "-v" || (mayBeOption(arg) && (arg.splits || mayHaveSubscript(args[index + 1]))),
  );
  if (operator) shell.doubt(operator.text);
};

const exportBuiltinRule: ProgramRule = ruleFromOptions({}, ({ only, operands }, shell) => {
  if (!only("-p -r -x")) shell.doubt();
  for (const { start } of operands) shell.exports(start.split("=")[0] ?? "");
});

const RULES_BY_PROGRAM: Record<string, ProgramRule> = {
  ...ruleForEachName(READ_ONLY_PROGRAMS, readOnlyRule),
  ...ruleForEachName(WRITING_PROGRAMS, ruleWithEffects("writes")),
  ...ruleForEachName("rm rmdir unlink trash trash-put srm", deleteOperandsRule),
  ...ruleForEachName("gzip gunzip bzip2 bunzip2 xz unxz", compressorRule),
  ...ruleForEachName("awk gawk mawk nawk", awk),
  ...ruleForEachName("sed gsed", sed),
  ...ruleForEachName("find gfind", find),
  ...ruleForEachName("test [", testBuiltinRule),
  export: exportBuiltinRule,
  // If the variable is an array, these builtins parse its value a second time, which can run a `$(…)` inside it. So
  // report unknown effects if an argument contains `$` or a backtick.
  ...ruleForEachName("declare typeset local readonly", (args, shell) => {
    if (args.some(({ text, value }) => /[$`]/.test(value ?? text))) shell.doubt();
    exportBuiltinRule(args, shell);
  }),
  ...ruleForEachName("cd pushd popd", (args, shell) => shell.enters(parseArgs(args).operands[0])),
  ...ruleForEachName("patch install split", ruleWithEffects("writes", "unknown")),
  ...ruleForEachName(
    "npm pnpm yarn pip pip3 brew",
    ruleBySubcommand(ruleForEachName("install add upgrade", ruleWithEffects("writes", "network", "unknown"))),
  ),
  ...ruleForEachName("fd fdfind", fd),
  ...SYSTEM_ADMIN_PROGRAM_RULES,
  ...NETWORK_PROGRAM_RULES,
  ...WRAPPER_PROGRAM_RULES,
  git,
  tar,
  mv,
  cp: reportCopyWrites,
  mkdir: writeOperandsRule("-m --mode", "makesFolder"),
  touch: writeOperandsRule("-d --date -r --reference -t"),
  truncate: writeOperandsRule("-s --size -r --reference"),
  perl,
  zip,
  rg: readOnlyUnlessOptions("--pre --hostname-bin", { valued: "-e --regexp -g --glob -t --type -A -B -C -m" }),
  file: readOnlyUnlessOptions("-C --compile"),
  lsof: readOnlyUnlessOptions("-D"),
  set: ruleFromOptions({ valued: "-o" }, ({ only, all, operands }, shell) => {
    const plain = all("-o").every(({ value }) => /^(pipefail|errexit|nounset|xtrace)$/.test(value?.text ?? ""));
    if (!plain || !only("-e -u -x -v -f -E") || operands.some(({ text }) => !/^\+[eux]+$/.test(text))) shell.doubt();
  }),
  ...ruleForEachName("less more", readOnlyWithOptions("-N -R -S", Infinity)),
  zgrep: readOnlyWithOptions("-i -c -n -v -l -h -E -F -o -w", Infinity, { valued: "-e -A -B -C -m" }),
  sort: outputFileOptionRule("-o --output", "-k --key -t --field-separator -S -T", "--compress-program"),
  tree: ruleFromOptions({}, ({ has }, shell) => has("-o -R") && shell.does("writes")),
  base64: outputFileOptionRule("-o --output", "-w -b"),
  shuf: outputFileOptionRule("-o --output", "-n -i"),
  iconv: outputFileOptionRule("-o --output", "-f -t"),
  uniq,
  xxd: readOnlyWithOptions("-p -b -u", 1, { valued: "-l -c -g" }),
  tee: (args, shell) => {
    for (const file of parseArgs(args).operands) shell.writes(file);
  },
  shred: ruleFromOptions({ valued: "-n -s" }, ({ has, operands }, shell) => {
    shell.does("writes");
    if (has("-u --remove")) shell.deletes(operands);
  }),
  unzip: ruleFromOptions({ valued: "-d" }, ({ has, only }, shell) => {
    if (!has("-l -t -p") || !only("-l -t -p -q -v")) shell.does("writes");
  }),
  dd: (args, shell) => {
    for (const arg of args) {
      if (arg.start.startsWith("of=")) shell.writes({ ...arg, value: arg.value?.slice(3) ?? null });
      else if (!arg.start.includes("=")) shell.doubt(arg.text);
    }
  },
  // `date` sets the clock when given any operand other than a `+FORMAT`.
  date: ruleFromOptions({ valued: "-d --date -r -v -f", attached: "-I" }, ({ has, operands }, shell) => {
    const sets = has("-s --set") || operands.some(({ start }) => !start.startsWith("+"));
    if (sets && !has("-j")) shell.doubt();
  }),
  printf: ([first], shell) => {
    if (first && (mayBeOption(first) || first.value?.startsWith("-v"))) shell.doubt();
  },
  read: ruleFromOptions({ valued: "-d -n -N -p -t -u" }, ({ only, operands }, shell) => {
    if (!only("-r -s")) shell.doubt();
    for (const { value } of operands) shell.sets(value ?? "");
  }),
};

/**
 * Matches the system folders, such as `/usr/bin/`, in which a program is trusted to be what its name says. A program in
 * any other folder, such as `./ls`, has unknown effects.
 */
const SYSTEM_BIN_FOLDER_PATTERN = /^(\/usr(\/local)?|\/opt\/homebrew)?\/s?bin\//;

export function findProgramRule(program: string): ProgramRule | undefined {
  const name = program.replace(SYSTEM_BIN_FOLDER_PATTERN, "");
  return Object.hasOwn(RULES_BY_PROGRAM, name) ? RULES_BY_PROGRAM[name] : undefined;
}
