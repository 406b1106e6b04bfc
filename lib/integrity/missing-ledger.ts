import path from "node:path";
import { listFolder, statOrNull } from "@/lib/base/files";
import { links } from "@/lib/base/links";
import { valueOr } from "@/lib/base/source";
import { type Home, listAdapters } from "@/lib/hermit/homes";
import { LEDGER_PATH, lifecycleFiles } from "@/lib/hermit/layout";
import { type LifecycleRecord, readExitHistory, readServiceStatusFile } from "@/lib/hermit/lifecycle";
import { emptyTally, type IntegrityTally } from "./tally";

const ARTIFACTS_PATH = "kernel/artifacts";

/**
 * Whether a status or exit record proves that `hermit serve` had opened its ledger. A record of a crash or a refused
 * start proves nothing, since either can happen before the ledger is opened.
 */
const impliesLedgerExisted = (record: LifecycleRecord | null): boolean =>
  ["running", "reloading", "stopped"].includes(record?.phase ?? "");

/** Returns the path of a file which proves that the home once had a ledger, or undefined if there is no such file. */
function findFileProvingLedgerExisted(home: Home): string | undefined {
  const sideFile = [`${LEDGER_PATH}-wal`, `${LEDGER_PATH}-shm`].find((file) => statOrNull(path.join(home.path, file)));
  if (sideFile) return sideFile;
  if (valueOr(listFolder(path.join(home.path, ARTIFACTS_PATH)), []).some((name) => !name.startsWith(".")))
    return ARTIFACTS_PATH;
  for (const adapter of listAdapters(home)) {
    const { status, history } = lifecycleFiles(adapter);
    if (impliesLedgerExisted(valueOr(readServiceStatusFile(home, adapter), null))) return status;
    if (valueOr(readExitHistory(home, adapter), null)?.records.some(impliesLedgerExisted)) return history;
  }
  return undefined;
}

/** Checks a home that has no ledger. That is a fault only if other files show that it once had one. */
export function checkMissingLedger(home: Home): IntegrityTally {
  const sign = findFileProvingLedgerExisted(home);
  if (!sign) return emptyTally();
  return { ...emptyTally(), faults: [{ code: "ledger-missing", taskId: null, params: { sign }, href: links.sources }] };
}
