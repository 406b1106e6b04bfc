// Types that describe tool calls, shared by pages, the command line, the index and incidents. Times are in
// milliseconds.

import type { Excerpt } from "@/lib/base/text";
import type { EventGist } from "@/lib/hermit/event-gist";
import type { PossibleEffects } from "./effects";

/** Whether a tool call ran. `unknown` means that it may have started, but no result was recorded. */
export const EXECUTION_OUTCOMES = ["ran", "not-run", "unknown"] as const;
export type ExecutionOutcome = (typeof EXECUTION_OUTCOMES)[number];

export const APPROVAL_STATES = ["granted", "denied", "pending", "none"] as const;
export type ApprovalState = (typeof APPROVAL_STATES)[number];

/** What is wrong with an artifact, which is a file in which Hermit stores data such as a tool call's output. */
export type ArtifactDamage = "missing" | "unreadable" | "altered";

/**
 * A record that Hermit stopped honouring a user's approval of a tool call, because the call, or the files that it
 * affects, had changed since the approval was requested.
 */
export interface ApprovalMismatch {
  eventId: string;
  at: number;
  approvalId: string | null;
  /**
   * Hermit's name for what changed. For example, `witness_drift` means that the affected files changed, and
   * `fingerprint_mismatch` means that the model went on to request a different call from the approved one.
   */
  kind: string;
  /**
   * True if the approved call had already run when Hermit recorded the mismatch. Nothing went wrong in that case: the
   * next call simply needed an approval of its own.
   */
  harmless: boolean;
  /** The id of the approval that Hermit requested to replace the invalid one, or null if it did not ask again. */
  newApprovalId: string | null;
}

/** One tool call made by Hermit. Repeated requests for the same call, as after an approval, form a single `Action`. */
export interface Action extends PossibleEffects {
  /** The id of the first ledger event of this tool call, which also serves as the call's id. */
  id: string;
  at: number;
  /** When the call began to run, after any wait for approval. Null if it never ran. */
  startedAt: number | null;
  /** When Hermit wrote the call's receipt (its record that the call was executed). Null if there is no receipt. */
  endedAt: number | null;
  taskId: string;
  receiptId: string | null;
  tool: string;
  command: string | null;
  /** A one-line description of the call: its shell command, or for other tools, the tool's name and its target. */
  subject: string;
  exitCode: number | null;
  timedOut: boolean;
  /** True if the tool returned an error, even if Hermit's own record of the call (its receipt) says "succeeded". */
  returnedError: boolean;
  /** True if the call was interrupted: no result was recorded, and the Hermit process that ran it has since ended. */
  cutOff: boolean;
  deniedByPolicy: boolean;
  outcome: ExecutionOutcome;
  /** The state of the most recent request for a user to approve this call, or "none" if there was no request. */
  approval: ApprovalState;
  approvalIds: string[];
  drifts: ApprovalMismatch[];
  /** The call can delete files, yet ran without approval because Hermit classed it as read-only. */
  unaskedDeletion: boolean;
  /**
   * True if the call ran without approval because Hermit classed it as read-only, although it writes files or uses the
   * network. A call that can delete files sets `unaskedDeletion` instead.
   */
  unaskedChange?: boolean;
  /** True if the call ran under an approval that was given for different input. */
  differsFromApproved: boolean;
  rolledBack: boolean;
  /** What is wrong with the files that hold the call's input and output. Null if no damage was found. */
  damage: ArtifactDamage | null;
  /** True if a ledger event of this call (policy, approval or receipt) no longer matches its recorded hash. */
  eventAltered: boolean;
}

/** Whether the call reported a failure: a non-zero exit code, a timeout or an error result. */
export const hasCallFailed = ({ exitCode, timedOut, returnedError }: Action): boolean =>
  !!exitCode || timedOut || returnedError;

