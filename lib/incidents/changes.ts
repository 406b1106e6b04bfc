// Describes how a home has changed since an incident was captured from it. Shared copies do not include this.

import { isPresent } from "@/lib/base/collections";
import { statOrNull } from "@/lib/base/files";
import { valueOr } from "@/lib/base/source";
import { verdictLabel } from "@/lib/diagnosis/verdict";
import type { Home } from "@/lib/hermit/homes";
import { listAdapters } from "@/lib/hermit/homes";
import { getLedgerEventSeqRange } from "@/lib/hermit/ledger/events";
import { type Ledger, readLedger } from "@/lib/hermit/ledger/open";
import { getTasksById } from "@/lib/hermit/ledger/tasks";
import { readServiceStatusFile } from "@/lib/hermit/lifecycle";
import type { Translator } from "@/lib/i18n/translator";
import { diagnoseHome } from "@/lib/queries/diagnosis/diagnose";
import { readLedgerEventPosition } from "./capture";
import type { HermitEvidence } from "./format/incident";

function describeLedgerChanges(
  ledger: Ledger,
  { ledger: { position }, tasks }: HermitEvidence,
  t: Translator,
): string[] {
  if (position && readLedgerEventPosition(ledger, position.seq)?.eventId !== position.eventId)
    return [t("incidents.since.replaced")];
  const events = getLedgerEventSeqRange(ledger).last - (position?.seq ?? 0);
  const before = new Map(tasks.map(({ exchange }) => [exchange.taskId, exchange.status]));
  const moved = getTasksById(ledger, [...before.keys()]).filter(({ id, status }) => status !== before.get(id));
  return [
    ...(events > 0 ? [t("incidents.since.events", { events })] : []),
    ...moved.map(({ id, status }) => t("incidents.since.task", { id, before: before.get(id) ?? "", status })),
  ];
}

function describeStatusChange(home: Home, { adapter, status }: HermitEvidence, t: Translator): string | null {
  const record = valueOr(readServiceStatusFile(home, adapter), null);
  if (record?.at === status.record?.at && record?.pid === status.record?.pid) return null;
  if (!record) return t("incidents.since.noStatus");
  const key = record.pid === status.record?.pid ? "incidents.since.status" : "incidents.since.restarted";
  return t(key, { phase: record.phase, time: t.dateTime(record.at), pid: String(record.pid) });
}

/**
 * Finds the incident's adapter in the home. If redaction masked the name, this works only if the home has one adapter.
 */
function findAdapter(home: Home, { adapter }: HermitEvidence): string | undefined {
  const adapters = listAdapters(home);
  return !adapter.includes("[masked") ? adapter : adapters.length === 1 ? adapters[0] : undefined;
}

/** Describes how the home has changed since the capture, one sentence per change. */
export function describeChangesSinceCapture(evidence: HermitEvidence, home: Home, t: Translator): string[] {
  if (!statOrNull(home.path)) return [t("incidents.since.gone", { path: home.path })];
  const ledger = readLedger(home, (opened) => describeLedgerChanges(opened, evidence, t));
  const isLost = ledger.state !== "ok" && evidence.ledger.state === "ok";
  const inLedger = isLost ? [t("incidents.since.noLedger")] : valueOr(ledger, []);
  const adapter = findAdapter(home, evidence);
  if (evidence.tasksOnly || adapter === undefined) return inLedger;
  const status = describeStatusChange(home, { ...evidence, adapter }, t);
  // If the operator stated that the process was dead or alive, assume so until the status file changes.
  const { state, stated } = evidence.process;
  const said = stated && !status && state !== "unverifiable" ? state : undefined;
  const { verdict } = diagnoseHome({ home, adapter, now: Date.now(), stated: said, t });
  return [
    verdictLabel(verdict) !== verdictLabel(evidence.verdict) &&
      t("incidents.since.verdict", { verdict: t(`verdict.${verdictLabel(verdict)}`) }),
    status,
    ...inLedger,
  ].filter(isPresent);
}
