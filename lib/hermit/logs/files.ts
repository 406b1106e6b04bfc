// Finds a home's logs, and joins each with its rotated files.
import path from "node:path";
import { uniq } from "es-toolkit";
import { createCache } from "@/lib/base/cache";
import { DAY, MINUTE, SECOND } from "@/lib/base/durations";
import { listFolder } from "@/lib/base/files";
import { isOk, type Source, valueOr } from "@/lib/base/source";
import { type Home, listAdapters } from "../homes";
import { readServiceStatusFile } from "../lifecycle";
import { withoutSdkDuplicates } from "./echoes";
import { type LogFile, locateLog } from "./locate";
import type { Launcher, Log, LogContent, LogFileSegment } from "./log";
import { isStartMark, type LogMark } from "./marks";
import { type LogFileScanResult, readLogFile, type ScannedFile } from "./read-file";
import { parseRotatedFileName } from "./rotation";
import { openSavedScans } from "./saved-scans";
import { pruneMarksToLimits } from "./thin";

/**
 * How far back rotated log files are read. It matches how long the console keeps reporting an undelivered answer from
 * an earlier run, since the evidence for that may be in those files.
 */
const MAX_ROTATED_FILE_AGE = 7 * DAY;

function launcherForLogName(name: string, adapter: string): Launcher | null {
  if (/^\w+-restart-service\.out$/.test(name)) return "script";
  if (name === "companion.log") return "companion";
  const owner = /^(.+)-std(?:out|err)\.log$/.exec(name)?.[1];
  return owner === adapter ? "launchd" : owner === `${adapter}-menubar` ? "menubar" : null;
}

type LogFileScanWithPath = LogFileScanResult & { path: string };

function mergeLogFileScans(
  oldestFirst: LogFileScanWithPath[],
): Pick<LogContent, "size" | "modifiedAt" | "parts" | "marks" | "starts"> {
  const parts: LogFileSegment[] = [];
  let [marks, size, modifiedAt] = [[] as LogMark[], 0, 0];
  for (const file of oldestFirst) {
    const { name, scan } = file.scanned;
    const shift = size - scan.padding;
    parts.push({ name, path: file.path, start: size, padding: scan.padding, size: file.size - scan.padding });
    marks = marks.concat(file.marks.map((mark) => ({ ...mark, offset: mark.offset + shift })));
    size += file.size - scan.padding;
    modifiedAt = Math.max(modifiedAt, file.scanned.modifiedAt);
  }
  const starts = oldestFirst.flatMap((file) => file.starts);
  return { size, modifiedAt, parts, starts, marks: parts.length > 1 ? pruneMarksToLimits(marks) : marks };
}

const previousFileScansByLogPath = new Map<string, LogFileScanWithPath[]>();

/** Reads a log's files, newest first, going back at least to the start of the service's latest run. */
function readLogContent(home: Home, launcher: Launcher, files: LogFile[], version: string): Source<LogContent> {
  const [live] = files as [LogFile];
  const key = path.join(home.path, live.name);
  const [earlier, saved] = [
    previousFileScansByLogPath.get(key) ?? [],
    openSavedScans<ScannedFile>(home.path, live.name),
  ];
  const read: LogFileScanWithPath[] = [];
  let [hasStart, unread] = [launcher === "companion", null as LogContent["unread"]];
  let ofLive: Source<unknown> = { state: "absent" };
  for (const file of files) {
    // Once the latest start has been found, stop at a file that is too old. For the log of Hermit's control script, any
    // earlier file is too old: the script empties its log at each start, so the rules expect only one start in it.
    const isOld = launcher === "script" || file.modifiedAt < (read[0]?.scanned.modifiedAt ?? 0) - MAX_ROTATED_FILE_AGE;
    if (hasStart && isOld) break;
    const reading = readLogFile(file, live.name, earlier, saved);
    if (file === live) ofLive = reading;
    if (file === live && reading.state === "unreadable") return reading;
    const cause = reading.state === "unreadable" ? reading.cause : valueOr(reading, null)?.scanned.damage;
    if (cause && !hasStart) unread = { file: file.name, cause };
    if (reading.state === "ok") {
      read.push({ ...reading.value, path: file.path });
      hasStart ||= reading.value.marks.some(
        (mark) => isStartMark(mark) || (launcher === "script" && mark.kind === "preflight"),
      );
    }
    // Stop at an unreadable or damaged file. It may record a recovery, so errors in older files might no longer apply.
    if (cause) break;
  }
  previousFileScansByLogPath.set(key, read);
  saved.keepOnly(read.filter(({ savedTo }) => savedTo !== null).map(({ id }) => id));
  if (read.some(({ size }) => size > 0))
    return { state: "ok", value: { ...mergeLogFileScans(read.toReversed()), version, unread } };
  if (unread) return { state: "unreadable", cause: `${unread.file}: ${unread.cause}` };
  return { state: ofLive.state === "absent" ? "absent" : "empty" };
}

/**
 * Corrects log lines of the latest run whose estimated time is before the run began. Such estimates arise when another
 * program's timestamps in the log are mistaken for the passing of midnight. These lines get the log's modification time
 * instead, so that a recent error does not seem older than the answers before it.
 */
function clampMarkTimesToRun(content: LogContent, startedAt: number): LogContent {
  const start = content.marks.findLastIndex(isStartMark);
  const isTooEarly = ({ before }: LogMark, index: number): boolean => index > start && before < startedAt - MINUTE;
  const before = content.modifiedAt + SECOND;
  if (before < startedAt) return content;
  return { ...content, marks: content.marks.map((mark, n) => (isTooEarly(mark, n) ? { ...mark, before } : mark)) };
}

const logContentCache = createCache<Source<LogContent>>();

function readLog(home: Home, adapter: string, file: string, launcher: Launcher): Log {
  const files = locateLog(home, file);
  const startedAt = valueOr(readServiceStatusFile(home, adapter), null)?.startedAt ?? 0;
  const version = [startedAt, ...files.map((one) => one.version)].join(" ");
  function read(): Source<LogContent> {
    const content = readLogContent(home, launcher, files, version);
    return content.state === "ok" ? { state: "ok", value: clampMarkTimesToRun(content.value, startedAt) } : content;
  }
  return { file, launcher, content: logContentCache(path.join(home.path, adapter, file), version, read, isOk) };
}

/** Reads the logs of one adapter's service, and the log of Hermit's menu bar app. */
export function readLogs(home: Home, adapter: string): Log[] {
  const isLog = (name: string): boolean => launcherForLogName(name, adapter) !== null;
  const names = valueOr(listFolder(path.join(home.path, "logs")), []);
  const logs = uniq(names.map((name) => parseRotatedFileName(name, isLog)?.log ?? name)).flatMap((file) => {
    const launcher = launcherForLogName(file, adapter);
    if (!launcher) return [];
    const log = readLog(home, adapter, file, launcher);
    // Keep only this adapter's logs. The log of Hermit's control script has no adapter in its file name, so take the
    // adapter from its last start line, or else assume the home's first adapter.
    const started = valueOr(log.content, null)?.marks.findLast(({ kind }) => kind === "cycle-start");
    const owner = launcher === "script" ? (started?.id ?? listAdapters(home)[0]) : adapter;
    return owner === adapter ? [log] : [];
  });
  return withoutSdkDuplicates(logs);
}

/** Reads the logs of all the services in a home. */
export const readHomeLogs = (home: Home): Log[] => listAdapters(home).flatMap((adapter) => readLogs(home, adapter));
