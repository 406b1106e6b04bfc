// Works out when each service start in a log happened. Log lines have at most a time of day, so each start is matched
// with a known run of the service, working back from the newest.
import { uniq } from "es-toolkit";
import { DAY, MINUTE } from "@/lib/base/durations";
import { valueOr } from "@/lib/base/source";
import { type Log, logModifiedAt } from "@/lib/hermit/logs/log";
import type { LoggedStart } from "@/lib/hermit/logs/starts";
import { blankIfSecret } from "@/lib/hermit/visible-settings";
import { logsWrittenSince, serveLogs } from "../log-story";
import { hasPlausibleFileTimes, MAX_RECORD_WRITE_DELAY_MS } from "../records";
import type { Run } from "../runs";
import type { Service } from "../service";
import type { ServiceStart } from "./settings";

/** How long after its recorded start serve may log its first plugin. */
const MAX_FIRST_LINE_DELAY = MINUTE;

export interface DatedStart extends ServiceStart {
  /** True if the startup banner says that an environment variable chose the model, which a reload cannot change. */
  hasModelFromEnvironment?: boolean;
}

interface StartDatingClues {
  /** The time of the log's next start, or else of its last write. */
  before: number;
  /** The last run that began earlier than `before`. */
  run: Run;
  /** The last few start times that Hermit recorded earlier than `before`. */
  recorded: number[];
}

function toStart({ kind, banner, plugins, mcpServers, isComplete }: LoggedStart, at: number): DatedStart {
  const { profile = "", provider, model, credentials } = banner;
  // The banner follows each value with its origin in brackets, which is removed here.
  const bare = (line = ""): string => blankIfSecret(line.replace(/ ?[(（].*/, ""));
  const sources = credentials?.match(/\b[A-Z]+(?:_[A-Z]+)+\b|config\.toml|auth\.json/g) ?? [];
  const named = { provider: bare(provider), model: bare(model), credentials: uniq(sources).join(", ") };
  const values = Object.fromEntries(Object.entries(named).filter(([, value]) => value));
  const names = (list: string[]): string[] => uniq(list.filter(blankIfSecret)).sort();
  return {
    ...{ at, isReload: kind === "reload", files: {} },
    values: provider ? { profile: bare(profile), ...values } : values,
    lists: isComplete && plugins.length > 0 ? { plugins: names(plugins), mcp: names(mcpServers) } : {},
    ...(model && { hasModelFromEnvironment: !/[(（](?:default|默认值)/.test(model) }),
  };
}

/** Milliseconds from the time of day `from` until the clock next shows the time of day `to`. */
const msUntilTimeOfDay = (from: number, to: number): number => (((to - from) % DAY) + DAY) % DAY;

function startTimeFromClock(
  { kind }: LoggedStart,
  timeOfDay: number,
  { run, recorded, before }: StartDatingClues,
): number {
  const latestBy = (limit: number): number => limit - msUntilTimeOfDay(timeOfDay, limit);
  const match = recorded.findLast(
    (at) => msUntilTimeOfDay(at - MAX_RECORD_WRITE_DELAY_MS, timeOfDay) < MAX_FIRST_LINE_DELAY,
  );
  if (run.startedAt !== null || (match ?? 0) >= run.upFrom) return match ?? latestBy(before);
  // A crash and a kill do not record when their run began.
  return latestBy(kind === "reload" ? Math.min(before, run.upUntil + DAY) : run.upFrom + MAX_RECORD_WRITE_DELAY_MS);
}

/**
 * Dates a start by its position, for a log that has only banners, as when Hermit's other lines go to standard error.
 */
function startTimeFromOrder(
  start: LoggedStart,
  wasKilled: boolean,
  { run, recorded }: StartDatingClues,
): number | undefined {
  if (start.kind === "reload") return recorded.findLast((at) => at > run.upFrom + MAX_FIRST_LINE_DELAY);
  // A run that was killed before it did any work has no record. Only the next start's log shows that it existed.
  const isUnlisted = wasKilled && run.end.kind !== "unrecorded";
  return start.isComplete && !isUnlisted ? (run.startedAt ?? run.upFrom) : undefined;
}

function dateStarts(service: Service, log: Log, recorded: number[], failedAt: number | null): DatedStart[] {
  const dated: DatedStart[] = [];
  let [before, wasKilled] = [logModifiedAt(log) + MAX_RECORD_WRITE_DELAY_MS, false];
  for (const [index, start] of (valueOr(log.content, null)?.starts ?? []).toReversed().entries()) {
    const run = service.runs.findLast(({ upFrom }) => upFrom < before);
    if (!run) break;
    const around = { run, before, recorded: recorded.filter((at) => at < before).slice(-3) };
    const at =
      index === 0 && failedAt !== null && !start.isComplete
        ? failedAt
        : start.timeOfDay === null
          ? startTimeFromOrder(start, wasKilled, around)
          : startTimeFromClock(start, start.timeOfDay, around);
    if (start.kind !== "reload") wasKilled = start.followsKill;
    if (at === undefined) continue;
    dated.push(toStart(start, at));
    // A process exists for some seconds before it records its start.
    before =
      start.kind !== "reload" && at - run.upFrom < MAX_FIRST_LINE_DELAY && at <= run.upUntil
        ? Math.min(at, run.upFrom)
        : at;
  }
  return dated;
}

/**
 * The starts found in the logs, with their times. `recorded` are the start times that Hermit recorded, oldest first.
 * `failedAt` is the time of a later start that failed without a record.
 */
export function loggedStarts(service: Service, recorded: number[], failedAt: number | null): DatedStart[] {
  const logs = hasPlausibleFileTimes(service)
    ? serveLogs(service)
    : logsWrittenSince(service, service.run?.upFrom ?? 0);
  const launchers = uniq(logs.map(({ launcher }) => launcher));
  // Without the files' times, nothing says which of two launchers started which run.
  if (!hasPlausibleFileTimes(service) && launchers.length > 1) return [];
  const newest = Math.max(...logs.map(logModifiedAt));
  return logs.flatMap((log) =>
    dateStarts(service, log, recorded, logModifiedAt(log) > newest - MINUTE ? failedAt : null),
  );
}
