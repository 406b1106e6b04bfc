// Keeps a server's indexes up to date without making any request wait long.

import { createCache } from "@/lib/base/cache";
import { SECOND } from "@/lib/base/durations";
import { fileVersion, statOrNull } from "@/lib/base/files";
import { errorMessage } from "@/lib/base/text";
import { callWorkerInChildProcess } from "@/lib/base/workers";
import { type Home, hasNoRecentWrite, ledgerChangeStamp, ledgerFile } from "@/lib/hermit/homes";
import { deleteIndexesFromOtherBuilds, hasInstalledBuildChanged, indexFile } from "./file";
import type { IndexLag } from "./kinds";
import type { IndexingBacklog } from "./read-step";
import { discardIndexIfArtifactsNowReadable } from "./unread";
import { advanceIndex } from "./update";

const FAILED_BUILD_RETRY_DELAY = 30 * SECOND;

/**
 * The index build now running in a child process, or null. Only one runs at a time, since each uses a whole CPU core
 * and as much memory as a CLI command.
 */
let building: { path: string; stopping: AbortController } | null = null;
/** The homes waiting to be indexed, by path. The most recently requested one is built next. */
const homesAwaitingIndexing = new Map<string, Home>();
const buildFailures = new Map<string, { problem: string; at: number }>();

const isQueuedOrBuilding = ({ path }: Home): boolean => building?.path === path || homesAwaitingIndexing.has(path);

function buildNextIndex(): void {
  const home = [...homesAwaitingIndexing.values()].at(-1);
  if (building || !home) return;
  homesAwaitingIndexing.delete(home.path);
  building = { path: home.path, stopping: new AbortController() };
  callWorkerInChildProcess("index-builder", home, { signal: building.stopping.signal })
    .catch((error) => buildFailures.set(home.path, { problem: errorMessage(error), at: Date.now() }))
    .then(() => {
      building = null;
      buildNextIndex();
    });
}

const indexingBacklogCache = createCache<IndexingBacklog>();

/**
 * Indexes new ledger rows, and returns how many remain. If neither the ledger nor the index has changed, it returns a
 * cached result, because opening both databases would be a large part of a page's load time.
 */
function advanceIndexIfChanged(home: Home): IndexingBacklog {
  const version = [
    ledgerChangeStamp(home),
    ...["", "-wal"].map((suffix) => fileVersion(indexFile(home) + suffix)),
  ].join(" ");
  const settled = hasNoRecentWrite(version);
  const effort = isQueuedOrBuilding(home) ? "none" : "brief";
  return indexingBacklogCache(
    home.path,
    version,
    () => advanceIndex(home, effort),
    ({ portions }) => settled && portions === 0,
  );
}

/**
 * Updates the index immediately if little work is left, and otherwise in the background. Returns how far behind it is,
 * or null if it is current.
 */
export function catchUpIndex(home: Home): IndexLag | null {
  if (!isQueuedOrBuilding(home)) discardIndexIfArtifactsNowReadable(home);
  const { portions, events, percent } = advanceIndexIfChanged(home);
  const failure = buildFailures.get(home.path);
  if (portions === 0 || (failure && Date.now() - failure.at > FAILED_BUILD_RETRY_DELAY))
    buildFailures.delete(home.path);
  homesAwaitingIndexing.delete(home.path);
  if (portions === 0) return null;
  if (building?.path !== home.path && !buildFailures.has(home.path)) {
    if (hasInstalledBuildChanged()) return { events, percent, problem: "outdated" };
    homesAwaitingIndexing.set(home.path, home);
    buildNextIndex();
  }
  return { events, percent, problem: buildFailures.get(home.path)?.problem ?? null };
}

/**
 * Maps each home's path to the version of its ledger files at the time that `catchUpIndexIfStale` last updated its
 * index.
 */
const lastCheckedLedgerVersions = new Map<string, string>();

/** Updates the index if the ledger has changed or the index was deleted. An idle home costs a few `stat` calls. */
export function catchUpIndexIfStale(home: Home): void {
  if (isQueuedOrBuilding(home) || !statOrNull(ledgerFile(home))) return;
  const [seen, version] = [lastCheckedLedgerVersions.get(home.path), ledgerChangeStamp(home)];
  if (seen === version && statOrNull(indexFile(home))) return;
  lastCheckedLedgerVersions.set(home.path, version);
  try {
    if (!seen) deleteIndexesFromOtherBuilds(home);
    catchUpIndex(home);
  } catch {
    // Ignored here: any page that needs the index will hit the same error and show it.
  }
}

/** Kills the child process that is building an index, and cancels all queued builds. */
export function stopBuildingIndexes(): void {
  homesAwaitingIndexing.clear();
  building?.stopping.abort();
}
