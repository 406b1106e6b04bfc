// Lists a service's starts and reloads, with the settings of each. The settings come from the logs, the configuration
// files, and what the monitor recorded.
import { isPresent } from "@/lib/base/collections";
import { MINUTE, SECOND } from "@/lib/base/durations";
import { valueOr } from "@/lib/base/source";
import { logModifiedAt } from "@/lib/hermit/logs/log";
import { STARTUP_FILES } from "@/lib/hermit/visible-settings";
import { findFailedStartLogLine, findRefusedStart } from "../log-story";
import { MAX_RECORD_WRITE_DELAY_MS } from "../records";
import type { Service } from "../service";
import { type DatedStart, findStartsInLogs } from "./logged-starts";
import { combineSettings, type ServiceStart, type Settings } from "./settings";

/** Starts that two sources report within this time of each other are the same start. */
const SAME_START_TOLERANCE = 2 * SECOND;

/**
 * Whether the home's files still have their original modification times, which copying a home can reset. This is
 * stricter than `hasPlausibleFileTimes`. That check also passes for a copy made within a minute of a service start, in
 * which every file would wrongly appear to have just been edited.
 */
export const hasExactOriginalFileTimes = ({ status, statusModifiedAt }: Service): boolean =>
  status.state === "ok" && Math.abs((statusModifiedAt ?? 0) - status.value.at) < MAX_RECORD_WRITE_DELAY_MS;

/** The time of a failed start after the last run, or null. Such a start leaves no record, so its log's time is used. */
export function failedStartTime(service: Service): number | null {
  if (service.state !== "down" || !hasExactOriginalFileTimes(service)) return null;
  const mark = findRefusedStart(service, service.latest)?.mark ?? findFailedStartLogLine(service, service.latest);
  const log = service.logs.find(({ file }) => file === mark?.file);
  return log ? logModifiedAt(log) : null;
}

const startWithoutSettings = (at: number, isReload = false): DatedStart => ({
  at,
  isReload,
  values: {},
  lists: {},
  files: {},
});

/** One entry for each start that any source knows of, oldest first. */
function collectStartsFromAllSources(service: Service): DatedStart[] {
  const { exits, latest, runs, recordedSettings } = service;
  const recorded = [...exits, latest].map((record) => record?.startedAt).filter(isPresent);
  const failedAt = failedStartTime(service);
  const sightings = [
    ...recorded.map((at) => startWithoutSettings(at, at === latest?.startedAt && latest.reason === "reload")),
    ...[failedAt, ...recordedSettings.flatMap(({ at, lastAt }) => [at, lastAt])]
      .filter(isPresent)
      .map((at) => startWithoutSettings(at)),
    ...findStartsInLogs(service, [...new Set(recorded)], failedAt),
  ];
  const starts: DatedStart[] = [];
  for (const one of sightings.sort((a, b) => a.at - b.at)) {
    const last = starts.at(-1);
    if (!last || one.at - last.at > SAME_START_TOLERANCE) starts.push(one);
    else
      Object.assign(last, { ...one, at: last.at, isReload: last.isReload || one.isReload }, combineSettings(last, one));
  }
  // If a run has no known start, add one at the earliest time that the run is known to have been up.
  let next = 0;
  const unknown = runs.flatMap(({ upFrom }, n) => {
    while ((starts[next]?.at ?? Infinity) < (runs[n - 1]?.upUntil ?? -Infinity) - SECOND) next++;
    const isKnown = (starts[next]?.at ?? Infinity) <= upFrom + MINUTE;
    if (isKnown) next++;
    return isKnown ? [] : startWithoutSettings(upFrom);
  });
  return [...starts, ...unknown].sort((a, b) => a.at - b.at);
}

/**
 * Returns the state of each configuration file that has not been edited since the start at `at`. A file that is missing
 * now is included only for the latest start, because it may have existed at earlier starts.
 */
function startupFilesUnchangedSince(service: Service, at: number, isLatest: boolean): Settings["files"] {
  const known = STARTUP_FILES.filter((file) => {
    const { editedAt } = service.startupFiles[file];
    return editedAt === null ? isLatest : editedAt < at + SECOND;
  });
  return Object.fromEntries(
    hasExactOriginalFileTimes(service) ? known.map((file) => [file, service.startupFiles[file]]) : [],
  );
}

/**
 * Fills in a reload's settings from the previous start. A reload prints no banner, keeps the environment and `.env`,
 * and rereads the other files.
 */
function inheritSettingsOnReload(reload: DatedStart, before: DatedStart): DatedStart {
  const { hasModelFromEnvironment, values, files } = before;
  const config = reload.files["config.toml"];
  const isUnedited = config !== undefined && (config.editedAt ?? 0) < before.at + SECOND;
  const profile = config?.values?.default_profile ?? values.profile;
  const model = hasModelFromEnvironment ? values.model : config?.values?.[`profiles.${profile}.model`];
  const { schema: _, ...unchanged } = values;
  const { ".env": __, ...reread } = reload.files;
  return {
    ...{ ...reload, hasModelFromEnvironment },
    values: {
      ...(isUnedited ? unchanged : model && hasModelFromEnvironment !== undefined && { model }),
      ...reload.values,
    },
    files: { ...reread, ...(files[".env"] && { ".env": files[".env"] }) },
  };
}

/** Lists the service's starts and reloads with their settings, oldest first. */
export function listStartsWithSettings(service: Service): ServiceStart[] {
  const found = collectStartsFromAllSources(service).filter(({ at }) => at <= service.now + MINUTE);
  const schema = valueOr(service.work, null)?.schema;
  const starts: DatedStart[] = [];
  for (const [index, one] of found.entries()) {
    const [isLatest, before] = [index === found.length - 1, starts.at(-1)];
    const values = isLatest && schema && service.latest?.phase === "running" ? { schema: String(schema) } : {};
    const read = {
      ...one,
      ...combineSettings(one, { values, files: startupFilesUnchangedSince(service, one.at, isLatest) }),
    };
    const start = one.isReload && before ? inheritSettingsOnReload(read, before) : read;
    const seen = service.recordedSettings.findLast(
      ({ at, lastAt }) => at - SAME_START_TOLERANCE <= one.at && one.at <= lastAt + SAME_START_TOLERANCE,
    );
    // The settings in this start's log take priority over those that the monitor recorded. The monitor's record covers
    // a time range, which may include a start that the monitor never saw.
    const settings = combineSettings(combineSettings(start, seen?.settings ?? {}), one);
    starts.push({ ...start, ...settings });
  }
  return starts;
}
