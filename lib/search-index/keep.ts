// Keeps a server's indexes up to date without making any request wait long.

import { createCache } from "@/lib/base/cache";
import { SECOND } from "@/lib/base/durations";
import { fileVersion, statOrNull } from "@/lib/base/files";
import { errorMessage } from "@/lib/base/text";
import { callInProcess } from "@/lib/base/workers";
import { type Home, isSettled, ledgerFile, ledgerVersion } from "@/lib/hermit/homes";
import { discardOtherBuilds, indexFile, isOutdated } from "./file";
import type { Lag } from "./kinds";
import type { Backlog } from "./read-step";
import { discardIfRecovered } from "./unread";
import { advance } from "./update";

const POLL = 2 * SECOND;
const RETRY = 30 * SECOND;

/** One builder runs at a time, since each takes a core and as much memory as a command. */
let building: { path: string; stopping: AbortController } | null = null;
/** The homes waiting to be indexed, by path. The most recently requested one is built next. */
const waiting = new Map<string, Home>();
const failures = new Map<string, { problem: string; at: number }>();

const isQueuedOrBuilding = ({ path }: Home): boolean => building?.path === path || waiting.has(path);

function buildNext(): void {
  const home = [...waiting.values()].at(-1);
  if (building || !home) return;
  waiting.delete(home.path);
  building = { path: home.path, stopping: new AbortController() };
  callInProcess("index-builder", home, { signal: building.stopping.signal })
    .catch((error) => failures.set(home.path, { problem: errorMessage(error), at: Date.now() }))
    .then(() => {
      building = null;
      buildNext();
    });
}

const upToDate = createCache<Backlog>();

/** Advances the index, unless neither it nor the ledger has changed. Opening both is a large part of a page's time. */
function advanceIfChanged(home: Home): Backlog {
  const version = [ledgerVersion(home), ...["", "-wal"].map((suffix) => fileVersion(indexFile(home) + suffix))].join(
    " ",
  );
  const settled = isSettled(version);
  const effort = isQueuedOrBuilding(home) ? "none" : "brief";
  return upToDate(
    home.path,
    version,
    () => advance(home, effort),
    ({ portions }) => settled && portions === 0,
  );
}

/** Catches up at once if that is brief, and otherwise in the background. Null when the index is current. */
export function catchUp(home: Home): Lag | null {
  if (!isQueuedOrBuilding(home)) discardIfRecovered(home);
  const { portions, events, percent } = advanceIfChanged(home);
  const failure = failures.get(home.path);
  if (portions === 0 || (failure && Date.now() - failure.at > RETRY)) failures.delete(home.path);
  waiting.delete(home.path);
  if (portions === 0) return null;
  if (building?.path !== home.path && !failures.has(home.path)) {
    if (isOutdated()) return { events, percent, problem: "outdated" };
    waiting.set(home.path, home);
    buildNext();
  }
  return { events, percent, problem: failures.get(home.path)?.problem ?? null };
}

/** Follows the homes until the returned function is called. An idle home costs a few `stat` calls a poll. */
export function keepIndexed(homes: Home[]): () => void {
  const seen = new Map<Home, string>();
  const timer = setInterval(() => {
    for (const home of homes) {
      const version = ledgerVersion(home);
      if (!statOrNull(ledgerFile(home))) continue;
      if (isQueuedOrBuilding(home) || (seen.get(home) === version && statOrNull(indexFile(home)))) continue;
      const first = !seen.has(home);
      seen.set(home, version);
      try {
        if (first) discardOtherBuilds(home);
        catchUp(home);
      } catch {
        // Ignored here: any page that needs the index will hit the same error and show it.
      }
    }
  }, POLL).unref();
  return () => {
    clearInterval(timer);
    for (const { path } of homes) waiting.delete(path);
    if (homes.some(isQueuedOrBuilding)) building?.stopping.abort();
  };
}
