import { platform } from "node:os";
import path from "node:path";
import { fileVersion, listFolder, resolveSymlinksIfPossible, statOrNull } from "@/lib/base/files";
import { valueOr } from "@/lib/base/source";
import type { Evidence, HomeEvidence } from "@/lib/diagnosis/evidence";
import { isExit } from "@/lib/diagnosis/records";
import { assertHomeExists, ledgerFile, listAdapters } from "@/lib/hermit/homes";
import { lifecycleFiles } from "@/lib/hermit/layout";
import { readExitHistory, readPidFile, readServiceStatusFile } from "@/lib/hermit/lifecycle";
import { readLogs } from "@/lib/hermit/logs/files";
import { identifyProcess } from "@/lib/hermit/processes/identify";
import { readProcessTable } from "@/lib/hermit/processes/table";
import type { ServiceScope } from "@/lib/hermit/scope";
import { readStartupFiles } from "@/lib/hermit/settings";
import { machineZone } from "@/lib/i18n/translator";
import { readDismissals } from "@/lib/store/dismissals";
import { readIncidentsByFault } from "@/lib/store/kept-incidents";
import { readObservationsAndWatchPeriods } from "@/lib/store/observations";
import { readRecordedSettings } from "@/lib/store/run-settings";
import { readUnrotatedLeaks } from "../audit/leaks";
import { readJobs } from "../jobs";
import { readChatsSharedWithOtherHomes, readDiskSpace } from "./host";
import { readCachedLedgerEvidence } from "./settled-work";

/** Reads the evidence for a single service, without the other services of its home. */
export function readServiceEvidence(scope: ServiceScope): Evidence {
  const { home, adapter, now, stated } = scope;
  assertHomeExists(home);
  const logs = readLogs(home, adapter);
  const work = readCachedLedgerEvidence(scope, logs);
  const writtenUnder = valueOr(work, null)?.writtenUnder ?? null;
  const copiedFrom =
    writtenUnder !== null && resolveSymlinksIfPossible(writtenUnder) !== resolveSymlinksIfPossible(home.path)
      ? writtenUnder
      : null;

  const look = (): Pick<Evidence, "status" | "pidFile" | "process"> => {
    const [status, pidFile] = [readServiceStatusFile(home, adapter), readPidFile(home, adapter)];
    const record = valueOr(status, null);
    const recorded = { recordedPid: record?.pid ?? valueOr(pidFile, null), statusWrittenAt: record?.at ?? null };
    const process = identifyProcess(
      { home, adapter, stated, foreign: copiedFrom !== null, ...recorded },
      readProcessTable,
    );
    return { status, pidFile, process };
  };
  // If the service exits cleanly between reading its status and checking its process, it looks killed. So both are read
  // again if the status file changed meanwhile.
  const statusFile = path.join(home.path, lifecycleFiles(adapter).status);
  const version = fileVersion(statusFile);
  const seen = look();
  return {
    home: home.path,
    copiedFrom,
    adapter,
    onlyAdapter: listAdapters(home).every((name) => name === adapter),
    now,
    files: lifecycleFiles(adapter),
    ...(fileVersion(statusFile) === version ? seen : look()),
    statusModifiedAt: statOrNull(statusFile)?.mtimeMs ?? null,
    history: readExitHistory(home, adapter),
    logsFolder: listFolder(path.join(home.path, "logs")),
    logs,
    zones: copiedFrom || home.invented ? [scope.t.zone, machineZone()] : [machineZone(), scope.t.zone],
    work,
    hasWal: statOrNull(`${resolveSymlinksIfPossible(ledgerFile(home))}-wal`) !== null,
    onMac: copiedFrom ? copiedFrom.startsWith("/Users/") : platform() === "darwin",
    disk: copiedFrom ? null : readDiskSpace(home),
    keptFaults: readIncidentsByFault(home),
    sharedChats: readChatsSharedWithOtherHomes(home, valueOr(work, null)?.exchanges ?? [], now),
    watchLog: readObservationsAndWatchPeriods(home, adapter),
    startupFiles: readStartupFiles(home),
    recordedSettings: readRecordedSettings(home, adapter),
  };
}

/**
 * The operator can state whether `hermit serve` is alive or dead. Returns that statement if the service's status file
 * says that it is running, and otherwise undefined.
 */
export function operatorStatedProcessState(
  { home, stated }: Pick<ServiceScope, "home" | "stated">,
  adapter: string,
): ServiceScope["stated"] {
  const status = stated && valueOr(readServiceStatusFile(home, adapter), null);
  return status && !isExit(status) ? stated : undefined;
}

/** Returns a copy of the scope for another service of the same home. */
export const scopeForAdapter = (scope: ServiceScope, adapter: string): ServiceScope =>
  adapter === scope.adapter ? scope : { ...scope, adapter, stated: operatorStatedProcessState(scope, adapter) };

export function readEvidence(scope: ServiceScope): HomeEvidence {
  const own = readServiceEvidence(scope);
  const others = listAdapters(scope.home)
    .filter((adapter) => adapter !== scope.adapter)
    .map((adapter) => readServiceEvidence(scopeForAdapter(scope, adapter)));
  return {
    ...own,
    others,
    jobs: valueOr(readJobs(scope.home, scope.now), null),
    leaks: readUnrotatedLeaks(scope.home),
    dismissals: readDismissals(scope.home),
  };
}