/** Text to display, read from a ledger event or from one of Hermit's artifact files, and cut short if it is long. */
export interface StoredExcerpt extends Excerpt {
  artifactId: string | null;
  damage: ArtifactDamage | null;
}

export interface DiffLine {
  kind: "added" | "removed" | "same" | "gap";
  text: string;
}

export interface LineDiff {
  lines: DiffLine[];
  cut: boolean;
}

interface CallHistoryStepBase {
  at: number;
  eventId: string | null;
  /** True if a ledger event that records this step of the call's history no longer matches its recorded hash. */
  altered?: boolean;
}

export interface ApprovalHistoryStep extends CallHistoryStepBase {
  kind: "approval";
  id: string;
  state: Exclude<ApprovalState, "none">;
  resolvedAt: number | null;
  resolvedBy: string | null;
  /**
   * For a denied request, the reason that was given. For a granted request, Hermit's name for the approval's scope,
   * such as `once` or `mutable_workspace`.
   */
  note: string | null;
  /** The id of Hermit's record (a "receipt") of the decision to grant or deny, as opposed to that of the tool call. */
  receiptId: string | null;
  /** The title and summary of the approval request, as shown to the user. */
  prompt: string | null;
  /** The full text of the approval request that Hermit showed to the user, in Markdown. */
  packet: StoredExcerpt | null;
}

/** One step in a tool call's history, from its request to any rollback. */
export type CallHistoryStep =
  | ApprovalHistoryStep
  | (CallHistoryStepBase & { kind: "request"; again: boolean; actionClass: string | null; artifactId: string | null })
  | (CallHistoryStepBase & { kind: "policy"; verdict: string; reason: string | null; risk: string | null })
  | (CallHistoryStepBase & {
      kind: "contract";
      id: string;
      effects: string[];
      reversibility: string | null;
      reused?: boolean;
    })
  | (CallHistoryStepBase & { kind: "decision"; id: string; verdict: string; by: string | null; reason: string | null })
  | (CallHistoryStepBase & { kind: "refusal"; reason: string | null })
  | (CallHistoryStepBase & { kind: "drift"; drift: ApprovalMismatch })
  | (CallHistoryStepBase & { kind: "grant"; id: string; scope: string[]; expiresAt: number | null })
  | (CallHistoryStepBase & { kind: "execution"; error: string | null })
  | (CallHistoryStepBase & { kind: "receipt"; id: string; resultCode: string | null; summary: string | null })
  | (CallHistoryStepBase & { kind: "reconciliation"; result: string | null; summary: string | null })
  | (CallHistoryStepBase & { kind: "rollback"; status: string; summary: string | null; receiptId: string | null });

export interface ActionOutput {
  artifactId: string;
  damage: ArtifactDamage | null;
  /** The standard output and standard error of a shell command. Both are null for other tools. */
  stdout: Excerpt | null;
  stderr: Excerpt | null;
  /** The value returned by a tool other than the shell. */
  result: Excerpt | null;
}

export interface FileChange {
  path: string;
  /** Whether the file existed before. Null if Hermit did not record that; the diff then shows only the new text. */
  existed: boolean | null;
  diff: LineDiff;
}

export interface DisplayedEvent extends Pick<EventGist, "detail">, Partial<Pick<EventGist, "quote">> {
  id: string;
  at: number;
  type: string;
  entityId: string;
  altered?: boolean;
}

export interface ActionDetail {
  action: Action;
  chain: CallHistoryStep[];
  /** The command, or the tool's input as JSON. Null when Hermit recorded none. */
  input: StoredExcerpt | null;
  cwd: string | null;
  output: ActionOutput | null;
  change: FileChange | null;
  /**
   * Compares the approved input with the executed input. Null unless the call ran under an approval and both inputs
   * were recorded.
   */
  comparison: { approvalId: string; difference: LineDiff | null } | null;
  /** The call's earliest events, up to a limit. `eventCount` is the total. */
  events: DisplayedEvent[];
  eventCount: number;
}
