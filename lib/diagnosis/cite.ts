// References to the evidence behind a statement of the diagnosis, such as a ledger row, a log line or a process.
import type { Exchange } from "@/lib/hermit/exchanges";
import type { LogMark } from "@/lib/hermit/logs/marks";
import type { Evidence } from "./evidence";

export type EvidenceRef =
  | { kind: "status" | "exits" | "source"; file: string }
  | { kind: "process"; stated: boolean }
  /**
   * A log line. `file` names the log, and `offset` is the line's position in that log, counting its rotated files.
   * `heldIn` is the actual file that contains the line, and `number` is the line number there.
   */
  | { kind: "line"; file: string; offset: number; heldIn: string; number: number | null }
  | { kind: "task" | "chat" | "incident"; id: string }
  | { kind: "job"; id: string; name: string }
  | { kind: "timeline"; at: number }
  | { kind: "observations" | "tasks" | "secrets" | "message-check" };

export const cite = {
  status: ({ files }: Evidence): EvidenceRef => ({ kind: "status", file: files.status }),
  history: ({ files }: Evidence): EvidenceRef => ({ kind: "exits", file: files.history }),
  source: (file: string): EvidenceRef => ({ kind: "source", file }),
  process: ({ process }: Evidence): EvidenceRef => ({ kind: "process", stated: process.basis === "stated" }),
  line: ({ file, number, offset, origin }: Pick<LogMark, "file" | "number" | "offset" | "origin">): EvidenceRef => ({
    kind: "line",
    file,
    heldIn: origin.file,
    number,
    offset,
  }),
  task: ({ taskId }: Pick<Exchange, "taskId">): EvidenceRef => ({ kind: "task", id: taskId }),
  chat: (id: string): EvidenceRef => ({ kind: "chat", id }),
  job: ({ id, name }: { id: string; name: string }): EvidenceRef => ({ kind: "job", id, name }),
  observations: (): EvidenceRef => ({ kind: "observations" }),
};
