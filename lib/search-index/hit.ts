import type { HitKind, IndexLag } from "./kinds";
import type { Snippet } from "./matching";

export interface Hit extends Snippet {
  taskId: string | null;
  kind: HitKind;
  href: string;
  /** Null for a log line, which carries no date. */
  at: number | null;
  /** What an id names, or the file that a line is in. */
  source: string | null;
  /** The text was edited or deleted after it was indexed. The excerpt is of the earlier text. */
  outdated?: true;
  /** When hits are grouped by task: the task's other hits that are shown, and the number left out. */
  exchange?: { others: Hit[]; more: number };
}

/** A hit's sort key. Its excerpt is built only if the page shows it. */
export interface RankedHit {
  at: number;
  key: string;
  kind: HitKind;
  /** For a hit that comes from the index. */
  documentId?: number;
  exchange?: { others: RankedHit[]; more: number };
  hit: () => Hit;
}

export interface SearchResults {
  query: string;
  hits: Hit[];
  /** The request text and chat of each hit's task, by task id. */
  requests: Record<string, { text: string; chat: string }>;
  /** The number of hits of each kind, ignoring the `kind` filter. */
  counts: Partial<Record<HitKind, number>>;
  next: string | null;
  lag: IndexLag | null;
  /** What was not searched, in whole or in part, in sentences. */
  gaps: string[];
}
