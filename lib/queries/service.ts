// Reads the data for a service's page: its process, status file, past runs, exits and logs.

import { maxBy, type Page } from "@/lib/base/collections";
import type { MonitoringHistory } from "@/lib/base/observations";
import { type Source, valueOr } from "@/lib/base/source";
import { buildCaseForSingleService } from "@/lib/diagnosis/case";
import type { Evidence } from "@/lib/diagnosis/evidence";
import { statementsByEvidenceCategory } from "@/lib/diagnosis/perspectives";
import { listEvidenceFilesWithReadResults } from "@/lib/diagnosis/problems/service/unread-evidence";
import type { Run } from "@/lib/diagnosis/runs";
import type { LedgerAccessMode } from "@/lib/hermit/ledger/open";
import { type Launcher, logModifiedAt } from "@/lib/hermit/logs/log";
import { type LogWindow, readLogWindow } from "@/lib/hermit/logs/window";
import type { ServiceScope } from "@/lib/hermit/scope";
import { Failure } from "@/lib/i18n/failure";
import { formatCitedStatements } from "@/lib/queries/diagnosis/word-diagnosis";
import { readServiceEvidence } from "./diagnosis/read-evidence";
import type { StatementsByEvidenceCategory } from "./diagnosis/word-diagnosis";
import { describeSettings, type ServiceSettings } from "./service-settings";

const RUNS_PER_PAGE = 20;
const OBSERVATIONS_SHOWN = 30;
const MONITORING_PERIODS_SHOWN = 5;

export interface ServicePageData
  extends Pick<Evidence, "home" | "adapter" | "copiedFrom" | "files" | "status" | "process" | "disk"> {
  statements: StatementsByEvidenceCategory["process"];
  settings: ServiceSettings;
  /** Newest first. */
  runs: Page<Run>;
  logs: { file: string; launcher: Launcher; size: number | null }[];
  log: { file: string; around: number | null; window: Source<LogWindow> } | null;
  /**
   * What the console observed while it was monitoring the service, and when it was monitoring. Both are newest first.
   */
  watchLog: MonitoringHistory;
  sources: { file: string; state: Source<unknown>["state"]; cause: string | null }[];
  ledger: { schema: number | null; access: LedgerAccessMode } | null;
}

export interface ServiceQuery {
  /** The name of the log file to show, and the byte offset around which to show it. */
  log?: string;
  around?: number;
  /** The cursor for paging: list only the runs before this index, where the oldest run has index 0. */
  before?: number;
}

export function readServicePageData(scope: ServiceScope, query: ServiceQuery): ServicePageData {
  const c = buildCaseForSingleService(readServiceEvidence(scope));
  const { home, adapter, copiedFrom, files, status, process, disk } = c;
  const serveFirst = (log: Evidence["logs"][number]): number =>
    log.launcher === "companion" ? -1 : logModifiedAt(log);
  const log = query.log ? c.logs.find(({ file }) => file === query.log) : maxBy(c.logs, serveFirst);
  if (log === undefined) throw new Failure("bad-input", "service.noSuchLog", { file: query.log ?? "" });
  const { around } = query;
  const end = Math.min(query.before ?? Infinity, c.runs.length);
  const start = Math.max(0, end - RUNS_PER_PAGE);
  const { observations, spans } = valueOr(c.watchLog, { observations: [], spans: [] });
  const work = valueOr(c.work, null);
  return {
    ...{ home, adapter, copiedFrom, files, status, process, disk },
    statements: formatCitedStatements(statementsByEvidenceCategory(c).process, scope),
    settings: describeSettings(c, scope),
    runs: { rows: c.runs.slice(start, end).reverse(), next: start > 0 ? start : null },
    logs: c.logs.map(({ file, launcher, content }) => ({ file, launcher, size: valueOr(content, null)?.size ?? null })),
    log: log && { file: log.file, around: around ?? null, window: readLogWindow(log, around) },
    watchLog: {
      observations: observations.slice(-OBSERVATIONS_SHOWN).reverse(),
      spans: spans.slice(-MONITORING_PERIODS_SHOWN).reverse(),
    },
    sources: listEvidenceFilesWithReadResults(c).map(([file, source]) => ({
      file,
      state: source.state,
      cause: source.state === "unreadable" ? source.cause : null,
    })),
    ledger: work && { schema: work.schema, access: work.access },
  };
}
