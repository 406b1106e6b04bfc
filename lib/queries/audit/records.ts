// Converts the audit to flat JSON records, for `audit --json` and for MCP. Times are written in ISO 8601.
import type { SecretExposure } from "@/lib/base/exposures";
import { readLedgerOrThrow } from "@/lib/hermit/ledger/open";
import { getApprovalsDuring } from "@/lib/hermit/ledger/records";
import type { ServiceScope } from "@/lib/hermit/scope";
import { ALL_ROWS_SLICE, getFileChanges, getSecretExposures, type Period } from "@/lib/search-index/audit";
import { type Index, withIndex } from "@/lib/search-index/file";
import { readSecretLeakStatuses } from "@/lib/store/secrets";
import { createPeopleLookup } from "../people";
import { type ListedFileChange, readAudit } from "./audit";
import { type AuditCallWithDetails, createAuditCallEnricher, ROWS_PER_READ } from "./calls";
import { isFileChangeUnconfirmed, linkToExposure } from "./describe";

const toIsoTime = (at: number): string => new Date(at).toISOString();

export function callToJson(call: AuditCallWithDetails): object {
  const { at, taskId, subject, effects, result, approval, askedBy, decidedBy, mistakenForReadOnly, attempts, href } =
    call;
  return {
    ...{ at: toIsoTime(at), taskId, command: subject, effects, result, approval },
    ...{ askedBy: askedBy?.id ?? null, decidedBy: decidedBy?.id ?? null, mistakenForReadOnly, attempts, href },
  };
}

/** Converts a file change to JSON. A moved file is reported as a deletion of its old path. */
export const fileChangeToJson = ({ path, effect, call }: ListedFileChange): object => ({
  ...{ path, effect: effect === "writes" ? effect : "deletes", moved: effect === "moves" },
  ...callToJson(call),
  unconfirmed: isFileChangeUnconfirmed({ path, effect, call }),
  effects: undefined,
});

export function exposureToJson(exposure: SecretExposure): object {
  const { at, taskId, name, how, chat, inGroup, source } = exposure;
  return { at: toIsoTime(at), taskId, name, how, chat, inGroup, source, href: linkToExposure(exposure) };
}

function listApprovals({ home }: ServiceScope, period: Period): object[] {
  const people = createPeopleLookup(home);
  const rows = readLedgerOrThrow(home, (ledger) => getApprovalsDuring(ledger, period), []);
  return Array.from({ length: Math.ceil(rows.length / ROWS_PER_READ) }).flatMap((_, n) => {
    const batch = rows.slice(n * ROWS_PER_READ, (n + 1) * ROWS_PER_READ);
    const names = readLedgerOrThrow(
      home,
      (ledger) =>
        people.approvers(
          ledger,
          batch.map(({ id }) => id),
        ),
      new Map<string, string>(),
    );
    return batch.map(({ id, taskId, at, status }) => ({
      ...{ id, taskId, at: toIsoTime(at), by: names.get(id) ?? null },
      // Hermit changes a granted approval's status to "consumed" once the call has run. Report it as still granted.
      resolution: status === "consumed" ? "granted" : status,
    }));
  });
}

/**
 * Lists all audit records in a period. The caller must first bring the search index up to date. Exposed secrets are
 * sorted most severe first, and other records oldest first.
 */
export function listAuditRecords(scope: ServiceScope, period: Period): object {
  const { home } = scope;
  const { unasked, totals, gaps } = readAudit(scope, { ...period, ...ALL_ROWS_SLICE, show: "unasked" });
  const read = (index: Index) =>
    [getFileChanges(index, period, ALL_ROWS_SLICE), getSecretExposures(index, period)] as const;
  const [changes, exposures] = withIndex(home, read);
  const describe = createAuditCallEnricher(
    scope,
    changes.map(({ call }) => call),
  );
  const kept = readSecretLeakStatuses(home);
  return {
    home: home.path,
    files: changes.toReversed().map((change) => fileChangeToJson({ ...change, call: describe(change.call) })),
    unjudgedCalls: totals.unjudged,
    unasked: unasked.toReversed().map(callToJson),
    approvals: listApprovals(scope, period),
    exposures: exposures.map((exposure) => ({
      secretId: exposure.secretId,
      ...exposureToJson(exposure),
      rotated: exposure.at <= (kept.get(exposure.secretId)?.rotatedAt ?? 0),
    })),
    gaps,
  };
}
