// Rules for programs that inspect the machine and its services. Most can also change them, given other arguments.
import { byOptions, bySubcommand, each, type Rule, readOnlyWithOptions, reads } from "./rule";

/** A rule that counts a program as read-only when its only argument is one of `flags`. */
const alone =
  (flags: string): Rule =>
  (args, shell) => {
    if (args.length !== 1 || !flags.split(" ").includes(args[0]?.value ?? "")) shell.doubt();
  };

/** A rule that counts a program as read-only when its subcommand is in `verbs` and it has only the listed options. */
const asks = (verbs: string, flags: string, valued = ""): Rule =>
  byOptions({ valued }, ({ only, operands }, shell) => {
    if (only(flags)) bySubcommand(each(verbs, reads))(operands, shell);
    else shell.doubt();
  });

export const HOST: Record<string, Rule> = {
  ...each("python python3", alone("--version -V")),
  ...each("node ruby", alone("--version -v")),
  ...each("arch mount", readOnlyWithOptions("", 0)),
  hostname: readOnlyWithOptions("-s -f -i -I -d", 0),
  ifconfig: readOnlyWithOptions("-a", 1),
  top: readOnlyWithOptions("-b -c", 0, { valued: "-n -l -o -d -p -u" }),
  ss: readOnlyWithOptions("-t -u -l -n -p -a -x -s -4 -6", 0),
  crontab: alone("-l"),
  journalctl: readOnlyWithOptions("--no-pager --user -b -e -x -r -k", 0, {
    valued: "-u --unit -n --lines -p -o --since --until",
  }),
  systemctl: asks(
    "status is-active is-enabled is-failed list-units list-timers show cat",
    "--user --no-pager -l --all",
  ),
  launchctl: asks("list print", ""),
  docker: asks("ps images logs inspect", "-a --all -q", "--tail --since --format --filter"),
  sysctl: byOptions({}, ({ only, operands }, shell) => {
    if (!only("-n -a") || operands.some(({ value }) => value?.includes("=") ?? true)) shell.doubt();
  }),
  ip: (args, shell) => {
    const words = args.map(({ value }) => value ?? "$").join(" ");
    if (!/^(-(4|6|br) )*(a|addr|address|link|r|route)( show( [\w. ]+)?)?$/.test(words)) shell.doubt();
  },
};
