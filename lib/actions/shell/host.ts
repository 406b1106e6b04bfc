// Rules for programs that inspect the machine and its services. Most can also change them, given other arguments.
import {
  type ProgramRule,
  readOnlyRule,
  readOnlyWithOptions,
  ruleBySubcommand,
  ruleForEachName,
  ruleFromOptions,
} from "./rule";

/** A rule that counts a program as read-only when its only argument is one of `flags`. */
const readOnlyWithSoleFlag =
  (flags: string): ProgramRule =>
  (args, shell) => {
    if (args.length !== 1 || !flags.split(" ").includes(args[0]?.value ?? "")) shell.doubt();
  };

/** A rule that counts a program as read-only when its subcommand is in `verbs` and it has only the listed options. */
const readOnlyWithSubcommands = (verbs: string, flags: string, valued = ""): ProgramRule =>
  ruleFromOptions({ valued }, ({ only, operands }, shell) => {
    if (only(flags)) ruleBySubcommand(ruleForEachName(verbs, readOnlyRule))(operands, shell);
    else shell.doubt();
  });

export const SYSTEM_ADMIN_PROGRAM_RULES: Record<string, ProgramRule> = {
  ...ruleForEachName("python python3", readOnlyWithSoleFlag("--version -V")),
  ...ruleForEachName("node ruby", readOnlyWithSoleFlag("--version -v")),
  ...ruleForEachName("arch mount", readOnlyWithOptions("", 0)),
  hostname: readOnlyWithOptions("-s -f -i -I -d", 0),
  ifconfig: readOnlyWithOptions("-a", 1),
  top: readOnlyWithOptions("-b -c", 0, { valued: "-n -l -o -d -p -u" }),
  ss: readOnlyWithOptions("-t -u -l -n -p -a -x -s -4 -6", 0),
  crontab: readOnlyWithSoleFlag("-l"),
  journalctl: readOnlyWithOptions("--no-pager --user -b -e -x -r -k", 0, {
    valued: "-u --unit -n --lines -p -o --since --until",
  }),
  systemctl: readOnlyWithSubcommands(
    "status is-active is-enabled is-failed list-units list-timers show cat",
    "--user --no-pager -l --all",
  ),
  launchctl: readOnlyWithSubcommands("list print", ""),
  docker: readOnlyWithSubcommands("ps images logs inspect", "-a --all -q", "--tail --since --format --filter"),
  sysctl: ruleFromOptions({}, ({ only, operands }, shell) => {
    if (!only("-n -a") || operands.some(({ value }) => value?.includes("=") ?? true)) shell.doubt();
  }),
  ip: (args, shell) => {
    const words = args.map(({ value }) => value ?? "$").join(" ");
    if (!/^(-(4|6|br) )*(a|addr|address|link|r|route)( show( [\w. ]+)?)?$/.test(words)) shell.doubt();
  },
};
