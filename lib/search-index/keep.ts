// Keeps a server's indexes up to date without making any request wait long.

import { createCache } from "@/lib/base/cache";
import { SECOND } from "@/lib/base/durations";
import { fileVersion, statOrNull } from "@/lib/base/files";
import { errorMessage } from "@/lib/base/text";
import { callInProcess } from "@/lib/base/workers";
import { type Home, hasNoRecentWrite, ledgerFile, ledgerVersion } from "@/lib/hermit/homes";
import { discardOtherBuilds, hasInstalledBuildChanged, indexFile } from "./file";
import type { IndexLag } from "./kinds";
import type { Backlog } from "./read-step";
import { discardIndexIfArtifactsReturned } from "./unread";
import { advanceIndex } from "./update";

const RETRY_DELAY = 30 * SECOND;

/** One builder runs at a time, since each takes a core and as much memory as a command. */
let building: { path: string; stopping: AbortController } | null = null;
/** The homes waiting to be indexed, by path. The most recently requested one is built next. */
const queuedHomes = new Map<string, Home>();
const buildFailures = new Map<string, { problem: string; at: number }>();

const isQueuedOrBuilding = ({ path }: Home): boolean => building?.path === path || queuedHomes.has(path);

function buildNextIndex(): void {
  const home = [...queuedHomes.values()].at(-1);
  if (building || !home) return;
  queuedHomes.delete(home.path);
  building = { path: home.path, stopping: new AbortController() };
  callInProcess("index-builder", home, { signal: building.stopping.signal })
    .catch((error) => buildFailures.set(home.path, { problem: errorMessage(error), at: Date.now() }))
    .then(() => {
      building = null;
      buildNextIndex();
    });
}

const backlogCache = createCache<Backlog>();

/** Advances the index, unless neither it nor the ledger has changed. Opening both is a large part of a page's time. */
function advanceIndexIfChanged(home: Home): Backlog {
  const version = [ledgerVersion(home), ...["", "-wal"].map((suffix) => fileVersion(indexFile(home) + suffix))].join(
    " ",
  );
  const settled = hasNoRecentWrite(version);
  const effort = isQueuedOrBuilding(home) ? "none" : "brief";
  return backlogCache(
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
  if (!isQueuedOrBuilding(home)) discardIndexIfArtifactsReturned(home);
  const { portions, events, percent } = advanceIndexIfChanged(home);
  const failure = buildFailures.get(home.path);
  if (portions === 0 || (failure && Date.now() - failure.at > RETRY_DELAY)) buildFailures.delete(home.path);
  queuedHomes.delete(home.path);
  if (portions === 0) return null;
  if (building?.path !== home.path && !buildFailures.has(home.path)) {
    if (hasInstalledBuildChanged()) return { events, percent, problem: "outdated" };
    queuedHomes.set(home.path, home);
    buildNextIndex();
  }
  return { events, percent, problem: buildFailures.get(home.path)?.problem ?? null };
}

/** Each home's ledger version when `catchUpIndexIfStale` last acted on it, by path. */
const seenLedgerVersions = new Map<string, string>();

/** Updates the index if the ledger has changed or the index was deleted. An idle home costs a few `stat` calls. */
export function catchUpIndexIfStale(home: Home): void {
  if (isQueuedOrBuilding(home) || !statOrNull(ledgerFile(home))) return;
  const [seen, version] = [seenLedgerVersions.get(home.path), ledgerVersion(home)];
  if (seen === version && statOrNull(indexFile(home))) return;
  seenLedgerVersions.set(home.path, version);
  try {
    if (!seen) discardOtherBuilds(home);
    catchUpIndex(home);
  } catch {
    // Ignored here: any page that needs the index will hit the same error and show it.
  }
}

/** Kills the running builder, and starts none of those that are waiting. */
export function stopBuildingIndexes(): void {
  queuedHomes.clear();
  building?.stopping.abort();
}
