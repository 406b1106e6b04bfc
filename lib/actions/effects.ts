import { uniq } from "es-toolkit";

export const EFFECTS = ["reads", "writes", "deletes", "network", "unknown"] as const;
export type Effect = (typeof EFFECTS)[number];

export const MAX_PATHS_PER_COMMAND = 200;

/** What a call can do if it runs. */
export interface PossibleEffects {
  /**
   * The call's possible effects. The list is `["reads"]` if the call can have no other effect; otherwise it omits
   * `reads`.
   */
  effects: Effect[];
  /** The deleted paths as written in the command. `$(…)` means the files that the inner command prints. */
  deletedPaths: string[];
  /**
   * False if `deletedPaths` is truncated, or contains a glob, a variable or a search that was resolved only at run
   * time.
   */
  deletedPathsExact: boolean;
  /** True if the command can exit with 0 even though a deletion in it failed or was skipped, as in `rm a || true`. */
  deletionUnconfirmed?: boolean;
  /** The programs and constructs that made the effects unknown. */
  doubts: string[];
}

export const sortEffects = (effects: Iterable<Effect>): Effect[] =>
  uniq([...effects]).sort((a, b) => EFFECTS.indexOf(a) - EFFECTS.indexOf(b));

const EFFECTS_BY_ACTION_CLASS = new Map<string, Effect[]>([
  ["read_local", ["reads"]],
  ["network_read", ["reads", "network"]],
  ["write_local", ["writes"]],
  ["patch_file", ["writes", "unknown"]],
  ["memory_write", ["writes"]],
  ["scheduler_mutation", ["writes"]],
  ["attachment_ingest", ["writes", "network"]],
  ["network_write", ["writes", "network"]],
  ["publication", ["writes", "network"]],
  ["external_mutation", ["writes", "network", "unknown"]],
  ["credentialed_api_call", ["network"]],
  ["ephemeral_ui_mutation", ["network"]],
  ["vcs_mutation", ["writes", "unknown"]],
]);

/**
 * Returns the possible effects of a tool other than the shell, from the category that Hermit records for it (its action
 * class, such as `write_local`). Hermit has no class for deletion, so a tool whose name suggests deleting also gets the
 * effect `unknown`.
 */
export function effectsForActionClass(actionClass: string | null, tool: string): PossibleEffects {
  const declared = EFFECTS_BY_ACTION_CLASS.get(actionClass ?? "") ?? ["unknown"];
  const suspect = /delete|remove|unlink|trash/i.test(tool);
  const effects = suspect ? sortEffects([...declared.filter((effect) => effect !== "reads"), "unknown"]) : declared;
  return { effects, deletedPaths: [], deletedPathsExact: true, doubts: effects.includes("unknown") ? [tool] : [] };
}
