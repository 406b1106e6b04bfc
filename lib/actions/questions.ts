// Answers three questions about a task from its tool calls: whether the task was read-only, whether it deleted
// anything, and whether any call had to be approved a second time.

import { uniq } from "es-toolkit";
import type { JudgedTask } from "@/lib/diagnosis/outcomes/request";
import type { LedgerGeneration } from "@/lib/hermit/ledger/generations";
import type { Action, ApprovalMismatch } from "./action";

export type YesNoOrUnknown = "yes" | "no" | "unknown";

/**
 * The facts about a task, other than its tool calls, that `answerSafetyQuestions` needs to decide whether the task was
 * read-only or deleted anything.
 */
export interface SafetyQuestionTaskFacts {
  exchange: Pick<JudgedTask, "outcome">;
  generation: Pick<LedgerGeneration, "recordsCallsFirst" | "recordsEveryCall">;
  /** A restart interrupted the task at some point, even if the task later finished. */
  restarted?: boolean;
}

export interface TaskQuestionAnswers {
  /** True if the task may still be running, or if it was cancelled or interrupted before it finished. */
  unfinished: boolean;
  /** The task is waiting for an approval, so the answers may still change. */
  waiting: boolean;
  /**
   * True if a tool call may have run without being recorded. Some Hermit versions record a call only after it returns,
   * so this is set for those versions when the task is unfinished or was interrupted.
   */
  mayHideCall: boolean;
  /** False for Hermit versions that do not record calls to read-only tools. */
  listsEveryCall: boolean;
  /** How many calls ran or may have run. */
  started: number;
  readOnly: {
    reply: YesNoOrUnknown;
    /** Calls that ran and can write, delete or use the network. */
    changing: Action[];
    /** Calls whose effects are unknown, or that may or may not have run. */
    doubtful: Action[];
  };
  deleted: {
    reply: YesNoOrUnknown;
    /**
     * The calls that delete files and exited with code 0. If each of them could exit with 0 despite a failed deletion,
     * as `rm a || true` can, `reply` is "unknown" and not "yes".
     */
    deleting: Action[];
    /** Deleting calls that failed, or that have no recorded result. */
    attempted: Action[];
    /** Calls whose effects are unknown, and so may include a deletion. */
    doubtful: Action[];
    /** Deleting calls that did not run, such as those denied or awaiting approval. */
    withheld: Action[];
  };
  reapproved: {
    reply: YesNoOrUnknown;
    drifts: { action: Action; drift: ApprovalMismatch }[];
    /** Calls that ran with different input than was approved. Hermit's own check can miss these. */
    differing: Action[];
  };
}

const hasReadEffect = ({ effects }: Action): boolean => effects.includes("reads");
const hasDeleteEffect = ({ effects }: Action): boolean => effects.includes("deletes");
const hasUnknownEffect = ({ effects }: Action): boolean => effects.includes("unknown");
const ranWithSideEffects = (action: Action): boolean =>
  action.outcome === "ran" && !hasReadEffect(action) && action.effects.some((effect) => effect !== "unknown");
export const exitedSuccessfully = ({ outcome, exitCode, timedOut }: Action): boolean =>
  outcome === "ran" && exitCode === 0 && !timedOut;

export function answerSafetyQuestions(
  actions: Action[],
  { exchange, generation, restarted }: SafetyQuestionTaskFacts,
): TaskQuestionAnswers {
  const started = actions.filter(({ outcome }) => outcome !== "not-run");
  const unfinished = ["working", "stalled", "unknown", "cut-off", "cancelled"].includes(exchange.outcome);
  const mayHideCall = (unfinished || !!restarted) && !generation.recordsCallsFirst;

  const changing = started.filter(ranWithSideEffects);
  const doubtful = started.filter(
    (action) => !ranWithSideEffects(action) && (!hasReadEffect(action) || action.outcome === "unknown"),
  );
  const deleting = started.filter((action) => hasDeleteEffect(action) && exitedSuccessfully(action));
  const attempted = started.filter((action) => hasDeleteEffect(action) && !exitedSuccessfully(action));
  const mayDelete = started.filter((action) => !hasDeleteEffect(action) && hasUnknownEffect(action));
  const withheld = actions.filter((action) => hasDeleteEffect(action) && action.outcome === "not-run");
  const confirmed = deleting.some(({ deletionUnconfirmed }) => !deletionUnconfirmed);
  const possible = deleting.length + attempted.length + mayDelete.length > 0 || mayHideCall;
  const drifts = actions.flatMap((action) => action.drifts.map((drift) => ({ action, drift })));
  return {
    unfinished,
    waiting: exchange.outcome === "waiting",
    mayHideCall,
    listsEveryCall: generation.recordsEveryCall,
    started: started.length,
    readOnly: {
      reply: changing.length > 0 ? "no" : doubtful.length > 0 || unfinished || mayHideCall ? "unknown" : "yes",
      changing,
      doubtful,
    },
    deleted: {
      reply: confirmed ? "yes" : possible ? "unknown" : "no",
      deleting,
      attempted,
      doubtful: mayDelete,
      withheld,
    },
    reapproved: {
      reply: drifts.some(({ drift }) => drift.newApprovalId) ? "yes" : "no",
      drifts,
      differing: actions.filter(({ differsFromApproved }) => differsFromApproved),
    },
  };
}

/**
 * Counts the paths that a task deleted. Returns null if the count is uncertain: for example, if a command used a glob,
 * or if another tool call may have deleted more.
 */
export function countDeletedPaths({
  deleted: { deleting, attempted, doubtful },
  mayHideCall,
}: TaskQuestionAnswers): number | null {
  const exact = deleting.every(
    (action) => action.deletedPathsExact && !action.deletionUnconfirmed && !hasUnknownEffect(action),
  );
  const complete = exact && attempted.length + doubtful.length === 0 && !mayHideCall;
  return complete ? uniq(deleting.flatMap(({ deletedPaths }) => deletedPaths)).length : null;
}
