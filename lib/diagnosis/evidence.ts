// Everything that a diagnosis rests on, as plain values.
import type { SecretExposure } from "@/lib/base/exposures";
import type { MonitoringHistory } from "@/lib/base/observations";
import type { Source } from "@/lib/base/source";
import type { Exchange } from "@/lib/hermit/exchanges";
import type { LedgerGeneration } from "@/lib/hermit/ledger/generations";
import type { LedgerAccessMode } from "@/lib/hermit/ledger/open";
import type { TaskRow } from "@/lib/hermit/ledger/tasks";
import type { ExitHistory, LifecycleRecord } from "@/lib/hermit/lifecycle";
import type { Log } from "@/lib/hermit/logs/log";
import type { ProcessEvidence } from "@/lib/hermit/processes/evidence";
import type { StartupFile, StartupFileState } from "@/lib/hermit/visible-settings";
import type { RecordedSettings } from "./changes/settings";
import type { ScheduledJobsEvidence } from "./jobs/evidence";

export interface Evidence {
  home: string;
  /** For a copied or moved home, its original path. Otherwise null. */
  copiedFrom: string | null;
  adapter: string;
  onlyAdapter: boolean;
  now: number;
  /** Paths within the home. */
  files: Record<"status" | "history" | "pid", string>;
  status: Source<LifecycleRecord>;
  statusModifiedAt: number | null;
  history: Source<ExitHistory>;
  pidFile: Source<number>;
  logsFolder: Source<string[]>;
  logs: Log[];
  /** The time zones that the service's logs may be written in, the likeliest first. */
  zones: string[];
  process: ProcessEvidence;
  work: Source<LedgerEvidence>;
  hasWal: boolean;
  /** Whether Hermit runs on a Mac. */
  onMac: boolean;
  /** Free space on the home's disk. Null for a copied home, since the original is on another disk. */
  disk: DiskSpace | null;
  sharedChats: ChatInAnotherHome[];
  /** The incidents that the console saved automatically, by fault name. */
  keptFaults: Map<string, { incidentId: string; savedAt: number }>;
  watchLog: Source<MonitoringHistory>;
  startupFiles: Record<StartupFile, StartupFileState>;
  /** The settings that the monitor recorded at the service's starts, oldest first. */
  recordedSettings: RecordedSettings[];
}

/** The evidence for one service, plus the evidence for the home's other services and for the home as a whole. */
export interface HomeEvidence extends Evidence {
  /** The home's other adapters. */
  others: Evidence[];
  /** Null if the ledger cannot be read. */
  jobs: ScheduledJobsEvidence | null;
  /** The secrets that were posted in a group chat and are not marked as rotated, without duplicates, newest first. */
  leaks: SecretExposure[];
  /** The problems that the operator dismissed. Maps each problem's `key` to the `revision` that it had at the time. */
  dismissals: Map<string, string>;
}

export interface RecentToolCall {
  taskId: string | null;
  /** The id of the scheduled job that made this tool call, or null if no job made it. */
  jobId: string | null;
  at: number;
  command: string | null;
  /** The command, or the tool and its input. */
  text: string;
}

/**
 * Describes a task's last tool call. `repeats` is how many times in a row the task made that call, and `calls` is the
 * task's total number of calls. If `cut` is true, both counts are lower bounds.
 */
export interface LastToolCallRepetition {
  call: string;
  repeats: number;
  calls: number;
  cut: boolean;
}

/** A message that reached the ledger, whether or not it became a task. */
export interface LedgerChatMessage {
  at: number;
  conversationId: string;
  taskId: string | null;
  messageId: string | null;
  text: string;
}

export interface LedgerEvidence {
  schema: number | null;

  generation: LedgerGeneration;
  access: LedgerAccessMode;
  /** The home's path according to the file path of the ledger's newest artifact. It reveals a copied or moved home. */
  writtenUnder: string | null;
  /**
   * The requests that were read, newest first: the most recent requests, older requests that are unfinished or changed
   * lately, and the request that got the last reply.
   */
  exchanges: Exchange[];
  /** How many of `exchanges`, counted from the newest, are consecutive in the ledger. */
  consecutive: number;
  /**
   * For each conversation that is recent or may be waiting for an answer, its latest consecutive requests, newest
   * first.
   */
  chats: Exchange[][];
  /** The chat messages that did not start a task, and that no later message in the same conversation follows. */
  untasked: LedgerChatMessage[];
  /**
   * The newest finished tasks of all channels, newest first. The list has at least a few tasks, and reaches back to the
   * last task that got a usable answer.
   */
  finished: Exchange[];
  /**
   * One entry for each chat message that started more than one task. `tasks` are newest first, and `calls` are the tool
   * calls of the newest task.
   */
  repeats: { tasks: Exchange[]; calls: RecentToolCall[] }[];
  /**
   * Whether each chat that has written to the bot is a group or direct. Read only if the log shows a skipped message.
   */
  chatKinds: Map<string, "group" | "direct">;
  /** The total of output tokens of each of the newest conversations. */
  outputTokens: Map<string, number>;
  /** The newest task of each webhook route. */
  webhooks: Exchange[];
  /** The newest tool calls that Hermit allowed to run, plus the last few calls of recent job runs. Newest first. */
  lastCalls: RecentToolCall[];
  /** The last tool calls of a few recent tasks, by task id. Covers only tasks whose user may still lack an answer. */
  endings: Map<string, LastToolCallRepetition>;
  /**
   * True if the ledger was only partly read, because a limit was reached: on the number of unfinished tasks, on the
   * number of active chats, or on how far back to search for a delivered reply.
   */
  cut: boolean;
  /** The chat messages that were read from the ledger, newest first. */
  messages: LedgerChatMessage[];
  /** The start times of the newest tasks, oldest first. They show times at which the service was running. */
  activity: number[];
  /** The ledger's newest task, which may come from the scheduler or the command line. */
  newestTask: Pick<TaskRow, "id" | "channel" | "createdAt"> | null;
}

export interface DiskSpace {
  freeBytes: number;
  /** The number of free inodes. Null on a file system that does not count inodes. */
  freeInodes: number | null;
}

/** A task that another home's Hermit ran in one of this home's conversations. */
export interface ChatInAnotherHome {
  home: string;
  conversationId: string;
  taskId: string;
  at: number;
}
