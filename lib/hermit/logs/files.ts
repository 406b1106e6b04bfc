import path from "node:path";
import { createCache } from "@/lib/base/cache";
import { fileVersion, listFolder, readBytes } from "@/lib/base/files";
import { isOk, type Source, valueOr } from "@/lib/base/source";
import { adaptersOf, type Home } from "../homes";
import { withoutEchoes } from "./echoes";
import { findMarks } from "./find-marks";
import { collapseRepeats, type RepeatedLine, splitLines } from "./lines";
import { type Launcher, type Log, type LogContent, SCANNED } from "./log";

const WINDOW = 48_000;

function launcherOf(name: string, adapter: string): Launcher | null {
  if (/^\w+-restart-service\.out$/.test(name)) return "script";
  if (name === "companion.log") return "companion";
  const owner = /^(.+)-std(?:out|err)\.log$/.exec(name)?.[1];
  return owner === adapter ? "launchd" : owner === `${adapter}-menubar` ? "menubar" : null;
}

function scan(file: string): Source<LogContent> {
  const tail = readBytes(file, SCANNED.tail, "tail");
  if (tail.state !== "ok") return tail;
  const { size, modifiedAt, offset } = tail.value;
  const head = offset > 0 ? valueOr(readBytes(file, Math.min(offset, SCANNED.head)), null) : null;
  const windows = head ? [splitLines(head).slice(0, -1), splitLines(tail.value)] : [splitLines(tail.value)];
  const marks = windows.flatMap((lines) => findMarks(path.basename(file), lines, modifiedAt));
  return { state: "ok", value: { size, modifiedAt, marks, cut: offset > 0 } };
}

const scans = createCache<Source<LogContent>>();

const scanOnce = (file: string): Source<LogContent> => scans(file, fileVersion(file), () => scan(file), isOk);

/** The logs of one adapter's serve, and the menubar's. */
export function readLogs(home: Home, adapter: string): Log[] {
  const folder = path.join(home.path, "logs");
  const logs = valueOr(listFolder(folder), []).flatMap((file) => {
    const launcher = launcherOf(file, adapter);
    if (!launcher) return [];
    const content = scanOnce(path.join(folder, file));
    // The control script's log is not named after its adapter. It says which one it started, if it got that far.
    const started = valueOr(content, null)?.marks.findLast(({ kind }) => kind === "cycle-start");
    const owner = launcher === "script" ? (started?.id ?? adaptersOf(home)[0]) : adapter;
    return owner === adapter ? [{ file, launcher, content }] : [];
  });
  return withoutEchoes(logs);
}

/** The logs of every adapter's serve. */
export const readHomeLogs = (home: Home): Log[] => adaptersOf(home).flatMap((adapter) => readLogs(home, adapter));

export interface LogWindow {
  file: string;
  lines: RepeatedLine[];
  size: number;
  /** Offsets to centre the neighbouring windows on, or null at an end of the file. */
  earlier: number | null;
  later: number | null;
}

/** The lines around an offset, or the tail. Only a file that `readLogs` listed can be read. */
export function readLogWindow(home: Home, log: Log, around?: number): Source<LogWindow> {
  const from = around === undefined ? "tail" : Math.max(0, around - WINDOW / 2);
  const read = readBytes(path.join(home.path, "logs", log.file), WINDOW, from);
  if (read.state !== "ok") return read;
  const { offset, size, bytes } = read.value;
  const atEnd = offset + bytes.length >= size;
  const lines = collapseRepeats(splitLines(read.value).slice(0, atEnd ? undefined : -1), around);
  const [earlier, later] = [offset > 0 ? offset : null, atEnd ? null : offset + bytes.length];
  return { state: "ok", value: { file: log.file, lines, size, earlier, later } };
}
