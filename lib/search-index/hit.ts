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

/** A search hit with its sort key. `hit()` builds the excerpt, and is called only for hits on the current page. */
export interface RankedHit {
  at: number;
  key: string;
  kind: HitKind;
  /** The id of the matching document. Set only if the hit comes from the index. */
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
  /** Sentences that say which evidence was not searched, or was only partly searched. */
  gaps: string[];
}
