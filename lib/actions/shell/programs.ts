// The allow-list. A program that is not named here has unknown effects.
import { find } from "./find";
import { git } from "./git";
import { NETWORK } from "./network";
import { byOptions, bySubcommand, does, each, type Rule, reads, readsUnless, readsWith } from "./rule";
import { awk, sed } from "./stream-editors";
import { constant, mayBeOption, parseArgs } from "./words";
import { WRAPPERS } from "./wrappers";

/** No option or operand makes these write, delete or run another program. */
const READERS = `: true false exit return break continue shift echo pwd sleep type which whereis umask
  ls dir cat tac nl head tail wc grep egrep fgrep cut paste join comm tr rev fold fmt expand unexpand column
  od hexdump strings cmp diff stat du df realpath readlink basename dirname seq expr factor cal numfmt jq zcat bzcat
  cksum sum md5 md5sum sha1sum sha224sum sha256sum sha384sum sha512sum shasum b2sum
  id whoami groups who w users logname uname uptime nproc tty locale getconf printenv free vm_stat sw_vers
  ps pgrep pidof lscpu lsblk`;

const WRITERS = "cp mv mkdir touch ln chmod chown chgrp truncate mktemp mkfifo csplit";

const removes: Rule = (args, shell) => shell.deletes(parseArgs(args).operands);

const uniq = byOptions({ valued: "-f --skip-fields -s --skip-chars -w --check-chars" }, ({ operands }, shell) => {
  const [input, output] = operands;
  if (input?.splits) shell.doubt(input.text);
  if (output) shell.writes(output);
});

/** Reads, and writes the file that one of these options names. */
const outputBy = (output: string, valued: string, runners = ""): Rule =>
  byOptions({ valued: `${output} ${valued}` }, ({ all, has }, shell) => {
    for (const { value } of all(output)) shell.writes(value);
    if (has(runners)) shell.doubt();
  });

/** Replaces each file with a packed or unpacked one, unless it is told to keep it. */
const compressor = byOptions({ valued: "-S --suffix" }, ({ has, operands }, shell) => {
  if (operands.length === 0 || has("-c --stdout --to-stdout -l --list -t --test")) return;
  shell.does("writes");
  if (!has("-k --keep")) shell.deletes(operands);
});

const dashedTar = byOptions({ valued: "-f --file -C --directory --exclude" }, ({ has, only, all, operands }, shell) => {
  const remote = all("-f --file").some(({ value }) => !value?.value || value.value.includes(":"));
  const plain = "-t --list -c --create -x --extract -r -u -v --verbose -z --gzip -j -J -p --strip-components";
  if (remote || !only(`${plain} --remove-files`)) shell.doubt();
  if (has("-c --create -x --extract -r -u")) shell.does("writes");
  if (has("--remove-files")) shell.deletes(operands);
});

/** In the old form, `tar tfz FILE`, the letters come first and their values follow. */
const tar: Rule = (args, shell) => {
  const letters = args[0]?.value ?? "-";
  if (letters.startsWith("-")) return dashedTar(args, shell);
  if (letters.includes("C")) shell.doubt();
  dashedTar([constant(`-${letters.replace(/f(.*)/s, "$1f")}`), ...args.slice(1)], shell);
};

/** `test -v` evaluates an array subscript, which can hold a command. */
const test: Rule = (args, shell) => {
  const operator = args.slice(0, -1).find((arg) => arg.value === "-v" || (arg.splits && mayBeOption(arg)));
  if (operator) shell.doubt(operator.text);
};

const declares: Rule = byOptions({}, ({ only, operands }, shell) => {
  if (!only("-p -r -x")) shell.doubt();
  for (const { start } of operands) shell.exports(start.split("=")[0] ?? "");
});

const PROGRAMS: Record<string, Rule> = {
  ...each(READERS, reads),
  ...each(WRITERS, does("writes")),
  ...each("rm rmdir unlink trash trash-put srm", removes),
  ...each("gzip gunzip bzip2 bunzip2 xz unxz", compressor),
  ...each("awk gawk mawk nawk", awk),
  ...each("sed gsed", sed),
  ...each("find gfind", find),
  ...each("test [", test),
  ...each("export declare typeset local readonly", declares),
  ...each("cd pushd popd", (args, shell) => shell.enters(parseArgs(args).operands[0])),
  ...each("patch install zip split", does("writes", "unknown")),
  ...each(
    "npm pnpm yarn pip pip3 brew",
    bySubcommand(each("install add upgrade", does("writes", "network", "unknown"))),
  ),
  ...each("fd fdfind", readsUnless("-x --exec -X --exec-batch", { valued: "-e -t -d -E" })),
  ...NETWORK,
  ...WRAPPERS,
  git,
  tar,
  rg: readsUnless("--pre --hostname-bin", { valued: "-e --regexp -g --glob -t --type -A -B -C -m" }),
  file: readsUnless("-C --compile"),
  lsof: readsUnless("-D"),
  set: readsWith("-e -u -x -v -f -E", 0, { valued: "-o" }),
  hostname: readsWith("-s -f -i -I -d", 0),
  sort: outputBy("-o --output", "-k --key -t --field-separator -S -T", "--compress-program"),
  tree: byOptions({}, ({ has }, shell) => has("-o -R") && shell.does("writes")),
  base64: outputBy("-o --output", "-w -b"),
  shuf: outputBy("-o --output", "-n -i"),
  iconv: outputBy("-o --output", "-f -t"),
  uniq,
  xxd: readsWith("-p -b -u", 1, { valued: "-l -c -g" }),
  tee: (args, shell) => {
    for (const file of parseArgs(args).operands) shell.writes(file);
  },
  shred: byOptions({ valued: "-n -s" }, ({ has, operands }, shell) => {
    shell.does("writes");
    if (has("-u --remove")) shell.deletes(operands);
  }),
  unzip: byOptions({ valued: "-d" }, ({ has, only }, shell) => {
    if (!has("-l -t -p") || !only("-l -t -p -q -v")) shell.does("writes");
  }),
  dd: (args, shell) => {
    for (const arg of args) {
      if (arg.start.startsWith("of=")) shell.writes({ ...arg, value: arg.value?.slice(3) ?? null });
      else if (!arg.start.includes("=")) shell.doubt(arg.text);
    }
  },
  // Any operand but a format sets the clock.
  date: byOptions({ valued: "-d --date -r -v -f", attached: "-I" }, ({ has, operands }, shell) => {
    const sets = has("-s --set") || operands.some(({ start }) => !start.startsWith("+"));
    if (sets && !has("-j")) shell.doubt();
  }),
  printf: ([first], shell) => {
    if (first && (mayBeOption(first) || first.value?.startsWith("-v"))) shell.doubt();
  },
  read: byOptions({ valued: "-d -n -N -p -t -u" }, ({ only, operands }, shell) => {
    if (!only("-r -s")) shell.doubt();
    for (const { value } of operands) shell.sets(value ?? "");
  }),
};

/** A program elsewhere, such as `./ls`, is not the one that its name suggests. */
const SYSTEM_FOLDER = /^(\/usr(\/local)?|\/opt\/homebrew)?\/s?bin\//;

export function ruleFor(program: string): Rule | undefined {
  const name = program.replace(SYSTEM_FOLDER, "");
  return Object.hasOwn(PROGRAMS, name) ? PROGRAMS[name] : undefined;
}
