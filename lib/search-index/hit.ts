import type { HitKind, IndexLag } from "./kinds";
import type { Snippet } from "./matching";

export interface Hit extends Snippet {
  taskId: string | null;
  kind: HitKind;
  href: string;
  /** The time of the matched item. Null for a log line, because Hermit's log lines have no date. */
  at: number | null;
  /**
   * For a match on an id, the type of thing that has the id, such as `task`. For a match in a log or an exit record,
   * the file's name. Otherwise null.
   */
  source: string | null;
  /** The text was edited or deleted after it was indexed. The excerpt is of the earlier text. */
  outdated?: true;
  /**
   * Set only when hits are grouped by task. `others` holds the further hits to show from the same task, and `more`
   * counts the task's hits that are not shown.
   */
  exchange?: { others: Hit[]; more: number };
}

/** A search hit with its sort key. `hit()` builds the excerpt, and is called only for hits on the current page. */
export interface SortableSearchHit {
  at: number;
  key: string;
  kind: HitKind;
  /** The id of the matching document. Set only if the hit comes from the index. */
  documentId?: number;
  exchange?: { others: SortableSearchHit[]; more: number };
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
