import { byOptions, bySubcommand, does, each, type Rule, readOnlyWithOptions, reads } from "./rule";
import { type Arg, constant } from "./words";

const inspects = byOptions({ valued: "--since --until --author --grep" }, ({ has }, shell) => {
  if (has("--output")) shell.does("writes");
  if (has("--ext-diff --textconv --filters -O --open-files-in-pager --help --show-signature")) shell.doubt();
});

/** For `git branch` and the like, which list when given no name, and otherwise change a reference. */
const lists = (options: string): Rule =>
  byOptions({ valued: "--contains --merged --no-merged --points-at --sort --format" }, (parsed, shell) => {
    const listing = parsed.operands.length === 0 || parsed.has("-l --list");
    if (!listing || !parsed.only(`-l --list --no-color ${options}`)) shell.does("writes");
  });

/** A rule for a git command with subcommands, such as `git stash`. `bare` applies when no subcommand is given. */
const nested =
  (bare: Rule, rules: Record<string, Rule>): Rule =>
  (args, shell) =>
    (args[0]?.start.startsWith("-") || args.length === 0 ? bare : bySubcommand(rules))(args, shell);

const untracked = (paths: Arg[]): Arg => ({
  ...constant(`$(${["git ls-files --others", ...paths.map(({ text }) => text)].join(" ")})`),
  value: null,
});

/** These run the repository's hooks, or can take files out of the working tree. */
const changes = does("writes", "unknown");

const subcommands = bySubcommand({
  ...each(
    `status log show diff grep blame shortlog describe rev-parse rev-list ls-files ls-tree cat-file show-ref
     for-each-ref merge-base name-rev count-objects check-ignore diff-tree whatchanged version`,
    inspects,
  ),
  ...each("add init mv", does("writes")),
  ...each("commit checkout switch restore reset merge rebase revert cherry-pick apply am gc", changes),
  ...each("clone fetch pull push", does("writes", "network", "unknown")),
  "ls-remote": does("network", "unknown"),
  branch: lists("-a --all -r --remotes -v --verbose --show-current"),
  tag: lists("-n"),
  stash: nested(changes, { ...each("list show", inspects), ...each("push save pop apply drop clear", changes) }),
  worktree: bySubcommand({ list: reads }),
  reflog: nested(inspects, { show: inspects }),
  remote: nested(readOnlyWithOptions("-v --verbose", 0), {
    "get-url": reads,
    ...each("add remove set-url", does("writes")),
  }),
  config: byOptions({}, ({ only, has, operands }, shell) => {
    const getters = "-l --list --get --get-all --get-regexp";
    const oneKey = operands.length === 1 && operands[0]?.value?.includes(".");
    if (!(has(getters) || oneKey) || !only(`${getters} --global --local --system --show-origin`)) shell.doubt();
  }),
  rm: byOptions({}, ({ has, operands }, shell) => {
    shell.does("writes");
    if (!has("--cached -n --dry-run")) shell.deletes(operands);
  }),
  clean: byOptions({ valued: "-e --exclude" }, ({ has, only, operands }, shell) => {
    if (!has("-n --dry-run") || !only("-n --dry-run -d -f -x -X -q")) shell.deletes([untracked(operands)]);
  }),
});

export const git = byOptions({ valued: "-C -c --git-dir --work-tree", ordered: true }, (parsed, shell) => {
  // A setting can name any program as a pager, a filter or an alias.
  if (parsed.has("-c") || !parsed.only("--no-pager -P --no-optional-locks --version")) shell.doubt();
  for (const { value } of parsed.all("-C")) shell.enters(value);
  if (parsed.operands.length > 0) subcommands(parsed.operands, shell);
});
