// The row, line or process that a statement rests on.
import type { Exchange } from "@/lib/hermit/exchanges";
import type { LogMark } from "@/lib/hermit/logs/marks";
import type { Evidence } from "./evidence";

export type EvidenceRef =
  | { kind: "status" | "exits" | "source"; file: string }
  | { kind: "process"; stated: boolean }
  /**
   * `file` and `offset` locate the line in its log, rotated files included. `number` is its line number in the file
   * `heldIn`.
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
