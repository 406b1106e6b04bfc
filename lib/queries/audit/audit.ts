// The audit query: which files the bot changed, which calls ran without approval, and which secrets were exposed.
import type { Effect } from "@/lib/actions/effects";
import type { ServiceScope } from "@/lib/hermit/scope";
import {
  countAuditedCalls,
  countChangedFiles,
  getAuditedCalls,
  getChangedFiles,
  type IndexedFileChange,
  type PageSlice,
  type Period,
} from "@/lib/search-index/audit";
import { type Index, withIndex } from "@/lib/search-index/file";
import type { IndexLag } from "@/lib/search-index/kinds";
import { readAfterIndexCatchUp } from "@/lib/search-index/read";
import { countUnreadableArtifacts } from "@/lib/search-index/unread";
import { type AuditCallWithDetails, createAuditCallEnricher } from "./calls";
import { type ListedSecret, listSecrets } from "./secrets";

/**
 * The names of the audit's lists. `unasked` holds the tool calls that ran without approval. `unjudged` holds the calls
 * that may have changed files, but do not say which.
 */
export const AUDIT_LISTS = ["secrets", "files", "unasked", "unjudged"] as const;
export type AuditList = (typeof AUDIT_LISTS)[number];

export const EFFECTS_AUDITED_FOR_APPROVAL = ["writes", "deletes", "network"] as const satisfies Effect[];

export interface AuditQuery extends Period, PageSlice {
  /** Which list to return. If omitted, the result has the first page of each of `secrets`, `files` and `unasked`. */
  show?: AuditList;
  /** Filters the list of calls that ran without approval to those with this effect. */
  effect?: Effect;
}

export interface ListedFileChange extends Omit<IndexedFileChange, "call"> {
  call: AuditCallWithDetails;
}

export interface Audit {
  show: AuditList | null;
  secrets: ListedSecret[];
  /** The last change to each file, with the number of changes to that file. */
  files: (ListedFileChange & { changes: number })[];
  unasked: AuditCallWithDetails[];
  unjudged: AuditCallWithDetails[];
  totals: Record<AuditList, number>;
  /** The `skip` value for the next page of the requested list. Null on the last page. */
  next: number | null;
  lag: IndexLag | null;
  gaps: string[];
}

export function readAudit(scope: ServiceScope, { show, effect, skip, limit, ...period }: AuditQuery): Audit {
  const { home, t } = scope;
  const slice = (list: AuditList): PageSlice => ({
    skip,
    limit: (show ? show === list : list !== "unjudged") ? limit : 0,
  });
  const choices = {
    unasked: { ...period, effect, kind: "unasked" },
    unjudged: { ...period, kind: "unjudged" },
  } as const;
  const read = (index: Index) => ({
    secrets: listSecrets(home, index, period, slice("secrets")),
    files: getChangedFiles(index, period, slice("files")),
    unasked: getAuditedCalls(index, choices.unasked, slice("unasked")),
    unjudged: getAuditedCalls(index, choices.unjudged, slice("unjudged")),
    counts: {
      files: countChangedFiles(index, period),
      unasked: countAuditedCalls(index, choices.unasked),
      unjudged: countAuditedCalls(index, choices.unjudged),
    },
    unread: countUnreadableArtifacts(index, "call"),
  });
  const { value, lag } = readAfterIndexCatchUp(home, () => withIndex(home, read));
  const { secrets, files, unasked, unjudged, unread } = value;
  const describe = createAuditCallEnricher(scope, [...unasked, ...unjudged, ...files.map(({ call }) => call)]);
  const totals = { secrets: secrets.total, ...value.counts };
  return {
    ...{ show: show ?? null, secrets: secrets.rows, totals, lag },
    files: files.map((file) => ({ ...file, call: describe(file.call) })),
    unasked: unasked.map(describe),
    unjudged: unjudged.map(describe),
    next: show && skip + limit < totals[show] ? skip + limit : null,
    gaps: unread > 0 ? [t("audit.gap.unread", { count: unread })] : [],
  };
}
