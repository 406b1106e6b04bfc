import {
  type ProgramRule,
  readOnlyRule,
  readOnlyWithOptions,
  ruleBySubcommand,
  ruleForEachName,
  ruleFromOptions,
  ruleWithEffects,
} from "./rule";
import { type Arg, constantArg } from "./words";

const inspectRepositoryRule = ruleFromOptions({ valued: "--since --until --author --grep" }, ({ has }, shell) => {
  if (has("--output")) shell.does("writes");
  if (has("--ext-diff --textconv --filters -O --open-files-in-pager --help --show-signature")) shell.doubt();
});

/**
 * Builds the rule for a command such as `git branch` or `git tag`. The command is read-only if it just lists branches
 * or tags. It counts as writing if it is given a name without `--list`, or an option that is not known to be harmless.
 */
const refListingRule = (options: string): ProgramRule =>
  ruleFromOptions({ valued: "--contains --merged --no-merged --points-at --sort --format" }, (parsed, shell) => {
    const listing = parsed.operands.length === 0 || parsed.has("-l --list");
    if (!listing || !parsed.only(`-l --list --no-color ${options}`)) shell.does("writes");
  });

/** A rule for a git command with subcommands, such as `git stash`. `bare` applies when no subcommand is given. */
const nestedSubcommandRule =
  (bare: ProgramRule, rules: Record<string, ProgramRule>): ProgramRule =>
  (args, shell) =>
    (args[0]?.start.startsWith("-") || args.length === 0 ? bare : ruleBySubcommand(rules))(args, shell);

const untrackedFilesArg = (paths: Arg[]): Arg => ({
  ...constantArg(`$(${["git ls-files --others", ...paths.map(({ text }) => text)].join(" ")})`),
  value: null,
});

/** The rule for git commands that write, and that may also run hooks or remove files from the working tree. */
const writesWithUnknownEffectsRule = ruleWithEffects("writes", "unknown");

const gitSubcommandRule = ruleBySubcommand({
  ...ruleForEachName(
    `status log show diff grep blame shortlog describe rev-parse rev-list ls-files ls-tree cat-file show-ref
     for-each-ref merge-base name-rev count-objects check-ignore diff-tree whatchanged version`,
    inspectRepositoryRule,
  ),
  ...ruleForEachName("add init mv", ruleWithEffects("writes")),
  ...ruleForEachName(
    "commit checkout switch restore reset merge rebase revert cherry-pick apply am gc",
    writesWithUnknownEffectsRule,
  ),
  ...ruleForEachName("clone fetch pull push", ruleWithEffects("writes", "network", "unknown")),
  "ls-remote": ruleWithEffects("network", "unknown"),
  branch: refListingRule("-a --all -r --remotes -v --verbose --show-current"),
  tag: refListingRule("-n"),
  stash: nestedSubcommandRule(writesWithUnknownEffectsRule, {
    ...ruleForEachName("list show", inspectRepositoryRule),
    ...ruleForEachName("push save pop apply drop clear", writesWithUnknownEffectsRule),
  }),
  worktree: ruleBySubcommand({ list: readOnlyRule }),
  reflog: nestedSubcommandRule(inspectRepositoryRule, { show: inspectRepositoryRule }),
  remote: nestedSubcommandRule(readOnlyWithOptions("-v --verbose", 0), {
    "get-url": readOnlyRule,
    ...ruleForEachName("add remove set-url", ruleWithEffects("writes")),
  }),
  config: ruleFromOptions({}, ({ only, has, operands }, shell) => {
    const getters = "-l --list --get --get-all --get-regexp";
    const oneKey = operands.length === 1 && operands[0]?.value?.includes(".");
    if (!(has(getters) || oneKey) || !only(`${getters} --global --local --system --show-origin`)) shell.doubt();
  }),
  rm: ruleFromOptions({}, ({ has, operands }, shell) => {
    shell.does("writes");
    if (!has("--cached -n --dry-run")) shell.deletes(operands);
  }),
  clean: ruleFromOptions({ valued: "-e --exclude" }, ({ has, only, operands }, shell) => {
    if (!has("-n --dry-run") || !only("-n --dry-run -d -f -x -X -q")) shell.deletes([untrackedFilesArg(operands)]);
  }),
});

export const git = ruleFromOptions({ valued: "-C -c --git-dir --work-tree", ordered: true }, (parsed, shell) => {
  // `git -c` can set any program as a pager, a filter or an alias, so its effects are unknown.
  if (parsed.has("-c") || !parsed.only("--no-pager -P --no-optional-locks --version")) shell.doubt();
  for (const { value } of parsed.all("-C")) shell.enters(value);
  if (parsed.operands.length > 0) gitSubcommandRule(parsed.operands, shell);
});
