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

/** Why an artifact's file cannot be trusted. */
export type ArtifactDamage = "missing" | "unreadable" | "altered";

/** Hermit found that an approval no longer matched the call or the files it was given for. */
export interface ApprovalDrift {
  eventId: string;
  at: number;
  approvalId: string | null;
  /** Hermit's name for the mismatch, such as `witness_drift` or `fingerprint_mismatch`. */
  kind: string;
  /** The approved call had already run. The mismatch only shows that the next call needed its own approval. */
  harmless: boolean;
  /** The approval that was requested in its place. */
  newApprovalId: string | null;
}

/** One tool call, however often it was requested. */
export interface Action extends PossibleEffects {
  /** The id of its first event. */
  id: string;
  at: number;
  /** When the call began to run, after any wait for approval. Null if it never ran. */
  startedAt: number | null;
  /** When the call's receipt was recorded. Null if there is no receipt. */
  endedAt: number | null;
  taskId: string;
  receiptId: string | null;
  tool: string;
  command: string | null;
  /** One line: the command, or the tool and what it was given. */
  subject: string;
  exitCode: number | null;
  timedOut: boolean;
  /** The tool returned an error. Its receipt may still say "succeeded". */
  returnedError: boolean;
  /** The call's outcome is unknown, and the process that ran it is known to have ended. */
  cutOff: boolean;
  deniedByPolicy: boolean;
  outcome: ExecutionOutcome;
  /** The state of its newest approval. */
  approval: ApprovalState;
  approvalIds: string[];
  drifts: ApprovalDrift[];
  /** The call can delete files, yet ran without approval because Hermit classed it as read-only. */
  unaskedDeletion: boolean;
  /** Like `unaskedDeletion`, for a command that deletes nothing but writes files or uses the network. */
  unaskedChange?: boolean;
  /** True if the call ran under an approval that was given for different input. */
  differsFromApproved: boolean;
  rolledBack: boolean;
  /** What is wrong with the files that hold the call's input and output. Null if they are intact. */
  damage: ArtifactDamage | null;
  /** One of the call's policy, approval or receipt events does not match its hash. */
  eventAltered: boolean;
}

/** Whether the call reported a failure: a non-zero exit code, a timeout or an error result. */
export const hasFailed = ({ exitCode, timedOut, returnedError }: Action): boolean =>
  !!exitCode || timedOut || returnedError;

/** An excerpt of an artifact or an event, for display. */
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

interface ChainLinkBase {
  at: number;
  eventId: string | null;
  /** An event behind this link does not match its hash. */
  altered?: boolean;
}

export interface ApprovalLink extends ChainLinkBase {
  kind: "approval";
  id: string;
  state: Exclude<ApprovalState, "none">;
  resolvedAt: number | null;
  resolvedBy: string | null;
  /** The reason given with a denial, or how far a grant reaches. */
  note: string | null;
  /** The id of the receipt that Hermit writes for the act of granting or denying. */
  receiptId: string | null;
  /** The title and summary of the approval request, as shown to the user. */
  prompt: string | null;
  /** The Markdown that the user was shown. */
  packet: StoredExcerpt | null;
}

/** One step in a tool call's history, from its request to any rollback. */
export type ChainLink =
  | ApprovalLink
  | (ChainLinkBase & { kind: "request"; again: boolean; actionClass: string | null; artifactId: string | null })
  | (ChainLinkBase & { kind: "policy"; verdict: string; reason: string | null; risk: string | null })
  | (ChainLinkBase & {
      kind: "contract";
      id: string;
      effects: string[];
      reversibility: string | null;
      reused?: boolean;
    })
  | (ChainLinkBase & { kind: "decision"; id: string; verdict: string; by: string | null; reason: string | null })
  | (ChainLinkBase & { kind: "refusal"; reason: string | null })
  | (ChainLinkBase & { kind: "drift"; drift: ApprovalDrift })
  | (ChainLinkBase & { kind: "grant"; id: string; scope: string[]; expiresAt: number | null })
  | (ChainLinkBase & { kind: "execution"; error: string | null })
  | (ChainLinkBase & { kind: "receipt"; id: string; resultCode: string | null; summary: string | null })
  | (ChainLinkBase & { kind: "reconciliation"; result: string | null; summary: string | null })
  | (ChainLinkBase & { kind: "rollback"; status: string; summary: string | null; receiptId: string | null });

export interface ActionOutput {
  artifactId: string;
  damage: ArtifactDamage | null;
  /** The two streams of a shell command. */
  stdout: Excerpt | null;
  stderr: Excerpt | null;
  /** What any other tool returned. */
  result: Excerpt | null;
}

export interface FileChange {
  path: string;
  /** Whether the file existed before. Null if Hermit did not record that; the diff then shows only the new text. */
  existed: boolean | null;
  diff: LineDiff;
}

export interface EventLine extends Pick<EventGist, "detail">, Partial<Pick<EventGist, "quote">> {
  id: string;
  at: number;
  type: string;
  entityId: string;
  altered?: boolean;
}

export interface ActionDetail {
  action: Action;
  chain: ChainLink[];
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
  events: EventLine[];
  eventCount: number;
}
