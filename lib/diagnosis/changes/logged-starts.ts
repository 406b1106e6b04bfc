// Works out when each service start in a log happened. Log lines have at most a time of day, so each start is matched
// with a known run of the service, working back from the newest.
import { uniq } from "es-toolkit";
import { DAY, MINUTE } from "@/lib/base/durations";
import { valueOr } from "@/lib/base/source";
import { type Log, logModifiedAt } from "@/lib/hermit/logs/log";
import type { LoggedServiceStart } from "@/lib/hermit/logs/starts";
import { blankIfSecret } from "@/lib/hermit/visible-settings";
import { getServiceLogs, logsWrittenSince } from "../log-story";
import { hasPlausibleFileTimes, MAX_RECORD_WRITE_DELAY_MS } from "../records";
import type { Run } from "../runs";
import type { Service } from "../service";
import type { ServiceStart } from "./settings";

/** The longest expected delay between the start time that Hermit records and the log line for its first plugin. */
const MAX_START_TO_FIRST_LOG_LINE_MS = MINUTE;

export interface DatedStart extends ServiceStart {
  /** True if the startup banner says that an environment variable chose the model, which a reload cannot change. */
  hasModelFromEnvironment?: boolean;
}

interface StartTimeConstraints {
  /**
   * The latest time at which the start can have happened: the time of the next start in the same log or, if there is
   * none, the log's modification time.
   */
  before: number;
  /** The last run that began earlier than `before`. */
  run: Run;
  /** The last few start times that Hermit recorded earlier than `before`. */
  recorded: number[];
}

function loggedStartToServiceStart(
  { kind, banner, plugins, mcpServers, isComplete }: LoggedServiceStart,
  at: number,
): DatedStart {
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

function startTimeFromTimeOfDay(
  { kind }: LoggedServiceStart,
  timeOfDay: number,
  { run, recorded, before }: StartTimeConstraints,
): number {
  const latestBy = (limit: number): number => limit - msUntilTimeOfDay(timeOfDay, limit);
  const match = recorded.findLast(
    (at) => msUntilTimeOfDay(at - MAX_RECORD_WRITE_DELAY_MS, timeOfDay) < MAX_START_TO_FIRST_LOG_LINE_MS,
  );
  if (run.startedAt !== null || (match ?? 0) >= run.upFrom) return match ?? latestBy(before);
  // The run's start time is unknown, as after a crash or a kill. So take the latest moment that has the logged time of
  // day and still fits the run.
  return latestBy(kind === "reload" ? Math.min(before, run.upUntil + DAY) : run.upFrom + MAX_RECORD_WRITE_DELAY_MS);
}

/**
 * Estimates the time of a logged start that has no time of day, by matching it with a known run of the service. This is
 * needed when a log has only startup banners, because Hermit's timestamped lines went to standard error.
 */
function startTimeFromPositionInLog(
  start: LoggedServiceStart,
  wasKilled: boolean,
  { run, recorded }: StartTimeConstraints,
): number | undefined {
  if (start.kind === "reload") return recorded.findLast((at) => at > run.upFrom + MAX_START_TO_FIRST_LOG_LINE_MS);
  // A run that was killed before it did any work is missing from the known runs; only the next start's log mentions the
  // kill. In that case `run` is a different run, so this start gets no time.
  const isUnlisted = wasKilled && run.end.kind !== "unrecorded";
  return start.isComplete && !isUnlisted ? (run.startedAt ?? run.upFrom) : undefined;
}

function assignTimesToLoggedStarts(
  service: Service,
  log: Log,
  recorded: number[],
  failedAt: number | null,
): DatedStart[] {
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
          ? startTimeFromPositionInLog(start, wasKilled, around)
          : startTimeFromTimeOfDay(start, start.timeOfDay, around);
    if (start.kind !== "reload") wasKilled = start.followsKill;
    if (at === undefined) continue;
    dated.push(loggedStartToServiceStart(start, at));
    // Set the upper time limit for the next start to be dated, which is an earlier one. A process exists for some
    // seconds before it records its start, so if this start began `run`, use the earlier of the two times.
    before =
      start.kind !== "reload" && at - run.upFrom < MAX_START_TO_FIRST_LOG_LINE_MS && at <= run.upUntil
        ? Math.min(at, run.upFrom)
        : at;
  }
  return dated;
}

/**
 * The starts found in the logs, with their times. `recorded` are the start times that Hermit recorded, oldest first.
 * `failedAt` is the time of a later start that failed without a record.
 */
export function findStartsInLogs(service: Service, recorded: number[], failedAt: number | null): DatedStart[] {
  const logs = hasPlausibleFileTimes(service)
    ? getServiceLogs(service)
    : logsWrittenSince(service, service.run?.upFrom ?? 0);
  const launchers = uniq(logs.map(({ launcher }) => launcher));
  // If the logs' modification times are unreliable and several launchers wrote logs, there is no way to tell which log
  // belongs to which run, so report no starts.
  if (!hasPlausibleFileTimes(service) && launchers.length > 1) return [];
  const newest = Math.max(...logs.map(logModifiedAt));
  return logs.flatMap((log) =>
    assignTimesToLoggedStarts(service, log, recorded, logModifiedAt(log) > newest - MINUTE ? failedAt : null),
  );
}
